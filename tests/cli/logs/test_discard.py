"""`facedown discard`, and matches whose key is lost."""

import shutil
from contextlib import closing
from pathlib import Path

import pytest

from facedown.cli.commands.values import complete_match
from facedown.cli.lobby import menu
from facedown.cli.terminal.stdin import LineReader
from facedown.p2p.storage.home import Home
from facedown.p2p.storage.journal import journals
from facedown.p2p.storage.match_info import match_info_in
from facedown.p2p.storage.saved_match import SavedMatch

STORED = Path(__file__).parents[2] / "fixtures" / "homes" / "battlecon" / "alice"
PRACTICE = ("practice", "battlecon", "--opponent", "random", "--json")


@pytest.fixture
def match(run):
    return run(*PRACTICE, lines=["leave"]).objects[0]["match"][:12]


def test_a_discarded_match_is_offered_nowhere_and_can_come_back(run, match):
    assert [each.value for each in complete_match(None, None, "")] == [match]
    assert menu.filled_in(["discard"], lambda *_: "1") == ["discard", match]
    assert f"facedown resume {match}" in run("discard", match[:4], "--yes").out
    assert (run("matches", "--json").out, complete_match(None, None, "")) == ("", [])
    assert "(you have none)" in menu.greeting()
    assert "no unfinished match" in run("resume").err
    assert "already discarded" in run("discard", match).out
    assert run("verify", match).code == 3
    assert run("resume", match, lines=["resign"]).code == 0
    assert run("matches", "--json").objects[0]["record"]["losses"] == 1


def test_nothing_is_discarded_without_a_yes(run, home, match, monkeypatch):
    unasked = run("discard", match, lines=["yes"])
    assert (unasked.code, unasked.err) == (6, "Nothing was changed. Add --yes to go ahead.\n")
    assert (run("discard", "--yes").code, run("discard", "", "--yes").code) == (2, 6)
    monkeypatch.setattr(LineReader, "is_terminal", True)
    for replies in ([], [""], ["no"]):
        assert "Nothing was changed" in run("discard", match, lines=replies).out
    assert len(journals(Home(home))) == 1
    assert "against Random bot" in run("discard", match, lines=["y"]).out
    assert journals(Home(home)) == []


def test_a_running_match_and_a_settled_one_are_refused(run, home, match):
    with closing(SavedMatch(Home(home), *journals(Home(home)))):
        assert "is being played" in run("discard", match, "--yes").err
    run("resume", lines=["resign"])
    assert "stays in your record" in run("discard", match, "--yes").err
    assert len(journals(Home(home))) == 1


def test_a_loss_stays_in_the_record_even_without_its_log(run, home):
    shutil.copytree(STORED, home, dirs_exist_ok=True)
    (journal,) = journals(Home(home))
    with closing(SavedMatch(Home(home), journal)) as saved:
        saved.save([], [saved.signer.resign()])
    match_info_in(journal).log_path.unlink()
    assert "Your opponent may not have" in run("discard", journal.name[:12], "--yes").out
    assert run("matches", "--record", "--json").objects[0]["losses"] == 1


def test_a_damaged_journal_can_be_discarded_but_never_over_another(run, home, match):
    (journal,) = journals(Home(home))
    journal.write_bytes(b"junk")
    assert run("discard", match, "--yes").code == 0
    journal.write_bytes(b"other junk")
    assert "already exists" in run("discard", match, "--yes").err
    assert (home / "discarded" / journal.name).read_bytes() == b"junk"


@pytest.mark.parametrize("key", ["identity.pem", "bot/identity.pem"])
def test_no_command_on_a_saved_match_makes_a_key(run, home, match, key):
    kept = (home / key).read_bytes()
    (home / key).unlink()
    keys = set(home.rglob("*.pem"))
    resumed = run("resume")
    assert resumed.code == 6
    assert f"no longer in {(home / key).parent}: restore it as identity.pem" in resumed.err
    assert [run(*each).code for each in (["matches"], ["replay", match, "--hand"])] == [0, 3]
    assert set(home.rglob("*.pem")) == keys
    (home / key).write_bytes(kept)
    assert run("resume", lines=["resign"]).code == 0


def test_a_new_match_says_that_the_old_key_is_missing_and_where_it_can_go(run, home, match):
    old = (home / "identity.pem").rename(home / "old")
    assert "restore it as identity-spare.pem" in run(*PRACTICE, lines=["resign"]).err
    old.rename(home / "identity-spare.pem")
    assert run("resume", match, lines=["resign"]).code == 0
    assert run("matches", "--record", "--json").objects[0]["losses"] == 2
