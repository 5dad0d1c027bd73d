"""The `#key,value` rows of a sheet, which hold what belongs to the whole set."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from facedown.engines.cardfiles.cells import BadCell, as_number
from facedown.engines.cardfiles.drafts import Table
from facedown.engines.cardfiles.layouts import Layout
from facedown.engines.cardsets.card_set import SET_VERSION
from facedown.engines.wording import quoted
from facedown.engines.words import typed_name

_GROUP = ("name", "purpose")
_PLATOON = (*_GROUP, "leader", "enlisted")
# Muster's tables, named as in TOML, with their fields. The first needs no label.
_TABLES = {
    "squad": ("name", "role", "weapon", "card"),
    "format": (
        *("name", "commander", "hero", "vanguard", "reinforcements"),
        *("min_power", "max_power", "banned", "sets", "verses"),
    ),
    "deck": ("name", "about", "purpose", "hero", "vanguard"),
    "deck.company": (*_GROUP, "commander"),
    "deck.company.platoon": _PLATOON,
    "deck.irregulars": (*_GROUP, "enlisted"),
    "deck.reinforcements": _PLATOON,
    "deck.override": ("format", "vanguard", "reinforcements"),
    "deck.override.reinforcements": _PLATOON,
}
_LISTS = ("banned", "sets", "verses", "enlisted", "vanguard", "reinforcements")
_FLAGS = {"yes": True, "true": True, "no": False, "false": False}
_LABELLED = re.compile(r"([a-z_ ]{3,14}?) ?[:=](.*)", re.IGNORECASE | re.DOTALL)


def keys_of(layout: Layout) -> list[str]:
    return ["version", "game", "name", *layout.lists, *(["deck"] if layout.has_text else _TABLES)]


def key_of(cell: str) -> str:
    return cell.strip().removeprefix("#").strip(" :").lower().replace("colors", "colours")


def read_set_row(layout: Layout, top: Table, key: str, values: Sequence[str]) -> None:
    """Raises BadCell."""
    if not values:
        raise BadCell("its value goes in the next cell.")
    if key in layout.lists:
        words = values[0].split(",") if len(values) == 1 else values
        top.setdefault(key, []).extend(filter(None, map(str.strip, words)))
    elif key in _TABLES:
        _place(top, key, _table(layout, key, values))
    elif key in top or values[1:]:
        raise BadCell("it takes one value. Put quotes around one that holds a comma.")
    elif key == "game" and values[0].lower() != layout.game:
        raise BadCell(f"this sheet is for {quoted(values[0])}, and not for {layout.game}.")
    elif key == "version" and as_number(values[0]) != SET_VERSION:
        raise BadCell(f"this facedown reads only version {SET_VERSION}.")
    else:
        top[key] = values[0]


def _table(layout: Layout, key: str, values: Sequence[str]) -> Table:
    known = ("name", "about") if layout.has_text else _TABLES[key]
    table: Table = {"places": []} if key == "squad" else {}
    last = ""
    for at, cell in enumerate(values):
        found = _LABELLED.fullmatch(cell)
        label = found[1].lower().replace(" ", "_") if found else ""
        if found and label in known:
            last, cell = label, found[2].strip()
        elif at == 0:
            last = known[0]
        elif key == "deck" and "about" not in table and last == "name":
            last = "about"
        elif last == "about":  # it was typed with a comma and no quotes
            table[last] += f", {cell}"
            continue
        elif not isinstance(table.get(last), list):
            labels = ", ".join(f'"{each}:"' for each in known[1:])
            raise BadCell(f"{quoted(cell)} must begin with one of {labels}.")
        _put(table, key, last, cell)
    return table


def _put(table: Table, key: str, label: str, text: str) -> None:
    if key == "squad" and label != "name":
        table["places"].append({label: text})
    elif label in _LISTS and not (key == "format" and label in ("vanguard", "reinforcements")):
        table.setdefault(label, []).extend([text] * bool(text))
    elif label in table:
        raise BadCell(f'it gives "{label}" twice.')
    elif key == "format" and label != "name":
        table[label] = _FLAGS.get(text.lower(), as_number(text))
    else:
        table[label] = text


def _place(top: Table, key: str, table: Table) -> None:
    """A part of a deck belongs to the last row of the kind above it."""
    *above, own = key.split(".")
    for depth, name in enumerate(above, 1):
        if not top.get(name):
            raise BadCell(f"it must follow a #{'.'.join(above[:depth])} row.")
        top = top[name][-1]
    names = [typed_name(each["name"]) for each in (*top.get(key, ()), table) if "name" in each]
    if "name" in table and names[-1] in names[:-1]:
        raise BadCell("an earlier row has the same name.")
    if own != "irregulars":
        top.setdefault(own, []).append(table)
    elif top.setdefault(own, table) is not table:
        raise BadCell("a deck has one such row.")


def set_rows(layout: Layout, data: Table) -> Iterator[list[str]]:
    """The rows that `read_set_row` reads as the same set."""
    yield from ([f"#{key}", str(data[key])] for key in ("version", "game", "name"))
    for key in filter(data.get, layout.lists):
        yield [f"#{key}", *([data[key]] if isinstance(data[key], str) else data[key])]
    for key in ("squad", "format", "deck"):
        for table in data.get(key, ()):
            yield from _table_rows(key, table)


def _table_rows(key: str, table: Table) -> Iterator[list[str]]:
    first, *others = _TABLES[key]
    title = table.get(first, "")
    row = [f"#{key}", *[f"{first}: {title}" if _LABELLED.fullmatch(title) else title] * bool(title)]
    row += [
        f"{label}: {word}" for place in table.get("places", ()) for label, word in place.items()
    ]
    for label in filter(table.__contains__, others):
        if f"{key}.{label}" not in _TABLES or not table[label]:
            row += _cells(label, table[label])
    yield row if row[1:] else [*row, "purpose: General"]
    for label, value in table.items():
        if f"{key}.{label}" in _TABLES:
            for each in [value] if isinstance(value, dict) else value:
                yield from _table_rows(f"{key}.{label}", each)


def _cells(label: str, value: Any) -> list[str]:
    if isinstance(value, bool):
        return [f"{label}: {'yes' if value else 'no'}"]
    first, *rest = (value or [""]) if isinstance(value, list) else [value]
    rest = [f"{label}: {each}" if _LABELLED.fullmatch(each) else each for each in rest]
    return [f"{label}: {first}".strip(), *rest]
