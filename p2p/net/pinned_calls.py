"""Connections to a peer whose key is known. Both seats dial and accept, and seat 0 chooses."""

from collections.abc import Awaitable, Callable
from contextlib import suppress

import trio
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey

from facedown.engines.questions import Seat
from facedown.p2p.errors import NoRoute
from facedown.p2p.net import handshake
from facedown.p2p.net.handshake import Stream
from facedown.p2p.net.link import Link, LinkDown
from facedown.p2p.net.listener import Listener
from facedown.p2p.net.message_kinds import Chosen
from facedown.p2p.net.wire_version import WIRE_TAGS
from facedown.p2p.storage.identity import Identity, key_in
from facedown.protocol.errors import Malformed

_ATTEMPT_SECONDS = 5
_OFFER_SECONDS = 2


class PinnedCalls:
    """The listener answers calls for the token until `retire`."""

    def __init__(
        self, listener: Listener, token: bytes, seat: Seat, me: Identity, peer: Ed25519PublicKey
    ) -> None:
        self._listener, self._token, self._seat = listener, token, seat
        self._me, self._peer = me, peer
        self._offer, self._offers = trio.open_memory_channel[Link](0)
        listener.expected[self._token_of(seat)] = self._answer

    def _token_of(self, seat: Seat) -> bytes:
        """What a caller asks for to reach that seat, so that we never answer our own call."""
        return WIRE_TAGS.hash("resume-seat", self._token, seat)

    def retire(self) -> None:
        del self._listener.expected[self._token_of(self._seat)]

    async def chosen(self) -> Link:
        """The one connection that both seats will use. Seat 0's Chosen is posted, but not sent."""
        link = await self._offers.receive()
        if self._seat == 0:
            link.post(Chosen())
        return link

    async def call(self, connect: Callable[[], Awaitable[Stream]]) -> None:
        me, stream, link = self._me, None, None
        try:
            with trio.move_on_after(_ATTEMPT_SECONDS), suppress(NoRoute):
                stream = await connect()
                began = trio.current_time()
                certificate = await handshake.request_game(stream, self._token_of(1 - self._seat))
                round_trip = trio.current_time() - began
                self._check_pinned(certificate)
                await handshake.introduce(stream, me)
                link = await handshake.encrypt(stream, me, certificate, answerer=False)
                link.channel.meter.add(round_trip)  # a relay holds up TLS, as a second write
                self._listener.nursery.start_soon(self._put_forward, link)
        finally:
            if stream and not link:
                await trio.aclose_forcefully(stream)

    async def _answer(self, stream: Stream) -> None:
        certificate = await handshake.welcome(stream, self._me)
        self._check_pinned(certificate)
        link = await handshake.encrypt(stream, self._me, certificate, answerer=True)
        self._listener.nursery.start_soon(self._put_forward, link)

    def _check_pinned(self, certificate: bytes) -> None:
        if key_in(certificate) != self._peer:
            raise NoRoute("it is not the opponent")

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
