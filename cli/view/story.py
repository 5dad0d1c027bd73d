"""Lays out a match's events as text."""

from collections.abc import Sequence

from facedown.cli.terminal.styled import Line, wrapped
from facedown.engines.game import Event, Names


def last_turn(events: Sequence[Event]) -> Sequence[Event]:
    """The last finished turn, and what has happened since."""
    headings = [place for place, event in enumerate(events) if event.heading]
    return events[headings[-2] if len(headings) > 1 else 0 :]


class Story:
    def __init__(self) -> None:
        self._heading = ""

    def tell(
        self, events: Sequence[Event], names: Names, width: int, *, cramped: bool, after: str = ""
    ) -> list[Line]:
        """A line for each event or, where rows are scarce, a paragraph for each turn.

        `after` is the last row of a paragraph to go on with. It is set again, and comes first.
        """
        parts = [("", after)] * bool(after)
        for event in events:
            text = event.text(names)
            if not cramped:
                parts.append(("heading" if event.heading else "", text))
            elif event.heading:
                self._heading = f"{text} "  # held for its paragraph: the status line has it now
            elif self._heading or not parts:
                parts.append(("", self._heading + text))
                self._heading = ""
            else:
                parts[-1] = ("", f"{parts[-1][1]} {text}")
        return [row for style, text in parts for row in wrapped(text, width, style, "  ")]
