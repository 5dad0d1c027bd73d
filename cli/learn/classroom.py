"""A lesson on the real screen, with the tip and a move to try just above the prompt."""

import os
from dataclasses import replace
from typing import Any

import trio

from facedown.cli.learn.course import Course
from facedown.cli.learn.lesson import PUPIL, Lesson, worded
from facedown.cli.play.game_prompt import TOO_EARLY, GamePrompt
from facedown.cli.settings import STOPS
from facedown.cli.terminal.console import Console, Panel, Typed
from facedown.cli.terminal.display import DISPLAY
from facedown.cli.terminal.signals import run_interruptibly
from facedown.cli.terminal.styled import Line, wrapped
from facedown.cli.view import autocomplete
from facedown.cli.view.game_view import ROOMY_ROWS, View
from facedown.cli.view.pages import COMMANDS, READING, command_in
from facedown.cli.view.panels import game_panel
from facedown.cli.view.story import Story
from facedown.engines.decision import Decision
from facedown.engines.game import Secrets
from facedown.engines.move_text import BadMove, read_picks
from facedown.engines.questions import PASS

NAMES = ("Pupil", "Tutor")
_COMMANDS = {
    **READING,
    "stops": COMMANDS["stops"],
    "leave": "leave: stop the lesson (Ctrl-C does the same)",
}
_TAB = "   (Tab types it)"
_PROMPT_ROWS = 3  # the status line, the prompt and the legend


class Classroom:
    def __init__(self, lesson: Lesson[Any]) -> None:
        self._course, self._prompt = Course(lesson), GamePrompt()
        self._view: View
        self._scope = trio.CancelScope()
        self._question = 0  # counts every prompt, so that a line can say which one it answers
        self._told = 0  # events
        self._paused = False  # so that the panel does not push the story out of view unread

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
        prompt.game = self
        async with prompt.opened(self._scope.cancel, draws=DISPLAY.draws):
            self._view = View(prompt.console, self._course.game, PUPIL, NAMES)
            with self._scope:
                await self._play()

    async def _play(self) -> None:
        course = self._course
        opening = worded(course.lesson.opening, plain=DISPLAY.plain) + (
            "\nYou are the Pupil. Each question comes with a move to try, "
            "but any legal move will do. Type help for the commands, or leave to stop."
        )
        self._prompt.tell(f"A lesson in {course.game.title}", "heading")
        self._prompt.tell(opening)
        self._tell(len(self._wrapped(opening)) + 2)
        while course.decision:
            self.redraw()
            typed = await self._prompt.next_line(self._question)
            if typed is None or command_in(typed.text) in ("leave", "resign"):
                return
            try:
                self._obey(typed, course.decision)
            except BadMove as fault:
                self._prompt.tell(str(fault), "refusal")

    def _obey(self, typed: Typed, decision: Decision) -> None:
        """Raises BadMove."""
        course, line = self._course, typed.text.strip()
        command, words = command_in(line), line.lower().split()
        if self._view.read(line, self._secrets, decision, _COMMANDS):
            return
        if command == "stops":
            if words[1:] in [[choice] for choice in STOPS]:
                course.auto_pass.choose(words[1])
            self._prompt.tell(str(course.auto_pass), "notice")
        elif command and command not in _COMMANDS:
            raise BadMove(f"{command} is for a match against a person.")
        elif self._paused:
            self._paused = False
            self._question += 1
        elif not line:
            pass
        elif typed.question != self._question:
            raise BadMove(TOO_EARLY)
        elif words == ["pass", "turn"] and decision.question.window:
            course.auto_pass.pass_turn(course.game)
            course.take((PASS,))
            self._tell()
        elif command == "back" and not decision.picks:
            raise BadMove("There is no pick to take back. A move that was made stays made.")
        else:
            course.take(decision.picks[:-1] if command == "back" else read_picks(decision, line))
            self._tell()

    def _tell(self, rows: int = 0) -> None:
        """`rows` is how many have just been written, and are yet to be read."""
        course, (width, height) = self._course, self._prompt.console.size
        events, self._told = course.game.events[self._told :], len(course.game.events)
        self._view.tell(events, new_question=bool(course.decision))
        self._question += 1
        if course.decision and DISPLAY.draws:
            rows += len(Story().tell(events, NAMES, width, cramped=height < ROOMY_ROWS))
            panel = self._panel()
            room = height - len(panel.board) - len(panel.menu) - _PROMPT_ROWS
            self._paused = rows > max(room, 1)

    @property
    def _secrets(self) -> Secrets:
        return self._course.table.secrets(PUPIL)

    def _wrapped(self, text: str, style: str = "") -> list[Line]:
        return wrapped(text, self._prompt.console.size.columns, style)

    def _panel(self) -> Panel:
        course, (width, height) = self._course, self._prompt.console.size
        tip = worded(f"Tip: {course.tip.text}", plain=DISPLAY.plain) if course.tip else ""
        advice = self._wrapped(tip, "chat")
        attempt = f"Try: {course.suggestion()}"
        advice += self._wrapped(attempt, "mine")
        if DISPLAY.draws and len(attempt + _TAB) < width:
            advice[-1].append(("detail", _TAB))
        size = os.terminal_size((width, height - len(advice)))
        panel = game_panel(self._view.board, self._secrets, course.decision, self._question, size)
        return replace(panel, menu=[*panel.menu, *advice])

    # What the prompt asks of us.

    def redraw(self) -> None:
        if self._paused:
            board = self._view.board.draw(self._secrets, self._prompt.console.size.columns)
            self._view.show(Panel(board, "Press Enter to go on.", question=self._question))
        elif self._course.decision:
            self._view.show(self._panel())

    def preview(self, typed: Typed) -> list[Line]:
        if command := command_in(typed.text):
            return self._wrapped(_COMMANDS.get(command, ""), "detail")
        asked = typed.question == self._question and not self._paused
        decision = self._course.decision if asked else None
        return autocomplete.preview(decision, typed.text, self._prompt.console.size.columns)

    def complete(self, line: str) -> list[str]:
        decision = None if self._paused else self._course.decision
        if decision and not line.strip():
            return [self._course.suggestion()]
        found = autocomplete.completions(decision, line)
        return [text for text in found if text in _COMMANDS or text not in COMMANDS]
