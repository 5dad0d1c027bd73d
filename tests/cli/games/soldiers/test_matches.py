"""Soldiers over the real protocol: terms, decks, the view and the log."""

import re
import shutil
from pathlib import Path

import pytest

from facedown.engines.cardsets.card_set import CardSet

from support.small_set import counts, deck_list, small_set

pytestmark = pytest.mark.slow

BOT = ("--bot", "random", "--json")
HOST = ("host", "soldiers", "--port", 0, "--format", "blitz", "--name", "Ada")
STILL_OPEN = "You did not join. The invite is still open."


@pytest.fixture
def swift(write):
    """Each win by a Knight is worth 4 VP, which keeps a whole match short."""
    bounty = 'ability = [{when = "always", effects = [{do = "vp", amount = 3, target = "this"}]}]'
    return write("swift.toml", small_set().replace('keywords = ["anti-clash"]', bounty))


def test_two_processes_hold_the_same_log_and_it_verifies_with_nothing_else(
    facedown, run, home, swift, knights
):
    host = facedown(*HOST, *BOT, "--cards", swift, "--deck", knights, home="ada")
    guest = facedown("join", host.next("invite")["invite"], *BOT, "--cards", swift, home="bo")
    assert (host.finish(), guest.finish()) == (0, 0)
    ours, theirs = (Path(player.events[-1]["file"]).read_bytes() for player in (host, guest))
    assert ours == theirs

    log = swift.with_name("match.fdlog")
    log.write_bytes(ours)
    swift.unlink()
    knights.unlink()
    for player in (host, guest):
        shutil.rmtree(player.home)
    verified = run("verify", log, "--json")
    assert verified.code == 0
    assert {"event": "end", **verified.objects[0]} == {**host.events[-1], "file": str(log)}
    assert (verified.objects[0]["game"], verified.objects[0]["countersigned"]) == ("soldiers", True)
    assert list(home.iterdir()) == []


@pytest.mark.slow
def test_the_demo_hands_its_set_decks_and_format_to_both_bots(run, swift, knights):
    decks = ("--deck", "levy", "--opponent-deck", knights)
    demo = run("demo", "soldiers", "--format", "blitz", "--cards", swift, *decks)
    assert demo.code == 0
    flips = set(re.findall(r"(\w+) flips (\w+)", demo.out))
    assert flips or "proves that it was a soldier" in demo.out
    assert flips <= {("South", "Knight"), ("North", "Peasant")}
    assert re.search(" wins with (8|9|10|11) VP to ", demo.out)
    assert ".fdlog: valid" in demo.out


def test_the_view_holds_ones_own_hand_and_only_the_size_of_the_other(run, small, knights):
    decks = ("--deck", knights, "--opponent-deck", "levy")
    played = run("practice", "soldiers", "--cards", small, *decks, "--json", lines=["keep"])
    assert played.code == 3
    opening, draft = played.events("ask")
    view = opening["view"]
    assert len(view["hand"]) == 7
    assert set(view["hand"]) <= set(counts("Knight"))
    assert [(side["hand"], side["deck"]) for side in view["sides"]] == [(7, 33), (7, 33)]
    assert set(draft["moves"]) == {"bluff", *(f"draft {name.lower()}" for name in view["hand"])}
    assert "peasant" not in played.out.lower()


def test_a_match_resumes_after_its_deck_file_and_card_set_are_deleted(run, small, knights):
    options = ("--cards", small, "--deck", knights, "--name", "Ada", "--json")
    assert run("practice", "soldiers", *options, lines=["leave"]).code == 3
    small.unlink()
    knights.unlink()
    resumed = run("resume", "--json", lines=["keep", "resign"])
    assert (resumed.code, resumed.objects[-1]["winner"]) == (0, 1)
    hand = resumed.events("ask")[0]["view"]["hand"]
    assert [name.split()[0] for name in hand] == ["Knight"] * 7


def test_the_deck_question_takes_a_file_and_refuses_a_bad_one(
    run, write, small, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    write("bad.txt", "4 Knight A\n")
    write("levy", deck_list("Knight"))  # named like the starter deck of Peasants
    lines = ["file", "file missing.txt", "file bad.txt", "file 'levy'"]
    told = run("practice", "soldiers", "--cards", small, lines=lines).told
    assert "Type file and then the path of your deck list" in told
    assert 'There is no file at "missing.txt".' in told
    assert "bad.txt, line 1: 4 copies of Knight A" in told
    assert "Proving your deck: " in told
    assert "Checking their deck: " in told
    assert " 5, " in told.partition("Both decks are proved legal")[2]
    assert "Peasant" not in told


def test_a_guest_sees_the_terms_and_then_picks_again(facedown, run, write, small, knights):
    host = facedown(*HOST, *BOT, "--cards", small, home="ada")
    bad = write("bad.txt", "4 Knight A\n")
    dragged = str(knights).replace(" ", "\\ ")
    lines = ["yes", "lnace", f"file {dragged}", "keep", "resign"]
    guest = run("join", host.next("invite")["invite"], "--deck", bad, "--cards", small, lines=lines)
    told = [
        "Ada offers Soldiers, rules version 1. Clock: off. Format: blitz, to 8 VP.",
        'The card set is "Small", the same as yours.',
        "line 1: 4 copies of Knight A",
        'Did you mean "Lance"?',
        "Soldiers: Ada against",
        "Knight",
        "Ada wins by resignation.",
    ]
    rest = guest.told
    for text in told:
        assert text in rest
        rest = rest.partition(text)[2]
    assert (guest.code, host.finish()) == (0, 0)


def test_a_program_is_refused_an_illegal_deck_or_a_strange_set_and_joins_again(
    facedown, run, home, write, small
):
    host = facedown(*HOST, *BOT, "--cards", small, home="ada")
    invite = host.next("invite")["invite"]

    bad = run("join", invite, "--json", "--cards", small, "--deck", write("bad.txt", "4 Knight A"))
    (error,) = bad.objects
    assert (bad.code, error["event"]) == (6, "error")
    assert "line 1: 4 copies of Knight A" in error["message"]
    assert error["message"].endswith(STILL_OPEN)

    near = write("near.toml", small_set().replace("rank = 2", "rank = 3", 1))
    for unasked in (["--yes"], ["--bot", "random"], ["--json", "--cards", near]):
        refused = run("join", invite, *unasked, lines=["yes"])
        assert refused.code == 6
        assert refused.err.startswith("The host's card set is not yours:")
        assert refused.err.endswith(f"{STILL_OPEN}\n")
    assert list(home.rglob("*.fdlog")) == list(host.home.rglob("*.fdlog")) == []

    same = write("same.toml", f"# with a comment\n{small_set()}")
    assert run("join", invite, "--json", "--cards", same, lines=["resign"]).code == 0
    assert host.finish() == 0


def test_a_set_past_the_limits_is_refused_from_a_peer(facedown, run, home, write, monkeypatch):
    host = facedown(*HOST, *BOT, "--cards", write("big.toml", small_set(3)), home="ada")
    monkeypatch.setattr(CardSet, "max_kinds", 30)  # the guest's limit, and not the host's
    refused = run("join", host.next("invite")["invite"], lines=["yes"])
    assert refused.code == 6
    assert "cannot use the match's card set" in refused.err
    assert "30" in refused.err
    assert "offers" not in refused.out
    assert list(home.rglob("*.fdlog")) == []
