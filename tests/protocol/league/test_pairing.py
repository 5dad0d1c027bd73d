"""Who meets whom: Swiss against brute force, and the other systems by what they promise."""

from collections import Counter
from itertools import combinations
from random import Random

import pytest

from facedown.protocol.league import pairing
from facedown.protocol.league.events import Drop, NoShow, Ruling
from facedown.protocol.league.file_format import TAGS
from facedown.protocol.league.pairing import SwissPlayer, swiss
from facedown.protocol.league.rules import System
from facedown.protocol.league.standings import standings

from support.leagues import PaperLeague, key, names


def every_pairing(players):
    if not players:
        yield []
        return
    first, *rest = players
    for other in rest:
        for others in every_pairing([each for each in rest if each is not other]):
            yield [(first, other), *others]


def cost(seed, tables):
    """As docs/reference/league-file.md defines it. A bye has None first."""
    pairs, byes = [t for t in tables if t[0]], [t[1] for t in tables if not t[0]]
    keys = [sorted(each.key for each in table if each) for table in tables]
    return (
        sum(a.met.count(b.key) for a, b in pairs) + sum(each.met.count(None) for each in byes),
        sum(each.points for each in byes),
        sum((a.points - b.points) ** 2 for a, b in pairs),
        sum(int.from_bytes(TAGS.hash("tie", seed, *each)[:16]) for each in keys),
    )


def random_field(random):
    keys = [random.randbytes(32) for _ in range(random.randint(2, 8))]
    met = {each: [] for each in [*keys, None]}
    for _ in range(random.randint(0, 9)):
        seats = random.sample([*keys, *[None] * (len(keys) % 2)], len(keys) + len(keys) % 2)
        for a, b in zip(seats[::2], seats[1::2], strict=True):
            met[a].append(b)
            met[b].append(a)
    return tuple(SwissPlayer(k, random.choice([0, 1, 3, 3, 6, 6, 9]), tuple(met[k])) for k in keys)


@pytest.mark.slow
def test_swiss_finds_the_one_best_pairing_in_whatever_order_players_come():
    random = Random(1)
    for _ in range(200):
        seed, players = random.randbytes(32), random_field(random)
        choices = every_pairing([*[None] * (len(players) % 2), *players])
        best = min(choices, key=lambda tables: cost(seed, tables))
        found = swiss(seed, players)
        assert {*map(frozenset, found)} == {frozenset(p and p.key for p in t) for t in best}
        assert swiss(seed, players[::-1]) == found


def meetings(cup):
    return Counter(frozenset(t.players) for tables in cup.league.rounds for t in tables)


@pytest.mark.parametrize(("players", "rounds"), [(2, 1), (4, 2), (5, 3), (8, 3), (9, 4)])
def test_a_swiss_has_enough_rounds_for_one_winner_and_repeats_nothing(players, rounds):
    cup = PaperLeague(players).finish()
    assert len(cup.league.rounds) == rounds
    assert set(meetings(cup).values()) == {1}
    assert [row.name for row in standings(cup.league) if not row.matches.lost] == ["Ada"]


def test_the_leaders_sit_at_the_first_table_and_the_lowest_has_the_bye():
    cup = PaperLeague(5).pair().finish_round().pair()
    before = {k: cup.league.tables_of(k)[0].result_for(k) for k in cup.league.players}
    first, *_, bye = cup.league.rounds[1]
    assert [before[each] for each in first.players] == ["won", "won"]
    assert [before[each] for each in bye.players] == ["lost"]


def test_with_more_rounds_than_opponents_rematches_are_spread_evenly():
    assert set(meetings(PaperLeague(4, rounds=6).finish()).values()) == {2}


def test_a_late_entry_is_paired_from_the_next_round_and_adds_none():
    cup = PaperLeague(4).pair().enter("Zed").finish()
    assert [table.round for table in cup.league.tables_of(key("Zed"))] == [2]
    assert len(cup.league.rounds) == 2


def test_a_swiss_ends_when_one_player_is_left():
    cup = PaperLeague(3, rounds=5).pair().finish_round()
    assert cup.add(Drop(key("Bo"))).add(Drop(key("Cy"))).league.is_over


@pytest.mark.parametrize("players", range(2, 8))
def test_in_a_round_robin_each_meets_each_once(players):
    cup = PaperLeague(players, system=System.ROUND_ROBIN).finish()
    keys = [*map(key, names(players))]
    byes = [[each] for each in keys if players % 2]
    assert meetings(cup) == Counter(map(frozenset, [*combinations(keys, 2), *byes]))


def test_a_drop_from_a_round_robin_gives_byes_and_moves_nobody():
    cup = PaperLeague(4, system=System.ROUND_ROBIN).pair().finish_round()
    met = cup.table_of("Di").opponent(key("Di"))
    cup.add(Drop(key("Di"))).finish()
    byes = {next(iter(table)) for table in meetings(cup) if len(table) == 1}
    assert byes == {*map(key, ["Ada", "Bo", "Cy"])} - {met}
    assert set(meetings(cup).values()) == {1}


@pytest.mark.parametrize("players", [2, 3, 5, 8, 11])
def test_a_knockout_has_byes_only_at_first_and_one_unbeaten_player(players):
    cup = PaperLeague(players, system=System.KNOCKOUT).finish()
    tables = [table for tables in cup.league.rounds for table in tables]
    byes = [table.round for table in tables if len(table.players) == 1]
    assert byes == [1] * (2 ** len(cup.league.rounds) - players)
    assert [(r.name, r.matches.lost) for r in standings(cup.league) if r.rank == 1] == [("Ada", 0)]
    assert len(tables) - len(byes) == players - 1


def test_a_brackets_lines_keep_its_byes_apart():
    assert pairing.bracket_lines("abcdef") == {"a": 0, "d": 2, "e": 3, "b": 4, "c": 6, "f": 7}


def test_a_knockout_goes_on_past_a_table_that_both_lose_and_a_winner_who_drops():
    cup = PaperLeague(8, system=System.KNOCKOUT).pair()
    tables = cup.league.rounds[0]
    cup.add(NoShow(tables[0].place, tables[0].players)).finish_round()
    cup.add(Drop(tables[2].winner)).pair()
    assert [t.players for t in cup.league.rounds[1]] == [(tables[1].winner,), (tables[3].winner,)]
    assert {*cup.pair().league.rounds[2][0].players} == {tables[1].winner, tables[3].winner}


def test_whoever_is_left_when_a_finalist_drops_has_won():
    cup = PaperLeague(4, system=System.KNOCKOUT).pair().finish_round().add(Drop(key("Ada")))
    assert cup.league.is_over
    first, second, *_ = standings(cup.league)
    assert ([first.key], second.name, second.rank) == (cup.league.active, "Ada", 2)


def test_a_ruling_before_the_next_round_changes_who_goes_through():
    cup = PaperLeague(4, system=System.KNOCKOUT).pair().finish_round()
    table = cup.table_of("Ada")
    cup.add(Ruling(1, table.number, (key("Ada"),), "Took advice")).pair()
    assert table.opponent(key("Ada")) in cup.league.rounds[1][0].players
