"""Prints tables and prose at the terminal's width. A colour only adds emphasis."""

import shutil
import sys
from collections.abc import Iterable, Sequence

import click

from facedown.cli.terminal.display import DISPLAY
from facedown.cli.terminal.styled import Line, cells, clipped, filled
from facedown.protocol.safe_text import printable

BAD, NOTE, GOOD, BOLD, DIM = "31", "33", "32", "1", "2"  # as terminals number them
_NARROWEST = 40
_STROKES = "├└│─█"  # of the tree and the chart


def columns() -> int:
    return max(shutil.get_terminal_size().columns, _NARROWEST) - 1


def padded(text: str, width: int) -> str:
    text = clipped(text, width, "..")
    return text + " " * (width - cells(text))


def flow(items: Iterable[tuple[str, str]], first: str = "", rest: str = "") -> list[Line]:
    room = max(columns() - max(cells(first), cells(rest)), 10)
    return [[("", rest if at else first), *row] for at, row in enumerate(filled(items, room, room))]


def prose(text: str, style: str = "", first: str = "", rest: str = "  ") -> list[Line]:
    return flow(((style, word) for word in text.split()), first, rest)


def violations(texts: Iterable[str], indent: str = "") -> list[Line]:
    return [line for text in texts for line in prose(f"! {text}", BAD, indent, indent + "  ")]


def with_commas(items: Sequence[tuple[str, str]]) -> list[tuple[str, str]]:
    return [(style, f"{text},") for style, text in items[:-1]] + [*items[-1:]]


def table(rows: Sequence[Sequence[str]]) -> list[Line]:
    """The first row is the heading. The widest columns are cut until it fits."""
    if DISPLAY.plain:
        return [_spoken(rows[0], row) for row in rows[1:]]
    kept = [at for at in range(len(rows[0])) if any(row[at] for row in rows[1:])]
    widths = {at: max(cells(row[at]) for row in rows) for at in kept}
    name = next((at for at in kept if rows[0][at] == "Name"), None)
    while sum(widths.values()) + len(kept) - 1 > columns():
        # A name must be typed back, so it is the last to be cut.
        widths[max(kept, key=lambda at: widths[at] / (4 if at == name else 1))] -= 1
    gap = " " * (1 + (sum(widths.values()) + 2 * (len(kept) - 1) <= columns()))
    texts = [gap.join(padded(row[at], widths[at]) for at in kept) for row in rows]
    return [[("" if number else BOLD, text.rstrip())] for number, text in enumerate(texts)]


def _spoken(headings: Sequence[str], row: Sequence[str]) -> Line:
    """A row with nothing cut, and each value after its heading."""
    name = headings.index("Name") + 1
    pairs = zip(headings[name:], row[name:], strict=True)
    values = ", ".join(f"{heading} {value}" for heading, value in pairs if value)
    return [("", f"{' '.join(filter(None, row[:name])).strip()}: {values}")]


def write(lines: Sequence[Line]) -> None:
    colour, strokes = DISPLAY.has_colour, dict[int, int]()
    if DISPLAY.plain or DISPLAY.fit(_STROKES) != _STROKES:
        strokes = str.maketrans(_STROKES, "     " if DISPLAY.plain else "|`|-#")

    def drawn(style: str, text: str) -> str:
        text = printable(text).translate(strokes)
        return f"\x1b[{style}m{text}\x1b[0m" if style and colour else text

    if lines:
        text = "\n".join("".join(drawn(*part) for part in line).rstrip() for line in lines)
        click.echo(DISPLAY.fit(text), color=colour, file=sys.stdout)
