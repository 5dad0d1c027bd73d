"""What everyone can see of the hidden cards: slots, and the checks on what is said about them.

A slot is a card's point plus a secret multiple of the base point.
"""

from collections.abc import Sequence
from functools import lru_cache

from facedown.engines.questions import SEATS, Seat
from facedown.engines.requests import FaceTest
from facedown.engines.zones import End, Face, Piles, Zone
from facedown.protocol.encoding import array, blob, typed
from facedown.protocol.errors import Breach, BrokenRule, Malformed
from facedown.protocol.hashing import SIZE
from facedown.protocol.proofs import group
from facedown.protocol.proofs.challenges import Place
from facedown.protocol.proofs.group import Point
from facedown.protocol.proofs.mix import check_mix
from facedown.protocol.proofs.tally import Tally
from facedown.protocol.proofs.threads import each_of


@lru_cache(maxsize=2**14)
def _card_point(card_set: bytes, face: Face) -> Point:
    return group.hash_to_point("card", card_set, face.owner, face.kind)


class Slots:
    def __init__(self, card_set: bytes, kinds: int) -> None:
        """`card_set` is the hash of the match's set, which has that many kinds."""
        self.piles = Piles[Point]()
        self.unblinded: dict[Point, Face] = {}  # public cards that were hidden
        self.trusted = False  # only `Referee.trusting_proofs` sets it
        self._card_set, self._kinds = card_set, kinds
        self._given: list[list[Face]] = [[] for _ in SEATS]

    def point(self, face: Face) -> Point:
        return _card_point(self._card_set, face)

    def plain(self, faces: Sequence[Face]) -> list[Point]:
        """Public cards as slots, with no blinding."""
        each_of(self.point, [*{*faces}])  # a large pool's points are then made on every core
        slots = [self.point(face) for face in faces]
        self.unblinded.update(zip(slots, faces, strict=True))
        return slots

    def hide(self, faces: Sequence[Face], zone: Zone, end: End) -> None:
        given = self._given[zone.seat]
        given += [f for f in dict.fromkeys(faces) if f.owner != zone.seat and f not in given]
        self.piles.put(zone, self.plain(faces), end)

    def could_hold(self, seat: Seat) -> list[Face]:
        return [*(Face(seat, kind) for kind in range(self._kinds)), *self._given[seat]]

    def tally(self, seat: Seat, slots: Sequence[Point], counts: FaceTest, total: int) -> Tally:
        faces = self.could_hold(seat)
        return Tally(slots, [*map(self.point, faces)], [int(counts(f)) for f in faces], total)

    def mixable(self, zone: Zone) -> list[Point]:
        """The bag that a mix of the zone replaces. Only one can hold more than a single card."""
        return max(self.piles.bags.get(zone, [[]]), key=len)

    def needs_mix(self, zone: Zone) -> bool:
        return zone in self.piles.stale and len(self.mixable(zone)) > 1

    def mixed(self, zone: Zone, slots: Sequence[Point]) -> None:
        self.mixable(zone)[:] = slots
        self.piles.stale.discard(zone)

    # Each of these raises Malformed or BrokenRule.

    def check_mix(self, place: Place, slots: Sequence[Point], sent: object) -> list[Point]:
        if len(slots) > 1:
            try:
                return check_mix(place, slots, sent, trusted=self.trusted)
            except Malformed as fault:
                rule = f"the shuffle's proof is malformed: {fault}"
                raise BrokenRule(Breach.FALSE_MIX, rule) from None
        if sent is not None:
            raise BrokenRule(Breach.NEEDLESS_MIX, "fewer than two cards are never mixed")
        return list(slots)

    def check_tally(self, place: Place, tally: Tally, proof: object, rule: str) -> None:
        if not self.trusted and not tally.is_proved(place, proof):
            raise BrokenRule(Breach.FALSE_TALLY, f"{rule} (the proof fails)")

    def check_opened(self, slots: Sequence[Point], sent: object) -> list[Face]:
        faces = []
        for slot, opening in zip(slots, array(sent, len(slots), "the cards shown"), strict=True):
            owner, kind, blind = array(opening, 3, "a card shown")
            face = Face(typed(owner, int, "its owner"), typed(kind, int, "its kind"))
            if face.owner not in SEATS or not 0 <= face.kind < self._kinds:
                raise Malformed("a card shown is not in the set")
            (r,) = group.read_scalars(blob(blind, SIZE, "its blinding"))
            if group.add(self.point(face), group.times_base(r)) != slot:
                rule = "a card was shown that is not the one that was hidden there"
                raise BrokenRule(Breach.FALSE_CARD, rule)
            faces.append(face)
        return faces
