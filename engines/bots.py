"""Players that need no person."""

from collections.abc import Callable
from importlib import import_module
from random import Random
from typing import Protocol

from facedown.engines.decision import Decision
from facedown.engines.game import Game, Unsupported
from facedown.engines.questions import Move


class Bot(Protocol):
    def pick(self, game: Game, decision: Decision) -> Move:
        """One of the decision's moves. The game holds public state only."""


class RandomBot:
    def __init__(self, random: Random) -> None:
        self._random = random

    def pick(self, game: Game, decision: Decision) -> Move:
        return self._random.choice(decision.moves)


class GamesOwnBot:
    """The `SmartBot` in the `bot` module of whichever game it is first asked about."""

    def __init__(self, random: Random) -> None:
        self._random = random
        self._bot: Bot | None = None

    def pick(self, game: Game, decision: Decision) -> Move:
        self._bot = self._bot or smart_bot_of(type(game))(self._random)
        return self._bot.pick(game, decision)


def smart_bot_of(game: type[Game]) -> Callable[[Random], Bot]:
    """Raises Unsupported."""
    if not game.has_play:
        return RandomBot  # there is only a deck to pick
    module = f"facedown.engines.{game.name}.bot"
    try:
        found: Callable[[Random], Bot] = import_module(module).SmartBot
    except ModuleNotFoundError as error:
        if error.name != module:
            raise
        raise Unsupported(f"{game.title} has no smart bot") from None
    return found


BOTS: dict[str, Callable[[Random], Bot]] = {"random": RandomBot, "smart": GamesOwnBot}
