"""Whatever the rules cannot decide alone, they request. A driver answers.

The rules are coroutines that the drivers step with `send`. There is no event loop here.
"""

from collections.abc import Callable, Generator, Sequence
from dataclasses import dataclass
from types import coroutine
from typing import Any

from facedown.engines.questions import Answer, Question, Seat

Answers = tuple[Answer, Answer]


@dataclass(slots=True)
class Choose:
    """One seat answers in the open. The reply is the answer."""

    question: Question


@dataclass(slots=True)
class Seal:
    """Both seats answer at once, in secret. One seal is pending at a time. No reply."""

    questions: tuple[Question, Question]
    foregone: Answers | None


@dataclass(slots=True)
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


@dataclass(slots=True)
class Coin:
    """Random numbers that neither seat controls. The reply has one below each bound."""

    bounds: Sequence[int]


Request = Choose | Seal | Unseal | Coin


@coroutine
def _ask(request: Request) -> Generator[Request, Any, Any]:
    return (yield request)


async def choose(question: Question) -> Answer:
    answer: Answer | None = question.only_answer()
    if answer is None:
        asked: Answer = await _ask(Choose(question))
        return asked
    return answer


async def seal(first: Question, second: Question) -> Seal:
    """Ask seat 0 and seat 1 in secret. Play may go on before the result is passed to `unseal`."""
    a, b = first.only_answer(), second.only_answer()
    request = Seal((first, second), None if a is None or b is None else (a, b))
    if request.foregone is None:
        await _ask(request)
    return request


async def unseal(
    sealed: Seal, spoiled: Callable[[Seat, Answer], str | None] | None = None
) -> Answers:
    """Open both answers. `spoiled` names the rule that a seat's later play made one break."""
    answers: Answers = sealed.foregone or await _ask(Unseal(sealed, spoiled))
    return answers


async def coin(*bounds: int) -> Sequence[int]:
    numbers: Sequence[int] = await _ask(Coin(bounds))
    return numbers
