"""Calling a player back to the table: for their turn, and before their clock runs out."""

import math
import time
from collections.abc import Callable, Sequence

import trio

from facedown.cli.terminal.console import HURRY_SECONDS
from facedown.engines.game import Event
from facedown.p2p.match.live import Match

_LOOKED_AWAY = 1.5  # seconds of waiting


class TurnBell:
    """It keeps quiet through a run of questions that come as fast as they are answered."""

    def __init__(self) -> None:
        self._new_turn = False
        self._waiting_since = time.monotonic()

    def is_due(self, events: Sequence[Event], *, asking: bool) -> bool:
        self._new_turn |= any(event.heading for event in events)
        if not asking:
            self._waiting_since = min(self._waiting_since, time.monotonic())
            return False
        due = self._new_turn or time.monotonic() - self._waiting_since > _LOOKED_AWAY
        self._new_turn, self._waiting_since = False, math.inf
        return due


async def watch_clock(match: Match, warn: Callable[[int], None]) -> None:
    """Warns once for each decision. A short clock is warned of when half of it is gone."""
    while True:
        await match.next_decision()
        clock = match.clock
        margin = min(HURRY_SECONDS, clock.left / 2)
        while match.clock is clock and (clock.left > margin or not clock.running):
            with trio.move_on_at(clock.deadline - margin):
                await match.changed()
        if match.clock is clock and match.is_asking:
            warn(math.ceil(clock.left))
        while match.clock is clock:
            await match.changed()
