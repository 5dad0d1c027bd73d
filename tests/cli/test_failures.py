"""Whatever goes wrong gives its cause and what to try, and never a traceback."""

import os
import socket
import subprocess
import sys

import pytest

from facedown.engines.battlecon import rules

from support.processes import COMMAND, PATIENCE

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX")


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("hots", "No such command 'hots'"),
        ("host", "Missing argument 'GAME'"),
        ("host chess", "there is no game called 'chess'. The games are: battlecon"),
        ("host battlecon --fighter kimbe", 'No fighter is called "kimbe". Did you mean "Kimbhe"?'),
        ("practice battlecon --opponent-deck x", "The choices are: Cadenza, Kimbhe, Karin, "),
        ("practice battlecon --opponent clever", "there is no bot called 'clever'"),
        ("practice battlecon --relay 127.0.0.1:1", "stays on this machine"),
        *(
            (f"host battlecon --clock={clock}", "use off, standard, or seconds")
            for clock in ("0", "-5", "nan", "inf", "1e99", "soon", "")
        ),
        ("host battlecon --port 70000", "Invalid value for '--port'"),
        ("host battlecon --bind everywhere", "is not an IP address"),
        ("host battlecon --relay nonsense:port", "Invalid value for '--relay'"),
        ("host battlecon --relay-only", "--relay-only needs a relay"),
        ("host battlecon --name=", "a name has 1 to 40 characters"),
        (f"host battlecon --name {'x' * 41}", "a name has 1 to 40 characters"),
        ("host battlecon --wait -1", "Invalid value for '--wait'"),
        ("join hello", "That is not an invite"),
        ("simulate battlecon --games 0", "Invalid value for '--games'"),
        ("simulate battlecon --bots random", "two names with a comma"),
        ("simulate battlecon --decks karin,nobody", 'No fighter is called "nobody"'),
        ("verify", "Missing argument"),
    ],
)
def test_a_usage_error_exits_2(run, command, message):
    result = run(*command.split())
    assert (result.code, result.out) == (2, "")
    assert message in result.err
    assert "--help" in result.err


def test_under_json_a_failure_is_an_event_too(run):
    result = run("resume", "--json")
    assert result.code == 6
    assert result.objects == [{"event": "error", "message": result.err.strip()}]
    assert "no unfinished match" in result.err


def test_a_refused_connection(run):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{unused.getsockname()[1]}"
        result = run("join", f"7-amber-otter-piano-storm@{address}")
    assert result.code == 6
    assert f"{address}: the connection was refused" in result.err
    assert "host is still waiting" in result.err


def test_a_port_in_use(run):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        result = run("host", "battlecon", "--port", port)
    assert result.code == 6
    assert result.err == f"Port {port} is already in use: pick another, or any with --port 0.\n"


@pytest.mark.parametrize(
    "command", ["host battlecon", "practice battlecon", "demo", "join 7-a-b-c-d@127.0.0.1:1"]
)
def test_an_existing_log_file_is_left_untouched(run, tmp_path, command):
    precious = tmp_path / "notes.txt"
    precious.write_text("my notes")
    result = run(*command.split(), "--log", precious)
    assert (result.code, result.out, precious.read_text()) == (6, "", "my notes")
    assert "already exists" in result.err


def disk_of(size):
    """Lets the process write no file beyond this size. Python would cache cut-off bytecode."""
    limit = f"resource.setrlimit(resource.RLIMIT_FSIZE, ({size}, {size}))"
    return f"import resource, sys; sys.dont_write_bytecode = True; {limit}"


@posix_only
def test_a_full_disk_is_found_before_anyone_is_invited(facedown):
    host = facedown("host", "battlecon", "--port", 0, before=disk_of(0))
    assert (host.finish(), host.stdout) == (6, "")
    assert "the disk is full: free some space" in host.stderr
    assert len(host.errors) == 1


@posix_only
@pytest.mark.slow
def test_a_disk_that_fills_in_mid_match_loses_nothing(facedown, run):
    player = facedown("practice", "battlecon", "--bot", "random", "--json", before=disk_of(3000))
    assert player.finish() == 6
    start = player.events[0]
    assert "the disk is full: free some space" in player.events[-1]["message"]
    assert "facedown resume" in player.stderr
    assert run("verify", start["log"]).code == 3
    assert run("resume", start["match"][:12], "--bot", "random").code == 0


def test_a_fault_of_our_own_exits_6_and_blames_nobody(run, home, monkeypatch):
    turn = rules.turn

    async def broken(duel):
        if duel.beat == 1:
            raise ZeroDivisionError
        await turn(duel)

    with monkeypatch.context() as patch:
        patch.setattr(rules, "turn", broken)
        result = run("practice", "battlecon", "--bot", "random", "--json")
    assert result.code == 6
    assert "a fault of its own (ZeroDivisionError), which blames no player" in result.err
    assert "in broken" in (home / "fault.txt").read_text()
    assert run("verify", result.objects[0]["log"], "--json").objects[0]["offender"] is None


@posix_only
@pytest.mark.parametrize("command", ["cards battlecon", "practice battlecon --bot random --json"])
def test_a_closed_output_pipe_ends_quietly(command):
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer, "wb") as pipe:
        done = subprocess.run(
            [*COMMAND, *command.split()], stdout=pipe, stderr=subprocess.PIPE, timeout=PATIENCE
        )
    assert (done.returncode, done.stderr) == (6, b"")


@posix_only
def test_closed_standard_streams_count_as_empty(facedown):
    closing = ["sh", "-c", 'exec "$@" <&- >&-', "sh"]
    player = facedown("practice", "battlecon", "--json", prefix=closing)
    assert (player.finish(), player.stderr) == (3, "")
