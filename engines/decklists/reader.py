"""From the bytes of a file to its cards and everything that is wrong with it."""

from collections.abc import Iterable, Sequence

from facedown.engines.decklists.lines import LineReader
from facedown.engines.decklists.name_index import NameIndex
from facedown.engines.decklists.results import CardList, Findings, GaveUp, Problem, Unreadable
from facedown.engines.decklists.spreadsheets import Header, find_header, preamble, read_table
from facedown.engines.file_text import MAX_LINES, decode, is_binary

MAX_BYTES = 4_000_000
MAX_LINE_LENGTH = 10_000


def read_list(data: bytes, names: Iterable[str]) -> CardList:
    """Read a list of the named cards. Its entries are complete only if it has no problems."""
    try:
        lines = lines_of(data)
    except Unreadable as why:
        return CardList([], [Problem(None, str(why))], [])
    known = NameIndex(names)
    return read_lines(lines, find_header(lines, known), known, Findings())


def lines_of(data: bytes) -> list[str]:
    """Raises Unreadable."""
    if len(data) > MAX_BYTES:
        raise Unreadable(f"this is too big for a card list: the limit is {MAX_BYTES // 10**6} MB")
    text = decode(data)
    if is_binary(text):
        raise Unreadable("this is not a text file. Save the list as plain text or CSV")
    lines = text.removesuffix("\n").split("\n", MAX_LINES)
    if len(lines) > MAX_LINES:
        raise Unreadable(f"this is too long for a card list: the limit is {MAX_LINES:,} lines")
    if len(longest := max(lines, key=len)) > MAX_LINE_LENGTH:
        limit = f"the limit is {MAX_LINE_LENGTH:,} characters"
        raise Unreadable(f"line {lines.index(longest) + 1} is too long for a card list: {limit}")
    return lines


def read_lines(
    lines: Sequence[str], header: Header | None, names: NameIndex, found: Findings
) -> CardList:
    last = []
    try:
        if header:
            LineReader(preamble(lines, header), names, found, preamble=True).read()
            read_table(lines, header, names, found)
        else:
            LineReader(lines, names, found, preamble=False).read()
    except GaveUp as stop:
        last.append(stop.problem)
    # A sideboard is reported at its heading, but only once a card turns up under it.
    return CardList(found.entries, sorted(found.problems) + last, found.ignored)
