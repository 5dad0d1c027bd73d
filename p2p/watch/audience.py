"""Admits whoever knows a watch code, and sends them the feed of each game in turn."""

from collections import deque
from collections.abc import Callable

import trio

from facedown.p2p.net.code_handler import CodeHandler
from facedown.p2p.net.handshake import Status
from facedown.p2p.net.link import Link
from facedown.p2p.net.listener import Listener
from facedown.p2p.net.message_kinds import MAX_WATCHERS, Bye, Watchers
from facedown.p2p.net.routes import accepting
from facedown.p2p.start.invite import Invite, room_token
from facedown.p2p.storage.identity import Identity
from facedown.p2p.watch.feed import Feed
from facedown.p2p.watch.messages import LEFT
from facedown.p2p.watch.served_watcher import ServedWatcher

TRY_BURST = 64  # tries at the words, right or wrong: each costs a key exchange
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
        self._listener, self._code, self._counted = listener, code, counted
        self._token = room_token(code.room)
        self._watchers: list[ServedWatcher] = []
        self._feeds = deque[Feed](maxlen=2)  # one who was cut off may still lack the last ending
        self._changed, self._emptied = trio.Event(), trio.Event()
        self._admitting = trio.CancelScope()
        handler = CodeHandler(listener, me, code.password, TRY_BURST, self._enter, self._has_room)
        listener.expected[self._token] = handler.pair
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
        listener, room = self._listener, {"watch": self._code.room}
        with self._admitting, accepting(listener, listener.network.sparingly(), self._token, room):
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

    def _has_room(self) -> Status:
        if self._admitting.cancel_called:
            return Status.CLOSED
        return Status.FULL if self.count >= MAX_WATCHERS else Status.WELCOME

    def _enter(self, link: Link) -> None:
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
