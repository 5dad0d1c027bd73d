"""A league's first record: the game and its cards, the system of pairing, and the time limits."""

import secrets
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property, partial
from typing import Self

from facedown.engines.game import Game, Unsupported
from facedown.protocol.encoding import blob, fields, typed
from facedown.protocol.errors import Malformed
from facedown.protocol.hashing import SIZE
from facedown.protocol.header import MAX_TIME_LIMIT, MIN_TIME_LIMIT, Terms, has_secret_decks
from facedown.protocol.league.file_format import Key
from facedown.protocol.league.names import MAX_TITLE, read_text
from facedown.protocol.records import raw_key

MAX_PLAYERS = 256
MAX_ROUNDS = 50  # of a Swiss
MAX_SERIES = 99


class System(StrEnum):
    SWISS = "swiss"
    ROUND_ROBIN = "round-robin"
    KNOCKOUT = "knockout"


def _within(value: object, least: int, most: int, what: str) -> int:
    if not least <= (number := typed(value, int, what)) <= most:
        raise Malformed(f"{what} must be from {least:,} to {most:,}")
    return number


def _if_given(value: object, least: int, most: int, what: str) -> int | None:
    return None if value is None else _within(value, least, most, what)


@dataclass(frozen=True)
class Rules:
    key: Key  # the league's own, which signs its file and is its games' arbiter
    name: str
    terms: Terms  # with none of the optional ones, which each game adds
    limit: int  # milliseconds for each entry
    system: System = System.SWISS
    rounds: int | None = None  # of a Swiss. None is as many as its field needs
    best_of: int = 1
    round_time: int | None = None  # milliseconds
    registered_decks: bool = True
    players: int | None = None  # at which it is full, and starts by itself
    nonce: bytes = field(default_factory=partial(secrets.token_bytes, SIZE))

    @cached_property
    def game(self) -> Game:
        """One not yet begun, to ask about its cards and decks."""
        return self.terms.new_game()

    @cached_property
    def has_fingerprints(self) -> bool:
        return self.registered_decks and has_secret_decks(self.terms.new_game())

    def as_map(self) -> dict[str, object]:
        found = {name: getattr(self, name) for name in self.__dataclass_fields__}
        return found | {"terms": self.terms.as_map(), "system": self.system.value}

    @classmethod
    def read(cls, value: object) -> Self:
        """Raises Malformed or Unsupported."""
        found = fields(value, {*cls.__dataclass_fields__}, "the rules")
        terms, system = Terms.read(found["terms"]), typed(found["system"], str, "the system")
        if system not in [*System]:
            raise Unsupported(f"this facedown has no system of pairing called {system[:40]!a}")
        if terms != Terms(terms.game, terms.rules, terms.options, terms.clock, terms.cards):
            raise Malformed("the rules hold a term that belongs to one game")
        if found["rounds"] is not None and system != System.SWISS:
            raise Malformed("only a Swiss has a set number of rounds")
        rules = cls(
            raw_key(found["key"]),
            read_text(found["name"], MAX_TITLE, "the league's name"),
            terms,
            _within(found["limit"], MIN_TIME_LIMIT, MAX_TIME_LIMIT, "the time limit"),
            System(system),
            _if_given(found["rounds"], 1, MAX_ROUNDS, "the number of rounds"),
            _within(found["best_of"], 1, MAX_SERIES, "the length of a series"),
            _if_given(found["round_time"], MIN_TIME_LIMIT, MAX_TIME_LIMIT, "the round's time"),
            typed(found["registered_decks"], bool, "whether decks are registered"),
            _if_given(found["players"], 2, MAX_PLAYERS, "the number of players"),
            blob(found["nonce"], SIZE, "the nonce"),
        )
        if not rules.game.has_play:
            raise Unsupported(f"this facedown has no leagues of {rules.game.title}")
        return rules
