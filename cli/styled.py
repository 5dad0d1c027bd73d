"""Lines of styled text. A style only adds emphasis: the words always carry the meaning."""

import textwrap

Line = list[tuple[str, str]]  # pairs of a style in screen.py and text


def plain(line: Line) -> str:
    return "".join(text for _, text in line).rstrip()


def wrapped(text: str, width: int, style: str = "", indent: str = "") -> list[Line]:
    rows = textwrap.wrap(text, max(width - 1, 20), subsequent_indent=indent, break_on_hyphens=False)
    return [[(style, row)] for row in rows]


def clipped(text: str, width: int) -> str:
    return text if len(text) <= width else text[: max(width - 3, 1)] + "..."
