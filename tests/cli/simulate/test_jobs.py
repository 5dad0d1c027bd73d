"""`simulate --jobs` and `--effort`, its progress bar and Ctrl-C."""

import multiprocessing
import signal
import sys

import pytest

from facedown.cli.simulate.games import Simulation
from facedown.cli.simulate.run import Totals
from facedown.cli.workers import Workers


def figures(run, game, *options):
    (found,) = run("simulate", game, "--seed", 1, "--json", *options).objects
    del found["seconds"]
    return found


@pytest.mark.slow
@pytest.mark.parametrize(
    "options",
    [
        ("soldiers", "--games", 35),  # in batches of two, and one over
        ("battlecon", "--games", 2, "--bots", "expert,random", "--effort", 1),
    ],
    ids=["random", "expert"],
)
def test_several_cores_give_what_one_gives(run, options):
    one = figures(run, *options, *["--jobs", 1] * ("--effort" not in options))  # or with none
    assert figures(run, *options, "--jobs", 2) == one
    assert one["games"] == options[2]


def test_slow_games_are_handed_out_a_few_at_a_time(run, monkeypatch):
    sizes = []
    monkeypatch.setattr(Workers, "__enter__", lambda workers: workers)  # so it starts no process

    def stop(simulation, numbers):
        sizes.append(len(numbers))
        raise KeyboardInterrupt

    monkeypatch.setattr(Simulation, "_all", stop)
    for bots in ("random,random", "random,smart", "expert,smart"):
        run("simulate", "keeps", "--games", 5000, "--jobs", 2, "--bots", bots)
    assert sizes == [50, 4, 1]


def test_a_seed_with_no_jobs_plays_the_games_of_the_first_release(run):
    assert figures(run, "battlecon", "--games", 6)["digest"].startswith("7f41e05c6a430657")


def test_only_the_expert_has_an_effort(run):
    refused = run("simulate", "battlecon", "--effort", 50)
    assert refused.code
    assert "--bots expert,expert" in refused.err


def test_progress_is_for_a_terminal(run, monkeypatch):
    assert run("simulate", "battlecon", "--games", 4).err == ""
    monkeypatch.setattr("facedown.cli.terminal.progress.REDRAW_SECONDS", 0)
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    monkeypatch.setenv("TERM", "xterm")
    assert "Playing [##########..........] 2 of 4" in run("simulate", "battlecon", "--games", 4).err


@pytest.mark.slow
def test_ctrl_c_reports_what_was_played_and_ends_the_workers(run, monkeypatch):
    real = Totals.add

    def add(totals, played):
        real(totals, played)
        assert len(multiprocessing.active_children()) == 2
        signal.raise_signal(signal.SIGINT)

    monkeypatch.setattr(Totals, "add", add)
    stopped = run("simulate", "battlecon", "--games", 10**6, "--jobs", 2)
    assert stopped.code
    assert "Stopped at 1 of 1,000,000 games.\n1 game of BattleCON" in stopped.out
    assert multiprocessing.active_children() == []
