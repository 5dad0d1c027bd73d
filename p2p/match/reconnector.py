"""Keeps finding a way to the opponent, over any route, for as long as a match lasts."""

from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass

import trio

from facedown.p2p.addresses import MAX_ADDRESSES, Address
from facedown.p2p.errors import NoRoute
from facedown.p2p.net import handshake
from facedown.p2p.net.handshake import Stream
from facedown.p2p.net.link import Link, LinkDown
from facedown.p2p.net.listener import Listener
from facedown.p2p.net.message_kinds import Chosen
from facedown.p2p.net.routes import Connect, Reconnection, all_at_once, allowed_routes
from facedown.p2p.net.wire_version import WIRE_TAGS
from facedown.p2p.storage.identity import key_in
from facedown.p2p.storage.saved_match import SavedMatch
from facedown.protocol.errors import Malformed

_ATTEMPT_SECONDS = 5
_OFFER_SECONDS = 2


class Reconnector:
    """Both seats dial and both accept. Seat 0 chooses among the connections that result."""

    def __init__(self, listener: Listener, saved: SavedMatch, first: Link | None = None) -> None:
        self.listener = listener
        self._saved = saved
        self._seat = saved.info.seat
        self._first = first
        self._extra: list[Address] = []
        self._offer, self._offers = trio.open_memory_channel[Link](0)
        self._token = WIRE_TAGS.hash("resume", saved.info.secret, saved.referee.header.match)
        listener.expected[self._token_of(self._seat)] = self._answer

    def _token_of(self, seat: int) -> bytes:
        """What a caller asks for to reach that seat, so that we never answer our own call."""
        return WIRE_TAGS.hash("resume-seat", self._token, seat)

    def retire(self) -> None:
        """Answer no more calls for this match, though the listener stays open for the next."""
        del self.listener.expected[self._token_of(self._seat)]

    def try_also(self, addresses: Iterable[Address]) -> None:
        self._extra = [*dict.fromkeys([*addresses, *self._extra])][:MAX_ADDRESSES]

    @property
    def is_up(self) -> bool:
        """Whether the connection that began the match is still to be used."""
        return self._first is not None

    async def connect(
        self, stop: Callable[[], Awaitable[None]], moved: Callable[[], None]
    ) -> Link | None:
        """The next connection, or None once `stop` returns. `moved` hears of new addresses."""
        if self._first:
            first, self._first = self._first, None
            return first
        listener = self.listener
        routes = allowed_routes(listener.network, self._addresses)
        match = Reconnection(self._token, self._seat, self._call, self.try_also, moved)
        link: Link | None = None

        async def give_up() -> None:
            await stop()
            nursery.cancel_scope.cancel()

        with all_at_once(routes, lambda route: route.reconnect(listener, match), listener.nursery):
            async with trio.open_nursery() as nursery:
                nursery.start_soon(give_up)
                link = await self._offers.receive()
                nursery.cancel_scope.cancel()
        if link and self._seat == 0:
            link.post(Chosen())
        return link

    def _addresses(self) -> Iterable[Address]:
        return dict.fromkeys([*self._extra, *map(Address.read, self._saved.info.addresses)])

    def _check_pinned(self, certificate: bytes) -> None:
        if key_in(certificate) != self._saved.referee.header.hellos[1 - self._seat].key:
            raise NoRoute("it is not the opponent")

    async def _call(self, connect: Connect) -> None:
        me, stream, link = self._saved.identity, None, None
        try:
            with trio.move_on_after(_ATTEMPT_SECONDS), suppress(NoRoute):
                stream = await connect()
                certificate = await handshake.request_game(stream, self._token_of(1 - self._seat))
                self._check_pinned(certificate)
                await handshake.introduce(stream, me)
                link = await handshake.encrypt(stream, me, certificate, answerer=False)
                self.listener.nursery.start_soon(self._put_forward, link)
        finally:
            if stream and not link:
                await trio.aclose_forcefully(stream)

    async def _answer(self, stream: Stream) -> None:
        me = self._saved.identity
        certificate = await handshake.welcome(stream, me)
        self._check_pinned(certificate)
        link = await handshake.encrypt(stream, me, certificate, answerer=True)
        self.listener.nursery.start_soon(self._put_forward, link)

    async def _put_forward(self, link: Link) -> None:
        taken = False
        try:
            with (
                trio.move_on_after(_OFFER_SECONDS * (1 + self._seat)),
                suppress(LinkDown, Malformed),
            ):
                if self._seat == 0 or await link.receive() == Chosen():
                    await self._offer.send(link)
                    taken = True
        finally:
            if not taken:
                await link.close()


@dataclass(frozen=True)
class Seated:
    """A seat at a match, which hosting, joining and resuming all lead to."""

    saved: SavedMatch
    reconnector: Reconnector
