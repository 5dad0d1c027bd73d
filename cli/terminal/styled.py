"""Lines of styled text. A style only adds emphasis: the words always carry the meaning."""

import textwrap
from collections.abc import Sequence

NARROWEST = 20  # text is never wrapped to fewer columns
Line = list[tuple[str, str]]  # pairs of a style in screen.py and text


def plain(line: Line) -> str:
    return "".join(text for _, text in line).rstrip()


def wrapped(text: str, width: int, style: str = "", indent: str = "") -> list[Line]:
    rows = textwrap.wrap(
        text, max(width - 1, NARROWEST), subsequent_indent=indent, break_on_hyphens=False
    )
    return [[(style, row)] for row in rows]


def flowed(items: Sequence[str], between: str, width: int, style: str = "") -> list[Line]:
    """Like `wrapped`, but an item is split only if it is too long for a row of its own."""
    rows: list[str] = []
    for item in [f"{item}{between}" for item in items[:-1]] + [*items[-1:]]:
        if rows and len(rows[-1]) + 1 + len(item) < width:
            rows[-1] += f" {item}"
        else:
            rows.append(item)
    return [line for row in rows for line in wrapped(row, width, style)]


def shared_start(texts: Sequence[str]) -> str:
    start = texts[0]
    while not all(text.startswith(start) for text in texts):
        start = start[:-1]
    return start


def clipped(text: str, width: int) -> str:
    return text if len(text) <= width else text[: max(width - 3, 1)] + "..."
