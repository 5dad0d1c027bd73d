"""From the bytes of a CSV file or a workbook to rows of cells, and which row is the header."""

import csv
import re
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from facedown.engines.cardfiles.layouts import Layout
from facedown.engines.cardsets.fields import BadCardSet
from facedown.engines.decklists.spreadsheets import MAX_COLUMNS, SEP
from facedown.engines.file_text import MAX_LINES, Unreadable, decode, fold, is_binary
from facedown.engines.workbook import is_workbook, read_workbook

_ROWS_ABOVE = 2000  # room for Muster's Squads, Formats and starters
DECK_LABEL = re.compile(r"\s*deck\s*:(.*)", re.IGNORECASE | re.DOTALL)


class NoHeader(BadCardSet):
    pass


class Rows(NamedTuple):
    cells: list[list[str]]  # row 1 is first
    header: int | None  # its place among them
    delimiter: str = ""  # none in a workbook
    tab: str = ""


def label_of(cell: str) -> str:
    return fold(cell[:100].replace("_", " ").replace("-", " ").replace(" / ", "/")).strip(".:*' ")


def read_rows(layout: Layout, content: bytes, most: int) -> list[Rows]:
    """Of each tab. `most` bounds the text, which a workbook packs. Raises BadCardSet."""
    if not is_workbook(content):
        return [_csv_rows(layout, decode(content))]
    try:
        tabs = read_workbook(content)
    except Unreadable as why:
        raise BadCardSet(f"{why}.") from None
    size, found = 0, []
    for title, cells in tabs:
        header = _header(layout, cells)
        size += 0 if header is None else sum(len(cell) for row in cells for cell in row)
        if size > most:
            raise BadCardSet(f"its text is over {most} bytes, the limit for a card set.")
        found.append(Rows(cells, header, tab=title))
    if not size:
        raise NoHeader(_no_header(layout))
    return found


def _csv_rows(layout: Layout, text: str) -> Rows:
    if is_binary(text):
        raise NoHeader("it is not a text file. Save it as xlsx or CSV.")
    if text.count("\n") > MAX_LINES:
        raise NoHeader(f"it has over {MAX_LINES:,} lines, the limit for a sheet.")
    lines = [f"{line.rstrip(' ')}\n" for line in text.split("\n")]
    stated = SEP.fullmatch(lines[0].rstrip("\n"))
    for delimiter in (stated[1].strip('" ') if stated else "") + ",;\t|":
        top = islice(_records(lines, delimiter, strict=False), _ROWS_ABOVE)
        if (header := _header(layout, top)) is not None:
            return Rows(list(_records(lines, delimiter, strict=True)), header, delimiter)
    raise NoHeader(_no_header(layout))


def _records(lines: Sequence[str], delimiter: str, strict: bool) -> Iterator[list[str]]:
    """Only `strict` reports a quote that is left open, and would swallow the rows after it."""
    row = 0
    try:
        for row, cells in enumerate(  # noqa: B007
            csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=strict), 1
        ):
            yield cells
    except csv.Error:
        if strict:
            why = "it has a stray or unclosed quote, or a cell far too long."
            raise BadCardSet(f"row {row + 1}: {why}") from None


def _header(layout: Layout, rows: Sequence[list[str]] | Iterator[list[str]]) -> int | None:
    """The first row that names two columns. `sheet_contents.py` says which it lacks."""
    labels = layout.labels(spare=True) | layout.labels()
    for at, row in enumerate(islice(rows, _ROWS_ABOVE)):
        if not row or (row[0].lstrip().startswith("#") and row[0].strip() != "#"):
            continue
        named = {labels.get(label_of(cell)) for cell in row[:MAX_COLUMNS]} - {None}
        if len(named) > 2 or (len(named) == 2 and "name" in named):
            return at
    return None


def _no_header(layout: Layout) -> str:
    return f"no row names the columns. Add one above the cards: {', '.join(layout.columns)}."
