"""From the bytes of a file to its cards and everything that is wrong with it."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from facedown.engines.decklists.lines import LineReader
from facedown.engines.decklists.name_index import NameIndex
from facedown.engines.decklists.results import MAX_BYTES, CardList, Findings, GaveUp, Problem
from facedown.engines.decklists.spreadsheets import (
    Header,
    csv_lines,
    find_header,
    preamble,
    read_table,
)
from facedown.engines.decklists.xml_decks import is_xml, read_xml
from facedown.engines.file_text import MAX_LINES, Unreadable, decode, is_binary
from facedown.engines.wording import quoted
from facedown.engines.workbook import is_workbook, read_workbook

MAX_LINE_LENGTH = 10_000


class ListText(NamedTuple):
    lines: list[str]
    unread: list[Problem]  # a workbook's other tabs


def read_list(data: bytes, names: Iterable[str]) -> CardList:
    """Read a list of the named cards. Its entries are complete only if it has no problems."""
    try:
        lines, unread = lines_of(data)
    except Unreadable as why:
        return CardList([], [Problem(None, str(why))], [])
    known = NameIndex(names)
    found = read_lines(lines, find_header(lines, known), known, Findings())
    return found._replace(ignored=unread + found.ignored)


def blank_line_above(line: int, data: bytes) -> int:
    """The nearest one in a list that can be read, or 0."""
    above = enumerate(lines_of(data).lines[:line], 1)
    return max((number for number, text in above if not text.strip(",; \t")), default=0)


def lines_of(data: bytes) -> ListText:
    """A workbook becomes CSV, with a line for each row. Raises Unreadable."""
    if len(data) > MAX_BYTES:
        raise Unreadable(f"this is too big for a card list: the limit is {MAX_BYTES // 10**6} MB")
    unread = []
    if is_workbook(data):
        first, *others = read_workbook(data)
        text = "\n".join(csv_lines(first.rows, MAX_BYTES))
        if others:
            titles = ", ".join(quoted(tab.title) for tab in others[:5]) + ", …" * bool(others[5:])
            unread = [Problem(None, f"read only the tab {quoted(first.title)}, and not {titles}")]
    elif is_binary(text := decode(data)):
        raise Unreadable("this is not a text file. Save the list as plain text, CSV or xlsx")
    lines = text.removesuffix("\n").split("\n", MAX_LINES)
    if len(lines) > MAX_LINES:
        raise Unreadable(f"this is too long for a card list: the limit is {MAX_LINES:,} lines")
    if len(longest := max(lines, key=len)) > MAX_LINE_LENGTH and not is_xml(lines):
        limit = f"the limit is {MAX_LINE_LENGTH:,} characters"
        raise Unreadable(f"line {lines.index(longest) + 1} is too long for a card list: {limit}")
    return ListText(lines, unread)


def read_lines(
    lines: Sequence[str], header: Header | None, names: NameIndex, found: Findings
) -> CardList:
    last = []
    try:
        if is_xml(lines):
            read_xml(lines, names, found)
        elif header:
            LineReader(preamble(lines, header), names, found, preamble=True).read()
            read_table(lines, header, names, found)
        else:
            LineReader(lines, names, found, preamble=False).read()
    except GaveUp as stop:
        last.append(stop.problem)
    # A sideboard is reported at its heading, but only once a card turns up under it.
    return CardList(found.entries, sorted(found.problems) + last, found.ignored)
