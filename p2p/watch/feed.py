"""The part of one game's log that watchers may have, in pieces that are only ever added to."""

from collections.abc import Callable
from typing import Self

from facedown.protocol.records import Record
from facedown.protocol.referee import Referee


class Feed:
    """Half of a step for both seats is held back, since a watcher may be the other seat's friend.

    A resignation waits for its first closing, because until then a crossing move can undo it.
    """

    def __init__(self, referee: Referee) -> None:
        self.match = referee.header.match
        self.pieces: list[list[Record]] = [referee.header.records]  # then each step, then the end
        self.steps = 0
        self.is_over = False
        self.next: Self | None = None  # the game that follows it
        self.on_change: Callable[[], None] = lambda: None
        self._referee = referee
        self._ending: list[Record] = []  # stored, and perhaps not yet among the pieces
        self._kept = 0

    @property
    def has_result(self) -> bool:
        return bool(self._ending)

    def update(self) -> None:
        """Call it only when all that the referee holds is stored."""
        referee, before = self._referee, len(self.pieces)
        self._kept = referee.kept_steps
        for step in referee.steps[self.steps : self._kept]:
            self.pieces.append([*step.values()])
            self.steps += 1
        self._ending = referee.tail() if referee.result else []
        if referee.closings or referee.foul:
            self._add_ending()
        if len(self.pieces) > before:
            self.on_change()

    def end(self) -> None:
        """Nothing more will be stored. It reads no referee, which may be ahead of a failed disk."""
        if not self.is_over:
            self._add_ending()
            self.is_over = True
            self.on_change()

    def _add_ending(self) -> None:
        if self._ending:
            for dropped in range(self._kept + 1, self.steps + 1):  # by a resignation
                self.pieces[dropped] = []
        added = [record for piece in self.pieces[self.steps + 1 :] for record in piece]
        if new := [record for record in self._ending if record not in added]:
            self.pieces.append(new)
