"""What a player is told when they cannot enter a league, or cannot come back to it."""

import json
import shutil

import pytest

from support.entrants import LiveLeague, until
from support.small_set import small_set

ARBITER = f"{'a' * 16}-one-two-three-four-{'b' * 26}@127.0.0.1:1"
INVITE = "42-amber-otter-piano-storm"


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (("league", "join", f"watch-{ARBITER}"), "is for `facedown league watch`"),
        (("league", "join", ARBITER), "an arbiter's code"),
        (("league", "watch", INVITE), "the code of one match"),
        (("league", "join", "league-nonsense"), "not a league's code"),
        (("join", f"league-{ARBITER}"), "is for `facedown league join`"),
        (("watch", f"watch-{ARBITER}"), "is for `facedown league watch`"),
        (("host", "keeps", "--arbiter", f"league-{ARBITER}"), "is for `facedown league join`"),
        (("league", "watch", f"watch-{ARBITER}", "--log", "x"), "name it with --table"),
    ],
)
def test_a_code_for_another_command_is_named(run, arguments, said):
    ran = run(*arguments)
    assert (ran.code, said in ran.err) == (2, True), ran.err


def test_play_with_no_league_says_how_to_join(run):
    ran = run("league", "play")
    assert (ran.code, "facedown league join CODE" in ran.err) == (6, True)


def refused(process, said, code=6):
    assert (process.finish(), said in process.stderr) == (code, True), process.stderr


def leave(player):
    player.next("entered")
    player.type("leave")
    assert player.finish() == 3, player.stderr


@pytest.mark.slow
def test_each_entry_that_cannot_be_taken_gets_its_reason(facedown, tmp_path):
    cup = LiveLeague(facedown, tmp_path, "keeps", "--players", 2, "--system", "knockout")
    (illegal := tmp_path / "short.txt").write_text("1 Armoury\n")
    refused(cup.join("Ada", "--deck", illegal), "That deck is not legal")
    refused(cup.run("Ada", "league", "join", cup.code), "give it with --deck", 2)
    room, _, *rest = cup.code.removeprefix("league-").split("-")
    wrong = "-".join(["league", room, "wrong", *rest])
    refused(cup.run("Ada", "league", "join", wrong), "words in the organiser's code are wrong")
    ada = cup.join("Ada", "--deck", "Nightfall")
    ada.next("entered")
    refused(facedown("league", "play", home="Ada"), "is open in another facedown")
    ada.type("leave")
    assert ada.finish() == 3
    refused(cup.join("ADA "), 'The name "Ada" is taken')
    refused(cup.join("Ada", "--name", "Eve"), 'has entered cup already, as "Ada"')
    refused(cup.come_back("Ada", "--deck", "Warhost"), "not the deck that you registered")

    (secrets := ada.home / "fingerprints").rename(kept := tmp_path / "kept")
    refused(cup.come_back("Ada"), "its deck cannot be proved without it")
    kept.rename(secrets)
    (key := ada.home / "identity.pem").rename(kept)
    refused(cup.come_back("Ada"), "The key that entered cup as Ada is missing")
    refused(cup.join("Ada"), "The key that entered cup as Ada is missing")
    kept.replace(key)

    cup.organiser.type("pause")
    leave(cup.join("Bo"))
    refused(cup.join("Cy"), "the league is full")
    cup.organiser.kill()
    refused(cup.join("Cy"), "Cannot reach the organiser")
    refused(cup.come_back("Bo", "--wait", 0), "You keep your place")


@pytest.mark.slow
def test_one_list_has_its_own_fingerprint_in_each_league_and_outside_them(facedown, tmp_path):
    def outside():
        made = facedown("deck", "fingerprint", "keeps", "warhost", "--json", home="Ada")
        assert made.finish() == 0
        return json.loads(made.stdout)["fingerprint"]

    points = [outside()]
    for name in ("north", "south"):
        ada = LiveLeague(facedown, tmp_path, "keeps", name=name).join("Ada", "--deck", "warhost")
        leave(ada)
        points.append(until(ada, "entered")["deck"])
    assert (len({*points}), outside()) == (3, points[0])


@pytest.mark.slow
def test_a_player_is_shown_how_the_cards_differ(facedown, tmp_path):
    (cards := tmp_path / "small.toml").write_text(small_set())
    cup = LiveLeague(facedown, tmp_path, "soldiers", "--cards", cards)
    ada = cup.run("Ada", "league", "join", cup.code, "--bot", "random")
    while "You are entered" not in ada.line():
        pass
    changes = cup.join("Bo").next("league")["changes"]
    assert changes[0] in " ".join(ada.stdout.split())
    assert f"differs in {len(changes)} ways" in " ".join(ada.stdout.split())


@pytest.mark.slow
def test_a_player_who_drops_before_the_start_can_enter_again(facedown, tmp_path):
    cup = LiveLeague(facedown, tmp_path, "battlecon")
    ada = cup.join("Ada", "--deck", "Luc")
    ada.type("drop")
    assert (ada.finish(), until(ada, "entered")["deck"]) == (0, "Luc")
    refused(cup.come_back("Ada"), "You are not in cup")
    assert cup.join("Ada", "--deck", "Karin").next("entered")["deck"] == "Karin"


@pytest.mark.slow
def test_play_chooses_among_leagues_and_the_lobby_knows_where_you_are_wanted(facedown, tmp_path):
    cups = [LiveLeague(facedown, tmp_path, "battlecon", name=name) for name in ("north", "south")]
    for cup in cups:
        leave(cup.join("Ada"))
    refused(asked := cups[0].come_back("Ada"), "Say which league")
    assert "north" in asked.stderr
    refused(cups[0].come_back("Ada", "west"), 'None of your leagues is called "west"')
    south = cups[1].come_back("Ada", "SOU")
    leave(south)
    assert until(south, "league")["name"] == "south"
    cups[0].enter("Bo")
    cups[0].organiser.type("start")
    assert until(cups[0].players["Bo"], "status", timer="no-show")["text"].endswith("not here yet.")
    lobby = facedown(home="Ada")
    assert (lobby.finish(), "Your move in 1 league." in lobby.stdout) == (0, True), lobby.stdout


@pytest.mark.slow
def test_an_organiser_who_goes_back_on_its_file_is_caught(facedown, tmp_path):
    cup = LiveLeague(facedown, tmp_path, "battlecon")
    folders = cup.folder, tmp_path / "organiser"
    for folder in folders:
        shutil.copytree(folder, f"{folder}.old")
    leave(cup.join("Ada"))
    cup.organiser.kill()
    for folder in folders:
        shutil.rmtree(folder)
        shutil.move(f"{folder}.old", folder)
    cup.restart_organiser()
    ada = cup.come_back("Ada")
    assert "it now ends at record 1, though it has signed 2" in ada.next("contradiction")["text"]
    assert ada.finish() == 1

    cup.enter("Bo")
    ada = cup.come_back("Ada")
    text = ada.next("contradiction")["text"]
    assert ("two versions of record 2" in text, ada.finish()) == (True, 1)
    check = facedown("league", "verify", cup.folder, *text.partition("FOLDER ")[2].split())
    assert (check.finish(), "two versions" in check.stdout) == (1, True)
