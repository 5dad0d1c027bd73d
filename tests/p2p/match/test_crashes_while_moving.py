"""A match survives a crash or a drop at each point of its move from a relay to a direct link."""

import pytest

from support.crashes import MovingRun, Point, check_logs, stand_in_for_the_system
from support.live import punch_on_loopback

pytestmark = pytest.mark.slow

SENT = {0: ("sync", "punch", "go", "chosen again", "moved"), 1: ("sync", "punch", "moved")}
FAULTS = [
    *((when, "send") for when in ("before", "during", "after")),
    *((when, "drop") for when in ("before", "after")),
]
POINTS = [Point(seat, *fault, what) for seat in SENT for what in SENT[seat] for fault in FAULTS]


@pytest.fixture(autouse=True)
def _system(monkeypatch):
    stand_in_for_the_system(monkeypatch)
    punch_on_loopback(monkeypatch)


async def test_the_points_are_all_that_a_move_sends(tmp_path, relay):
    run = await MovingRun(tmp_path, relay).play()
    check_logs(run)
    assert [side.routes for side in run.sides] == [{"relay", "lan", None}] * 2
    of_any_match = ("hello", "chosen", "done", "bye")
    sent = {(point.seat, point.what) for point in run.reached if point.action == "drop"}
    others = {each for each in sent if "'s " in each[1] or each[1] in of_any_match}
    assert sent - others == {(point.seat, point.what) for point in POINTS}


@pytest.mark.parametrize("point", POINTS, ids=lambda point: " ".join(map(str, point)))
async def test_the_match_is_finished_with_nothing_signed_twice(tmp_path, relay, point):
    run = await MovingRun(tmp_path, relay, point).play()
    assert run.crashed, "the point was never reached"
    check_logs(run)
