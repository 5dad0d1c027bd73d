"""Plays out the rest of a beat on copies of the duel, by the real rules."""

from collections.abc import Sequence
from contextlib import suppress
from math import inf

from facedown.engines.battlecon import rules
from facedown.engines.battlecon.bot.values import worth
from facedown.engines.battlecon.effects import EffectChoice, EffectOrder
from facedown.engines.battlecon.state import Card, Duel, Trigger
from facedown.engines.battlecon.stats import bring_into_play
from facedown.engines.game import GameOver
from facedown.engines.questions import Move, Seat

LINES_FOR_A_PAIRING = 12
LINES_FOR_A_MOVE = 80


class _Line:
    """One way for the fight to go, as far as its next question."""

    def __init__(self, start: Duel, choices: Sequence[Move] = ()) -> None:
        self.duel = start.copy()
        self.question: EffectChoice | EffectOrder | None = None
        self._fight = rules.fight(self.duel)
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

    def __init__(self, seat: Seat) -> None:
        self.seat = seat
        self.lines = 0  # played so far, which is the measure of work
        self._limit = 0
        self._to_the_end = False

    def of_attacks(self, duel: Duel, mine: tuple[Card, ...], theirs: tuple[Card, ...]) -> float:
        """The worth of revealing these attacks. `duel` is a copy, and is used up."""
        me = duel.fighters[self.seat]
        in_clash = bool(me.attack.cards)
        me.attack.cards, me.opponent.attack.cards = mine, theirs
        if in_clash:
            for fighter in duel.fighters:
                bring_into_play(fighter)
        else:
            with suppress(StopIteration):
                rules.reveal(duel).send(None)  # no Reveal effect asks anything
        self.lines += 1
        if not rules.find_active(duel):
            return worth(duel, self.seat)  # a clash is a fresh guess for both
        self._limit, self._to_the_end = self.lines + LINES_FOR_A_PAIRING, False
        return self._best(duel, _Line(duel), -inf, inf)

    def of_move(self, duel: Duel, trigger: Trigger, move: Move) -> float:
        """The worth of answering the pending question of an effect in this way."""
        start = duel.before_start
        assert start
        self._limit = self.lines + LINES_FOR_A_MOVE
        self._to_the_end = trigger in (Trigger.AFTER, Trigger.END)
        return self._best(start, _Line(start, [*duel.choices, move]), -inf, inf)

    def _matters(self, line: _Line) -> bool:
        """Choices that only prepare the next beat are not searched until they are near."""
        assert line.question
        if self._to_the_end:
            return True
        if line.question.trigger is Trigger.AFTER:
            active, reactive = line.duel.in_order
            return line.question.seat == active.seat and not reactive.attack.stunned
        return line.question.trigger is not Trigger.END

    def _best(self, start: Duel, line: _Line, floor: float, ceiling: float) -> float:
        """Minimax with alpha-beta pruning. Each move after a question's first needs a replay."""
        while line.question and not self._matters(line):
            line.play(line.question.moves(())[-1])
        if not line.question:
            return worth(line.duel, self.seat)
        is_mine, so_far = line.question.seat == self.seat, line.duel.choices.copy()
        for tried, move in enumerate(line.question.moves(())):
            if tried:
                if floor >= ceiling or self.lines >= self._limit:
                    break
                self.lines += 1
                line = _Line(start, so_far)
            line.play(move)
            value = self._best(start, line, floor, ceiling)
            if is_mine:
                floor = max(floor, value)
            else:
                ceiling = min(ceiling, value)
        return floor if is_mine else ceiling
