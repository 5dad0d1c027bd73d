"""A deck saved in the station is played, listed and shown by its name, in every deck game."""

import json
from pathlib import Path

import pytest

from facedown.cli import main
from facedown.cli.match_setup.deck_lookup import blank_game, deck_called, deck_typed, deck_with_verb
from facedown.engines.catalog import GAMES
from facedown.p2p.errors import UserError

DECK_GAMES = [name for name, game in GAMES.items() if game.card_reader]


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        code, out = main.run(list(arguments)), capsys.readouterr()
        assert code == 0, out
        return out.out

    return run


def save(run, game, name):
    """A copy of the game's first starter."""
    blank = blank_game(GAMES[game], None)
    starter = next(iter(blank.decks()))
    if game == "muster":
        run("station", "starter")
    run("station", game, "new", name, "from", starter)
    run("station", game, "save")
    return blank, starter


@pytest.mark.parametrize("game", DECK_GAMES)
def test_a_saved_deck_goes_by_its_name_ahead_of_a_file(run, game):
    blank, starter = save(run, game, "My Pick")
    listed = [json.loads(line) for line in run("deck", "list", game, "--json").splitlines()]
    assert [deck["name"] for deck in listed if deck["saved"]] == ["My Pick"]
    shown = [json.loads(run("deck", "show", game, name, "--json")) for name in ("my pick", starter)]
    assert shown[0] == shown[1] | {"name": "My Pick"}

    Path("copy.txt").write_text(run("deck", "show", game, "my pick"), encoding="utf-8")
    Path("my pick").write_text("nonsense")
    answer = deck_called(blank, "copy.txt")
    assert deck_called(blank, "my pick") == deck_typed(blank, "my pick") == answer
    assert deck_with_verb(blank, "deck MY PICK") == answer
    assert deck_with_verb(blank, "deck nobody") is None
    with pytest.raises(UserError, match="not legal"):
        deck_called(blank, "./my pick")


def test_a_saved_deck_must_pass_the_format_and_a_draft_is_refused(run):
    blank, _ = save(run, "muster", "Mine")
    assert "Mine" not in run("deck", "list", "muster", "--format", "commander 2")
    with pytest.raises(UserError, match="Mine: Deck: Commander 2 needs 2 Complete Companies"):
        deck_called(blank_game(GAMES["muster"], None, "commander 2"), "mine")
    run("station", "new", "Sketch")
    with pytest.raises(UserError, match="is a draft"):
        deck_called(blank, "sketch")


@pytest.mark.slow
def test_the_demo_plays_a_saved_deck(run):
    save(run, "muster", "Mine")
    end = json.loads(run("demo", "muster", "--opponent-deck", "mine", "--json").splitlines()[-1])
    assert end["decks"][1]["name"] == "Mine"


def test_starters_and_paths_work_without_the_database(run, tmp_path):
    Path("copy.txt").write_text(run("deck", "show", "muster", "brine raiders"), encoding="utf-8")
    assert "Saved" not in run("deck", "list", "muster")
    assert not list(tmp_path.rglob("*.sqlite*"))
    blank, starter = save(run, "muster", "Mine")
    (database,) = tmp_path.rglob("*.sqlite*")
    database.write_bytes(b"damaged" * 1000)
    assert deck_called(blank, "./copy.txt") == deck_called(blank, starter)
    assert deck_called(blank, "copy.txt") == deck_called(blank, starter)
    assert starter in run("deck", "list", "muster")


def test_a_saved_deck_is_picked_at_the_first_question_of_a_match(run, facedown):
    save(run, "muster", "My Pick")
    run("station", "new", "Sketch")
    host = facedown("host", "muster", "--port", "0")

    def line_with(words):
        return next(line for line in iter(host.line, None) if words in line)

    invite = line_with("facedown join").split()[-1]
    guest = facedown("join", invite, "--bot", "random", "--json", home="guest")
    assert line_with("Your saved decks").strip() == "Your saved decks: My Pick."
    line_with("Choose your deck")
    host.type("deck sketch", "deck my pick")
    assert (host.finish(), guest.finish()) == (0, 0)
    assert "is a draft" in host.stdout + host.stderr
    assert json.loads(guest.stdout.splitlines()[-1])["decks"][0]["name"] == "My Pick"
