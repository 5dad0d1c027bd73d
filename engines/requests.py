"""What the rules ask for when they need a choice, a coin or a card. A driver answers.

The rules are coroutines that the drivers step with `send`. There is no event loop here.
"""

from collections.abc import Callable, Generator, Mapping, Sequence
from dataclasses import dataclass
from types import coroutine
from typing import Any, TypeVar, dataclass_transform

from facedown.engines.questions import Answer, Question, Seat
from facedown.engines.secret_choices import SecretList
from facedown.engines.zones import End, Face, Piles, Zone

Answers = tuple[Answer, Answer]
FaceTest = Callable[[Face], bool]
FaceRule = Callable[[Face], str | None]
T = TypeVar("T")


@dataclass_transform()
def _request(kind: type[T]) -> type[T]:
    """Nothing compares or prints a request, and making those methods would slow every start."""
    return dataclass(slots=True, eq=False, repr=False)(kind)


@_request
class Choose:
    """One seat answers in the open. The reply is the answer, with the faces if it shows any."""

    question: Question


@_request
class Seal:
    """Both seats answer at once, in secret. One seal is pending at a time. No reply."""

    questions: tuple[Question, Question]
    foregone: Answers | None


@_request
class Unseal:
    """Both seats open their sealed answers, which are the reply."""

    seal: Seal
    spoiled: Callable[[Seat, Answer], str | None] | None

    def objection(self, seat: Seat, answer: Answer) -> str | None:
        """The rule that the opened answer breaks, if any."""
        objection = self.seal.questions[seat].objection(answer)
        if objection is None and self.spoiled:
            return self.spoiled(seat, answer)
        return objection


@_request
class Coin:
    """Random numbers that neither seat controls. The reply has one below each bound."""

    bounds: Sequence[int]


# The rest are about hidden cards, and are made through the methods of `Hidden`.


@_request
class FixLists:
    questions: tuple[SecretList, SecretList]


@_request
class Deal:
    orders: Sequence[tuple[Zone, Zone, int]]

    def carry_out(self, piles: Piles[T], below: Callable[[int], int]) -> None:
        for source, target, count in self.orders:
            piles.put(target, piles.deal(source, count, below))


@_request
class Shift:
    source: Zone
    positions: Sequence[int] | None
    target: Zone | None
    end: End
    copy: bool

    def carry_out(self, piles: Piles[T]) -> None:
        cards = piles.cards(self.source) if self.copy else piles.take(self.source, self.positions)
        if self.target:
            piles.put(self.target, cards, self.end)


@_request
class Hide:
    faces: Sequence[Face]
    target: Zone
    end: End


@_request
class Shuffle:
    zone: Zone


@_request
class Show:
    cards: Mapping[Zone, Sequence[int] | None]
    rule: FaceRule | None
    deed: str  # to explain a foul: what the seat did, with {} for the cards

    def objection(self, faces: Sequence[Face]) -> str | None:
        if self.rule:
            for face in faces:
                if broken := self.rule(face):
                    return broken
        return None


@_request
class Claim:
    zone: Zone
    counts: FaceTest
    must_be: int | None
    rule: str
    deed: str  # to explain a foul: what the seat did

    def objection(self, total: int) -> str | None:
        if self.must_be in (None, total):
            return None
        return self.rule or f"the count must be {self.must_be}"


@_request
class RevealUntil:
    zone: Zone
    wanted: FaceTest
    what: str  # the wanted card, in words


@_request
class Search:
    question: Question
    wanted: FaceTest
    target: Zone | None  # None if the card is shown


Request = (
    Choose | Seal | Unseal | Coin
    | FixLists | Deal | Shift | Hide | Shuffle | Show | Claim | RevealUntil | Search
)  # fmt: skip


Asking = Generator[Request, Any, T]


@coroutine
def ask(request: Request) -> Asking[Any]:
    return (yield request)


@coroutine  # the commonest yield for themselves, because `ask` would add a frame
def choose(question: Question) -> Asking[Answer]:
    only = question.only_answer()
    answer: Answer = (yield Choose(question)) if only is None else only
    return answer


@coroutine
def seal(first: Question, second: Question) -> Asking[Seal]:
    """Ask seat 0 and seat 1 in secret. Play may go on before the result is passed to `unseal`."""
    a, b = first.only_answer(), second.only_answer()
    request = Seal((first, second), None if a is None or b is None else (a, b))
    if request.foregone is None:
        yield request
    return request


@coroutine
def unseal(
    sealed: Seal, spoiled: Callable[[Seat, Answer], str | None] | None = None
) -> Asking[Answers]:
    """Open both answers. `spoiled` names the rule that a seat's later play made one break."""
    answers: Answers = sealed.foregone or (yield Unseal(sealed, spoiled))
    return answers


async def coin(*bounds: int) -> Sequence[int]:
    numbers: Sequence[int] = await ask(Coin(bounds))
    return numbers
