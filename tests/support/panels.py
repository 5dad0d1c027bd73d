"""Games at a chosen moment, and what a screen would show of them."""

import os
from random import Random

from facedown.cli.terminal.console import Console
from facedown.cli.terminal.styled import plain
from facedown.cli.view.board import board_for
from facedown.cli.view.panels import game_panel
from facedown.engines.catalog import GAMES
from facedown.engines.move_text import read_picks
from facedown.engines.open_table import OpenTable, seeded_coins

NAMES = ("Ada", "Bo")
SET_UP = ["portal, snare, switch, grasp, crossing", "battery, strike, grapnel, press, rocket"]
BLIGHT = ["khadath", "cadenza", *SET_UP, "blight shot", "switch drive", "pass", "pass"]


class Window(Console):
    """Keeps what a screen of 80 by 24 would have been given."""

    size = os.terminal_size((80, 24))

    def __init__(self):
        self.rows, self.is_open = [], False

    def write(self, lines):
        self.rows, self.is_open = [*self.rows, *map(plain, lines)], False

    def write_open(self, lines):
        self.write(lines)
        self.is_open = bool(lines)

    def reopen(self):
        return self.rows.pop() if self.is_open else ""

    def show(self, panel):
        self.panel = panel


def table_after(name, lines):
    table = OpenTable(GAMES[name](GAMES[name].default_options()), seeded_coins(Random(1)))
    for line in lines:
        decision = table.decision()
        picks = read_picks(decision, line)
        decision.set_picks(picks)
        while decision.moves:
            decision.pick(decision.moves[0])
        table.answer(decision.question.seat, decision.picks)
    return table


def board_and_secrets(table):
    seat = table.decision().question.seat
    return board_for(table.game.name)(table.game, seat, NAMES), table.secrets(seat)


def panel_of(table, columns=80, rows=24, news=0):
    size = os.terminal_size((columns, rows))
    return game_panel(*board_and_secrets(table), table.decision(), 1, size, news)
