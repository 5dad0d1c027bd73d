"""What a game tells the search: which answers to try, how to play on, and who is ahead."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Generic, NamedTuple, TypeVar

from facedown.engines.decision import Bot, Decision, RandomSource, finish
from facedown.engines.deckgames.game import DeckGame
from facedown.engines.deckgames.state import State
from facedown.engines.questions import Answer, Seat
from facedown.engines.zones import Face, Piles

WORK = 8_000  # for one decision at full effort, after which no new guess is dealt

G = TypeVar("G", bound=DeckGame)
S = TypeVar("S", bound=State[Any, Any])
Tally = Mapping[str, float]


class Options(NamedTuple):
    answers: Sequence[Answer]  # the usual one first
    turns: int = 1  # how many a trial lasts, counting this one


class Tactics(ABC, Generic[G, S]):
    """Work is counted in steps of the rules, and whatever else is done is charged in those."""

    least_guesses = 2  # before any answer is dropped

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
    def achieves(self, answer: Answer, change: Tally) -> str:
        """For `Plan.why`, from how the tally changed on average by the end of this turn."""


def weighed(weights: Mapping[str, float], figures: Mapping[str, float]) -> float:
    return sum([weight * figures[name] for name, weight in weights.items()])


def gaps(ours: Mapping[str, float], theirs: Mapping[str, float]) -> dict[str, float]:
    return {name: figure - theirs[name] for name, figure in ours.items()}


def this_turn(gains: Iterable[str], otherwise: str) -> str:
    """Words for `achieves`, from the gains that are not empty."""
    said = [*filter(None, gains)][:2]
    return f"should {' and '.join(said)} this turn" if said else otherwise
