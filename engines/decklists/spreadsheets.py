"""A list saved from a spreadsheet, read by its header."""

import csv
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from facedown.engines.decklists.forms import (
    read_card,
    read_count,
    refuse_formula_or_date,
    without_notes,
)
from facedown.engines.decklists.lines import ASIDE, set_aside
from facedown.engines.decklists.name_index import NameIndex
from facedown.engines.decklists.results import BadLine, Findings, Listed
from facedown.engines.file_text import Unreadable, fold
from facedown.engines.wording import quoted

MAX_COLUMNS = 100  # each row is padded to the header's width
MAX_ROW_LINES = 100  # or each quote that is left open would be followed to the end of the file
_COUNT_LABELS = ("count", "quantity", "qty")
NAME_LABELS = ("name", "card", "card name", "cardname")
# These may mean something else, so they count only in a table that has none of those above.
_SPARE_LABELS = {
    "name": (NAME_LABELS, ("title", "card title", "product name", "product")),
    "count": (_COUNT_LABELS, ("copies", "amount")),
}
_SECTION_LABELS = ("board", "section")
_ASIDE_LABELS = ("sideboarded", "sideboard")
_YES = ("yes", "y", "true", "1", "x")
_RULE = re.compile(r"\s*(?::?-{2,}:?|```)\s*")  # under the header of a Markdown table, or a fence
_LINES_ABOVE = 30
TOTAL = re.compile(r"(?:grand )?totals?:?", re.IGNORECASE)
SEP = re.compile(r'"?sep=(.)"?[,;\t ]*', re.IGNORECASE)


class Header(NamedTuple):
    line: int
    delimiter: str
    labels: list[str]

    def columns(self, labels: Sequence[str]) -> list[int]:
        return [at for at, label in enumerate(self.labels) if label in labels]

    def cell(self, line: str, *labels: str) -> str:
        """Empty unless the line is a row, with more than one cell filled."""
        cells, columns = _cells_of(line, self.delimiter), self.columns(labels)
        is_row = sum(bool(cell.strip()) for cell in cells) > 1
        return cells[columns[0]].strip() if is_row and columns and columns[0] < len(cells) else ""


def find_header(lines: Sequence[str], names: NameIndex) -> Header | None:
    delimiters = ",;\t|"
    incomplete = None
    any_card = False
    filled = ((n, line) for n, line in enumerate(lines, 1) if line.strip(",; \t"))
    for number, line in islice(filled, _LINES_ABOVE):
        if (sep := SEP.fullmatch(line)) and sep[1] not in '" ':
            delimiters = sep[1] + delimiters
            continue
        if _is_card(line, names):
            any_card = True
            continue
        comment = line.lstrip().startswith(("#", "//"))
        for delimiter in delimiters:
            cells = _cells_of(line, delimiter)
            if len(cells) < 2 or (comment and cells[0] != "#"):
                continue
            if not "".join(cells[MAX_COLUMNS:]).strip():  # a spreadsheet's padding
                del cells[MAX_COLUMNS:]
            header = Header(number, delimiter, _labels(cells))
            has_name, has_count = header.columns(NAME_LABELS), header.columns(_COUNT_LABELS)
            if has_name and has_count:
                return header
            if (has_name or has_count) and not comment:
                incomplete = incomplete or header
    # Half a header gets one message about its columns, unless this is a plain list after all.
    return None if any_card else incomplete


def _is_card(line: str, names: NameIndex) -> bool:
    try:
        return read_card(line.strip(), names) is not None
    except BadLine:
        return True


def _cells_of(line: str, delimiter: str) -> list[str]:
    with suppress(csv.Error):
        return next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
    return []


def _labels(cells: Sequence[str]) -> list[str]:
    labels = [fold(cell.replace("_", " ")).rstrip(".:") for cell in cells]
    for meaning, (usual, spares) in _SPARE_LABELS.items():
        if not any(label in usual for label in labels):
            spare = next((each for each in spares if each in labels), None)
            labels = [meaning if label == spare else label for label in labels]
    return labels


def csv_lines(rows: Sequence[Sequence[str]], most: int) -> Iterator[str]:
    """A row of one cell stays bare, so that a list in one column reads as a plain list."""
    size, is_headless = 0, _is_headless(rows)
    for row in rows:
        # A workbook stores a repeated cell once, so its text can far exceed its size.
        if (size := size + sum(map(len, row))) > most:
            raise Unreadable(f"this is too big for a card list: the limit is {most // 10**6} MB")
        cells = [" ".join(cell.split()) for cell in row]
        filled = [cell for cell in cells if cell]
        if len(cells) == 1 or (len(filled) == 2 and is_headless):
            yield "\t".join(filled)
        else:
            yield ",".join('"' + cell.replace('"', '""') + '"' if cell else "" for cell in cells)


def _is_headless(rows: Sequence[Sequence[str]]) -> bool:
    """Whether, below any title, a sheet starts straight in with a count and a name."""
    cells = ([cell for cell in row if cell.strip()] for row in rows[:_LINES_ABOVE])
    filled = next((each for each in cells if each[1:]), [])
    return len(filled) == 2 and any(map(str.isdecimal, filled))


def preamble(lines: Sequence[str], header: Header) -> list[str]:
    """The lines above the header, without the padding and quotes that a spreadsheet adds."""
    above = []
    for line in lines[: header.line - 1]:
        cells = [cell for cell in _cells_of(line, header.delimiter) if cell.strip()]
        text = cells[0] if len(cells) == 1 else line
        above.append("" if SEP.fullmatch(line) else text)
    return above


def read_table(lines: Sequence[str], header: Header, names: NameIndex, found: Findings) -> None:
    counts, cards = header.columns(_COUNT_LABELS), header.columns(NAME_LABELS)
    if len(header.labels) > MAX_COLUMNS:
        found.report(header.line, f"a table may have {MAX_COLUMNS} columns. Delete some")
        return
    if len(counts) != 1:
        found.report(header.line, 'the table needs exactly one "Count", "Quantity" or "Qty" column')
        return
    if len(cards) != 1:
        found.report(
            header.line, 'the table needs exactly one "Name", "Card" or "Card Name" column'
        )
        return
    sections, marks = header.columns(_SECTION_LABELS), header.columns(_ASIDE_LABELS)
    for number, row in _rows(lines, header, found):
        if all(not cell.strip() or _RULE.fullmatch(cell) for cell in row):
            continue
        row += [""] * (len(header.labels) - len(row))
        typed, count = row[cards[0]].strip(), row[counts[0]].strip()
        try:
            name = _find(typed, names)
            if name is None and _is_comment(row[0], typed, count):
                continue
            if name is None and _labels(row) == header.labels:
                found.ignore(number, "took this line as the header, repeated")
                continue
            if name is None and TOTAL.fullmatch(typed or row[0].strip()):
                found.ignore(number, "took this line as a total")
                continue
            if "".join(row[len(header.labels) :]).strip():
                raise BadLine(
                    "this row has more cells than the header. "
                    f"Put quotes around any cell that holds {header.delimiter!r}"
                )
            if not typed:
                raise BadLine("this row has no card name")
            if name is None:
                refuse_formula_or_date("the name", typed)
                raise names.unknown(typed)
            if not count:
                raise BadLine(
                    f"{quoted(typed)} has no count{'. Put 0 for none' * found.collection}"
                )
            for at in sections:
                if fold(row[at]) in ASIDE:
                    raise BadLine(set_aside(quoted(row[at])))
            if not found.collection and any(fold(row[at]) in _YES for at in marks):
                raise BadLine(set_aside('"Sideboard"'))
            found.entries.append(Listed(number, name, read_count(count, found.least_count)))
            found.rows[number] = row[: len(header.labels)]
        except BadLine as bad:
            found.report(number, str(bad))


def _is_comment(first: str, name: str, count: str) -> bool:
    """A row with both a name and a count is a card, even if a cell like "#12" starts it."""
    return first.lstrip().startswith(("#", "//")) and not (name and count.isdecimal())


def _find(typed: str, names: NameIndex) -> str | None:
    if (name := names.find(typed)) is not None or len(typed) > names.longest + 200:
        return name
    # An apostrophe in front keeps a spreadsheet from running a cell as a formula.
    passed: list[str] = []
    for text in without_notes(typed.removeprefix("'")):
        if (name := names.find(text)) is not None:
            return None if any(names.misspells_longer_name(t, name) for t in passed) else name
        passed.append(text)
    return None


def _rows(lines: Sequence[str], header: Header, found: Findings) -> Iterator[tuple[int, list[str]]]:
    """Each row with the line that it starts on, since a quoted cell may span several."""
    done = header.line

    def from_line(start: int) -> Iterator[str]:
        for at in range(start, len(lines)):
            if at == done + MAX_ROW_LINES:
                return
            yield lines[at].rstrip(" ") + "\n"

    while done < len(lines):
        start, rest = done, from_line(done)
        # Strict, or a quote left open would swallow the rows after it.
        reader = csv.reader(rest, delimiter=header.delimiter, skipinitialspace=True, strict=True)
        try:
            for row in reader:
                yield done + 1, row
                done = start + reader.line_num
        except csv.Error:
            done += 1
            found.report(done, "this row has a stray or unclosed quote, or a cell far too long")
