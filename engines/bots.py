"""Players that need no person."""

from collections.abc import Callable
from random import Random
from typing import Protocol

from facedown.engines.decision import Decision
from facedown.engines.game import Game
from facedown.engines.questions import Move


class Bot(Protocol):
    def pick(self, game: Game, decision: Decision) -> Move:
        """One of the decision's moves. The game holds public state only."""


class RandomBot:
    def __init__(self, random: Random) -> None:
        self._random = random

    def pick(self, game: Game, decision: Decision) -> Move:
        return self._random.choice(decision.moves)


BOTS: dict[str, Callable[[Random], Bot]] = {"random": RandomBot}
