"""Plays a simulation's games, in one chain or on several cores."""

import time
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain
from random import Random
from typing import NamedTuple

from facedown.cli.simulate.stats import is_counted
from facedown.cli.workers import Workers
from facedown.engines.bots import new_bot
from facedown.engines.cardsets.card_set import CardSet
from facedown.engines.decision import Bot
from facedown.engines.game import Event, Game, Outcome
from facedown.engines.open_table import OpenTable, seeded_coins
from facedown.engines.questions import Answer

Deck = tuple[str, Answer]

# Games for a worker at a time: worth handing over, but soon done, so that the progress bar moves.
_BATCH = {"random": 50, "smart": 4, "expert": 1}
_BATCHES_EACH = 16  # at least, so that the workers finish together


class Played(NamedTuple):
    decks: list[str]
    outcome: Outcome
    counted: list[Event]
    story: bytes  # every event, for the digest
    decisions: int
    seconds: float


@dataclass(frozen=True)
class Simulation:
    """Plain data, so that it can be sent to a worker."""

    game: type[Game]
    options: Mapping[str, object]
    cards: object  # a card set's data, if the game has one
    rules_version: int
    bots: tuple[str, str]
    effort: float
    starters: Sequence[Deck]
    fixed: Sequence[Deck]  # one for each seat, unless they vary
    seed: int

    def chained(self, games: int) -> Iterator[Played]:
        """Each game's luck starts where the last left off, so no two can be played at once."""
        random = Random(str(self.seed))  # as a number, a seed and its negative would be the same
        card_set, players = self._card_set(), self._players(random)
        return (self._play(card_set, players, random) for _ in range(games))

    def apart(self, games: int, workers: Workers, jobs: int) -> Iterator[Played]:
        """Each game has a seed of its own, so it does not matter which process plays it."""
        if jobs == 1:
            return self._each(range(games))
        size = min(games // (jobs * _BATCHES_EACH) + 1, *(_BATCH[bot] for bot in self.bots))
        batches = (range(games)[start : start + size] for start in range(0, games, size))
        return chain.from_iterable(workers.map(self._all, batches))

    def _all(self, numbers: Iterable[int]) -> list[Played]:
        return list(self._each(numbers))

    def _each(self, numbers: Iterable[int]) -> Iterator[Played]:
        card_set = self._card_set()
        for number in numbers:
            random = Random(f"{self.seed} {number}")
            yield self._play(card_set, self._players(random), random)

    def _card_set(self) -> CardSet | None:
        reader = self.game.card_reader
        return reader(self.cards, self.rules_version) if reader else None

    def _players(self, random: Random) -> list[Bot]:
        return [new_bot(name, Random(random.getrandbits(64)), self.effort) for name in self.bots]

    def _play(self, card_set: CardSet | None, players: Sequence[Bot], random: Random) -> Played:
        chosen = self.fixed or [random.choice(self.starters) for _ in players]
        started = time.process_time()
        game = self.game(self.options, card_set, self.rules_version)
        table = OpenTable(game, seeded_coins(random))
        decisions = table.play_out(players, [answer for _, answer in chosen])
        seconds = time.process_time() - started
        assert table.outcome
        names, counted = [name for name, _ in chosen], [*filter(is_counted, game.events)]
        return Played(names, table.outcome, counted, repr(game.events).encode(), decisions, seconds)
