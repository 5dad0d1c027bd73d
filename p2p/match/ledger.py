"""The one path by which a live match changes: judge or sign, store, and only then send."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

import trio

from facedown.engines.questions import Answer
from facedown.p2p.errors import rolled_back
from facedown.p2p.match.messages import Sync
from facedown.p2p.match.proof_thread import LONG_WORK, PROVING_FACTOR, Progress, in_thread
from facedown.p2p.net.eager_lock import EagerLock
from facedown.p2p.net.link import Link
from facedown.p2p.storage.disk_thread import on_disk
from facedown.p2p.storage.saved_match import SavedMatch
from facedown.protocol.errors import Malformed, Misfit
from facedown.protocol.records import Kind, Record
from facedown.protocol.signer import Signed

T = TypeVar("T")


class _Turn:
    """Holds the lock, and halts on a failure. Not a generator, which would slow every move."""

    def __init__(self, lock: EagerLock, halt: Callable[[], None]) -> None:
        self._lock, self._halt = lock, halt

    async def __aenter__(self) -> None:
        await self._lock.__aenter__()

    async def __aexit__(self, kind: object, error: BaseException | None, trace: object) -> None:
        # These two mean that the peer's record was refused, and nothing changed.
        if error and not isinstance(error, Malformed | Misfit):
            self._halt()
        await self._lock.__aexit__()


class Ledger:
    def __init__(
        self, saved: SavedMatch, changed: Callable[[], None], progressed: Callable[[], None]
    ) -> None:
        self._saved = saved
        self._referee, self._signer = saved.referee, saved.signer
        self._lockstep = saved.referee.lockstep
        self._changed, self._progressed = changed, progressed
        self.progress: Progress | None = None  # of the proof being made or checked
        self.link: Link | None = None  # set once the peer's sync has come over it
        # Until the peer has shown what it holds, this copy might be a restored backup.
        self.may_sign = False
        self.stopped = trio.Event()
        self.busy = EagerLock()  # held while the referee is ahead of the disk
        self._turn = _Turn(self.busy, self._halt)

    def _halt(self) -> None:
        """What the referee holds may never reach the disk, so nothing may be built on it."""
        self.may_sign, self.link = False, None
        self.stopped.set()

    async def answer(self, answer: Answer, still_open: Callable[[], bool]) -> None:
        in_time = not self.stopped.is_set()  # a move made before leaving is kept, even if it queues
        async with self._turn:
            if in_time and self.may_sign and still_open() and (signed := await self._entry(answer)):
                await self._commit([], [signed])

    async def resign(self) -> None:
        async with self._turn:
            if not self.stopped.is_set() and (signed := self._signer.resign()):
                await self._commit([], [signed])

    async def receive(self, record: Record) -> None:
        """Raises Malformed or Misfit."""
        if record.kind is not Kind.EVIDENCE and record.envelope.seat == self._signer.seat:
            raise Misfit("the record is in our own name")
        async with self._turn:
            work = self._lockstep.work(1 - self._signer.seat)
            if work and self._referee.is_awaited(record):
                await self._prove(partial(self._referee.rehearse, record), "Checking their", work)
            if not self.stopped.is_set() and self._referee.receive_live(record):
                await self._commit([record], [])

    async def catch_up(self, link: Link, sync: Sync) -> None:
        """Send again, unchanged, whatever the peer lacks."""
        async with self._turn:
            if sync.shows_rollback(self._referee, self._signer.seat, self._saved.own):
                await on_disk(partial(self._saved.note, rolled_back=True))
                raise rolled_back("Your opponent")
            self.link = link
            self._send(sync.lacks(self._saved.own))
            if not self.stopped.is_set():  # or a sync that had queued would undo a halt
                self.may_sign = True
                await self._commit([], [])

    async def note(self, **info: object) -> None:
        async with self._turn:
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
            self.stopped.set()
        self._changed()
        _ = self._lockstep.checkpoint  # now, while nobody is waiting for it

    async def _publish(self, received: list[Record], signed: list[Signed]) -> None:
        if received or signed:
            await on_disk(partial(self._saved.save, received, signed))
            self._send([each.record for each in signed])
            if signed and self.link:
                await self.link.hurry()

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
        self.progress = Progress(f"{doing} {self._lockstep.current.proves}", size, self.stopped)
        try:
            return await in_thread(work, self.progress, self._progressed)
        finally:
            self.progress = None

    def _send(self, records: list[Record]) -> None:
        if self.link:
            for record in records:
                self.link.post("record", record.encode())
            if self._referee.both_closed:
                self.link.post("done")
