"""Lets in whoever knows a code's words, for a code that many use and that is never retired."""

from collections import deque
from collections.abc import Callable

import trio

from facedown.p2p.errors import NoRoute
from facedown.p2p.net import handshake
from facedown.p2p.net.handshake import Status, Stream
from facedown.p2p.net.link import Link
from facedown.p2p.net.listener import Listener
from facedown.p2p.net.rate_limit import RateLimit
from facedown.p2p.net.relay_visitors import overfills_public_relays
from facedown.p2p.storage.identity import Identity

MAX_PAIRING = 32  # so that callers who stall here leave the opponent room at the listener
_REMEMBERED = 256  # certificates


class CodeHandler:
    """Put `pair` among the listener's `expected`. `burst` is of tries, right or wrong."""

    def __init__(
        self,
        listener: Listener,
        me: Identity,
        password: bytes,
        burst: int,
        enter: Callable[[Link], None],
        has_room: Callable[[], Status] = lambda: Status.WELCOME,
    ) -> None:
        self._listener, self._me, self._password = listener, me, password
        self._enter, self._has_room = enter, has_room
        self.on_refusal: Callable[[Status], None] = lambda status: None
        # For a caller who finds the public relays full.
        self.can_make_way: Callable[[], bool] = lambda: False
        self.make_way: Callable[[], None] = lambda: None
        self._known = deque[bytes](maxlen=_REMEMBERED)  # those that were let in
        # Apart, so that a stranger's guesses cannot keep out someone who is coming back.
        self._tries = {is_known: RateLimit(burst) for is_known in (False, True)}
        self._pairing: list[trio.CancelScope] = []  # oldest first

    async def pair(self, stream: Stream) -> None:
        if len(self._pairing) == MAX_PAIRING:
            self._pairing.pop(0).cancel()
        self._pairing.append(scope := trio.CancelScope())
        try:
            with scope:
                return await self._admit(stream)
        except handshake.Refused as refusal:
            self.on_refusal(refusal.status)
            raise
        finally:
            if scope in self._pairing:
                self._pairing.remove(scope)
        raise NoRoute("too many others were calling")

    def _room_for(self, stream: Stream, certificate: bytes) -> Status:
        status = self._has_room()
        is_over = overfills_public_relays(self._listener, stream, certificate)
        is_over = is_over and not self.can_make_way()
        return Status.FULL_RELAYS if is_over and status is not Status.CLOSED else status

    async def _admit(self, stream: Stream) -> None:
        def judge(right: bool) -> Status:
            return self._room_for(stream, certificate) if right else Status.WRONG_WORDS

        certificate = await handshake.welcome(stream, self._me)
        if not self._tries[certificate in self._known].allows():
            await handshake.turn_away(stream, Status.BUSY)
        await handshake.pair_as_host(stream, self._me, certificate, self._password, judge)
        link = await handshake.encrypt(stream, self._me, certificate, answerer=True)
        status = self._room_for(stream, certificate)  # it may have been taken during TLS
        if status is not Status.WELCOME:
            raise handshake.Refused(status)
        if overfills_public_relays(self._listener, stream, certificate):
            self.make_way()
        if certificate not in self._known:
            self._known.append(certificate)
        self._listener.count_visitor(link)
        self._enter(link)
