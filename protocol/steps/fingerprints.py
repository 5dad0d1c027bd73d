"""The steps in which a seat states its deck's fingerprint, and proves that it brought that deck."""

from collections.abc import Mapping, Sequence

from facedown.engines.questions import Answer, Question, Seat
from facedown.engines.secret_choices import SecretList
from facedown.engines.zones import Face
from facedown.protocol.errors import Breach, BrokenRule
from facedown.protocol.proofs.challenges import Place
from facedown.protocol.proofs.fingerprint import Bases, SameDeck
from facedown.protocol.proofs.group import Point, read_point
from facedown.protocol.steps.base import Payload, Step, expect
from facedown.protocol.steps.slots import Slots
from facedown.protocol.steps.vault import Vault


class StateFingerprint(Step[Point | None]):
    def write(
        self, place: Place, vault: Vault, question: Question | None, answer: Answer
    ) -> Payload:
        return {"fingerprint": vault.fingerprinted and vault.fingerprinted.point}

    def judge(self, place: Place, payload: Payload) -> Point | None:
        (stated,) = expect(payload, "fingerprint")
        return None if stated is None else read_point(stated, "the fingerprint")


def same_deck(
    slots: Slots, lists: Sequence[tuple[SecretList, str]], bases: Bases, fingerprint: Point
) -> SameDeck:
    """The claim for one seat's lists, each with the army that it declared. The deck is first."""
    (deck, army), held = lists[0], [s for each, _ in lists for s in slots.piles.cards(each.fills)]
    kinds = sorted({kind for each, declared in lists for kind in each.rules.pools[declared]})
    cards = {kind: slots.point(Face(deck.seat, kind)) for kind in kinds}
    return SameDeck(held, cards, bases, army, fingerprint)


class ProveFingerprint(Step[None]):
    proves = "deck's fingerprint"

    def __init__(self, slots: Slots, claims: Mapping[Seat, SameDeck]) -> None:
        self.asked = tuple(claims)
        self._slots, self._claims = slots, claims

    def work(self, seat: Seat) -> int:
        return len(self._claims[seat].cards)

    def write(
        self, place: Place, vault: Vault, question: Question | None, answer: Answer
    ) -> Payload:
        return {"same": vault.prove_same_deck(place, self._claims[place.seat])}

    def judge(self, place: Place, payload: Payload) -> None:
        (proof,) = expect(payload, "same")
        if not (self._slots.trusted or self._claims[place.seat].is_proved(place, proof)):
            rule = "the proof fails that the deck is the one in the fingerprint"
            raise BrokenRule(Breach.FALSE_FINGERPRINT, rule)
