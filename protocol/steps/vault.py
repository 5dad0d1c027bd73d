"""One seat's secrets: what opens its seals and its slots, and the proofs made from them."""

import struct
from collections import Counter
from collections.abc import Sequence
from itertools import islice
from typing import TypeVar, cast

from facedown.engines.questions import Answer, Question
from facedown.engines.zones import Face
from facedown.protocol.hashing import SIZE, Entropy
from facedown.protocol.proofs import group
from facedown.protocol.proofs.ahead import take_masks
from facedown.protocol.proofs.challenges import Place
from facedown.protocol.proofs.fingerprint import Fingerprinted, SameDeck
from facedown.protocol.proofs.group import Point
from facedown.protocol.proofs.mix import Mixing, prove_mix
from facedown.protocol.proofs.tally import Tally
from facedown.protocol.steps.slots import Slots

# What a record commits us to, by kind: "seal", "coin", "list" and "slots".
Openings = dict[str, dict[str, object]]
T = TypeVar("T")

_SLOT = struct.Struct(">32sBH32s")  # the slot, its card's owner and kind, and its blinding


class Vault:
    def __init__(self, slots: Slots, entropy: Entropy) -> None:
        self.slots = slots
        self.entropy = entropy
        self.fingerprinted: Fingerprinted | None = None  # the deck, if it is to be proved
        self.openings: Openings = {}  # the latest of each kind
        self.fresh: Openings = {}  # made for the entry being written, and stored with it
        self.contents: dict[Point, tuple[Face, int]] = {}  # each slot's card and blinding

    def adopt(self, openings: Openings) -> None:
        self.openings |= openings
        packed = cast(bytes, openings.get("slots", {}).get("held", b""))
        for slot, owner, kind, blind in _SLOT.iter_unpack(packed):
            self.contents[slot] = Face(owner, kind), int.from_bytes(blind, "little")

    def seal(self, place: Place, what: str, secret: bytes, **opening: object) -> bytes:
        salt = self.entropy(SIZE)
        self.fresh[what] = {"salt": salt, **opening}
        return place.tags.seal(place.match, place.seat, place.step, salt, secret)

    def _inside(self, slot: Point) -> tuple[Face, int]:
        return self.contents.get(slot) or (self.slots.unblinded[slot], 0)

    def faces(self, slots: Sequence[Point]) -> list[Face]:
        return [self._inside(slot)[0] for slot in slots]

    def opened(self, slots: Sequence[Point]) -> list[object]:
        return [[*face, group.scalar_bytes(blind)] for face, blind in map(self._inside, slots)]

    def shuffled(self, items: Sequence[T]) -> list[T]:
        """In a uniform order: two 256-bit keys are as good as never equal."""
        return sorted(items, key=lambda _: self.entropy(SIZE))

    def mixing(self, size: int, first: Sequence[int] = ()) -> Mixing:
        rest = self.shuffled(sorted(set(range(size)) - set(first)))
        blinds = [group.random_scalar(self.entropy) for _ in range(size)]
        return Mixing([*first, *rest], blinds)

    def mix(
        self, place: Place, slots: Sequence[Point], mixing: Mixing, keep: int | None = None
    ) -> tuple[bytes | None, list[Point]]:
        """What to send, and the new slots. Only the first `keep` are remembered."""
        if len(slots) < 2:
            return None, list(slots)
        outputs = mixing.outputs(slots)
        packed = cast(bytes, self.fresh.get("slots", {}).get("held", b""))
        moved = zip(outputs, mixing.order, mixing.blinds, strict=True)
        for slot, source, blind in islice(moved, keep):
            face, before = self._inside(slots[source])
            self.contents[slot] = face, (before + blind) % group.ORDER
            packed += _SLOT.pack(slot, *face, group.scalar_bytes(before + blind))
        self.fresh["slots"] = {"held": packed}
        masks = take_masks(len(slots))
        return prove_mix(place, slots, outputs, mixing, self.entropy, masks), outputs

    def prove(self, place: Place, tally: Tally) -> bytes:
        return tally.prove(place, *self._summed(place, tally.slots), self.entropy)

    def prove_same_deck(self, place: Place, claim: SameDeck) -> bytes:
        assert self.fingerprinted
        counts, blinding = self._summed(place, claim.slots)
        return claim.prove(place, counts, blinding - self.fingerprinted.secret, self.entropy)

    def _summed(self, place: Place, slots: Sequence[Point]) -> tuple[list[int], int]:
        """How many the slots hold of each card that they could, and their total blinding."""
        counts = Counter(self.faces(slots))
        blinding = sum(self._inside(slot)[1] for slot in slots)
        return [counts[face] for face in self.slots.could_hold(place.seat)], blinding

    def disguise(self, question: Question, answer: Answer, order: Sequence[int]) -> Answer:
        """The answer with its cards' positions after a mix in that order.

        Among equal cards the slot is picked at random: always taking the first or the last would
        tell the opponent where the others cannot be.
        """
        if not question.takes:
            return answer
        places: dict[Face | None, list[int]] = {}
        for position, source in self.shuffled(list(enumerate(order))):
            places.setdefault(question.hand[source], []).append(position)
        moved = list(answer)
        for at, move in enumerate(answer):
            if question.positions((move,)):
                moved[at] = (move[0], places[question.face(move)].pop(), *move[2:])
        return tuple(moved)
