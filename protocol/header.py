"""The two hellos that open a match, and the terms in the host's."""

import secrets
from collections.abc import Callable, Mapping
from copy import deepcopy
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, Self

from facedown.engines.cardsets.card_set import MAX_SET_BYTES, CardSet
from facedown.engines.cardsets.fields import BadCardSet
from facedown.engines.catalog import find_game
from facedown.engines.game import Game, Playthrough, Unsupported
from facedown.engines.questions import Answer, Seat
from facedown.engines.requests import FixLists, Request, Seal
from facedown.protocol.encoding import array, blob, fields, pack, typed, unpack
from facedown.protocol.errors import Malformed
from facedown.protocol.hashing import SIZE, Entropy
from facedown.protocol.logfile import FORMAT_1, FORMATS, LogFormat
from facedown.protocol.proofs.group import Point, read_point
from facedown.protocol.records import Kind, Record, public_key, raw_key
from facedown.protocol.safe_text import MAX_NAME
from facedown.protocol.steps.base import read_answer

if TYPE_CHECKING:
    from cryptography.hazmat.primitives.asymmetric.ed25519 import (
        Ed25519PrivateKey,
        Ed25519PublicKey,
    )

HOSTED_FORMAT = FORMAT_1  # every release reads it. A guest follows its host's
MAX_CLOCK = 24 * 3600 * 1000
MAX_SET_VALUES = 500_000
MIN_TIME_LIMIT = 5 * 1000
MAX_TIME_LIMIT = 30 * 24 * 3600 * 1000
_UNREADABLE = "the match has terms that this facedown cannot read"

Clock = Literal["off", "standard"] | int  # a number is milliseconds for each decision


class UnusableCards(Unsupported):
    """The card set is faulty, past the limits, or written for a later release."""


@lru_cache(maxsize=4)
def _read_card_set(reader: type[CardSet], packed: bytes, rules_version: int) -> CardSet:
    try:
        if len(packed) > MAX_SET_BYTES:
            raise BadCardSet(f"it is over {MAX_SET_BYTES} bytes.")
        return reader(unpack(packed, MAX_SET_VALUES), rules_version)
    except (BadCardSet, Malformed) as fault:
        reason = str(fault).rstrip(".")
        raise UnusableCards(f"this facedown cannot use the match's card set ({reason})") from None


def read_time_limit(value: object) -> int:
    """Raises Malformed."""
    if not MIN_TIME_LIMIT <= (limit := typed(value, int, "the time limit")) <= MAX_TIME_LIMIT:
        raise Malformed("the time limit is not from 5 seconds to 30 days")
    return limit


class Arbiter(NamedTuple):
    """A third party, whose one power is to sign that a seat did not move in time."""

    key: bytes
    limit: int  # milliseconds for each entry

    @classmethod
    def read(cls, value: object) -> Self:
        """Raises Malformed."""
        found = fields(value, {"key", "limit"}, "the arbiter")
        limit = read_time_limit(found["limit"])
        return cls(raw_key(found["key"]), limit)


class Fingerprints(NamedTuple):
    """Each seat that has a deck fingerprint proves that it plays that deck."""

    named: tuple[Point, Point] | None = None  # or else each seat states its own, or none

    @classmethod
    def read(cls, value: object) -> Self:
        """Raises Malformed."""
        if (named := fields(value, {"named"}, "the fingerprints")["named"]) is None:
            return cls()
        host, guest = (read_point(k, "a fingerprint") for k in array(named, 2, "the fingerprints"))
        return cls((host, guest))


class Registered(NamedTuple):
    """What each seat must open, in a game where what a player brings becomes public."""

    choices: tuple[Answer, Answer]

    @classmethod
    def read(cls, value: object) -> Self:
        """Raises Malformed."""
        choices = fields(value, {"choices"}, "what is registered")["choices"]
        host, guest = map(read_answer, array(choices, 2, "what is registered"))
        return cls((host, guest))


class LeagueGame(NamedTuple):
    """The one game of a league that a match may count as, and who may play it."""

    id: bytes
    round: int  # this and the next two count from 1
    table: int
    game: int  # of the series
    keys: tuple[bytes, bytes]

    @classmethod
    def read(cls, value: object) -> Self:
        """Raises Malformed."""
        found = fields(value, {"id", "round", "table", "game", "keys"}, "the league")
        place = [typed(found[n], int, f"the league's {n}") for n in ("round", "table", "game")]
        if min(place) < 1:
            raise Malformed("a league's rounds, tables and games count from 1")
        keys = array(found["keys"], 2, "the league's keys")
        host, guest = map(raw_key, keys)
        league = blob(found["id"], SIZE, "the league's id")
        return cls(league, place[0], place[1], place[2], (host, guest))


def has_secret_decks(game: Game) -> bool:
    """Whether a game that has not begun can have fingerprints."""
    return isinstance(_first_request(game), FixLists)


def _first_request(game: Game) -> Request | None:
    return Playthrough(deepcopy(game)).request


# Each is left out of a match that does not use it, so that older releases can read that match.
_OPTIONAL_TERMS: dict[str, Callable[[object], Any]] = {
    "arbiter": Arbiter.read,
    "fingerprints": Fingerprints.read,
    "registered": Registered.read,
    "league": LeagueGame.read,
}


@dataclass(frozen=True)
class Terms:
    game: str
    rules: int
    options: Mapping[str, object]
    clock: Clock
    cards: bytes | None = None  # the whole card set, packed, so that a log needs no other file
    arbiter: Arbiter | None = None
    fingerprints: Fingerprints | None = None
    registered: Registered | None = None
    league: LeagueGame | None = None

    @classmethod
    def of(cls, game: Game, options: Mapping[str, object], clock: Clock) -> Self:
        cards = pack(game.card_set.data) if game.card_set else None
        return cls(game.name, game.rules_version, options, clock, cards)

    def as_map(self) -> dict[str, object]:
        found = {name: term for name, term in vars(self).items() if name not in _OPTIONAL_TERMS}
        return found | {n: term._asdict() for n in _OPTIONAL_TERMS if (term := getattr(self, n))}

    def new_game(self) -> Game:
        """Raises Unsupported."""
        game = find_game(self.game, self.rules)
        if game.card_reader and self.cards is not None:
            card_set = _read_card_set(game.card_reader, self.cards, self.rules)
            return game(self.options, card_set, self.rules)
        if game.card_reader or self.cards is not None:
            raise Unsupported(_UNREADABLE)
        return game(self.options, None, self.rules)

    @classmethod
    def read(cls, value: object) -> Self:
        """Raises Unsupported for terms that a later release might write."""
        found: dict[str, Any] = typed(value, dict, "the terms")
        game = typed(found.get("game"), str, "the game")[:40]
        rules = typed(found.get("rules"), int, "the rules version")
        options: dict[str, object] = typed(found.get("options"), dict, "the options")
        find_game(game, rules)
        clock, cards = found.get("clock"), found.get("cards")
        timed = type(clock) is int and 0 < clock <= MAX_CLOCK
        if (
            found.keys() - _OPTIONAL_TERMS != {"game", "rules", "options", "clock", "cards"}
            or not (timed or clock in ("off", "standard"))
            or not isinstance(cards, bytes | None)
        ):
            raise Unsupported(_UNREADABLE)
        try:
            optional = {n: read(found[n]) for n, read in _OPTIONAL_TERMS.items() if n in found}
        except Malformed as fault:
            raise Unsupported(f"{_UNREADABLE} ({fault})") from None
        terms = cls(game, rules, options, found["clock"], cards, **optional)
        blank = terms.new_game()
        if terms.fingerprints and not has_secret_decks(blank):
            raise Unsupported(f"{_UNREADABLE} (the game has no secret decks to fingerprint)")
        if terms.registered and not _may_open(blank, terms.registered.choices):
            raise Unsupported(f"{_UNREADABLE} (a seat could not open what it has registered)")
        return terms


def _may_open(game: Game, choices: tuple[Answer, Answer]) -> bool:
    first = _first_request(game)
    return isinstance(first, Seal) and all(
        question.picks_deck and not question.objection(choices[question.seat])
        for question in first.questions
    )


@dataclass(frozen=True)
class Hello:
    record: Record
    raw_key: bytes
    name: str  # as its sender chose it: not yet safe to print
    basis: object  # the terms in seat 0's, and the hash of that hello in seat 1's
    format: LogFormat  # whose tags it is signed under

    @classmethod
    def read(cls, record: Record, seat: Seat, expected: LogFormat | None = None) -> Self:
        """Raises Malformed. Its signature tells its format, so no wire or journal need say."""
        if record.kind is not Kind.HELLO:
            raise Malformed("a hello is missing")
        basis = "host" if seat else "terms"
        found = fields(unpack(record.body), {"seat", "key", "name", "nonce", basis}, "the hello")
        key = raw_key(found["key"])
        formats = [expected] if expected else FORMATS.values()
        if not (signed_in := next((f for f in formats if record.is_signed_by(key, f.tags)), None)):
            raise Malformed("the hello's signature is wrong")
        if typed(found["seat"], int, "the seat") != seat:
            raise Malformed("the hello is for the other seat")
        blob(found["nonce"], SIZE, "the nonce")
        name = typed(found["name"], str, "the name")
        if not 1 <= len(name) <= MAX_NAME:
            raise Malformed(f"the name is not 1 to {MAX_NAME} characters long")
        return cls(record, key, name, found[basis], signed_in)

    @cached_property
    def key(self) -> "Ed25519PublicKey":
        return public_key(self.raw_key)


def host_hello(
    key: "Ed25519PrivateKey", name: str, terms: Terms, entropy: Entropy = secrets.token_bytes
) -> Record:
    """Sign a fresh one for each connection: a reused hello could start one match twice."""
    rest = {"seat": 0, "nonce": entropy(SIZE), "terms": terms.as_map()}
    return _hello(key, name, rest, HOSTED_FORMAT)


def guest_hello(
    key: "Ed25519PrivateKey",
    name: str,
    host: Record,
    entropy: Entropy = secrets.token_bytes,
    *,
    log_format: LogFormat = FORMAT_1,
) -> Record:
    answers = log_format.tags.hash("hello", host.encode())
    return _hello(key, name, {"seat": 1, "nonce": entropy(SIZE), "host": answers}, log_format)


def _hello(
    key: "Ed25519PrivateKey", name: str, rest: Mapping[str, object], log_format: LogFormat
) -> Record:
    body = pack({"key": key.public_key().public_bytes_raw(), "name": name, **rest})
    return Record.sign(Kind.HELLO, body, key, log_format.tags)


@dataclass(frozen=True)
class Header:
    hellos: tuple[Hello, Hello]
    terms: Terms
    match: bytes
    format: LogFormat

    @classmethod
    def read(cls, first: Record, second: Record, expected: LogFormat | None = None) -> Self:
        """Raises Malformed, or Unsupported once both hellos are known to be unaltered."""
        host = Hello.read(first, 0, expected)
        guest, tags = Hello.read(second, 1, host.format), host.format.tags
        if guest.basis != tags.hash("hello", first.encode()):
            raise Malformed("the guest's hello answers a different host's")
        if host.raw_key == guest.raw_key:
            raise Malformed("both seats have the same key")
        match = tags.hash("match", first.encode(), second.encode())
        terms = Terms.read(host.basis)
        keys = host.raw_key, guest.raw_key
        if terms.arbiter and terms.arbiter.key in keys:
            raise Malformed("the arbiter has the same key as a seat")
        if terms.league and terms.league.keys != keys:
            raise Malformed("the seats do not have the keys that the league paired")
        return cls((host, guest), terms, match, host.format)

    @property
    def records(self) -> list[Record]:
        return [hello.record for hello in self.hellos]
