"""The kinds of step that mix, show, count and search hidden cards."""

from collections.abc import Sequence

from facedown.engines import requests
from facedown.engines.questions import SEATS, Answer, Question, Seat
from facedown.engines.zones import HAND, Face, Zone
from facedown.protocol.encoding import array, typed
from facedown.protocol.errors import Breach, BrokenRule
from facedown.protocol.proofs.challenges import Place
from facedown.protocol.proofs.group import Point
from facedown.protocol.proofs.tally import Tally
from facedown.protocol.steps.base import Payload, Step, after_mix, expect, uphold
from facedown.protocol.steps.slots import Slots
from facedown.protocol.steps.vault import Vault


class MixZones(Step[list[list[Point]]]):
    """Mixes that must be in the log before a coin is opened."""

    proves = "shuffle"

    def __init__(self, slots: Slots, zones: Sequence[Zone]) -> None:
        self.asked = tuple([seat for seat in SEATS if any(zone.seat == seat for zone in zones)])
        self.zones = {seat: [zone for zone in zones if zone.seat == seat] for seat in self.asked}
        self._slots = slots

    def _bags(self, seat: Seat) -> list[list[Point]]:
        return [self._slots.mixable(zone) for zone in self.zones[seat]]

    def work(self, seat: Seat) -> int:
        return 3 * sum(map(len, self._bags(seat)))

    def write(
        self, place: Place, vault: Vault, question: Question | None, answer: Answer
    ) -> Payload:
        bags = self._bags(place.seat)
        return {"mixes": [vault.mix(place, bag, vault.mixing(len(bag)))[0] for bag in bags]}

    def judge(self, place: Place, payload: Payload) -> list[list[Point]]:
        bags = self._bags(place.seat)
        sent = array(expect(payload, "mixes")[0], len(bags), "the mixes")
        return [self._slots.check_mix(place, *each) for each in zip(bags, sent, strict=True)]


class ShowCards(Step[list[Face]]):
    """A stale hand that is shown whole is mixed first, or it would tell when each was drawn."""

    proves = "hand's mix"

    def __init__(self, slots: Slots, request: requests.Show) -> None:
        self._slots, self._request = slots, request
        self._shown: dict[Seat, list[Point]] = {}
        self._mixers: set[Seat] = set()
        for zone, positions in sorted(request.cards.items()):
            if positions is None and zone.name == HAND and slots.needs_mix(zone):
                self._mixers.add(zone.seat)
            cards = slots.piles.cards(zone)
            self._shown[zone.seat] = cards if positions is None else [cards[p] for p in positions]
        self.asked = tuple(self._shown)

    def work(self, seat: Seat) -> int:
        return 3 * len(self._shown[seat]) if seat in self._mixers else 0

    def write(
        self, place: Place, vault: Vault, question: Question | None, answer: Answer
    ) -> Payload:
        cards = self._shown[place.seat]
        if place.seat not in self._mixers:
            return {"cards": vault.opened(cards)}
        sent, cards = vault.mix(place, cards, vault.mixing(len(cards)))
        return {"mix": sent, "cards": vault.opened(cards)}

    def judge(self, place: Place, payload: Payload) -> list[Face]:
        due = place.seat in self._mixers
        cards = after_mix(self._slots, place, self._shown[place.seat], due, payload, "cards")
        faces = self._slots.check_opened(cards, payload["cards"])
        uphold(self._request.objection(faces))
        return faces


class CountCards(Step[int]):
    proves = "count"

    def __init__(self, slots: Slots, request: requests.Claim) -> None:
        self.asked = (request.zone.seat,)
        self._slots, self._request = slots, request
        self._cards = slots.piles.cards(request.zone)

    def work(self, seat: Seat) -> int:
        return len(self._slots.could_hold(seat))

    def _tally(self, seat: Seat, total: int) -> Tally:
        return self._slots.tally(seat, self._cards, self._request.counts, total)

    def write(
        self, place: Place, vault: Vault, question: Question | None, answer: Answer
    ) -> Payload:
        total = sum(map(self._request.counts, vault.faces(self._cards)))
        return {"total": total, "tally": vault.prove(place, self._tally(place.seat, total))}

    def judge(self, place: Place, payload: Payload) -> int:
        sent, proof = expect(payload, "total", "tally")
        total = typed(sent, int, "the total")
        if not 0 <= total <= len(self._cards):
            rule = "the total is more than there are cards, or less than none"
            raise BrokenRule(Breach.FALSE_TALLY, rule)
        uphold(self._request.objection(total))
        rule = self._request.rule or "the count is false"
        self._slots.check_tally(place, self._tally(place.seat, total), proof, rule)
        return total


class TurnOver(Step[list[Face]]):
    """Opens slots in the order that a coin gave them, up to the first that is wanted."""

    def __init__(self, slots: Slots, request: requests.RevealUntil, order: list[Point]) -> None:
        self.asked = (request.zone.seat,)
        self._slots, self._wanted, self.order = slots, request.wanted, order
        self._what = request.what

    def _stop(self, faces: Sequence[Face]) -> int:
        return next((at for at, f in enumerate(faces, 1) if self._wanted(f)), len(self.order))

    def write(
        self, place: Place, vault: Vault, question: Question | None, answer: Answer
    ) -> Payload:
        return {"cards": vault.opened(self.order[: self._stop(vault.faces(self.order))])}

    def judge(self, place: Place, payload: Payload) -> list[Face]:
        sent: tuple[object, ...] = typed(expect(payload, "cards")[0], tuple, "the cards shown")
        faces = self._slots.check_opened(self.order[: len(sent)], sent)
        if len(faces) != self._stop(faces):
            rule = f"the cards turned over do not stop at the first {self._what}"
            raise BrokenRule(Breach.WRONG_STOP, rule)
        return faces


class SearchDeck(Step[tuple[Face | bool, list[Point]]]):
    """Establishes what was found, and the deck's new slots with that card first."""

    proves = "search"

    def __init__(self, slots: Slots, request: requests.Search) -> None:
        assert request.question.zone
        self.asked = (request.question.seat,)
        self._slots, self._request = slots, request
        self._deck = slots.piles.cards(request.question.zone)

    def question(self, seat: Seat) -> Question | None:
        return self._request.question if seat in self.asked else None

    def work(self, seat: Seat) -> int:
        return 3 * len(self._deck) + len(self._slots.could_hold(seat))

    def _tally(self, seat: Seat, slots: list[Point], total: int) -> Tally:
        return self._slots.tally(seat, slots, self._request.wanted, total)

    def write(
        self, place: Place, vault: Vault, question: Question | None, answer: Answer
    ) -> Payload:
        assert question
        size = len(self._deck)
        taken = question.positions(vault.disguise(question, answer, range(size)))
        if not taken:
            return {"none": vault.prove(place, self._tally(place.seat, self._deck, 0))}
        sent, deck = vault.mix(place, self._deck, vault.mixing(size, taken))
        if self._request.target:
            return {"mix": sent, "tally": vault.prove(place, self._tally(place.seat, deck[:1], 1))}
        return {"mix": sent, "cards": vault.opened(deck[:1])}

    def judge(self, place: Place, payload: Payload) -> tuple[Face | bool, list[Point]]:
        slots, unwanted = self._slots, "the search took a card that it may not"
        if "none" in payload:
            rule = "the search passed over a card that it must take"
            tally = self._tally(place.seat, self._deck, 0)
            slots.check_tally(place, tally, expect(payload, "none")[0], rule)
            return False, self._deck
        mix, proof = expect(payload, "mix", "tally" if self._request.target else "cards")
        deck = slots.check_mix(place, self._deck, mix)
        if self._request.target:
            slots.check_tally(place, self._tally(place.seat, deck[:1], 1), proof, unwanted)
            return True, deck
        (face,) = slots.check_opened(deck[:1], proof)
        uphold(None if self._request.wanted(face) else unwanted)
        return face, deck
