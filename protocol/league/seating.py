"""What a league needs to know of a match, small enough to keep for every game at once."""

from dataclasses import dataclass
from typing import Self

from facedown.protocol.encoding import pack
from facedown.protocol.header import Header, LeagueGame, Terms
from facedown.protocol.league.events import Deck, Place, Result
from facedown.protocol.league.file_format import TAGS
from facedown.protocol.referee import Referee


def hash_of(terms: Terms) -> bytes:
    return TAGS.hash("terms", pack(terms.as_map()))


@dataclass(frozen=True, slots=True)
class Seating:
    game: LeagueGame
    names: tuple[str, ...]
    decks: tuple[Deck, Deck]  # that the terms hold each seat to
    terms_hash: bytes

    @classmethod
    def of(cls, header: Header) -> Self | None:
        if not (terms := header.terms).league:
            return None
        named = terms.fingerprints and terms.fingerprints.named
        decks = terms.registered.choices if terms.registered else named or (None, None)
        return cls(terms.league, tuple(each.name for each in header.hellos), decks, hash_of(terms))

    @property
    def place(self) -> Place:
        return Place(self.game.round, self.game.table, self.game.game)


@dataclass(frozen=True, slots=True)
class GameLog:
    seating: Seating
    result: Result | None  # of this log alone, whatever other copies show

    @classmethod
    def of(cls, referee: Referee) -> Self | None:
        seating = Seating.of(referee.header)
        return cls(seating, Result.of(referee)) if seating else None
