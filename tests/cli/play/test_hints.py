"""`hint`, in printed lines and on the table."""

import re
from dataclasses import replace
from functools import partial
from random import Random

import pytest

from facedown.cli.play import hints, shell
from facedown.engines.bots import GamesOwnExpert, RandomBot
from facedown.engines.catalog import GAMES
from facedown.engines.move_text import read_picks
from facedown.engines.open_table import OpenTable, seeded_coins
from facedown.protocol.header import LeagueGame

from support.keys import CTRL_C, F3
from support.pair import terms_for
from support.tables import PLAYED

SET_UP = ["cadenza", "battery, grasp, clockwork, drive, finisher rocket press"]
ENDLESS = """
import threading
from facedown.engines.bots import GamesOwnExpert
GamesOwnExpert.plan = lambda *arguments: threading.Event().wait()
"""


@pytest.mark.slow
@pytest.mark.parametrize("name", PLAYED)
def test_a_hint_is_a_whole_legal_move_and_changes_nothing(name):
    random = Random(1)
    table = OpenTable(GAMES[name](GAMES[name].default_options()), seeded_coins(random))
    for answers in range(13):
        before, decision = table.game.summary(), table.decision()
        if answers in (0, 3, 12):
            plan = GamesOwnExpert(random, 0.05).plan(table.game, decision)
            assert table.game.summary() == before
            decision.set_picks(read_picks(decision, hints.hint_from(decision, plan).line))
            assert not decision.moves
        while decision.moves:
            decision.pick(RandomBot(random).pick(table.game, decision))
        table.answer(decision.question.seat, decision.picks)


@pytest.mark.slow
def test_a_hint_says_what_it_achieves_and_is_the_same_when_asked_again(terminal):
    ada = terminal("practice", "battlecon", "--opponent", "random", "--plain")
    for prompt, line in zip(["Type a number", "discard"], SET_UP, strict=True):
        ada.sees(prompt)
        ada.enter(line)
    ada.until(lambda: b"Choose your attack" in ada.output)
    ada.enter("hint")
    ada.enter("hint")
    told = partial(re.findall, r"Hint: attack .*\s+It .*damage")
    ada.until(lambda: len(told(ada.output.decode())) == 2)
    assert len(set(told(ada.output.decode()))) == 1


@pytest.mark.slow
def test_the_table_fills_in_a_hint(terminal):
    ada = terminal("practice", "battlecon", "--opponent", "random", "--deck", "cadenza")
    ada.sees("Set-up 1")
    ada.press(F3)
    ada.sees("Hint: discard")
    ada.sees("keeps")  # its reason
    ada.sees("Enter send")
    ada.enter()
    ada.sees("Choose your attack")


@pytest.mark.slow
def test_the_table_answers_and_ctrl_c_leaves_while_the_expert_thinks(terminal):
    ada = terminal("practice", "battlecon", "--opponent", "random", before=ENDLESS)
    ada.sees("Choose your fighter")
    ada.enter("hint")
    ada.enter("cadenza")
    ada.sees("Set-up 1")
    ada.press(CTRL_C)
    assert (ada.finish(), ada.is_restored) == (3, True)


def test_a_league_game_has_no_hints():
    league = LeagueGame(bytes(32), 1, 1, 1, (bytes(32), bytes(32)))
    assert hints.why_no_hints(terms_for()) is None
    assert "league" in hints.why_no_hints(replace(terms_for(), league=league))


def test_where_hints_are_off_the_reason_is_given(run, monkeypatch):
    monkeypatch.setattr(shell, "why_no_hints", lambda terms: "Not in this one.")
    told = run("practice", "battlecon", lines=["cadenza", "hint", "resign"]).told
    assert ("Not in this one." in told, "Hint:" in told) == (True, False)
