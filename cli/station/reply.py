"""What a command gives back, to be printed as text or as JSON."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, Self

from facedown.cli.station.parsing import Tokens
from facedown.cli.terminal import tables
from facedown.cli.terminal.output import EXIT_ILLEGAL
from facedown.cli.terminal.styled import Line
from facedown.engines.decklists import Problem


class Menu(NamedTuple):
    """A list has been shown, and the player's pick from it would finish this command."""

    command: Tokens
    question: str


@dataclass
class Reply:
    lines: list[Line] = field(default_factory=list)
    objects: Sequence[Mapping[str, object]] | None = None  # for --json, in place of the lines
    opened: Mapping[str, object] | None = None  # for --json, after an edit
    file: bytes | None = None  # to print as it is
    redraws: bool | None = None  # by default, if the open group has changed
    menu: Menu | None = None
    code: int = 0

    def add(self, lines: Iterable[Line]) -> Self:
        self.lines += lines
        return self

    def tell(self, text: str, style: str = "") -> Self:
        return self.add(tables.prose(text, style))


def told(text: str, style: str = "") -> Reply:
    return Reply().tell(text, style)


def legality(name: str, problems: Sequence[str], legal: str = "legal") -> Reply:
    verdict = {"name": name, "legal": not problems, "problems": problems}
    reply = Reply(tables.violations(problems), [verdict], code=EXIT_ILLEGAL if problems else 0)
    return reply.tell(f"{name} is {'not ' * bool(problems)}{legal}.")


def ignored_lines(ignored: Iterable[Problem]) -> Reply:
    notes = (f"Line {line}: {note}." for line, note in ignored)
    return Reply([line for note in notes for line in tables.prose(note, tables.DIM)])
