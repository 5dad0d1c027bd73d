"""Finding the other player on the LAN."""

from collections.abc import Mapping
from contextlib import suppress
from functools import partial

import trio

from facedown.p2p.errors import NoRoute
from facedown.p2p.net import lan
from facedown.p2p.net.listener import Listener
from facedown.p2p.net.routes.route import Attempt, Reachability, Reconnection, Route
from facedown.p2p.net.wire_version import WIRE_TAGS


class LanRoute(Route):
    async def dial(self, room: str, token: bytes, attempt: Attempt) -> None:
        def found(sighting: lan.Sighting) -> None:
            rooms = map(sighting.properties.get, ("room", "watch", "arbiter"))
            if room in rooms and not self.scope.cancel_called:
                self.faults.pop("the LAN", None)
                for address in sighting.addresses:
                    attempt(str(address), partial(self.network.dial, address), address)

        self.faults["the LAN"] = NoRoute(f"no game with room {room} is announced there")
        try:
            await lan.browse(self.network, found)
        except NoRoute as fault:
            self.faults["the LAN"] = fault

    async def accept(self, listener: Listener, token: bytes, game: Mapping[str, str]) -> None:
        await self.on_each_network(partial(lan.announce, self.network, listener.port, game))

    async def reconnect(self, listener: Listener, match: Reconnection) -> None:
        async def look() -> None:
            async with trio.open_nursery() as nursery:
                nursery.start_soon(self.find_opponent, listener, match)
                nursery.start_soon(listener.ask_router)

        told = listener.addresses()
        async with trio.open_nursery() as nursery:
            nursery.start_soon(self.on_each_network, look)
            while True:
                await trio.sleep(0.5)
                if told != (told := listener.addresses()):
                    match.moved()

    async def find_opponent(self, listener: Listener, match: Reconnection) -> None:
        """Announce ourselves, and call wherever the other seat does."""
        ours, theirs = (
            WIRE_TAGS.hash("announce", match.token, seat).hex()[:32]
            for seat in (match.seat, 1 - match.seat)
        )

        def found(sighting: lan.Sighting) -> None:
            if sighting.properties.get("resume") == theirs:
                match.found(sighting.addresses)
                for address in sighting.addresses:
                    nursery.start_soon(match.call, partial(self.network.dial, address))

        async with trio.open_nursery() as nursery:
            nursery.start_soon(lan.announce, self.network, listener.port, {"resume": ours})
            with suppress(NoRoute):
                await lan.browse(self.network, found)

    async def describe(self, listener: Listener) -> Reachability:
        announced = bool(self.network.ips())
        return Reachability("lan" if announced else "nowhere", [], announced=announced)
