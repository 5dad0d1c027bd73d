"""The commands that need no opponent, their `--json` fields, and the lobby."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from facedown.engines.catalog import GAMES

VERIFY_FIELDS = {
    *("file", "verdict", "game", "match", "players", "steps"),
    *("winner", "countersigned", "offender", "reason"),
}


@pytest.mark.slow
def test_the_demo_plays_a_match_and_verifies_its_log(run, home):
    demo = run("demo")
    (log,) = (home / "logs").iterdir()
    (report,) = run("verify", log, "--json").objects
    assert (demo.code, report["verdict"], report["countersigned"]) == (0, "valid", True)
    assert "Beat 1 of 15." in demo.out
    assert f"{log}: valid\n  {report['reason']}" in demo.out
    assert len(set(report["keys"])) == 2


@pytest.mark.slow
def test_the_demo_takes_match_options_and_ends_with_the_fields_of_verify(run, tmp_path):
    log = tmp_path / "demo.fdlog"
    demo = run(
        *("demo", "battlecon", "--json", "--log", log, "--name", "Ada"),
        *("--fighter", "karin", "--opponent-deck", "kimbhe"),
    )
    (report,) = run("verify", log, "--json").objects
    assert demo.objects[-1] == {"event": "end", **report}
    assert set(report) >= VERIFY_FIELDS
    story = [event["text"] for event in demo.events("game")]
    assert story[:2] == ["Ada fights as Karin.", "South fights as Kimbhe."]


@pytest.mark.slow
def test_a_bot_can_play_your_seat_in_practice(run):
    practice = run("practice", "battlecon", "--bot", "random", "--json")
    assert (practice.code, practice.objects[-1]["verdict"]) == (0, "valid")
    assert {event["event"] for event in practice.objects} == {"start", "game", "end"}


def test_verify_exits_with_the_worst_verdict(run, tmp_path):
    valid, unfinished, damaged = (tmp_path / name for name in ("a", "b", "c"))
    run("practice", "battlecon", "--log", valid, lines=["resign"])
    run("practice", "battlecon", "--log", unfinished)
    damaged.write_text("not a log")
    assert run("verify", valid).code == 0
    assert run("verify", valid, unfinished).code == 3
    everything = run("verify", valid, damaged, unfinished, "--json")
    assert everything.code == 4
    assert [each["verdict"] for each in everything.objects] == ["valid", "damaged", "unfinished"]
    assert all(set(each) >= VERIFY_FIELDS for each in everything.objects)


def test_cards_lists_every_card_with_its_fighter(run):
    cards = {card["name"]: card for card in run("cards", "battlecon", "--json").objects}
    assert all(set(card) == {"name", "type", "text", "fighter"} for card in cards.values())
    nine = "Alexian Cadenza Hikaru Karin Khadath Kimbhe Luc Mikhail Rukyuk"
    assert {card["fighter"] for card in cards.values()} == {None, *nine.split()}
    assert (cards["Clockwork"]["type"], cards["Clockwork"]["fighter"]) == ("style", "Cadenza")
    assert cards["Strike"]["text"] == "Range 1, power 4, priority 3, guard 5."


def test_cards_searches_names_types_and_fighters(run):
    def found(*query):
        return [card["name"] for card in run("cards", "battlecon", *query, "--json").objects]

    assert found("press") == ["Press", "Rocket Press"]
    assert found("KARIN", "base") == ["Claw"]
    assert found("clokwork") == []
    assert 'Did you mean "Clockwork"?' in run("cards", "battlecon", "clokwork").out


def test_every_command_works_in_the_lobby_and_a_mistake_does_not_end_it(run):
    lines = ["hots", 'cards "open', "", "practice battlecon", "resign", "help verify"]
    lobby = run(lines=[*lines, "facedown cards battlecon claw", "quit", "cards battlecon grasp"])
    assert lobby.code == 0
    assert "No such command 'hots'" in lobby.err
    assert "nothing to close it" in lobby.err
    assert "Smart bot wins by resignation." in lobby.out
    assert "Usage: facedown verify" in lobby.out
    assert "Claw (base, Karin)" in lobby.out
    assert "Grasp (base)" not in lobby.out


@pytest.mark.parametrize("arguments", [["--help"], ["host", "--help"]])
def test_help_loads_nothing_slow(arguments):
    script = f"import sys, facedown.cli.main as m; m.run({arguments}); print(*sys.modules)"
    done = subprocess.run([sys.executable, "-P", "-c", script], capture_output=True, text=True)
    assert done.stdout.startswith("Usage: facedown")
    slow = ("trio", "cryptography", "prompt_toolkit", "nacl", "zeroconf", "facedown.engines")
    assert [name for name in done.stdout.splitlines()[-1].split() if name.startswith(slow)] == []


def test_the_lobby_expands_a_tilde_and_a_star_as_a_shell_would(run, tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path / "me"))
    monkeypatch.chdir(tmp_path)
    first, second = "practice battlecon --log ~/a.log", "practice battlecon --log=~/b.log"
    lobby = run(lines=[first, "resign", second, "resign", "verify ~/*.log --json"])
    assert lobby.out.count('"verdict": "valid"') == 2
    assert len(list((tmp_path / "me").iterdir())) == 2
    assert not (tmp_path / "~").exists()


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="it needs named pipes")
def test_a_pipe_is_refused_where_reading_it_could_block_a_match(run, tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    practice = run("practice", "soldiers", lines=[f"file {pipe}", "resign"])
    demo = run("demo", "soldiers", "--cards", pipe)
    assert (practice.code, demo.code) == (0, 6)
    assert "not an ordinary file" in " ".join(practice.out.split())
    assert "not an ordinary file" in demo.err


def test_a_set_with_an_enormous_number_is_refused_in_our_own_words(run, tmp_path):
    (tmp_path / "set.toml").write_text(f"version = {'9' * 5000}")
    checked = run("cards", "soldiers", "--check", tmp_path / "set.toml")
    assert (checked.code, "far too big" in checked.err) == (6, True)


def test_verifying_a_log_loads_no_other_game():
    log = Path(__file__).parents[2] / "fixtures/logs/fifteen-beats.fdlog"
    script = "import sys, facedown.cli.main as m; m.run(sys.argv[1:]); print(*sys.modules)"
    done = subprocess.run([sys.executable, "-P", "-c", script, "verify", log], capture_output=True)
    loaded = done.stdout.decode().splitlines()[-1].split()
    assert [name for name in GAMES if f"facedown.engines.{name}" in loaded] == ["battlecon"]


@pytest.mark.slow
def test_verifying_a_log_loads_no_reader_of_sheets_lists_or_toml():
    (log,) = (Path(__file__).parents[2] / "fixtures/homes/keeps/alice/logs").glob("*.fdlog")
    script = "import sys, facedown.cli.main as m; m.run(sys.argv[1:]); print(*sys.modules)"
    done = subprocess.run([sys.executable, "-P", "-c", script, "verify", log], capture_output=True)
    loaded = done.stdout.decode().splitlines()[-1].split()
    assert "facedown.engines.keeps" in loaded
    assert {"tomllib", "lark", "openpyxl", "facedown.engines.decklists.reader"}.isdisjoint(loaded)


@pytest.mark.parametrize("command", ["verify", "replay"])
def test_a_log_can_be_named_by_its_matchs_id(run, tmp_path, monkeypatch, command):
    monkeypatch.chdir(tmp_path)
    end = run("practice", "battlecon", "--json", "--log", "far.fdlog", lines=["resign"]).objects[-1]
    start, other = end["match"][:4], f"{int(end['match'][:4], 16) ^ 1:04x}"
    assert run(command, start.upper(), "--json").objects[-1]["file"] == end["file"]
    refused = run(command, other)
    assert (refused.code, f"No saved match is called '{other}'" in refused.err) == (2, True)
    (tmp_path / start).write_text("A file of that name comes first.")
    assert run(command, start).code == 4
