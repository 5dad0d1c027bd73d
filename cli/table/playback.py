"""Shows the opponent's moves one at a time. Only the picture waits, and never the match."""

import math
import time
from collections import deque
from collections.abc import Sequence
from typing import NamedTuple

from facedown.cli.scene.parts import Card, Scene
from facedown.cli.table.story import Entry, Story

STEP_SECONDS, LINE_SECONDS, LONGEST_STEP = 0.45, 0.15, 1.2
BACKLOG_SECONDS = 6  # a long turn is played faster


class Step(NamedTuple):
    scene: Scene
    entries: Sequence[Entry]
    played: Card | None = None  # by the opponent, for the inspector
    is_paced: bool = False  # whether it waits until the step before it has been seen


class Playback:
    def __init__(self, story: Story) -> None:
        self.scene = Scene()  # of the step last shown
        self.played: Card | None = None
        self._story, self._steps = story, deque[Step]()
        self._shown_at, self._seconds = 0.0, 0.0
        self._backlog = 1  # steps that have come since the picture fell behind

    @property
    def is_behind(self) -> bool:
        return bool(self._steps)

    @property
    def due(self) -> float:
        """When the next step is to be shown, on time.monotonic."""
        if not self._steps:
            return math.inf
        wait = min(self._seconds, BACKLOG_SECONDS / self._backlog)
        return self._shown_at + wait * self._steps[0].is_paced

    def add(self, step: Step) -> None:
        self._backlog = self._backlog + 1 if self._steps else 1
        self._steps.append(step)
        self.advance()

    def advance(self) -> None:
        while time.monotonic() >= self.due:
            self._show(self._steps.popleft())

    def skip(self) -> None:
        while self._steps:
            self._show(self._steps.popleft())

    def _show(self, step: Step) -> None:
        self.scene, self.played = step.scene, step.played or self.played
        for entry in step.entries:
            self._story.add(entry)
        self._shown_at = time.monotonic()
        self._seconds = min(STEP_SECONDS + LINE_SECONDS * len(step.entries), LONGEST_STEP)
