"""`facedown replay`, by keys in a terminal and by lines without one."""

import re

import pytest

from facedown.cli.logs.verdicts import examine_file
from facedown.cli.replay.recording import Recording
from facedown.cli.replay.viewer import Viewer
from facedown.cli.table.table import Table
from facedown.cli.terminal.styled import plain
from facedown.cli.view.board import board_for
from facedown.engines.catalog import GAMES

from support.forgery import finished
from support.keys import END, HOME, LEFT, RIGHT
from support.replays import played


@pytest.mark.slow
def test_keys_step_and_jump_and_the_cards_can_be_read(save, terminal):
    screen = terminal("replay", save(finished().log()), columns=120, rows=36)
    screen.sees(r"Set-up, 1 of \d+\. BattleCON: Alice against Bob \(valid\)")
    for keys, shown in [
        (RIGHT * 2 + LEFT, ", 2 of"),
        ("3\r", r"Beat 3 of 15[\s\S]*Bob[\s\S]*Alice[\s\S]*Beat 3, "),
        ("]", "Beat 4, "),
        ("[[", "Beat 2, "),
        ("99\r", "no such turn: give 1 to"),
        (END, r"Verdict: valid[\s\S]*The end"),
        (HOME + "1\r", "Beat 1, "),
    ]:
        screen.press(keys)
        screen.sees(shown)
    screen.hover(*screen.where("Dodge"))
    screen.sees("╭ Dodge +╮")
    screen.click(*screen.where("next turn"))
    screen.sees("Beat 2, ")
    screen.resize(50, 8)
    screen.sees("This window is 50 by 8")
    screen.enter()
    screen.is_told("Beat 2, ")
    screen.sees("replay>")
    screen.enter("q")
    assert (screen.finish(), screen.is_restored) == (0, True)


def test_a_damaged_log_names_no_winner_on_the_table(save):
    log, table = save(finished().log()[:-5]), Table(print, print)
    viewer = Viewer(Recording(log, *examine_file(log), None))
    viewer.obey("end")
    viewer.show(table, 1)
    assert table.sight.note.title == "Verdict: damaged"
    assert [entry.text for entry in table.story.entries if " wins " in entry.text] == []


def test_lines_step_and_jump(facedown, save):
    process = facedown("replay", save(finished().log()))
    process.type("", "next", "back", "turn 3", "turn", "turn 99", "dance", "end", "quit", "start")
    assert process.finish() == 0
    places = re.findall(r"^(.+), (\d+) of \d+\. BattleCON", process.stdout, re.MULTILINE)
    assert [number for _, number in places[:4]] == ["1", "2", "3", "2"]
    assert [when for when, _ in places[4:]] == ["Beat 3", "Beat 4", "The end"]
    assert ["no such turn" in process.errors[0], "Also: back" in process.errors[1]] == [True, True]


def test_with_no_lines_it_is_printed_whole(facedown, save, replay):
    whole = replay(finished().log())[1]
    process = facedown("replay", save(finished().log()))
    assert (process.finish(), process.stdout) == (0, whole.removesuffix("\n"))
    for event in finished().referees[0].game.events:
        assert event.text(["Alice", "Bob"]) in " ".join(whole.split())


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.slow
def test_a_watcher_is_nobodys_you(save, game):
    log = save(played(game).log())
    for moment in Recording(log, *examine_file(log), None).moments():
        board = board_for(game)(moment.game, 0, ["Ada", "Bo"], watching=True, hand=False)
        if moment.turn:  # before that, a board may quote a card
            rows = board.draw(moment.secrets, 80) + board.spoken(moment.secrets, 80)
            assert not re.search(r"(?i)\b(you|yours?|they|theirs?)\b", " ".join(map(plain, rows)))
