"""Plays out the rest of a beat on copies of the duel, by the real rules."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from math import inf

from facedown.engines.battlecon import rules
from facedown.engines.battlecon.bot.values import worth
from facedown.engines.battlecon.effects import EffectChoice, EffectOrder
from facedown.engines.battlecon.state import Card, State, Trigger
from facedown.engines.battlecon.stats import bring_into_play
from facedown.engines.game import GameOver
from facedown.engines.questions import Move, Seat

BRANCHES_FOR_A_PAIRING = 12
BRANCHES_FOR_A_MOVE = 80


class Branch:
    """One way for the fight to go, as far as its next question."""

    def __init__(self, start: State, choices: Sequence[Move] = ()) -> None:
        self.state = start.copy()
        self.question: EffectChoice | EffectOrder | None = None
        self._fight = rules.fight(self.state)
        self._send(None)
        for move in choices:
            self.play(move)

    def play(self, move: Move) -> None:
        self._send((move,))

    def _send(self, answer: tuple[Move] | None) -> None:
        try:
            self.question = self._fight.send(answer).question
        except (StopIteration, GameOver):
            self.question = None


class Lookahead:
    """Values outcomes for one seat. Nothing is hidden after the reveal, so both play their best."""

    def __init__(self, seat: Seat, worth: Callable[[State, Seat], float] = worth) -> None:
        self.seat, self._worth = seat, worth
        self.branches = 0  # played so far, which is the measure of work
        self._limit = 0
        self._to_the_end = False

    def of_attacks(self, state: State, mine: tuple[Card, ...], theirs: tuple[Card, ...]) -> float:
        """The worth of revealing these attacks. `state` is a copy, and is used up."""
        me = state.fighters[self.seat]
        in_clash = bool(me.attack.cards)
        me.attack.cards, me.opponent.attack.cards = mine, theirs
        if in_clash:
            for fighter in state.fighters:
                bring_into_play(fighter)
        else:
            with suppress(StopIteration):
                rules.reveal(state).send(None)  # no Reveal effect asks anything
        self.branches += 1
        if not rules.find_active(state):
            return self._worth(state, self.seat)  # a clash is a fresh guess for both
        self._limit, self._to_the_end = self.branches + BRANCHES_FOR_A_PAIRING, False
        return self._best(state, Branch(state), -inf, inf)

    def of_move(self, state: State, trigger: Trigger, move: Move) -> float:
        """The worth of answering the pending question of an effect in this way."""
        start = state.before_start
        assert start
        self._limit = self.branches + BRANCHES_FOR_A_MOVE
        self._to_the_end = trigger in (Trigger.AFTER, Trigger.END)
        return self._best(start, Branch(start, [*state.choices, move]), -inf, inf)

    def _matters(self, branch: Branch) -> bool:
        """Choices that only prepare the next beat are not searched until they are near."""
        assert branch.question
        if self._to_the_end:
            return True
        if branch.question.trigger is Trigger.AFTER:
            active, reactive = branch.state.in_order
            return branch.question.seat == active.seat and not reactive.attack.stunned
        return branch.question.trigger is not Trigger.END

    def _best(self, start: State, branch: Branch, floor: float, ceiling: float) -> float:
        """Minimax with alpha-beta pruning. Each move after a question's first needs a replay."""
        while branch.question and not self._matters(branch):
            branch.play(branch.question.moves(())[-1])
        if not branch.question:
            return self._worth(branch.state, self.seat)
        is_mine, so_far = branch.question.seat == self.seat, branch.state.choices.copy()
        for tried, move in enumerate(branch.question.moves(())):
            if tried:
                if floor >= ceiling or self.branches >= self._limit:
                    break
                self.branches += 1
                branch = Branch(start, so_far)
            branch.play(move)
            value = self._best(start, branch, floor, ceiling)
            if is_mine:
                floor = max(floor, value)
            else:
                ceiling = min(ceiling, value)
        return floor if is_mine else ceiling
