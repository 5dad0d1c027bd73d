import math

import pytest
import trio

from facedown.engines.questions import PASS
from facedown.p2p.match.clock import Timeouts
from facedown.p2p.net import link
from facedown.protocol.encoding import unpack
from facedown.protocol.records import Envelope

from support.live import until

MINUTE = 60_000  # on the clock, which counts milliseconds


@pytest.fixture(autouse=True)
def _let_time_jump(monkeypatch):
    """Or a jump of the clock would look like a silent link."""
    monkeypatch.setattr(link.Link.receive, "__defaults__", (math.inf,))


async def test_with_the_clock_off_nobody_is_hurried(clock, room):
    alice, bob = await room.begin()
    clock.jump(10**6)
    await trio.testing.wait_all_tasks_blocked(0.005)
    assert alice.asked
    assert alice.notices == bob.notices == []


async def test_the_clock_waits_while_the_link_is_down(clock, wire, room):
    alice, bob = await room.begin(clock=MINUTE)
    clock.jump(20)
    wire.cut()
    await until(lambda: alice.match.absence and bob.match.absence)
    left = alice.match.clock.left
    assert 0 < left <= 40
    clock.jump(90)
    await trio.testing.wait_all_tasks_blocked(0.005)
    assert (alice.asked, alice.match.clock.left) == (True, left)
    wire.mend()
    await until(lambda: alice.match.clock.running)
    assert 0 < alice.match.clock.left <= left


async def test_at_zero_the_client_passes_if_it_can(clock, room):
    alice, bob = await room.begin(clock=MINUTE)
    await room.play_until(
        lambda: any(p.asked and PASS in p.match.decision.moves for p in room.both)
    )
    seat, before = int(bob.asked), alice.steps
    clock.jump(60)
    await until(lambda: alice.steps > before and bob.steps > before)
    entry = Envelope.decode(alice.match.referee.steps[before][seat].body)
    assert unpack(entry.contents)[1] == {"choice": (PASS,)}
    assert room.both[seat].was_told("Time is up. Locked in: pass.")


async def test_at_zero_a_client_that_cannot_pass_moves_at_random(clock, room):
    alice, bob = await room.begin(clock=MINUTE)
    decision, offered = alice.match.decision, alice.match.decision.moves
    assert PASS not in offered
    clock.jump(60)
    await until(lambda: alice.steps and bob.steps)
    assert decision.picks[0] in offered
    assert alice.was_told(f"Time is up. Locked in: {decision.question.text(decision.picks[0])}")


@pytest.mark.slow
async def test_the_clock_alone_can_play_a_whole_match(room, monkeypatch):
    monkeypatch.setattr("facedown.p2p.match.clock.GUESTS_LEAST_SECONDS", 0)
    room.seat(room.bob, await room.host(clock=1))
    await room.agreed_end()


@pytest.mark.parametrize("resumed", [False, True])
async def test_the_shortest_clock_leaves_the_guest_five_seconds(clock, room, resumed):
    alice, bob = room.both
    room.seat(bob, await room.host(clock=1))
    await until(lambda: bob.asked)
    if resumed:
        await bob.leave()
        room.resume(bob)
    await until(lambda: bob.asked and bob.match.clock.running and alice.was_told("Time is up"))
    await until(lambda: alice.match.their_seconds < math.inf)
    assert 4 < bob.match.clock.left <= 5
    assert alice.match.their_seconds == pytest.approx(bob.match.clock.left, abs=0.5)
    clock.jump(bob.match.clock.left - 1)
    await trio.testing.wait_all_tasks_blocked(0.005)
    assert not bob.was_told("Time is up")
    clock.jump(1)
    await until(lambda: bob.was_told("Time is up") and alice.steps)
    assert not alice.was_told("out of time")


async def test_a_move_that_comes_after_the_clock_is_not_sent(clock, room):
    alice, _ = await room.begin(clock=MINUTE)
    late = alice.match.decision
    clock.jump(60)
    await until(lambda: alice.steps)
    await room.at_rest()
    signed = list(alice.match.saved.own)
    await alice.match.submit(late)
    assert alice.match.saved.own == signed


async def overdue_bob(clock, room):
    alice, bob = await room.begin(clock=MINUTE)
    bob.match.clock.run(False)  # a modified client
    bob.match.clock.run = lambda running: None
    await alice.move()
    await room.at_rest()
    clock.jump(70)
    await until(lambda: alice.was_told("Bob is out of time."))
    return alice, bob


async def test_an_opponent_out_of_time_is_counted_down_and_left(clock, room):
    alice, _ = await overdue_bob(clock, room)
    assert 0 < alice.match.absence.countdown.left <= 120
    clock.jump(120)
    await alice.stopped()
    report = alice.report
    assert (report.verdict, report.winner, report.offender) == ("unfinished", None, None)
    assert "waiting for Bob." in report.reason


@pytest.mark.slow
async def test_a_late_move_ends_the_countdown(clock, room):
    alice, bob = await overdue_bob(clock, room)
    await bob.move()
    await until(lambda: alice.match.absence is None)
    assert (await room.play_out()).steps > 1


async def test_an_opponent_who_is_gone_is_counted_down_and_left(clock, wire, room):
    room.alice.timeouts = Timeouts(away=30)
    alice, _ = await room.begin()
    await alice.move()
    wire.cut()
    await until(lambda: alice.match.absence)
    assert 0 < alice.match.absence.countdown.left <= 30
    clock.jump(30)
    await alice.stopped()
    assert (alice.report.verdict, alice.report.waiting_for) == ("unfinished", [1])


async def test_a_player_can_wait_without_limit(clock, room):
    alice, bob = await room.begin()
    await bob.leave()
    await until(lambda: alice.was_told("Bob has left."))
    await alice.match.keep_waiting()
    clock.jump(10**6)
    room.resume(bob)
    await room.play_out()


async def test_a_player_can_leave_during_the_countdown(room):
    alice, bob = await room.begin()
    await bob.move()
    await bob.leave()
    await until(lambda: alice.match.absence)
    await alice.leave()
    assert alice.report.verdict == "unfinished"
    assert "waiting for Alice." in alice.report.reason
