"""What an arbiter means for one seat: its clock, claiming a forfeit, and when it is safe to go."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from io import BytesIO
from typing import Protocol

import trio

from facedown.engines.questions import Seat
from facedown.p2p.match.arbiter_connection import ArbiterConnection, Status
from facedown.p2p.match.clock import GRACE_SECONDS, Timeouts
from facedown.p2p.match.ledger import Ledger
from facedown.p2p.match.reconnector import Seated
from facedown.p2p.net.arbiter_messages import Claim, Finding, Ruling, Withdraw
from facedown.protocol.errors import Malformed, Misfit
from facedown.protocol.records import Record
from facedown.protocol.signer import late_seat
from facedown.protocol.verify.verifier import verify

PARTING_SECONDS = 5  # for the arbiter to store what a player who is leaving has sent
UNTIMED_SECONDS = 3  # after which an arbiter that times nobody is taken to hold an ending
_LAST_LOOK_SECONDS = 0.5  # for a message that may be on its way


@dataclass(frozen=True)
class ArbiterState:
    status: Status = "connecting"
    fault: str | None = None  # why it is down
    step: int = 0
    timed: Seat | None = None  # whose clock runs
    is_grace: bool = False
    has_all: bool = False  # it has stored every record that we hold
    has_opponent: bool = False  # they are connected, to us or to it
    may_claim: bool = False
    is_claiming: bool = False
    is_ruled_late: bool = False  # and the opponent has yet to sign for that
    is_paused: bool = False  # it is down, and has said that its clock has stopped


class Arbitrated(Protocol):
    """The live match, as far as this needs it."""

    opponent: str
    passing: bool
    timeouts: Timeouts

    @property
    def is_asking(self) -> bool: ...

    async def changed(self) -> None: ...

    def wake(self) -> None: ...


class Arbitration:
    def __init__(
        self, match: Arbitrated, seated: Seated, ledger: Ledger, notice: Callable[[str], None]
    ) -> None:
        self.state = ArbiterState()
        self.is_parting = False
        self._match, self._ledger, self._notice = match, ledger, notice
        self._saved, self._referee = seated.saved, seated.saved.referee
        self._opponent: Seat = 1 - seated.saved.info.seat
        listener = seated.reconnector.listener
        self._connection = ArbiterConnection(
            self._saved, listener, ledger, match.wake, self._hear_ruling
        )
        ledger.to_arbiter = self._connection.pass_on
        self._ruling: tuple[Ruling, list[Record]] | None = None
        self._since: dict[str, tuple[object, float]] = {}
        self._turned_down = (0, -math.inf)  # a claim's step, and until when another must wait

    @property
    def seconds(self) -> float:
        """What the timed seat has left, of the limit or of the grace."""
        return math.inf if self.state.timed is None else self._connection.countdown.left

    async def claim(self) -> bool:
        """False if no claim may be made now."""
        if not (self.state.may_claim and await self._ledger.claim(self.state.step)):
            return False
        self._connection.post(Claim(self._saved.open_claim))
        self._match.wake()
        return True

    async def withdraw(self) -> bool:
        """False if no claim is open."""
        if not self._saved.open_claim:
            return False
        self._connection.post(Withdraw())
        await self._ledger.drop_claim()
        return True

    def part(self) -> None:
        """Stop once the steps that need no player are made, and the arbiter has them.

        A second call stops at once.
        """
        if self.is_parting:
            self._ledger.stop()
        elif self._ledger.progress:
            self._notice("Leaving once this proof is done. Press Ctrl-C to leave without it.")
        self.is_parting = True
        self._match.wake()

    async def run(self, tell: Callable[[], None], *, claims: bool) -> None:
        """Calls `tell` with each new `state`. With `claims`, it claims unasked."""
        async with trio.open_nursery() as nursery:
            nursery.start_soon(self._connection.run)
            while not self._ledger.is_stopped:
                await self._ledger.until_idle()
                if await self._act(claims=claims):
                    continue
                claim_at = self._claim_at()
                if self._look(claim_at):
                    tell()
                    continue
                stop_at = self._stop_at()
                if trio.current_time() >= stop_at:
                    self._ledger.stop()
                    break
                with trio.move_on_at(min(stop_at, math.inf if self.state.may_claim else claim_at)):
                    await self._match.changed()
            await trio.sleep_forever()

    async def finish(self) -> None:
        """After play has stopped."""
        await self._ledger.accept_forfeit()
        self._look(self._claim_at())

    async def _act(self, *, claims: bool) -> bool:
        """Whether there was anything to do."""
        connection, referee = self._connection, self._referee
        if self._ruling:
            ruling, self._ruling = self._ruling, None
            await self._obey(*ruling)
            return True
        is_final = referee.both_closed or referee.foul
        if is_final and (connection.has_all or connection.is_refused) and self._ledger.is_settling:
            await self._ledger.ending_is_stored()
            return True
        is_due = trio.current_time() >= self._claim_at()
        if claims and is_due and not self.is_parting:
            self._look(0)
            return await self.claim()
        return False

    def _began(self, name: str, condition: object) -> float:
        """Since when the named condition has been what it is now."""
        if name not in self._since or self._since[name][0] != condition:
            self._since[name] = (condition, trio.current_time())
        return self._since[name][1]

    def _timed(self) -> Seat | None:
        timer, referee = self._connection.timer, self._referee
        is_current = timer and timer.step == referee.lockstep.step and not referee.result
        return timer.seat if timer and is_current and timer.seat in referee.waiting_for else None

    def _claim_at(self) -> float:
        """An arbiter that has ruled, or that holds an ending which we lack, runs no clock."""
        step, connection = self._referee.lockstep.step, self._connection
        is_awaited = late_seat(self._referee, []) == self._opponent and connection.has_all
        began = self._began("waiting", (step, is_awaited, self._timed()))
        if not is_awaited or self._saved.open_claim or self._ledger.is_ruled_late:
            return math.inf
        due = began + UNTIMED_SECONDS if self._timed() is None else connection.countdown.deadline
        return max(due, self._turned_down[1]) if self._turned_down[0] == step else due

    def _look(self, claim_at: float) -> bool:
        """Whether the state has changed."""
        connection, timed, before = self._connection, self._timed(), self.state
        is_up = connection.status == "connected"
        self.state = ArbiterState(
            connection.status,
            str(connection.fault) if connection.fault else None,
            self._referee.lockstep.step,
            timed,
            bool(timed is not None and connection.timer and connection.timer.is_grace),
            connection.has_all,
            self._ledger.is_connected
            or bool(is_up and connection.timer and connection.timer.has_opponent),
            trio.current_time() >= claim_at,
            bool(self._saved.open_claim),
            self._ledger.is_ruled_late,
            connection.is_paused,
        )
        return self.state != before

    def _stop_at(self) -> float:
        why, seconds = self._patience()
        return self._began("stopping", (why, self.state.step)) + seconds

    def _patience(self) -> tuple[str, float]:
        """What is awaited, and for how long."""
        state, match, timeouts = self.state, self._match, self._match.timeouts
        if match.passing and self.is_parting:
            return "our pass", math.inf
        if self.is_parting and not (state.has_all and self._referee.result):
            if not state.has_all:
                return "parting", 0 if state.fault else PARTING_SECONDS
            is_coming = state.timed is None and late_seat(self._referee, []) is not None
            return "a last look at the clock", _LAST_LOOK_SECONDS * is_coming
        if not state.has_all:
            is_playing = self._ledger.is_connected and not self._referee.result
            if is_playing and self._saved.arbiter_note.token and not state.is_claiming:
                return "the next move", math.inf
            return "the arbiter", max(timeouts.without_arbiter, PARTING_SECONDS)
        if self._referee.result:
            is_coming = state.has_opponent and not self.is_parting
            return "the closing", GRACE_SECONDS if is_coming else _LAST_LOOK_SECONDS
        if state.is_claiming or state.has_opponent or match.is_asking or match.passing:
            return "the next move", math.inf
        if state.is_ruled_late:
            return "their closing", min(timeouts.left, timeouts.with_arbiter)
        if self._timed() is None and self._claim_at() < math.inf and not state.may_claim:
            return "the arbiter's clock", max(timeouts.with_arbiter, 2 * UNTIMED_SECONDS)
        return "the opponent", timeouts.with_arbiter

    def _hear_ruling(self, ruling: Ruling, copied: list[Record]) -> None:
        if ruling.step == self._saved.open_claim:
            self._ruling = ruling, copied

    async def _obey(self, ruling: Ruling, copied: list[Record]) -> None:
        if ruling.step != self._saved.open_claim:  # it has just been withdrawn
            return
        fault = None
        if ruling.forfeit:
            try:
                await self._ledger.take_forfeit(ruling.forfeit)
                return
            except (Misfit, Malformed) as error:
                fault = f"The arbiter's forfeit does not count ({error})."
        await self._ledger.drop_claim(copied[2:])
        if self._referee.result or (copied and await self._keep_copy(copied)):
            return
        if self._referee.lockstep.step > ruling.step and not fault:
            self._notice(f"{self._match.opponent} moved within the grace, so play goes on.")
            return
        term = self._referee.header.terms.arbiter
        assert term
        self._turned_down = (ruling.step, trio.current_time() + term.limit / 1000)
        if ruling.finding is Finding.GROUNDLESS:
            fault = f"The arbiter is not waiting for {self._match.opponent} alone."
        self._notice(f"{fault or 'The arbiter gave no move and no forfeit.'} Your claim has ended.")

    async def _keep_copy(self, records: list[Record]) -> bool:
        """An opponent who resigns to the arbiter alone, and then moves, leaves two logs."""
        header = self._referee.header
        log = header.format.file(records)
        report = await trio.to_thread.run_sync(verify, BytesIO(log).read)
        if (report.match, report.winner) != (header.match.hex(), self._saved.info.seat):
            return False
        await self._ledger.settle_with_copy(log)
        self._notice(
            f"{self._match.opponent} showed the arbiter an ending that you were not sent. "
            "Its log proves your win, and is kept beside your own."
        )
        return True
