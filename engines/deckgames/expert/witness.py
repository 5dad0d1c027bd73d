"""The expert's own replay of a match, from which it starts trials at the present question.

The rules are coroutines, which cannot be copied. So a trial starts from a copy of the state as
the turn began, and is given that turn's replies again.
"""

import pickle
from collections.abc import Callable, Sequence
from io import BytesIO
from types import FunctionType
from typing import Any

from facedown.engines import requests
from facedown.engines.cardsets.card_set import Constant
from facedown.engines.decision import RandomSource
from facedown.engines.deckgames.bots import twin
from facedown.engines.deckgames.expert.holdings import Holdings
from facedown.engines.deckgames.game import DeckGame
from facedown.engines.deckgames.state import State
from facedown.engines.game import Playthrough
from facedown.engines.open_table import OpenTable
from facedown.engines.questions import SEATS, Question, Seat
from facedown.engines.zones import Face, Piles


class _Snapshot:
    """Copies a state several times quicker than `deepcopy`. It reads only its own bytes."""

    def __init__(self, state: State[Any, Any]) -> None:
        shared: list[object] = []

        def name(thing: object) -> int | None:
            if not isinstance(thing, Constant | type | FunctionType):
                return None
            shared.append(thing)
            return len(shared) - 1

        pickler = _Pickler(file := BytesIO(), pickle.HIGHEST_PROTOCOL)
        pickler.persistent_id = name  # type: ignore[method-assign]
        pickler.dump(state)
        self._bytes, self._shared = file.getvalue(), shared

    def copy(self) -> State[Any, Any]:
        unpickler = _Unpickler(BytesIO(self._bytes))
        unpickler.persistent_load = self._shared.__getitem__  # type: ignore[method-assign]
        state: State[Any, Any] = unpickler.load()
        return state


class _Pickler(pickle.Pickler):
    """Only a subclass's hooks can be set."""


class _Unpickler(pickle.Unpickler):
    pass


class _Turns(Playthrough):
    """Asks `goes_on` after each turn, and if not, stops with no request."""

    def __init__(self, game: DeckGame, goes_on: Callable[[], bool]) -> None:
        self._goes_on = goes_on
        super().__init__(game)

    async def _turns(self) -> None:
        await self.game.turn()
        while self._goes_on():
            await self.game.turn()
        await requests.ask(None)  # type: ignore[arg-type]


def _with_state(game: DeckGame, state: State[Any, Any]) -> DeckGame:
    other = twin(game)
    other.state, other.events = state, state.events
    return other


class Witness:
    """It reads only the public replies of the game that it follows."""

    def __init__(self, game: DeckGame) -> None:
        self._followed, self.replies = game, game.replies
        self.holdings = [Holdings(seat) for seat in SEATS]
        self._read = 1  # the first reply only starts the rules
        self.this_turn: list[object] = []
        self._game = _with_state(game, game.new_state())
        self._begin_turn()
        self._play = _Turns(self._game, self._begin_turn)

    def _begin_turn(self) -> bool:
        state = self._game.state
        state.events.clear()
        state.hidden.seen.clear()
        self.this_turn = []
        if state.turn + 1 >= self._followed.state.turn:
            self._snapshot = _Snapshot(state)
        return True

    def catch_up(self) -> None:
        for reply in self.replies[self._read :]:
            assert self._play.request
            for holdings in self.holdings:
                holdings.follow(self._play.request, reply)
            self._read += 1
            self.this_turn.append(reply)
            self._play.reply(reply)

    def turn_began(self) -> DeckGame:
        """A copy of the game as it stood then."""
        return _with_state(self._game, self._snapshot.copy())


class Trial(OpenTable):
    """Starts at the present question, and ends with the match or when `after_turn` returns False.

    Its decks are dealt in the order of the guess, so rival answers meet the same luck.
    """

    game: DeckGame

    def __init__(
        self,
        witness: Witness,
        guess: Piles[Face],
        random: RandomSource,
        after_turn: Callable[["Trial"], bool],
    ) -> None:
        self._random, game, piles = random, witness.turn_began(), Piles[Face]()
        play = _Turns(game, lambda: after_turn(self))
        for reply in witness.this_turn:
            play.reply(reply)
        piles.bags = {zone: [bag[:] for bag in bags] for zone, bags in guess.bags.items()}
        super().__init__(game, self._coins, piles, play)

    def asked(self, seat: Seat) -> Question:
        return next(question for question in self.waiting if question.seat == seat)

    def _coins(self, bounds: Sequence[int]) -> list[int]:
        return [int(bound * self._random.random()) for bound in bounds]

    def _below(self, bound: int) -> int:
        return bound - 1

    def _serve(self, request: requests.Request) -> object:
        if isinstance(request, requests.Shuffle):
            cards = self.piles.cards(request.zone)
            self.piles.fill(request.zone, self._random.sample(cards, len(cards)))
        return super()._serve(request)
