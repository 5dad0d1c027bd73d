"""A deck's fingerprint, and the proof that some slots hold that deck. Neither shows a card."""

from collections.abc import Sequence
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
    """The claim that the slots hold each kind as often as the fingerprint does."""

    slots: Sequence[Point]
    cards: Sequence[Point]  # the holder's, by kind
    bases: Bases
    army: str  # as the holder declared it
    fingerprint: Point

    def _challenge(self, place: Place, t1: Point, t2: Point) -> int:
        points = map(b"".join, (self.slots, self.cards, self.bases.kinds))
        statement = (*points, self.army.encode(), self.fingerprint)
        return place.challenge("e", "fingerprint", *statement, t1, t2)

    def prove(
        self, place: Place, counts: Sequence[int], blinding: int, secret: int, entropy: Entropy
    ) -> bytes:
        """`counts` says how many of each kind there are, and `blinding` is the slots' total."""
        a, b, *k = (group.random_scalar(entropy) for _ in range(len(self.cards) + 2))
        e = self._challenge(place, combine(k, self.cards, a), combine(k, self.bases.kinds, b))
        each = (k_c - e * count for k_c, count in zip(k, counts, strict=True))
        return scalars_bytes([e, a - e * blinding, b - e * secret, *each])

    def is_proved(self, place: Place, proof: object) -> bool:
        """Raises Malformed."""
        e, u, v, *s = group.read_scalars(blob(proof, SIZE * (len(self.cards) + 3), "the proof"))
        t1 = combine([*s, e], [*self.cards, group.total(self.slots)], u)
        rest = [self.fingerprint, self.bases.army(self.army)]
        t2 = combine([*s, e, -e], [*self.bases.kinds, *rest], v)
        return e == self._challenge(place, t1, t2)
