"""Opens the station for a card set, and gives its saved decks to the commands that play them."""

from collections.abc import Iterator
from contextlib import closing, contextmanager

from facedown.cli.station.deck_games.station import DeckGameStation
from facedown.cli.station.muster.station import MusterStation
from facedown.cli.station.parsing import some
from facedown.cli.station.station import DECK, Station, Status
from facedown.cli.station.storage.database import Database
from facedown.engines.cardsets.card_set import CardSet
from facedown.engines.game import Data
from facedown.engines.muster.card_set import MusterSet
from facedown.engines.muster.groups import format_key
from facedown.engines.words import typed_name
from facedown.p2p.errors import UserError
from facedown.p2p.storage.home import Home


@contextmanager
def open_station(home: Home, card_set: CardSet) -> Iterator[Station]:
    with closing(Database(home)) as database:
        if isinstance(card_set, MusterSet):
            yield MusterStation(card_set, database)
        else:
            yield DeckGameStation(card_set, database)


def saved_deck_names(home: Home, card_set: CardSet) -> list[str]:
    """Those that can be submitted."""
    if not Database.exists(home):
        return []
    with open_station(home, card_set) as station:
        return [n for n in sorted(station.set_store.all(DECK)) if station.status(n) is Status.DECK]


def saved_format(home: Home, card_set: CardSet, name: str) -> dict[str, Data] | None:
    """A match's options for a Format that the player gave the station in a file."""
    if not (isinstance(card_set, MusterSet) and Database.exists(home)):
        return None
    with closing(Database(home)) as database:
        for each in MusterStation(card_set, database).formats().values():
            if format_key(each.name) == format_key(name[:200]):
                return {"format": each.as_table()}
    return None


def saved_deck_text(home: Home, card_set: CardSet, name: str) -> str | None:
    """The deck as a file that `deck check` reads. Raises UserError for a draft or a Deck Plan."""
    if not Database.exists(home):
        return None
    with open_station(home, card_set) as station:
        deck = {typed_name(n): n for n in station.set_store.all(DECK)}.get(typed_name(name[:200]))
        if deck is None:
            return None
        where = f"`facedown station {card_set.game}`"
        if station.status(deck) is Status.PLAN:
            lacking = some(station.missing(DECK, deck))
            raise UserError(
                f'"{deck}" is a Deck Plan, which cannot be played: you do not own {lacking}. '
                f"In {where}, open it and type `missing`."
            )
        if station.status(deck) is Status.DRAFT:
            advice = f'"{deck}" is a draft, which cannot be played. In {where}, open it and `save`.'
            raise UserError("\n".join([advice, *station.problems(deck)[:5]]))
        return station.deck_text(deck)
