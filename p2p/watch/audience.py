"""Admits whoever knows a watch code, and sends them the feed of each game in turn."""

from collections import deque
from collections.abc import Callable
from dataclasses import replace

import trio

from facedown.p2p.errors import NoRoute
from facedown.p2p.match.clock import RateLimit
from facedown.p2p.net import handshake
from facedown.p2p.net.handshake import Status, Stream
from facedown.p2p.net.link_route import kind_of
from facedown.p2p.net.listener import Listener
from facedown.p2p.net.message_kinds import MAX_WATCHERS, Bye, Watchers
from facedown.p2p.net.public_servers import PUBLIC_RELAYS
from facedown.p2p.net.routes import all_at_once, allowed_routes
from facedown.p2p.start.invite import Invite, room_token
from facedown.p2p.storage.identity import Identity
from facedown.p2p.watch.feed import Feed
from facedown.p2p.watch.messages import LEFT
from facedown.p2p.watch.served_watcher import ServedWatcher

MAX_PUBLIC_WATCHERS = 16  # through the public relays, which are other people's
MAX_PAIRING = 32  # so that callers who stall here leave the opponent room at the listener
TRY_BURST = 64  # tries at the words, right or wrong: each costs a key exchange
KEPT_DIALS = 4  # of each public relay's allowance, so that the match itself can always reconnect
PARTING_SECONDS = 1
# A move, and the replies that it sets off, go before any watcher's copy. Then one watcher is
# woken at a time, so that the next move never queues behind them all.
_GATHER_SECONDS, _PACE_SECONDS = 0.03, 0.001


def fresh_code(listener: Listener) -> Invite:
    """Its room is its own, so that nothing which leads to a seat is ever shown to a watcher."""
    while room_token((code := Invite.fresh(listener.network.relay)).room) in listener.expected:
        pass
    return code


class Audience:
    """It lasts until it is closed, or until its listener is."""

    def __init__(
        self, listener: Listener, me: Identity, code: Invite, counted: Callable[[], None]
    ) -> None:
        self._listener, self._me, self._code, self._counted = listener, me, code, counted
        self._token = room_token(code.room)
        self._watchers: list[ServedWatcher] = []
        self._feeds = deque[Feed](maxlen=2)  # one who was cut off may still lack the last ending
        self._known = deque[bytes](maxlen=4 * MAX_WATCHERS)  # certificates that were admitted
        # Apart, so that a stranger's guesses cannot keep out a watcher who is coming back.
        self._tries = {is_known: RateLimit(TRY_BURST) for is_known in (False, True)}
        self._changed, self._emptied = trio.Event(), trio.Event()
        self._pairing: list[trio.CancelScope] = []  # oldest first
        self._admitting = trio.CancelScope()
        listener.expected[self._token] = self._pair
        listener.nursery.start_soon(self._run)

    @property
    def count(self) -> int:
        return len(self._watchers)

    def show(self, feed: Feed) -> None:
        """The game that follows any shown before."""
        if self._feeds:
            self._feeds[-1].next = feed
        self._feeds.append(feed)
        feed.on_change = self._note_change
        self._note_change()

    async def close(self, *, may_resume: bool = False) -> None:
        """Those who keep up are given the rest, and a goodbye."""
        self._admitting.cancel()
        self._listener.expected[self._token] = Status.CLOSED
        for watcher in self._watchers:
            watcher.goodbye = Bye(LEFT if may_resume else None)
            watcher.scope.deadline = trio.current_time() + PARTING_SECONDS
            watcher.scope.shield = True
            watcher.wake()
        if self._watchers:
            await self._emptied.wait()

    def _note_change(self) -> None:
        if self._watchers:
            self._changed.set()

    async def _run(self) -> None:
        listener, network = self._listener, self._listener.network
        routes = allowed_routes(replace(network, allowance=network.allowance.keeping(KEPT_DIALS)))
        token, room = self._token, {"watch": self._code.room}
        accepting = all_at_once(
            routes, lambda way: way.accept(listener, token, room), listener.nursery
        )
        with self._admitting, accepting:
            while True:
                await self._changed.wait()
                await trio.sleep(_GATHER_SECONDS)
                self._changed = trio.Event()
                for watcher in [*self._watchers]:
                    watcher.wake()
                    await trio.sleep(_PACE_SECONDS)

    def _find(self, held: bytes | None) -> Feed | None:
        latest = self._feeds[-1] if self._feeds else None
        return next((feed for feed in self._feeds if feed.match == held), latest)

    def _room_for(self, stream: Stream) -> Status:
        if self._admitting.cancel_called:
            return Status.CLOSED
        is_public = any(relay in PUBLIC_RELAYS for relay in self._listener.network.relays)
        relayed = sum(watcher.link.route.kind == "relay" for watcher in self._watchers)
        if is_public and kind_of(stream) == "relay" and relayed >= MAX_PUBLIC_WATCHERS:
            return Status.FULL_RELAYS
        return Status.FULL if self.count >= MAX_WATCHERS else Status.WELCOME

    async def _pair(self, stream: Stream) -> None:
        if len(self._pairing) == MAX_PAIRING:
            self._pairing.pop(0).cancel()
        self._pairing.append(scope := trio.CancelScope())
        try:
            with scope:
                return await self._admit(stream)
        finally:
            if scope in self._pairing:
                self._pairing.remove(scope)
        raise NoRoute("too many others were calling")

    async def _admit(self, stream: Stream) -> None:
        def judge(right: bool) -> Status:
            return self._room_for(stream) if right else Status.WRONG_WORDS

        certificate = await handshake.welcome(stream, self._me)
        if not self._tries[certificate in self._known].allows():
            await handshake.turn_away(stream, Status.BUSY)
        await handshake.pair_as_host(stream, self._me, certificate, self._code.password, judge)
        link = await handshake.encrypt(stream, self._me, certificate, answerer=True)
        if (status := self._room_for(stream)) is not Status.WELCOME:  # taken during TLS
            raise handshake.Refused(status)
        if certificate not in self._known:
            self._known.append(certificate)
        self._watchers.append(watcher := ServedWatcher(link, self._find))
        self._listener.nursery.start_soon(self._serve, watcher)

    async def _serve(self, watcher: ServedWatcher) -> None:
        try:
            self._counted()
            await watcher.serve(Watchers(self.count))
        finally:
            self._watchers.remove(watcher)
            if self._admitting.cancel_called and not self._watchers:
                self._emptied.set()
        self._counted()
