"""The one path by which a live match changes: judge or sign, store, and only then send."""

from collections.abc import Callable, Sequence
from contextlib import suppress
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
_MOST_DEFERRED = 32  # from one sender. An honest opponent soon needs an entry of ours to go on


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


def shows_rollback(
    ours: Record | None, referee: Referee, seat: Seat, own: Sequence[Record]
) -> bool:
    """Whether a record that is shown to us proves that we signed something our journal lacks."""
    if ours is None or ours in own:
        return False
    referee.authenticate(ours)
    if ours.signer != seat:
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
        self.to_arbiter: Callable[[list[Record]], None] = lambda _: None
        # Until the peer or the arbiter has shown what it holds, this might be a restored backup.
        self._is_synced = False
        self._is_peer_done = False
        self._is_ending_owed = saved.info.arbiter is not None  # to the arbiter
        # What comes during a claim is not played until it is answered. The key is `from_arbiter`.
        self._deferred: dict[bool, list[Record]] = {True: [], False: []}
        # Forfeits against us, by step. Their winner may yet play on, so we must be able to move.
        self._against_us: dict[int, Record] = {}
        self._link: Link | None = None  # set once the peer's sync has come over it
        self._stopped = trio.Event()
        self._busy = _HaltingLock(self._halt)  # held while the referee is ahead of the disk

    @property
    def may_sign(self) -> bool:
        """An entry signed during a claim would make the forfeit that answers it void."""
        arbiter = self._saved.info.arbiter
        if arbiter and (not arbiter.token or self._saved.open_claim):
            return False
        return self._is_synced

    @property
    def is_ruled_late(self) -> bool:
        """Whether a forfeit against us will stand, unless its winner plays on."""
        theirs = self._referee.last_entry[1 - self._signer.seat]
        return not self._referee.closings and any(step >= theirs for step in self._against_us)

    @property
    def is_settling(self) -> bool:
        """Whether `ending_is_stored` has anything to do."""
        return self._is_ending_owed or (not self._link and not self.is_stopped)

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
        self._is_synced, self._link = False, None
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
            may_resign = not self.is_stopped and not self._saved.open_claim
            if may_resign and (signed := self._signer.resign()):
                await self._commit([], [signed])

    async def receive(self, record: Record, *, from_arbiter: bool = False) -> None:
        """Raises Malformed or Misfit."""
        is_ours = record.signer == self._signer.seat
        if is_ours and not from_arbiter:
            raise Misfit("the record is in our own name")
        async with self._busy:
            if is_ours:
                await self._check_not_lost(record, "The arbiter")
            elif not self._saved.info.arbiter:
                await self._take(record)
            elif not self._saved.holds(record):
                await self._take_or_defer(record, from_arbiter=from_arbiter)

    async def _take(self, record: Record, *, from_arbiter: bool = False) -> None:
        work = self._lockstep.work(1 - self._signer.seat)
        if work and self._referee.is_awaited(record):
            await self._prove(partial(self._referee.rehearse, record), "Checking their", work)
        if not self.is_stopped and self._referee.receive_live(record):
            await self._commit([record], [], from_arbiter=from_arbiter)

    async def _take_or_defer(self, record: Record, *, from_arbiter: bool) -> None:
        referee, seat = self._referee, self._signer.seat
        if record.kind is Kind.EVIDENCE:
            await self._take(record, from_arbiter=from_arbiter)
            return
        envelope = referee.authenticate(record)
        if twin := referee.twin_of(record):
            # The arbiter follows the copy that we sent it last, so that must be the one we hold.
            if from_arbiter:
                self.to_arbiter(self._saved.records[self._saved.records.index(twin) :])
        elif self._saved.open_claim:
            self._defer(record, from_arbiter=from_arbiter)
        elif record.kind is Kind.FORFEIT:
            # One in our favour counts only as the answer to a claim.
            if envelope.seat == seat and envelope.step <= self._lockstep.step:
                self._against_us[envelope.step] = record
                self._changed()
        elif referee.forfeit and referee.forfeit.winner == seat:
            if record.kind is Kind.CLOSING and envelope.step == referee.forfeit.step:
                await self._take(record, from_arbiter=from_arbiter)
        else:
            if record.kind is Kind.CLOSING and envelope.step in self._against_us:
                await self._take(self._against_us.pop(envelope.step), from_arbiter=from_arbiter)
            await self._take(record, from_arbiter=from_arbiter)

    def _defer(self, record: Record, *, from_arbiter: bool) -> None:
        """A late entry is passed on, since its signer may be unable to reach the arbiter."""
        deferred = self._deferred[from_arbiter]
        if any((each.kind, each.body) == (record.kind, record.body) for each in deferred):
            return
        if len(deferred) == _MOST_DEFERRED:
            raise Misfit("it sent too many records during a claim")
        deferred.append(record)
        if not from_arbiter:
            self.to_arbiter([record])

    async def _check_not_lost(self, ours: Record | None, witness: str) -> None:
        if shows_rollback(ours, self._referee, self._signer.seat, self._saved.own):
            await on_disk(partial(self._saved.note, rolled_back=True))
            raise rolled_back(witness)

    async def catch_up(self, link: Link, sync: Sync) -> None:
        """Send again, unchanged and in order, whatever the peer lacks. A repeat does no harm."""
        async with self._busy:
            await self._check_not_lost(sync.yours, "Your opponent")
            self._link = link
            own = self._saved.own
            self._send([r for r in own if r.kind is not Kind.ENTRY or r.envelope.step > sync.steps])
            await self._begin_signing()

    async def _begin_signing(self) -> None:
        if not self.is_stopped:  # or a sync that had queued would undo a halt
            self._is_synced = True
            await self._commit([], [])

    async def note(self, **info: object) -> None:
        async with self._busy:
            await on_disk(partial(self._saved.note, **info))

    async def hear_done(self) -> None:
        """The peer holds both closings, as we do."""
        async with self._busy:
            self._is_peer_done = True
            if not self._is_ending_owed:
                await self._settle()

    async def _settle(self) -> None:
        await on_disk(partial(self._saved.note, settled=True))
        self.stop()

    # Only in a match with an arbiter.

    async def admit(self, token: bytes, ours: Record | None) -> None:
        """`ours` is the latest record that the arbiter has from us."""
        async with self._busy:
            await self._check_not_lost(ours, "The arbiter")
            await on_disk(partial(self._saved.note_arbiter, token=token))

    async def begin_signing(self) -> None:
        """The arbiter has sent all that it holds."""
        async with self._busy:
            await self._begin_signing()

    async def claim(self, step: int) -> bool:
        """Whether the claim is now stored, and so may be sent."""
        async with self._busy:
            if self.is_stopped or self._saved.open_claim or step != self._lockstep.step:
                return False
            await on_disk(partial(self._saved.note_arbiter, claim=step))
            return bool(self._saved.open_claim)

    async def take_forfeit(self, record: Record) -> None:
        """The answer to our claim. Raises Malformed or Misfit, and the claim is then still open."""
        async with self._busy:
            referee, seat = self._referee, self._signer.seat
            forfeit = referee.authenticate(record)
            if forfeit.seat == seat or forfeit.step < referee.last_entry[seat]:
                raise Misfit("it is not against your opponent at this point")
            if self._saved.open_claim:
                await self._take(record, from_arbiter=True)
                await self._take_deferred()

    async def drop_claim(self, copied: Sequence[Record] = ()) -> None:
        """Play on, with whatever came meanwhile. `copied` are records of the arbiter's log."""
        async with self._busy:
            await on_disk(partial(self._saved.note_arbiter, claim=0))
            theirs = (each for each in copied if not self._saved.holds(each))
            self._deferred[True] += theirs
            await self._take_deferred()
            self._changed()

    async def _take_deferred(self) -> None:
        """The arbiter is sent even its own records, since we may have passed it a twin of one."""
        deferred, self._deferred = self._deferred, {True: [], False: []}
        for record in (*deferred[True], *deferred[False]):
            with suppress(Malformed, Misfit):
                if record.signer != self._signer.seat:
                    await self._take_or_defer(record, from_arbiter=False)

    async def accept_forfeit(self) -> None:
        """A player who leaves will not make the move, so the log says that they were ruled late."""
        async with self._busy:
            if self._is_synced and self.is_ruled_late:
                with suppress(Misfit):
                    if self._referee.receive(record := self._against_us[max(self._against_us)]):
                        await self._publish([record], [], from_arbiter=True)

    async def ending_is_stored(self) -> None:
        """The peer is told only now, so that neither begins another game without the other."""
        async with self._busy:
            self._is_ending_owed = False
            self._send([])
            if self._is_peer_done or self._referee.foul or not self._link:
                await self._settle()

    async def settle_with_copy(self, log: bytes) -> None:
        async with self._busy:
            await on_disk(partial(self._saved.note_arbiter, copy=log))
            await self._settle()

    # Storing and sending.

    async def _commit(
        self, received: list[Record], signed: list[Signed], *, from_arbiter: bool = False
    ) -> None:
        """Add whatever the rules now call for, so that one sync and one write carry it all."""
        while self.may_sign:
            if self._signer.owes_entry and self._lockstep.work(self._signer.seat) >= LONG_WORK:
                # The peer can work while we do.
                await self._publish(received, signed, from_arbiter=from_arbiter)
                received, signed = [], []
            if not (more := await self._due()):
                break
            signed.append(more)
        await self._publish(received, signed, from_arbiter=from_arbiter)
        if foul := self._referee.foul:
            self.to_arbiter([foul.proof])
            if not self._is_ending_owed:
                await self._settle()
        self._changed()
        _ = self._lockstep.checkpoint  # now, while nobody is waiting for it

    async def _publish(
        self, received: list[Record], signed: list[Signed], *, from_arbiter: bool
    ) -> None:
        if received or signed:
            await on_disk(partial(self._saved.save, received, signed))
            self._send(ours := [each.record for each in signed])
            self.to_arbiter(ours if from_arbiter else [*received, *ours])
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
                if record.kind is Kind.CLOSING and (forfeit := self._referee.forfeit):
                    self._link.post(RecordMessage(forfeit.record))  # which the closing covers
                self._link.post(RecordMessage(record))
            if self._referee.both_closed and not self._is_ending_owed:
                self._link.post(Done())
