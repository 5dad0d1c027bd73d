"""The printed board of Soldiers, at every decision of random matches."""

from random import Random
from types import SimpleNamespace

import pytest

from facedown.cli.terminal.styled import flowed, plain
from facedown.cli.view.board import board_for
from facedown.engines.move_text import read_picks
from facedown.engines.open_table import OpenTable, seeded_coins
from facedown.engines.soldiers.game import Soldiers

from support.panels import printed_panel


def decisions(matches):
    """Each as a match that waits for it, with the board of the seat that is asked."""
    random = Random(1)
    for _ in range(matches):
        table = OpenTable(Soldiers({"format": "standard"}), seeded_coins(random))
        while table.waiting:
            decision = table.decision()
            seat = decision.question.seat
            board = board_for("soldiers")(table.game, seat, ["A very long name indeed"] * 2)
            match = SimpleNamespace(seat=seat, decision=decision, secrets=table.secrets(seat))
            while decision.moves:
                yield match, board
                decision.pick(random.choice(decision.moves))
            table.answer(seat, decision.picks)


def panel_of(match, board, columns=80):
    return printed_panel(board, match.secrets, match.decision, columns)


def text_of(rows):
    return " ".join(" ".join(map(plain, rows)).split())


@pytest.mark.slow
def test_the_whole_board_and_every_move_are_printed():
    for match, board in decisions(3):
        panel = panel_of(match, board)
        drawn = board.draw(match.secrets, 80)
        assert panel.board[: len(drawn)] == drawn
        assert all(text in text_of(panel.menu) for text in match.decision.texts)


@pytest.mark.parametrize("width", [50, 80])
def test_no_row_is_wider_than_the_terminal(width):
    for match, board in decisions(1):
        panel = panel_of(match, board, width)
        rows = panel.board + panel.menu + board.whole(match.secrets, width) + board.brief(width)
        assert [plain(row) for row in rows if len(plain(row)) > width] == []


def test_the_board_says_what_each_card_in_hand_and_in_play_does():
    for match, board in decisions(1):
        panel = panel_of(match, board, 200)
        shown = text_of(panel.board + panel.menu)
        view = board.game.view(match.seat, match.secrets)
        pieces = [piece for side in view["sides"] for piece in side["front"] + side["arsenal"]]
        names = {*view["hand"], *(piece["name"] for piece in pieces if piece)}
        assert names <= set(board.cards_in_view(match.secrets))
        for card in board.game.cards():
            if card.name in names and card.text.count(".") > card.text.startswith("Rank"):
                assert card.text.split(". ")[-1] in shown


def test_every_move_can_be_typed_by_its_text_or_its_number():
    for match, _ in decisions(1):
        decision = match.decision
        for number, (text, move) in enumerate(zip(decision.texts, decision.moves, strict=True), 1):
            for line in (text, str(number)):
                assert read_picks(decision, line)[len(decision.picks)] == move


def test_a_card_is_not_split_between_rows():
    rows = flowed(["2x Berserker 8", "Glory Seeker 4", "War Axe"], ",", 26)
    assert [plain(row) for row in rows] == ["2x Berserker 8,", "Glory Seeker 4, War Axe"]
