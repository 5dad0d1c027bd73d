"""The tagged hash, and the seals and coins that are built on it."""

from collections.abc import Callable, Sequence
from functools import cache
from hashlib import sha512
from itertools import count

from facedown.engines.questions import Seat

FORMAT_VERSION = 1
SIZE = 32  # of every hash, salt, nonce and coin value

Entropy = Callable[[int], bytes]  # the system's generator, except in tests


@cache
def tag(purpose: str) -> bytes:
    return f"facedown/{FORMAT_VERSION}/{purpose}".encode()


def wide_hash(purpose: str, *fields: bytes | int) -> bytes:
    parts: list[bytes] = []
    for field in (tag(purpose), *fields):
        data = field.to_bytes(8) if isinstance(field, int) else field
        parts += len(data).to_bytes(4), data
    return sha512(b"".join(parts)).digest()


def tagged_hash(purpose: str, *fields: bytes | int) -> bytes:
    return wide_hash(purpose, *fields)[:SIZE]


def seal_of(match: bytes, seat: Seat, step: int, salt: bytes, choice: bytes) -> bytes:
    """A seal names its match, seat and step, so a mirrored or replayed one will not open."""
    return tagged_hash("seal", match, seat, step, salt, choice)


def coin_seed(match: bytes, number: int, values: Sequence[bytes]) -> bytes:
    return tagged_hash("coin", match, number, *values)


class Chance:
    """The numbers that one coin's seed gives."""

    def __init__(self, seed: bytes) -> None:
        self._draws = (int.from_bytes(tagged_hash("sample", seed, n)[:8]) for n in count())

    def below(self, bound: int) -> int:
        """Draws that would bias the remainder are thrown away."""
        return next(draw for draw in self._draws if draw < 2**64 - 2**64 % bound) % bound
