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
_SEARCH_MILLISECONDS = 700


class Forwarding:
    """A forwarded port. The private methods block, so they run in threads."""

    def __init__(self, bind: str | None, port: int) -> None:
        self._bind = bind if bind and (ip := as_ip(bind)) and not ip.is_unspecified else None
        self._port = port
        self._router: Any = None
        # An abandoned thread must not take a lease after we have removed it.
        self._asking, self._closed = threading.Lock(), False
        self.outside: Address | None = None

    def _open(self) -> None:
        try:
            import miniupnpc
        except ImportError:
            raise NoRoute("the router was not asked, as miniupnpc is not installed") from None
        # miniupnpc raises bare Exception for every failure.
        try:
            self._router = miniupnpc.UPnP(self._bind, None, _SEARCH_MILLISECONDS)
            self._router.discover()
            self._router.selectigd()
            host = self._router.externalipaddress()
        except Exception:
            raise NoRoute("no router answered a UPnP request") from None
        if not Address(host, self._port).is_public:
            raise NoRoute("the router is itself behind another, so it cannot open a public port")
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
            await trio.to_thread.run_sync(self._open, abandon_on_cancel=True)
            opened()
            while outside := self.outside:
                await trio.sleep(LEASE_SECONDS / 3)
                with suppress(NoRoute):  # there is time for one more try before it runs out
                    await trio.to_thread.run_sync(self._lease, outside, abandon_on_cancel=True)
        finally:
            with trio.move_on_after(3) as scope:
                scope.shield = True
                await trio.to_thread.run_sync(self._close, abandon_on_cancel=True)
