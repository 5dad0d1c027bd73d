"""Whom `practice` seats opposite a player, and what it remembers."""

import pytest

from facedown.cli.lobby.game_lists import SetUp
from facedown.cli.play.frontend import Frontend
from facedown.cli.play.shell import Shell
from facedown.engines.catalog import GAMES


@pytest.fixture
def opponent(run, monkeypatch):
    def opponent(*options, person):
        with monkeypatch.context() as patch:
            patch.setattr(Shell, "is_person", person)
            patch.setattr(Shell, "between_games", Frontend.between_games)
            told = run("practice", "battlecon", "--name", "Ada", *options, lines=["leave"]).told
        return told.split("Ada against ")[1].split()[0]

    return opponent


def test_a_persons_choice_is_kept_where_an_earlier_release_does_not_look(opponent, home):
    assert opponent("--opponent", "expert", person=True) == "Expert"
    assert opponent(person=True) == "Expert"
    assert not (home / "settings.toml").exists()


def test_a_script_neither_uses_nor_changes_the_choice(opponent, run):
    assert run("settings", "opponent", "expert").code == 0
    assert opponent(person=False) == "Smart"
    assert opponent("--opponent", "random", person=False) == "Random"
    assert run("settings", "opponent", "--json").objects[0]["value"] == "expert"


def test_a_level_that_does_not_exist_is_refused_with_those_that_do(run):
    assert "use one of random, smart, expert" in run("settings", "opponent", "hard").err


def test_the_lobby_starts_from_the_choice_and_can_change_it(run):
    run("settings", "opponent", "expert")
    (row,) = [r for r in SetUp("practice", GAMES["keeps"]).menu().rows if r.name == "Opponent"]
    assert "Expert bot" in row
    assert [each.line for each in row.opens().rows[:3]] == [
        "practice keeps --opponent random",
        "practice keeps --opponent smart",
        "practice keeps",
    ]
