"""Lines of styled text, laid out to a width. A style only adds emphasis to the words."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence

NARROWEST = 20  # text is never wrapped to fewer columns
Line = list[tuple[str, str]]  # pairs of a style and text


def plain(line: Line) -> str:
    return "".join(text for _, text in line).rstrip()


def cells(text: str) -> int:
    """Its width in columns. Importing prompt-toolkit's measure would slow every command."""
    if text.isascii():
        return len(text)
    spacing = (c for c in text if not unicodedata.combining(c))
    return sum(1 + (unicodedata.east_asian_width(c) in "WF") for c in spacing)


def _head(text: str, width: int) -> str:
    text = text[:width] if text.isascii() else text[: 2 * width]
    while cells(text) > width:
        text = text[:-1]
    return text


def clipped(text: str, width: int, mark: str = "...") -> str:
    return text if cells(text) <= width else _head(text, max(width - len(mark), 1)) + mark


def filled(items: Iterable[tuple[str, str]], width: int, first: str, rest: str) -> list[Line]:
    """Styled items with spaces between, after an indent. One is split only if it fits no row."""
    rows: list[Line] = [[("", first)]]
    used, widest = cells(first), max(width - max(cells(first), cells(rest)), 10)
    for style, item in items:
        for piece in [item] if cells(item) <= widest else _pieces(item, widest):
            if len(rows[-1]) > 1 and used + 1 + cells(piece) > width:
                rows.append([("", rest)])
                used = cells(rest)
            if piece or len(rows) == 1 or len(rows[-1]) > 1:  # a new row starts with no spaces
                rows[-1].append((style, " " * (len(rows[-1]) > 1) + piece))
                used += cells(rows[-1][-1][1])
    return rows


def _pieces(text: str, width: int) -> Iterator[str]:
    for word in text.split():
        while word:
            yield (piece := _head(word, width))
            word = word[len(piece) :]


def _in_one_style(items: Iterable[str], width: int, style: str, indent: str = "") -> list[Line]:
    rows = filled((("", item) for item in items), max(width - 1, NARROWEST), "", indent)
    return [[(style, text)] for text in map(plain, rows) if text]


def wrapped(text: str, width: int, style: str = "", indent: str = "") -> list[Line]:
    return _in_one_style(re.split(r"[ \t\r\n]", text), width, style, indent)


def flowed(items: Sequence[str], between: str, width: int, style: str = "") -> list[Line]:
    """Like `wrapped`, but an item is split only if it is too long for a row of its own."""
    return _in_one_style([f"{item}{between}" for item in items[:-1]] + [*items[-1:]], width, style)


def shared_start(texts: Sequence[str]) -> str:
    start = texts[0]
    while not all(text.startswith(start) for text in texts):
        start = start[:-1]
    return start
