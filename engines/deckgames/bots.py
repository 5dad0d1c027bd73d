"""What the smart bots of all three games need."""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from typing import Any, TypeVar

from facedown.engines.decision import Decision
from facedown.engines.deckgames.cards import Ability, Effect
from facedown.engines.deckgames.state import C, State
from facedown.engines.questions import Answer, Move, Question

T = TypeVar("T")
Q = TypeVar("Q", bound=Question)
_USUAL = 2  # what X, or a count, is taken to be


def twin(thing: T) -> T:
    """A shallow copy to try a move on, made several times quicker than by `copy`."""
    made = object.__new__(type(thing))
    made.__dict__ = thing.__dict__.copy()
    return made


def usual_effects(ability: Ability) -> Sequence[Effect]:
    """What it is judged by when there is no table to try it on. Of a choice, the first option."""
    effects = (ability.modes[0] if ability.modes else ability).effects
    known = [effect.with_x(_USUAL) if effect.x else effect for effect in effects]
    return [e.times(_USUAL) if e.per and not e.verb.counts_itself else e for e in known]


def completions(
    question: Q,
    picks: Answer,
    worth_trying: Callable[[Q, Answer, Sequence[Move]], Sequence[Move]],
    most: int,
) -> Iterator[Answer]:
    """Ways to finish the picks, in the order that `worth_trying` gives each next one."""

    def after(made: Answer) -> Iterator[Answer]:
        if not (moves := question.advised(made, None)):
            yield made
            return
        for move in worth_trying(question, made, moves):
            yield from after((*made, move))

    return islice(after(picks), most)


def pick_card(state: State[C, Any], decision: Decision, worth: Callable[[C], float]) -> Move:
    """The best card where one is to be taken, and the worst where one is to be given up."""
    question, moves = decision.question, decision.moves

    def worth_of(move: Move) -> float:
        # A hidden card is named by its position, and one in the graveyard by its kind.
        return worth(state.cards[question.face(move).kind if question.zone else int(move[1])])

    return max(moves, key=worth_of) if moves[0][0] in ("take", "put") else min(moves, key=worth_of)
