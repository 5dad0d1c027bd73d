"""Runs Spin over match.pml, and over copies with one rule broken, to show that it can fail."""

import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

MODEL = Path(__file__).with_name("match.pml").read_text()
VIOLATED = "assertion violated upheld"


@pytest.fixture
def check(tmp_path):
    if missing := [tool for tool in ("spin", "gcc") if not shutil.which(tool)]:
        give_up = pytest.fail if os.environ.get("FACEDOWN_TESTS_MUST_RUN") == "1" else pytest.skip
        give_up(f"the model needs {' and '.join(missing)}")

    def run(*command):
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=600)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    def search(*defines, model=MODEL):
        (tmp_path / "match.pml").write_text(model)
        run("spin", *defines, "-a", "match.pml")
        run("gcc", "-w", "-DSAFETY", "-DNOREDUCE", "-o", "pan", "pan.c")
        return run("./pan", "-n", "-w22")

    return search


def broken(rule, instead):
    assert MODEL.count(rule) == 1
    return MODEL.replace(rule, instead)


@pytest.mark.parametrize("steps", [3, 4], ids=["ending in an opening", "ending in a choice"])
def test_no_deadlock_no_early_opening_no_signing_twice_and_no_two_results(check, steps):
    output = check(f"-DSTEPS={steps}")
    assert "errors: 0" in output, output
    assert "Search not completed" not in output
    assert "max search depth too small" not in output
    assert int(re.search(r"(\d+) states, stored", output)[1]) > 10_000


def test_sending_before_writing_lets_an_honest_seat_sign_twice(check):
    assert VIOLATED in check("-DSEND_FIRST", "-DONLY=SIGNS_ONCE")


def test_not_sending_again_what_the_peer_lacks_deadlocks(check):
    model = broken("m.resigned[me] -> inbox[peer] ! RESIGN", "false -> inbox[peer] ! RESIGN")
    assert VIOLATED in check("-DONLY=NO_DEADLOCK", model=model)


def test_not_waiting_for_the_other_half_of_a_step_opens_a_seal_early(check):
    model = broken("!asks(step, 1 - s) || m.entry[at(step, 1 - s)]", "true")
    assert VIOLATED in check("-DONLY=SEALS_FIRST", model=model)


def test_closing_before_ones_resignation_is_answered_gives_two_results(check):
    model = broken("(played_out || m.resigned[peer] || m.closing[peer])", "over")
    assert VIOLATED in check("-DONLY=ONE_RESULT", model=model)
