"""Sorts a sheet's rows into cards, decks and what belongs to the whole set."""

import re
from collections import Counter
from collections.abc import Sequence

from facedown.engines.cardfiles.cells import BadCell, as_number, draft_of, text_of
from facedown.engines.cardfiles.drafts import Draft, Fault, Table
from facedown.engines.cardfiles.layouts import Layout
from facedown.engines.cardfiles.rows import DECK_LABEL, Rows, label_of
from facedown.engines.cardfiles.set_rows import key_of, keys_of, read_set_row
from facedown.engines.cardsets.card_set import CardSet
from facedown.engines.cardsets.fields import BadCardSet
from facedown.engines.decklists.spreadsheets import MAX_COLUMNS
from facedown.engines.wording import closest, counted, did_you_mean, quoted
from facedown.engines.words import typed_name

_COUNTS = ("count", "quantity", "qty", "copies", "deck")
_MOST_WARNINGS = 20
_IN_ONE_CELL = re.compile(r"(#[\w.]+) ?([:=,;\t])(.*)")


class SheetContents:
    def __init__(self, reader: type[CardSet], layout: Layout, rows: Rows) -> None:
        """Raises BadCardSet if no row can be read. Otherwise the faults are kept."""
        self._reader, self._layout, self._rows = reader, layout, rows
        self.top: Table = {}
        self.drafts: list[Draft] = []
        self.counts: dict[str, dict[str, int]] = {}  # each deck column's, by card
        self.faults: list[Fault] = []
        self.warnings = list(rows.warnings)
        self._fields: dict[str, int] = {}  # the column of each
        self._decks: dict[str, int] = {}
        self._labels = [label_of(cell) for cell in _trimmed(rows.cells[rows.header])]
        self._read_header(rows.header + 1, _trimmed(rows.cells[rows.header]))
        cards = [
            (number, row)
            for number, row in enumerate(rows.cells, 1)
            if any(map(str.strip, row)) and self._is_a_card(number, row)
        ]
        if not cards and not self.top.keys() - {"version", "game", "name"}:
            raise BadCardSet("it has no cards. Put one in each row below the names of the columns.")
        if len(cards) > reader.max_kinds + 100:  # tokens are counted apart, and later
            raise BadCardSet(f"it has {len(cards):,} cards, and the limit is {reader.max_kinds:,}.")
        widths = Counter(len(row) for _, row in cards)
        widths[len(rows.cells[rows.header])] += 1
        self._usual_width = min(widths, key=lambda width: (-widths[width], width))
        for number, row in cards:
            self._read_card(number, row)
        del self.warnings[_MOST_WARNINGS:]

    def _read_header(self, number: int, cells: Sequence[str]) -> None:
        if len(cells) > MAX_COLUMNS:
            raise BadCardSet(f"row {number}: a sheet may have {MAX_COLUMNS} columns. Delete some.")
        labels, unknown = self._layout.labels(), {}
        for at, (cell, label) in enumerate(zip(cells, self._labels, strict=True)):
            if deck := DECK_LABEL.fullmatch(cell):
                columns, key = self._decks, " ".join(deck[1].split())
                key = next((each for each in columns if typed_name(each) == typed_name(key)), key)
            elif label in labels:
                columns, key = self._fields, labels[label]
            else:
                unknown[at] = cell
                continue
            if not key:
                raise BadCardSet(f'row {number}: name the deck, as in "deck: My deck".')
            if columns.setdefault(key, at) != at:
                both = f"{quoted(cells[columns[key]])} and {quoted(cell)}"
                raise BadCardSet(f"row {number}: the columns {both} mean the same. Delete one.")
        spare = self._layout.labels(spare=True)
        for at in [at for at in unknown if self._labels[at] in spare]:
            if self._fields.setdefault(spare[self._labels[at]], at) == at:
                del unknown[at]
        self.counts = {name: {} for name in self._decks}
        self._explain_columns(number, unknown)

    def _explain_columns(self, number: int, unknown: dict[int, str]) -> None:
        for key in ("name", *self._layout.required, *["text"] * self._layout.has_text):
            labels = {self._labels[at]: cell for at, cell in unknown.items()}
            slip = None if key in self._fields else closest(key, labels)
            if key not in self._fields and (slip or key != "text") and not self._is_in_type(key):
                hint = f" Is {quoted(labels[slip])} a misspelling of it?" if slip else ""
                raise BadCardSet(f'row {number}: there is no "{key}" column.{hint}')
        lacking = [key for key in self._layout.labels().values() if key not in self._fields]
        below = self._rows.cells[number:]
        for at, cell in unknown.items():
            label = self._labels[at]
            hint = did_you_mean(closest(label, lacking))
            if label in _COUNTS or label.startswith("deck "):
                hint = ' For a deck\'s counts, name it "deck: NAME".'
            if label:
                self.warnings.append(f"The column {quoted(cell)} is ignored.{hint}")
            elif any(row[at].strip() for row in below if at < len(row)):
                self.warnings.append(f"Column {at + 1} has no name, so it is ignored.")

    def _is_in_type(self, key: str) -> bool:
        """Keeps prints a card's colour after its type."""
        if (key, self._layout.game) != ("colour", "keeps"):
            return False
        types = (self._cell(row, self._fields["type"]) for row in self._rows.cells)
        return any(re.search(" - |\u2013|\u2014", each) for each in types)

    def _cell(self, row: Sequence[str], at: int) -> str:
        return row[at] if at < len(row) else ""

    def _is_a_card(self, number: int, row: Sequence[str]) -> bool:
        """Reads any other row."""
        filled = [cell for cell in row if cell.strip()]
        first, is_above = filled[0].strip(), number <= self._rows.header + 1
        if re.match(r"#\w", first) and self._read_set_row(number, filled, is_above):
            return False
        if is_above:
            return False
        name = self._cell(row, self._fields["name"]).strip()
        stated = sum(bool(self._cell(row, at).strip()) for at in self._fields.values())
        if label_of(name) == self._labels[self._fields["name"]] and self._labels == [
            label_of(cell) for cell in _trimmed(row)
        ]:
            return False
        is_comment = first.startswith(("#", "//"))
        if (is_comment and (len(filled) == 1 or stated <= 1)) or not "".join(row).strip("-:| "):
            return False
        if len(filled) == 1 or not stated or re.match(r"(?i)(grand )?totals?:?$", first):
            if stated > 1 and not self._is_a_total(row):
                return True
            self.warnings.append(f"Row {number}, {quoted(first)}, is taken as a heading or a sum.")
            return False
        return True

    def _is_a_total(self, row: Sequence[str]) -> bool:
        return not self._cell(row, self._fields[self._layout.required[0]]).strip()

    def _read_set_row(self, number: int, filled: Sequence[str], is_above: bool) -> bool:
        keys, cells = keys_of(self._layout), list(filled)
        # As in "#name: My cards", or a row that kept its commas when the rest became semicolons.
        if len(cells) == 1 and is_above and (found := _IN_ONE_CELL.match(cells[0].strip())):
            key, mark, rest = found.groups()
            cells = [key, *([rest] if mark in ":=" else rest.split(mark))]
        key = key_of(cells[0][:100])
        try:
            if key in keys and (is_above or cells[1:]):
                read_set_row(
                    self._layout, self.top, key, list(filter(None, map(text_of, cells[1:])))
                )
                return True
        except BadCell as fault:
            self.faults.append(Fault(number, f"row {number}, #{key}: {fault}"))
            return True
        if is_above and len(filled) > 1 and re.fullmatch(r"#[\w.]+", filled[0].strip()):
            hint = did_you_mean(closest(key, keys))
            if hint:
                self.faults.append(Fault(number, f"row {number}: no row is {quoted(key)}.{hint}"))
            else:
                self.warnings.append(f"Row {number}, {quoted(filled[0])}, is ignored.")
        return False

    def _read_card(self, number: int, row: Sequence[str]) -> None:
        cells = {key: self._cell(row, at) for key, at in self._fields.items()}
        draft = draft_of(self._layout, cells, number, self.top)
        self.drafts.append(draft)
        if self._has_spilled(row):
            draft.faults.clear()
            draft.texts.clear()
            mark = self._rows.delimiter
            draft.blame("", f"it has too many cells. Put quotes around any that holds {mark!r}.")
            return
        if any(map(str.strip, row[len(self._labels) :])):
            self.warnings.append(
                f"Row {number} has a cell in a column with no name. It is ignored."
            )
        for deck, at in self._decks.items():
            try:
                if count := self._count(self._cell(row, at), draft):
                    self.counts[deck][draft.name] = count
            except BadCell as fault:
                draft.blame(f"deck {quoted(deck)}", str(fault))

    def _has_spilled(self, row: Sequence[str]) -> bool:
        """Whether a comma in a text that was typed by hand has pushed its cells along."""
        width = len(self._rows.cells[self._rows.header])
        if not self._rows.delimiter or len(row) <= width:
            return False
        is_odd = len(row) > self._usual_width
        after_text = row[self._fields.get("text", width) + 1 :]
        return any(map(str.strip, [*row[width:], *(after_text if is_odd else ())]))

    def _count(self, cell: str, draft: Draft) -> int:
        text, most = text_of(cell).strip("-\u2013\u2014"), self._reader.copies
        count = as_number(re.sub(r"(?i)^x(?=\d)|(?<=\d)x$", "", text_of(cell))) if text else 0
        if isinstance(count, str) or not 0 <= count <= most:
            copies = counted(most, "copy")
            raise BadCell(f"{quoted(cell)} is not a count. A deck may hold {copies} of a card.")
        if count and draft.is_token:
            raise BadCell("a token is in no deck. Leave the cell empty.")
        return count


def _trimmed(row: Sequence[str]) -> Sequence[str]:
    """Without a spreadsheet's padding."""
    return row[: max((at for at, cell in enumerate(row, 1) if cell.strip()), default=0)]
