"""Prints tables and prose at the terminal's width. A colour only adds emphasis."""

import shutil
import sys
from collections.abc import Iterable, Sequence
from functools import cache

import click

from facedown.cli.terminal.display import DISPLAY
from facedown.cli.terminal.styled import Line, cells, clipped, filled
from facedown.cli.terminal.theme import STYLES
from facedown.protocol.safe_text import printable

BAD, NOTE, GOOD, BOLD, DIM = "refusal", "gold", "option", "move", "faint"  # of the theme
_NARROWEST = 40
_EMPHASES = {"bold": "1", "italic": "3", "underline": "4", "reverse": "7"}
_LEVELS = (0x00, 0x5F, 0x87, 0xAF, 0xD7, 0xFF)  # of red, green and blue, among a terminal's 256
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


def table(rows: Sequence[Sequence[str]], colours: Sequence[str] = ()) -> list[Line]:
    """The first row is the heading. The widest columns are cut until it fits.

    With `colours`, each later row is a card, whose name is set as in the table's lists.
    """
    if DISPLAY.plain:
        return [_spoken(rows[0], row) for row in rows[1:]]
    kept = [at for at in range(len(rows[0])) if any(row[at] for row in rows[1:])]
    widths = {at: max(cells(row[at]) for row in rows) for at in kept}
    name = next((at for at in kept if rows[0][at] == "Name"), None)
    room = columns() - bool(colours)
    while sum(widths.values()) + len(kept) - 1 > room:
        # A name must be typed back, so it is the last to be cut.
        widths[max(kept, key=lambda at: widths[at] / (4 if at == name else 1))] -= 1
    gap = " " * (1 + (sum(widths.values()) + 2 * (len(kept) - 1) <= room))
    lines: list[Line] = []
    for number, row in enumerate(rows):
        lines.append([])
        for at in kept:
            style = "" if number else BOLD
            if colours and at == name:
                style = f"{colours[number - 1]} {BOLD}" if number else BOLD
                lines[-1].append((style, "▌" if number else " "))
            lines[-1].append((style, padded(row[at], widths[at]) + gap))
    return lines


def _spoken(headings: Sequence[str], row: Sequence[str]) -> Line:
    """A row with nothing cut, and each value after its heading."""
    name = headings.index("Name") + 1
    pairs = zip(headings[name:], row[name:], strict=True)
    values = ", ".join(f"{heading} {value}" for heading, value in pairs if value)
    return [("", f"{' '.join(filter(None, row[:name])).strip()}: {values}")]


def _trimmed(line: Line) -> Line:
    """Spaces at the end would be kept by the codes that follow them."""
    while line and not line[-1][1].strip():
        line = line[:-1]
    return [*line[:-1], *((style, text.rstrip()) for style, text in line[-1:])]


def _colour_number(colour: str) -> int:
    red, green, blue = bytes.fromhex(colour)
    if red == green == blue and red not in _LEVELS:
        return 232 + min(max(round((red - 8) / 10), 0), 23)
    r, g, b = (min(range(6), key=lambda at: abs(_LEVELS[at] - c)) for c in (red, green, blue))
    return 16 + 36 * r + 6 * g + b


@cache
def _codes(style: str) -> str:
    """prompt-toolkit could print these, but importing it would slow every single command."""
    codes = []
    for word in " ".join(STYLES[name] for name in style.split()).split():
        ground, _, colour = word.partition("#")
        codes.append(_EMPHASES.get(word) or f"{48 if ground else 38};5;{_colour_number(colour)}")
    return ";".join(codes)


def write(lines: Sequence[Line]) -> None:
    colour, strokes = DISPLAY.has_colour, dict[int, int]()
    if DISPLAY.plain or DISPLAY.fit(_STROKES) != _STROKES:
        strokes = str.maketrans(_STROKES, "     " if DISPLAY.plain else "|`|-#")

    def drawn(style: str, text: str) -> str:
        text = printable(text).translate(strokes)
        return f"\x1b[{_codes(style)}m{text}\x1b[0m" if style and colour else text

    if lines:
        text = "\n".join(
            "".join(drawn(*part) for part in _trimmed(line)).rstrip() for line in lines
        )
        click.echo(DISPLAY.fit(text), color=colour, file=sys.stdout)
