"""Lays out a match's events as text."""

from collections.abc import Sequence

from facedown.cli.terminal.styled import Line, wrapped
from facedown.engines.game import Event, Names


def last_turn(events: Sequence[Event]) -> Sequence[Event]:
    """The last finished turn, and what has happened since."""
    headings = [place for place, event in enumerate(events) if event.heading]
    return events[headings[-2] if len(headings) > 1 else 0 :]


def story_lines(events: Sequence[Event], names: Names, width: int) -> list[Line]:
    """A line for each event."""
    texts = [("heading" if event.heading else "", event.text(names)) for event in events]
    return [row for style, text in texts for row in wrapped(text, width, style, "  ")]


def story_paragraphs(events: Sequence[Event], names: Names, width: int) -> list[Line]:
    """A paragraph for each turn in which something has happened."""
    turns: list[list[Event]] = [[]]
    for event in events:
        turns += [[]] * event.heading
        turns[-1].append(event)
    texts = [
        " ".join(e.text(names) for e in turn) for turn in turns if turn and not turn[-1].heading
    ]
    return [row for text in texts for row in wrapped(text, width, "", "  ")]
