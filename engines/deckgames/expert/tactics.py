"""What a game tells the search: which answers to try, how to play on, and who is ahead."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from typing import Any, Generic, NamedTuple, TypeVar

from facedown.engines.decision import Bot, Decision, RandomSource, finish
from facedown.engines.deckgames.game import DeckGame
from facedown.engines.deckgames.state import State
from facedown.engines.questions import Answer, Question, Seat
from facedown.engines.zones import Face, Piles

WORK = 8_000  # for one decision at full effort, after which no new guess is dealt

G = TypeVar("G", bound=DeckGame)
S = TypeVar("S", bound=State[Any, Any])
Tally = Mapping[str, float]

# What the smart bot goes by, for each verb that begins an answer.
_RULES_OF_THUMB = {
    **dict.fromkeys(("discard", "pitch", "bottom", "gift"), "gives up what you would miss least"),
    **dict.fromkeys(("take", "put"), "picks the cards that are worth most to you"),
    **dict.fromkeys(("lane", "to"), "puts it where it does you most good"),
    **dict.fromkeys(("choose", "yes"), "takes the option that gains you most"),
    "target": "aims where it gains you most",
}


class Change(NamedTuple):
    """How a tally moved, on average over an answer's trials."""

    at_once: Tally  # by the time that a player next had a free choice
    this_turn: Tally


class Options(NamedTuple):
    answers: Sequence[Answer]  # the usual one first
    turns: int = 1  # how many a trial lasts, counting this one


class Tactics(ABC, Generic[G, S]):
    """Work is counted in steps of the rules, and whatever else is done is charged in those."""

    least_guesses = 2  # before any answer is dropped
    free_choices: tuple[type[Question], ...] = ()  # asked, with no window, once a move is over

    def __init__(self, smart: Bot, random: RandomSource) -> None:
        self._smart, self.random = smart, random
        self.work = 0.0

    def smart(self, game: G, decision: Decision) -> Answer:
        return finish(self._smart, game, decision)

    @abstractmethod
    def usual(self, game: G, decision: Decision) -> Answer:
        """A quick answer, for either seat in a trial. It adds what it cost to `work`."""

    @abstractmethod
    def options(self, game: G, decision: Decision) -> Options:
        """The answers that are worth a trial."""

    @abstractmethod
    def lead(self, state: S, piles: Piles[Face], seat: Seat) -> float:
        """Between two turns: the logarithm of the odds that the seat wins."""

    @abstractmethod
    def tally(self, state: S, seat: Seat) -> Tally:
        """Figures that tell a player what a move achieved."""

    @abstractmethod
    def achieves(self, question: Question, answer: Answer, change: Change) -> str:
        """`Plan.why`, for an answer that was tried."""

    def rule_of_thumb(self, question: Question, picks: Answer) -> str:
        """`Plan.why`, for picks that the smart bot made alone. It may be empty."""
        return _RULES_OF_THUMB.get(str(picks[0][0]), "")


def weighed(weights: Mapping[str, float], figures: Mapping[str, float]) -> float:
    return sum([weight * figures[name] for name, weight in weights.items()])


def gaps(ours: Mapping[str, float], theirs: Mapping[str, float]) -> dict[str, float]:
    return {name: figure - theirs[name] for name, figure in ours.items()}


def in_words(
    change: Change, gains: Callable[[Tally], Sequence[str]], loss: str, otherwise: str | None
) -> str:
    """What the move itself gains, or `otherwise`, or else what the rest of the turn would."""

    def said(tally: Tally) -> str:
        return " and ".join([*filter(None, gains(tally))][:2])

    if at_once := said(change.at_once):
        return f"should {at_once}{loss}"
    if otherwise:
        return otherwise
    later = said(change.this_turn)
    return f"sets up a turn that should {later}" if later else "leaves you best placed"


def so_many(words: str, count: float, one: str, many: str) -> str:
    """Such as "add an army" or "add 2 armies". Empty if the count rounds to less than one."""
    whole = round(count)
    return f"{words} {one if whole == 1 else f'{whole} {many}'}" * (whole > 0)
