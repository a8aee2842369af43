"""Checks every request's `Host` and `Origin`, knows each browser by a cookie, and sets the safety headers."""

import re
import secrets
import socket
from collections.abc import Iterable
from hashlib import sha256

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from app.web.addresses import is_address, name_in_header
from app.web.network import Network
from app.web.site import DEVICE_COOKIE, LANGUAGE_COOKIE, language_of
from app.words import problem
from rules.catalog.game_archives import MAX_BYTES
from rules.kernel.errors import Problem

MAX_BODY_BYTES = 1_000_000
MAX_UPLOAD_BYTES = 32_000_000
MAX_GAME_UPLOAD_BYTES = MAX_BYTES + 5_000_000
_UPLOADS = re.compile(r"/api/replays|/replays/import|/workshop/[^/]+/\d+/(upload|art|import/\w+)")
_YEAR = 365 * 24 * 3600
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; style-src-attr 'unsafe-inline'; object-src 'none'; "
        "base-uri 'none'; form-action 'self'; frame-ancestors 'none'; connect-src 'self' ws://{host} wss://{host}"
    ),
    "Referrer-Policy": "same-origin",  # "no-referrer" would make forms send `Origin: null`
    "X-Content-Type-Options": "nosniff",
}


def cookie(name: str, value: str) -> str:
    """Return a `Set-Cookie` value that lasts a year. A LAN is plain HTTP, so it cannot be `Secure`."""
    return f"{name}={value}; Max-Age={_YEAR}; Path=/; HttpOnly; SameSite=Lax"


def body_limit(path: str) -> int:
    """Return how many bytes a request to this path may send."""
    if path == "/make/file":
        return MAX_GAME_UPLOAD_BYTES
    return MAX_UPLOAD_BYTES if _UPLOADS.fullmatch(path) else MAX_BODY_BYTES


class OriginChecks:
    """Middleware that refuses an unknown `Host` or another site's `Origin`, and identifies the device.

    A page on the internet can point a name of its own at this machine, so only known names get in.
    """

    def __init__(self, app: ASGIApp, names: Iterable[str], network: Network) -> None:
        own = socket.gethostname().lower()
        self.app, self._network = app, network
        self._names = {"localhost", own, f"{own.partition('.')[0]}.local", *(name.lower() for name in names)}

    def _objection(self, connection: HTTPConnection) -> tuple[Problem, int] | None:
        host_header, origin = connection.headers.get("host", ""), connection.headers.get("origin")
        name = name_in_header(host_header)
        if name is None or not (name in self._names or is_address(name)):
            return problem("unknown_host", name=host_header[:100]), 403
        reads_only = connection.scope.get("method") in ("GET", "HEAD")
        if (
            origin is not None
            and not reads_only
            and origin.lower().partition("://")[2] != host_header.lower()
        ):
            return problem("foreign_origin"), 403
        length = connection.headers.get("content-length", "")
        limit = body_limit(connection.scope["path"])
        if length.isdecimal() and int(length) > limit:  # FastAPI would refuse it too, but not in JSON
            return problem("body_too_large", limit=limit), 413
        return None

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self.app(scope, receive, send)
            return
        connection = HTTPConnection(scope)
        if objection := self._objection(connection):
            if scope["type"] == "websocket":
                await send({"type": "websocket.close", "code": 1008})
            else:
                detail = objection[0].read(language_of(connection))
                await JSONResponse({"detail": detail}, objection[1])(scope, receive, send)
            return
        if connection.client is not None:
            self._network.note_arrival(connection.client.host)
        known = connection.cookies.get(DEVICE_COOKIE)
        secret = known or secrets.token_urlsafe(18)
        connection.state.device = sha256(secret.encode(errors="replace")).hexdigest()[:32]
        is_page = not scope["path"].startswith(("/api/", "/static/", "/art/", "/pictures/", "/healthz"))

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update({k: v.format(host=connection.headers["host"]) for k, v in _HEADERS.items()})
                headers.setdefault("Cache-Control", "no-cache" if "etag" in headers else "no-store")
                if is_page and not known:
                    headers.append("Set-Cookie", cookie(DEVICE_COOKIE, secret))
                if is_page and "lang" in connection.query_params:
                    headers.append("Set-Cookie", cookie(LANGUAGE_COOKIE, language_of(connection)))
            await send(message)

        await self.app(scope, receive, send_with_headers)
