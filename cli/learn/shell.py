"""A lesson on the real table, with a tip and a move to try for each question."""

from typing import Any

import trio

from facedown.cli.learn.course import Course
from facedown.cli.learn.lesson import PUPIL, Lesson, worded
from facedown.cli.play.game_prompt import TOO_EARLY, GamePrompt, View
from facedown.cli.settings import STOPS
from facedown.cli.table.sight import Asked, Choice, Note
from facedown.cli.terminal.console import Console, Panel, Typed
from facedown.cli.terminal.display import DISPLAY
from facedown.cli.terminal.signals import run_interruptibly
from facedown.cli.view.board import board_for
from facedown.cli.view.commands import COMMANDS, READING, command_in
from facedown.cli.view.pages import Advice
from facedown.engines.decision import Decision
from facedown.engines.game import Secrets
from facedown.engines.move_text import BadMove
from facedown.engines.questions import PASS, Answer

NAMES = ("Pupil", "Tutor")
_COMMANDS = {
    **READING,
    "stops": COMMANDS["stops"],
    "leave": "leave: stop the lesson (Ctrl-C does the same)",
}
_HOW = "You are the Pupil. Each question comes with a move to try, but any legal move will do."
_TYPING = "Type help for the commands, or leave to stop."
_POINTING = (
    "A ★ marks what to pick for it: click that, or go to it with the arrows and press Enter. "
    "Point at any card to read it. F1 is help, and Ctrl-C stops."
)
_GO_ON = "Press Enter to begin."


class LessonShell:
    def __init__(self, lesson: Lesson[Any]) -> None:
        self._course, self._prompt = Course(lesson), GamePrompt()
        self._view: View
        self._scope = trio.CancelScope()
        self._question = 0  # counts every prompt, so that a line can say which one it answers
        self._told = 0  # events

    def teach(self) -> None:
        run_interruptibly(self._run, self._scope.cancel)
        Console().tell(f"\n{self._farewell()}")

    def _farewell(self) -> str:
        course, name = self._course, self._course.game.name
        again = f"  facedown learn {name}      this lesson again\n"
        if not (outcome := course.table.outcome):
            said = "You left the lesson."
        elif outcome.winner == PUPIL:
            said, again = f"You won! {course.lesson.closing}", again * bool(course.unseen)
        else:
            said = f"That one got away. {course.lesson.closing}"
        return (
            f"{said}\nWhat next:\n{again}"
            f"  facedown practice {name}   a whole match against a bot. Stuck? Type hint\n"
            f"  facedown host {name}       invite a friend\n"
            f"  facedown rules {name}      every rule"
        )

    async def _run(self) -> None:
        prompt = self._prompt
        prompt.is_in_game, prompt.went_plain = True, self._take_view
        async with prompt.opened(self._scope.cancel, draws=DISPLAY.draws):
            self._take_view()
            with self._scope:
                await self._play()
                if prompt.table and self._course.table.outcome:
                    await self._show_ending()

    def _take_view(self) -> None:
        game = self._course.game
        self._view = self._prompt.view_of(board_for(game.name)(game, PUPIL, NAMES), _COMMANDS)

    def _worded(self, text: str) -> str:
        return worded(text, table=bool(self._prompt.table), plain=DISPLAY.plain)

    async def _play(self) -> None:
        course, prompt = self._course, self._prompt
        title = f"A lesson in {course.game.title}"
        opening = f"{self._worded(course.lesson.opening)}\n{_HOW} "
        opening += _POINTING if prompt.table else _TYPING
        prompt.tell(title, "heading")
        prompt.show_page(title, f"{opening}\n{_GO_ON}" if prompt.table else opening)
        self._tell()
        while course.decision:
            advice = Advice(
                self._worded(course.tip.text) if course.tip else "", course.suggestion()
            )
            panel = Panel(status=course.decision.prompt, question=self._question)
            self._view.show(panel, self._secrets, course.decision, advice)
            typed = await prompt.next_line(self._question)
            if typed is None or command_in(typed.text) in ("leave", "resign"):
                return
            try:
                self._obey(typed, course.decision)
            except BadMove as fault:
                prompt.tell(str(fault), "refusal")

    async def _show_ending(self) -> None:
        course, prompt = self._course, self._prompt
        self._view.show(Panel(), self._secrets, None)
        is_won = course.table.outcome and course.table.outcome.winner == PUPIL
        title = "You won!" if is_won else "That one got away"
        prompt.note, prompt.is_in_game = Note(title, course.lesson.closing, "option"), False
        await prompt.ask("The lesson is over.", "Type leave.", asked=Asked([Choice("leave")]))

    def _obey(self, typed: Typed, decision: Decision) -> None:
        """Raises BadMove."""
        course, line = self._course, typed.text.strip()
        command, words = command_in(line), line.lower().split()
        if not line or self._view.read(line, self._secrets, decision):
            return
        if command == "hint":
            self._view.suggest(course.suggestion())
        elif command == "stops":
            if words[1:] in [[choice] for choice in STOPS]:
                course.auto_pass.choose(words[1])
            self._prompt.tell(str(course.auto_pass), "notice")
        elif command and command not in _COMMANDS:
            raise BadMove(f"{command} is for a match against a person.")
        elif typed.question != self._question:
            raise BadMove(TOO_EARLY)
        elif words == ["pass", "turn"] and decision.question.window:
            course.auto_pass.pass_turn(course.game)
            self._take((PASS,), decision)
        elif command == "back" and not decision.picks:
            raise BadMove("There is no pick to take back. A move that was made stays made.")
        elif command == "back":
            self._take(decision.picks[:-1], decision)
        else:
            self._take(course.queued.read(course.game, decision, line), decision)

    def _take(self, picks: Answer, decision: Decision) -> None:
        if not Decision(decision.question, decision.sealed, picks).moves:
            self._view.moved()
        self._course.take(picks, lambda: self._tell(is_last=False))
        self._tell()

    def _tell(self, *, is_last: bool = True) -> None:
        course = self._course
        events, self._told = course.game.events[self._told :], len(course.game.events)
        self._view.tell(events, self._secrets, new_question=is_last and bool(course.decision))
        if is_last and (stopped := course.queued.take_notice()):
            self._prompt.tell(stopped, "notice")
        self._question += is_last

    @property
    def _secrets(self) -> Secrets:
        return self._course.table.secrets(PUPIL)
