"""A recording as printed lines, a step at a time."""

from dataclasses import dataclass

from facedown.cli.logs.verdicts import deck_lines
from facedown.cli.replay.recording import Moment, Recording
from facedown.cli.replay.stepping import Stepper
from facedown.cli.terminal.display import DISPLAY
from facedown.cli.terminal.styled import Line, clipped, wrapped
from facedown.cli.view.board import board_for

_MARGIN = 2  # columns left free beside the story


@dataclass(frozen=True)
class Slide:
    turn: int
    when: str
    board: list[Line]
    story: list[Line]


def board_lines(recording: Recording, moment: Moment, width: int) -> list[Line]:
    board = board_for(moment.game.name)(
        moment.game, recording.seat, recording.names, watching=True, hand=bool(recording.hand)
    )
    draw = board.spoken if DISPLAY.plain else board.draw
    return draw(moment.secrets, width) if moment.step else []


def story_lines(moment: Moment, width: int) -> list[Line]:
    return [
        row
        for text, is_heading in moment.events
        for row in wrapped(text, width - _MARGIN, "heading" if is_heading else "", "  ")
    ]


def _slide(recording: Recording, moment: Moment, width: int) -> Slide:
    board = board_lines(recording, moment, width)
    return Slide(moment.turn, moment.when, board, story_lines(moment, width))


class Slides(Stepper):
    def __init__(self, recording: Recording, width: int) -> None:
        self._width = width
        self.all = [_slide(recording, moment, width) for moment in recording.moments()]
        story = wrapped(f"Verdict: {recording.report.verdict}", width, "heading")
        story += [row for line in recording.verdict() for row in wrapped(line, width, "", "  ")]
        story += [[("", line)] for line in deck_lines(recording.report, width)]
        self.all.append(Slide(recording.last_turn, "The end", self.all[-1].board, story))
        super().__init__(recording, [slide.turn for slide in self.all])

    @property
    def now(self) -> Slide:
        return self.all[self.at]

    def heading(self) -> str:
        place = f"{self.now.when}, {self.at + 1} of {len(self.all)}"
        end = f" ({self.recording.report.verdict})"
        room = self._width - len(place) - len(end) - 5
        return f"{place}. {clipped(self.recording.title, room)}{end}"
