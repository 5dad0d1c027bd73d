"""The commands that read and write files: a collection, or one deck."""

import os
from collections.abc import Sequence
from pathlib import Path

from facedown.cli.decks import existing_path, require_plain_file
from facedown.cli.station import paper
from facedown.cli.station.collecting import collection_size
from facedown.cli.station.station import CARD, DECK, Station
from facedown.cli.station.tags import tag_comment, tagged, with_commented_tags
from facedown.cli.station.transfer import read_collection, write_csv, write_text
from facedown.cli.station.typed import (
    after,
    counted,
    first_reading,
    halves,
    new_name,
    some,
    unglued,
)
from facedown.cli.station.verbs import verb
from facedown.engines.lists import MAX_BYTES, Problem, decode
from facedown.engines.lists.forms import MAX_COUNT
from facedown.p2p.errors import Trouble
from facedown.p2p.home import write_whole


def path_of(text: str) -> Path:
    text = unglued(text).strip()
    if not text or "\0" in text:
        raise Trouble("Say which file.")
    return existing_path(text) or Path(os.path.expanduser(text))  # noqa: PTH111


def read_file(path: Path) -> bytes:
    # The database is locked meanwhile, so nothing may wait on a pipe.
    require_plain_file(path)
    try:
        with path.open("rb") as file:
            return file.read(MAX_BYTES + 1)
    except OSError as error:
        raise Trouble(f"Cannot read {path} ({error.strerror}).") from None


def _located(path: Path, problems: Sequence[Problem]) -> list[str]:
    return [f"{path.name}{f', line {line}' if line else ''}: {text}" for line, text in problems]


def _refuse(path: Path, problems: Sequence[Problem]) -> None:
    if problems:
        summary = f"Nothing was imported, because of {counted(len(problems), 'problem')}."
        raise Trouble("\n".join([*_located(path, problems), summary]))


def _subject(station: Station, text: str) -> tuple[bool, str]:
    """Whether it is about a deck, and the rest of the text."""
    for word in (DECK, "cards", "collection"):
        if (rest := after(word, text)) is not None:
            return word == DECK, rest
    return not station.owning, text


@verb("import [more|deck] FILE", edits=True)
def import_(station: Station, text: str) -> None:
    """Read cards or a deck from a text or CSV file.

    It applies wholly or not at all. Each card that the file lists gets the file's count, and gains
    its tags. `import more FILE` adds to the counts instead.

    `import deck FILE [as NAME]` reads a deck. In a game without a collection, that is the default,
    and `import cards FILE` reads tags and favourites.
    """
    is_deck, text = _subject(station, text)
    if is_deck:
        _import_deck(station, *next(halves(text, "as"), (text, "")))
        return
    more = after("more", text)
    path = path_of(more or text)
    found = read_collection(read_file(path), station.card_set.names)
    _refuse(path, found.problems or [Problem(None, "it lists no cards.")] * (not found.cards))
    fewer = 0
    for name, entry in found.cards.items():
        old = station.shelf.get(CARD, name)
        if more and old.owned + entry.owned > MAX_COUNT:
            raise Trouble(f"Nothing was imported: that would make more than {MAX_COUNT} of {name}.")
        owned, favourite = entry.owned + old.owned * bool(more), old.favourite or entry.favourite
        fewer += owned < old.owned
        entry = entry._replace(owned=owned, favourite=favourite)
        station.shelf.put(CARD, name, tagged(entry, old.tag_list) if old.tags else entry)
    for note in _located(path, found.ignored):
        station.tell(note, paper.DIM)
    changed = f"{len(station.shelf.changed):,} changed" + f", {fewer:,} to fewer copies" * (
        fewer > 0
    )
    size = collection_size(station) if station.owning else ""
    station.tell(f"Imported {counted(len(found.cards), 'card')} ({changed}). {size}")


def _import_deck(station: Station, file: str, name: str) -> None:
    path = path_of(file)
    data = read_file(path)
    if name:
        name = station.free_name(DECK, name)
    else:
        name = station.spare_name(DECK, new_name(path.stem[:40], "deck's name"))
    _refuse(path, station.read_deck(name, data))
    entry = with_commented_tags(station.shelf.get(DECK, name), "the deck", decode(data))
    station.shelf.put(DECK, name, entry)
    station.store(DECK, name, saved=not station.problems(name))
    station.open(DECK, name)
    station.tell(f"Imported {name} as a {station.standing(name)}.")


@verb("export [deck [DECK] to] [FILE]")
def export(station: Station, text: str) -> None:
    """Write your cards or a deck to a file, or print them.

    A name that ends in .csv gives a spreadsheet, and any other gives text. Both keep tags and
    favourites. With no file it prints text, and `export csv` prints CSV.

    In a game without a collection, the open deck is the default, and `export cards FILE` writes
    tags and favourites.
    """
    is_deck, text = _subject(station, text)
    if is_deck:
        readings = [*halves(text, "to")] or [(text, "") if _is_deck(station, text) else ("", text)]
        what, text = first_reading(readings, lambda deck, file: (station.deck_name(deck), file))
        if text.lower().rpartition(".")[2] == "csv":
            raise Trouble("A deck is exported as text. Give the file a name that ends in .txt.")
        marks = tag_comment("the deck", station.shelf.get(DECK, what))
        data = (station.deck_text(what) + station.deck_comments(what) + marks).encode()
    else:
        text, stored = after("to", text) or text, station.shelf.all(CARD)
        cards = {name: stored[name] for name in station.card_set.names if name in stored}
        what, title = counted(len(cards), "card"), f"{station.card_set.name} collection"
        as_csv = text.lower().rpartition(".")[2] == "csv"
        data = write_csv(cards) if as_csv else write_text(title, cards)
    if text.lower() in ("", "csv", "text", "-"):
        station.file = data
        return
    path = path_of(text).resolve()  # so that a link is followed and not replaced
    require_plain_file(path)
    if path.is_relative_to(station.database.path.parent.resolve()) and path.exists():
        raise Trouble(f"{path} is among facedown's own files. Export to another name.")
    station.confirm([f"{path} exists, and would be replaced."] * path.exists())
    write_whole(path, data)
    station.tell(f"Exported {what} to {path}.")
    strays = [name for name in station.shelf.all(CARD) if not station.exists(CARD, name)]
    if strays and not is_deck:
        station.tell(f"Left out, as this card set lacks them: {some(strays)}.", paper.NOTE)


def _is_deck(station: Station, text: str) -> bool:
    return bool(station.index(DECK).exactly(text))
