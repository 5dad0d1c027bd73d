"""`hint`: the expert's move, and what it achieves."""

from random import Random
from typing import NamedTuple

from facedown.engines.bots import GamesOwnExpert
from facedown.engines.decision import Decision, Plan
from facedown.engines.questions import Answer
from facedown.p2p.match.live import Match
from facedown.p2p.match.thinking import think
from facedown.protocol.header import Terms


class Hint(NamedTuple):
    line: str
    why: str  # a sentence, or nothing


def hint_from(decision: Decision, plan: Plan) -> Hint:
    line = ", ".join(map(decision.question.text, plan.picks))
    return Hint(line, f"It {plan.why}." * bool(plan.why))


def why_no_hints(terms: Terms) -> str | None:
    return "There are no hints in a league game." if terms.league else None


class Hints:
    """Asking twice gives the same hint, though the expert mixes its moves."""

    def __init__(self) -> None:
        self._asked: tuple[Decision, Answer] | None = None
        self._hint: Hint | None = None

    async def of(self, match: Match, decision: Decision) -> Hint | None:
        """None if play has moved on, or if the expert is already at work on this."""
        if self._asked != (asked := (decision, decision.picks)):
            self._asked, self._hint = asked, None
            expert = GamesOwnExpert(Random())
            plan = await think(expert, match.game, decision, lambda: match.decision is decision)
            if self._asked is not asked:
                return None
            if not plan:
                self._asked = None  # `back` may bring these picks round again
                return None
            self._hint = hint_from(decision, plan)
        return self._hint
