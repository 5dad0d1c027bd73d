"""A deck's fingerprint, and the proof that some slots hold that deck. Neither shows a card."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Self

from facedown.engines.cardsets.card_set import CardSet
from facedown.engines.cardsets.deck_choice import kinds_in
from facedown.engines.questions import Answer
from facedown.protocol.encoding import blob, pack
from facedown.protocol.hashing import SIZE, Entropy
from facedown.protocol.proofs import group
from facedown.protocol.proofs.challenges import Place
from facedown.protocol.proofs.group import Point, combine, scalars_bytes


@dataclass(frozen=True)
class Bases:
    """The points of which one card set's fingerprints are made. They name no seat or match."""

    card_set: bytes  # its hash
    kinds: tuple[Point, ...]

    def army(self, name: str) -> Point:
        """A deck of independents is legal in every army, so its cards do not fix its army."""
        if not name:
            return group.IDENTITY
        return group.hash_to_point("fingerprint-army", self.card_set, name.encode())


@lru_cache(maxsize=4)
def bases_for(packed_set: bytes, kinds: int) -> Bases:
    card_set = group.TAGS.hash("cards", packed_set)
    points = (group.hash_to_point("fingerprint", card_set, kind) for kind in range(kinds))
    return Bases(card_set, tuple(points))


def bases_of(card_set: CardSet) -> Bases:
    return bases_for(pack(card_set.data), len(card_set.names))


@dataclass(frozen=True)
class Fingerprinted:
    """All that a fingerprint hides."""

    bases: Bases
    army: str
    kinds: Sequence[int]  # one for each card, in any order
    secret: int

    @classmethod
    def of(cls, card_set: CardSet, deck: Answer, secret: bytes) -> Self:
        """Raises Malformed for a secret that is no scalar."""
        kinds = kinds_in(card_set, deck)
        (scalar,) = group.read_scalars(blob(secret, SIZE, "the secret"))
        return cls(bases_of(card_set), card_set.declared(kinds)[0], kinds, scalar)

    @cached_property
    def point(self) -> Point:
        cards = (self.bases.kinds[kind] for kind in self.kinds)
        return group.total([*cards, self.bases.army(self.army), group.times_base(self.secret)])


@dataclass(frozen=True)
class SameDeck:
    """The claim that the slots hold each kind as often as the fingerprint does.

    The slots less the fingerprint are then a sum of each card's point less its kind's, and the
    holder proves that it knows that sum's terms.
    """

    slots: Sequence[Point]
    cards: Mapping[int, Point]  # the holder's, for each kind that its lists may have, in order
    bases: Bases
    army: str  # as the holder declared it
    fingerprint: Point

    @cached_property
    def _differences(self) -> list[Point]:
        return [group.subtract(card, self.bases.kinds[kind]) for kind, card in self.cards.items()]

    def _challenge(self, place: Place, big_t: Point) -> int:
        kinds = [self.bases.kinds[kind] for kind in self.cards]
        points = map(b"".join, (self.slots, self.cards.values(), kinds))
        statement = (*points, self.army.encode(), self.fingerprint)
        return place.challenge("e", "fingerprint", *statement, big_t)

    def prove(self, place: Place, counts: Sequence[int], blinding: int, entropy: Entropy) -> bytes:
        """`counts` is by kind, and `blinding` is the slots' total less the fingerprint's secret."""
        k0, *k = (group.random_scalar(entropy) for _ in range(len(self.cards) + 1))
        e = self._challenge(place, combine(k, self._differences, k0))
        each = (k_c - e * counts[kind] for k_c, kind in zip(k, self.cards, strict=True))
        return scalars_bytes([e, k0 - e * blinding, *each])

    def is_proved(self, place: Place, proof: object) -> bool:
        """Raises Malformed."""
        e, s0, *s = group.read_scalars(blob(proof, SIZE * (len(self.cards) + 2), "the proof"))
        brought = group.total([*self.slots, self.bases.army(self.army)])
        gap = group.subtract(brought, self.fingerprint)
        return e == self._challenge(place, combine([*s, e], [*self._differences, gap], s0))
