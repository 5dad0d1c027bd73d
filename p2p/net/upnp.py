"""Asks the home router, by UPnP, to forward a port to this machine."""

import secrets
import socket
import threading
from collections.abc import Callable
from contextlib import suppress
from itertools import takewhile
from typing import Any, TypeVar

import trio

from facedown.p2p.addresses import Address, as_ip
from facedown.p2p.errors import NoRoute

LEASE_SECONDS = 600  # a crash leaves the port open no longer than this
RENEW_SECONDS = 200
RETRY_SECONDS = 20  # after a renewal has failed
# A router is found in 1 s. With none, miniupnpc goes on for 4 s while the player waits.
SEARCH_SECONDS = 2.5
ANSWER_SECONDS = 4
_NO_ROUTER = "no router answered a UPnP request"
_LABEL = "facedown"
# miniupnpc's words for errors 725 and 402, by which a router says that it grants no leases.
_ONLY_PERMANENT = ("OnlyPermanentLeasesSupported", "Invalid Args")
_MAPPINGS_READ = 64

T = TypeVar("T")


async def _within(seconds: float, work: Callable[[], T], fault: str) -> T:
    with trio.move_on_after(seconds):
        return await trio.to_thread.run_sync(work, abandon_on_cancel=True)
    raise NoRoute(fault)


def _is_unused(host: str, port: int) -> bool:
    try:
        with socket.socket() as probe:
            probe.bind((host, port))
    except OSError:
        return False
    return True


class Forwarding:
    """A forwarded port. The private methods block, so they run in threads."""

    def __init__(self, bind: str | None, port: int) -> None:
        self._bind = bind if bind and (ip := as_ip(bind)) and not ip.is_unspecified else None
        self._port = port
        self._router: Any = None
        # An abandoned thread must not take a lease after we have removed it.
        self._asking, self._closed = threading.Lock(), False
        self._granted: int | None = None  # the outside port to give back, even if it is in doubt
        self._granter: Any = None  # `_router` as it was then
        self._seconds = LEASE_SECONDS  # 0 at a router that grants only permanent ports
        self.outside: Address | None = None

    def _find(self) -> None:
        try:
            import miniupnpc
        except ImportError:
            raise NoRoute("asking the router needs facedown's upnp extra (miniupnpc)") from None
        # miniupnpc raises bare Exception for every failure.
        try:
            self._router = miniupnpc.UPnP(self._bind, None, 1000)
            self._router.discover()
        except Exception:
            raise NoRoute(_NO_ROUTER) from None

    def _open(self) -> Address:
        try:
            self._router.selectigd()
            host = self._router.externalipaddress()
        except Exception:
            raise NoRoute(_NO_ROUTER) from None
        if not Address(host, self._port).is_public:
            raise NoRoute("the router has no public address, so it is probably behind another")
        # Another machine on this LAN may hold the same outside port.
        others = (20000 + secrets.randbelow(40000) for _ in range(3))
        for port in (self._granted or self._port, *others):
            if self._map(port):
                return Address(host, port)
        raise NoRoute("the router refused to forward a port")

    def _map(self, port: int) -> bool:
        inside = self._bind or self._router.lanaddr
        with self._asking:
            while not self._closed:
                try:
                    self._router.addportmapping(
                        port, "TCP", inside, self._port, _LABEL, "", self._seconds
                    )
                except Exception as error:
                    if not self._seconds or str(error) not in _ONLY_PERMANENT:
                        break
                    self._seconds = 0
                    self._remove_leftovers(inside)
                else:
                    if self._granted != port:
                        self._give_back()
                    self._granted, self._granter = port, self._router
                    return True
        return False

    def _remove_leftovers(self, inside: str) -> None:
        """A permanent port outlives a crash, so each run clears what this machine has left."""
        with suppress(Exception):
            table = map(self._router.getgenericportmapping, range(_MAPPINGS_READ))
            for port, protocol, (host, inner), label, *_ in [*takewhile(bool, table)]:
                if (protocol, host, label) == ("TCP", inside, _LABEL) and _is_unused(host, inner):
                    self._router.deleteportmapping(port, "TCP")

    def _give_back(self) -> None:
        if self._granted:
            with suppress(Exception):  # a lease runs out by itself
                self._granter.deleteportmapping(self._granted, "TCP")

    def _close(self) -> None:
        with self._asking:
            self._closed = True
            self._give_back()

    async def _ask(self) -> None:
        if not self.outside:  # a router that has restarted may answer at another URL
            await _within(SEARCH_SECONDS, self._find, _NO_ROUTER)
        self.outside = await _within(
            ANSWER_SECONDS, self._open, "the router was too slow to answer"
        )

    async def keep(self, opened: Callable[[], None]) -> None:
        """Take a port, renew it until cancelled, and then give it back. Raises NoRoute.

        `outside` is None for as long as renewing fails.
        """
        try:
            await self._ask()
            opened()
            while True:
                await trio.sleep(RENEW_SECONDS if self.outside else RETRY_SECONDS)
                try:
                    await self._ask()
                except NoRoute:
                    self.outside = None
        finally:
            self.outside = None
            with trio.move_on_after(3) as scope:
                scope.shield = True
                await trio.to_thread.run_sync(self._close, abandon_on_cancel=True)
