"""Announcing and finding games on the LAN, by multicast DNS. zeroconf runs in its own thread."""

from __future__ import annotations

import secrets
from collections.abc import AsyncIterator, Callable, Mapping
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

import trio

from facedown.p2p.addresses import MAX_ADDRESSES, Address, is_loopback
from facedown.p2p.errors import NoRoute
from facedown.p2p.network import Network
from facedown.protocol.text import printable

if TYPE_CHECKING:
    from zeroconf import Zeroconf

SERVICE = "_facedown._tcp.local."
_ASK_AGAIN_SECONDS = 1.5


@dataclass(frozen=True)
class Sighting:
    """An announcement. Anyone on the LAN can make one up."""

    facts: Mapping[str, str]
    addresses: tuple[Address, ...]


@asynccontextmanager
async def _responder(network: Network) -> AsyncIterator[Zeroconf]:
    def start() -> Zeroconf:
        import zeroconf

        ips = network.ips()
        # IPv4 where there is any: its multicast is the more widely let through.
        version = 4 if any(ip.version == 4 for ip in ips) else 6
        interfaces = [str(ip) for ip in ips if ip.version == version]
        if not interfaces:
            raise NoRoute("this machine is on no network")
        family = zeroconf.IPVersion.V4Only if version == 4 else zeroconf.IPVersion.V6Only
        try:
            return zeroconf.Zeroconf(interfaces=interfaces, ip_version=family, use_asyncio=False)
        except (OSError, RuntimeError, zeroconf.Error):
            raise NoRoute("this machine cannot send multicast") from None

    assert network.uses_lan
    responder = await trio.to_thread.run_sync(start)
    try:
        yield responder
    finally:
        with trio.CancelScope(shield=True):
            await trio.to_thread.run_sync(responder.close)


async def announce(network: Network, port: int, facts: Mapping[str, str]) -> None:
    """Announce until cancelled. Returns at once where that is not possible."""
    with suppress(NoRoute):
        async with _responder(network) as responder:
            import zeroconf

            name = secrets.token_hex(8)
            service = zeroconf.ServiceInfo(
                SERVICE,
                f"{name}.{SERVICE}",
                port,
                properties={"v": "1", **facts},
                server=f"facedown-{name}.local.",
                parsed_addresses=[str(ip) for ip in network.ips()[:MAX_ADDRESSES]],
            )
            # The name is random, so there is no need to spend a second probing for a conflict.
            register = partial(responder.register_service, service, cooperating_responders=True)
            with suppress(zeroconf.Error):
                await trio.to_thread.run_sync(register)
                await trio.sleep_forever()


async def browse(network: Network, found: Callable[[Sighting], None]) -> None:
    """Report announcements, some more than once, until cancelled. Raises NoRoute."""
    async with _responder(network) as responder:
        import zeroconf as mdns

        trio_token = trio.lowlevel.current_trio_token()
        listening = True

        def report(sighting: Sighting) -> None:
            if listening:
                found(sighting)

        def changed(
            zeroconf: Zeroconf, service_type: str, name: str, state_change: mdns.ServiceStateChange
        ) -> None:
            if state_change is mdns.ServiceStateChange.Removed:
                return
            with suppress(mdns.Error, trio.RunFinishedError):
                info = zeroconf.get_service_info(service_type, name, timeout=700)
                if info and info.port:
                    facts = {k: printable(v or "") for k, v in info.decoded_properties.items()}
                    hosts = [host for host in info.parsed_addresses() if not is_loopback(host)]
                    addresses = tuple(Address(host, info.port) for host in hosts[:MAX_ADDRESSES])
                    trio_token.run_sync_soon(report, Sighting(facts, addresses))

        try:
            # A browser asks less and less often, so a new one takes over.
            while True:
                browser = mdns.ServiceBrowser(responder, SERVICE, handlers=[changed])
                try:
                    await trio.sleep(_ASK_AGAIN_SECONDS)
                finally:
                    with trio.CancelScope(shield=True):
                        await trio.to_thread.run_sync(browser.cancel)
        finally:
            listening = False


async def open_games(network: Network, seconds: float = 1.5) -> list[Sighting]:
    """The games that wait for a guest. Raises NoRoute."""
    games: dict[tuple[Address, ...], Sighting] = {}

    def found(sighting: Sighting) -> None:
        if "room" in sighting.facts and sighting.addresses:
            games[tuple(sorted(sighting.addresses))] = sighting

    with trio.move_on_after(seconds):
        await browse(network, found)
    return sorted(games.values(), key=lambda game: game.facts["room"])
