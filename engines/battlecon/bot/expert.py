"""The expert. It solves each beat as a matrix game, from public state and its own sealed attack."""

from collections.abc import Iterator, Sequence
from heapq import nlargest
from math import exp
from statistics import fmean

from facedown.engines.battlecon import choices, rules
from facedown.engines.battlecon.bot import FLIP, SmartBot, reasons
from facedown.engines.battlecon.bot.guesses import (
    Cards,
    ante_as_usual,
    attacks_of,
    some_attacks,
    with_usual_antes,
)
from facedown.engines.battlecon.bot.lookahead import Lookahead
from facedown.engines.battlecon.bot.matrix_game import solve
from facedown.engines.battlecon.bot.values import prospects
from facedown.engines.battlecon.effects import EffectChoice, EffectOrder
from facedown.engines.battlecon.game import BattleCON
from facedown.engines.battlecon.state import Card, Fighter, State
from facedown.engines.decision import Decision, Plan, RandomSource
from facedown.engines.game import Game
from facedown.engines.questions import Answer, Move

Odds = dict[Cards, float]

TRUST = 0.6  # how often the opponent is expected to play what looks good, and not to outguess us
SPREAD = 0.8  # an attack that looks this much worse is played about a third as often
FEWEST_GUESSES = 4
GUESSES_FOR_AN_ANTE = 10
ATTACKS_TO_ANTE_FOR = 5  # our best, each against as many of their likeliest


class ExpertBot:
    def __init__(self, random: RandomSource, effort: float) -> None:
        self._random, self._effort, self._smart = random, effort, SmartBot(random)
        self._expected: tuple[object, Odds] = (None, {})  # in which beat, and what

    def plan(self, game: Game, decision: Decision) -> Plan:
        assert isinstance(game, BattleCON)
        question, trial, why = decision.question, decision.copy(), ""
        if isinstance(question, choices.PairChoice):
            return self._attack(question)
        if isinstance(question, choices.AnteChoice):
            return self._antes(question.me, trial, game.sealed_attack(question.seat, trial.sealed))
        if isinstance(question, EffectChoice | EffectOrder):
            move = self._choice(game, question, trial)
            return Plan((move,), reasons.of_choice(game.state.fighters[question.seat], move))
        while trial.moves:
            trial.pick(self._smart.pick(game, trial))
        if isinstance(question, choices.SetUpChoice):
            why = reasons.of_set_up(question.me, trial.picks) * (len(decision.picks) < 4)
        return Plan(trial.picks[len(decision.picks) :], why)

    def _choice(
        self, game: BattleCON, question: EffectChoice | EffectOrder, decision: Decision
    ) -> Move:
        """After the reveal nothing is hidden, so there is a best move and no need to mix."""
        if FLIP in question.options:  # which matters only in a later beat
            return self._smart.pick(game, decision)
        ahead = Lookahead(question.seat, prospects)
        moves = self._random.sample(question.options, len(question.options))
        return max(moves, key=lambda move: ahead.of_move(game.state, question.trigger, move))

    def _attack(self, question: choices.PairChoice) -> Plan:
        me, moves = question.me, question.options
        shares = self._solve(me, [question.attack(move) for move in moves])
        move = self._random.choices(moves, shares)[0]
        mine, antes = question.attack(move), Decision(choices.AnteChoice(me), (move,))
        tokens = [] if me.attack.cards else self._choose_antes(me, antes, mine)
        provided = f", if you ante {' and '.join(token.name for token in tokens)}" * bool(tokens)
        return Plan((move,), self._forecast(me, tokens, mine) + provided)

    def _antes(self, me: Fighter, trial: Decision, mine: Cards) -> Plan:
        made = len(trial.picks)
        tokens = self._choose_antes(me, trial, mine)
        lead = "means that" if tokens else "spends nothing, and"
        return Plan(trial.picks[made:], f"{lead} your attack {self._forecast(me, tokens, mine)}")

    def _choose_antes(self, me: Fighter, trial: Decision, mine: Cards) -> list[Card]:
        """Finishes the decision, and returns all the tokens in it."""
        question = trial.question
        assert isinstance(question, choices.AnteChoice)

        def tokens(picks: Answer) -> list[Card]:
            return [question.tokens[pick] for pick in picks if pick in question.tokens]

        def value(move: Move) -> float:
            guesses = self._guesses(me, tokens((*trial.picks, move)), mine)
            return sum(odds * worth for _, odds, worth in guesses)

        while moves := trial.moves:
            # Stopping is the last move, and wins a tie.
            trial.pick(max(reversed(moves), key=value) if len(moves) > 1 else moves[0])
        return tokens(trial.picks)

    def _forecast(self, me: Fighter, tokens: Sequence[Card], mine: Cards) -> str:
        guesses = self._guesses(me, tokens, mine)
        return reasons.of_attack(me, [(revealed, odds) for revealed, odds, _ in guesses])

    def _guesses(
        self, me: Fighter, tokens: Sequence[Card], mine: Cards
    ) -> Iterator[tuple[State, float, float]]:
        """Against each of their likeliest attacks: the reveal, its odds and its worth."""
        if self._expected[0] != _beat(me):
            self._solve(me, attacks_of(me))
        # Their antes may have left a finisher unpaid.
        odds, possible, ahead = (
            self._expected[1],
            attacks_of(me.opponent),
            Lookahead(me.seat, prospects),
        )
        ranked = sorted((each for each in odds if each in possible), key=lambda each: -odds[each])
        for theirs in ranked[: self._scaled(GUESSES_FOR_AN_ANTE)]:
            revealed = me.state.copy()
            for token in tokens:
                rules.ante(revealed.fighters[me.seat], token)
            ante_as_usual(revealed.fighters[1 - me.seat], theirs)
            yield revealed, odds[theirs], ahead.of_attacks(revealed, mine, theirs)

    def _solve(self, me: Fighter, mine: Sequence[Cards]) -> list[float]:
        """How often to play each attack. What to expect in return is kept for the antes."""
        ahead, theirs = Lookahead(me.seat, prospects), attacks_of(me.opponent)
        if (count := self._scaled(len(theirs))) < len(theirs):
            theirs = some_attacks(self._random, theirs, count)
        values = [
            [with_usual_antes(ahead, me.state, ours, each) for each in theirs] for ours in mine
        ]
        tempting = _tempting([-fmean(column) for column in zip(*values, strict=True)])
        payoffs = [_blend([_mean(row, tempting)] * len(row), row) for row in values]
        odds = _blend(tempting, solve(payoffs).columns)
        self._expected = _beat(me), dict(zip(theirs, odds, strict=True))
        if not me.attack.cards:  # the antes are still to come, and help some attacks more
            count = round(ATTACKS_TO_ANTE_FOR * self._effort)
            likeliest = nlargest(count, range(len(theirs)), key=odds.__getitem__)
            for row in nlargest(count, range(len(mine)), key=lambda at: _mean(values[at], odds)):
                cells = [(theirs[at], odds[at], values[row][at]) for at in likeliest]
                gain = _gain_from_an_ante(me, mine[row], cells)
                payoffs[row] = [cell + gain for cell in payoffs[row]]
        return solve(payoffs).rows

    def _scaled(self, count: int) -> int:
        return max(FEWEST_GUESSES, round(count * self._effort))


def _beat(me: Fighter) -> object:
    """Tells one sealed choice from the next, and stays the same through the antes."""
    return me, me.state.beat, me.attack.cards


def _tempting(looks: Sequence[float]) -> list[float]:
    best = max(looks)
    weights = [exp((each - best) / SPREAD) for each in looks]
    return [weight / sum(weights) for weight in weights]


def _mean(values: Sequence[float], odds: Sequence[float]) -> float:
    return sum(value * share for value, share in zip(values, odds, strict=True))


def _blend(if_tempted: Sequence[float], if_not: Sequence[float]) -> list[float]:
    return [TRUST * a + (1 - TRUST) * b for a, b in zip(if_tempted, if_not, strict=True)]


def _gain_from_an_ante(
    me: Fighter, mine: Cards, cells: Sequence[tuple[Cards, float, float]]
) -> float:
    """A cell has an attack of theirs, its odds, and its worth with only the usual antes."""
    question, ahead, gains = choices.AnteChoice(me), Lookahead(me.seat, prospects), [0.0]
    for move in question.advised((), (("finisher",),) if len(mine) == 1 else None)[:-1]:
        state = me.state.copy()
        rules.ante(state.fighters[me.seat], question.tokens[move])
        gains.append(
            sum(
                odds * (with_usual_antes(ahead, state, mine, theirs) - usual)
                for theirs, odds, usual in cells
            )
        )
    return max(gains)
