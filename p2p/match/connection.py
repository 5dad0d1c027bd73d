"""One connection's part in a match, from the sync to the goodbye."""

import math
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import replace

import trio

from facedown.p2p.addresses import MAX_ADDRESSES, Address
from facedown.p2p.match.ledger import Ledger
from facedown.p2p.match.reconnector import Seated
from facedown.p2p.match.stalls import Carried
from facedown.p2p.net.link import MESSAGE_SECONDS, Link, LinkDown
from facedown.p2p.net.message_kinds import (
    Bye,
    Chat,
    Done,
    Message,
    Over,
    RecordMessage,
    Sync,
    Watchers,
)
from facedown.p2p.net.punchable import redialable
from facedown.protocol.errors import Malformed, Misfit
from facedown.protocol.records import Record

GOODBYE_SECONDS = 1
OVER_SECONDS = 5  # for the peer to say whether it stays too
_BACKLOG = 8  # messages that may wait for the disk while chat behind them is still heard
_IN_PLAY = (RecordMessage, Chat, Watchers, Sync, Done, Over, Bye)


class Connection:
    def __init__(
        self,
        link: Link,
        seated: Seated,
        ledger: Ledger,
        chat: Callable[[str], None],
        stays: Callable[[], bool],
        watched: Callable[[int], None] = lambda _: None,
    ) -> None:
        self.kept = False  # both sides stay, so the connection is left open for another game
        self.peer_left = False  # on purpose, as opposed to the link dropping
        self.fault: str | None = None  # what the peer sent that did not fit
        self.link, self._ledger, self._chat = link, ledger, chat
        self._saved, self._listener = seated.saved, seated.reconnector.listener
        self._stays, self._puncher = stays, seated.reconnector.puncher
        self._punches = self._puncher.wants(link)
        self._peer_stays = False
        self._synced_at: float | None = None
        self._lacked: Record | None = None
        self._their_latest: Record | None = None  # as the peer's sync came
        self._last_message: Over | Bye | None = None
        self._watched, self._watchers = watched, 0
        self._watchers_told: int | None = None  # None until our sync, which nothing may precede

    def tell_watchers(self, count: int) -> None:
        """A match that nobody watches sends nothing."""
        self._watchers = count
        if self._watchers_told not in (None, count) and not self._last_message:
            self._watchers_told = count
            self.link.post(Watchers(count))

    @property
    def carried(self) -> Carried:
        if self._synced_at is None:
            return Carried()
        latest = self._saved.referee.latest_from(1 - self._saved.info.seat)
        heard_for = self.link.heartbeat_at - self._synced_at
        return Carried(latest != self._their_latest, self._lacked, heard_for)

    async def run(self) -> None:
        link = self.link
        arrive, arrived = trio.open_memory_channel[Message | Malformed](_BACKLOG)
        try:
            async with trio.open_nursery() as nursery:
                # A failed send ends nothing: the peer's last messages may still be unread.
                nursery.start_soon(link.keep_sending)
                nursery.start_soon(self._listen, arrive)
                sync = await self._ledger.sync_message(self._listener.addresses())
                link.post(replace(sync, punch=self._punches))
                self._watchers_told = 0
                self.tell_watchers(self._watchers)
                nursery.start_soon(self._say_goodbye, nursery.cancel_scope)
                await self._work_through(arrived)
                staying = self._peer_stays and self._post_last_message() == Over()
                with trio.move_on_after(GOODBYE_SECONDS), suppress(LinkDown):
                    await link.flush()
                    self.kept = staying
                nursery.cancel_scope.cancel()
        finally:
            if not self.kept:
                await link.close()

    def _post_last_message(self) -> Over | Bye:
        """Nothing of this match follows it. After Over the link stays up, and after Bye not."""
        if self._last_message is None:
            proper = self._saved.info.settled and not self._saved.referee.foul and not self.fault
            self._last_message = Over() if proper and self._stays() else Bye()
            self.link.post(self._last_message)
        return self._last_message

    async def _say_goodbye(self, scope: trio.CancelScope) -> None:
        await self._ledger.until_stopped()
        await self._ledger.until_idle()
        seconds = OVER_SECONDS if self._post_last_message() == Over() else GOODBYE_SECONDS
        # The peer hangs up first. Closing with data unread could destroy what we just sent.
        scope.deadline = trio.current_time() + seconds

    async def _listen(self, arrive: trio.MemorySendChannel[Message | Malformed]) -> None:
        """Chat is heard at once. All else is queued, in order, since it may wait for the disk."""
        # No clock runs until the sync, so heartbeats and chat must not put it off for ever.
        with arrive, suppress(LinkDown), trio.move_on_after(MESSAGE_SECONDS) as unsynced:
            try:
                message = None
                while not isinstance(message, Over):  # what follows is not this match's to read
                    message = await self.link.receive(only=_IN_PLAY)
                    if isinstance(message, Chat):
                        self._chat(message.text)
                    elif isinstance(message, Watchers):
                        self._watched(message.count)
                    else:
                        unsynced.deadline = math.inf
                        await arrive.send(message)
                        await trio.lowlevel.checkpoint()  # it is dealt with before we read again
            except Malformed as fault:
                await arrive.send(fault)

    async def _work_through(self, arrived: trio.MemoryReceiveChannel[Message | Malformed]) -> None:
        try:
            async for message in arrived:
                if isinstance(message, Malformed):
                    raise message
                await self._hear(message)
                if self.peer_left:
                    return
        except (Malformed, Misfit) as fault:
            self.fault = str(fault)
            self.link.post(Bye())

    async def _hear(self, message: Message) -> None:
        """A kind that we do not know is ignored, so that a later release can add one."""
        if isinstance(message, (Bye, Over)):
            self.peer_left, self._peer_stays = True, isinstance(message, Over)
        elif isinstance(message, Sync) == (self._synced_at is not None):
            raise Malformed("a connection must begin with exactly one sync")
        elif isinstance(message, Sync):
            await self._hear_sync(message)
        elif isinstance(message, RecordMessage):
            await self._ledger.receive(message.record)
        elif isinstance(message, Done) and self._saved.referee.both_closed:
            await self._ledger.hear_done()

    async def _hear_sync(self, sync: Sync) -> None:
        referee, seat = self._saved.referee, self._saved.info.seat
        ours, self._their_latest = referee.latest_from(seat), referee.latest_from(1 - seat)
        self._synced_at, self._lacked = trio.current_time(), None if ours == sync.yours else ours
        if self._punches and sync.punch:
            self._puncher.start(self.link)
        await self._ledger.catch_up(self.link, sync)
        if not self._listener.network.relay_only:
            known = dict.fromkeys([*map(str, self._believed(sync)), *self._saved.info.addresses])
            await self._ledger.note(addresses=tuple(known)[: 2 * MAX_ADDRESSES])

    def _believed(self, sync: Sync) -> Iterable[Address]:
        network = self._listener.network
        if network.loopback_only or self.link.route.kind == "lan":
            return sync.addresses
        own = network.ips()
        return [address for address in sync.addresses if redialable(address, own)]
