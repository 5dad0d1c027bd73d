"""The clock, a claim, its grace and its answers, with the cheats that the model found."""

import threading
from random import Random

import pytest

from facedown.p2p.arbiter.awake_match import LAST_GRACE_SECONDS
from facedown.p2p.match import clock
from facedown.p2p.net.arbiter_messages import Claim, Copied, Finding, Ruling, Timer, Withdraw
from facedown.p2p.net.message_kinds import RecordMessage
from facedown.protocol.records import Kind, Record
from facedown.protocol.referee import Referee
from facedown.protocol.verify.verifier import Verdict

from support.arbiters import ScriptedSeat, connect_all, play
from support.forgery import forfeit_against
from support.live import until
from support.pair import log_of, quick_terms, verify_bytes
from support.processes import PATIENCE
from support.twins import signed_again

pytestmark = pytest.mark.slow
LIMIT = 120


def report(court, seat):
    return verify_bytes(court.log(seat).read_bytes())


async def bob_is_late(court):
    alice, bob = await court.match()
    await alice.move()
    await alice.sync()
    assert (alice.timer.seat, alice.timer.step) == (1, 1)
    return alice, bob


async def claim_until_grace(court, alice, step=1):
    court.pass_time(LIMIT)
    alice.link.post(Claim(step))
    return await alice.next(Timer, lambda timer: timer.is_grace)


async def win_by_forfeit(court, alice, step=1):
    await claim_until_grace(court, alice, step)
    court.pass_time(LAST_GRACE_SECONDS)
    ruling = await alice.next(Ruling)
    assert (ruling.step, ruling.finding) == (step, Finding.FORFEIT)
    return ruling.forfeit


async def test_a_whole_match_goes_through_the_arbiter(court):
    seats = await court.match()
    await play(seats, Random(1).choice)
    assert court.log(seats[0]).read_bytes() == log_of(seats[0].referee.records())
    assert report(court, seats[0]).countersigned
    assert court.operator.endings == [seats[0].referee.result]


async def test_a_seat_that_stops_forfeits_after_the_limit_and_the_grace(court):
    alice, bob = await bob_is_late(court)
    assert 1000 * (LIMIT - 10) < alice.timer.left <= 1000 * LIMIT
    alice.link.post(Claim(1))
    court.pass_time(LIMIT - 10)
    await alice.sync()
    assert not alice.timer.is_grace
    court.pass_time(10)
    assert (await bob.next(Timer, lambda timer: timer.is_grace)).seat == 1
    court.pass_time(LAST_GRACE_SECONDS - 10)
    await alice.sync()
    assert not any(isinstance(each, Ruling) for each in alice.heard)
    court.pass_time(10)
    alice.take((await alice.next(Ruling)).forfeit)
    await bob.sync()
    assert bob.referee.forfeit.seat == 1
    assert court.operator.endings == []
    await alice.move()
    await until(lambda: court.operator.endings)
    found = report(court, alice)
    assert (found.verdict, found.winner, found.forfeit) == (Verdict.VALID, 0, 1)


async def test_an_entry_within_the_grace_answers_the_claim(court):
    alice, bob = await bob_is_late(court)
    await claim_until_grace(court, alice)
    await bob.move()
    assert await alice.next(Ruling) == Ruling(1, Finding.MOVED)
    assert len(alice.referee.steps) == 1
    court.pass_time(10 * LIMIT)
    await alice.sync()
    assert report(court, alice).verdict is Verdict.UNFINISHED


async def test_a_withdrawal_ends_the_grace_and_only_the_claimant_can_make_one(court):
    alice, bob = await bob_is_late(court)
    await claim_until_grace(court, alice)
    bob.link.post(Withdraw())
    await bob.sync()
    assert bob.timer.is_grace
    alice.link.post(Withdraw())
    await bob.next(Timer, lambda timer: not timer.is_grace)
    court.pass_time(LIMIT)
    await bob.sync()
    assert not bob.referee.forfeit


async def test_no_clock_runs_while_both_owe_and_the_late_seat_cannot_claim(court):
    alice, bob = await court.match()
    court.pass_time(10 * LIMIT)
    alice.link.post(Claim(1))
    assert await alice.next(Ruling) == Ruling(1, Finding.GROUNDLESS)
    await alice.move()
    await alice.sync()
    assert alice.timer.left > 1000 * (LIMIT - 10)
    for seat, step in ((bob, 2), (alice, 2)):
        seat.link.post(Claim(step))
        assert await seat.next(Ruling) == Ruling(step, Finding.GROUNDLESS)


async def test_a_forfeit_waits_for_a_claimant_who_left_and_comes_only_as_an_answer(court):
    alice, bob = await bob_is_late(court)
    await claim_until_grace(court, alice)
    await alice.leave()
    await bob.next(Timer, lambda timer: timer.is_grace and not timer.has_opponent)
    court.pass_time(LAST_GRACE_SECONDS)
    await bob.sync()
    await alice.connect(court.code)
    assert not alice.referee.forfeit
    alice.link.post(Claim(1))
    assert (await alice.next(Ruling)).forfeit == bob.referee.forfeit.record


async def test_two_willing_seats_play_on_past_a_forfeit(court):
    alice, bob = await bob_is_late(court)
    late = bob.sign()
    await win_by_forfeit(court, alice)
    await bob.send(late)
    assert report(court, alice).forfeit == 1
    await alice.sync()
    await alice.move()
    await play([alice, bob], until=lambda referee: len(referee.steps) == 4)
    assert (report(court, alice).verdict, report(court, alice).steps) == (Verdict.UNFINISHED, 4)


async def test_a_forfeit_by_another_key_changes_nothing(court):
    alice, bob = await bob_is_late(court)
    await alice.send(
        forfeit_against(1, alice.referee), forfeit_against(1, alice.referee, alice.me.key)
    )
    await bob.sync()
    assert len(bob.held) == 1
    assert report(court, alice).verdict is Verdict.UNFINISHED


async def test_a_resignation_shown_only_to_the_arbiter_answers_a_claim_with_the_log(court):
    alice, bob = await bob_is_late(court)
    await bob.send(bob.resign())
    alice.link.post(Claim(1))
    assert await alice.next(Ruling) == Ruling(1, Finding.ENDED)
    copy = log_of(each.record for each in alice.heard if isinstance(each, Copied))
    assert verify_bytes(copy).winner == 0


def alone_asks(seat):
    return lambda referee: referee.waiting_for == [seat] and not referee.half_step


async def test_a_cheat_who_resigns_to_its_opponent_and_moves_here_wins_no_forfeit(closed_court):
    async with closed_court.open() as court:
        alice, bob = await court.match()
        await play([alice, bob], Random(0).choice, until=alone_asks(1))
        body = bob.referee.envelope(1, b"").encode()
        resignation = Record.sign(Kind.RESIGNATION, body, bob.me.key, bob.referee.tags)
        alice.take(resignation)
        closing = alice.sign()
        while await bob.move():
            pass
        await alice.send(resignation, closing)
        await until(lambda: court.operator.endings)
    async with closed_court.open() as court:
        await bob.connect(court.code)
        court.pass_time(10 * LIMIT)
        bob.link.post(Claim(len(bob.referee.steps) + 1))
        assert (await bob.next(Ruling)).finding is Finding.GROUNDLESS
        state = await court.service.state(bob.header.match)
        verdicts = [verify_bytes(path.read_bytes()) for path in state.logs]
    assert [(each.verdict, each.winner) for each in verdicts] == [
        ("unfinished", None),
        ("valid", 0),
    ]
    assert [each.winner for each in court.operator.endings] == [0]


async def test_different_entries_to_the_opponent_and_the_arbiter_show_in_the_sync(court):
    alice, bob = await court.match()
    await alice.leave()
    other = ScriptedSeat(bob.header, 1, bob.me, court.nursery)
    alice.take(other.sign(lambda moves: moves[-1]))
    await bob.move()
    await bob.send(alice.sign())
    assert len(alice.referee.steps) == len(bob.referee.steps) + 1 == 1
    await alice.connect(court.code)
    await bob.sync()
    assert alice.referee.foul.seat == bob.referee.foul.seat == report(court, alice).offender == 1


async def test_an_entry_signed_twice_cannot_make_the_opponent_late(closed_court):
    async with closed_court.open() as court:
        alice, bob = await court.match()
        await alice.move()
        await bob.sync()
        entry = bob.sign()
        alice.take(twin := signed_again(bob.me.key, entry))
        await bob.send(entry, bob.sign())
        await bob.send(signed_again(bob.me.key, entry))  # from its own signer, it is ignored
        assert entry.encode() in court.log(bob).read_bytes()
        await alice.send(twin, alice.sign())
        assert court.log(bob).read_bytes() == log_of(alice.referee.records())
    async with closed_court.open() as court:
        await connect_all(court.code, [alice])
        assert (alice.timer.seat, alice.timer.step) == (1, 2)
        alice.take(await win_by_forfeit(court, alice, 2))
        assert alice.referee.result.winner == 0


async def test_a_restart_keeps_the_clock_and_ends_a_grace(closed_court):
    async with closed_court.open() as court:
        alice, _ = await bob_is_late(court)
        court.pass_time(70)
        code = court.code
    async with closed_court.open(limit=5000) as court:
        assert court.code == code
        await alice.connect(code)
        assert 40_000 < alice.timer.left <= 50_000
        await claim_until_grace(court, alice)
        court.pass_time(LAST_GRACE_SECONDS - 10)
    async with closed_court.open() as court:
        await alice.connect(code)
        assert (alice.timer.left, alice.timer.is_grace) == (0, False)
        alice.link.post(Claim(1))
        assert (await alice.next(Timer)).left > 1000 * (LAST_GRACE_SECONDS - 5)


async def test_an_outage_stops_the_clock_and_the_grace_begins_again(court):
    alice, _ = await bob_is_late(court)
    await claim_until_grace(court, alice)
    court.pass_time(LAST_GRACE_SECONDS - 10)
    court.service.uptime.set_fault("test", "a cable is out")
    stopped = await alice.next(Timer)
    assert (stopped.is_running, stopped.is_grace) == (False, False)
    court.service.uptime.set_fault("test", None)
    assert (await alice.next(Timer)).left > 1000 * (LAST_GRACE_SECONDS - 5)
    assert "a cable is out" in court.operator.notices[0]


async def test_a_proof_has_its_allowance_and_holds_up_no_other_match(court, monkeypatch):
    alice, bob = await court.match(quick_terms("keeps"))
    await play([alice, bob], until=lambda referee: referee.lockstep.work(1) > 0)
    monkeypatch.setattr(clock, "_SLOWEST_PROVER", alice.referee.lockstep.work(1) / 1000)
    await alice.move()
    await alice.sync()
    assert alice.timer.seat == 1
    assert 1000 * (LIMIT + 990) < alice.timer.left <= 1000 * (LIMIT + 1000)
    began, may_end = threading.Event(), threading.Event()
    monkeypatch.setattr(Referee, "rehearse", lambda *_: (began.set(), may_end.wait(PATIENCE)))
    bob.link.post(RecordMessage(bob.sign()))
    await until(began.is_set)
    try:
        await bob_is_late(court)
    finally:
        may_end.set()
    assert (await alice.next(RecordMessage)).record == bob.held[-1]
