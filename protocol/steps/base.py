"""What every kind of step has: a writer, a judge, and the checks that they share."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Any, Generic, NamedTuple, TypeVar

from facedown.engines.questions import SEATS, Answer, Question, Seat
from facedown.protocol.encoding import blob, fields, typed
from facedown.protocol.errors import Breach, BrokenRule, Malformed
from facedown.protocol.hashing import SIZE
from facedown.protocol.proofs.challenges import Place
from facedown.protocol.proofs.group import Point
from facedown.protocol.steps.slots import Slots
from facedown.protocol.steps.vault import Vault

Payload = dict[str, object]

R = TypeVar("R")

# How much a verifier has checked, in things that a player knows.
COUNTED = ("signatures", "moves", "seals", "coins", "draws", "shown", "proofs")
_PROOF = dict.fromkeys(("mix", "again", "tally", "none", "same"), "proofs")
_HOLDS_ONE = {"choice": "moves", "salt": "seals", **_PROOF}
_HOLDS_SEVERAL = {"cards": "shown", "mixes": "proofs", "tallies": "proofs"}


class Step(ABC, Generic[R]):
    """`judge` reads only the state before the step, and returns what the entry establishes."""

    asked: tuple[Seat, ...] = SEATS
    proves = ""  # for a progress line: "Proving your ...", "Checking their ..."

    def question(self, seat: Seat) -> Question | None:
        return None

    def work(self, seat: Seat) -> int:
        """Roughly how many multiplications it takes to check the seat's entry."""
        return 0

    @abstractmethod
    def write(
        self, place: Place, vault: Vault, question: Question | None, answer: Answer
    ) -> Payload:
        """The question is the one that the player answered, with their cards in it."""

    @abstractmethod
    def judge(self, place: Place, payload: Payload) -> R:
        """Raises BrokenRule or Malformed."""


def expect(payload: Payload, *names: str) -> list[object]:
    found = fields(payload, set(names), "the payload")
    return [found[name] for name in names]


def uphold(objection: str | None) -> None:
    if objection:
        # The games word a shortfall for the player who is refused, and a verdict is read by all.
        raise BrokenRule(Breach.GAME_RULE, objection.replace(" and you have ", " and they have "))


def read_answer(value: object) -> Answer:
    answer: Answer = typed(value, tuple, "the choice")
    for move in answer:
        if any(type(part) not in (str, int) for part in typed(move, tuple, "a move")):
            raise Malformed("a move holds something other than words and numbers")
    return answer


def after_mix(
    slots: Slots, place: Place, hand: list[Point], due: bool, payload: Payload, *others: str
) -> list[Point]:
    """The hand's slots after the entry's mix, if one is due. `others` are the entry's fields."""
    if due and "mix" not in payload:
        raise BrokenRule(Breach.MISSING_MIX, "the hand was due a shuffle before a card left it")
    if "mix" in payload and not due:
        raise BrokenRule(Breach.NEEDLESS_MIX, "the entry holds a shuffle, and none is due")
    expect(payload, *others, *["mix"] * due)
    return slots.check_mix(place, hand, payload["mix"]) if due else hand


class Seals(NamedTuple):
    step: int
    by_seat: Mapping[Seat, bytes]

    def check(self, place: Place, salt: object, secret: bytes, what: str) -> None:
        salt = blob(salt, SIZE, "the salt")
        made = place.tags.seal(place.match, place.seat, self.step, salt, secret)
        if made != self.by_seat[place.seat]:
            raise BrokenRule(
                Breach.CHANGED_SEAL, f"the opened {what} is not the one that was sealed"
            )


def checked_in(payload: Mapping[str, Any]) -> list[str]:
    """A word of COUNTED for each thing in an entry that passed its checks."""
    found: list[str] = []
    if "value" in payload:  # half of a coin, which is counted when it is whole
        return found
    # Fewer than two slots are mixed with no proof, and None stands in its place.
    for field, held in payload.items():
        if field in _HOLDS_SEVERAL:
            found += [_HOLDS_SEVERAL[field]] * (len(held) - held.count(None))
        elif field in _HOLDS_ONE and held is not None:
            found.append(_HOLDS_ONE[field])
    return found
