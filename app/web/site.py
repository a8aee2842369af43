"""What every route is given: the services, and who is asking in which language."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated
from urllib.parse import unquote

from fastapi import Depends
from starlette.requests import HTTPConnection

from app.lab.people import People
from app.lab.service import Lab
from app.own_games.check_service import RuleChecks
from app.own_games.rules_watch import RulesWatch
from app.replays.library import Library
from app.rooms.registry import Rooms
from app.rooms.room import Room
from app.rooms.visitor import Visitor, same_secret
from app.web.network import Network
from app.workshop.guests import GuestSets
from app.workshop.importing import Staging
from app.workshop.sets import Sets
from rules.kernel.words import Language

DEVICE_COOKIE, HOST_COOKIE, LANGUAGE_COOKIE, NAME_COOKIE = "device", "host_key", "lang", "name"


@dataclass(frozen=True)
class Site:
    """The services and settings that all routes share."""

    rooms: Rooms
    library: Library
    sets: Sets
    staging: Staging
    host_key: str
    network: Network
    data: Path
    lab: Lab
    people: People
    guest_sets: GuestSets
    rule_checks: RuleChecks
    rules_watch: RulesWatch


async def _site(connection: HTTPConnection) -> Site:
    site: Site = connection.app.state.site
    return site


TheSite = Annotated[Site, Depends(_site)]


def language_of(connection: HTTPConnection) -> Language:
    """Return a request's language: from `?lang=`, else the cookie, else the browser's preference."""
    asked = [connection.query_params.get("lang"), connection.cookies.get(LANGUAGE_COOKIE)]
    asked += re.findall(r"(?:^|,)\s*([a-z]+)", connection.headers.get("accept-language", "").lower())
    known = [each for each in asked if each in ("en", "ja")]
    return "ja" if known and known[0] == "ja" else "en"


async def _language(connection: HTTPConnection) -> Language:
    return language_of(connection)


def remembered_name(cookies: dict[str, str]) -> str:
    """Return the name that this browser last played under, or ""."""
    return unquote(cookies.get(NAME_COOKIE, ""))


def is_host(connection: HTTPConnection) -> bool:
    """Return whether a request's cookie holds the host key."""
    key: str = connection.app.state.site.host_key
    return same_secret(key, unquote(connection.cookies.get(HOST_COOKIE, "")))


async def _browser(connection: HTTPConnection) -> Visitor:
    return Visitor(connection.state.device, None, is_host(connection))


async def _room(code: str, site: TheSite) -> Room:
    return await site.rooms.room(code)


TheLanguage = Annotated[Language, Depends(_language)]
TheBrowser = Annotated[Visitor, Depends(_browser)]
TheRoom = Annotated[Room, Depends(_room)]
