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
        self._lacked: Record | None = None
        self._not_enough = 0.0  # the longest connection that failed to deliver that record

    @property
    def is_stalled(self) -> bool:
        return self._fruitless >= MAX_FRUITLESS

    def note(self, carried: Carried) -> None:
        """A connection has dropped.

        A heartbeat travels behind all that its sender resent, so it shows that nothing is stuck on
        the way here. Only the next sync shows what got there, so a connection that had to resend
        a record yet again is trusted only if it far outlived those before it.
        """
        if carried.lacked and carried.lacked != self._lacked:
            self._lacked, self._not_enough = carried.lacked, 0
        needed = max(_RESENT_SECONDS, 2 * self._not_enough if carried.lacked else 0)
        if carried.lacked:
            self._not_enough = max(self._not_enough, carried.heard_for)
        worked = carried.new_record or carried.heard_for > needed
        self._fruitless = 0 if worked else self._fruitless + 1
