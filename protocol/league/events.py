"""What a league's records say, after the first."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, NamedTuple, Self

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from facedown.engines.questions import Answer
from facedown.protocol.encoding import array, blob, fields, pack, typed
from facedown.protocol.errors import Malformed
from facedown.protocol.hashing import SIZE
from facedown.protocol.league.file_format import (
    SIGNATURE_SIZE,
    Key,
    is_signature,
    key_of,
    signature,
)
from facedown.protocol.league.names import MAX_REASON, read_text, tidied
from facedown.protocol.proofs.group import read_point
from facedown.protocol.records import raw_key
from facedown.protocol.referee import Referee
from facedown.protocol.safe_text import MAX_NAME
from facedown.protocol.steps.base import read_answer

Deck = bytes | Answer | None  # a fingerprint, the answer that picks a fighter, or a free choice
Pair = tuple[Key, Key | None]  # a bye has no second player


class How(StrEnum):
    """What decided a table. Only the first three can decide a game."""

    PLAYED = "played"
    FORFEIT = "forfeit"
    FOUL = "foul"
    BYE = "bye"
    NO_SHOW = "no-show"
    DROP = "drop"
    TIME = "time"
    RULING = "ruling"


class Place(NamedTuple):
    """Of a game in its league. Each counts from 1."""

    round: int
    table: int
    game: int

    def __str__(self) -> str:
        return f"round {self.round}, table {self.table}, game {self.game}"


@dataclass(frozen=True)
class Registration:
    """A player's entry, which that player signs for this league alone."""

    key: Key
    name: str
    deck: Deck
    signature: bytes

    @classmethod
    def sign(cls, league: bytes, key: Ed25519PrivateKey, name: str, deck: Deck) -> Self:
        entered = key_of(key), tidied(name), deck
        return cls(*entered, signature(key, "registration", pack([league, *entered])))

    def is_signed_for(self, league: bytes) -> bool:
        body = pack([league, self.key, self.name, self.deck])
        return is_signature(self.signature, self.key, "registration", body)


@dataclass(frozen=True)
class Drop:
    key: Key


@dataclass(frozen=True)
class Pairing:
    round: int
    tables: tuple[Pair, ...]


@dataclass(frozen=True)
class Admission:
    place: Place
    match: bytes


@dataclass(frozen=True)
class Result:
    place: Place
    winner: Key | None  # None for a draw
    how: How
    digest: bytes  # the one that a closing covers

    @classmethod
    def of(cls, referee: Referee) -> Self | None:
        """None unless it is a league's game that has ended. Whoever fouls has lost."""
        game, result, foul = referee.header.terms.league, referee.result, referee.foul
        if not (game and result):
            return None
        seat = 1 - foul.seat if foul else result.winner
        return cls(
            Place(game.round, game.table, game.game),
            None if seat is None else game.keys[seat],
            How.FOUL if foul else How.FORFEIT if referee.forfeit else How.PLAYED,
            referee.envelope(0, b"").digest,
        )


@dataclass(frozen=True)
class NoShow:
    place: Place
    absent: tuple[Key, ...]  # one player, or both


@dataclass(frozen=True)
class TimeUp:
    round: int
    table: int


@dataclass(frozen=True)
class Ruling:
    round: int
    table: int
    losers: tuple[Key, ...]  # one player, both, or neither for a draw
    reason: str


Event = Registration | Drop | Pairing | Admission | Result | NoShow | TimeUp | Ruling

_KINDS: dict[str, type[Event]] = {
    "registration": Registration,
    "drop": Drop,
    "pairing": Pairing,
    "admission": Admission,
    "result": Result,
    "no-show": NoShow,
    "time-up": TimeUp,
    "ruling": Ruling,
}


def _count(value: object) -> int:
    if (number := typed(value, int, "a round, table or game")) < 1:
        raise Malformed("rounds, tables and games count from 1")
    return number


def _player(value: object) -> Key:
    return blob(value, SIZE, "a player's key")


def _player_or_none(value: object) -> Key | None:
    return None if value is None else _player(value)


def _players(value: object) -> tuple[Key, ...]:
    return tuple(map(_player, typed(value, tuple, "the players")))


def _tables(value: object) -> tuple[Pair, ...]:
    pairs = (array(each, 2, "a table") for each in typed(value, tuple, "the tables"))
    return tuple((_player(first), _player_or_none(second)) for first, second in pairs)


def _deck(value: object) -> Deck:
    if isinstance(value, bytes):
        return read_point(value, "the fingerprint")
    return None if value is None else read_answer(value)


def _how(value: object) -> How:
    if value not in (How.PLAYED, How.FORFEIT, How.FOUL):
        raise Malformed("a game is decided by play, a forfeit or a foul")
    return How(str(value))


_READERS: dict[str, Callable[[object], Any]] = {
    "key": raw_key,
    "name": lambda value: read_text(value, MAX_NAME, "a name"),
    "deck": _deck,
    "signature": lambda value: blob(value, SIGNATURE_SIZE, "the player's signature"),
    "round": _count,
    "table": _count,
    "tables": _tables,
    "place": lambda value: Place(*map(_count, array(value, 3, "the game's place"))),
    "match": lambda value: blob(value, SIZE, "the match id"),
    "winner": _player_or_none,
    "how": _how,
    "digest": lambda value: blob(value, SIZE, "the digest"),
    "absent": _players,
    "losers": _players,
    "reason": lambda value: read_text(value, MAX_REASON, "the reason"),
}


def kind_of(event: Event) -> str:
    return next(name for name, kind in _KINDS.items() if isinstance(event, kind))


def read_event(kind: str, contents: object) -> Event:
    """The contents are an event's `vars`, unpacked. Raises Malformed."""
    if kind not in _KINDS:
        raise Malformed("the record is of no known kind")
    found = fields(contents, {*_KINDS[kind].__dataclass_fields__}, f"the {kind}")
    return _KINDS[kind](**{name: _READERS[name](value) for name, value in found.items()})
