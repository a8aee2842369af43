"""The socket that the server listens on, and the address at which guests can reach it."""

import errno
import ipaddress
import os
import socket
from collections.abc import Iterable

import psutil

from app.words import Unavailable, problem

_VIRTUAL = (
    "docker",
    "br-",
    "veth",
    "virbr",
    "vmnet",
    "vbox",
    "virtualbox",
    "vmware",
    "tun",
    "tap",
    "utun",
    "wsl",
    "tailscale",
    "zt",
)


def listen(host: str, port: int) -> socket.socket:
    """Raises `Unavailable` with the cause in words."""
    try:
        listener = socket.create_server(
            (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET
        )
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise Unavailable(problem("port_in_use", port=port)) from None
        cause = os.strerror(error.errno) if error.errno and error.errno > 0 else error.strerror
        raise Unavailable(problem("cannot_listen", host=host, port=port, cause=cause)) from None
    # Connections inherit this. Without it, a reply in two writes waits 40 ms for an acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def likeliest_address(adapters: Iterable[tuple[str, str]]) -> str | None:
    """Of each adapter's name and IPv4 address, the one most like a home or office LAN."""

    def unlikeliness(adapter: tuple[str, str]) -> tuple[bool, ...]:
        name, address = adapter[0].lower(), ipaddress.ip_address(adapter[1])
        return (
            address.is_link_local,
            name.startswith(_VIRTUAL),
            not address.is_private,
            not adapter[1].startswith("192.168."),
        )

    usable = [adapter for adapter in adapters if not ipaddress.ip_address(adapter[1]).is_loopback]
    return min(usable, key=unlikeliness)[1] if usable else None


def _adapters() -> list[tuple[str, str]]:
    up = {name for name, stats in psutil.net_if_stats().items() if stats.isup}
    every = psutil.net_if_addrs().items()
    return [
        (name, each.address)
        for name, found in every
        if name in up
        for each in found
        if each.family == socket.AF_INET
    ]


def urls_of(bound: str, port: int) -> tuple[str, str | None]:
    """The URL for this machine's own browser, and for guests if they can get in."""
    address = ipaddress.ip_address(bound)
    if address.is_unspecified:
        lan = likeliest_address(_adapters())
        return f"http://localhost:{port}", lan and f"http://{lan}:{port}"
    own = f"http://[{bound}]:{port}" if address.version == 6 else f"http://{bound}:{port}"
    return own, None if address.is_loopback else own
