"""A recording of a game that is still being played."""

from collections.abc import Iterator
from pathlib import Path

from facedown.cli.replay.recording import Moment, Recording
from facedown.protocol.referee import Referee
from facedown.protocol.verify.verifier import report_on


class LiveRecording(Recording):
    def __init__(self, referee: Referee) -> None:
        super().__init__(Path(), report_on(referee), referee, None)
        self.referee, self.last_turn = referee, 0
        self._steps = self.every_step()
        self.now: Moment | None = None

    @property
    def is_ahead(self) -> bool:
        """Whether a resignation has taken steps out of the log that were shown already."""
        return bool(self.now and self.now.step > self.referee.kept_steps)

    def caveats(self) -> list[str]:
        return []  # how it ends is not yet known

    def news(self) -> Iterator[Moment]:
        """Each further step at which something was seen to happen."""
        while not self.now or self.now.step < self.referee.kept_steps:
            self.now = now = next(self._steps)
            if now.events:
                yield now
            self.last_turn = now.turn

    def finish(self) -> list[Moment]:
        """The last step, if it was not news. `report` is then the game's verdict."""
        self.report = report_on(self.referee)
        return [self.now] if self.now and not self.now.events and not self.is_ahead else []
