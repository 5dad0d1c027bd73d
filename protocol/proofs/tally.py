"""Tally: a proof of the weighted count of the cards in some slots, which shows none of them."""

from collections.abc import Sequence
from dataclasses import dataclass

from facedown.protocol.encoding import blob
from facedown.protocol.hashing import SIZE, Entropy
from facedown.protocol.proofs import group
from facedown.protocol.proofs.challenges import Place
from facedown.protocol.proofs.group import Point, combine, scalars_bytes


def _weighted(weights: Sequence[int], values: Sequence[int]) -> int:
    return sum(weight * value for weight, value in zip(weights, values, strict=True))


@dataclass(frozen=True)
class Tally:
    """The claim that the slots' cards, each counted at its weight, come to `total`."""

    slots: Sequence[Point]
    cards: Sequence[Point]  # every card that the holder could have
    weights: Sequence[int]
    total: int

    def _challenge(self, place: Place, big_t: Point, big_w: int) -> int:
        statement = (b"".join(self.slots), b"".join(self.cards), scalars_bytes(self.weights))
        return place.challenge("e", "tally", *statement, self.total, big_t, scalars_bytes([big_w]))

    def prove(self, place: Place, counts: Sequence[int], blinding: int, entropy: Entropy) -> bytes:
        """`counts` says how many of each card there are, and `blinding` is the slots' total."""
        k0, *k = (group.random_scalar(entropy) for _ in range(len(self.cards) + 1))
        e = self._challenge(place, combine(k, self.cards, k0), _weighted(self.weights, k))
        each = (k_c - e * count for k_c, count in zip(k, counts, strict=True))
        return scalars_bytes([e, k0 - e * blinding, *each])

    def is_proved(self, place: Place, proof: object) -> bool:
        """Raises Malformed."""
        e, s0, *s = group.read_scalars(blob(proof, SIZE * (len(self.cards) + 2), "the tally"))
        big_t = combine([*s, e], [*self.cards, group.total(self.slots)], s0)
        return e == self._challenge(place, big_t, _weighted(self.weights, s) + e * self.total)
