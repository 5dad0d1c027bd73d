"""Countdowns that can wait while the line is down. Time is a local judgement, never in the log."""

import math

import trio

from facedown.engines.questions import Question, Seat
from facedown.protocol.header import Clock

# The host picks the clock, and a guest may accept it unasked, so it must leave time to answer.
GUESTS_LEAST_SECONDS = 5
_GUEST: Seat = 1


def _fixed_seconds(seat: Seat, milliseconds: int) -> float:
    return max(milliseconds / 1000, GUESTS_LEAST_SECONDS if seat == _GUEST else 0)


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
    return question.seconds if clock == "standard" else _fixed_seconds(question.seat, clock)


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

    def run(self, running: bool = True) -> None:
        if running != self.running:
            self._left = self.left
            self.deadline = trio.current_time() + self._left if running else math.inf
