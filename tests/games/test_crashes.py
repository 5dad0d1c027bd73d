"""Every game survives a crash before, during and after every write and every send.

A seeded sample runs by default, and every point with FACEDOWN_TESTS_EVERY_CRASH=1.
"""

import os
import shutil
from random import Random

import pytest

from facedown.engines.catalog import GAMES

from support.crashes import Run, stand_in_for_the_system
from support.pair import verify_bytes

EVERY_POINT = os.environ.get("FACEDOWN_TESTS_EVERY_CRASH") == "1"
ACTIONS = {"write journal", "sync journal", "write log", "sync log", "sync other", "send"}
ENDING = ("resignation", "closing", "done", "settled", "bye")

pytestmark = pytest.mark.parametrize("game", GAMES)


@pytest.fixture(autouse=True)
def _system(monkeypatch):
    stand_in_for_the_system(monkeypatch)


def check_logs(run):
    (log,) = run.sides[0].logs()
    theirs = run.sides[1].home.root / "logs" / log.name.replace("-host", "-guest")
    assert log.read_bytes() == theirs.read_bytes()
    report = verify_bytes(log.read_bytes())
    assert (report.verdict, report.countersigned) == ("valid", True)
    if run.resigner is not None:
        assert report.winner == 1 - run.resigner


async def crash_at_some(folder, game, wanted, sample, resigner=None):
    rehearsal = await Run(folder / "rehearsal", game, resigner=resigner).play()
    check_logs(rehearsal)
    assert {point.action for point in rehearsal.reached} == ACTIONS
    points = sorted({point for point in rehearsal.reached if wanted(point.what)})
    assert len(points) >= sample
    if not EVERY_POINT:
        # A match with proofs takes several times as long.
        points = Random(1).sample(
            points, max(sample // 5, 2) if GAMES[game].card_reader else sample
        )
    crashes = 0
    for point in points:
        run = Run(folder / "run", game, point, resigner)
        try:
            check_logs(await run.play())
            # Whoever hears the other's goodbye first need not say one.
            assert run.crashed or point.what == "bye", "the point was never reached"
        except Exception as failure:
            failure.add_note(f"The crash was at {point}.")
            raise
        crashes += run.crashed
        shutil.rmtree(folder / "run")
    print(f"{game}: {crashes} crashes at {len(points)} points")


async def test_a_crash_while_the_match_begins(tmp_path, game):
    await crash_at_some(tmp_path, game, lambda w: "entry" not in w and not w.endswith(ENDING), 12)


async def test_a_crash_during_play(tmp_path, game):
    await crash_at_some(tmp_path, game, lambda what: "entry" in what, 18)


async def test_a_crash_while_the_match_ends(tmp_path, game):
    await crash_at_some(tmp_path, game, lambda what: what.endswith(ENDING), 10)


@pytest.mark.parametrize("resigner", [0, 1])
async def test_a_crash_around_a_resignation(tmp_path, game, resigner):
    await crash_at_some(tmp_path, game, lambda what: what.endswith(ENDING), 5, resigner)
