"""Sorts a sheet's rows into cards, decks and what belongs to the whole set."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from facedown.engines.cardfiles.cells import BadCell, as_number, draft_of, text_of
from facedown.engines.cardfiles.drafts import Draft, Fault, Row, Table
from facedown.engines.cardfiles.layouts import Layout
from facedown.engines.cardfiles.rows import DECK_LABEL, Rows, label_of
from facedown.engines.cardfiles.set_rows import key_of, keys_of, read_set_row
from facedown.engines.cardsets.card_set import CardSet
from facedown.engines.cardsets.fields import BadCardSet
from facedown.engines.decklists.spreadsheets import MAX_COLUMNS, TOTAL
from facedown.engines.wording import closest, counted, did_you_mean, quoted
from facedown.engines.words import typed_name

_COUNTS = ("count", "quantity", "qty", "copies", "deck")
_IN_ONE_CELL = re.compile(r"(#[\w.]+) ?([:=,;\t])(.*)")

_CardRow = tuple[Row, list[str]]


@dataclass
class SheetContents:
    top: Table = field(default_factory=dict)
    drafts: list[Draft] = field(default_factory=list)
    counts: dict[str, dict[str, int]] = field(default_factory=dict)  # each deck column's, by card
    faults: list[Fault] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)


def contents_of(reader: type[CardSet], layout: Layout, tabs: Sequence[Rows]) -> SheetContents:
    """Raises BadCardSet if no row can be read. Otherwise the faults are kept."""
    found, readable, refusals = SheetContents(), [], []
    is_alone = sum(rows.header is not None for rows in tabs) == 1
    for at, rows in enumerate(tabs):
        why = "no row names the columns of cards."
        if rows.header is not None:
            header = Row(at, rows.header + 1, "" if is_alone else rows.tab)
            try:
                readable.append(_Tab(reader, layout, rows, header, found))
                continue
            except BadCardSet as fault:  # beside other tabs, it may be a list of something else
                refusals.append(why := str(fault))
        found.warnings.append(f"The tab {quoted(rows.tab)} is ignored: {why}")
    if not readable:
        raise BadCardSet(refusals[0])
    cards = [tab.card_rows() for tab in readable]
    if not any(cards) and not found.top.keys() - {"version", "game", "name"}:
        raise BadCardSet("it has no cards. Put one in each row below the names of the columns.")
    if (size := sum(map(len, cards))) > reader.max_kinds + 100:  # tokens are counted apart, later
        raise BadCardSet(f"it has {size:,} cards, and the limit is {reader.max_kinds:,}.")
    for tab, own in zip(readable, cards, strict=True):
        tab.read_cards(own)
    return found


class _Tab:
    def __init__(
        self, reader: type[CardSet], layout: Layout, rows: Rows, header: Row, found: SheetContents
    ) -> None:
        """Raises BadCardSet if its columns will not do, and has then added nothing to `found`."""
        self._reader, self._layout, self._rows, self._found = reader, layout, rows, found
        self._header, self._header_cells = header, rows.cells[header.number - 1]
        self._fields: dict[str, int] = {}  # the column of each
        self._decks: dict[str, int] = {}
        self._labels = [label_of(cell) for cell in _trimmed(self._header_cells)]
        self._read_header(header, _trimmed(self._header_cells))
        for name in self._decks:
            found.counts.setdefault(name, {})

    def card_rows(self) -> list[_CardRow]:
        """Reads the other rows."""
        filled = (
            (Row(self._header.tab_number, number, self._header.tab), row)
            for number, row in enumerate(self._rows.cells, 1)
            if any(map(str.strip, row))
        )
        return [each for each in filled if self._is_a_card(*each)]

    def read_cards(self, cards: Sequence[_CardRow]) -> None:
        widths = Counter([len(self._header_cells), *(len(row) for _, row in cards)])
        usual_width = min(widths, key=lambda width: (-widths[width], width))
        for place, row in cards:
            self._read_card(place, row, is_odd=len(row) > usual_width)

    def _read_header(self, place: Row, cells: Sequence[str]) -> None:
        if len(cells) > MAX_COLUMNS:
            raise BadCardSet(f"row {place}: a sheet may have {MAX_COLUMNS} columns. Delete some.")
        labels, unknown = self._layout.labels(), {}
        deck_names = {typed_name(name): name for name in self._found.counts}
        for at, (cell, label) in enumerate(zip(cells, self._labels, strict=True)):
            if deck := DECK_LABEL.fullmatch(cell):
                name = " ".join(deck[1].split())
                columns, key = self._decks, deck_names.setdefault(typed_name(name), name)
            elif label in labels:
                columns, key = self._fields, labels[label]
            else:
                unknown[at] = cell
                continue
            if not key:
                raise BadCardSet(f'row {place}: name the deck, as in "deck: My deck".')
            if columns.setdefault(key, at) != at:
                both = f"{quoted(cells[columns[key]])} and {quoted(cell)}"
                raise BadCardSet(f"row {place}: the columns {both} mean the same. Delete one.")
        spare = self._layout.labels(spare=True)
        for at in [at for at in unknown if self._labels[at] in spare]:
            if self._fields.setdefault(spare[self._labels[at]], at) == at:
                del unknown[at]
        self._explain_columns(place, unknown)

    def _explain_columns(self, place: Row, unknown: dict[int, str]) -> None:
        for key in ("name", *self._layout.required, *["text"] * self._layout.has_text):
            labels = {self._labels[at]: cell for at, cell in unknown.items()}
            slip = None if key in self._fields else closest(key, labels)
            if key not in self._fields and (slip or key != "text") and not self._is_in_type(key):
                hint = f" Is {quoted(labels[slip])} a misspelling of it?" if slip else ""
                raise BadCardSet(f'row {place}: there is no "{key}" column.{hint}')
        lacking = [key for key in self._layout.labels().values() if key not in self._fields]
        below = self._rows.cells[place.number :]
        of = f" of {quoted(place.tab)}" * bool(place.tab)
        for at, cell in unknown.items():
            label = self._labels[at]
            hint = did_you_mean(closest(label, lacking))
            if label in _COUNTS or label.startswith("deck "):
                hint = ' For a deck\'s counts, name it "deck: NAME".'
            elif not hint and "text" in lacking:
                hint = ' If it has what the cards say, name it "text".'
            if label:
                self._found.warnings.append(f"The column {quoted(cell)}{of} is ignored.{hint}")
            elif any(row[at].strip() for row in below if at < len(row)):
                self._found.warnings.append(f"Column {at + 1}{of} has no name, so it is ignored.")

    def _is_in_type(self, key: str) -> bool:
        """Keeps prints a card's colour after its type."""
        if (key, self._layout.game) != ("colour", "keeps"):
            return False
        types = (self._cell(row, self._fields["type"]) for row in self._rows.cells)
        return any(re.search(" - |\u2013|\u2014", each) for each in types)

    def _cell(self, row: Sequence[str], at: int) -> str:
        return row[at] if at < len(row) else ""

    def _is_a_card(self, place: Row, row: Sequence[str]) -> bool:
        """Reads any other row."""
        filled = [cell for cell in row if cell.strip()]
        first, is_above = filled[0].strip(), place <= self._header
        if re.match(r"#\w", first) and self._read_set_row(place, filled, is_above):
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
        if len(filled) == 1 or not stated or TOTAL.fullmatch(first):
            if stated > 1 and not self._is_a_total(row):
                return True
            self._found.warnings.append(
                f"Row {place}, {quoted(first)}, is taken as a heading or a sum."
            )
            return False
        return True

    def _is_a_total(self, row: Sequence[str]) -> bool:
        return not self._cell(row, self._fields[self._layout.required[0]]).strip()

    def _read_set_row(self, place: Row, filled: Sequence[str], is_above: bool) -> bool:
        keys, cells = keys_of(self._layout), list(filled)
        # As in "#name: My cards", or a row that kept its commas when the rest became semicolons.
        if len(cells) == 1 and is_above and (found := _IN_ONE_CELL.match(cells[0].strip())):
            key, mark, rest = found.groups()
            cells = [key, *([rest] if mark in ":=" else rest.split(mark))]
        key = key_of(cells[0][:100])
        try:
            if key in keys and (is_above or cells[1:]):
                read_set_row(
                    self._layout, self._found.top, key, list(filter(None, map(text_of, cells[1:])))
                )
                return True
        except BadCell as fault:
            self._found.faults.append(Fault(place, f"row {place}, #{key}: {fault}"))
            return True
        if is_above and len(filled) > 1 and re.fullmatch(r"#[\w.]+", filled[0].strip()):
            hint = did_you_mean(closest(key, keys))
            if hint:
                self._found.faults.append(
                    Fault(place, f"row {place}: no row is {quoted(key)}.{hint}")
                )
            else:
                self._found.warnings.append(f"Row {place}, {quoted(filled[0])}, is ignored.")
        return False

    def _read_card(self, place: Row, row: Sequence[str], is_odd: bool) -> None:
        cells = {key: self._cell(row, at) for key, at in self._fields.items()}
        draft = draft_of(self._layout, cells, place, self._found.top)
        self._found.drafts.append(draft)
        if self._has_spilled(row, is_odd):
            draft.faults.clear()
            draft.texts.clear()
            mark = self._rows.delimiter
            draft.blame("", f"it has too many cells. Put quotes around any that holds {mark!r}.")
            return
        if any(map(str.strip, row[len(self._labels) :])):
            self._found.warnings.append(
                f"Row {place} has a cell in a column with no name. It is ignored."
            )
        for deck, at in self._decks.items():
            try:
                if count := self._count(self._cell(row, at), draft):
                    self._found.counts[deck][draft.name] = count
            except BadCell as fault:
                draft.blame(f"deck {quoted(deck)}", str(fault))

    def _has_spilled(self, row: Sequence[str], is_odd: bool) -> bool:
        """Whether a comma in a text that was typed by hand has pushed its cells along."""
        width = len(self._header_cells)
        if not self._rows.delimiter or len(row) <= width:
            return False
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
