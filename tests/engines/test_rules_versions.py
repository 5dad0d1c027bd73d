"""Two versions of one game's rules, side by side."""

import json
from dataclasses import asdict, replace
from pathlib import Path

import pytest

from facedown.cli.match_setup.play_options import PlayOptions
from facedown.cli.play.review_terms import review
from facedown.cli.play.shell import Shell
from facedown.engines.cardsets.deck_choice import starter_answer
from facedown.engines.catalog import GAMES
from facedown.engines.deckgames.events import Searched
from facedown.engines.soldiers.card_set import SoldiersSet
from facedown.engines.soldiers.game import Soldiers
from facedown.p2p.errors import UserError

from support.later_rules import INSTALL, ONLY_FOR_3, SEARCHING, install
from support.live import open_room
from support.pair import Pair, terms_for, verify_bytes

LOGS = Path(__file__).parents[1] / "fixtures" / "logs"


@pytest.fixture
def later(monkeypatch):
    install(monkeypatch.setattr)


@pytest.fixture
def cards(tmp_path):
    def write(toml):
        (tmp_path / "cards.toml").write_text(toml)
        return tmp_path / "cards.toml"

    return write


def hosted(path):
    return PlayOptions(cards=path, format="blitz").terms(Soldiers, hosted=True)


def knights_against_peasants(terms):
    pair = Pair(terms=terms)
    for seat, deck in enumerate(("Lance", "Levy")):
        pair.send(seat, pair.signers[seat].answer(starter_answer(deck)))
    return pair


def has_searched(referee):
    told = " ".join(event.text("AB") for event in referee.game.events)
    return "into the hand" in told or "from the deck, unseen" in told


@pytest.mark.slow
def test_one_set_of_terms_plays_by_each_versions_own_rules(later, cards):
    terms, found = hosted(cards(SEARCHING)), []
    for version in (1, 3, 1):
        pair = knights_against_peasants(replace(terms, rules=version)).play(until=has_searched)
        assert has_searched(pair.referees[0])
        game = pair.referees[0].game
        unseen = any(isinstance(event, Searched) for event in game.events)
        found.append((game.state.target, unseen, game.card_set.cards[0].rank))
    assert found == [(8, False, 5), (2, True, 15), (8, False, 5)]


@pytest.mark.slow
def test_a_version_3_log_is_valid_only_where_version_3_is_known(cards, monkeypatch):
    with monkeypatch.context() as patch:
        install(patch.setattr)
        pair = knights_against_peasants(replace(hosted(cards(SEARCHING)), rules=3)).play()
        report = verify_bytes(pair.log())
    assert (report.verdict, report.countersigned) == ("valid", True)
    assert max(side.vp for side in pair.referees[0].game.state.sides) < 8
    report = verify_bytes(pair.log())
    assert report.verdict == "unsupported"
    assert "version 3 of Soldiers's rules and this facedown has version 2" in report.reason


def test_the_kept_log_still_verifies_under_version_1(later):
    expected = json.loads((LOGS / "expected.json").read_text(encoding="utf-8"))["soldiers.fdlog"]
    report = verify_bytes((LOGS / "soldiers.fdlog").read_bytes())
    assert expected["report"].items() <= asdict(report).items()


def test_each_version_has_its_own_reading_of_the_built_in_set(later):
    old, new = (Soldiers({"format": "blitz"}, None, version).card_set for version in (1, 3))
    assert old is SoldiersSet.built_in()
    assert new.cards[0].rank == old.cards[0].rank + 10


@pytest.mark.parametrize("name", GAMES)
def test_the_version_reaches_every_games_state_and_card_reader(name, monkeypatch):
    monkeypatch.setattr(GAMES[name], "rules_versions", (1, 2, 3))
    game = replace(terms_for(name), rules=3).new_game()
    holders = [game, game.card_set, getattr(game, "state", None)]
    assert {each.rules_version for each in holders if each} == {3}


def test_a_host_offers_the_oldest_version_that_reads_its_cards(later, cards):
    offered = [hosted(toml and cards(toml)).rules for toml in (None, SEARCHING, ONLY_FOR_3)]
    assert offered == [1, 1, 3]
    with pytest.raises(UserError, match="true or false"):  # the newest reader's complaint
        hosted(cards(ONLY_FOR_3.replace("veteran = true", "veteran = 1")))


@pytest.mark.parametrize("toml", [None, SEARCHING], ids=["built-in", "own"])
async def test_a_guest_reads_its_own_cards_by_the_hosts_version(later, cards, toml, capsys):
    path = toml and cards(toml)
    await review(
        PlayOptions(cards=path, yes=True), Shell(None), "Ada", replace(hosted(path), rules=3)
    )
    told = " ".join(capsys.readouterr().out.split())
    assert "rules version 3" in told
    assert "the same as yours" in told


@pytest.mark.slow
async def test_a_resumed_match_keeps_its_version(later, cards, tmp_path):
    async with open_room(tmp_path) as room:
        await room.begin(terms=replace(hosted(cards(SEARCHING)), rules=3))
        await room.play_a_little()
        await room.leave()
        room.resume(*room.both)
        await room.play_out()
        assert [person.match.game.state.target for person in room.both] == [2, 2]


@pytest.mark.slow
def test_two_processes_play_a_version_3_series_that_an_older_client_cannot(facedown, cards):
    playing = ["--cards", cards(ONLY_FOR_3), "--bot", "smart", "--json"]
    hosting = ["host", "soldiers", "--port", 0, "--best-of", 3, "--deck", "Lance", *playing]
    host = facedown(*hosting, home="alice", before=INSTALL)
    invite = host.next("invite")["invite"]
    older = facedown("join", invite, "--bot", "smart", home="carol")
    assert older.finish() == 6
    assert "version 3 of Soldiers's rules" in older.stderr

    guest = facedown("join", invite, "--deck", "Levy", *playing, home="bob", before=INSTALL)
    assert (guest.finish(), host.finish()) == (0, 0)
    logs = [event["log"] for event in host.events if event["event"] == "start"]
    assert len(logs) == 2
    assert facedown("verify", *logs, before=INSTALL).finish() == 0
    replay = facedown("replay", logs[1], "--json", before=INSTALL)
    assert replay.finish() == 0
    assert '"target": 2' in replay.stdout
    verify = facedown("verify", logs[1], "--json")
    assert (verify.finish(), verify.events[0]["verdict"]) == (5, "unsupported")
