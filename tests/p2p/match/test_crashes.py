"""Every game survives a crash before, during and after every write and every send.

By default each game takes its own seeded sample of the points, and a match is resigned soon after
its crash. With FACEDOWN_TESTS_THOROUGH=1 every point is tried, and every match is played out.
"""

import math
import shutil

import pytest

from facedown.engines.catalog import GAMES

from support.crashes import Run, check_logs, stand_in_for_the_system
from support.thorough import THOROUGH, sampled

RESIGNS_AFTER = 3  # steps, in a test of resigning
ACTIONS = {"write journal", "sync journal", "write log", "sync log", "sync other", "send"}
ENDING = ("resignation", "closing", "done", "settled", "bye")
# In steps.
PLAYS_ON = math.inf if THOROUGH else 10  # after a crash: enough to open what was sealed before it
EARLY = math.inf if THOROUGH else 50  # a crash during play comes no later
LONGEST = math.inf if THOROUGH else 200  # a longer match ends by resignation

pytestmark = [pytest.mark.slow, pytest.mark.parametrize("game", GAMES)]
_rehearsals = {}


@pytest.fixture(autouse=True)
def _system(monkeypatch):
    stand_in_for_the_system(monkeypatch)


async def rehearsed(folder, game, resigner=0, resigns_after=LONGEST):
    """The match with no crash, which shows what points there are."""
    if (key := (game, resigner, resigns_after)) not in _rehearsals:
        run = await Run(folder / f"rehearsal {key}", game, None, resigner, resigns_after).play()
        check_logs(run)
        assert {point.action for point in run.reached} == ACTIONS
        _rehearsals[key] = run
    return _rehearsals[key]


async def crash_at_some(folder, rehearsal, wanted, sample, sample_with_proofs):
    game, ending = rehearsal.game, (rehearsal.resigner, rehearsal.resigns_after, PLAYS_ON)
    points = sorted({point for point in rehearsal.reached if wanted(point.what)})
    assert len(points) >= 18
    count = sample_with_proofs if GAMES[game].card_reader else sample
    points = sampled(points, count, seed=f"{game} {rehearsal.resigner}")
    crashes = 0
    for point in points:
        run = Run(folder / "run", game, point, *ending)
        try:
            check_logs(await run.play())
            # Whoever hears the other's goodbye first need not say one.
            assert run.crashed or point.what == "bye", "the point was never reached"
            assert run.resigned or not rehearsal.resigned
        except Exception as failure:
            failure.add_note(f"The crash was at {point}.")
            raise
        crashes += run.crashed
        shutil.rmtree(folder / "run")
    print(f"{game}: {crashes} crashes at {len(points)} points")


def at_the_beginning(what):
    return "entry" not in what and not what.endswith(ENDING)


def during_play(what):
    return "entry" in what and int(what.split()[-1]) <= EARLY


def at_the_end(what):
    return what.endswith(ENDING)


async def test_a_crash_while_the_match_begins(tmp_path, game):
    await crash_at_some(tmp_path, await rehearsed(tmp_path, game), at_the_beginning, 4, 2)


async def test_a_crash_during_play(tmp_path, game):
    await crash_at_some(tmp_path, await rehearsed(tmp_path, game), during_play, 7, 3)


async def test_a_crash_while_the_match_ends(tmp_path, game):
    rehearsal = await rehearsed(tmp_path, game)
    if rehearsal.resigned:  # too long to play out, so there is no gain in playing far
        rehearsal = await rehearsed(tmp_path, game, 0, RESIGNS_AFTER)
    await crash_at_some(tmp_path, rehearsal, at_the_end, 3, 1)


@pytest.mark.parametrize("resigner", [0, 1])
async def test_a_crash_around_a_resignation(tmp_path, game, resigner):
    last_choice = (await rehearsed(tmp_path, game)).sides[resigner].last_choice
    rehearsal = await rehearsed(tmp_path, game, resigner, min(RESIGNS_AFTER, last_choice - 1))
    assert rehearsal.resigned
    await crash_at_some(tmp_path, rehearsal, at_the_end, 2, 1)
