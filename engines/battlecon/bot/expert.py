"""The expert. It solves each beat as a matrix game, from public state and its own sealed attack."""

from collections.abc import Sequence
from math import exp
from operator import mul
from statistics import fmean

from facedown.engines.battlecon import choices, rules
from facedown.engines.battlecon.bot import SmartBot
from facedown.engines.battlecon.bot.guesses import (
    Cards,
    ante_as_usual,
    attacks_of,
    some_attacks,
    with_usual_antes,
)
from facedown.engines.battlecon.bot.lookahead import Lookahead
from facedown.engines.battlecon.bot.matrix_game import solve
from facedown.engines.battlecon.game import BattleCON
from facedown.engines.battlecon.state import Fighter, State
from facedown.engines.decision import Decision, RandomSource
from facedown.engines.game import Game
from facedown.engines.questions import Move

Odds = dict[Cards, float]

TRUST = 0.6  # how often the opponent is expected to play what looks good, and not to outguess us
SPREAD = 0.8  # an attack that looks this much worse is played about a third as often
FEWEST_GUESSES = 4
GUESSES_FOR_AN_ANTE = 10


class ExpertBot:
    def __init__(self, random: RandomSource, effort: float = 1) -> None:
        self._random, self._effort, self._smart = random, effort, SmartBot(random)
        self._expected: tuple[object, Odds] = (None, {})  # in which beat, and what

    def pick(self, game: Game, decision: Decision) -> Move:
        assert isinstance(game, BattleCON)
        question, moves = decision.question, decision.moves
        if len(moves) > 1 and isinstance(question, choices.PairChoice):
            shares = self._solve(question.me, [question.attack(move) for move in moves])
            return self._random.choices(moves, shares)[0]
        if len(moves) > 1 and isinstance(question, choices.AnteChoice):
            sealed = game.sealed_attack(question.seat, decision.sealed)
            return self._ante(question, decision, sealed)
        return self._smart.pick(game, decision)  # which searches the rest of a revealed beat

    def _solve(self, me: Fighter, mine: Sequence[Cards]) -> list[float]:
        """How often to play each attack. What to expect in return is kept for the antes."""
        ahead, theirs = Lookahead(me.seat), attacks_of(me.opponent)
        if (count := self._scaled(len(theirs))) < len(theirs):
            theirs = some_attacks(self._random, theirs, count)
        values = [
            [with_usual_antes(ahead, me.state, ours, each) for each in theirs] for ours in mine
        ]
        tempting = _tempting([-fmean(column) for column in zip(*values, strict=True)])
        solved = solve([_blend(row, sum(map(mul, row, tempting))) for row in values])
        odds = [TRUST * a + (1 - TRUST) * b for a, b in zip(tempting, solved.columns, strict=True)]
        self._expected = _beat(me.state), dict(zip(theirs, odds, strict=True))
        return solved.rows

    def _scaled(self, count: int) -> int:
        return max(FEWEST_GUESSES, round(count * self._effort))

    def _likeliest(self, me: Fighter) -> Odds:
        """The opponent's attacks, without a finisher that their antes have left unpaid."""
        if self._expected[0] != _beat(me.state):
            self._solve(me, attacks_of(me))
        odds, possible = self._expected[1], attacks_of(me.opponent)
        ranked = sorted((each for each in odds if each in possible), key=lambda each: -odds[each])
        return {each: odds[each] for each in ranked[: self._scaled(GUESSES_FOR_AN_ANTE)]}

    def _ante(self, question: choices.AnteChoice, decision: Decision, mine: Cards) -> Move:
        me, ahead = question.me, Lookahead(question.seat)
        odds = self._likeliest(me)

        def value(move: Move) -> float:
            total = 0.0
            for theirs, share in odds.items():
                anted = me.state.copy()
                for pick in (*decision.picks, move):
                    if pick in question.tokens:
                        rules.ante(anted.fighters[me.seat], question.tokens[pick])
                ante_as_usual(anted.fighters[1 - me.seat], theirs)
                total += share * ahead.of_attacks(anted, mine, theirs)
            return total

        # Stopping is the last move, and wins a tie.
        return max(reversed(decision.moves), key=value)


def _beat(state: State) -> object:
    return state.beat, [(me.life, me.space, me.discard_1, me.attack.cards) for me in state.fighters]


def _tempting(looks: Sequence[float]) -> list[float]:
    best = max(looks)
    weights = [exp((each - best) / SPREAD) for each in looks]
    return [weight / sum(weights) for weight in weights]


def _blend(row: Sequence[float], usual: float) -> list[float]:
    return [TRUST * usual + (1 - TRUST) * cell for cell in row]
