"""`deck fingerprint`, `deck reveal` and `deck verify`, and the store behind them."""

import json
import sys

import pytest

from facedown.cli.match_setup.deck_lookup import blank_game
from facedown.engines.catalog import GAMES
from facedown.p2p.errors import UserError
from facedown.p2p.storage import fingerprints
from facedown.p2p.storage.home import Home
from facedown.protocol.proofs.fingerprint import Fingerprinted

from support.fingerprints import SECRETS, at_first_coin, stating
from support.forgery import at_step
from support.pair import Pair
from support.small_set import deck_list

MAKE = ("deck", "fingerprint")


@pytest.fixture
def make(run):
    return lambda *arguments: run(*MAKE, *arguments, "--json").objects[0]


@pytest.fixture
def made(make):
    return make("soldiers", "vanguard")


@pytest.fixture
def revealed(run, made):
    return json.loads(run("deck", "reveal", made["fingerprint"][:8].upper()).out)


def test_one_list_has_one_fingerprint_under_any_name(run, make, made, write, home):
    lines = run("deck", "show", "soldiers", "vanguard").out.splitlines()
    again = make("soldiers", write("mine.txt", "\n".join(lines[::-1])))
    assert (made["new"], again["new"], again["fingerprint"]) == (True, False, made["fingerprint"])
    assert run(*MAKE, "soldiers", "vanguard").out == f"{made['fingerprint']}\n"
    (path,) = (home / "fingerprints").iterdir()
    assert str(path) == made["file"]
    assert sys.platform == "win32" or path.stat().st_mode & 0o077 == 0
    path.unlink()
    assert make("soldiers", "vanguard")["fingerprint"] != made["fingerprint"]


def test_nothing_is_shown_unless_the_secret_is_synced(run, monkeypatch, home):
    def full(descriptor):
        raise OSError(28, "No space left on device")

    for folder in ("fingerprints", "locks"):
        (home / folder).mkdir()
    monkeypatch.setattr("facedown.p2p.storage.home.sync_file", full)
    result = run(*MAKE, "soldiers", "vanguard")
    assert (result.code, result.out, "disk is full" in result.err) == (6, "", True)
    assert [*(home / "fingerprints").iterdir()] == []


@pytest.mark.parametrize(("game", "what"), [("battlecon", "fighter"), ("muster", "deck")])
def test_what_is_public_has_none(run, game, what):
    result = run(*MAKE, game, "any")
    assert (result.code, f"each player's {what} is public" in result.err) == (6, True)


def test_an_illegal_deck_has_none(run, write, home):
    result = run(*MAKE, "soldiers", write("few.txt", "3 Raider"))
    assert (result.code, "not legal" in result.err) == (6, True)
    assert not (home / "fingerprints").exists()


def test_a_fingerprint_leads_back_to_its_deck_and_secret(home, small):
    game = blank_game(GAMES["soldiers"], None)
    stored = fingerprints.fingerprint_deck(Home(home), game, game.decks()["Vanguard"], "x")
    assert fingerprints.stored_fingerprint(Home(home), game, stored.point) == stored
    assert Fingerprinted.of(game.card_set, stored.deck, stored.secret).point == stored.point
    with pytest.raises(UserError, match="another card set"):
        fingerprints.stored_fingerprint(Home(home), blank_game(type(game), small), stored.point)
    with pytest.raises(UserError, match=r"The secret of fingerprint .* from a backup"):
        fingerprints.stored_fingerprint(Home(home / "new"), game, stored.point)


@pytest.mark.parametrize(
    ("change", "told"),
    [
        ({"secret": "00" * 32}, "is damaged: its cards and its secret do not give"),
        ({"fingerprint": "00" * 32}, "holds another fingerprint"),
        ({"cards": None}, "Restore it from a backup"),
        ({"version": 2}, "newer facedown"),
    ],
)
def test_a_damaged_file_is_named_and_never_replaced(run, made, home, change, told):
    (path,) = (home / "fingerprints").iterdir()
    path.write_text(text := json.dumps(json.loads(path.read_text()) | change))
    result = run(*MAKE, "soldiers", "vanguard")
    assert (result.code, told in result.err, path.name in result.err) == (6, True, True)
    assert [each.read_text() for each in path.parent.iterdir()] == [text]


def test_reveal_says_what_it_cannot_find(run, made):
    unknown = run("deck", "reveal", "vanguard")
    assert (unknown.code, f"{made['fingerprint']}  soldiers: Vanguard" in unknown.err) == (2, True)
    lost = run("deck", "reveal", "0" * 64)
    assert (lost.code, "The secret of fingerprint" in lost.err) == (6, True)


def test_anyone_can_check_a_published_list(run, made, revealed, write, monkeypatch, tmp_path):
    assert revealed.keys() == {"format", "version", "game", "set", "fingerprint", "cards", "secret"}
    monkeypatch.setenv("FACEDOWN_HOME", str(tmp_path / "stranger"))
    check = "deck", "verify", write("mine.json", json.dumps(revealed))
    true, false = run(*check, made["fingerprint"]), run(*check, made["fingerprint"], "0" * 64)
    assert (true.code, false.code, run(*check, "no such log").code) == (0, 1, 2)
    assert all(f"  {count} {name}\n" in true.out for name, count in revealed["cards"].items())
    assert f"It is not the deck of fingerprint {'0' * 64}." in false.out


def test_a_false_list_is_refused(run, revealed, write):
    cards = revealed["cards"]
    most, fewest = max(cards, key=cards.get), min(cards, key=cards.get)
    for change, told in [
        ({"cards": cards | {most: cards[fewest], fewest: cards[most]}}, "do not give"),
        ({"cards": cards | {most: 4}}, "not a legal deck"),
        ({"cards": cards | {"\x1b[2J": 1}}, "no card called"),
        ({"secret": "ff" * 32}, "do not give"),
    ]:
        path = write("false.json", json.dumps(revealed | change))
        result = run("deck", "verify", path, revealed["fingerprint"], "--json")
        (found,) = result.objects
        assert (result.code, found["holds"], told in found["problem"]) == (1, False, True)


def test_what_is_no_published_list_gets_an_error(run, revealed, write):
    text = json.dumps(revealed)
    for other, told in [
        (text[:-9], "not a fingerprint's file"),
        ("[" * 50_000, "not a fingerprint's file"),
        (text.replace('"cards": {', '"cards": {"A": 1, "A": 1, '), "twice"),
        (text.replace("soldiers", "chess"), "does not have"),
    ]:
        result = run("deck", "verify", write("odd.json", other))
        assert (result.code, told in result.err) == (6, True)


def test_a_list_of_other_cards_needs_their_set(run, make, small, write):
    point = make("soldiers", write("k.txt", deck_list("Knight")), "--cards", small)["fingerprint"]
    path = write("mine.json", run("deck", "reveal", point, "--json").out)
    result = run("deck", "verify", path)
    assert (result.code, "Give that set with --cards" in result.err) == (6, True)
    assert run("deck", "verify", path, "--cards", small).code == 0


@pytest.mark.slow
def test_a_list_is_checked_against_logs_with_the_set_in_them(run, write, save):
    pair = stating("cities")
    early = save(pair.play(at_step(2)).log(), "early.fdlog")
    proved = save(pair.play(at_first_coin).log())
    card_set, own = pair.referees[0].game.card_set, pair.signers[1].vault.fingerprinted
    cards = fingerprints.counts_of(card_set, pair.deck)
    found = fingerprints.FingerprintFile("cities", own.bases.card_set, own.point, cards, SECRETS[1])
    check = "deck", "verify", write("bob.json", json.dumps(found.as_map())), proved
    result = run(*check)
    assert (result.code, f"Bob (seat 1) played it in {proved}." in result.out) == (0, True)
    for log, told in [
        (early, "does not prove it"),
        (save(Pair().log(), "other.fdlog"), "Neither player"),
        (save(proved.read_bytes()[:-1], "torn.fdlog"), "shows no deck"),
    ]:
        result = run(*check, log, "--json")
        first, second = result.objects[0]["checks"]
        assert (result.code, first["seat"], second["holds"]) == (1, 1, False)
        assert told in second["text"]
