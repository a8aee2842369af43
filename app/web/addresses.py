"""Reading a request's `Host` header, and finding the address to give to guests."""

import ipaddress
import re
from functools import lru_cache

from starlette.requests import HTTPConnection

from app.web.network import Network


def name_in_header(host_header: str) -> str | None:
    """The name or address in a `Host` header, without its port."""
    found = re.fullmatch(r"(?:\[([0-9a-f:.]+)\]|([a-z0-9._-]+))(?::\d{1,5})?", host_header.lower())
    return None if found is None else found[1] or found[2].rstrip(".")


def is_address(name: str) -> bool:
    """Return whether a host's name is an IP address."""
    try:
        ipaddress.ip_address(name)
    except ValueError:
        return False
    return True


def guest_url(connection: HTTPConnection, network: Network) -> str | None:
    """The server's address for others. It is never localhost, so with no network there is none."""
    host_header = connection.headers["host"]
    return network.lan_url() if _is_local(host_header) else f"http://{host_header}"


@lru_cache(maxsize=64)
def _is_local(host_header: str) -> bool:
    name = name_in_header(host_header) or ""
    if not is_address(name):
        return name == "localhost"
    address = ipaddress.ip_address(name)
    return address.is_loopback or address.is_unspecified
