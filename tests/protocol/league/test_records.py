"""A league takes only the records that follow, and gives each game its terms."""

import re
import tomllib
from dataclasses import replace
from pathlib import Path

import pytest

from facedown.engines.game import Unsupported
from facedown.protocol.errors import Malformed
from facedown.protocol.header import Arbiter, Terms
from facedown.protocol.league.events import (
    Admission,
    Drop,
    How,
    NoShow,
    Pairing,
    Place,
    Registration,
    Result,
    Ruling,
    TimeUp,
)
from facedown.protocol.league.file_format import NO_RECORD, LeagueRecord, key_of
from facedown.protocol.league.pairing import draw_seed
from facedown.protocol.league.rules import System
from facedown.protocol.league.state import Due, League, Refused, TwoVersions

from support.leagues import LeagueMatch, PaperLeague, key, private_key, rules_for
from support.pair import Pair, terms_for

FIRST, SECOND, HASH = Place(1, 1, 1), Place(1, 2, 1), bytes(32)


def entry(cup, name, signer="Zed", **changes):
    deck = changes.get("deck", cup.deck_of(name))
    return Registration.sign(changes.get("league", cup.league.id), private_key(signer), name, deck)


def at(cup, number):
    return cup.league.table(1, number).players


def replayed(league):
    copy = League(league.records[0])
    for record in league.records[1:]:
        assert copy.receive(record)
    return copy


# In round 1 of five players, where table 1's game has begun and table 3 is a bye.
FALSE = {
    "entered already": lambda cup: entry(cup, "Zed", "Ada"),
    'name "Ada" is taken': lambda cup: entry(cup, "Ada"),
    "not signed by its key": lambda cup: entry(cup, "Zed", league=HASH),
    "entry of Mallory is not signed": lambda cup: replace(entry(cup, "Zed"), name="Mallory"),
    "own key cannot play": lambda cup: entry(cup, "Zed", "the league"),
    "needs a legal fighter": lambda cup: entry(cup, "Zed", deck=(("fighter", "nobody"),)),
    "an entry needs": lambda cup: entry(cup, "Zed", deck=None),
    "1 to 40 characters": lambda cup: entry(cup, "Z" * 41),
    "control character": lambda cup: replace(entry(cup, "Zed"), name="Zed\x1b[2J"),
    "no such player": lambda cup: Drop(key("Zed")),
    "still being played": lambda cup: Pairing(2, ()),
    "has begun already": lambda cup: Admission(FIRST, HASH),
    "admitted already": lambda cup: Admission(SECOND, cup.league.table(1, 1).live_match),
    "is at game 1": lambda cup: Admission(Place(1, 2, 2), HASH),
    "table 3 is over": lambda cup: Admission(Place(1, 3, 1), HASH),
    "has no table 4": lambda cup: Admission(Place(1, 4, 1), HASH),
    "round 2 has not been paired": lambda cup: Admission(Place(2, 1, 1), HASH),
    "count from 1": lambda cup: Admission(Place(1, 0, 1), HASH),
    "no match was admitted": lambda cup: Result(SECOND, at(cup, 2)[0], How.PLAYED, HASH),
    "winner is not at": lambda cup: Result(FIRST, at(cup, 2)[0], How.PLAYED, HASH),
    "cannot be a draw": lambda cup: Result(FIRST, None, How.FOUL, HASH),
    "decided by play": lambda cup: Result(FIRST, at(cup, 1)[0], How.BYE, HASH),
    "both players came": lambda cup: NoShow(FIRST, at(cup, 1)[:1]),
    "nobody is named": lambda cup: NoShow(SECOND, ()),
    "players of round 1, table 2": lambda cup: NoShow(SECOND, at(cup, 1)),
    "no time limit": lambda cup: TimeUp(1, 1),
    "is a bye": lambda cup: Ruling(1, 3, (), "Why"),
    "once each": lambda cup: Ruling(1, 1, at(cup, 1)[:1] * 2, "Why"),
    "the reason must have": lambda cup: Ruling(1, 1, (), ""),
}


@pytest.fixture(scope="module")
def begun():
    cup = PaperLeague(5).pair()
    return cup.admit(cup.league.table(1, 1))


@pytest.mark.parametrize("reason", FALSE)
def test_a_record_that_does_not_follow_is_neither_signed_nor_taken(begun, reason):
    event, head = FALSE[reason](begun), begun.league.head
    with pytest.raises(Refused, match=reason):
        begun.add(event)
    with pytest.raises(Refused, match=reason):
        begun.league.receive(begun.forged(event))
    assert begun.league.head == head


@pytest.mark.parametrize("system", System)
def test_any_other_pairing_is_refused(system):
    cup = PaperLeague(4, system=system)
    (a, b), (c, d) = cup.league.next_pairing().tables
    for tables in [((a, c), (b, d)), ((b, a), (c, d)), ((c, d), (a, b)), ((a, b),)]:
        with pytest.raises(Refused, match="pairings of round 1 do not follow"):
            cup.league.receive(cup.forged(Pairing(1, tables)))


def test_a_late_ruling_changes_the_points_and_leaves_the_pairings_true():
    cup = PaperLeague(4).finish()
    cup.add(Ruling(1, cup.league.tables_of(key("Ada"))[0].number, (key("Ada"),), "Took advice"))
    assert replayed(cup.league).matches_of(key("Ada")) == (1, 1, 0)


def test_a_repeat_a_gap_a_forgery_and_a_second_version_are_told_apart():
    cup, other = PaperLeague(2), PaperLeague(1).enter("Zed", "Bo")
    assert cup.league.receive(cup.league.records[1]) is None
    with pytest.raises(TwoVersions, match="record 3"):
        cup.league.receive(other.league.records[2])
    with pytest.raises(Malformed, match="missing"):
        cup.league.receive(other.league.records[3])
    forged = LeagueRecord.sign(private_key("Ada"), cup.league.head, "drop", {"key": key("Bo")})
    with pytest.raises(Malformed, match="signature"):
        cup.league.receive(forged.encode())


@pytest.mark.parametrize("name", ["ADA", "a d a", "A\u200bda", "\uff21da", "Ada\u3164", " Ada "])
def test_a_name_that_looks_like_another_is_taken(name):
    cup = PaperLeague(1)
    with pytest.raises(Refused, match='the name "Ada" is taken'):
        cup.add(entry(cup, name))
    assert cup.league.player_called(name) == key("Ada")


def test_a_name_must_be_visible_and_is_made_safe():
    cup = PaperLeague(0)
    with pytest.raises(Refused, match="can be seen"):
        cup.add(entry(cup, "\u200b\u2800"))
    assert cup.add(entry(cup, " Z\n\x1b[0m\u202e ")).league.name_of(key("Zed")) == "Z ?[0m?"


def test_what_is_due_from_the_first_entry_to_the_end():
    cup = PaperLeague(1, players=2)
    with pytest.raises(Refused, match="at least two"):
        cup.pair()
    steps = [lambda: cup, lambda: cup.enter("Bo"), cup.pair, cup.finish_round]
    assert [step().league.due for step in steps] == [*Due]
    for late in (cup.pair, lambda: cup.enter("Cy"), lambda: cup.add(Drop(key("Bo")))):
        with pytest.raises(Refused, match="the league is over"):
            late()


def test_why_a_league_takes_no_more_players():
    closed = {
        "is full": PaperLeague(2, players=2),
        "only a Swiss": PaperLeague(4, system=System.ROUND_ROBIN).pair(),
        "last round": PaperLeague(2).pair(),
    }
    for reason, cup in closed.items():
        with pytest.raises(Refused, match=reason):
            cup.enter("Zed")


def test_a_player_may_enter_again_only_if_never_paired():
    cup = PaperLeague(4).add(Drop(key("Di"))).enter("Di").pair().add(Drop(key("Di")))
    with pytest.raises(Refused, match="entered already"):
        cup.enter("Di")
    with pytest.raises(Refused, match="dropped already"):
        cup.add(Drop(key("Di")))


def test_a_knockout_cannot_be_ruled_a_draw():
    with pytest.raises(Refused, match="no draws"):
        PaperLeague(2, system=System.KNOCKOUT).pair().add(Ruling(1, 1, (), "Why"))


@pytest.mark.parametrize(
    ("changes", "deck", "reason"),
    [({"game": "keeps"}, None, "fingerprint"), ({"registered_decks": False}, (("a",),), "no fig")],
)
def test_an_entry_registers_what_the_rules_ask(changes, deck, reason):
    cup = PaperLeague(0, **changes)
    with pytest.raises(Refused, match=reason):
        cup.add(entry(cup, "Zed", deck=deck))


def test_the_host_changes_with_each_game_and_each_deck_follows_its_player():
    league = PaperLeague(2, game="keeps", best_of=3).pair().league
    first, second, third = (league.terms(Place(1, 1, game)) for game in (1, 2, 3))
    assert first.league.keys == second.league.keys[::-1] == third.league.keys
    assert second.fingerprints.named == tuple(league.players[k].deck for k in second.league.keys)
    assert second.arbiter == Arbiter(league.rules.key, 120_000)


def test_only_a_match_with_the_exact_terms_is_admitted_and_only_one():
    cup = PaperLeague(2).pair()
    terms, players = cup.league.terms(FIRST), cup.names_at(cup.table_of("Ada"))
    strangers = terms.league._replace(keys=(key("Cy"), key("Di")))
    wrong = {
        "not a league's game": Pair(),
        "another league": LeagueMatch(
            replace(terms, league=terms.league._replace(id=HASH)), players
        ),
        "not between the players": LeagueMatch(replace(terms, league=strangers), ["Cy", "Di"]),
        'plays as "Zed"': LeagueMatch(terms, players, called=[players[0], "Zed"]),
        "changed fighter": LeagueMatch(replace(terms, registered=None), players),
        "league's terms": LeagueMatch(replace(terms, arbiter=None), players),
    }
    for reason, match in wrong.items():
        with pytest.raises(Refused, match=reason):
            cup.league.admission(match.header)
    header = LeagueMatch(terms, players).header
    assert cup.add(cup.league.admission(header)).league.admission(header) is None
    with pytest.raises(Refused, match="has begun already"):
        cup.add(cup.league.admission(LeagueMatch(terms, players, seed=1).header))


@pytest.mark.parametrize(
    ("changes", "kind", "reason"),
    [
        ({"key": key("Ada")}, Malformed, "signature"),
        ({"system": "ladder"}, Unsupported, "ladder"),
        ({"terms": terms_for("muster").as_map()}, Unsupported, "no leagues of Muster"),
        ({"system": "knockout", "rounds": 2}, Malformed, "only a Swiss"),
        ({"limit": 4999}, Malformed, "time limit"),
        ({"best_of": True}, Malformed, "wrong type"),
        ({"prize": 1}, Malformed, "exactly"),
    ],
)
def test_rules_that_cannot_be_used(changes, kind, reason):
    signer = private_key("the league")
    rules = rules_for(key_of(signer)).as_map() | changes
    with pytest.raises(kind, match=reason):
        League(LeagueRecord.sign(signer, NO_RECORD, "rules", rules).encode())


def test_the_pages_vectors():
    page = (Path(__file__).parents[3] / "docs/reference/league-file.md").read_text("utf-8")
    stated = tomllib.loads(re.search("```toml\n(.*?)```", page, re.DOTALL)[1])
    terms = Terms("battlecon", 1, {"fighters": ["luc"]}, "off")
    cup = PaperLeague(5, terms=terms).pair()
    league = cup.league
    assert stated == {
        "rules": LeagueRecord.decode(league.records[0]).body.hex(),
        "league": league.id.hex(),
        "keys": {each.name: each.key.hex() for each in league.players.values()},
        "seed": draw_seed(league.id, 1, league.players).hex(),
        "tables": [cup.names_at(table) for table in league.rounds[0]],
    }
