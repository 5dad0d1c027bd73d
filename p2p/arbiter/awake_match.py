"""A match while a seat is connected or a grace runs. One task makes every change to it, in turn:
check, store, and only then pass on. tests/p2p/model/arbiter.pml is its model.
"""

import math
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

import trio
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from facedown.engines.questions import Seat
from facedown.p2p.arbiter.held_match import HeldMatch, Kept, Use
from facedown.p2p.arbiter.match_store import MatchFiles, MatchStore
from facedown.p2p.arbiter.overseer import MatchState, Overseer
from facedown.p2p.arbiter.seat_connection import SeatConnection, cost_of
from facedown.p2p.arbiter.uptime import Uptime
from facedown.p2p.errors import UserError, why_unwritten
from facedown.p2p.match.clock import proof_seconds
from facedown.p2p.match.proof_thread import LONG_WORK
from facedown.p2p.net.arbiter_messages import (
    Admitted,
    Claim,
    Copied,
    Finding,
    Holds,
    Ruling,
    Stored,
    Timer,
    Withdraw,
)
from facedown.p2p.net.message_kinds import Message, RecordMessage
from facedown.p2p.net.wire_version import WIRE_TAGS
from facedown.p2p.storage.disk_thread import on_disk
from facedown.p2p.watch.feed import Feed
from facedown.protocol.errors import Malformed
from facedown.protocol.records import Kind, Record
from facedown.protocol.signer import sign_forfeit

LAST_GRACE_SECONDS = 30
MAX_MATCH_BYTES = 32 * 2**20  # of its journal and its log together
MAX_SEAT_CONNECTIONS = 2  # so that a look at the clock does not throw out the seat's game
LINGER_SECONDS = 2  # before it sleeps, so that a seat which comes straight back finds it awake
_RETRY_SECONDS = 1


@dataclass(frozen=True)
class Shared:
    """What all the matches of one arbiter share."""

    key: Ed25519PrivateKey
    store: MatchStore
    uptime: Uptime
    overseer: Overseer
    # Apart, so that neither a quick proof nor a write waits behind long proofs.
    short_work: trio.CapacityLimiter
    long_work: trio.CapacityLimiter

    def token(self, match: bytes, seat: Seat) -> bytes:
        return WIRE_TAGS.hash("arbiter-seat", self.key.private_bytes_raw(), match, seat)


class Grace(NamedTuple):
    seat: Seat
    step: int
    outages: int  # any outage ends it
    ends: float  # on the uptime


class AwakeMatch:
    def __init__(self, shared: Shared, match: bytes) -> None:
        self._shared, self._uptime, self.match = shared, shared.uptime, match
        self.connections: list[SeatConnection] = []  # oldest first
        self.visitors: list[trio.CancelScope] = []  # who keep it awake with no connection
        self.feed: Feed | None = None
        self._caught_up: list[SeatConnection] = []
        self._jobs: list[Callable[[], Awaitable[None]]] = []
        self._woken = trio.Event()
        self._grace: Grace | None = None
        self._unstored: str | None = None  # why a write is being tried again
        self._told: object = None
        self._reported: object = None  # the ending that the overseer knows of
        self._files: MatchFiles | None = None

    @property
    def files(self) -> MatchFiles:
        assert self._files
        return self._files

    @property
    def _held(self) -> HeldMatch:
        return self.files.held

    @property
    def _is_wanted(self) -> bool:
        has_work = self._jobs or self._grace or self.files.marks.is_unreported
        return bool(self.connections or self.visitors or has_work)

    @property
    def summoned(self) -> Seat | None:
        """The seat whose grace is running, if it is not connected."""
        grace = self._grace
        return grace.seat if grace and grace.seat not in self._connected else None

    @property
    def _connected(self) -> frozenset[Seat]:
        return frozenset(connection.seat for connection in self._caught_up)

    def wake(self) -> None:
        self._woken.set()

    def attach(self, connection: SeatConnection) -> None:
        earlier = [each for each in self.connections if each.seat == connection.seat]
        for old in earlier[: 1 - MAX_SEAT_CONNECTIONS]:
            old.turn_away("this seat has connected again from somewhere else")
        self.connections.append(connection)
        connection.hear = partial(self._hear, connection)
        if self._unstored:
            connection.turn_away(self._unstored, is_paused=True)
        self._queue(partial(self._catch_up, connection))

    def detach(self, connection: SeatConnection) -> None:
        for connections in (self.connections, self._caught_up):
            if connection in connections:
                connections.remove(connection)
        self.wake()

    async def follow(self) -> Feed:
        async def begin() -> None:
            if not self.feed:
                self.feed = Feed(self._held.referee)
                self.feed.update()

        await self.in_turn(begin)
        assert self.feed
        return self.feed

    def _queue(self, job: Callable[[], Awaitable[None]]) -> None:
        self._jobs.append(job)
        self.wake()

    async def in_turn(self, job: Callable[[], Awaitable[None]]) -> None:
        """The job runs in the match's own task, so the caller's cancelling cannot cut it short."""

        async def run() -> None:
            await job()
            done.set()

        done = trio.Event()
        self._queue(run)
        await done.wait()

    async def run(self) -> None:
        """Until it may sleep. It does not wait after it has found that. Raises UserError."""
        try:
            await self._load()
            self._reported = self._ending()
            while True:
                self._woken, jobs, self._jobs = trio.Event(), self._jobs, []
                for job in jobs:
                    await job()
                await self._attend()
                was_wanted = self._is_wanted
                with trio.move_on_after(self._pause() if was_wanted else LINGER_SECONDS):
                    await self._woken.wait()
                if not (was_wanted or self._is_wanted):
                    await on_disk(self.files.sync_logs)
                    if not self._is_wanted:
                        return
        finally:
            self._uptime.set_fault(self, None)
            if self.feed:
                self.feed.end()
            if files := self._files:
                self._files = None
                files.close()

    async def _load(self) -> None:
        load = partial(MatchFiles, self._shared.store, self.match)
        self._files = await trio.to_thread.run_sync(load, limiter=self._shared.short_work)
        term = self._held.header.terms.arbiter
        if not term or term.key != self._shared.key.public_key().public_bytes_raw():
            raise UserError("It was begun under another key: restore that key to serve it.")
        if self._clock_changes() or self.files.log_size != self.files.marks.log_size:
            await self._store(None)

    async def _catch_up(self, connection: SeatConnection) -> None:
        if connection not in self.connections or self._is_overgrown():
            return
        referee, taken = self._held.referee, self._held.taken
        connection.link.post(Admitted(self._shared.token(self.match, connection.seat)))
        connection.link.post(Holds.of(referee, referee.latest_from(connection.seat)))
        for record in connection.holds.lacks(referee, taken):
            self._pass_on(record, connection)
        connection.charge(-len(taken))  # after a fork, it sends them all
        self._caught_up.append(connection)

    def _is_overgrown(self) -> bool:
        if self._shared.store.matches[self.match].size <= MAX_MATCH_BYTES:
            return False
        self._grace = None
        for connection in self.connections:
            connection.claim = None
            size = f"{MAX_MATCH_BYTES // 2**20} MB"
            connection.turn_away(f"it keeps no more than {size} of one match", is_final=True)
        return True

    @staticmethod
    def _pass_on(record: Record, connection: SeatConnection) -> None:
        """A seat is given a forfeit in its favour only as the answer to its claim."""
        if record.kind is not Kind.FORFEIT or record.envelope.seat == connection.seat:
            connection.link.post(RecordMessage(record))

    async def _hear(self, connection: SeatConnection, message: Message) -> None:
        await self.in_turn(partial(self._act_on, connection, message))

    async def _act_on(self, connection: SeatConnection, message: Message) -> None:
        if self._is_overgrown():
            return
        match message:
            case RecordMessage(record):
                await self._take(connection, record)
                connection.records += 1
                connection.link.post(Stored(connection.records))
            case Claim(step):
                connection.claim = step
            case Withdraw():
                connection.claim = None
                if self._grace and self._grace.seat != connection.seat:
                    self._grace = None

    async def _take(self, connection: SeatConnection, record: Record) -> None:
        await self._check_proofs(record)
        if not (kept := self._held.take(record, connection.seat)):
            return
        connection.was_useful()
        await self._store(kept, None if kept.record is not record else connection)
        if kept.use is Use.TWIN:
            await self._rebuild()

    async def _check_proofs(self, record: Record) -> None:
        referee, shared = self._held.referee, self._shared
        try:
            work = referee.is_awaited(record) and referee.lockstep.work(record.envelope.seat)
        except Malformed:
            return
        if work and not referee.foul:
            limiter = shared.long_work if work >= LONG_WORK else shared.short_work
            await trio.to_thread.run_sync(
                referee.rehearse, record, abandon_on_cancel=True, limiter=limiter
            )

    async def _rebuild(self) -> None:
        self.files.close()
        await self._load()
        if self._ending() != self._reported:
            await self._store(None, is_unreported=self._held.is_settled)
        if old := self.feed:
            self.feed = old.next = Feed(self._held.referee)
            self.feed.on_change = old.on_change
            self.feed.update()
            old.end()

    def _clock_changes(self) -> dict[str, object]:
        held, marks = self._held, self.files.marks
        if (held.step, late := held.late_seat) == (marks.step, marks.late):
            return {}
        return {"step": held.step, "late": late, "since": self._uptime.start_of_wait()}

    async def _store(
        self, kept: Kept | None, source: SeatConnection | None = None, **marks: object
    ) -> None:
        """The referee is ahead of the disk until this returns, so it never gives up."""
        if kept and self._ending() != self._reported:
            marks["is_unreported"] = self._held.is_settled
        marks |= self._clock_changes()
        while True:
            try:
                await on_disk(partial(self.files.append, kept, at=self._uptime.now(), **marks))
                break
            except UserError as error:
                why = why_unwritten(error)
            self._unstored = f"it cannot store moves just now ({why})"
            self._uptime.set_fault(
                self, f"it cannot write to {self.files.logs[0].parents[1]} ({why})"
            )
            for connection in self.connections:
                connection.turn_away(self._unstored, is_paused=True)
            await trio.sleep(_RETRY_SECONDS)
        self._unstored = None
        self._uptime.set_fault(self, None)
        if kept and kept.use in (Use.TAKEN, Use.FOUL):
            for connection in self._caught_up:
                if connection is not source:
                    self._pass_on(kept.record, connection)
                    connection.charge(-cost_of(kept.record.encode()))  # it will send its own copy
            if self.feed:
                self.feed.update()

    def _ending(self) -> object:
        copy = self._held.ruling_copy
        return (copy.result, bool(copy.foul)) if self._held.is_settled else None

    async def _attend(self) -> None:
        """Everything that follows from the records, the claims and the time."""
        held, now = self._held, self._uptime.now()
        awaited = (held.late_seat, held.step, self._uptime.outages)
        if self._grace and self._grace[:3] != awaited:
            self._grace = None
        if self._grace and now >= self._grace.ends:
            self._grace = None
            forfeit = sign_forfeit(held.referee, self._shared.key, held.resignations)
            await self._store(held.keep(Kept(forfeit, Use.TAKEN, None)))
        for connection in self._caught_up:
            if connection.claim is not None:
                self._answer(connection, connection.claim)
        self._tell()
        if self.files.marks.is_unreported:
            await self._report()
        self._reported = self._ending()

    async def _report(self) -> None:
        files, overseer = self.files, self._shared.overseer
        earlier_fault = files.log_fault
        await on_disk(files.sync_logs)
        if not files.log_fault:
            await overseer.ended(self.state())
            await self._store(None, is_unreported=False)
        elif not earlier_fault:
            overseer.notice(
                f"Cannot write the log {files.logs[0]} ({files.log_fault}). "
                "Its match has ended and is safe, and the log is being tried again."
            )

    def _answer(self, connection: SeatConnection, step: int) -> None:
        referee, opponent, post = self._held.referee, 1 - connection.seat, connection.link.post
        forfeit = referee.forfeit
        has_moved = referee.last_entry[opponent] >= step
        if forfeit and forfeit.seat == opponent and not referee.foul:
            post(Ruling(step, Finding.FORFEIT, forfeit.record))
            for closing in forfeit.closings.values():
                post(RecordMessage(closing))
        elif has_moved and not (forfeit or referee.resignation or referee.foul):
            post(Ruling(step, Finding.MOVED))
        elif referee.result:
            for record in referee.records():
                post(Copied(record))
                connection.charge(cost_of(record.encode()))
            post(Ruling(step, Finding.ENDED))
        elif (self._held.late_seat, self._held.step) != (opponent, step):
            post(Ruling(step, Finding.GROUNDLESS))
        else:
            uptime = self._uptime
            if not self._grace and uptime.seconds_until(self._deadline()) == 0:
                ends = uptime.now() + min(LAST_GRACE_SECONDS, self.files.marks.limit)
                self._grace = Grace(opponent, step, uptime.outages, ends)
            return
        connection.claim = None

    def _deadline(self) -> float:
        """Of the limit or of the grace, on the uptime."""
        if (late := self._held.late_seat) is None:
            return math.inf
        limit = self.files.marks.limit + proof_seconds(self._held.referee, late)
        return self._grace.ends if self._grace else self.files.marks.since + limit

    def _pause(self) -> float:
        if self.files.marks.is_unreported:
            return _RETRY_SECONDS
        is_timed = self._grace or any(
            connection.claim is not None for connection in self._caught_up
        )
        return self._uptime.seconds_until(self._deadline()) if is_timed else math.inf

    def state(self) -> MatchState:
        held, late = self._held, self._held.late_seat
        left = 0 if late is None else max(self._deadline() - self._uptime.now(), 0)
        timer = Timer(
            held.step, late, math.ceil(1000 * left), bool(self._grace), self._uptime.is_running
        )
        return MatchState(
            held.ruling_copy, self._connected, timer, held.is_settled, self.files.logs
        )

    def _tell(self) -> None:
        state = self.state()
        clock = (replace(state.timer, left=0), self._deadline(), self._uptime.outages)
        for connection in self._caught_up:
            has_opponent = 1 - connection.seat in state.connected
            if connection.told != (news := (clock, has_opponent)):
                connection.told = news
                connection.link.post(replace(state.timer, has_opponent=has_opponent))
        if self._told != (told := (clock, state.connected, len(self._held.stored))):
            self._told = told
            self._shared.overseer.changed(state)
