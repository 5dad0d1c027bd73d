"""The two hellos that open a match, and the terms in the host's."""

import secrets
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal, Self

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey

from facedown.engines.catalog import new_game
from facedown.engines.game import Game, Unsupported
from facedown.engines.questions import Seat
from facedown.protocol.encoding import blob, fields, pack, typed, unpack
from facedown.protocol.errors import Malformed
from facedown.protocol.hashing import SIZE, Entropy, tagged_hash
from facedown.protocol.records import Kind, Record, public_key

MAX_NAME = 40
MAX_CLOCK = 24 * 3600 * 1000

Clock = Literal["off", "standard"] | int  # a number is milliseconds for each decision


@dataclass(frozen=True)
class Terms:
    game: str
    rules: int
    options: Mapping[str, object]
    clock: Clock

    def new_game(self) -> Game:
        return new_game(self.game, self.rules, self.options)

    def as_map(self) -> dict[str, object]:
        return {**vars(self), "cards": None}

    @classmethod
    def read(cls, value: object) -> Self:
        """Raises Unsupported for terms that a later release might write."""
        found: dict[str, object] = typed(value, dict, "the terms")
        game = typed(found.get("game"), str, "the game")[:40]
        rules = typed(found.get("rules"), int, "the rules version")
        options: dict[str, object] = typed(found.get("options"), dict, "the options")
        new_game(game, rules, options)
        clock = found.get("clock")
        if found.keys() == {"game", "rules", "options", "clock", "cards"} and (
            found["cards"] is None
        ):
            if clock == "off":
                return cls(game, rules, options, "off")
            if clock == "standard":
                return cls(game, rules, options, "standard")
            if type(clock) is int and 0 < clock <= MAX_CLOCK:
                return cls(game, rules, options, clock)
        raise Unsupported("the match has terms that this facedown cannot read")


@dataclass(frozen=True)
class Hello:
    record: Record
    key: Ed25519PublicKey
    name: str  # as its sender chose it: not yet safe to print
    basis: object  # the terms in seat 0's, and the hash of that hello in seat 1's

    @classmethod
    def read(cls, record: Record, seat: Seat) -> Self:
        """Raises Malformed."""
        if record.kind is not Kind.HELLO:
            raise Malformed("a hello is missing")
        basis = "host" if seat else "terms"
        found = fields(unpack(record.body), {"seat", "key", "name", "nonce", basis}, "the hello")
        key = public_key(found["key"])
        if not record.is_signed_by(key):
            raise Malformed("the hello's signature is wrong")
        if typed(found["seat"], int, "the seat") != seat:
            raise Malformed("the hello is for the other seat")
        blob(found["nonce"], SIZE, "the nonce")
        name = typed(found["name"], str, "the name")
        if not 1 <= len(name) <= MAX_NAME:
            raise Malformed(f"the name is not 1 to {MAX_NAME} characters long")
        return cls(record, key, name, found[basis])


def host_hello(
    key: Ed25519PrivateKey, name: str, terms: Terms, entropy: Entropy = secrets.token_bytes
) -> Record:
    """Sign a fresh one for each connection: a reused hello could start one match twice."""
    return _hello(key, name, {"seat": 0, "nonce": entropy(SIZE), "terms": terms.as_map()})


def guest_hello(
    key: Ed25519PrivateKey, name: str, host: Record, entropy: Entropy = secrets.token_bytes
) -> Record:
    answers = tagged_hash("hello", host.encode())
    return _hello(key, name, {"seat": 1, "nonce": entropy(SIZE), "host": answers})


def _hello(key: Ed25519PrivateKey, name: str, rest: dict[str, object]) -> Record:
    body = pack({"key": key.public_key().public_bytes_raw(), "name": name, **rest})
    return Record.sign(Kind.HELLO, body, key)


@dataclass(frozen=True)
class Header:
    hellos: tuple[Hello, Hello]
    terms: Terms
    match: bytes

    @classmethod
    def read(cls, first: Record, second: Record) -> Self:
        """Raises Malformed, or Unsupported once both hellos are known to be unaltered."""
        host, guest = Hello.read(first, 0), Hello.read(second, 1)
        if guest.basis != tagged_hash("hello", first.encode()):
            raise Malformed("the guest's hello answers a different host's")
        if host.key == guest.key:
            raise Malformed("both seats have the same key")
        match = tagged_hash("match", first.encode(), second.encode())
        return cls((host, guest), Terms.read(host.basis), match)

    @property
    def records(self) -> list[Record]:
        return [hello.record for hello in self.hellos]
