"""The commands that start, open, save, copy and delete decks and platoons, and undo edits."""

from facedown.cli.station.parsing import Index, after, first_reading, halves, pick
from facedown.cli.station.station import DECK, FORMAT, Standing, Station
from facedown.cli.station.storage.set_store import BLANK, Key, Opened
from facedown.cli.station.verbs import verb
from facedown.cli.terminal import tables
from facedown.cli.terminal.output import EXIT_ILLEGAL
from facedown.engines.wording import counted
from facedown.engines.words import typed_name
from facedown.p2p.errors import UserError

STARTER = "starter"


def _starters(station: Station) -> Index[Key]:
    return Index((name, (STARTER, name)) for name in station.card_set.decks)


def _start(station: Station, name: str, source: Key | None) -> None:
    suggested = f"My {source[1]}" if source else "Untitled"
    name = station.free_name(DECK, name) if name else station.spare_name(DECK, suggested)
    if source and source[0] == DECK:
        station.store(DECK, name, **station.body(*source) | {"saved": False})
    else:
        station.start(name, source[1] if source else None)
    station.open(DECK, name)
    station.tell(f"Started {name}{f' from {source[1]}' if source else ''}.")


def new_deck(station: Station, text: str) -> None:
    def read(name: str, source: str) -> tuple[str, Key | None]:
        try:
            return name, pick(source, "deck", _starters(station), station.index(DECK))
        except UserError as error:
            starters = ", ".join(station.card_set.decks)
            hint = f'The starters are {starters}. Put quotes round a name that has "from" in it.'
            raise UserError(f"{error} {hint}") from None

    text = text if (rest := after(DECK, text)) is None else rest
    readings = [*halves(text, "from")]
    _start(station, *(first_reading(readings, read) if readings else (text, None)))


@verb("new [NAME] [from STARTER|DECK]", "create", edits=True)
def new(station: Station, text: str) -> None:
    """Start a deck: empty, or from a starter or another."""
    new_deck(station, text)


@verb("open DECK|PLATOON|STARTER", "edit", "use", edits=True)
def open_(station: Station, text: str) -> None:
    """Work on something. A starter is copied first."""
    starters = _starters(station)
    own = [station.index(kind) for kind in station.groups]
    if starters.exactly(text) or (starters.partly(text) and not any(i.partly(text) for i in own)):
        _start(station, "", pick(text, "starter", starters))
    else:
        station.open(*station.find(text, *station.groups))
    station.redraws = True


@verb("close", edits=True)
def close(station: Station, text: str) -> None:
    """Put away what is open. Every edit is stored already."""
    station.tell(f"Closed {station.current()[1]}.")
    station.opened = Opened()


def rename_group(station: Station, kind: str, old: str, text: str) -> str:
    entry = station.set_store.get(kind, old)
    station.set_store.put(kind, old, BLANK)
    name = station.free_name(kind, text)
    station.set_store.put(kind, name, entry)
    station.renamed(kind, old, name)
    if station.opened[:2] == (kind, old):
        station.opened = station.opened._replace(name=name)
    return name


def with_new_name(station: Station, text: str) -> tuple[Key, str]:
    """From "OLD to NEW", or from a new name alone for what is open."""

    def read(old: str, name: str) -> tuple[Key, str]:
        return station.find(old, *station.groups) if old else station.current(), name

    return first_reading([*halves(text, "to", "as")] or [("", text)], read)


@verb("rename [DECK] to NAME", "name", edits=True)
def rename(station: Station, text: str) -> None:
    """Rename a deck."""
    (kind, old), name = with_new_name(station, text)
    station.tell(f"Renamed {old} to {rename_group(station, kind, old, name)}.")


@verb("copy [DECK|PLATOON] as NAME", "duplicate", edits=True)
def copy(station: Station, text: str) -> None:
    """Make a copy, to change without changing the first."""
    (kind, old), name = with_new_name(station, text)
    name = station.free_name(kind, name)
    station.set_store.put(kind, name, station.set_store.get(kind, old))
    if kind == DECK or station.opened[:2] == (kind, old):
        station.open(kind, name)
    station.tell(f"Copied {old} as {name}.")


@verb("save [NAME]", edits=True)
def save(station: Station, text: str) -> None:
    """Make the open draft a saved deck, for --deck NAME.

    Every edit is stored as you make it, so a draft is never lost. With a name, a draft is renamed
    and a deck that is saved already is copied.
    """
    wanted = after("as", text) or text
    if (opened := station.current())[0] != DECK:
        name = rename_group(station, *opened, wanted) if wanted else opened[1]
        station.tell(f"{name} is stored. Open a deck, and then `add` it.")
        return
    name = opened[1]
    if wanted and wanted != name and station.body(DECK, name).get("saved"):
        copy.action(station, f"as {wanted}")
    elif wanted:
        rename_group(station, DECK, name, wanted)
    name, station.redraws = station.deck_name(), False
    if problems := station.problems(name):
        station.code = EXIT_ILLEGAL
        station.lines += tables.violations(problems)
        station.tell(f"{name} cannot be saved as a deck yet. It is kept as a draft.")
        return
    station.store(DECK, name, saved=True)
    station.warned_of = ""
    if typed_name(name) in map(typed_name, station.card_set.decks):
        station.tell(f"Saved {name}, but a starter has that name now. To play it, `rename` it.")
    elif station.standing(name) is Standing.PLAN:
        lacking = counted(len(station.missing(DECK, name)), "card")
        station.tell(f"Saved {name} as a Deck Plan: `missing` lists the {lacking} that you lack.")
    elif problems := station.play_problems(name):
        station.tell(f"Saved {name}, but it does not pass its Format yet:")
        station.lines += tables.violations(problems)
    else:
        station.tell(f"Saved {name}. Play it with:", tables.GOOD)
        station.lines.append([("", f"  {station.play_command(name)}")])


@verb("delete DECK|PLATOON", edits=True)
def delete(station: Station, text: str) -> None:
    """Delete something, or a Format of your own. `undo` brings it back."""
    kind, name = station.find(
        text, *station.groups, *[FORMAT] * bool(station.set_store.all(FORMAT))
    )
    station.set_store.put(kind, name, BLANK)
    station.renamed(kind, name, None)
    station.tell(f"Deleted the {kind} {name}. `undo` brings it back.")


def _retrace(station: Station, text: str, *, redo: bool) -> None:
    if text:
        raise UserError("Undo and redo take one edit at a time, with nothing after the word.")
    what = station.set_store.retrace(redo=redo)
    station.require_whole()
    if not station.exists(*station.opened[:2]):
        back = [each for each in station.set_store.changed if each[0] in station.groups]
        back = sorted(each for each in back if station.exists(*each))
        earlier = station.opened_before if station.exists(*station.opened_before[:2]) else Opened()
        station.opened = Opened(*back[0]) if back else earlier
    station.tell(f"{'Redid' if redo else 'Undid'}: {what}")


@verb("undo", edits=True)
def undo(station: Station, text: str) -> None:
    """Take back the last edit, even one from an earlier day."""
    _retrace(station, text, redo=False)


@verb("redo", edits=True)
def redo(station: Station, text: str) -> None:
    """Put back what undo took."""
    _retrace(station, text, redo=True)


@verb("history")
def history(station: Station, text: str) -> None:
    """List the edits that undo would take back, latest first."""
    edits = station.set_store.history()
    station.objects = [{"text": what} for what in edits]
    for what in edits[: station.page] or ["There are no edits to undo."]:
        station.tell(what)
