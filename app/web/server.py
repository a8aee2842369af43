"""Runs the server."""

import asyncio
import gc
import sys
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from urllib.parse import quote

import uvicorn

from app.lab.people import People
from app.lab.service import Lab
from app.own_games.check_service import RuleChecks
from app.own_games.rules_watch import RulesWatch
from app.replays.library import Library
from app.rooms.registry import Rooms
from app.store import rooms as store
from app.store.database import Database
from app.web.application import create_app
from app.web.network import Network, listen
from app.web.routes.messages import MAX_MESSAGE_BYTES
from app.web.shutdown import on_termination
from app.web.site import Site
from app.workshop.guests import GuestSets
from app.workshop.importing import Staging
from app.workshop.sets import Sets
from app.workshop.watching import watch_from_start

MAX_CONNECTIONS = 3_000


@dataclass(frozen=True)
class Links:
    """The addresses to print at the start: this machine's, the guests', and the host's link."""

    own: str
    lan: str | None
    host: str


def serve(
    bind_address: str,
    port: int,
    data: Path,
    host_key: str | None,
    allowed_names: Sequence[str],
    bot_pause: float,
    watched: Sequence[tuple[str, Path]],
    on_ready: Callable[[Links], None],
) -> None:
    """Run the server until it is interrupted.

    Until interrupted. Raises `Refusal` if the port, the data folder or a watched file is unfit.
    """
    with listen(bind_address, port) as listener, closing(Database(data)) as database:
        host_key = host_key or database.write_now(store.host_key)
        network = Network(*listener.getsockname()[:2])
        own_url, lan_url = network.own_url(), network.lan_url() if network.open_to_guests else None
        sets = Sets(database)
        for game, path in watched:
            asyncio.run(watch_from_start(sets, game, path))
        rooms = Rooms(database, sets, bot_pause)
        site = Site(
            rooms,
            Library(database),
            sets,
            Staging(),
            host_key,
            network,
            data,
            Lab(database, rooms.bot_service.policies),
            People(),
            GuestSets(database, sets),
            RuleChecks(),
            RulesWatch(sets),
        )
        config = uvicorn.Config(
            create_app(site, allowed_names),
            log_level="warning",
            access_log=False,  # it would show seats' tokens
            proxy_headers=False,
            server_header=False,
            ws_max_size=MAX_MESSAGE_BYTES,
            ws_per_message_deflate=False,  # on a LAN it takes more time than it saves
            timeout_graceful_shutdown=3,
            limit_concurrency=MAX_CONNECTIONS,
            ws="websockets-sansio",
        )
        server = uvicorn.Server(config)
        with on_termination(partial(setattr, server, "should_exit", True), database.close):
            on_ready(Links(own_url, lan_url, f"{own_url}/host?key={quote(host_key, safe='')}"))
            gc.freeze()  # so that full collections do not pause play to walk over all that was imported
            gc.set_threshold(700, 10, 100)  # and so that they are rare
            # A move takes the GIL many times, and each time waits this long for a busy thread.
            sys.setswitchinterval(0.0003)
            server.run([listener])
