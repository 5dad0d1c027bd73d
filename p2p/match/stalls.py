"""Notices a link that keeps coming back but never carries the move that is due."""

import math
from dataclasses import dataclass

from facedown.protocol.records import Record

MAX_FRUITLESS = 3  # connections in a row
_RESENT_SECONDS = 0.5  # a heartbeat that comes sooner after the sync may have left before a resend


@dataclass(frozen=True)
class Carried:
    """What one connection achieved. The default is for one that dropped before the peer's sync."""

    new_record: bool = False  # from the peer
    lacked: Record | None = None  # our latest, if the peer's sync showed that it had to be resent
    heard_for: float = -math.inf  # seconds from that sync to the peer's last heartbeat


class Stalls:
    def __init__(self) -> None:
        self._fruitless = 0
        self._last_resent: tuple[Record | None, float] = (None, 0)

    @property
    def is_stalled(self) -> bool:
        return self._fruitless >= MAX_FRUITLESS

    def has_worked(self, carried: Carried) -> bool:
        """Whether a connection has shown that the link is sound.

        A heartbeat travels behind all that its sender resent, so it shows that nothing is stuck on
        the way here. Only the next sync shows what got there, so a connection that had to resend
        a record yet again is trusted only if it far outlived those before it.
        """
        needed = max(_RESENT_SECONDS, 2 * self._longest_try(carried.lacked))
        return carried.new_record or carried.heard_for > needed

    def note_drop(self, carried: Carried) -> None:
        self._fruitless = 0 if self.has_worked(carried) else self._fruitless + 1
        if carried.lacked:
            self._last_resent = (
                carried.lacked,
                max(self._longest_try(carried.lacked), carried.heard_for),
            )

    def _longest_try(self, record: Record | None) -> float:
        resent, seconds = self._last_resent
        return seconds if record == resent else 0
