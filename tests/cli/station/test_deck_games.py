"""The manager for the games whose decks are counts of cards."""

from collections import Counter
from pathlib import Path

import pytest

from facedown.cli.card_files import load_card_set
from facedown.cli.station.saved_decks import saved_deck_text
from facedown.engines.cardfiles.export import example_sheet
from facedown.engines.catalog import GAMES
from facedown.p2p.errors import UserError
from facedown.p2p.storage.home import Home

DECK_GAMES = [name for name, game in GAMES.items() if game.card_reader and name != "muster"]


@pytest.fixture(params=DECK_GAMES)
def cards(request):
    return GAMES[request.param].card_reader.built_in()


@pytest.fixture
def mine(open_shell, cards):
    shell = open_shell(cards)
    shell(f"new Mine from {next(iter(cards.decks))}", "save")
    return shell


def test_every_starter_is_legal_and_fits_the_screen(open_shell, cards):
    shell = open_shell(cards)
    for name, deck in cards.decks.items():
        rows = shell.raw(f"open {name}").splitlines()
        assert rows[-1].startswith("Legal.")
        assert max(map(len, rows)) < 80
        assert len(rows) < 24
        assert shell.show()["cards"] == deck.counts


def test_legality_is_live_and_a_draft_cannot_be_played(mine, cards):
    name, count = list(mine.show()["cards"].items())[-1]
    assert "would become a draft" in mine.refuses(f"add 9 {name}")
    assert f"! {count + 9} copies of {name}" in mine(f"add 9 {name} --yes")
    with pytest.raises(UserError, match="is a draft"):
        saved_deck_text(Home.default(), cards, "mine")
    assert "Legal." in mine(f"remove {name} x9")
    text = saved_deck_text(Home.default(), cards, "mine")
    assert cards.check_list(text.encode()).counts == next(iter(cards.decks.values())).counts


def test_a_swap_keeps_the_size(mine, cards):
    before = mine.show()["cards"]
    old, new = list(before)[-1], next(name for name in cards.names if name not in before)
    mine(f"swap all {old} for {new} --yes")
    assert mine.show()["cards"] == {new if n == old else n: c for n, c in before.items()}
    assert "No card in this deck" in mine.refuses(f"remove {old}")


def test_the_chart_counts_each_cost_or_rank_and_cards_are_searched_by_it(mine, cards):
    word, values = cards.curve()
    deck = mine.show()
    chart = Counter(values[n] for n, c in deck["cards"].items() for _ in range(c) if n in values)
    assert deck["chart"] == {str(value): count for value, count in chart.items()}
    bars = [row.split() for row in mine.raw("show").splitlines() if "█" in row]
    assert {bar[0] for bar in bars} == {word.capitalize()}
    assert sum(int(bar[2]) for bar in bars) == chart.total()
    assert set(mine.names(f"search {word}:2-3")) == {n for n in values if 2 <= values[n] <= 3}


def test_a_deck_goes_through_a_file_and_an_illegal_one_is_a_draft(mine):
    mine("tag with old", "export mine.txt", "import mine.txt as Twin")
    assert mine.show() == mine.show("mine") | {"name": "Twin"}
    Path("few.txt").write_text(f"2 {next(iter(mine.show()['cards']))}", encoding="utf-8")
    assert "Imported few as a draft" in mine("import few.txt")


def test_keeps_are_counted_apart_from_the_deck_as_its_rules_count_them(open_shell):
    drawn = open_shell(GAMES["keeps"].card_reader.built_in())("new Mine from warhost")
    assert "(draft, 40 cards and 3 Keeps)" in drawn


def test_one_card_is_not_cards(open_shell):
    cards = GAMES["soldiers"].card_reader.built_in()
    assert "(draft, 1 card)" in open_shell(cards)("new Mine", f"add {cards.names[0]}")


@pytest.mark.parametrize(
    ("game", "name", "listed", "figure"),
    [("keeps", "Bonfire", "X+1", 2), ("cities", "Flash Flood", "X", 1)],
)
def test_a_list_shows_the_x_in_a_cost(open_shell, tmp_path, game, name, listed, figure):
    (sheet := tmp_path / "cards.csv").write_bytes(example_sheet(game))
    shell = open_shell(load_card_set(GAMES[game], sheet))
    assert f" {listed} Cost" in shell(f'search name:"{name}"')
    assert shell.show(name)["cost"] == figure
