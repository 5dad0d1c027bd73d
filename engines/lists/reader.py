"""From the bytes of a file to its cards and everything that is wrong with it."""

from collections.abc import Iterable

from facedown.engines.lists.lines import LineReader
from facedown.engines.lists.names import Names
from facedown.engines.lists.results import CardList, GaveUp, Problem
from facedown.engines.lists.tables import find_header, preamble, read_table
from facedown.engines.lists.text import MAX_LINES, decode, is_binary

MAX_BYTES = 4_000_000


def read_list(data: bytes, names: Iterable[str]) -> CardList:
    """Read a list of the named cards. Its entries are complete only if it has no problems."""
    if len(data) > MAX_BYTES:
        return _refused(f"this is too big for a card list: the limit is {MAX_BYTES // 10**6} MB")
    text = decode(data)
    if is_binary(text):
        return _refused("this is not a text file. Save the list as plain text or CSV")
    lines = text.removesuffix("\n").split("\n", MAX_LINES)
    if len(lines) > MAX_LINES:
        return _refused(f"this is too long for a card list: the limit is {MAX_LINES:,} lines")

    known = Names(names)
    found = CardList([], [], [])
    last = []
    try:
        if header := find_header(lines, known):
            LineReader(preamble(lines, header), known, found, preamble=True).read()
            read_table(lines, header, known, found)
        else:
            LineReader(lines, known, found, preamble=False).read()
    except GaveUp as stop:
        last.append(stop.problem)
    # A sideboard is reported at its heading, but only once a card turns up under it.
    return found._replace(problems=sorted(found.problems) + last)


def _refused(message: str) -> CardList:
    return CardList([], [Problem(None, message)], [])
