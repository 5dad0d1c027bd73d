"""Muster at the command line."""

import json
import shutil
from pathlib import Path

import pytest

from facedown.cli import main
from facedown.protocol import header

FIXTURES = Path(__file__).parents[3] / "fixtures"
CUP = 'version = 1\nname = "Cup"\ncommander = 1\nhero = false\nvanguard = 0\nreinforcements = 0\n'


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        return main.run(list(map(str, arguments))), "".join(capsys.readouterr())

    return run


def objects(text):
    return [json.loads(line) for line in text.splitlines()]


def save(run, starter, path="mine.txt"):
    Path(path).write_text(run("deck", "show", "muster", starter)[1], encoding="utf-8")


def test_a_shown_deck_is_checked_against_the_format_named(run):
    save(run, "smoke and signal")
    code, out = run("deck", "check", "muster", "mine.txt", "--format", "skirmish", "--json")
    (found,) = objects(out)
    assert (code, found["legal"], len(found["cards"])) == (0, True, 58)
    assert (len(found["main"]), len(found["reinforcements"])) == (25, 8)
    powers = {c["name"]: c["power"] for c in objects(run("cards", "muster", "--json")[1])}
    total = sum(powers[name] for name in found["main"] + found["reinforcements"])
    assert (found["exact_power"], found["power"]) == (f"{total * 25}/33", total * 25 / 33)
    code, out = run("deck", "check", "muster", "mine.txt", "--format", "Commander 3")
    assert (code, "Commander 3 needs 3 Complete Companies" in out) == (1, True)


def test_only_the_starters_that_pass_a_format_are_listed_for_it(run):
    listed = objects(run("deck", "list", "muster", "--format", "commander-2", "--json")[1])
    assert [deck["name"] for deck in listed] == ["Smoke and Signal", "Grand Alliance"]


def test_the_list_of_cards_tells_of_squads_and_formats(run):
    assert "Squad: Agnes and Crew (Big Agnes, Riveter Bess)" in run("cards", "muster", "agnes")[1]
    assert 'Format "Skirmish": Commander 1, no Hero' in run("cards", "muster")[1]


@pytest.mark.parametrize(
    ("arguments", "code", "complaint"),
    [
        ("simulate muster", 2, "nothing for a bot to play"),
        ("host muster --format cups", 2, "The formats are: Commander 1, "),
        ("host muster --format bad.toml", 6, 'bad.toml: field "hero"'),
        ("host muster --format weak.toml", 6, "No starter deck passes"),
        ("demo muster --format weak.toml", 6, "No starter deck passes"),
        ("host muster --format skirmish --deck mine.txt", 6, "Skirmish needs 1 Platoon"),
        ("host muster --format commander2 --deck Brine\xa0Raiders", 6, "2 Complete Companies"),
    ],
)
def test_what_cannot_be_mustered_is_refused_before_an_invite(run, arguments, code, complaint):
    save(run, "brine raiders")
    Path("bad.toml").write_text(CUP.replace("false", "true"))
    Path("weak.toml").write_text(CUP + "max_power = 1")
    found, out = run(*arguments.split(" "))
    assert (found, complaint in out, "facedown join" in out) == (code, True, False)


def test_a_set_too_big_for_a_match_can_still_check_decks(run, monkeypatch):
    monkeypatch.setattr(header, "MAX_SET_BYTES", 1000)
    Path("big.toml").write_text(run("cards", "muster", "--export")[1].replace("Four", "Big"))
    save(run, "brine raiders")
    assert run("deck", "check", "muster", "mine.txt", "--cards", "big.toml")[0] == 0
    code, out = run("host", "muster", "--cards", "big.toml")
    assert (code, "leave out some cards" in out) == (6, True)


@pytest.mark.slow
def test_two_players_muster_under_the_hosts_own_format(run, facedown, tmp_path):
    save(run, "grand alliance")
    Path("cup.toml").write_text(CUP + 'verses = ["Neon", "Thorn", "Cinder"]')
    host = facedown("host", "muster", "--json", "--format", tmp_path / "cup.toml", "--port", 0)
    guest = facedown("join", host.next("invite")["invite"], "--name", "Bob", home="bob")
    guest.type("yes", "deck brine raiders", f"file {tmp_path / 'cup.toml'}")
    guest.type(f"file {tmp_path / 'mine.txt'}")
    end = host.next("end")
    assert (host.finish(), guest.finish(), end["winner"]) == (0, 0, None)
    assert [deck["name"] for deck in end["decks"]] == ["Smoke and Signal", "Grand Alliance"]
    told = " ".join(guest.stdout.split())
    for words in ("'Verses: Neon, Thorn, Cinder.", "That deck is not legal", "of Bob: 152"):
        assert words in told


def test_verify_shows_both_lists_and_their_power(run):
    log = FIXTURES / "logs/muster.fdlog"
    (report,), (code, text) = objects(run("verify", log, "--json")[1]), run("verify", log)
    assert (code, [deck["exact_power"] for deck in report["decks"]]) == (0, ["17271/65", "225"])
    assert all(n in text for deck in report["decks"] for n in deck["main"] + deck["reinforcements"])
    verdict, alices, _ = text.splitlines()[-3:]
    assert verdict == "  Both decks pass Commander 2. A muster has no winner."
    assert alices == "  Deck Power of Alice: 265.71 (17271/65)"


@pytest.mark.slow
def test_the_stored_muster_resumes_with_its_sealed_deck(run, facedown, tmp_path, monkeypatch):
    for home in ("alice", "bob"):
        shutil.copytree(FIXTURES / "homes/muster" / home, tmp_path / home)
    host = facedown("resume", "--json", "--port", 0, home="alice")
    at = host.next("start")["addresses"][0]
    guest = facedown("resume", "--json", "--port", 0, "--at", at, home="bob")
    assert guest.next("ask")["moves"] == ["deck smoke and signal", "deck grand alliance"]
    guest.type("1")
    ends = [player.next("end") for player in (host, guest)]
    assert (host.finish(), guest.finish(), ends[0]["countersigned"]) == (0, 0, True)
    assert [deck["name"] for deck in ends[1]["decks"]] == ["Grand Alliance", "Smoke and Signal"]
    monkeypatch.setenv("FACEDOWN_HOME", str(tmp_path / "bob"))
    assert objects(run("matches", "--json")[1])[0]["decks"] == ends[1]["decks"]
