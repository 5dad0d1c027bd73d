"""A replay on the full-screen table."""

from collections.abc import Iterable
from typing import NamedTuple

from facedown.cli.replay.recording import Moment, Recording
from facedown.cli.replay.stepping import NoSuchTurn, Stepper
from facedown.cli.scene.parts import Card, Scene
from facedown.cli.table.page import Page
from facedown.cli.table.sight import Asked, Hotkey, Note, Sight
from facedown.cli.table.story import Entry
from facedown.cli.table.table import Table
from facedown.cli.terminal.console import Panel, Typed
from facedown.cli.terminal.display import DISPLAY
from facedown.cli.terminal.signals import unwinding
from facedown.cli.view.board import board_for
from facedown.cli.view.scene_builder import builder_for
from facedown.cli.view.table_view import explainer, story_entries
from facedown.engines.game import Outcome
from facedown.protocol.verify.verifier import Verdict

LEGEND = "Type a turn's number to jump to it. Up and Down, or the mouse, read the cards."
_HOTKEYS = (
    Hotkey(("right", "enter", " ", "n", "l"), "next", "next"),
    Hotkey(("left", "backspace", "b", "h"), "back", "back"),
    Hotkey(("]",), "next turn", "turn"),
    Hotkey(("[",), "back a turn", "back turn"),
    Hotkey(("home", "g"), "start", "start"),
    Hotkey(("end", "G"), "end", "end"),
    Hotkey(("q",), "quit", "quit"),
)


class _Step(NamedTuple):
    turn: int
    when: str
    scene: Scene
    told: int  # entries of the story, with its own
    played: Card | None


class Viewer(Stepper):
    """Making one replays the whole match, so it may be done in a thread."""

    corner = "replay"

    def __init__(self, recording: Recording, *, is_whole: bool = True) -> None:
        """Unless it `is_whole`, it starts empty, and is given its moments and its verdict later."""
        self._steps: list[_Step] = []
        self._story: list[Entry] = []
        self._step_turns: list[int] = []
        self._events = 0  # of the game, that have been told
        self._explain = explainer(recording.game)
        self.is_whole = False
        self.marked_from: int | None = None  # for changes, in place of the step before
        super().__init__(recording, self._step_turns)
        if is_whole:
            self.add(recording.moments())
            self.add_verdict()

    def add(self, moments: Iterable[Moment]) -> None:
        recording = self.recording
        played = self._steps[-1].played if self._steps else None
        for moment in moments:
            hand = bool(recording.hand)
            board = board_for(moment.game.name)
            builder = builder_for(
                board(moment.game, recording.seat, recording.names, watching=True, hand=hand)
            )
            news, self._events = moment.game.events[self._events :], len(moment.game.events)
            told = {entry.text: entry for entry in story_entries(builder, news)}
            texts = [text for text, _ in moment.events]
            if (
                recording.report.verdict is Verdict.DAMAGED
                and news
                and isinstance(news[-1], Outcome)
            ):
                texts.remove(story_entries(builder, news[-1:])[0].text)  # it names no winner
            self._story += [told.get(text, Entry(text)) for text in texts]
            played = next(filter(None, map(builder.played, reversed(news))), played)
            scene = builder.scene(moment.secrets)
            self._steps.append(_Step(moment.turn, moment.when, scene, len(self._story), played))
            self._step_turns.append(moment.turn)

    def add_verdict(self) -> None:
        self._story += map(Entry, self.recording.verdict()[1:])
        last = self._steps[-1]
        self._steps.append(last._replace(when="The end", told=len(self._story), played=None))
        self._step_turns.append(last.turn)
        self.is_whole = True

    @property
    def when(self) -> str:
        return self._steps[self.at].when

    @property
    def place(self) -> str:
        return f"{self.when}, {self.at + 1} of {len(self._steps)}"

    def status(self) -> str:
        return f"{self.place}. {self.recording.title} ({self.recording.report.verdict})"

    def note(self) -> Note | None:
        if not (self.is_whole and self.at_end):
            return None
        verdict = self.recording.report.verdict
        style = "option" if verdict is Verdict.VALID else "death"
        return Note(f"Verdict: {verdict}", self.recording.verdict()[0], style)

    def show(self, table: Table, question: int) -> None:
        step = self._steps[self.at]
        before = self._steps[self.marked_from or max(self.at - 1, 0)]
        table.story.entries = self._story[: before.told]
        table.mark_move(before.scene)
        table.story.entries = self._story[: step.told]
        table.playback.played = step.played
        panel = Panel(status=self.status(), legend=LEGEND, question=question)
        asked = Asked(hotkeys=_HOTKEYS)
        table.show(Sight(step.scene, panel, asked, self.corner, self.note(), explain=self._explain))

    def take(self, table: Table, typed: Typed) -> bool:
        """False once the viewer is done."""
        if typed.text.strip().lower() in ("quit", "q", "exit", "leave"):
            return False
        try:
            refusal = "" if self.obey(typed.text) else LEGEND
        except NoSuchTurn as fault:
            refusal = str(fault)
        self.show(table, typed.question or 1)
        if refusal:
            table.open(Page.refusal(refusal))
        return True

    @unwinding()
    def run(self) -> None:
        """On a screen of its own. It sets DISPLAY.plain if the window was given up for lines."""
        from facedown.cli.terminal.screen import Screen

        def go_plain() -> None:
            DISPLAY.asked_plain = True
            screen.close()

        def entered(typed: Typed) -> None:
            if not self.take(table, typed):
                screen.close()

        table = Table(entered, go_plain)
        screen = Screen(table)
        self.show(table, 1)
        screen.run()
