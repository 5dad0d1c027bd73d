"""From the bytes of an xlsx workbook to rows of text, within bounds."""

import io
import warnings
from collections.abc import Iterable
from typing import Any, NamedTuple

from facedown.engines.file_text import MAX_LINES, Unreadable

MAX_UNPACKED = 20_000_000
MAX_CELLS = 2_000_000  # with the empty ones to the left of a cell, and the empty rows above it
MAX_TABS = 50
_ZIP, _OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_SAVE_AGAIN = "Save it as xlsx or CSV"


class Formula(str):
    """A cell's formula. Its value is never used, since a file may hold a stale one or none."""


class Date(str):
    """What a spreadsheet makes of a typed "1/2" or "3-4"."""


class Tab(NamedTuple):
    title: str
    rows: list[list[str]]  # row 1 is first, and no row ends in an empty cell


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _OLD_OFFICE))


def complaint(cell: str) -> str | None:
    """Why a cell cannot be used, to follow "it" or the cell's name."""
    if isinstance(cell, Formula):
        return "is a formula. Paste its value in its place, or begin text with an apostrophe"
    if isinstance(cell, Date):
        return "has become a date. Format the column as text, and type it again"
    return None


def read_workbook(data: bytes) -> list[Tab]:
    """Each visible tab that holds anything, and there is at least one. Raises Unreadable."""
    if data.startswith(_OLD_OFFICE):
        raise Unreadable(f"this is an xls workbook, or has a password. {_SAVE_AGAIN}, without one")
    try:
        _check_size(data)
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # about styles and extensions, which we do not read
            return _tabs(data)
    except Unreadable:
        raise
    except Exception:  # openpyxl and zipfile raise a dozen kinds for a damaged file
        raise Unreadable(f"this is not an xlsx workbook, or is damaged. {_SAVE_AGAIN}") from None


def _check_size(data: bytes) -> None:
    from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

    with ZipFile(io.BytesIO(data)) as archive:
        parts = archive.infolist()
        if sum(part.file_size for part in parts) > MAX_UNPACKED:
            limit = f"the limit is {MAX_UNPACKED // 10**6} MB"
            raise Unreadable(f"this workbook is too big once unpacked: {limit}")
        # zipfile unpacks the other methods with no bound.
        if any(part.compress_type not in (ZIP_DEFLATED, ZIP_STORED) for part in parts):
            raise Unreadable(f"this is not an xlsx workbook. {_SAVE_AGAIN}")
        for part in parts:
            # A part that understates its size fails here, where it is unpacked a piece at a time.
            with archive.open(part) as unpacked:
                while unpacked.read(1 << 20):
                    pass


def _tabs(data: bytes) -> list[Tab]:
    from openpyxl import load_workbook

    book: Any = load_workbook(io.BytesIO(data), read_only=True, keep_links=False)
    if len(book.worksheets) > MAX_TABS:
        raise Unreadable(f"this workbook has too many tabs: the limit is {MAX_TABS}")
    reader, tabs = _RowReader(), []
    for sheet in book.worksheets:
        if sheet.sheet_state == "visible":
            sheet.reset_dimensions()  # some programs state them wrongly
            if rows := reader.read(sheet.rows):
                tabs.append(Tab(sheet.title, rows))
    if not tabs:
        raise Unreadable("this workbook is empty")
    return tabs


class _RowReader:
    def __init__(self) -> None:
        self._cells = 0

    def read(self, sheet: Iterable[tuple[Any, ...]]) -> list[list[str]]:
        rows: list[list[str]] = []
        for number, cells in enumerate(sheet, 1):
            if row := self._texts(cells):
                if number > MAX_LINES:
                    raise Unreadable(f"this sheet is too long: the limit is {MAX_LINES:,} rows")
                rows += [*([] for _ in range(number - len(rows) - 1)), row]
        return rows

    def _texts(self, cells: tuple[Any, ...]) -> list[str]:
        self._cells += len(cells) or 1
        if self._cells > MAX_CELLS:
            raise Unreadable(f"this workbook is too big: the limit is {MAX_CELLS:,} cells")
        row = ["" if cell.value is None else _text(cell) for cell in cells]
        while row and not row[-1].strip():
            row.pop()
        return row


def _text(cell: Any) -> str:
    value = cell.value
    if cell.data_type == "f":
        return Formula(value if isinstance(value, str) else "=")
    if cell.data_type == "d":
        return Date(str(value).removesuffix(" 00:00:00"))
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    # Excel writes a carriage return as this escape.
    return str(value).replace("_x000D_", "").replace("\r\n", "\n").replace("\r", "\n")
