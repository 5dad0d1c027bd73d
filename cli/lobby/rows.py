"""What the lobby's lists are made of. Each row stands for a command, or for the start of one."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from facedown.cli.scene.parts import Card


class Preview(NamedTuple):
    facts: Sequence[str] = ()  # for the inspector, in place of the row's text
    cards: Sequence[Card] = ()  # laid out below the list
    title: str = ""  # above them
    is_sample: bool = False  # then only as many are shown as can be drawn whole


class Row(NamedTuple):
    name: str
    text: str
    line: str  # what a player would type for it
    colour: str = "blue"
    figures: str = ""
    opens: Callable[[], "RowList"] | None = None  # with none, its line is run
    preview: Callable[[], Preview] = Preview  # called only once it is pointed at, as some are slow


class RowList(NamedTuple):
    title: str  # opening a list goes back to any earlier one of the same title
    question: str
    rows: Sequence[Row]
    start: int = 0  # the row that is pointed at first. With `reads`, it is a suggested text
    legend: str = ""
    about: str = ""  # for the inspector, while no row is pointed at
    has_banner: bool = False
    label: str = "facedown "  # before the typed line
    reads: Callable[[str], "RowList | str"] | None = None  # free text, to a list or a command
    reads_code: bool = False  # even text that looks like an invite


def saying(*facts: str) -> Callable[[], Preview]:
    return lambda: Preview(facts)
