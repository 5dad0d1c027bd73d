"""BattleCON's board and menus, at every decision of random matches."""

from random import Random

import pytest

from facedown.cli.terminal.styled import plain
from facedown.cli.view.board import board_for
from facedown.engines.battlecon.game import BattleCON
from facedown.engines.bots import RandomBot
from facedown.engines.game import Secrets
from facedown.engines.move_text import read_picks
from facedown.engines.open_table import OpenTable, seeded_coins


def watch(check, matches=6):
    class Watcher(RandomBot):
        def pick(self, game, decision):
            names = ["A player with a very long name indeed"] * 2
            check(board_for("battlecon")(game, decision.question.seat, names), decision)
            return super().pick(game, decision)

    random = Random(1)
    for _ in range(matches):
        game = BattleCON(BattleCON.default_options())
        fighters = random.choices(list(game.decks().values()), k=2)
        OpenTable(game, seeded_coins(random)).play_out([Watcher(random)] * 2, fighters)


@pytest.mark.parametrize("width", [40, 60, 80])
@pytest.mark.slow
def test_no_row_is_wider_than_the_terminal(width):
    def check(board, decision):
        rows = board.draw(Secrets(decision.sealed), width) + board.menu(decision, width)
        assert [plain(row) for row in rows + board.brief(width) if len(plain(row)) > width] == []

    watch(check)


def test_the_printed_menu_numbers_every_move():
    def check(board, decision):
        shown = " ".join(map(plain, board.menu(decision, 80))).split()
        assert all(f"{number + 1})" in shown for number in range(len(decision.moves)))

    watch(check)


def test_every_move_can_be_typed_by_its_text_or_its_number():
    def check(board, decision):
        for number, (text, move) in enumerate(zip(decision.texts, decision.moves, strict=True), 1):
            for line in (text, str(number)):
                assert read_picks(decision, line)[len(decision.picks)] == move

    watch(check, matches=2)
