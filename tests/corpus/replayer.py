"""Replays the frozen matches in tests/fixtures/rules. Its README describes the files.

A stored digest can never be changed, so neither can what goes into one, or the coins.
"""

import hashlib
import json
from collections import Counter
from functools import cache
from pathlib import Path

from facedown.engines.catalog import GAMES, find_game
from facedown.engines.move_text import IllegalMove
from facedown.engines.open_table import OpenTable

FOLDER = Path(__file__).parents[1] / "fixtures/rules"
FILE_VERSION = 1
DECK_FACTS = ("main", "reinforcements", "vanguard", "exact_power")

compact = json.JSONEncoder(separators=(",", ":")).encode


def rules_in_catalog():
    """Each game's name, with each version of its rules. The newest of a game comes last."""
    return [(name, version) for name, game in GAMES.items() for version in game.rules_versions]


def new_game(name, rules_version, options, set_data):
    game = find_game(name, rules_version)
    card_set = None if set_data is None else game.card_reader(set_data, rules_version)
    return game(options, card_set, rules_version)


def corpus_path(name, rules_version):
    return FOLDER / f"{name}-{rules_version}.json"


@cache
def read_corpus(path):
    corpus = json.loads(path.read_text("ascii"))
    if corpus["version"] != FILE_VERSION:
        raise ValueError(f"{path.name} has version {corpus['version']}, not {FILE_VERSION}")
    return corpus


def _in_order(moves):
    """The order of a menu is no rule."""
    return sorted(set(moves), key=lambda move: [*map(str, move)])


class Coins:
    """Chance that owes nothing to `random`, or to how many numbers a driver asks for at once.

    A number depends on the answers played so far and on its bound. So a driver that used more
    or fewer at one step would still get the same ones at the next.
    """

    def __init__(self, seed):
        self._seed, self._step, self._used = seed, 0, Counter()

    def next_step(self):
        self._step += 1
        self._used.clear()

    def __call__(self, bounds):
        return [*map(self._below, bounds)]

    def _below(self, bound):
        self._used[bound] += 1
        key = compact([self._seed, self._step, bound, self._used[bound]]).encode()
        return int.from_bytes(hashlib.sha256(key).digest(), "big") % bound


class DigestedMatch:
    """A match at the open table that digests what the rules allow and do, and no wording."""

    def __init__(self, game, seed):
        self._hash, self._coins, self._fouled = hashlib.sha256(), Coins(seed), False
        self.table = OpenTable(game, self._coins)

    @property
    def waiting(self):
        return [] if self._fouled else self.table.waiting

    def give(self, answer):
        """For the lowest seat that is asked. An illegal answer leaves the question open."""
        question = min(self.waiting, key=lambda each: each.seat)
        self._note(sorted(each.seat for each in self.waiting), self.table.game.summary())
        if question.objection(answer):
            self._note("refused")
            return
        self._note([_in_order(question.moves(answer[:count])) for count in range(len(answer))])
        self._coins.next_step()
        try:
            self.table.answer(question.seat, answer)
        except IllegalMove:  # hidden cards, once shown, proved this answer or an earlier one false
            self._fouled = True

    def ending(self):
        if self._fouled:
            return "foul"
        outcome = self.table.outcome
        return f"{outcome.ending}, winner {compact(outcome.winner)}" if outcome else "unfinished"

    def digest(self):
        """Call it once, at the end."""
        self._note(self.ending())
        if not self._fouled:
            game = self.table.game
            decks = [[deck[fact] for fact in DECK_FACTS] for deck in game.opened_decks()]
            self._note(game.summary(), decks)
        return self._hash.hexdigest()[:16]

    def _note(self, *facts):
        self._hash.update(compact(facts).encode())


def replay(corpus, case):
    """The case's ending and digest under today's code."""
    set_data = None if case["set"] is None else corpus["sets"][case["set"]]
    game = new_game(corpus["game"], corpus["rules_version"], case["options"], set_data)
    match = DigestedMatch(game, case["seed"])
    for given, index in enumerate(case["answers"]):
        if not match.waiting:
            return f"{match.ending()}, after only {given} answers", match.digest()
        match.give(tuple(map(tuple, corpus["answers"][index])))
    return match.ending(), match.digest()
