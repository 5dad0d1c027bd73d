"""Games at a chosen moment, and what would be printed of them."""

from random import Random

from facedown.cli.terminal.console import Console, Panel
from facedown.cli.terminal.styled import plain
from facedown.cli.view.board import board_for
from facedown.cli.view.commands import COMMANDS
from facedown.cli.view.lines_view import LinesView
from facedown.engines.catalog import GAMES
from facedown.engines.move_text import read_picks
from facedown.engines.open_table import OpenTable, seeded_coins

NAMES = ("Ada", "Bo")
SET_UP = ["portal, snare, switch, grasp, crossing", "battery, strike, grapnel, press, rocket"]
BLIGHT = ["khadath", "cadenza", *SET_UP, "blight shot", "switch drive", "pass", "pass"]


class Printed(Console):
    """Keeps what would have been printed, at any width."""

    width = 80

    def __init__(self, width=80):
        self.width, self.rows = width, []

    def write(self, lines):
        self.rows += map(plain, lines)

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


def printed_panel(board, secrets, decision, columns=80):
    """What a pipe is given for a question."""
    console = Printed(columns)
    panel = Panel(status=decision.prompt, question=1)
    LinesView(console, board, COMMANDS).show(panel, secrets, decision)
    return console.panel


def panel_of(table, columns=80):
    return printed_panel(*board_and_secrets(table), table.decision(), columns)
