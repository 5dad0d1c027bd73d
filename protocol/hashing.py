"""The tagged hash, and the seals and coins that are built on it."""

from collections.abc import Callable, Sequence
from hashlib import sha512
from itertools import count
from typing import NamedTuple

from facedown.engines.questions import Seat

SIZE = 32  # of every hash, salt, nonce and coin value

Entropy = Callable[[int], bytes]  # the system's generator, except in tests


class Tags(NamedTuple):
    """A family of hashes. Each log format has its own, and so has the wire."""

    prefix: bytes

    def tag(self, purpose: str) -> bytes:
        return self.prefix + purpose.encode()

    def to_sign(self, purpose: str, body: bytes) -> bytes:
        return self.tag(purpose) + b"\0" + body

    def wide_hash(self, purpose: str, *fields: bytes | int) -> bytes:
        parts: list[bytes] = []
        for field in (self.tag(purpose), *fields):
            data = field.to_bytes(8) if isinstance(field, int) else field
            parts += len(data).to_bytes(4), data
        return sha512(b"".join(parts)).digest()

    def hash(self, purpose: str, *fields: bytes | int) -> bytes:
        return self.wide_hash(purpose, *fields)[:SIZE]

    def seal(self, match: bytes, seat: Seat, step: int, salt: bytes, choice: bytes) -> bytes:
        """A seal names its match, seat and step, so a mirrored or replayed one will not open."""
        return self.hash("seal", match, seat, step, salt, choice)

    def coin_seed(self, match: bytes, number: int, values: Sequence[bytes]) -> bytes:
        return self.hash("coin", match, number, *values)


class Chance:
    """The numbers that one coin's seed gives."""

    def __init__(self, tags: Tags, seed: bytes) -> None:
        self._draws = (int.from_bytes(tags.hash("sample", seed, n)[:8]) for n in count())

    def below(self, bound: int) -> int:
        """Draws that would bias the remainder are thrown away."""
        return next(draw for draw in self._draws if draw < 2**64 - 2**64 % bound) % bound
