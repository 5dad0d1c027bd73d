"""The commands that change which cards a player owns."""

from facedown.cli.station.parsing import Index, Tokens, Unknown, after, some
from facedown.cli.station.reply import Reply, told
from facedown.cli.station.session import Session, verb
from facedown.cli.station.station import CARD, DECK, Station
from facedown.cli.station.storage.set_store import BLANK, Key
from facedown.cli.station.verbs.browse import offer
from facedown.cli.terminal import tables
from facedown.engines.decklists.forms import MAX_COUNT, barest, read_count
from facedown.engines.decklists.results import BadLine
from facedown.engines.wording import counted
from facedown.p2p.errors import UserError

ALL = MAX_COUNT + 1  # the count of "all Raider"


def with_count(text: Tokens, names: Index[Key]) -> tuple[Tokens, int | None]:
    """An item such as "3 Raider" or "Raider x3", taken apart unless all of it is a name."""
    if names.exactly(text):
        return text, None
    if every := after("all", text):
        return every, ALL
    name, number, _ = barest(text[:200])
    try:
        return (next(text.pieces(name)), read_count(number)) if number else (text, None)
    except BadLine as bad:
        raise UserError(f"In {name}, {bad}.") from None


def counted_cards(session: Session, text: Tokens) -> list[tuple[str, int]]:
    items = (with_count(item, session.station.index(CARD)) for item in session.items(text, CARD))
    return [(session.find(name, CARD)[1], count or 1) for name, count in items]


def _set_owned(station: Station, name: str, count: int) -> None:
    if count > MAX_COUNT:
        raise UserError(f"A collection holds at most {MAX_COUNT} of {name}.")
    station.set_store.put(CARD, name, station.set_store.get(CARD, name)._replace(owned=count))


def collection_size(station: Station) -> str:
    stored = station.set_store.all(CARD)
    owned = sum(1 for name, entry in stored.items() if entry.owned and station.exists(CARD, name))
    return f"You own {owned:,} of the set's {counted(len(station.card_set.names), 'card')}."


def _new_counts(station: Station, names: list[str]) -> Reply:
    counts = [f"{name} x{station.set_store.get(CARD, name).owned}" for name in dict.fromkeys(names)]
    return told(f"Now {some(counts)}. {collection_size(station)}")


@verb("Collect", "starter", "starters", edits=True)
def starter(session: Session, text: Tokens) -> Reply:
    """Take the starter decks' cards into your collection."""
    station = session.station
    if text:
        raise UserError(
            "Type `starter` alone for the cards, or `new NAME from STARTER` for a deck."
        )
    for deck in station.card_set.decks.values():
        for name, count in deck.counts.items():
            _set_owned(station, name, max(count, station.set_store.get(CARD, name).owned))
    taken = counted(len(station.set_store.changed), "starter card")
    reply = told(f"Took {taken}. {collection_size(station)}")
    if not station.set_store.all(DECK):
        reply.tell("Next: `new NAME` starts a deck.", tables.DIM)
    return reply


@verb("Collect", "own [N] CARD, ...", "collect", edits=True)
def own(session: Session, text: Tokens) -> Reply:
    """Add cards to your collection.

    `own missing` adds what the open Deck Plan lacks, `own results` the cards of the last list,
    and `own everything` the whole set. Those three add only cards that you do not have.
    """
    station = session.station
    wholes = {
        "missing": lambda: station.missing(*session.current()),
        "results": lambda: [name for kind, name in session.numbered if kind == CARD],
        "everything": lambda: station.card_set.names,
    }
    if text.lower() in wholes and not station.index(CARD).exactly(text):
        names = [name for name in wholes[text.lower()]() if station.exists(CARD, name)]
        cards = [(name, 1) for name in names if not station.set_store.get(CARD, name).owned]
    else:
        cards = counted_cards(session, text)
    if not cards:
        raise Unknown("That names no card that you lack.")
    for name, count in cards:
        if count == ALL:
            raise UserError(f"Say how many of {name}.")
        _set_owned(station, name, station.set_store.get(CARD, name).owned + count)
    return _new_counts(station, [name for name, _ in cards])


@verb("Collect", "disown [N|all] CARD, ...", edits=True)
def disown(session: Session, text: Tokens) -> Reply:
    """Remove cards from your collection."""
    station = session.station
    strays = Index((name, (CARD, name)) for name in station.strays())
    if not station.index(CARD).exactly(text) and (lost := strays.exactly(text)):
        station.set_store.put(*lost[0][1], BLANK)
        return told(f"Forgot {lost[0][0]}, which this card set lacks.")
    cards = counted_cards(session, text)
    for name, count in cards:
        owned = station.set_store.get(CARD, name).owned
        if not owned or owned < count < ALL:
            raise UserError(f"You own {owned or 'none'} of {name}.")
        _set_owned(station, name, max(owned - count, 0))
    return _new_counts(station, [name for name, _ in cards])


@verb("Collect", "missing [DECK]")
def missing(session: Session, text: Tokens) -> Reply:
    """List the cards that a Deck Plan still needs."""
    station = session.station
    kind, name = session.find(text, *station.groups) if text else session.current()
    cards = [card for card in station.missing(kind, name) if station.exists(CARD, card)]
    reply = offer(session, CARD, cards)
    lacks = (
        f"{name} lacks {counted(len(cards), 'card')}. `own missing` adds them to your collection."
    )
    return reply.tell(lacks if cards else f"You own every card in {name}.")
