"""Lines of styled text, laid out to a width. A style only adds emphasis to the words."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

NARROWEST = 20  # text is never wrapped to fewer columns
Line = list[tuple[str, str]]  # pairs of a style and text


def plain(line: Line) -> str:
    return "".join(text for _, text in line).rstrip()


def cells(text: str) -> int:
    """Its width in columns. Importing prompt-toolkit's measure would slow every command."""
    return len(text) if text.isascii() else _cells_beyond_ascii(text)


@lru_cache(maxsize=2**12)
def _cells_beyond_ascii(text: str) -> int:
    spacing = (c for c in text if unicodedata.category(c) not in ("Mn", "Me", "Cf"))
    return sum(1 + (unicodedata.east_asian_width(c) in "WF") for c in spacing)


def _head(text: str, width: int) -> str:
    text = text[:width] if text.isascii() else text[: 2 * width]
    while cells(text) > width:
        text = text[:-1]
    return text


def clipped(text: str, width: int, mark: str = "...") -> str:
    return text if cells(text) <= width else _head(text, max(width - len(mark), 1)) + mark


def filled(items: Iterable[tuple[str, str]], first_width: int, width: int) -> list[Line]:
    """Rows of styled items with spaces between. An item is split only if it fits no row."""
    rows: list[Line] = [[]]
    room = first_width
    for style, item in items:
        for piece in [item] if cells(item) <= width else _pieces(item, width):
            if rows[-1] and 1 + cells(piece) > room:
                rows.append([])
                room = width
            if piece or rows[-1] or len(rows) == 1:  # a later row starts with no spaces
                rows[-1].append((style, " " * bool(rows[-1]) + piece))
                room -= cells(rows[-1][-1][1])
    return rows


def _pieces(text: str, width: int) -> Iterator[str]:
    for word in text.split():
        while word:
            yield (piece := _head(word, width))
            word = word[len(piece) :]


def _in_one_style(items: Iterable[str], width: int, style: str, indent: str = "") -> list[Line]:
    room = max(width - 1, NARROWEST)
    texts = map(plain, filled((("", item) for item in items), room, max(room - len(indent), 1)))
    return [[(style, indent * bool(at) + text)] for at, text in enumerate(texts) if text]


def wrapped(text: str, width: int, style: str = "", indent: str = "") -> list[Line]:
    return _in_one_style(re.split(r"[ \t\r\n]", text), width, style, indent)


def flowed(items: Sequence[str], between: str, width: int, style: str = "") -> list[Line]:
    """Like `wrapped`, but an item is split only if it is too long for a row of its own."""
    return _in_one_style([f"{item}{between}" for item in items[:-1]] + [*items[-1:]], width, style)
