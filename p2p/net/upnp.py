"""Asks the home router, by UPnP, to forward a port to this machine."""

import secrets
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import trio

from facedown.p2p.addresses import Address, as_ip
from facedown.p2p.errors import NoRoute

LEASE_SECONDS = 600  # a crash leaves the port open no longer than this
RENEW_SECONDS = 200
# A router is found in 1 s. With none, miniupnpc goes on for 4 s while the player waits.
SEARCH_SECONDS = 2.5
ANSWER_SECONDS = 4
_NO_ROUTER = "no router answered a UPnP request"


async def _within(seconds: float, work: Callable[[], None], fault: str) -> None:
    with trio.move_on_after(seconds):
        return await trio.to_thread.run_sync(work, abandon_on_cancel=True)
    raise NoRoute(fault)


class Forwarding:
    """A forwarded port. The private methods block, so they run in threads."""

    def __init__(self, bind: str | None, port: int) -> None:
        self._bind = bind if bind and (ip := as_ip(bind)) and not ip.is_unspecified else None
        self._port = port
        self._router: Any = None
        # An abandoned thread must not take a lease after we have removed it.
        self._asking, self._closed = threading.Lock(), False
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

    def _open(self) -> None:
        try:
            self._router.selectigd()
            host = self._router.externalipaddress()
        except Exception:
            raise NoRoute(_NO_ROUTER) from None
        if not Address(host, self._port).is_public:
            raise NoRoute("the router has no public address, so it is probably behind another")
        # Another machine on this LAN may hold the same outside port.
        for port in (self._port, *(20000 + secrets.randbelow(40000) for _ in range(3))):
            with suppress(NoRoute):
                self._lease(Address(host, port))
                return
        raise NoRoute("the router refused to forward a port on a lease")

    def _lease(self, outside: Address) -> None:
        inside = self._bind or self._router.lanaddr
        with self._asking:
            if self._closed:
                return
            try:
                self._router.addportmapping(
                    outside.port, "TCP", inside, self._port, "facedown", "", LEASE_SECONDS
                )
            except Exception:
                raise NoRoute("the router refused") from None
            self.outside = outside

    def _close(self) -> None:
        with self._asking:
            self._closed = True
            if self.outside:
                with suppress(Exception):  # the lease runs out by itself
                    self._router.deleteportmapping(self.outside.port, "TCP")
                self.outside = None

    async def keep(self, opened: Callable[[], None]) -> None:
        """Take a lease, renew it until cancelled, and then remove it. Raises NoRoute."""
        try:
            await _within(SEARCH_SECONDS, self._find, _NO_ROUTER)
            await _within(ANSWER_SECONDS, self._open, "the router was too slow to answer")
            opened()
            while outside := self.outside:
                await trio.sleep(RENEW_SECONDS)
                with suppress(NoRoute):  # there is time for one more try before it runs out
                    await trio.to_thread.run_sync(self._lease, outside, abandon_on_cancel=True)
        finally:
            with trio.move_on_after(3) as scope:
                scope.shield = True
                await trio.to_thread.run_sync(self._close, abandon_on_cancel=True)
