"""The smart bot. It judges each decision afresh, from public state and its own sealed attack."""

from collections.abc import Callable, Sequence
from functools import cache
from math import exp

from facedown.engines.battlecon import choices, rules
from facedown.engines.battlecon.bot.guesses import (
    Cards,
    ante_as_usual,
    attacks_of,
    some_attacks,
    with_usual_antes,
)
from facedown.engines.battlecon.bot.lookahead import Lookahead
from facedown.engines.battlecon.bot.values import finisher_is_near
from facedown.engines.battlecon.effects import EffectChoice, EffectOrder
from facedown.engines.battlecon.game import BattleCON
from facedown.engines.battlecon.state import Attack, Card, Fighter, State
from facedown.engines.decision import Decision, RandomSource
from facedown.engines.game import Game
from facedown.engines.questions import PASS, Move

BRANCHES_FOR_AN_ATTACK = 450  # no new round of guessing starts after this much work
ROUNDS = 12
BLIND_GUESSES = 3  # attacks of the opponent's that are drawn at random, for those who play so
GUESSES_FOR_AN_ANTE = 6
SPREAD = 0.3  # an attack worth this much less is played about a third as often
FLIP: Move = ("flip",)

# How readily a card starts in the discards, where the rest are 1.
DISCARD_FIRST = {"switch": 5, "grasp": 3, "reload": 20, "drive": 0.1, "shot": 0.1}


class SmartBot:
    def __init__(self, random: RandomSource) -> None:
        self._random = random

    def pick(self, game: Game, decision: Decision) -> Move:
        assert isinstance(game, BattleCON)
        question, moves = decision.question, decision.moves
        if len(moves) == 1:
            return moves[0]
        match question:
            case choices.SetUpChoice():
                weights = [DISCARD_FIRST.get(str(move[1]), 1) for move in moves]
                return self._random.choices(moves, weights)[0]
            case choices.PairChoice():
                return self._attack(question, moves)
            case choices.AnteChoice():
                sealed = game.sealed_attack(question.seat, decision.sealed)
                return self._ante(question, decision, sealed)
            case EffectChoice() if FLIP in moves:
                return self._flip(game.state.fighters[question.seat])
            case EffectChoice() | EffectOrder():
                ahead = Lookahead(question.seat)
                return self._best(moves, lambda m: ahead.of_move(game.state, question.trigger, m))
        return self._random.choice(moves)

    def _best(self, moves: Sequence[Move], value: Callable[[Move], float]) -> Move:
        return max(self._random.sample(moves, len(moves)), key=value)

    def _attack(self, question: choices.PairChoice, moves: Sequence[Move]) -> Move:
        """Fictitious play: each side in turn adds its best answer to all the other's so far."""
        me, ahead = question.me, Lookahead(question.seat)
        mine, theirs = [question.attack(move) for move in moves], attacks_of(me.opponent)

        @cache
        def value(ours: Cards, others: Cards) -> float:
            return with_usual_antes(ahead, me.state, ours, others)

        def against(guesses: list[Cards]) -> list[float]:
            return [sum(value(ours, each) for each in guesses) / len(guesses) for ours in mine]

        guesses, plans = some_attacks(self._random, theirs, BLIND_GUESSES), list[Cards]()
        values = against(guesses)
        while len(plans) < ROUNDS and (not plans or ahead.branches < BRANCHES_FOR_AN_ATTACK):
            plans.append(mine[self._draw(values)])
            guesses.append(min(theirs, key=lambda each: sum(value(ours, each) for ours in plans)))
            values = against(guesses)
        return moves[self._draw(values)]

    def _draw(self, values: Sequence[float]) -> int:
        """Favours the best, without being sure to pick it."""
        best = max(values)
        weights = [exp((value - best) / SPREAD) for value in values]
        return self._random.choices(range(len(values)), weights)[0]

    def _ante(self, question: choices.AnteChoice, decision: Decision, mine: Cards) -> Move:
        me, ahead = question.me, Lookahead(question.seat)
        guesses = some_attacks(self._random, attacks_of(me.opponent), GUESSES_FOR_AN_ANTE)

        def value(move: Move) -> float:
            anted = me.state.copy()
            for pick in (*decision.picks, move):
                if pick in question.tokens:
                    rules.ante(anted.fighters[me.seat], question.tokens[pick])
            return _against_all(ahead, anted, mine, guesses)

        # Stopping is the last move, and wins a tie.
        return max(reversed(decision.moves), key=value)

    def _flip(self, me: Fighter) -> Move:
        """Show the finisher that would do more from where the fighters stand."""
        if not finisher_is_near(me):
            return PASS  # by the time that it can be paid for, they will stand elsewhere
        ahead, state = Lookahead(me.seat), me.state.copy()
        for fighter in state.fighters:
            fighter.attack = Attack()
        guesses = some_attacks(
            self._random, attacks_of(state.fighters[1 - me.seat]), GUESSES_FOR_AN_ANTE
        )

        def value(finisher: Card) -> tuple[float, bool]:
            anted = state.copy()
            ante_as_usual(anted.fighters[me.seat], (finisher,))
            return _against_all(ahead, anted, (finisher,), guesses), finisher is me.finisher

        return PASS if max(me.kit.finishers, key=value) is me.finisher else FLIP


def _against_all(ahead: Lookahead, state: State, mine: Cards, guesses: Sequence[Cards]) -> float:
    total = 0.0
    for theirs in guesses:
        anted = state.copy()
        ante_as_usual(anted.fighters[1 - ahead.seat], theirs)
        total += ahead.of_attacks(anted, mine, theirs)
    return total
