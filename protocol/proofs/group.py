"""The prime-order subgroup of edwards25519. Scalars are ints, and points their 32-byte encodings.

PyNaCl's addition takes points outside the subgroup, and its multiplication takes any scalar but
raises on zero or the identity, which occur in honest proofs. Every use of it goes through here.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextvars import ContextVar
from functools import cache, reduce

from nacl import bindings as sodium
from nacl.exceptions import CryptoError

from facedown.protocol.encoding import blob
from facedown.protocol.errors import Malformed
from facedown.protocol.hashing import SIZE, Entropy, Tags
from facedown.protocol.proofs.threads import in_shares

Point = bytes

ORDER = 2**252 + 27742317777372353535851937790883648493
IDENTITY: Point = (1).to_bytes(SIZE, "little")
TAGS = Tags(b"facedown/1/")  # the group's fixed points are the same in every log format
_OUTSIDE = "a point is outside the group"

# Called for each multiplication, by whoever wants to show the progress of a long proof.
on_multiply: ContextVar[Callable[[], None]] = ContextVar("on_multiply", default=lambda: None)


def scalar_bytes(scalar: int) -> bytes:
    return (scalar % ORDER).to_bytes(SIZE, "little")


def random_scalar(entropy: Entropy) -> int:
    return int.from_bytes(entropy(2 * SIZE), "little") % ORDER


def add(a: Point, b: Point) -> Point:
    return sodium.crypto_core_ed25519_add(a, b)


def subtract(a: Point, b: Point) -> Point:
    return sodium.crypto_core_ed25519_sub(a, b)


def total(points: Iterable[Point]) -> Point:
    return reduce(add, points, IDENTITY)


def times_base(scalar: int) -> Point:
    if scalar % ORDER == 0:
        return IDENTITY
    return sodium.crypto_scalarmult_ed25519_base_noclamp(scalar_bytes(scalar))


def times(scalar: int, point: Point) -> Point:
    on_multiply.get()()
    if scalar % ORDER == 0 or point == IDENTITY:
        return IDENTITY
    return sodium.crypto_scalarmult_ed25519_noclamp(scalar_bytes(scalar), point)


def combine(scalars: Sequence[int], points: Sequence[Point], base: int) -> Point:
    """The sum of each scalar times its point, and `base` times the base point."""
    terms = list(zip(scalars, points, strict=True))
    return reduce(add, in_shares(_sum, terms) if terms else (), times_base(base))


def _sum(terms: Sequence[tuple[int, Point]]) -> Point:
    return reduce(add, (times(scalar, point) for scalar, point in terms))


def cancels(terms: Mapping[Point, int], base: int) -> bool:
    """Whether `combine` gives the identity, for points that are not yet checked. Raises Malformed.

    libsodium multiplies only a point that `read_points` would take, and half its time goes on that.
    """
    for point, scalar in terms.items():
        if scalar % ORDER == 0 or point == IDENTITY:  # which `times` does not show to libsodium
            read_points(point)
    try:
        return combine([*terms.values()], [*terms], base) == IDENTITY
    except CryptoError:
        raise Malformed(_OUTSIDE) from None


def hash_to_point(purpose: str, *fields: bytes | int) -> Point:
    """A point whose logarithm nobody knows. The hash is what keeps related inputs unrelated."""
    return sodium.crypto_core_ed25519_from_uniform(TAGS.hash(purpose, *fields))


@cache
def generator(index: int) -> Point:
    return hash_to_point("generator", index)


def _pieces(data: bytes) -> list[bytes]:
    return [data[start : start + SIZE] for start in range(0, len(data), SIZE)]


def read_points(data: bytes, *, check: bool = True) -> list[Point]:
    points = _pieces(data)
    if check and not all(map(sodium.crypto_core_ed25519_is_valid_point, points)):
        raise Malformed(_OUTSIDE)
    return points


def read_point(value: object, what: str) -> Point:
    return read_points(blob(value, SIZE, what))[0]


def read_scalars(data: bytes) -> list[int]:
    scalars = [int.from_bytes(piece, "little") for piece in _pieces(data)]
    if any(scalar >= ORDER for scalar in scalars):
        raise Malformed("a scalar is not below the group's order")
    return scalars


def scalars_bytes(scalars: Iterable[int]) -> bytes:
    return b"".join(map(scalar_bytes, scalars))
