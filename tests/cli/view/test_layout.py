"""Boards, menus and legends in printed lines."""

from unittest.mock import Mock

import pytest

from facedown.cli.terminal.display import DISPLAY
from facedown.cli.terminal.styled import plain
from facedown.cli.view.card_search import describe_cards
from facedown.cli.view.menus import listed_menu
from facedown.cli.view.pages import Pages

from support.panels import BLIGHT, board_and_secrets, panel_of, table_after


def texts(lines):
    return [*map(plain, lines)]


def test_a_move_after_those_that_share_a_verb_is_set_apart():
    shown = ["attack a", "attack b", "done", "lane 1", "lane 2"]
    decision = Mock(texts=shown, moves=[("terse",)] * 5)
    assert texts(listed_menu(decision, 80, {"terse"})) == [
        " ATTACK 1) a  2) b  OR 3) done  4) lane 1  5) lane 2"
    ]


def test_a_keep_is_named_by_its_lane_alone():
    board, secrets = board_and_secrets(table_after("keeps", ["1"] * 4))
    assert texts(board.look(["2"], secrets, 80))[0].startswith("their Keep in lane 2: 15 of 15")


def test_a_newcomer_is_told_that_the_set_up_need_not_be_pondered():
    assert "Any will do" in panel_of(table_after("battlecon", BLIGHT[:2])).legend


def test_a_list_of_spaces_warns_that_its_numbers_are_not_spaces():
    assert "not that space" in panel_of(table_after("battlecon", BLIGHT)).legend


def test_card_alone_reads_the_attacks_in_play_and_otherwise_the_two_hands():
    def read(lines):
        table = table_after("battlecon", lines)
        page = texts(Pages(*board_and_secrets(table), table.decision(), 80).page_for("card"))
        return [row.partition(" (")[0] for row in page if not row.startswith(" ")]

    assert read(BLIGHT) == ["Cadenza", "Switch", "Drive", "Khadath", "Blight", "Shot"]
    held = set(read(BLIGHT[:4]))
    assert {"Lure", "Clockwork", "Planar Crossing"} <= held
    assert not {"Portal", "Quake", "Dimensional Exile"} & held


@pytest.mark.parametrize("query", ["(", "?!", "'''"])
def test_a_query_of_signs_alone_does_not_match_every_card(query):
    game = table_after("keeps", []).game
    assert describe_cards(game, query, 80) == [f'No card matches "{query}".']


def test_a_finisher_can_be_readied_by_one_word_of_its_name():
    fighters = table_after("battlecon", BLIGHT[:4]).game.state.fighters
    assert [each.finisher.name for each in fighters] == ["Planar Crossing", "Rocket Press"]


def test_the_usual_legend_takes_one_row_of_a_narrow_window():
    table = table_after("keeps", ["1"] * 2)
    assert "look LANE" in panel_of(table).legend
    assert len(panel_of(table, 60).legend) < 60


@pytest.mark.parametrize(
    ("game", "lines", "fact"),
    [("battlecon", BLIGHT, "[Khadath] on "), ("soldiers", ["1", "1"], "Their piles")],
)
def test_look_reads_the_board_with_nothing_drawn(game, lines, fact):
    table = table_after(game, lines)
    page = "\n".join(texts(Pages(*board_and_secrets(table), None, 80).page_for("look")))
    assert (fact in page, "--" in page) == (True, False)


def test_plain_lines_do_not_explain_a_table_that_they_lack(monkeypatch):
    table = table_after("battlecon", BLIGHT[:4])
    assert "range/power" in panel_of(table).legend
    monkeypatch.setattr(DISPLAY, "asked_plain", True)
    assert panel_of(table).legend == "Type a number, or a style and a base."
