"""The commands that read and write files: a collection, or one deck."""

import os
import re
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from facedown.cli.files import existing_path, read_up_to, require_plain_file
from facedown.cli.station.collection_file import read_collection, write_csv, write_text
from facedown.cli.station.muster.platoon_files import import_platoons, platoons_text
from facedown.cli.station.muster.station import MusterStation
from facedown.cli.station.parsing import (
    MAX_NAME,
    after,
    first_reading,
    halves,
    new_name,
    some,
    unglued,
)
from facedown.cli.station.station import CARD, DECK, PLATOON, Station
from facedown.cli.station.storage.set_store import Entry, Key
from facedown.cli.station.tags import tag_comment, tagged, with_commented_tags
from facedown.cli.station.verbs import verb
from facedown.cli.station.verbs.collection import collection_size
from facedown.cli.terminal import tables
from facedown.cli.terminal.output import warn
from facedown.engines.decklists import MAX_BYTES, Problem, decode
from facedown.engines.decklists.forms import MAX_COUNT
from facedown.engines.wording import counted
from facedown.p2p.errors import UserError
from facedown.p2p.storage.home import write_whole

_NOT_TEXT = (".xlsx", ".xls", ".ods", ".numbers", ".json", ".pdf")


def path_of(text: str) -> Path:
    text = unglued(text).strip()
    if not text or "\0" in text:
        raise UserError("Say which file.")
    return existing_path(text) or Path(os.path.expanduser(text))  # noqa: PTH111


def read_file(path: Path) -> bytes:
    # The database is locked meanwhile, so nothing may wait on a pipe.
    require_plain_file(path)
    return read_up_to(path, MAX_BYTES)


def _refuse(path: Path, problems: Sequence[Problem]) -> None:
    if problems:
        summary = f"Nothing was imported, because of {counted(len(problems), 'problem')}."
        raise UserError("\n".join([*(each.located(path.name) for each in problems), summary]))


def _subject(station: Station, text: str) -> tuple[str, str]:
    """What kind of thing the command is about, if it says, and the rest of the text."""
    words = {DECK: DECK, "cards": CARD, "collection": CARD}
    if PLATOON in station.groups:
        words |= {PLATOON: PLATOON, "platoons": PLATOON}
    for word, kind in words.items():
        if (rest := after(word, text)) is not None:
            return kind, rest
    return "" if station.has_collection else DECK, text


@verb("import [more|deck|platoons] FILE", edits=True)
def import_(station: Station, text: str) -> None:
    """Read cards, platoons or a deck from a text or CSV file.

    It applies wholly or not at all. Each card that the file lists gets the file's count, and gains
    its tags. `import more FILE` adds to the counts instead.

    `import deck FILE [as NAME]` reads a deck, and `import platoons FILE` every platoon in a file.
    In a game without a collection, a deck is the default, and `import cards FILE` reads tags and
    favourites.
    """
    kind, text = _subject(station, text)
    if kind == DECK:
        _import_deck(station, *next(halves(text, "as"), (text, "")))
    elif kind == PLATOON and isinstance(station, MusterStation):
        _refuse(path_of(text), import_platoons(station, read_file(path_of(text))))
    else:
        _import_cards(station, text)


def _import_cards(station: Station, text: str) -> None:
    more = after("more", text)
    path = path_of(more or text)
    data = read_file(path)
    if own := re.match(r"muster (deck|platoons)\b", decode(data)[:20], re.IGNORECASE):
        raise UserError(f"That is not a collection. Type `import {own[1].lower()} {text}`.")
    found = read_collection(data, station.card_set.names)
    _refuse(path, found.problems or [Problem(None, "it lists no cards.")] * (not found.cards))
    fewer = 0
    for name, entry in found.cards.items():
        old = station.set_store.get(CARD, name)
        if more and old.owned + entry.owned > MAX_COUNT:
            raise UserError(
                f"Nothing was imported: that would make more than {MAX_COUNT} of {name}."
            )
        owned, favourite = entry.owned + old.owned * bool(more), old.favourite or entry.favourite
        fewer += owned < old.owned
        entry = entry._replace(owned=owned, favourite=favourite)
        station.set_store.put(CARD, name, tagged(entry, old.tag_list) if old.tags else entry)
    station.tell_ignored(found.ignored)
    changed = f"{len(station.set_store.changed):,} changed"
    if fewer:
        changed += f", {fewer:,} to fewer copies"
    size = collection_size(station) if station.has_collection else ""
    station.tell(f"Imported {counted(len(found.cards), 'card')} ({changed}). {size}")


def _import_deck(station: Station, file: str, name: str) -> None:
    path = path_of(file)
    data = read_file(path)
    name = station.free_name(DECK, name) if name else _name_for(station, path, data)
    _refuse(path, station.read_deck(name, data))
    entry = with_commented_tags(station.set_store.get(DECK, name), "the deck", decode(data))
    station.set_store.put(DECK, name, entry)
    station.store(DECK, name, saved=not station.problems(name))
    station.open(DECK, name)
    station.tell(f"Imported {name} as a {station.standing(name)}.")


def _name_for(station: Station, path: Path, data: bytes) -> str:
    """The name in the file if it is free, and otherwise the file's own."""
    with suppress(UserError):
        return station.free_name(DECK, station.name_in(data))
    return station.spare_name(DECK, new_name(path.stem[:MAX_NAME], "deck's name"))


@verb("export [DECK|PLATOON to] [FILE]")
def export(station: Station, text: str) -> None:
    """Write your cards, a deck or platoons to a file, or print them.

    A name that ends in .csv gives a spreadsheet of your cards, and any other gives text. Both keep
    tags and favourites. With no file it prints text, and `export csv` prints CSV.

    `export deck FILE` writes the open deck, `export platoons FILE` every platoon, and
    `export missing FILE` the cards that the open Deck Plan lacks. In a game without a collection,
    the open deck is the default, and `export cards FILE` writes tags and favourites.
    """
    kind, text = _subject(station, text)
    names, file = _groups_and_file(station, kind, text) if kind != CARD else ([], text)
    as_csv, strays = file.lower().rpartition(".")[2] == "csv", dict[str, Entry]()
    if file.lower().endswith(_NOT_TEXT) or (names and as_csv):
        forms = ".txt" if names else ".txt or .csv"
        raise UserError(f"That is exported as text. Give the file a name that ends in {forms}.")
    if names:
        what, data = some([name for _, name in names]), _groups_text(station, names).encode()
    else:
        title, stored = f"{station.card_set.name} collection", station.set_store.all(CARD)
        if station.has_collection and (rest := after("missing", file)) is not None:
            title, file = f"Missing from {station.current()[1]}", rest
            stored = dict.fromkeys(station.missing(*station.current()), Entry(owned=1))
        else:
            strays = station.strays()
        cards = {name: stored[name] for name in station.card_set.names if name in stored}
        what, file = counted(len(cards), "card"), after("to", file) or file
        data = write_csv(cards) if as_csv else write_text(title, cards, strays)
    left_out = as_csv and strays and f"Left out, as this card set lacks them: {some([*strays])}."
    if file.lower() in ("", "csv", "text", "-"):
        station.file = data
        if left_out:
            warn(left_out)
        return
    path = path_of(file).resolve()  # so that a link is followed and not replaced
    require_plain_file(path)
    if path.is_relative_to(station.database.path.parent.resolve()) and path.exists():
        raise UserError(f"{path} is among facedown's own files. Export to another name.")
    station.confirm([f"{path} exists, and would be replaced."] * path.exists())
    write_whole(path, data)
    station.tell(f"Exported {what} to {path}.")
    if left_out:
        station.tell(left_out, tables.NOTE)


def _groups_and_file(station: Station, kind: str, text: str) -> tuple[list[Key], str]:
    """None of them if it is the collection that is meant."""
    kinds = (kind,) if kind else station.groups

    def read(names: str, file: str) -> tuple[list[Key], str]:
        if names:
            return list(dict.fromkeys(station.find_all(names, *kinds))), file
        if kind == PLATOON:
            if not (every := sorted(station.set_store.all(PLATOON))):
                raise UserError("You have no platoons yet.")
            return [(PLATOON, name) for name in every], file
        return [(DECK, station.deck_name())] if kind else [], file

    if not kind and after("missing", text) is not None:
        return [], text
    if any(station.index(each).exactly(text) for each in kinds) or station.by_label(text):
        return read(text, "")
    if readings := [*halves(text, "to")]:
        return first_reading(readings, read)
    # After the word for a group, a bare word is more likely a slip in its name than a file.
    is_file = not kind or not text or re.search(r"[./\\]|^(?:text|csv|-)$", text)
    return read("", text) if is_file else read(text, "")


def _groups_text(station: Station, groups: Sequence[Key]) -> str:
    if isinstance(station, MusterStation) and all(kind == PLATOON for kind, _ in groups):
        return platoons_text(station, [name for _, name in groups])
    (_, deck), *others = groups
    if others:
        raise UserError("A deck has a file to itself. Export one at a time.")
    marks = tag_comment("the deck", station.set_store.get(DECK, deck))
    return station.deck_text(deck) + station.deck_comments(deck) + marks
