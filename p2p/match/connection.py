"""One connection's part in a match, from the sync to the goodbye."""

import math
from collections.abc import Callable
from contextlib import suppress

import trio

from facedown.p2p.addresses import MAX_ADDRESSES
from facedown.p2p.match.ledger import Ledger
from facedown.p2p.match.messages import Sync, chat_in, record_in
from facedown.p2p.match.seated import Seated
from facedown.p2p.net.link import MESSAGE_SECONDS, Link, LinkDown, Message
from facedown.protocol.errors import Malformed, Misfit

GOODBYE_SECONDS = 1
OVER_SECONDS = 5  # for the peer to say whether it stays too
_BACKLOG = 8  # messages that may wait for the disk while chat behind them is still heard


class Connection:
    def __init__(
        self,
        link: Link,
        seated: Seated,
        ledger: Ledger,
        chat: Callable[[str], None],
        stays: Callable[[], bool],
    ) -> None:
        self.kept = False  # both sides stay, so the connection is left open for another game
        self.peer_left = False  # on purpose, as opposed to the line dropping
        self.fault: str | None = None  # what the peer sent that did not fit
        self._link, self._ledger, self._chat = link, ledger, chat
        self._saved, self._listener = seated.saved, seated.reconnector.listener
        self._stays = stays
        self._synced = self._peer_stays = False
        self._last_word: str | None = None

    async def run(self) -> None:
        link = self._link
        arrive, arrived = trio.open_memory_channel[Message | Malformed](_BACKLOG)
        try:
            async with trio.open_nursery() as nursery:
                # A failed send ends nothing: the peer's last messages may still be unread.
                nursery.start_soon(link.keep_sending)
                nursery.start_soon(self._listen, arrive)
                async with self._ledger.busy:
                    saved = self._saved
                    sync = Sync.of(saved.referee, saved.info.seat, self._listener.addresses())
                link.post("sync", sync.as_map())
                nursery.start_soon(self._say_goodbye, nursery.cancel_scope)
                await self._work_through(arrived)
                staying = self._peer_stays and self._say_last_word() == "over"
                with trio.move_on_after(GOODBYE_SECONDS), suppress(LinkDown):
                    await link.flush()
                    self.kept = staying
                nursery.cancel_scope.cancel()
        finally:
            if not self.kept:
                await link.close()

    def _say_last_word(self) -> str:
        """Nothing of this match follows it. After "over" the line stays up, and after "bye" not."""
        if self._last_word is None:
            saved = self._saved
            proper = saved.info.settled and not saved.referee.foul and not self.fault
            self._last_word = "over" if proper and self._stays() else "bye"
            self._link.post(self._last_word)
        return self._last_word

    async def _say_goodbye(self, scope: trio.CancelScope) -> None:
        await self._ledger.stopped.wait()
        async with self._ledger.busy:
            seconds = OVER_SECONDS if self._say_last_word() == "over" else GOODBYE_SECONDS
        # The peer hangs up first. Closing with data unread could destroy what we just sent.
        scope.deadline = trio.current_time() + seconds

    async def _listen(self, arrive: trio.MemorySendChannel[Message | Malformed]) -> None:
        """Chat is heard at once. All else is queued, in order, since it may wait for the disk."""
        # No clock runs until the sync, so heartbeats and chat must not put it off for ever.
        with arrive, suppress(LinkDown), trio.move_on_after(MESSAGE_SECONDS) as unsynced:
            try:
                kind = ""
                while kind != "over":  # what follows that is not this match's to read
                    kind, value = await self._link.receive()
                    if kind == "chat":
                        self._chat(chat_in(value))
                    else:
                        unsynced.deadline = math.inf
                        await arrive.send((kind, value))
                        await trio.lowlevel.checkpoint()  # it is dealt with before we read again
            except Malformed as fault:
                await arrive.send(fault)

    async def _work_through(self, arrived: trio.MemoryReceiveChannel[Message | Malformed]) -> None:
        try:
            async for message in arrived:
                if isinstance(message, Malformed):
                    raise message
                await self._hear(*message)
                if self.peer_left:
                    return
        except (Malformed, Misfit) as fault:
            self.fault = str(fault)
            self._link.post("bye")

    async def _hear(self, kind: str, value: object) -> None:
        """A kind that we do not know is ignored, so that a later release can add one."""
        if kind in ("bye", "over"):
            self.peer_left, self._peer_stays = True, kind == "over"
        elif (kind == "sync") == self._synced:
            raise Malformed("a connection must begin with exactly one sync")
        elif kind == "sync":
            self._synced = True
            sync = Sync.read(value)
            await self._ledger.catch_up(self._link, sync)
            if not self._listener.network.relay_only:
                known = dict.fromkeys([*map(str, sync.addresses), *self._saved.info.addresses])
                await self._ledger.note(addresses=tuple(known)[: 2 * MAX_ADDRESSES])
        elif kind == "record":
            await self._ledger.receive(record_in(value))
        elif kind == "done" and self._saved.referee.both_closed:
            await self._ledger.note(settled=True)
            self._ledger.stopped.set()
