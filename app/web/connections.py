"""Limits that uvicorn leaves to a proxy: how many connections there are, and how long they may stall."""

import asyncio
from collections import Counter
from dataclasses import dataclass
from typing import Any

from uvicorn.protocols.http.auto import AutoHTTPProtocol
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol

from app.web.network import OWN_ADDRESSES

MAX_CONNECTIONS, MAX_CONNECTIONS_AN_ADDRESS = 3_000, 800
STALL_SECONDS = 30
MAX_UNREAD_BYTES = 500_000  # of one socket's messages
MAX_UNSENT_BYTES = 4_000_000
_BYTES_A_PIECE = 250  # what it takes to hold even an empty message or fragment
_SLICE = 1_024  # read between two looks at what has piled up
_LOOKS = 6
_FULL = (
    b"HTTP/1.1 503 Service Unavailable\r\nContent-Type: application/json\r\nConnection: close\r\n\r\n"
    b'{"detail": "There are already %d connections open."}'
)


@dataclass
class _Line:
    """`waiting_at` is how far it had got when last found waiting for the other end."""

    address: str
    waiting_at: object = None
    looks: int = 0


class _Switchboard:
    def __init__(self) -> None:
        self._lines: dict[asyncio.Transport, _Line] = {}
        self._counts: Counter[str] = Counter()
        self._looking = False

    def connect(self, transport: asyncio.Transport) -> None:
        address = (transport.get_extra_info("peername") or [""])[0]
        if self._counts[address] >= MAX_CONNECTIONS_AN_ADDRESS:
            transport.write(_FULL % MAX_CONNECTIONS_AN_ADDRESS)
            transport.close()
        elif len(self._lines) >= MAX_CONNECTIONS and address not in OWN_ADDRESSES:
            transport.write(_FULL % MAX_CONNECTIONS)
            transport.close()
        else:
            self._lines[transport] = _Line(address)
            self._counts[address] += 1
            if not self._looking:
                self._looking = True
                self._drop_the_stalled()

    def disconnect(self, transport: asyncio.Transport) -> None:
        if line := self._lines.pop(transport, None):
            self._counts[line.address] -= 1
            if not self._counts[line.address]:
                del self._counts[line.address]

    def _drop_the_stalled(self) -> None:
        """With `abort`, since `close` would wait for ever for a page that never reads."""
        asyncio.get_running_loop().call_later(STALL_SECONDS / _LOOKS, self._drop_the_stalled)
        for transport, line in list(self._lines.items()):
            protocol, unsent = transport.get_protocol(), transport.get_write_buffer_size()
            waiting_at = unsent or (protocol.waiting_at() if isinstance(protocol, _Http) else None)
            line.looks = line.looks + 1 if waiting_at and waiting_at == line.waiting_at else 0
            line.waiting_at = waiting_at
            if line.looks >= _LOOKS:
                transport.abort()


class _Http(AutoHTTPProtocol):  # type: ignore[valid-type, misc]
    switchboard: _Switchboard
    _received = _answered = 0

    def connection_made(self, transport: asyncio.Transport) -> None:
        super().connection_made(transport)
        self.switchboard.connect(transport)

    def connection_lost(self, error: Exception | None) -> None:
        self.switchboard.disconnect(self.transport)
        super().connection_lost(error)

    def data_received(self, data: bytes) -> None:
        self._received += len(data)
        super().data_received(data)

    def on_response_complete(self) -> None:
        self._answered += 1
        super().on_response_complete()

    def waiting_at(self) -> object:
        """None while it is the server that is busy."""
        if self.cycle is None or self.cycle.response_complete:
            return "request", self._answered
        return ("body", self._received) if self.cycle.more_body and not self.flow.read_paused else None


class _Socket(WebSocketsSansIOProtocol):
    switchboard: _Switchboard
    _unread = 0

    def connection_lost(self, exc: Exception | None) -> None:
        self.switchboard.disconnect(self.transport)
        super().connection_lost(exc)

    def send_receive_event_to_app(self) -> None:
        waiting = self._unread if self.queue.qsize() else 0
        self._unread = waiting + _BYTES_A_PIECE + sum(map(len, self.frames))
        super().send_receive_event_to_app()

    def data_received(self, data: bytes) -> None:
        for start in range(0, len(data), _SLICE):
            if self.transport.is_closing():
                return
            super().data_received(data[start : start + _SLICE])
            unread = self._unread + _BYTES_A_PIECE * len(self.frames)
            if unread > MAX_UNREAD_BYTES or self.transport.get_write_buffer_size() > MAX_UNSENT_BYTES:
                self.transport.abort()


def limited_protocols() -> dict[str, Any]:
    """For `uvicorn.Config`."""
    shared = {"switchboard": _Switchboard()}
    return {"http": type("Http", (_Http,), shared), "ws": type("Socket", (_Socket,), shared)}
