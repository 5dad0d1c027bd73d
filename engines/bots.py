"""Players that need no person."""

from collections.abc import Callable
from importlib import import_module
from random import Random
from typing import Protocol

from facedown.engines.decision import Bot, Decision, Plan, finish
from facedown.engines.game import Game, Unsupported
from facedown.engines.questions import Answer, Move, Question

FULL_EFFORT = 1.0


class Expert(Protocol):
    """The `ExpertBot(random, effort)` in a game's `bot.expert` module. It may play many matches.

    A deck game has `ExpertTactics` there instead, for the search that those games share.
    Its work is counted, never timed, and `effort` multiplies it.
    """

    def plan(self, game: Game, decision: Decision) -> Plan:
        """Changes neither the game nor the decision, so it may run in a thread."""


class RandomBot:
    forgetful = True  # it never reads a match's replies, so a playout need not keep them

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


class GamesOwnExpert:
    """The expert of whichever game it is first asked about, or else that game's smart bot."""

    def __init__(self, random: Random, effort: float = FULL_EFFORT) -> None:
        self._random, self._effort = random, effort
        self._expert: Expert | None = None
        self._question: Question | None = None
        self._answer: Answer = ()  # planned for that question

    def plan(self, game: Game, decision: Decision) -> Plan:
        """Raises Unsupported."""
        self._expert = self._expert or _expert_of(type(game), self._random, self._effort)
        return self._expert.plan(game, decision)

    def pick(self, game: Game, decision: Decision) -> Move:
        made = len(decision.picks)
        on_course = made and self._answer[:made] == decision.picks
        if not (on_course and decision.question is self._question):
            self._answer = decision.picks + self.plan(game, decision).picks
            self._question = decision.question
        return self._answer[made]


class _PickByPick:
    def __init__(self, bot: Bot) -> None:
        self._bot = bot

    def plan(self, game: Game, decision: Decision) -> Plan:
        return Plan(finish(self._bot, game, decision)[len(decision.picks) :])


def _expert_of(game: type[Game], random: Random, effort: float) -> Expert:
    module = f"facedown.engines.{game.name}.bot.expert"
    try:
        own = import_module(module)
    except ModuleNotFoundError as error:
        if not f"{module}.".startswith(f"{error.name}."):
            raise
        return _PickByPick(smart_bot_of(game)(random))
    if not hasattr(own, "ExpertTactics"):
        found: Expert = own.ExpertBot(random, effort)
        return found
    from facedown.engines.deckgames.expert.search import Searcher

    return Searcher(own.ExpertTactics(smart_bot_of(game)(random), random), effort)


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


BOTS: dict[str, Callable[[Random], Bot]] = {
    "random": RandomBot,
    "smart": GamesOwnBot,
    "expert": GamesOwnExpert,
}


def new_bot(name: str, random: Random, effort: float = FULL_EFFORT) -> Bot:
    """Only the expert heeds `effort`."""
    return GamesOwnExpert(random, effort) if name == "expert" else BOTS[name](random)
