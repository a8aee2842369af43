"""The socket that the server listens on, the addresses at which guests can reach it, and whether any has."""

import errno
import ipaddress
import os
import re
import socket
import sys
import time
from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

import psutil

from app.words import Unavailable, problem

OWN_ADDRESSES = ("127.0.0.1", "::1")
_VIRTUAL_NAME = re.compile(
    r"^(br-|bridge|veth|vir|vm|vbox|vnic|lx[cd]|incus|cni|tun|tap|utun|ppp|ipsec|wg|zt|feth|ham|anpi)"
    r"|docker|podman|wsl|virtual|hyper-v|host-only|vpn|tailscale|zerotier|wireguard|nordlynx|warp|bluetooth"
)
_WIFI_NAME = re.compile(r"^(wl|en0$)|wi-?fi|wireless|ワイヤレス")
# The makers' prefixes of VirtualBox, VMware, Hyper-V, Parallels, Docker and libvirt.
_VIRTUAL_HARDWARE = ("0a:00:27", "08:00:27", "00:50:56", "00:15:5d", "00:1c:42", "02:42:", "52:54:00")
_SHARED_HOTSPOTS = ("192.168.137.1", "192.168.2.1", "10.42.0.1")  # this machine's own: Windows, macOS, Linux
_FRESH_SECONDS = 5  # a laptop changes networks while it serves
_MAX_ARRIVALS = 1_000
_OPEN_FILES = 8_192


def _allow_many_open_files() -> None:
    """Each connection is one, and macOS starts a program with 256."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 <= soft < _OPEN_FILES:
            with suppress(ValueError, OSError):
                wanted = _OPEN_FILES if hard == resource.RLIM_INFINITY else min(hard, _OPEN_FILES)
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))


def listen(bind_address: str, port: int) -> socket.socket:
    """Open the server's listening socket. Raises `Unavailable` with the cause in words."""
    _allow_many_open_files()
    try:
        listener = socket.create_server(
            (bind_address, port), family=socket.AF_INET6 if ":" in bind_address else socket.AF_INET
        )
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise Unavailable(problem("port_in_use", port=port)) from None
        cause = os.strerror(error.errno) if error.errno and error.errno > 0 else error.strerror
        raise Unavailable(problem("cannot_listen", host=bind_address, port=port, cause=cause)) from None
    # Connections inherit this. Without it, a reply in two writes waits 40 ms for an acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


class Adapter(NamedTuple):
    """One IPv4 address of one of this machine's network adapters."""

    name: str
    address: str
    netmask: str = ""
    hardware_address: str = ""


def _signs_of_being_virtual(adapter: Adapter) -> int:
    """No one sign is enough: Windows calls VirtualBox's adapter "Ethernet 2"."""
    if adapter.address in _SHARED_HOTSPOTS:
        return 0
    return sum(
        (
            bool(_VIRTUAL_NAME.search(adapter.name.lower())),
            adapter.hardware_address.lower().replace("-", ":").startswith(_VIRTUAL_HARDWARE),
            adapter.address.endswith(".1"),  # on a real network that is the router, and not a laptop
            adapter.netmask == "255.255.255.255",  # a tunnel, with no neighbours
        )
    )


def by_likelihood(adapters: Iterable[Adapter]) -> list[Adapter]:
    """Return the adapters that a guest could reach, with the one that phones most likely share first."""

    def unlikeliness(adapter: Adapter) -> tuple[int, ...]:
        address = ipaddress.ip_address(adapter.address)
        return (
            address.is_link_local,
            _signs_of_being_virtual(adapter),
            not _WIFI_NAME.search(adapter.name.lower()),
            not address.is_private,
            not adapter.address.startswith("192.168."),
        )

    return sorted(
        (each for each in adapters if not ipaddress.ip_address(each.address).is_loopback), key=unlikeliness
    )


def _installed() -> list[Adapter]:
    up = {name for name, stats in psutil.net_if_stats().items() if stats.isup}
    found = [(name, each) for name, addresses in psutil.net_if_addrs().items() for each in addresses]
    hardware = {name: each.address for name, each in found if each.family == psutil.AF_LINK}
    return [
        Adapter(name, each.address, each.netmask or "", hardware.get(name, ""))
        for name, each in found
        if name in up and each.family == socket.AF_INET
    ]


class Network:
    """Knows the addresses at which the server can be reached.

    `arrivals` are the addresses of other devices that have reached the server.
    """

    def __init__(self, bound: str, port: int) -> None:
        self.port, self.preferred = port, ""
        self.arrivals: set[str] = set()
        self._bound = ipaddress.ip_address(bound)
        self.open_to_guests = not self._bound.is_loopback
        self._found: list[Adapter] = []
        self._likeliest: list[Adapter] = []
        self._stale_at = 0.0

    def _look_again(self) -> None:
        if time.monotonic() >= self._stale_at:
            self._found, self._stale_at = _installed(), time.monotonic() + _FRESH_SECONDS
            self._likeliest = by_likelihood(self._found)

    def adapters(self) -> list[Adapter]:
        """Return the adapters to offer to guests, the preferred or likeliest one first."""
        if self.open_to_guests and not self._bound.is_unspecified:
            return [Adapter("", str(self._bound))]
        self._look_again()
        return sorted(self._likeliest, key=lambda each: each.address != self.preferred)

    def url(self, address: str) -> str:
        """Return the server's URL at one address."""
        return f"http://[{address}]:{self.port}" if ":" in address else f"http://{address}:{self.port}"

    def own_url(self) -> str:
        """Return the URL for a browser on this machine."""
        return self.url("localhost" if self._bound.is_unspecified else str(self._bound))

    def lan_url(self) -> str | None:
        """Return the URL to give to guests, or None if there is no network."""
        return next((self.url(each.address) for each in self.adapters()), None)

    def note_arrival(self, address: str) -> None:
        """Remember that another device has reached the server, for the Connect page."""
        if address in OWN_ADDRESSES or address in self.arrivals or len(self.arrivals) >= _MAX_ARRIVALS:
            return
        self._look_again()
        if all(address != each.address for each in self._found):
            self.arrivals.add(address)
