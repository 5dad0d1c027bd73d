"""One watcher's connection, from the side that serves it. It reads feeds, and changes nothing."""

from collections.abc import Callable, Iterator
from contextlib import suppress

import trio

from facedown.p2p.net.link import HEARTBEAT_SECONDS, Link, LinkDown, read_message
from facedown.p2p.net.message_kinds import (
    Bye,
    HelloMessage,
    Message,
    Over,
    Ping,
    RecordMessage,
    Watchers,
)
from facedown.p2p.net.rate_limit import RateLimit
from facedown.p2p.watch.feed import Feed
from facedown.p2p.watch.messages import Follow, Latest
from facedown.protocol.errors import Malformed
from facedown.protocol.records import Kind

MAX_SAID = 256  # bytes in one message from a watcher
SAID_BURST = 10
STALL_SECONDS = 10  # of silence, or to take one write
_WRITE = 2**15  # bytes, so that catching up holds neither the loop nor much memory
_SLOWEST = 2**14  # bytes a second, for a write that one large record has made longer

# Given the id of the game that a watcher holds, the feed that it should have, if there is one yet.
FindFeed = Callable[[bytes | None], Feed | None]


class ServedWatcher:
    def __init__(self, link: Link, find: FindFeed) -> None:
        self.link, self._find = link, find
        self.goodbye: Bye | None = None  # sent once it has all the rest
        self.scope = trio.CancelScope()
        self._woken = trio.Event()
        self._feed: Feed | None = None
        self._sent = 0  # pieces of the feed
        self._was_told_over = False

    def wake(self) -> None:
        self._woken.set()

    async def serve(self, welcome: Watchers) -> None:
        """Returns once the watcher has left or is dropped."""
        is_cut_short = True  # as when a host gives up waiting for a guest
        try:
            with self.scope, suppress(LinkDown, Malformed):
                self.link.post(welcome)
                await self._write(0)
                held = await self._hear_request()
                async with trio.open_nursery() as nursery:
                    nursery.start_soon(self._keep_sending, held)
                    await self._hear_heartbeats()
                    nursery.cancel_scope.cancel()
            is_cut_short = False
        finally:
            await (self.link.say_last(Bye()) if is_cut_short else self.link.close())

    async def _hear_request(self) -> Follow:
        if not isinstance(request := read_message(await self._read(), (Follow,)), Follow):
            raise Malformed("a watcher must begin by saying what it holds")
        return request

    async def _read(self) -> bytes:
        with trio.move_on_after(STALL_SECONDS):
            return await self.link.channel.next(STALL_SECONDS, MAX_SAID)
        raise LinkDown

    async def _hear_heartbeats(self) -> None:
        """They are counted, and never decoded."""
        limit = RateLimit(SAID_BURST)
        with suppress(LinkDown, Malformed):
            while limit.allows():
                await self._read()

    async def _write(self, size: int) -> None:
        with trio.move_on_after(STALL_SECONDS + size // _SLOWEST):
            return await self.link.flush()
        raise LinkDown

    async def _keep_sending(self, held: Follow) -> None:
        try:
            while True:
                self._woken, goodbye, size = trio.Event(), self.goodbye, 0
                for message in [*self._news(held)] or [Ping()]:
                    self.link.post(message)
                    size += len(value) if isinstance(value := message.value(), bytes) else 0
                    if size >= _WRITE:
                        await self._write(size)
                        size = 0
                if goodbye:
                    self.link.post(goodbye)
                await self._write(size)
                if goodbye:
                    return  # it hangs up first: closing with data unread could destroy the last
                with trio.move_on_after(HEARTBEAT_SECONDS):
                    await self._woken.wait()
        except LinkDown:
            self.scope.cancel()

    def _news(self, held: Follow) -> Iterator[Message]:
        if not self._feed and (found := self._find(held.match)):
            self._feed = found
            self._sent = 1 + min(held.steps, found.steps) if found.match == held.match else 0
        while feed := self._feed:
            pieces, self._sent = feed.pieces[self._sent :], len(feed.pieces)
            for record in (record for piece in pieces for record in piece):
                yield HelloMessage(record) if record.kind is Kind.HELLO else RecordMessage(record)
            if feed.is_over and feed.has_result and not self._was_told_over:
                self._was_told_over = True
                yield Over()
            elif pieces:
                yield Latest()
            if not feed.next:
                return
            self._feed, self._sent, self._was_told_over = feed.next, 0, False
