"""The full-screen table with no terminal: one seat of a game at the open table, against a bot."""

import re
from importlib import import_module
from random import Random

from facedown.cli.play.auto_pass import AutoPass
from facedown.cli.play.queued_lines import QueuedLines
from facedown.cli.table.table import Table
from facedown.cli.terminal.console import Panel, Typed
from facedown.cli.view.board import board_for
from facedown.cli.view.commands import COMMANDS
from facedown.cli.view.table_view import TableView
from facedown.engines.bots import BOTS
from facedown.engines.catalog import GAMES
from facedown.engines.decision import Decision, finish
from facedown.engines.move_text import BadMove
from facedown.engines.open_table import OpenTable, seeded_coins

NAMES = ("Ada", "Bo")
PLAYED = [name for name, game in GAMES.items() if game.has_play]


def open_table(name, seed):
    return OpenTable(GAMES[name](GAMES[name].default_options()), seeded_coins(Random(seed)))


class Seated:
    """`table` is an OpenTable at any point, or a game's name for a new one."""

    def __init__(self, table, size=(80, 24), seed=1, seat=0, names=NAMES, opponent="smart"):
        self.open = open_table(table, seed) if isinstance(table, str) else table
        self.game, self.seat = self.open.game, seat
        self.decision, self.sent, self.keys = None, [], 0
        self._random, self._typed, self._told, self._question = Random(seed), Typed("", None), 0, 0
        self.queued = QueuedLines()
        self._bot = BOTS[opponent](Random(seed))
        self.table = Table(self._entered, go_plain=lambda: None)
        self.size = size
        self.view = TableView(
            self.table, board_for(self.game.name)(self.game, seat, names), COMMANDS
        )
        self._go_on()

    @property
    def size(self):
        return self.table.width, self.table.height

    @size.setter
    def size(self, size):
        self.table.width, self.table.height = size
        self.table.show(self.table.sight)

    @property
    def secrets(self):
        return self.open.secrets(self.seat)

    def _go_on(self):
        self.decision = None
        while self.open.waiting and not self.decision:
            decision = self.open.decision()
            if decision.question.seat != self.seat:
                while decision.moves:
                    decision.pick(self._bot.pick(self.game, decision))
            elif not (
                AutoPass().passes(self.game, decision) or self.queued.answers(self.game, decision)
            ):
                self.decision = decision
                break
            self.open.answer(decision.question.seat, decision.picks)
        self._ask()

    def _ask(self):
        self._question += 1
        events, self._told = self.game.events[self._told :], len(self.game.events)
        self.view.tell(events, self.secrets, new_question=bool(self.decision))
        self.table.playback.skip()
        status = self.decision.prompt if self.decision else "The game is over."
        self.view.show(Panel(status=status, question=self._question), self.secrets, self.decision)

    def _entered(self, typed):
        if self.view.read(typed.text, self.secrets, self.decision) or not self.decision:
            return
        if typed.text == "back":
            self.take(self.decision.picks[:-1])
        elif typed.text == "hint":
            self.view.suggest(", ".join(map(self.decision.question.text, self.advised())))
        else:
            try:
                self.take(self.queued.read(self.game, self.decision, typed.text))
            except BadMove:
                assert typed.text.endswith(" ") or not typed.is_pointed  # a pointed move is legal

    def take(self, picks):
        self.decision.set_picks(picks)
        if self.decision.moves:
            self._ask()
        else:
            self.sent.append(picks)
            self.view.moved()
            self.open.answer(self.seat, picks)
            self._go_on()

    def advised(self):
        """The whole answer that the smart bot would give."""
        return finish(BOTS["smart"](self._random), self.game, self.decision)

    def at_random(self, random):
        """A whole answer."""
        trial = Decision(self.decision.question, self.decision.sealed, self.decision.picks)
        while trial.moves:
            trial.pick(random.choice(trial.moves))
        return trial.picks

    def play_until(self, condition=lambda seated: False):
        while self.decision and not condition(self):
            self.take(self.advised())
        return self

    def _call(self, act, *arguments):
        result = act(*arguments, self._typed)
        self._typed = self.table.take_filled() or self._typed
        return result

    @property
    def line(self):
        return self._typed.text

    def draw(self):
        """The canvas, with the typed line on it."""
        frame = self._call(self.table.draw, *self.size)
        frame.canvas.text(frame.line.x, frame.line.y, self.line, "move")
        return frame.canvas

    @property
    def text(self):
        return "\n".join("".join(row).rstrip() for row in self.draw().characters)

    @property
    def words(self):
        return re.findall(r"[^\s│┃║▌►]+", self.text)

    def rect_of(self, key):
        return next(spot.rect for spot in self.table.window.spots if spot.key == key)

    def press(self, *keys):
        for key in keys:
            self.keys += 1
            self._call(self.table.press, key)
        return self

    def type(self, text):
        self._typed = Typed(text, self._question)
        self.draw()
        return self

    def point(self, action, x, y):
        self._call(self.table.point, action, x, y)
        return self


def fullest(game, **options):
    return Seated(getattr(import_module(f"support.fullest.{game}"), f"fullest_{game}")(), **options)
