"""Dialling the other player's own addresses."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial

import trio

from facedown.p2p.addresses import Address, is_loopback
from facedown.p2p.net.listener import Listener
from facedown.p2p.net.network import Network
from facedown.p2p.net.routes.route import QUICK_SECONDS, Attempt, Reachability, Reconnection, Route

MAX_REDIAL_PAUSE = 60
_FIRST_PAUSE, _QUICK_PAUSE = 0.1, 0.75


def _pauses() -> Iterator[float]:
    """After the quick tries, we are late by at most a quarter of the time already waited."""
    pause, waited = _FIRST_PAUSE, 0.0
    while True:
        yield pause
        waited += pause
        quick = waited < QUICK_SECONDS
        pause = min(2 * pause, _QUICK_PAUSE) if quick else min(waited / 4, MAX_REDIAL_PAUSE)


class DirectRoute(Route):
    def __init__(self, network: Network, addresses: Callable[[], Iterable[Address]]) -> None:
        super().__init__(network)
        self._addresses = addresses

    async def dial(self, room: str, token: bytes, attempt: Attempt) -> None:
        for address in self._addresses():
            attempt(str(address), partial(self.network.dial, address), address)

    async def reconnect(self, listener: Listener, match: Reconnection) -> None:
        async def redial(address: Address, known: set[Address]) -> None:
            # Tries overlap: one that was lost in the outage must not delay the next.
            for pause in _pauses():
                if address not in self._addresses():
                    break
                calls.start_soon(match.call, partial(self.network.dial, address))
                await trio.sleep(pause)
            known.remove(address)

        async def redial_all() -> None:
            """An address that the player has just typed gets quick tries of its own."""
            known: set[Address] = set()
            async with trio.open_nursery() as nursery:
                while True:
                    for address in set(self._addresses()) - known:
                        known.add(address)
                        nursery.start_soon(redial, address, known)
                    await trio.sleep(_QUICK_PAUSE)

        async with trio.open_nursery() as calls:
            await self.on_each_network(redial_all)

    async def describe(self, listener: Listener) -> Reachability:
        await listener.ask_router()
        addresses = listener.addresses()
        if all(is_loopback(address.host) for address in addresses):
            bound = self.network.loopback_only
            note = "It is bound to loopback." if bound else "It is on no network."
            return Reachability("machine", [note])
        if listener.forwarded:
            note = f"Your router forwards {listener.forwarded} while you play."
            return Reachability("internet", [note])
        public = [address for address in addresses if address.is_public]
        if any(":" not in address.host for address in public):
            return Reachability("internet", ["A firewall may still block its public address."])
        notes = [f"No port was opened: {listener.router_fault}."]
        if public:
            notes += ["Its IPv6 address may work from further away, if your firewall lets it in."]
        return Reachability("lan", notes)
