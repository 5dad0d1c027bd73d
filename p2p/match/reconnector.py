"""Keeps finding a way to the opponent, over any route, for as long as a match lasts."""

from collections.abc import Awaitable, Callable, Iterable
from dataclasses import dataclass

import trio

from facedown.p2p.addresses import MAX_ADDRESSES, Address
from facedown.p2p.match.search_advice import SearchAdvice
from facedown.p2p.net.link import Link
from facedown.p2p.net.listener import Listener
from facedown.p2p.net.pinned_calls import PinnedCalls
from facedown.p2p.net.punch import Puncher
from facedown.p2p.net.routes import Reconnection, allowed_routes, on_every_route
from facedown.p2p.net.wire_version import WIRE_TAGS
from facedown.p2p.storage.saved_match import SavedMatch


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
        self._advice = SearchAdvice(listener.network, saved.info.relay)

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

        with on_every_route(
            routes, lambda route: route.reconnect(listener, match), listener.nursery
        ):
            try:
                async with trio.open_nursery() as nursery:
                    nursery.start_soon(give_up)
                    nursery.start_soon(self._advice.give, routes, notice)
                    link = await self._calls.chosen()
                    nursery.cancel_scope.cancel()
            except BaseException:
                if link:
                    await link.close()
                raise
        return link

    def _addresses(self) -> Iterable[Address]:
        return dict.fromkeys([*self._extra, *map(Address.read, self._saved.info.addresses)])


@dataclass(frozen=True)
class Seated:
    """A seat at a match, which hosting, joining and resuming all lead to."""

    saved: SavedMatch
    reconnector: Reconnector
