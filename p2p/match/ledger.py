"""The one path by which a live match changes: judge or sign, store, and only then send."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeVar

import trio

from facedown.engines.questions import Answer, Seat
from facedown.p2p.addresses import Address
from facedown.p2p.errors import rolled_back
from facedown.p2p.match.proof_thread import LONG_WORK, PROVING_FACTOR, Progress, in_thread
from facedown.p2p.net.eager_lock import EagerLock
from facedown.p2p.net.link import Link
from facedown.p2p.net.message_kinds import Done, RecordMessage, Sync
from facedown.p2p.storage.disk_thread import on_disk
from facedown.p2p.storage.saved_match import SavedMatch
from facedown.protocol.errors import Malformed, Misfit
from facedown.protocol.records import Kind, Record
from facedown.protocol.referee import Referee
from facedown.protocol.signer import Signed

T = TypeVar("T")


class _HaltingLock(EagerLock):
    """Halts on a failure while it is held. Not a generator, which would slow every move."""

    def __init__(self, halt: Callable[[], None]) -> None:
        super().__init__()
        self._halt = halt

    async def __aexit__(self, kind: object, error: BaseException | None, trace: object) -> None:
        # These two mean that the peer's record was refused, and nothing changed.
        if error and not isinstance(error, Malformed | Misfit):
            self._halt()
        self._lock.release()


def shows_rollback(sync: Sync, referee: Referee, seat: Seat, own: Sequence[Record]) -> bool:
    """Whether the peer proves that we signed something that our journal lacks."""
    if sync.yours is None or sync.yours in own:
        return False
    if referee.authenticate(sync.yours).seat != seat:
        raise Malformed("the record that it holds of ours is its own")
    return True


class Ledger:
    def __init__(
        self, saved: SavedMatch, changed: Callable[[], None], progressed: Callable[[], None]
    ) -> None:
        self._saved = saved
        self._referee, self._signer = saved.referee, saved.signer
        self._lockstep = saved.referee.lockstep
        self._changed, self._progressed = changed, progressed
        self.progress: Progress | None = None  # of the proof being made or checked
        # Until the peer has shown what it holds, this copy might be a restored backup.
        self.may_sign = False
        self._link: Link | None = None  # set once the peer's sync has come over it
        self._stopped = trio.Event()
        self._busy = _HaltingLock(self._halt)  # held while the referee is ahead of the disk

    @property
    def is_connected(self) -> bool:
        return self._link is not None

    @property
    def is_stopped(self) -> bool:
        return self._stopped.is_set()

    def stop(self) -> None:
        """Take in no more records and no more moves."""
        self._stopped.set()

    def _halt(self) -> None:
        """What the referee holds may never reach the disk, so nothing may be built on it."""
        self.may_sign, self._link = False, None
        self.stop()

    async def until_stopped(self) -> None:
        await self._stopped.wait()

    async def until_idle(self) -> None:
        """From then until the caller next waits, the referee is not ahead of the disk."""
        async with self._busy:
            pass

    async def disconnect(self, link: Link) -> None:
        async with self._busy:
            if self._link is link:
                self._link = None

    async def sync_message(self, addresses: tuple[Address, ...]) -> Sync:
        async with self._busy:
            theirs = self._referee.latest_from(1 - self._signer.seat)
            return Sync(len(self._referee.steps), theirs, addresses)

    async def answer(self, answer: Answer, still_open: Callable[[], bool]) -> None:
        in_time = not self.is_stopped  # a move made before leaving is kept, even if it queues
        async with self._busy:
            if in_time and self.may_sign and still_open() and (signed := await self._entry(answer)):
                await self._commit([], [signed])

    async def resign(self) -> None:
        async with self._busy:
            if not self.is_stopped and (signed := self._signer.resign()):
                await self._commit([], [signed])

    async def receive(self, record: Record) -> None:
        """Raises Malformed or Misfit."""
        if record.kind is not Kind.EVIDENCE and record.envelope.seat == self._signer.seat:
            raise Misfit("the record is in our own name")
        async with self._busy:
            work = self._lockstep.work(1 - self._signer.seat)
            if work and self._referee.is_awaited(record):
                await self._prove(partial(self._referee.rehearse, record), "Checking their", work)
            if not self.is_stopped and self._referee.receive_live(record):
                await self._commit([record], [])

    async def catch_up(self, link: Link, sync: Sync) -> None:
        """Send again, unchanged and in order, whatever the peer lacks. A repeat does no harm."""
        async with self._busy:
            if shows_rollback(sync, self._referee, self._signer.seat, self._saved.own):
                await on_disk(partial(self._saved.note, rolled_back=True))
                raise rolled_back("Your opponent")
            self._link = link
            own = self._saved.own
            self._send([r for r in own if r.kind is not Kind.ENTRY or r.envelope.step > sync.steps])
            if not self.is_stopped:  # or a sync that had queued would undo a halt
                self.may_sign = True
                await self._commit([], [])

    async def note(self, **info: object) -> None:
        async with self._busy:
            await on_disk(partial(self._saved.note, **info))

    async def _commit(self, received: list[Record], signed: list[Signed]) -> None:
        """Add whatever the rules now call for, so that one sync and one write carry it all."""
        while self.may_sign:
            if self._signer.owes_entry and self._lockstep.work(self._signer.seat) >= LONG_WORK:
                await self._publish(received, signed)  # the peer can work while we do
                received, signed = [], []
            if not (more := await self._due()):
                break
            signed.append(more)
        await self._publish(received, signed)
        if self._referee.foul:
            await on_disk(partial(self._saved.note, settled=True))
            self.stop()
        self._changed()
        _ = self._lockstep.checkpoint  # now, while nobody is waiting for it

    async def _publish(self, received: list[Record], signed: list[Signed]) -> None:
        if received or signed:
            await on_disk(partial(self._saved.save, received, signed))
            self._send([each.record for each in signed])
            if signed and self._link:
                await self._link.hurry()

    async def _due(self) -> Signed | None:
        if question := self._signer.question:
            deck = self._saved.info.deck
            return await self._entry(deck) if question.picks_deck and deck else None
        return await self._entry(None) if self._signer.owes_entry else self._signer.due()

    async def _entry(self, answer: Answer | None) -> Signed | None:
        """None if the player left during its proof. Nothing has then been signed."""
        draft = partial(self._signer.draft, answer)
        work = PROVING_FACTOR * self._lockstep.work(self._signer.seat)
        signed = await self._prove(draft, "Proving your", work) if work else draft()
        return signed and self._signer.adopt(signed)

    async def _prove(self, work: Callable[[], T], doing: str, size: float) -> T | None:
        assert self._lockstep.current
        doing = f"{doing} {self._lockstep.current.proves}"
        self.progress = Progress(doing, size, self._stopped.is_set)
        try:
            return await in_thread(work, self.progress, self._progressed)
        finally:
            self.progress = None

    def _send(self, records: list[Record]) -> None:
        if self._link:
            for record in records:
                self._link.post(RecordMessage(record))
            if self._referee.both_closed:
                self._link.post(Done())
