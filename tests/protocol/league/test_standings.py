"""Points and tie-breaks, against examples worked by hand."""

from fractions import Fraction

import pytest

from facedown.protocol.league.events import Drop, How, NoShow, Ruling, TimeUp
from facedown.protocol.league.rules import System
from facedown.protocol.league.standings import standings

from support.leagues import PaperLeague, key


def round_robin(games, players):
    """`games` gives the winner of each game between two players, with "-" for a draw."""
    cup = PaperLeague(players, system=System.ROUND_ROBIN, best_of=3)
    while not cup.league.is_over:
        for table in cup.pair().league.open_tables:
            for winner in games[" ".join(sorted(cup.names_at(table)))].split():
                cup.game(table, None if winner == "-" else winner)
    return standings(cup.league)


def shares(row):
    return [str(each) for each in (row.opponents_match_win, row.game_win, row.opponents_game_win)]


def test_four_players_worked_by_hand():
    rows = round_robin(
        {
            "Ada Bo": "Ada Ada",
            "Ada Cy": "Cy Ada Cy",
            "Ada Di": "Ada Ada",
            "Bo Cy": "Bo Cy Bo",
            "Bo Di": "Bo - Bo",
            "Cy Di": "Cy Cy",
        },
        4,
    )
    # Three players are 2-1, for 2/3. Di's nothing is raised to 1/3. So each of the three has
    # opponents of (2/3 + 2/3 + 1/3) / 3, and games decide: Ada 15 of 21 points, Cy 15 of 24,
    # Bo 13 of 24, and Di 1 of 21, which is raised to 1/3.
    assert [(r.rank, r.name, r.points, r.games, shares(r)) for r in rows] == [
        (1, "Ada", 6, (5, 2, 0), ["5/9", "5/7", "1/2"]),  # (15 + 13 + 8) / 24 / 3
        (2, "Cy", 6, (5, 3, 0), ["5/9", "5/8", "89/168"]),  # (120 + 91 + 56) / 168 / 3
        (3, "Bo", 6, (4, 3, 1), ["5/9", "13/24", "281/504"]),  # (120 + 105 + 56) / 168 / 3
        (4, "Di", 0, (0, 6, 1), ["2/3", "1/3", "79/126"]),  # (120 + 105 + 91) / 168 / 3
    ]


def test_a_bye_is_a_win_but_no_opponent_and_a_draw_is_a_point():
    rows = round_robin({"Ada Bo": "- - -", "Ada Cy": "Ada Ada", "Bo Cy": "Cy Bo Cy"}, 3)
    # With their byes, Ada has 7 of 9 points, Cy 6 and Bo 4. Their games give 15/21, 12/21, 12/24.
    assert [(r.name, r.matches, shares(r)) for r in rows] == [
        ("Ada", (2, 0, 1), ["5/9", "5/7", "15/28"]),
        ("Cy", (2, 1, 0), ["11/18", "4/7", "17/28"]),
        ("Bo", (1, 1, 1), ["13/18", "1/2", "9/14"]),
    ]


def test_stronger_opponents_count_before_a_players_own_games():
    cup = PaperLeague(4, best_of=3, rounds=2).pair()
    (a, b), (c, _) = map(cup.names_at, cup.league.open_tables)
    for winner in (a, b, a, c, c):
        cup.game(cup.table_of(winner), winner)
    cup.pair()
    for winner in (None, None, None):
        cup.game(cup.table_of(a), winner)
    cup.game(cup.table_of(b), b).game(cup.table_of(b), b)
    first, second, *_ = standings(cup.league)
    # Both have 4 points. One met (3/6 + 4/6) / 2, and the other (1/3 + 4/6) / 2.
    assert (first.name, shares(first)[:2]) == (a, ["7/12", "1/2"])
    assert (second.name, shares(second)[:2]) == (c, ["1/2", "3/5"])


def test_players_whom_nothing_parts_share_a_rank():
    rows = round_robin({"Ada Bo": "Ada Ada", "Ada Cy": "Cy Cy", "Bo Cy": "Bo Bo"}, 3)
    assert [(row.rank, row.name) for row in rows] == [(1, "Ada"), (1, "Bo"), (1, "Cy")]


def test_a_table_counts_only_once_it_is_decided():
    cup = PaperLeague(2, best_of=3).pair()
    cup.game(cup.table_of("Bo"), "Bo")
    assert {(r.rank, r.points, r.game_win) for r in standings(cup.league)} == {(1, 0, Fraction(0))}


ADA, BO = key("Ada"), key("Bo")
ENDINGS = {
    "no-show": (lambda t: NoShow(t.place, (ADA,)), "lost", (1, 2, 0), "won", (2, 1, 0)),
    "no-shows": (lambda t: NoShow(t.place, (ADA, BO)), "lost", (1, 2, 0), "lost", (0, 2, 0)),
    "drop": (lambda t: Drop(BO), "won", (2, 0, 0), "lost", (0, 2, 0)),
    "time": (lambda t: TimeUp(1, 1), "won", (1, 0, 0), "lost", (0, 1, 0)),
    "ruling": (lambda t: Ruling(1, 1, (ADA,), "Why"), "lost", (0, 2, 0), "won", (2, 0, 0)),
    "ruling of a draw": (lambda t: Ruling(1, 1, (), "Why"), "drawn", (0, 0, 1), "drawn", (0, 0, 1)),
}


@pytest.mark.parametrize("name", ENDINGS)
def test_a_series_that_is_cut_short_after_ada_wins_a_game(name):
    cup, (event, *expected) = PaperLeague(2, best_of=3, round_time=60_000).pair(), ENDINGS[name]
    table = cup.table_of("Ada")
    cup.game(table, "Ada").add(event(table))
    assert [
        x for each in (ADA, BO) for x in (table.result_for(each), table.games(each))
    ] == expected
    assert name.startswith(table.outcome.how)
    assert [row.unplayed for row in standings(cup.league)] == [[table], [table]]


@pytest.mark.parametrize(
    ("system", "began", "result"),
    [(System.SWISS, True, "drawn"), (System.SWISS, False, "lost"), (System.KNOCKOUT, True, "lost")],
)
def test_a_level_table_when_time_is_up(system, began, result):
    cup = PaperLeague(2, system=system, round_time=60_000).pair()
    table = cup.table_of("Ada")
    (cup.admit(table) if began else cup).add(TimeUp(1, 1))
    assert [table.result_for(ADA), table.result_for(BO), table.live_match] == [result, result, None]


def test_a_foul_loses_the_series_and_a_forfeit_one_game():
    cup = PaperLeague(2, best_of=5).pair()
    table = cup.table_of("Ada")
    cup.game(table, "Ada", How.FORFEIT).game(table, "Ada")
    assert not table.outcome
    cup.game(table, "Bo", How.FOUL)
    assert (table.winner, table.outcome.how) == (BO, How.FOUL)


def test_a_drawn_game_is_played_again_only_in_a_knockout():
    swiss, knockout = (PaperLeague(2, system=s).pair() for s in (System.SWISS, System.KNOCKOUT))
    assert swiss.game(swiss.table_of("Bo"), None).league.is_over
    table = knockout.table_of("Bo")
    assert not knockout.game(table, None).game(table, None).league.is_over
    assert (knockout.game(table, "Bo").league.is_over, table.winner) == (True, BO)
