"""The kinds of step that carry choices and coins. Each has its writer beside its check."""

from collections.abc import Sequence
from typing import NamedTuple

from facedown.engines import requests
from facedown.engines.questions import Answer, Question, Seat
from facedown.engines.zones import PICKED_FROM, Face, Zone
from facedown.protocol.encoding import blob, pack
from facedown.protocol.errors import Breach, BrokenRule, Malformed
from facedown.protocol.hashing import SIZE
from facedown.protocol.proofs.challenges import Place
from facedown.protocol.proofs.group import Point
from facedown.protocol.steps.base import (
    Payload,
    R,
    Seals,
    Step,
    after_mix,
    expect,
    read_answer,
    uphold,
)
from facedown.protocol.steps.slots import Slots
from facedown.protocol.steps.vault import Vault


def read_seal(value: object, what: str, code: Breach = Breach.NO_SEAL) -> bytes:
    try:
        return blob(value, SIZE, "the seal")
    except Malformed as fault:
        raise BrokenRule(code, f"{what} must be sealed beforehand, and {fault}") from None


class Nothing(Step[None]):
    """Carries only the first coin seals, for a game that does not begin with a sealed choice."""

    def write(
        self, place: Place, vault: Vault, question: Question | None, answer: Answer
    ) -> Payload:
        return {}

    def judge(self, place: Place, payload: Payload) -> None:
        expect(payload)


class _Asking(Step[R]):
    """A step whose answers may take cards from a hand, which is first mixed if it is stale."""

    proves = "hand's mix"

    def __init__(self, slots: Slots, questions: Sequence[Question], frozen: Sequence[Zone]) -> None:
        self.asked = tuple([question.seat for question in questions])
        self._slots = slots
        self._questions = {question.seat: question for question in questions}
        self.mixes = {
            q.seat: q.zone
            for q in questions
            if q.takes and q.zone and q.zone.name in PICKED_FROM and q.zone not in frozen
            if slots.needs_mix(q.zone)
        }

    def question(self, seat: Seat) -> Question | None:
        return self._questions.get(seat)

    def work(self, seat: Seat) -> int:
        return 3 * len(self._hand(seat)) if seat in self.mixes else 0

    def _hand(self, seat: Seat) -> list[Point]:
        zone = self._questions[seat].zone
        return self._slots.piles.cards(zone) if zone else []

    def _write_mix(
        self, place: Place, vault: Vault, question: Question | None, answer: Answer
    ) -> tuple[Payload, list[Point], Answer]:
        assert question
        hand = self._hand(place.seat)
        if place.seat not in self.mixes:
            return {}, hand, vault.disguise(question, answer, range(len(hand)))
        mixing = vault.mixing(len(hand))
        sent, hand = vault.mix(place, hand, mixing)
        return {"mix": sent}, hand, vault.disguise(question, answer, mixing.order)

    def _judge_mix(self, place: Place, payload: Payload, *others: str) -> list[Point]:
        hand, due = self._hand(place.seat), place.seat in self.mixes
        return after_mix(self._slots, place, hand, due, payload, *others)


class Chosen(NamedTuple):
    answer: Answer
    hand: list[Point]
    faces: list[Face]


class OpenChoice(_Asking[Chosen]):
    def write(
        self, place: Place, vault: Vault, question: Question | None, answer: Answer
    ) -> Payload:
        assert question
        payload, hand, answer = self._write_mix(place, vault, question, answer)
        if question.shows:
            payload["cards"] = vault.opened([hand[at] for at in question.positions(answer)])
        return {**payload, "choice": answer}

    def judge(self, place: Place, payload: Payload) -> Chosen:
        question = self._questions[place.seat]
        hand = self._judge_mix(place, payload, "choice", *["cards"] * question.shows)
        answer, faces = read_answer(payload["choice"]), []
        if question.shows:
            positions = question.positions(answer)
            if len({*positions} & {*range(len(hand))}) < len(positions):
                raise BrokenRule(
                    Breach.BEYOND_HAND, "the move takes a card that is not in the hand"
                )
            faces = self._slots.check_opened([hand[at] for at in positions], payload["cards"])
            shown = dict(zip(positions, faces, strict=True))
            question = question.seeing([shown.get(at) for at in range(len(hand))])
        uphold(question.objection(answer))
        return Chosen(answer, hand, faces)


class SealedChoice(_Asking[tuple[bytes, list[Point]]]):
    def write(
        self, place: Place, vault: Vault, question: Question | None, answer: Answer
    ) -> Payload:
        payload, _, answer = self._write_mix(place, vault, question, answer)
        return {**payload, "seal": vault.seal(place, "seal", pack(answer), choice=answer)}

    def judge(self, place: Place, payload: Payload) -> tuple[bytes, list[Point]]:
        hand = self._judge_mix(place, payload, "seal")
        return read_seal(payload["seal"], "a secret choice"), hand


class Opening(Step[Answer]):
    def __init__(self, request: requests.Unseal, seals: Seals, required: Sequence[Answer]) -> None:
        """`required` is each seat's answer, if the terms hold it."""
        self._request, self._seals, self._required = request, seals, required

    def write(
        self, place: Place, vault: Vault, question: Question | None, answer: Answer
    ) -> Payload:
        return vault.openings["seal"]

    def judge(self, place: Place, payload: Payload) -> Answer:
        salt, choice = expect(payload, "salt", "choice")
        answer = read_answer(choice)
        self._seals.check(place, salt, pack(answer), "choice")
        uphold(self._request.objection(place.seat, answer))
        if self._required and answer != self._required[place.seat]:
            rule = "the opened choice is not the one that the terms register"
            raise BrokenRule(Breach.NOT_REGISTERED, rule)
        return answer


class Flip(Step[bytes]):
    """Each seat opens its value for this coin. Its entry also seals one for the next."""

    def __init__(self, seals: Seals) -> None:
        self._seals = seals

    def write(
        self, place: Place, vault: Vault, question: Question | None, answer: Answer
    ) -> Payload:
        return vault.openings["coin"]

    def judge(self, place: Place, payload: Payload) -> bytes:
        salt, sent = expect(payload, "salt", "value")
        value = blob(sent, SIZE, "the value")
        self._seals.check(place, salt, value, "coin value")
        return value
