"""Meeting the other player at one relay.

Whoever comes first waits there on an open connection, so two players meet at once however seldom
each of them connects.
"""

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from itertools import chain, repeat

import trio

from facedown.engines.questions import Seat
from facedown.p2p.addresses import Address, is_loopback
from facedown.p2p.errors import NoRoute
from facedown.p2p.net import relay
from facedown.p2p.net.allowance import REFILL_SECONDS
from facedown.p2p.net.handshake import Stream
from facedown.p2p.net.listener import Listener
from facedown.p2p.net.network import CONNECT_SECONDS, Network, NeverSent
from facedown.p2p.net.public_servers import PUBLIC_RELAYS
from facedown.p2p.net.routes.route import Attempt, Reachability, Reconnection, Route

RELAY_SECONDS = 5  # that a guest waits there
# The relay never times out, and one that has hung still answers TCP's probes.
REFRESH_SECONDS = 30
RELAY_DELAY_SECONDS = 0.4  # when reconnecting, which gives direct routes a head start
_QUICK_PAUSES = (0.25, 0.5, 1, 2, 2, 2, 2)


class NobodyWaiting(NoRoute):
    """The relay itself works."""


def attempt_at(address: Address) -> str:
    return f"relay {address}"


class RelayRoute(Route):
    def __init__(self, network: Network, address: Address) -> None:
        super().__init__(network)
        self._address, self.name = address, attempt_at(address)
        self._slow_pause = REFILL_SECONDS if address in PUBLIC_RELAYS else _QUICK_PAUSES[-1]

    async def dial(self, room: str, token: bytes, attempt: Attempt) -> None:
        async def connect() -> Stream:
            try:
                return await self.wait_in(token, RELAY_SECONDS)
            except NobodyWaiting:
                await relay.try_out(self.network, self._address)  # a broken one is just as silent
                raise

        attempt(self.name, connect, None)

    async def wait_in(self, token: bytes, seconds: float) -> Stream:
        """As the caller. Raises NoRoute."""
        stream = await relay.dial(self.network, self._address)
        if not await relay.meet(stream, token, 1, seconds):
            raise NobodyWaiting("the host is not waiting there")
        return stream

    async def accept(self, listener: Listener, token: bytes, game: Mapping[str, str]) -> None:
        await self.on_each_network(partial(self._keep_meeting, token, 0, listener.start_admitting))

    async def reconnect(self, listener: Listener, match: Reconnection) -> None:
        def met(stream: Stream) -> None:
            async def connect() -> Stream:
                return stream

            if match.seat == 0:
                listener.start_admitting(stream)
            else:
                calls.start_soon(match.call, connect)

        if not self.network.relay_only:
            await trio.sleep(RELAY_DELAY_SECONDS)
        # Calls overlap: the relay may join us to a connection that died in the outage.
        async with trio.open_nursery() as calls:
            await self.on_each_network(partial(self._keep_meeting, match.token, match.seat, met))

    @property
    def fault(self) -> NoRoute | None:
        """Why the last try at waiting there failed, if it did."""
        return self.faults.get(self.name)

    async def trial_fault(self) -> NoRoute | None:
        try:
            await relay.try_out(self.network, self._address)
        except NoRoute as fault:
            return fault
        return None

    def _note(self, fault: NoRoute | None) -> None:
        self.faults[self.name] = fault

    def _pauses(self) -> Iterator[float]:
        return chain(_QUICK_PAUSES, repeat(self._slow_pause))

    async def _keep_meeting(self, token: bytes, seat: Seat, met: Callable[[Stream], None]) -> None:
        """Report each connection to the other seat, until cancelled."""
        pauses = self._pauses()
        while True:
            stream = await self._dial_until_answered()
            began, pause = trio.current_time(), 0.0
            try:
                if await relay.meet(stream, token, seat, REFRESH_SECONDS):
                    met(stream)
                    # The caller gives its call time to succeed. The answerer must be back at once.
                    pause = 0.5 if seat else 0.05
            except NoRoute as fault:
                self._note(fault)
                if trio.current_time() - began > self._slow_pause:
                    pauses = self._pauses()
                pause = next(pauses)
            await trio.sleep(pause)

    async def _dial_until_answered(self) -> trio.SocketStream:
        """Tries overlap, since TCP waits ever longer to repeat one that an outage swallowed."""
        streams: list[trio.SocketStream] = []
        patience = max(self._slow_pause, CONNECT_SECONDS)  # so that one is always on its way

        async def attempt(rest: trio.CancelScope) -> None:
            try:
                streams.append(await relay.dial(self.network, self._address, patience))
                self._note(None)
                nursery.cancel_scope.cancel()
            except NoRoute as fault:
                self._note(fault)
                if isinstance(fault, NeverSent):
                    rest.deadline = min(rest.deadline, trio.current_time() + _QUICK_PAUSES[-1])

        try:
            async with trio.open_nursery() as nursery:
                for pause in self._pauses():
                    with trio.move_on_after(pause) as rest:
                        nursery.start_soon(attempt, rest)
                        await trio.sleep_forever()
            return streams.pop()
        finally:
            for spare in streams:
                await trio.aclose_forcefully(spare)

    async def describe(self, listener: Listener) -> Reachability:
        try:
            found = await relay.try_out(self.network, self._address)
        except NoRoute as fault:
            note = f"The relay at {self._address} does not work: {fault}."
            return Reachability("nowhere", [note], {self._address: str(fault)})
        notes = [f"Anyone who can reach the relay at {self._address} can join through it."]
        # A name says nothing about how far it can be reached from. Its address does.
        if is_loopback(found.host):
            return Reachability("machine", notes, {self._address: None})
        return Reachability("internet" if found.is_public else "lan", notes, {self._address: None})
