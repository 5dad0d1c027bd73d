"""Writes a set as a CSV file that reads back as the same set."""

import csv
import io
import re
from collections.abc import Mapping
from importlib.resources import files
from typing import Any, cast

from facedown.engines.cardfiles.drafts import Table, listed
from facedown.engines.cardfiles.layouts import LAYOUTS, Layout
from facedown.engines.cardfiles.set_rows import set_rows
from facedown.engines.cardsets.card_set import CardFace, CardSet
from facedown.engines.csv_cells import as_text

# What a card's text begins with, and a sheet has columns for.
_IN_COLUMNS = re.compile(
    r"(?:Costs? (?P<cost>[^.]+)\. ?|\d+/\d+[^.]*\. ?|(?:Defense|Rank|Supply) \d+\. ?"
    r"|Equip: (?:free|pitch \d+)\. ?|Subtype: [^.]+\. ?)*"
)


def example_sheet(game: str) -> bytes | None:
    file = files(__package__).joinpath(f"{game}_example.csv")
    return file.read_bytes() if file.is_file() else None


def write_sheet(card_set: CardSet, printings: Mapping[str, Mapping[str, str]]) -> bytes:
    layout, data = LAYOUTS[card_set.game], cast(Table, card_set.data)
    tables = [*data["card"], *data.get("token", ())]
    used = {key for table in [*tables, *printings.values()] for key in table}
    columns = [key for key in layout.columns if key != "subtypes" or key in used]
    columns += [key for key in layout.printing if key in used]
    decks = card_set.decks if layout.has_text else {}
    text = io.StringIO()
    writer = csv.writer(text)
    for key, *values in set_rows(layout, data):
        writer.writerow([key, *(each if key == "#version" else as_text(each) for each in values)])
    writer.writerow([*columns, *(as_text(f"deck: {name}") for name in decks)])
    for table, face in zip(tables, card_set.faces(), strict=True):
        cells = _cells(layout, table, face) | dict(printings.get(face.name, {}))
        row = [_safe(key, cells.get(key, "")) for key in columns]
        writer.writerow([*row, *(deck.counts.get(face.name, "") for deck in decks.values())])
    return text.getvalue().encode("utf-8-sig")  # the mark tells Excel that it is UTF-8


def _cells(layout: Layout, table: Table, face: CardFace) -> Table:
    if not layout.has_text:
        return table | {"set": face.extra["set"]}
    start = _IN_COLUMNS.match(face.text)
    assert start
    cells = table | {"type": face.type, "text": face.text[start.end() :]}
    cells |= {key: ", ".join(listed(table[key])) for key in ("class", "subtypes") if key in table}
    return cells | ({"cost": start["cost"].replace("nothing", "0")} if start["cost"] else {})


def _safe(key: str, value: Any) -> object:
    """A cost such as 1WW is ours, and needs no apostrophe to stay as it is."""
    is_plain = isinstance(value, int) or key == "cost" or (key == "number" and value.isdecimal())
    return value if is_plain and not str(value).startswith("00") else as_text(value)
