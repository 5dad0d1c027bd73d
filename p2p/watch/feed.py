"""The part of one game's log that watchers may have, in pieces that are only ever added to."""

from collections.abc import Callable
from typing import Self

from facedown.protocol.records import Record
from facedown.protocol.referee import Referee


class Feed:
    """Half of a step for both seats is held back, since a watcher may be the other seat's friend.

    A resignation waits for its first closing, because until then a crossing move can undo it.
    A forfeit waits for its winner's closing, because until then that seat may play on.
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
        self._added: list[Record] = []  # of endings, among the pieces
        self._step_pieces: list[int] = []  # where each step is, as a void ending may be between
        self._kept = 0

    @property
    def has_result(self) -> bool:
        return bool(self._ending)

    def update(self) -> None:
        """Call it only when all that the referee holds is stored."""
        referee, before = self._referee, len(self.pieces)
        for step in referee.steps[self.steps : referee.kept_steps]:
            self._step_pieces.append(len(self.pieces))
            self.pieces.append([*step.values()])
            self.steps += 1
        self._ending = referee.tail() if referee.result else []
        # The steps beneath a forfeit stay, since they count again if it becomes void.
        self._kept = self.steps if referee.forfeit else referee.kept_steps
        closings, forfeit = referee.closings, referee.forfeit
        if referee.foul or (forfeit.winner in closings if forfeit else closings):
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
            for dropped in self._step_pieces[self._kept :]:  # by a resignation
                self.pieces[dropped] = []
        if new := [record for record in self._ending if record not in self._added]:
            self._added += new
            self.pieces.append(new)
