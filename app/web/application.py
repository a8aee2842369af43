"""Puts the routes together, and turns each refusal into the answer that its caller can use."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from importlib.metadata import version
from typing import Any
from urllib.parse import quote

from fastapi import Depends, FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.openapi.utils import get_openapi
from fastapi.responses import HTMLResponse, JSONResponse, RedirectResponse
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException
from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import ClientDisconnect

from app.resources import STATIC
from app.rooms.importing import OnlyAReplay
from app.rooms.resuming import GameMissing
from app.web.middleware.idempotency import Idempotency, Outcomes
from app.web.middleware.origin_checks import MAX_BODY_BYTES, OriginChecks
from app.web.middleware.quotas import Quotas
from app.web.rendering import game_assets
from app.web.rendering.pages import page
from app.web.rendering.precompiling import room_templates, templates
from app.web.rendering.room_page import notice
from app.web.routes import (
    api,
    backup,
    bots,
    connect,
    games,
    home,
    lab,
    library,
    lobby,
    replay,
    room,
    socket,
    workshop,
)
from app.web.site import Site, language_of
from app.words import NotFound, TooMany, Unavailable, WrongKey, problem
from app.workshop.watching import FileWatch
from rules.kernel.errors import NotAllowed, OutOfDate, Refusal

_STATUS = {
    WrongKey: 403,
    NotAllowed: 403,
    NotFound: 404,
    OutOfDate: 409,
    OnlyAReplay: 409,
    GameMissing: 409,
    TooMany: 429,
    Unavailable: 503,
}

# In place of FastAPI's list of errors, which `_on_error` makes into a sentence.
_REFUSAL = {"type": "object", "properties": {"detail": {"type": "string"}}, "required": ["detail"]}


def _refuse(request: Request, refusal: Refusal, status: int) -> Response:
    language = language_of(request)
    text = refusal.read(language)
    if request.scope["path"].startswith("/api/"):
        return JSONResponse({"detail": text}, status)
    if "hx-request" in request.headers:
        return HTMLResponse(notice(text, language), status)
    if isinstance(refusal, OnlyAReplay):
        room = quote(request.path_params.get("code", ""), safe="")
        return RedirectResponse(f"/r/{room}/replay", 303)
    came_from = request.headers.get("referer", "")
    back = came_from if came_from.startswith(str(request.base_url)) else None
    # If the query asks for what is not there, such as a step past a replay's end, the page may open without.
    has_query = request.method == "GET" and bool(request.query_params.keys() - {"lang"})
    return page(request, "refused.html", language, status=status, text=text, back=back, has_query=has_query)


async def _on_error(request: Request, error: Exception) -> Response:
    if isinstance(error, ClientDisconnect):  # a page was left while it sent a form, so nobody reads this
        return Response(status_code=400)
    if isinstance(error, RequestValidationError):
        causes = [f"{'.'.join(map(str, each['loc']))}: {each['msg']}" for each in error.errors()[:10]]
        if isinstance(error.body, bytes):
            causes = ["send it with Content-Type: application/json"]
        cause = "; ".join(causes).encode(errors="replace").decode()
        return _refuse(request, Refusal(problem("malformed", cause=cause)), 422)
    if isinstance(error, HTTPException):
        key = {404: "no_such_page", 413: "body_too_large"}.get(error.status_code, "malformed")
        refusal = Refusal(problem(key, cause=error.detail, limit=MAX_BODY_BYTES))
        response = _refuse(request, refusal, error.status_code)
        response.headers.update(error.headers or {})
        return response
    assert isinstance(error, Refusal)
    return _refuse(request, error, _STATUS.get(type(error), 422))


def create_app(site: Site, allowed_names: Sequence[str] = ()) -> OriginChecks:
    """Build the ASGI application, with its routes, middleware and background tasks."""

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        background_tasks = [
            asyncio.create_task(task)
            for task in (
                site.rooms.keep_dropping_idle_rooms(),
                site.library.keep_indexing(),
                site.lab.keep_running(),
                FileWatch(site.sets).keep_watching(),
                site.rules_watch.keep_watching(),
            )
        ]
        yield
        for task in background_tasks:
            task.cancel()
        await site.lab.close()
        await site.rule_checks.close()
        await site.rooms.close()

    app = FastAPI(
        title="Tefuda",
        version=version("tefuda"),
        lifespan=lifespan,
        docs_url=None,  # the stock pages load scripts from the internet
        redoc_url=None,
        max_body_size=MAX_BODY_BYTES,
        telemetry={"auto_configure": False},
    )
    app.state.site = site
    app.state.messages = Outcomes[None]()
    app.add_middleware(Idempotency)
    app.add_middleware(Quotas, site=site, refuse=_refuse)
    app.add_middleware(GZipMiddleware, minimum_size=1_000, compresslevel=4)  # higher saves little more
    for kind in (Refusal, RequestValidationError, HTTPException, ClientDisconnect):
        app.add_exception_handler(kind, _on_error)
    for routes, precompile in (
        (api, None),
        (backup, None),
        (home, templates("home")),
        (connect, None),
        (games, None),
        (lobby, None),
        (room, room_templates),
        (replay, templates("replays/*", "table/*")),
        (library, templates("replays/*")),
        (workshop, templates("workshop/*")),
        (lab, templates("lab/*")),
        (game_assets, None),
        (socket, None),
    ):
        app.include_router(routes.router, dependencies=[Depends(precompile)] if precompile else [])
    app.include_router(library.uploads)
    app.include_router(bots.router)
    app.mount("/static", StaticFiles(directory=STATIC))

    @app.get("/healthz")
    async def health() -> dict[str, bool]:
        """200 once the server is ready."""
        return {"ok": True}

    def describe() -> dict[str, Any]:
        schema = get_openapi(title=app.title, version=app.version, routes=app.routes)
        schema["components"]["schemas"].update(api.VIEW_SCHEMAS, HTTPValidationError=_REFUSAL)
        del schema["components"]["schemas"]["ValidationError"]
        return schema

    app.openapi = describe  # type: ignore[method-assign]
    return OriginChecks(app, allowed_names, site.network)
