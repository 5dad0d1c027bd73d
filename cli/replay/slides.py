"""A recording as screens of text, and the place that the viewer has reached in them."""

from dataclasses import dataclass

from facedown.cli.logs.verdicts import deck_lines
from facedown.cli.replay.recording import Moment, Recording
from facedown.cli.terminal.display import DISPLAY
from facedown.cli.terminal.styled import Line, clipped, wrapped
from facedown.cli.view.board import board_for

MARGIN = 2  # columns left free beside the story, for marking what is new


@dataclass(frozen=True)
class Slide:
    turn: int
    when: str
    board: list[Line]
    story: list[Line]


class NoSuchTurn(Exception):
    def __init__(self, recording: Recording) -> None:
        last = recording.last_turn
        span = f"give 1 to {last}, or 0 for the set-up" if last else "it has only its set-up, 0"
        super().__init__(f"This match has no such turn: {span}.")


class Slides:
    """The last one is the verdict."""

    def __init__(self, recording: Recording, width: int) -> None:
        self.recording = recording
        self.at = 0
        self._width = 0
        self.all: list[Slide] = []
        self.fit(width)

    def fit(self, width: int) -> None:
        if width == self._width:
            return
        self._width, recording = width, self.recording
        self.all = [self._slide(moment) for moment in recording.moments()]
        story = wrapped(f"Verdict: {recording.report.verdict}", width, "heading")
        story += [row for line in recording.verdict() for row in wrapped(line, width, "", "  ")]
        story += [[("", line)] for line in deck_lines(recording.report, width)]
        self.all.append(Slide(recording.last_turn, "The end", self.all[-1].board, story))

    def _slide(self, moment: Moment) -> Slide:
        recording, width = self.recording, self._width
        board = board_for(moment.game.name)(
            moment.game, recording.seat, recording.names, watching=True, hand=bool(recording.hand)
        )
        story = [
            row
            for text, is_heading in moment.events
            for row in wrapped(text, width - MARGIN, "heading" if is_heading else "", "  ")
        ]
        draw = board.spoken if DISPLAY.plain else board.draw
        rows = draw(moment.secrets, width) if moment.step else []
        return Slide(moment.turn, moment.when, rows, story)

    @property
    def now(self) -> Slide:
        return self.all[self.at]

    @property
    def at_end(self) -> bool:
        return self.at == len(self.all) - 1

    def earlier(self, rows: int) -> list[Line]:
        """The last rows of the story before this step."""
        before = self.all[max(self.at - rows, 0) : self.at]
        return [row for slide in before for row in slide.story][-rows:] if rows > 0 else []

    def heading(self) -> str:
        place = f"{self.now.when}, {self.at + 1} of {len(self.all)}"
        end = f" ({self.recording.report.verdict})"
        room = self._width - len(place) - len(end) - 5
        return f"{place}. {clipped(self.recording.title, room)}{end}"

    def move(self, by: int) -> None:
        self.at = min(max(self.at + by, 0), len(self.all) - 1)

    def to_turn(self, turn: int) -> None:
        """Raises NoSuchTurn."""
        if not 0 <= turn <= self.recording.last_turn:
            raise NoSuchTurn(self.recording)
        self.at = next(at for at, slide in enumerate(self.all) if slide.turn >= turn)

    def next_turn(self) -> None:
        later = (at for at, slide in enumerate(self.all) if slide.turn > self.now.turn)
        self.at = next(later, len(self.all) - 1)

    def previous_turn(self) -> None:
        """To the start of this turn, or from there to the start of the one before."""
        self.to_turn(self.all[max(self.at - 1, 0)].turn)
