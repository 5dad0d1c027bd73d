"""All that a live match times. Time is a local judgement, and never in the log."""

import math
from dataclasses import dataclass

import trio

from facedown.engines.questions import Question, Seat
from facedown.protocol.header import Clock
from facedown.protocol.referee import Referee

# The host picks the clock, and a guest may accept it unasked, so it must leave time to answer.
GUESTS_LEAST_SECONDS = 5
_GUEST: Seat = 1
GRACE_SECONDS = 5  # past the opponent's clock, and for the closing signatures
_SLOWEST_PROVER = 200  # multiplications to check, for each second allowed to make the proof


@dataclass(frozen=True)
class Timeouts:
    """How many seconds to wait for an opponent before leaving the match unfinished."""

    away: float = 120  # the link is down, or they are out of time
    left: float = 120  # they said goodbye
    # A match with an arbiter goes on without them, so it has these two instead.
    with_arbiter: float = math.inf  # it has all our moves, and they are connected to neither of us
    without_arbiter: float = math.inf  # play or its ending waits for an arbiter that is not there


def is_uneven(clock: Clock) -> bool:
    """Whether it is so short that the guest gets longer than the host."""
    return isinstance(clock, int) and clock / 1000 < GUESTS_LEAST_SECONDS


def clock_in_words(clock: Clock) -> str:
    if isinstance(clock, str):
        return clock
    guests = f" for the host, and {GUESTS_LEAST_SECONDS} s for the guest, who never gets less"
    return f"{clock / 1000:g} s a move{guests * is_uneven(clock)}"


def seconds_for(question: Question | None, clock: Clock) -> float:
    """How long a seat has. A step that asks its player nothing should take no time."""
    if clock == "off":
        return math.inf
    if question is None:
        return 0
    if clock == "standard":
        return question.seconds
    return max(clock / 1000, GUESTS_LEAST_SECONDS if question.seat == _GUEST else 0)


def proof_seconds(referee: Referee, seat: Seat) -> float:
    """The allowance for the proofs in the entry that the seat owes."""
    return referee.lockstep.work(seat) / _SLOWEST_PROVER


class Countdown:
    """Made paused."""

    def __init__(self, seconds: float) -> None:
        self._left = seconds
        self.deadline = math.inf  # on trio's clock

    @property
    def running(self) -> bool:
        return self.deadline != math.inf

    @property
    def left(self) -> float:
        return max(self.deadline - trio.current_time(), 0) if self.running else self._left

    @property
    def expired(self) -> bool:
        return trio.current_time() >= self.deadline

    def shorten(self, seconds: float) -> None:
        self.deadline = min(self.deadline, trio.current_time() + seconds)

    def lift(self) -> None:
        """It will never expire."""
        self._left = self.deadline = math.inf

    def run(self, running: bool = True) -> None:
        if running != self.running:
            self._left = self.left
            self.deadline = trio.current_time() + self._left if running else math.inf


@dataclass(frozen=True)
class Absence:
    reason: str
    countdown: Countdown


class MatchClocks:
    """Both seats' clocks, and the waits for an absent opponent and for the closing signatures."""

    def __init__(self, referee: Referee, seat: Seat, away_seconds: float) -> None:
        self.ours, self.theirs = Countdown(math.inf), Countdown(math.inf)
        self.absence: Absence | None = None
        # Someone who resumes a match that has ended has come for the signature, and will wait.
        came_for_it = referee.result and not referee.both_closed
        self.closing = Countdown(away_seconds if came_for_it else GRACE_SECONDS)
        self.connected = False
        self._referee, self._opponent, self._their_step = referee, 1 - seat, 0

    @property
    def next_deadline(self) -> float:
        waiting = self.absence.countdown if self.absence else self.theirs
        return min(self.ours.deadline, waiting.deadline, self.closing.deadline)

    @property
    def their_seconds(self) -> float:
        left = self.theirs.left - GRACE_SECONDS
        return left if self.theirs.running and left > 0 else math.inf

    def update(self, *, connected: bool, passing: bool) -> None:
        """The opponent's clock starts afresh with each of their steps, and with each connection."""
        referee, opponent = self._referee, self._opponent
        their_step = referee.lockstep.step if opponent in referee.waiting_for else 0
        if connected and (their_step != self._their_step or not self.connected):
            self._their_step, self.absence = their_step, None
            seconds = seconds_for(referee.lockstep.question(opponent), referee.header.terms.clock)
            seconds += proof_seconds(referee, opponent)
            self.theirs = Countdown(seconds + GRACE_SECONDS if their_step else math.inf)
        self.connected = connected
        # A pass that waited for the link would stand out from a choice made while it was down.
        self.ours.run(connected or passing)
        if not referee.header.terms.arbiter:  # who times the opponent, and is waited for too
            self.theirs.run(connected)
            self.closing.run(referee.result is not None)
