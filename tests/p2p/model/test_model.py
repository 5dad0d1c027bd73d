"""Runs Spin over each model, and over copies with one rule broken, to show that they can fail."""

import re
import shutil
import subprocess
from pathlib import Path

import pytest

from support.thorough import sampled

MODEL = Path(__file__).with_name("match.pml").read_text()
DISHONEST = Path(__file__).with_name("dishonest.pml").read_text()
ARBITER = Path(__file__).with_name("arbiter.pml").read_text()
VIOLATED = "assertion violated upheld"

pytestmark = pytest.mark.slow


@pytest.fixture
def check(tmp_path):
    if missing := [tool for tool in ("spin", "gcc") if not shutil.which(tool)]:
        pytest.skip(f"the model needs {' and '.join(missing)}")

    def run(*command):
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=600)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    def search(*defines, model=MODEL, optimise=False):
        (tmp_path / "match.pml").write_text(model)
        run("spin", *defines, "-a", "match.pml")
        run("gcc", f"-O{optimise:d}", "-w", "-DSAFETY", "-DNOREDUCE", "-o", "pan", "pan.c")
        return run("./pan", "-n", "-w23")

    return search


def broken(rule, instead, model=MODEL):
    assert model.count(rule) == 1
    return model.replace(rule, instead)


def assert_holds(output):
    assert "errors: 0" in output, output
    assert "Search not completed" not in output
    assert "max search depth too small" not in output
    assert int(re.search(r"(\d+) states, stored", output)[1]) > 10_000


@pytest.mark.parametrize("steps", [3, 4], ids=["ending in an opening", "ending in a choice"])
def test_no_deadlock_no_early_opening_no_signing_twice_and_no_two_results(check, steps):
    assert_holds(check(f"-DSTEPS={steps}"))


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


@pytest.mark.parametrize("honest", [0, 1], ids=["honest host", "honest guest"])
def test_no_second_copy_takes_a_result_from_the_honest_seat_or_blames_it(check, honest):
    assert_holds(check(f"-DHONEST={honest}", model=DISHONEST, optimise=True))


@pytest.mark.parametrize(
    ("rule", "instead", "claim"),
    [
        ("(plays_on -> 90 : 20)", "20", "KEEPS_RESULT"),
        (" || plays_on) ->", ") ->", "ONE_WINNER"),
        (":: step <= ours.steps && asked[step] == 1 << CHEAT", ":: false", "KEEPS_PROOF"),
        (" + 2 * r.resigned + (r.resigned && r.resigner)", "", "NOT_BLAMED"),
        (":: forked && !r.foul", ":: false", "KEEPS_RESULT"),
        (" && !moved_after_resigning", "", "KEEPS_RESULT"),
    ],
    ids=[
        "an ending outranks its signer's resignation",
        "a harmless foul shields such an ending",
        "a resignation takes a finished move back",
        "a closing does not cover the resignation",
        "two histories go unnoticed",
        "a resigner's unsigned win is claimed too",
    ],
)
def test_the_dishonest_seat_gains_without_each_rule(check, rule, instead, claim):
    model = broken(rule, instead, DISHONEST)
    assert VIOLATED in check("-DSTEPS=2", f"-DONLY={claim}", model=model)


def test_an_honest_arbiter_rules_only_the_late_and_always_gives_one_result(check):
    assert_holds(check(model=ARBITER, optimise=True))


BROKEN_ARBITRATION = {
    "a void resignation is forgotten": (
        " && !((s) == HONEST && saw_resignation)",
        "",
        "NEVER_LATE",
    ),
    "the grace runs on through a crash": (
        "up = false; grace = NOBODY; expired = false;",
        "up = false; expired = grace != NOBODY;",
        "NEVER_LATE",
    ),
    "an open claim is not sent again": ("claim_sent = false; /* so", "/* so", "CAN_CLAIM"),
    "a claim is never answered with the log": ("result(arbiter, kept)", "skip", "CAN_CLAIM"),
    "the late seat's closing ends the match": (" && stands(ours, CHEAT) ->", " ->", "ONE_RESULT"),
    "a claim is not journalled": (
        "drop_link() /* or",
        "claimed = 0; drop_link() /* or",
        "KEEPS_FORFEIT",
    ),
    "a forfeit is sent before it is stored": (
        "up = true /* with",
        "up = true; arbiter.forfeit[0] = 0; arbiter.forfeit[1] = 0 /* with",
        "ONE_RESULT",
    ),
    "the late seat closes first": ("HONEST) && ours.accepted;", "HONEST);", "PLAYS_ON"),
}


@pytest.mark.parametrize("name", sampled(BROKEN_ARBITRATION, 4))
def test_arbitration_fails_if(check, name):
    rule, instead, claim = BROKEN_ARBITRATION[name]
    assert VIOLATED in check(f"-DONLY={claim}", model=broken(rule, instead, ARBITER))
