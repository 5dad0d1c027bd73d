"""The commands that read and write files: a collection, or one deck."""

import os
import re
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from facedown.cli.files import existing_path, read_up_to, require_plain_file
from facedown.cli.station.collection_file import read_collection, write_csv, write_text
from facedown.cli.station.parsing import (
    MAX_NAME,
    Tokens,
    after,
    first_reading,
    halves,
    new_name,
    some,
)
from facedown.cli.station.reply import Reply, ignored_lines, told
from facedown.cli.station.session import Session, verb
from facedown.cli.station.station import CARD, DECK, PLATOON, Station
from facedown.cli.station.storage.set_store import Entry, Key
from facedown.cli.station.tag_text import tagged, with_commented_tags
from facedown.cli.station.verbs.collection import collection_size
from facedown.cli.terminal import tables
from facedown.cli.terminal.output import warn
from facedown.engines.decklists import MAX_BYTES, Problem
from facedown.engines.decklists.forms import MAX_COUNT
from facedown.engines.file_text import decode
from facedown.engines.wording import counted
from facedown.p2p.errors import UserError
from facedown.p2p.storage.home import write_whole

_NOT_TEXT = (".xlsx", ".xls", ".ods", ".numbers", ".json", ".pdf")


def path_of(text: str) -> Path:
    text = text.strip()
    if not text or "\0" in text:
        raise UserError("Say which file.")
    return existing_path(text) or Path(os.path.expanduser(text))  # noqa: PTH111


def read_file(path: Path) -> bytes:
    # The database is locked meanwhile, so nothing may wait on a pipe.
    require_plain_file(path)
    return read_up_to(path, MAX_BYTES)


def refuse_bad_lines(path: Path, problems: Sequence[Problem]) -> None:
    if problems:
        summary = f"Nothing was imported, because of {counted(len(problems), 'problem')}."
        raise UserError("\n".join([*(each.located(path.name) for each in problems), summary]))


def subject_of(station: Station, text: Tokens) -> tuple[str, Tokens]:
    """What kind of thing the command is about, if it says, and the rest of the text."""
    words = {DECK: DECK, "cards": CARD, "collection": CARD}
    if PLATOON in station.groups:
        words |= {PLATOON: PLATOON, "platoons": PLATOON}
    for word, kind in words.items():
        if (rest := after(word, text)) is not None:
            return kind, rest
    return "" if station.has_collection else DECK, text


@verb("Files", "import [more|deck|platoons] FILE", edits=True)
def import_(session: Session, text: Tokens) -> Reply:
    """Read cards, platoons or a deck from a text, CSV or xlsx file.

    It applies wholly or not at all. Each card that the file lists gets the file's count, and gains
    its tags. `import more FILE` adds to the counts instead.

    `import deck FILE [as NAME]` reads a deck, and `import platoons FILE` every platoon in a file.
    In a game without a collection, a deck is the default, and `import cards FILE` reads tags and
    favourites.
    """
    kind, text = subject_of(session.station, text)
    if kind == DECK:
        return _import_deck(session, *next(halves(text, "as"), (text, "")))
    return _import_cards(session.station, text)


def _import_cards(station: Station, text: Tokens) -> Reply:
    more = after("more", text)
    path = path_of(more or text)
    data = read_file(path)
    if own := re.match(r"muster (deck|platoons)\b", decode(data)[:20], re.IGNORECASE):
        raise UserError(f"That is not a collection. Type `import {own[1].lower()} {text}`.")
    found = read_collection(data, station.card_set.names)
    refuse_bad_lines(
        path, found.problems or [Problem(None, "it lists no cards.")] * (not found.cards)
    )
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
    changed = f"{len(station.set_store.changed):,} changed"
    if fewer:
        changed += f", {fewer:,} to fewer copies"
    size = collection_size(station) if station.has_collection else ""
    summary = f"Imported {counted(len(found.cards), 'card')} ({changed}). {size}"
    return ignored_lines(found.ignored).tell(summary)


def _import_deck(session: Session, file: str, name: str) -> Reply:
    station = session.station
    path = path_of(file)
    data = read_file(path)
    name = station.free_name(DECK, name) if name else _name_for(station, path, data)
    problems, ignored = station.read_deck(name, data)
    refuse_bad_lines(path, problems)
    entry = with_commented_tags(station.set_store.get(DECK, name), "the deck", decode(data))
    station.set_store.put(DECK, name, entry)
    station.store(DECK, name, saved=not station.problems(name))
    session.open(DECK, name)
    return ignored_lines(ignored).tell(f"Imported {name} as a {station.status(name)}.")


def _name_for(station: Station, path: Path, data: bytes) -> str:
    """The name in the file if it is free, and otherwise the file's own."""
    with suppress(UserError):
        return station.free_name(DECK, station.name_in(data))
    return station.spare_name(DECK, new_name(path.stem[:MAX_NAME], "deck's name"))


@verb("Files", "export [DECK|PLATOON to] [FILE]")
def export(session: Session, text: Tokens) -> Reply:
    """Write your cards, a deck or platoons to a file, or print them.

    A name that ends in .csv gives a spreadsheet of your cards, and any other gives text. Both keep
    tags and favourites. With no file it prints text, and `export csv` prints CSV.

    `export deck FILE` writes the open deck, `export platoons FILE` every platoon, and
    `export missing FILE` the cards that the open Deck Plan lacks. In a game without a collection,
    the open deck is the default, and `export cards FILE` writes tags and favourites.
    """
    station = session.station
    kind, text = subject_of(station, text)
    names, file = _groups_and_file(session, kind, text) if kind != CARD else ([], text)
    as_csv, strays = file.lower().rpartition(".")[2] == "csv", dict[str, Entry]()
    if file.lower().endswith(_NOT_TEXT) or (names and as_csv):
        forms = ".txt" if names else ".txt or .csv"
        raise UserError(f"That is exported as text. Give the file a name that ends in {forms}.")
    if names:
        what, data = some([name for _, name in names]), station.exported(names).encode()
    else:
        title, stored = f"{station.card_set.name} collection", station.set_store.all(CARD)
        if station.has_collection and (rest := after("missing", file)) is not None:
            title, file = f"Missing from {session.current()[1]}", rest
            stored = dict.fromkeys(station.missing(*session.current()), Entry(owned=1))
        else:
            strays = station.strays()
        cards = {name: stored[name] for name in station.card_set.names if name in stored}
        what, file = counted(len(cards), "card"), after("to", file) or file
        data = write_csv(cards) if as_csv else write_text(title, cards, strays)
    left_out = as_csv and strays and f"Left out, as this card set lacks them: {some([*strays])}."
    if file.lower() in ("", "csv", "text", "-"):
        if left_out:
            warn(left_out)
        return Reply(file=data)
    path = path_of(file).resolve()  # so that a link is followed and not replaced
    require_plain_file(path)
    if path.is_relative_to(station.database.path.parent.resolve()) and path.exists():
        raise UserError(f"{path} is among facedown's own files. Export to another name.")
    session.confirm([f"{path} exists, and would be replaced."] * path.exists())
    write_whole(path, data)
    reply = told(f"Exported {what} to {path}.")
    return reply.tell(left_out, tables.NOTE) if left_out else reply


def _groups_and_file(session: Session, kind: str, text: Tokens) -> tuple[list[Key], Tokens]:
    """None of them if it is the collection that is meant."""
    kinds = (kind,) if kind else session.station.groups

    def read(names: Tokens, file: Tokens) -> tuple[list[Key], Tokens]:
        if names:
            return list(dict.fromkeys(session.find_all(names, *kinds))), file
        if kind == PLATOON:
            if not (every := sorted(session.station.set_store.all(PLATOON))):
                raise UserError("You have no platoons yet.")
            return [(PLATOON, name) for name in every], file
        return [(DECK, session.deck_name())] if kind else [], file

    if not kind and after("missing", text) is not None:
        return [], text
    if any(session.station.index(each).exactly(text) for each in kinds) or session.by_label(text):
        return read(text, Tokens())
    if readings := [*halves(text, "to")]:
        return first_reading(readings, read)
    # After the word for a group, a bare word is more likely a slip in its name than a file.
    is_file = not kind or not text or re.search(r"[./\\]|^(?:text|csv|-)$", text)
    return read(Tokens(), text) if is_file else read(text, Tokens())
