"""With an arbiter, a match survives a crash of any of the three at any write or send.

By default a seeded sample of the points is tried. With FACEDOWN_TESTS_THOROUGH=1 all are.
"""

import shutil

import pytest

from facedown.p2p.match import arbitration

from support.arbitrated import allow_short_limits
from support.arbitrated_crashes import ARBITER, ArbitratedRun, WalkOut, always_reached
from support.crashes import check_logs, stand_in_for_the_system
from support.pair import verify_bytes
from support.thorough import sampled

pytestmark = pytest.mark.slow


@pytest.fixture(autouse=True)
def _system(monkeypatch):
    stand_in_for_the_system(monkeypatch)
    allow_short_limits(monkeypatch)
    monkeypatch.setattr(arbitration, "GRACE_SECONDS", 1)


def check(run):
    check_logs(run)
    (log,) = run.sides[0].logs()
    assert run.arbiters_log() == log.read_bytes()
    assert verify_bytes(log.read_bytes()).forfeit == (1 if isinstance(run, WalkOut) else None)


@pytest.mark.parametrize("kind", [ArbitratedRun, WalkOut])
async def test_a_crash_of_a_player_or_of_the_arbiter(tmp_path, kind):
    rehearsal = await kind(tmp_path / "rehearsal").play()
    check(rehearsal)
    for party in (0, 1, ARBITER):
        points = {each for each in rehearsal.reached if each.seat == party and always_reached(each)}
        assert len(points) >= 9
        for point in sampled(sorted(points), 2, seed=f"{kind.__name__} {party}"):
            try:
                check(run := await kind(tmp_path / "run", point).play())
                assert run.crashed, "the point was never reached"
            except Exception as failure:
                failure.add_note(f"The crash was at {point}.")
                raise
            shutil.rmtree(tmp_path / "run")
