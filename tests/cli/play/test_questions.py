"""What the shell asks and tells around a game, with no terminal and no opponent."""

from unittest.mock import AsyncMock, Mock

import pytest

from facedown.cli.play import line_input
from facedown.cli.play.shell import Shell

from support.panels import NAMES, table_after
from support.prompts import Replying


@pytest.mark.parametrize(("reply", "deck"), [("2", "Kimbhe"), ("luc", "luc"), ("10", "10")])
async def test_a_guest_can_pick_another_deck_by_its_number(capsys, reply, deck):
    picked = await Shell(None, Replying(reply)).pick_again("No.", table_after("battlecon", []).game)
    assert picked.lower() == deck.lower()
    assert "2) kimbhe" in capsys.readouterr().out.lower()


@pytest.mark.parametrize(("typed", "read"), [("my own", "deck my own"), ("1", "1"), ("my", "my")])
async def test_a_saved_deck_is_picked_by_its_name_alone_as_a_starter_is(monkeypatch, typed, read):
    monkeypatch.setattr("facedown.cli.play.shell.saved_names", lambda game: ["My Own", "1"])
    monkeypatch.setattr(line_input, "answer_question", answer := AsyncMock())
    table, shell = table_after("keeps", []), Shell(None)
    match = Mock(game=table.game, decision=table.decision(), seat=0, names=NAMES)
    match.may_not_have_begun, match.header.terms.arbiter = False, None
    match.header.terms.clock, match.passing, match.clock.left = "off", True, 0  # draws no panel
    shell.started(match)
    shell.update(match, [])
    await shell.answer(match, typed)
    answer.assert_awaited_once_with(shell, match, read)


async def test_pass_turn_says_that_it_does_not_answer_a_question_that_is_no_window(capsys):
    table = table_after("keeps", ["1"] * 2)
    match = Mock(game=table.game, decision=table.decision(), arbitration=None)
    assert await line_input.obey_command(Shell("smart"), match, "pass turn")
    assert "still needs your answer" in capsys.readouterr().out
    match.submit.assert_not_called()
