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


def shared_start(texts: Sequence[str]) -> str:
    start = texts[0]
    while not all(text.startswith(start) for text in texts):
        start = start[:-1]
    return start


def clipped(text: str, width: int) -> str:
    return text if len(text) <= width else text[: max(width - 3, 1)] + "..."
