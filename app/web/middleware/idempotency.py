"""Makes a form that arrives twice act once.

`static/forms.js` gives each sending a random key, and keeps that key until it hears the outcome.
"""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Generic, TypeVar

from starlette.datastructures import Headers, MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

MAX_KEYS = 2_000
_MAX_RESPONSE_BYTES = 20_000  # whatever acts answers with a redirect or a notice, which are far shorter

T = TypeVar("T")


class Outcomes(Generic[T]):
    """The results of the latest actions that succeeded, by their senders' keys."""

    def __init__(self, worth_keeping: Callable[[T], bool] = lambda _: True) -> None:
        self._worth_keeping = worth_keeping
        self._results: dict[int, T] = {}
        self._running: dict[int, asyncio.Event] = {}

    async def once(self, scope: Scope, key: str, action: Callable[[], Awaitable[T]]) -> T:
        """Run the action, unless this device has sent the key to this path before. A failure is forgotten."""
        path = scope["path"].removesuffix("/ws").removesuffix("/poll")  # a resend may come by the other way
        id = hash((scope["state"]["device"], path, key))
        while running := self._running.get(id):
            await running.wait()
        if id in self._results:
            return self._results[id]
        self._running[id] = asyncio.Event()
        try:
            result = await action()
            if self._worth_keeping(result):
                self._results[id] = result
                if len(self._results) > MAX_KEYS:
                    del self._results[next(iter(self._results))]
            return result
        finally:
            self._running.pop(id).set()


def _is_short_success(response: list[Message]) -> bool:
    size = sum(len(message.get("body", b"")) for message in response)
    return response[0]["status"] < 400 and size <= _MAX_RESPONSE_BYTES


def _for_a_script(start: Message) -> Message:
    """A copy of a response's head. A redirect becomes `HX-Redirect`, or `fetch` would load the page too."""
    headers = MutableHeaders(raw=list(start["headers"]))
    if start["status"] != 303:
        return {**start, "headers": headers.raw}
    headers["HX-Redirect"] = headers["location"]
    del headers["location"]
    return {**start, "status": 200, "headers": headers.raw}


class Idempotency:
    """Answers a POST whose `Idempotency-Key` it has seen with the response that it gave the first time."""

    def __init__(self, app: ASGIApp) -> None:
        self._app, self._responses = app, Outcomes(_is_short_success)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        is_form = scope.get("method") == "POST" and not scope["path"].startswith("/api/")
        key = Headers(scope=scope).get("idempotency-key") if is_form else None
        if not key:
            await self._app(scope, receive, send)
            return

        async def respond() -> list[Message]:
            messages: list[Message] = []

            async def collect(message: Message) -> None:
                messages.append(message)

            await self._app(scope, receive, collect)
            return messages

        start, *body = await self._responses.once(scope, key, respond)
        for message in (_for_a_script(start), *body):
            await send(message)
