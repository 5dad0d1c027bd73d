"""The commands that build a deck game's deck, and the list of all that such a game offers."""

from facedown.cli.station.deck_games.station import DeckGameStation
from facedown.cli.station.parsing import Index, Tokens, first_reading, halves, listed, pick
from facedown.cli.station.reply import Reply, legality, told
from facedown.cli.station.session import Session, verb
from facedown.cli.station.station import CARD
from facedown.cli.station.verbs import FINDING, KEEPING, OTHER, TAGGING, decks, import_export
from facedown.cli.station.verbs.collection import ALL, counted_cards, with_count
from facedown.p2p.errors import UserError


class DeckGameSession(Session):
    station: DeckGameStation
    quick_start = (
        "A first deck: `new NAME from STARTER`, `swap`, `save`. `decks` names the starters."
    )


def _taken_out(session: DeckGameSession, text: Tokens) -> list[tuple[str, int]]:
    """Names are matched among the deck's own cards, so a few letters are enough."""
    counts = session.station.counts(session.deck_name())
    held = Index((name, (CARD, name)) for name in counts)
    taken = []
    for item in listed(text, lambda part: bool(held.exactly(part))) or [Tokens()]:
        typed, count = with_count(item, held)
        numbered = None if held.exactly(typed) else session.by_number(typed)
        name = (numbered or pick(typed, "card in this deck", held))[1]
        have, count = counts.get(name, 0), count or 1
        if not have or have < count < ALL:
            raise UserError(f"The deck has {have or 'none'} of {name}.")
        taken.append((name, -min(count, have)))
        counts[name] = have - min(count, have)
    return taken


def _apply(session: DeckGameSession, changes: list[tuple[str, int]]) -> Reply:
    session.station.change(session.deck_name(), changes)
    return told(", ".join(f"{count:+} {name}" for name, count in changes))


@verb("Build", "add [N] CARD, ...", edits=True)
def add(session: DeckGameSession, text: Tokens) -> Reply:
    """Put cards in the open deck, by name or list number."""
    most = session.station.card_set.copies
    cards = counted_cards(session, text)
    return _apply(session, [(name, most if count == ALL else count) for name, count in cards])


@verb("Build", "remove [N|all] MEMBER, ...", "rm", "cut", "drop", edits=True)
def remove(session: DeckGameSession, text: Tokens) -> Reply:
    """Take cards out of the open deck."""
    return _apply(session, _taken_out(session, text))


@verb("Build", "swap [N|all] MEMBER for CARD", "replace", edits=True)
def swap(session: DeckGameSession, text: Tokens) -> Reply:
    """Change one card for another, in one step."""

    def read(old: Tokens, new: Tokens) -> list[tuple[str, int]]:
        taken = _taken_out(session, old)
        typed, count = with_count(new, session.station.index(CARD))
        return [*taken, (session.find(typed, CARD)[1], count or -sum(n for _, n in taken))]

    cuts = [*halves(text, "for", "with")] or [(text, Tokens())]
    return _apply(session, first_reading(cuts, read))


@verb("Build", "check [DECK]")
def check(session: DeckGameSession, text: Tokens) -> Reply:
    """Say whether a deck is legal, and if not, why."""
    name = session.deck_name(text)
    return legality(name, session.station.problems(name))


VERBS = (
    *FINDING,
    *(decks.new, *KEEPING, decks.rename),
    *(add, remove, swap, check),
    *(*TAGGING, import_export.import_, import_export.export, *OTHER),
)
