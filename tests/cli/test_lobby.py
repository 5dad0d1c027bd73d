"""`facedown` alone, for someone who has read nothing."""

import shlex

import pytest

from facedown.cli.lobby import home, menu
from facedown.cli.lobby.codes import is_invite
from facedown.cli.main import facedown
from facedown.cli.match_setup.play_options import PlayOptions


def filled(line, *replies):
    replies = list(replies)
    command = menu.filled_in(line.split(), lambda prompt: replies.pop(0))
    assert not replies
    return " ".join(command)


@pytest.mark.parametrize(
    ("line", "replies", "command"),
    [
        ("1", ["3"], "learn keeps"),
        ("2", ["Soldiers"], "practice soldiers"),
        ("Practice", ["9", "muster", "1"], "practice battlecon"),
        ("3", ["5"], "host muster"),
        ("3 cities --best-of 3", [], "host cities --best-of 3"),
        ("4", ["facedown join 12-a-b-c-d@[::1]:5"], "join 12-a-b-c-d@[::1]:5"),
        ("12-apple-boat-cat-dog --yes", [], "join 12-apple-boat-cat-dog --yes"),
        ("c0ffee12-apple-boat-cat-dog", [], "join c0ffee12-apple-boat-cat-dog"),
        ("6", ["2"], "station keeps"),
        ("keeps", [], "practice keeps"),
        ("verify a.fdlog", [], "verify a.fdlog"),
        ("2", [""], ""),
        ("4", [""], ""),
        ("5", [], ""),
        ("7", [], ""),
    ],
)
def test_a_choice_from_the_menu_becomes_a_command(line, replies, command):
    assert filled(line, *replies) == command


def test_two_numbers_start_a_match_and_one_resumes_it(run):
    first = run(lines=["2", "1", "leave", "menu"])
    assert "(you have none)" in first.out
    assert "(you have 1)" in first.out
    assert "wins by resignation" in run(lines=["5", "resign"]).told


def test_several_unfinished_matches_are_offered_by_game_and_opponent(run):
    for _ in range(2):
        assert run("practice", "battlecon", "--opponent", "random", lines=["leave"]).code == 3
    lobby = run(lines=["resume", "2", "resign", "menu"])
    assert lobby.out.count("battlecon against Random bot") == 2
    assert "(you have 1)" in lobby.out


def test_a_damaged_journal_does_not_spoil_the_welcome(run, home):
    (home / "matches").mkdir()
    (home / "matches" / "0123456789ab-host.journal").write_bytes(b"not one")
    lobby = run(lines=["5"])
    assert (lobby.code, lobby.err) == (0, "")
    assert "`matches` lists them all" in lobby.out


def test_replay_and_verify_alone_offer_the_latest_matches(run):
    assert filled("verify") == "verify"  # with none, the command says what it needs
    run("practice", "battlecon", "--opponent", "random", lines=["resign"])
    assert "Random bot wins by resignation" in run(lines=["verify", "1"]).told
    assert "Random bot wins by resignation" in run(*filled("replay", "1").split(), "--all").told
    assert filled("replay", "") == ""


def rows_under(shown, depth):
    for row in () if shown.reads else shown.rows:
        yield row
        if row.opens and depth:
            yield from rows_under(row.opens(), depth - 1)


@pytest.mark.slow
def test_every_row_has_a_preview_and_stands_for_a_command_that_would_run(run):
    run("station", "keeps", "new", "Ada's own", "from", "warhost")
    run("station", "keeps", "save")
    lines = set()
    for row in rows_under(home.home(), 3):
        assert all(card.name for card in row.preview().cards)
        is_an_option = row.opens and row.opens().rows[0].name == "Start"
        lines |= {row.line} if is_an_option or not row.opens else set()
    for name, *words in map(shlex.split, lines):
        given = facedown.commands[name].make_context(name, words).params
        if given.get("deck"):
            options = PlayOptions(deck=given["deck"], format=given["format"])
            assert options.own_deck(options.terms(given["game"], hosted=True).new_game())
    assert shlex.join(["host", "keeps", "--deck", "Ada's own"]) in lines
    assert {
        "practice soldiers --format blitz",
        "host battlecon --clock off",
        "learn cities",
    } <= lines


@pytest.mark.parametrize(
    ("line", "is_one"),
    [
        ("4821 0937 amber otter piano storm", True),
        ("4821 093 amber otter piano storm", True),
        ("4821, 0937, Amber, Otter, Piano, Storm", True),
        ("636-Umbrella-candle-orchid-ladder@10.0.0.1:4747", True),
        ("a1b2-amber-otter-piano-storm", True),
        ("2 keeps --opponent random --deck warhost", False),
        ("3 keeps --name ada --clock off", False),
        ("demo keeps --cheat free-keep", False),
    ],
)
def test_a_code_goes_to_join_however_it_was_written_down(line, is_one):
    assert is_invite(line) == is_one
