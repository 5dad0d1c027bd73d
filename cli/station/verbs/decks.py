"""The commands that start, open, save, copy and delete decks and platoons, and undo edits."""

from dataclasses import replace

from facedown.cli.station.parsing import Index, Tokens, after, first_reading, halves, pick
from facedown.cli.station.reply import Reply, told
from facedown.cli.station.session import Session, verb
from facedown.cli.station.station import DECK, FORMAT, Station, Status
from facedown.cli.station.storage.set_store import BLANK, Key, Opened
from facedown.cli.terminal import tables
from facedown.cli.terminal.output import EXIT_ILLEGAL
from facedown.engines.wording import counted
from facedown.engines.words import typed_name
from facedown.p2p.errors import UserError

STARTER = "starter"


def _starters(station: Station) -> Index[Key]:
    return Index((name, (STARTER, name)) for name in station.card_set.decks)


def _start(session: Session, name: str, source: Key | None) -> Reply:
    station = session.station
    suggested = f"My {source[1]}" if source else "Untitled"
    name = station.free_name(DECK, name) if name else station.spare_name(DECK, suggested)
    if source and source[0] == DECK:
        station.store(DECK, name, **station.body(*source) | {"saved": False})
    else:
        station.start(name, source[1] if source else None)
    session.open(DECK, name)
    return told(f"Started {name}{f' from {source[1]}' if source else ''}.")


@verb("Decks", "new [NAME] [from STARTER|DECK]", "create", edits=True)
def new(session: Session, text: Tokens) -> Reply:
    """Start a deck: empty, or from a starter or another."""
    station = session.station

    def read(name: str, source: str) -> tuple[str, Key | None]:
        try:
            return name, pick(source, "deck", _starters(station), station.index(DECK))
        except UserError as error:
            starters = ", ".join(station.card_set.decks)
            hint = f'The starters are {starters}. Put quotes round a name that has "from" in it.'
            raise UserError(f"{error} {hint}") from None

    text = text if (rest := after(DECK, text)) is None else rest
    readings = [*halves(text, "from")]
    return _start(session, *(first_reading(readings, read) if readings else (text, None)))


@verb("Decks", "open DECK|PLATOON|STARTER", "edit", "use", edits=True)
def open_(session: Session, text: Tokens) -> Reply:
    """Work on something. A starter is copied first."""
    station = session.station
    starters = _starters(station)
    own = [station.index(kind) for kind in station.groups]
    if starters.exactly(text) or (starters.partly(text) and not any(i.partly(text) for i in own)):
        return replace(_start(session, "", pick(text, "starter", starters)), redraws=True)
    session.open(*session.find(text, *station.groups))
    return Reply(redraws=True)


@verb("Decks", "close", edits=True)
def close(session: Session, text: Tokens) -> Reply:
    """Put away what is open. Every edit is stored already."""
    name, session.opened = session.current()[1], Opened()
    return told(f"Closed {name}.")


def rename_group(session: Session, kind: str, old: str, new: str) -> str:
    station = session.station
    entry = station.set_store.get(kind, old)
    station.set_store.put(kind, old, BLANK)
    name = station.free_name(kind, new)
    station.set_store.put(kind, name, entry)
    session.renamed(kind, old, name)
    if session.opened[:2] == (kind, old):
        session.opened = session.opened._replace(name=name)
    return name


def with_new_name(session: Session, text: Tokens) -> tuple[Key, str]:
    """From "OLD to NEW", or from a new name alone for what is open."""

    def read(old: Tokens, name: str) -> tuple[Key, str]:
        return session.find(old, *session.station.groups) if old else session.current(), name

    return first_reading([*halves(text, "to", "as")] or [(Tokens(), text)], read)


@verb("Decks", "rename [DECK] to NAME", "name", edits=True)
def rename(session: Session, text: Tokens) -> Reply:
    """Rename a deck."""
    (kind, old), name = with_new_name(session, text)
    return told(f"Renamed {old} to {rename_group(session, kind, old, name)}.")


@verb("Decks", "copy [DECK|PLATOON] as NAME", "duplicate", edits=True)
def copy(session: Session, text: Tokens) -> Reply:
    """Make a copy, to change without changing the first."""
    (kind, old), name = with_new_name(session, text)
    name = session.station.free_name(kind, name)
    session.station.set_store.put(kind, name, session.station.set_store.get(kind, old))
    if kind == DECK or session.opened[:2] == (kind, old):
        session.open(kind, name)
    return told(f"Copied {old} as {name}.")


@verb("Decks", "save [NAME]", edits=True)
def save(session: Session, text: Tokens) -> Reply:
    """Make the open draft a saved deck, for --deck NAME.

    Every edit is stored as you make it, so a draft is never lost. With a name, a draft is renamed
    and a deck that is saved already is copied.
    """
    station = session.station
    wanted = after("as", text) or text
    if (opened := session.current())[0] != DECK:
        name = rename_group(session, *opened, wanted) if wanted else opened[1]
        return told(f"{name} is stored. Open a deck, and then `add` it.")
    name, reply = opened[1], Reply()
    if wanted and wanted != name and station.body(DECK, name).get("saved"):
        reply = copy.action(session, Tokens("as", *wanted.tokens))
    elif wanted:
        rename_group(session, DECK, name, wanted)
    name, reply.redraws = session.deck_name(), False
    if problems := station.problems(name):
        reply.code = EXIT_ILLEGAL
        reply.add(tables.violations(problems))
        return reply.tell(f"{name} cannot be saved as a deck yet. It is kept as a draft.")
    station.store(DECK, name, saved=True)
    session.warned_of = ""
    if typed_name(name) in map(typed_name, station.card_set.decks):
        reply.tell(f"Saved {name}, but a starter has that name now. To play it, `rename` it.")
    elif station.status(name) is Status.PLAN:
        lacking = counted(len(station.missing(DECK, name)), "card")
        reply.tell(f"Saved {name} as a Deck Plan: `missing` lists the {lacking} that you lack.")
    elif problems := station.play_problems(name):
        reply.tell(f"Saved {name}, but it does not pass its Format yet:")
        reply.add(tables.violations(problems))
    else:
        reply.tell(f"Saved {name}. Play it with:", tables.GOOD)
        reply.lines.append([("", f"  {station.play_command(name)}")])
    return reply


@verb("Decks", "delete DECK|PLATOON", edits=True)
def delete(session: Session, text: Tokens) -> Reply:
    """Delete something, or a Format of your own. `undo` brings it back."""
    station = session.station
    kind, name = session.find(
        text, *station.groups, *[FORMAT] * bool(station.set_store.all(FORMAT))
    )
    station.set_store.put(kind, name, BLANK)
    session.renamed(kind, name, None)
    return told(f"Deleted the {kind} {name}. `undo` brings it back.")


def _undo_or_redo(session: Session, text: Tokens, *, redo: bool) -> Reply:
    station = session.station
    if text:
        raise UserError("Undo and redo take one edit at a time, with nothing after the word.")
    what = station.set_store.undo_or_redo(redo=redo)
    station.require_whole()
    if not session.has_open:
        back = [each for each in station.set_store.changed if each[0] in station.groups]
        back = sorted(each for each in back if station.exists(*each))
        earlier = session.opened_before if station.exists(*session.opened_before[:2]) else Opened()
        session.opened = Opened(*back[0]) if back else earlier
    return told(f"{'Redid' if redo else 'Undid'}: {what}")


@verb("Other", "undo", edits=True)
def undo(session: Session, text: Tokens) -> Reply:
    """Take back the last edit, even one from an earlier day."""
    return _undo_or_redo(session, text, redo=False)


@verb("Other", "redo", edits=True)
def redo(session: Session, text: Tokens) -> Reply:
    """Put back what undo took."""
    return _undo_or_redo(session, text, redo=True)


@verb("Other", "history")
def history(session: Session, text: Tokens) -> Reply:
    """List the edits that undo would take back, latest first."""
    edits = session.station.set_store.history()
    reply = Reply(objects=[{"text": what} for what in edits])
    for what in edits[: session.page] or ["There are no edits to undo."]:
        reply.tell(what)
    return reply
