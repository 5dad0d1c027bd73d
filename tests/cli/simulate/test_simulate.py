"""The statistics that `simulate` prints."""

import json
import re
from random import Random

import pytest

from facedown.cli.simulate.report import percent, stats_lines
from facedown.cli.simulate.run import simulate
from facedown.cli.simulate.stats import Stats
from facedown.engines.battlecon.events import Revealed
from facedown.engines.bots import BOTS
from facedown.engines.catalog import GAMES
from facedown.engines.deckgames.events import CardsMoved, GoesFirst
from facedown.engines.game import Outcome
from facedown.engines.open_table import OpenTable, seeded_coins
from facedown.engines.soldiers.events import Acted, AddedToArsenal


def blank(name):
    return GAMES[name](GAMES[name].default_options())


def tally_of(bots):
    stats = Stats(blank("soldiers"), bots, "AB")
    for decks, winner in [("AB", 0), ("BA", 1), ("BA", 0), ("AB", None), ("AA", 0)]:
        stats.add(decks, [GoesFirst(1)], Outcome(winner, "in a way of its own"))
    return stats


def scores(stats):
    return [tuple(each.values()) for each in stats.figures()["matchups"]]


def test_one_bot_pools_both_seats_and_leaves_out_mirrors():
    stats = tally_of(["smart", "smart"])
    assert scores(stats) == [("A", "B", 4, 2, 1), ("B", "A", 4, 1, 1)]
    assert stats.figures()["first"] == {"games": 5, "wins": 1, "draws": 1}
    assert ["1", "A", "-", "50%", "50%"] in [line.split() for line in stats_lines(stats)]


@pytest.mark.parametrize(
    ("part", "text"), [(0, "0%"), (1, "1%"), (150, "50%"), (299, "99%"), (300, "100%")]
)
def test_a_share_never_rounds_to_all_or_none(part, text):
    assert percent(part, 300) == text


def test_one_loss_in_300_shows_in_every_share():
    stats = Stats(blank("soldiers"), ["smart"] * 2, "AB")
    for outcome in [Outcome(0, "")] * 299 + [Outcome(1, "", "stall")]:
        stats.add("AB", [GoesFirst(0)], outcome)
    assert set(re.findall(r"\d+%", " ".join(stats_lines(stats)))) == {"1%", "99%"}


def test_two_bots_are_never_pooled():
    stats = tally_of(["smart", "random"])
    assert scores(stats) == [("A", "A", 1, 1, 0), ("A", "B", 2, 1, 1), ("B", "A", 2, 1, 0)]
    assert "smart (rows) beat random (columns)" in next(stats_lines(stats))


@pytest.mark.parametrize(("count", "blocks"), [(9, 1), (24, 3)])
def test_the_table_fits_80_columns(count, blocks):
    decks = [f"A deck with a very long name {n}" for n in range(count)]
    stats = Stats(blank("soldiers"), ["smart"] * 2, decks)
    for pair in [(a, b) for a in decks for b in decks] * 6:
        stats.add(pair, [], Outcome(0, ""))
    lines = list(stats_lines(stats))
    assert max(map(len, lines)) < 80
    assert sum(line.endswith("Field") for line in lines) == blocks


def test_a_card_that_is_only_pitched_or_shown_was_not_played():
    stats = Stats(blank("soldiers"), ["smart"] * 2, "A")
    a, b, c, d = list(stats.plays)[:4]
    events = [
        Acted(0, "plays", a, (b,)),
        CardsMoved(0, "shows {}", (c,)),
        AddedToArsenal(0, (d,)),
    ]
    stats.add("AA", events, Outcome(0, ""))
    assert stats.plays.keys() - set(stats.unplayed) == {a, d}


def test_an_attack_plays_its_style_and_base_or_its_finisher():
    stats = Stats(blank("battlecon"), ["smart"] * 2, "A")
    events = [Revealed(0, ("Clockwork", "Strike"), None), Revealed(0, ("Rocket Press",), None)]
    stats.add("AA", events, Outcome(0, ""))
    assert stats.plays.keys() - set(stats.unplayed) == {"Clockwork", "Strike", "Rocket Press"}


@pytest.mark.parametrize(
    ("name", "ending", "words"),
    [
        ("battlecon", "goal", "by a knockout"),
        ("battlecon", "turn limit", "after beat 15"),
        ("keeps", "goal", "a second Keep"),
        ("keeps", "empty deck", "an empty deck"),
        ("cities", "turn limit", "after 40 turns"),
    ],
)
def test_the_kind_of_ending(name, ending, words):
    def outcome(seed):
        table = OpenTable(blank(name), seeded_coins(Random(seed)))
        table.play_out([BOTS["random"](Random(seed))] * 2)
        return table.outcome

    assert next(each for each in map(outcome, range(100)) if words in each.how).ending == ending


@pytest.mark.parametrize("name", [name for name, game in GAMES.items() if game.has_play])
def test_every_game_reports_its_endings_and_who_went_first(capsys, name):
    simulate(GAMES[name], 4, 1, ("random", "random"), None, None, None, as_json=False)
    told = capsys.readouterr().out
    assert re.search("Endings:.*(goal|turn limit|empty deck)", told)
    assert "The player who went first" in told


def test_in_a_muster_the_smart_bot_picks_a_deck():
    table = OpenTable(blank("muster"), seeded_coins(Random(1)))
    table.play_out([BOTS["smart"](Random(1))] * 2)
    assert len(table.game.opened_decks()) == 2


def test_the_json_holds_the_tally(capsys):
    decks = ("vanguard", "gallows")
    simulate(GAMES["soldiers"], 3, 1, ("random", "random"), decks, None, None, as_json=True)
    figures = json.loads(capsys.readouterr().out)
    assert [each["deck"] for each in figures["field"]] == ["Vanguard", "Gallows"]
    assert [each["wins"] for each in figures["matchups"]] == figures["wins"]
    assert figures["endings"] == [{"ending": "goal", "games": 3}]
    assert "Royal Guard" in figures["unplayed"]
