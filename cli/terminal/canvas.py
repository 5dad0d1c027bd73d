"""A grid of styled cells to draw on. Whatever is written stays text, and stays in its columns."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from facedown.cli.terminal.styled import Line, cells, clipped, filled, plain
from facedown.protocol.safe_text import printable

# Corners from the top left, then the level and the upright side.
THIN, HEAVY, DOUBLE, DASHED = "╭╮╰╯─│", "┏┓┗┛━┃", "╔╗╚╝═║", "╭╮╰╯┄┆"


class Rect(NamedTuple):
    x: int
    y: int
    width: int
    height: int

    @property
    def right(self) -> int:
        return self.x + self.width

    @property
    def bottom(self) -> int:
        return self.y + self.height

    def holds(self, x: int, y: int) -> bool:
        return self.x <= x < self.right and self.y <= y < self.bottom

    def inset(self, x: int, y: int) -> "Rect":
        return Rect(self.x + x, self.y + y, max(self.width - 2 * x, 0), max(self.height - 2 * y, 0))

    def row(self, number: int) -> "Rect":
        return Rect(self.x, self.y + number, self.width, 1)


def width_of(line: Line) -> int:
    return sum(cells(text) for _, text in line)


def shortened(text: str, width: int) -> str:
    return clipped(text, width, "…") if width > 1 or cells(text) <= width else "…"[: max(width, 0)]


@lru_cache(maxsize=2**12)
def rows_of(text: str, width: int) -> tuple[str, ...]:
    """Wrapped to exactly that width."""
    width = max(width, 2)
    parts = [[("", word) for word in part.split()] for part in text.splitlines()]
    return tuple(plain(row) for words in parts for row in filled(words, width, width))


def paragraph(text: str, width: int, style: str = "") -> list[Line]:
    return [[(style, row)] for row in rows_of(text, width)]


@lru_cache(maxsize=2**12)
def _cells_in(text: str) -> tuple[str, ...]:
    """A wide character is followed by an empty cell, and an accent joins its letter."""
    found: list[str] = []
    for character in printable(text):
        if width := cells(character):
            found += [character, ""][:width]
        elif found:
            found[-1 if found[-1] else -2] += character
    return tuple(found)


class Canvas:
    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height
        self.characters = [[" "] * width for _ in range(height)]
        self.styles = [[""] * width for _ in range(height)]

    def text(self, x: int, y: int, text: str, style: str = "", right: int | None = None) -> int:
        """Returns the column after it. Nothing is written from column `right` on."""
        whole = _cells_in(text)
        room = (self.width if right is None else min(right, self.width)) - x
        if not (whole and room > 0 and x >= 0 and 0 <= y < self.height):
            return x
        shown = whole[:room]
        if len(whole) > room and not whole[room]:
            shown = (*shown[:-1], " ")
        row, end = self.characters[y], x + len(shown)
        # Half of a wide character cannot be left standing.
        if not row[x]:
            row[x - 1] = " "
        if end < self.width and not row[end]:
            row[end] = " "
        row[x:end], self.styles[y][x:end] = shown, [style] * len(shown)
        return end

    def paste(self, x: int, y: int, other: "Canvas") -> None:
        """It must fit, and cover no half of a wide character."""
        for at, row in enumerate(zip(other.characters, other.styles, strict=True), y):
            self.characters[at][x : x + other.width], self.styles[at][x : x + other.width] = row

    def line(self, where: Rect, line: Line) -> int:
        """In the first row of `where`, ending in "…" if it is too long."""
        x = where.x
        for style, text in line:
            x = self.text(x, where.y, text, style, where.right)
        if x >= where.right - 1 and width_of(line) > where.width > 0:
            self.text(where.right - 1, where.y, "…", "faint")
        return x

    def lines(self, where: Rect, lines: Iterable[Line]) -> None:
        for number, line in zip(range(where.height), lines, strict=False):
            self.line(where.row(number), line)

    def fill(self, where: Rect, character: str = " ", style: str = "") -> None:
        for y in range(where.y, where.bottom):
            self.text(where.x, y, character * where.width, style)

    def frame(self, where: Rect, style: str, title: Line | None = None, sides: str = THIN) -> None:
        level = sides[4] * (where.width - 2)
        self.text(where.x, where.y, f"{sides[0]}{level}{sides[1]}", style)
        for y in range(where.y + 1, where.bottom - 1):
            self.text(where.x, y, sides[5], style)
            self.text(where.right - 1, y, sides[5], style)
        self.text(where.x, where.bottom - 1, f"{sides[2]}{level}{sides[3]}", style)
        if title and plain(title):
            roomy = width_of(title) + 6 <= where.width
            top = where.row(0).inset(1 + roomy, 0)
            self.line(top, [("", " "), *title, ("", " ")] if roomy else title)

    def as_lines(self) -> list[Line]:
        return [
            [
                (style, "".join(character for character, _ in run))
                for style, run in groupby(zip(*row, strict=True), lambda cell: cell[1])
            ]
            for row in zip(self.characters, self.styles, strict=True)
        ]
