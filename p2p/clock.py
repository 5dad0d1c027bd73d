"""Countdowns that can wait while the line is down. Time is a local judgement, never in the log."""

import math

import trio

from facedown.engines.questions import Question
from facedown.protocol.header import Clock


def seconds_for(question: Question | None, clock: Clock) -> float:
    """How long a seat has. A step that asks its player nothing should take no time."""
    if clock == "off":
        return math.inf
    if question is None:
        return 0
    return question.seconds if clock == "standard" else clock / 1000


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
