"""A lesson under way: the table, the tutor's moves, and what the pupil is advised to do."""

from collections.abc import Callable
from contextlib import suppress
from random import Random
from typing import Any

from facedown.cli.learn.lesson import PUPIL, TUTOR, Lesson, Tip
from facedown.cli.play.auto_pass import AutoPass
from facedown.cli.play.queued_lines import QueuedLines
from facedown.engines.bots import GamesOwnBot
from facedown.engines.decision import Decision, finish
from facedown.engines.game import Game
from facedown.engines.move_text import BadMove, read_picks
from facedown.engines.open_table import OpenTable, seeded_coins
from facedown.engines.questions import Answer


def _whole(decision: Decision, line: str) -> Answer | None:
    """The answer that the line gives, if it is legal and leaves nothing to pick."""
    with suppress(BadMove):
        picks = read_picks(decision, line)
        if not Decision(decision.question, decision.sealed, picks).moves:
            return picks
    return None


class Course:
    def __init__(self, lesson: Lesson[Any]) -> None:
        self.lesson, self.auto_pass, self._random = lesson, AutoPass(), Random(0)
        self.game: Game = lesson.game(lesson.game.default_options())
        self.table = OpenTable(self.game, seeded_coins(self._random))
        self.queued = QueuedLines()
        self.unseen = list(lesson.tips)
        self.decision: Decision | None = None  # the pupil's, until the match is over
        self.tip: Tip[Any] | None = None  # it stays for the whole decision
        self._plan: Answer = ()  # the whole answer that is advised
        self._said = ""  # the same, in the tip's words
        self._go_on()

    def take(self, picks: Answer, stepped: Callable[[], None] = lambda: None) -> None:
        """The pupil's picks so far. Once they are a whole answer, play goes on, step by step."""
        assert self.decision
        self.decision.set_picks(picks)
        if not self.decision.moves:
            self.table.answer(PUPIL, picks)
            self._go_on(stepped)

    def suggestion(self) -> str:
        """A line that finishes the decision: the tip's or, off its path, the smart bot's."""
        decision = self.decision
        assert decision
        made = len(decision.picks)
        if not self._plan or self._plan[:made] != decision.picks:
            self._plan, self._said = finish(GamesOwnBot(Random(0)), self.game, decision), ""
        if self._said and not made:
            return self._said
        return ", ".join(map(decision.question.text, self._plan[made:]))

    def _go_on(self, stepped: Callable[[], None] = lambda: None) -> None:
        self.decision, self.tip, self._plan = None, None, ()
        while self.table.waiting:
            stepped()
            decision = self.table.decision()
            if decision.question.seat == TUTOR:
                self.table.answer(TUTOR, self._tutors_answer(decision))
            elif self.auto_pass.passes(self.game, decision) or self.queued.answers(
                self.game, decision
            ):
                self.table.answer(PUPIL, decision.picks)
            else:
                self.decision = decision
                self._find_tip(decision)
                return

    def _tutors_answer(self, decision: Decision) -> Answer:
        turn = sum(event.heading for event in self.game.events)
        for line in (*self.lesson.script.get(turn, ()), *self.lesson.habits):
            if answer := _whole(decision, line):
                return answer
        decision.auto_lock(self._random)
        return decision.picks

    def _find_tip(self, decision: Decision) -> None:
        for tip in self.unseen:
            due = isinstance(decision.question, tip.kind) and tip.when(self.game)
            if due and (answer := _whole(decision, tip.move)):
                self.unseen.remove(tip)
                self.tip, self._plan, self._said = tip, answer, tip.move
                return
