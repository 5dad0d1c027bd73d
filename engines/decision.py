"""A seat's answer while it is being picked."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, Protocol, TypeVar

from facedown.engines.game import Game, Secrets
from facedown.engines.questions import DONE, PASS, Answer, Move, Question

T = TypeVar("T")


class RandomSource(Protocol):
    """The part of `random.Random` that a player is handed. No game may import the real one."""

    def random(self) -> float: ...
    def choice(self, seq: Sequence[T], /) -> T: ...
    def sample(self, population: Sequence[T], /, k: int) -> list[T]: ...
    def choices(
        self, population: Sequence[T], /, weights: Sequence[float] | None = None, *, k: int = 1
    ) -> list[T]: ...


class Plan(NamedTuple):
    """How an expert would finish a decision."""

    picks: Answer  # those still to be made
    why: str = ""  # what they achieve, briefly. It completes "It ...", and has no full stop


class Decision:
    """Picks can be added and taken back until no move is left to offer."""

    __slots__ = ("_moves", "picks", "question", "sealed", "secrets")

    def __init__(
        self,
        question: Question,
        sealed: Answer | None,
        picks: Answer = (),
        secrets: Callable[[], Secrets] | None = None,
    ) -> None:
        """`secrets` gives the seat's own hidden cards, which an expert needs to search."""
        self.question = question
        self.sealed = sealed
        self.picks = picks
        self.secrets = secrets
        self._moves: Sequence[Move] | None = None

    def copy(self) -> "Decision":
        return Decision(self.question, self.sealed, self.picks, self.secrets)

    @property
    def moves(self) -> Sequence[Move]:
        """Listed only when wanted, so that a pass can be made without looking at the hand."""
        if (moves := self._moves) is None:
            moves = self._moves = self.question.advised(self.picks, self.sealed)
        return moves

    @property
    def prompt(self) -> str:
        return self.question.prompt(self.picks)

    @property
    def texts(self) -> list[str]:
        return [self.question.text(move) for move in self.moves]

    def set_picks(self, picks: Answer) -> Sequence[Move]:
        """Returns the moves that may follow, as `pick` does."""
        self.picks = picks
        self._moves = moves = self.question.advised(picks, self.sealed)
        return moves

    def pick(self, move: Move) -> Sequence[Move]:
        self.picks = picks = (*self.picks, move)
        self._moves = moves = self.question.advised(picks, self.sealed)
        return moves

    def back(self) -> None:
        self.set_picks(self.picks[:-1])

    def pass_if_idle(self) -> bool:
        """Pass, if the seat is asked only so that its having nothing to play stays secret."""
        idle = bool(self.question.zone) and list(self.moves) == [PASS]
        if idle and self.question.is_complete((PASS,)):
            self.pick(PASS)
        return not self.moves

    def auto_lock(self, random: RandomSource) -> None:
        """Finish for a player who is out of time: pass if possible, else move at random."""
        while self.moves:
            idle = [move for move in (PASS, DONE) if move in self.moves]
            self.pick(idle[0] if idle else random.choice(self.moves))


class Bot(Protocol):
    def pick(self, game: Game, decision: Decision) -> Move:
        """One of the decision's moves. The game holds public state only."""


def finish(bot: Bot, game: Game, decision: Decision) -> Answer:
    """The whole answer, with the picks already made. The decision stays as it is."""
    trial = decision.copy()
    while trial.moves:
        trial.pick(bot.pick(game, trial))
    return trial.picks
