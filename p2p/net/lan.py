"""Announcing and finding games on the LAN, by multicast DNS. zeroconf runs in its own thread."""

from __future__ import annotations

import secrets
from collections.abc import AsyncIterator, Callable, Mapping
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

import trio

from facedown.p2p.addresses import MAX_ADDRESSES, Address, as_ip
from facedown.p2p.errors import NoRoute
from facedown.p2p.net.network import Network
from facedown.protocol.safe_text import printable

if TYPE_CHECKING:
    from zeroconf import ServiceInfo, Zeroconf

SERVICE = "_facedown._tcp.local."
ASK_AGAIN_SECONDS = 1.5
_LOOK_UP_MILLISECONDS = 700


@dataclass(frozen=True)
class Sighting:
    """An announcement. Anyone on the LAN can make one up."""

    properties: Mapping[str, str]
    addresses: tuple[Address, ...]

    @classmethod
    def of(cls, info: ServiceInfo, port: int) -> Sighting:
        properties = {key: printable(value or "") for key, value in info.decoded_properties.items()}
        ips = filter(None, map(as_ip, info.parsed_addresses()))
        # A stranger does not get to aim us at this machine's own ports.
        others = [ip for ip in ips if not (ip.is_loopback or ip.is_unspecified)]
        return cls(properties, tuple(Address(str(ip), port) for ip in others[:MAX_ADDRESSES]))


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
            return zeroconf.Zeroconf(interfaces=interfaces, ip_version=family)
        except (OSError, RuntimeError, zeroconf.Error):
            raise NoRoute("this machine cannot send multicast") from None

    assert network.uses_lan
    responder = await trio.to_thread.run_sync(start)
    try:
        yield responder
    finally:
        with trio.CancelScope(shield=True):
            await trio.to_thread.run_sync(responder.close)


async def announce(network: Network, port: int, properties: Mapping[str, str]) -> None:
    """Announce until cancelled. Returns at once where that is not possible."""
    with suppress(NoRoute):
        async with _responder(network) as responder:
            import zeroconf

            name = secrets.token_hex(8)
            service = zeroconf.ServiceInfo(
                SERVICE,
                f"{name}.{SERVICE}",
                port,
                properties={"v": "1", **properties},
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
        listening = may_look_up = True

        def report(sighting: Sighting) -> None:
            if listening:
                found(sighting)

        def changed(
            zeroconf: Zeroconf, service_type: str, name: str, state_change: mdns.ServiceStateChange
        ) -> None:
            nonlocal may_look_up
            if state_change is mdns.ServiceStateChange.Removed:
                return
            with suppress(mdns.Error, trio.RunFinishedError):
                info = mdns.ServiceInfo(service_type, name)
                whole = info.load_from_cache(zeroconf)
                # Every other announcement waits behind a look-up, and so does `browser.cancel`.
                if not whole and may_look_up:
                    may_look_up = False
                    whole = info.request(zeroconf, _LOOK_UP_MILLISECONDS)
                if whole and info.port:
                    trio_token.run_sync_soon(report, Sighting.of(info, info.port))

        try:
            # A browser asks less and less often, so a new one takes over.
            while True:
                may_look_up = True
                browser = mdns.ServiceBrowser(responder, SERVICE, handlers=[changed])
                try:
                    await trio.sleep(ASK_AGAIN_SECONDS)
                finally:
                    with trio.CancelScope(shield=True):
                        await trio.to_thread.run_sync(browser.cancel)
        finally:
            listening = False


async def open_games(network: Network, seconds: float = 1.5) -> list[Sighting]:
    """The games that wait for a guest. Raises NoRoute."""
    games: dict[tuple[Address, ...], Sighting] = {}

    def found(sighting: Sighting) -> None:
        if "room" in sighting.properties and sighting.addresses:
            games[tuple(sorted(sighting.addresses))] = sighting

    with trio.move_on_after(seconds):
        await browse(network, found)
    return sorted(games.values(), key=lambda game: game.properties["room"])
