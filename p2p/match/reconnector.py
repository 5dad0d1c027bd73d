"""Keeps finding a way to the opponent, over any route, for as long as a match lasts."""

from collections.abc import Awaitable, Callable, Iterable
from dataclasses import dataclass

import trio

from facedown.p2p.addresses import MAX_ADDRESSES, Address
from facedown.p2p.net.link import Link
from facedown.p2p.net.listener import Listener
from facedown.p2p.net.pinned_calls import PinnedCalls
from facedown.p2p.net.punch import Puncher
from facedown.p2p.net.routes import Reconnection, Route, all_at_once, allowed_routes
from facedown.p2p.net.routes.relayed import RelayRoute
from facedown.p2p.net.wire_version import WIRE_TAGS
from facedown.p2p.storage.saved_match import SavedMatch

_RELAY_PATIENCE = 2  # seconds before the player hears that no relay can be reached


class Reconnector:
    def __init__(self, listener: Listener, saved: SavedMatch, first: Link | None = None) -> None:
        self.listener = listener
        self._saved = saved
        self._seat = saved.info.seat
        self._first = first
        self._extra: list[Address] = []
        self._token = WIRE_TAGS.hash("resume", saved.info.secret, saved.referee.header.match)
        opponent = saved.referee.header.hellos[1 - self._seat].key
        self._calls = PinnedCalls(listener, self._token, self._seat, saved.identity, opponent)
        self.puncher = Puncher(listener, self._seat, saved.identity)

    def retire(self) -> None:
        """Answer no more calls for this match, though the listener stays open for the next."""
        self._calls.retire()

    def try_also(self, addresses: Iterable[Address]) -> None:
        self._extra = [*dict.fromkeys([*addresses, *self._extra])][:MAX_ADDRESSES]

    @property
    def is_up(self) -> bool:
        """Whether the connection that began the match is still to be used."""
        return self._first is not None

    async def connect(
        self,
        stop: Callable[[], Awaitable[None]],
        moved: Callable[[], None],
        notice: Callable[[str], None] = lambda _: None,
    ) -> Link | None:
        """The next connection, or None once `stop` returns. `moved` hears of new addresses."""
        if self._first:
            first, self._first = self._first, None
            return first
        listener = self.listener
        routes = allowed_routes(listener.network, self._addresses)
        match = Reconnection(self._token, self._seat, self._calls.call, self.try_also, moved)
        link: Link | None = None

        async def give_up() -> None:
            await stop()
            nursery.cancel_scope.cancel()

        with all_at_once(routes, lambda route: route.reconnect(listener, match), listener.nursery):
            async with trio.open_nursery() as nursery:
                nursery.start_soon(give_up)
                nursery.start_soon(_watch_relays, routes, notice)
                link = await self._calls.chosen()
                nursery.cancel_scope.cancel()
        return link

    def _addresses(self) -> Iterable[Address]:
        return dict.fromkeys([*self._extra, *map(Address.read, self._saved.info.addresses)])


async def _watch_relays(routes: list[Route], notice: Callable[[str], None]) -> None:
    """Says once if every relay is failing, since the opponent may then be there all along."""
    relays = [route for route in routes if isinstance(route, RelayRoute)]
    while relays:
        await trio.sleep(_RELAY_PATIENCE)
        faults = [f"{name}: {why}" for each in relays for name, why in each.faults.items() if why]
        if len(faults) == len(relays):
            notice(
                f"No relay can be reached ({'; '.join(faults)}): check your connection and wait, "
                "or both leave and run `facedown resume --relay HOST:PORT` with another relay."
            )
            return


@dataclass(frozen=True)
class Seated:
    """A seat at a match, which hosting, joining and resuming all lead to."""

    saved: SavedMatch
    reconnector: Reconnector
