"""The one path by which a live match changes: judge or sign, store, and only then send."""

from collections.abc import Callable
from functools import partial

import trio

from facedown.p2p.disk import on_disk
from facedown.p2p.errors import rolled_back
from facedown.p2p.link import Link
from facedown.p2p.lock import EagerLock
from facedown.p2p.messages import Sync
from facedown.p2p.store import SavedMatch
from facedown.protocol.errors import Misfit
from facedown.protocol.records import Kind, Record
from facedown.protocol.signer import Signed


class Ledger:
    def __init__(self, saved: SavedMatch, changed: Callable[[], None]) -> None:
        self._saved = saved
        self._referee, self._signer = saved.referee, saved.signer
        self._changed = changed
        self.link: Link | None = None  # set once the peer's sync has come over it
        # Until the peer has shown what it holds, this copy might be a restored backup.
        self.may_sign = False
        self.stopped = trio.Event()
        self.busy = EagerLock()  # held while the referee is ahead of the disk

    async def sign(self, act: Callable[[], Signed | None]) -> None:
        async with self.busy:
            if not self.stopped.is_set():
                await self._commit([], list(filter(None, [act()])))

    async def receive(self, record: Record) -> None:
        """Raises Malformed or Misfit."""
        if record.kind is not Kind.EVIDENCE and (record.envelope.seat == self._signer.seat):
            raise Misfit("the record is in our own name")
        async with self.busy:
            if not self.stopped.is_set() and self._referee.receive(record):
                await self._commit([record], [])

    async def catch_up(self, link: Link, sync: Sync) -> None:
        """Send again, unchanged, whatever the peer lacks."""
        async with self.busy:
            if sync.shows_rollback(self._referee, self._signer.seat, self._saved.own):
                await self._store(partial(self._saved.note, rolled_back=True))
                self.stopped.set()
                raise rolled_back("Your opponent")
            self.link, self.may_sign = link, True
            self._send(sync.lacks(self._saved.own))
            if not self.stopped.is_set():
                await self._commit([], [])

    async def note(self, **facts: object) -> None:
        async with self.busy:
            await self._store(partial(self._saved.note, **facts))

    async def _commit(self, received: list[Record], signed: list[Signed]) -> None:
        while self.may_sign and (more := self._due()):
            signed.append(more)
        if received or signed:
            await self._store(partial(self._saved.save, received, signed))
            self._send([each.record for each in signed])
            if signed and self.link:
                await self.link.hurry()
        if self._referee.foul:
            await self._store(partial(self._saved.note, settled=True))
            self.stopped.set()
        self._changed()
        _ = self._referee.lockstep.checkpoint  # now, while nobody is waiting for it

    def _due(self) -> Signed | None:
        question, deck = self._signer.question, self._saved.facts.deck
        if question and question.picks_deck and deck:
            return self._signer.answer(self._referee.game.decks()[deck])
        return self._signer.due()

    async def _store(self, write: Callable[[], None]) -> None:
        try:
            await on_disk(write)
        except BaseException:
            # What the referee holds may now be lost, so nothing more may be built on it.
            self.may_sign, self.link = False, None
            self.stopped.set()
            raise

    def _send(self, records: list[Record]) -> None:
        if self.link:
            for record in records:
                self.link.post("record", record.encode())
            if len(self._referee.closings) == 2:
                self.link.post("done")
