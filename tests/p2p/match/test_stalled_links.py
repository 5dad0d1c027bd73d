"""A link that always comes back, and always drops before a record has crossed it."""

import math
import socket

import pytest
import trio

from facedown.p2p.match.clock import Timeouts
from facedown.p2p.match.stalls import MAX_FRUITLESS, Carried, Stalls

from support.live import until

KEEPS_DROPPING = "keeps dropping before a move gets through"


@pytest.fixture
def fragile(monkeypatch):
    """While it holds an item, a write that has a record in it breaks its connection."""
    breaking, send_all = [True], trio.SSLStream.send_all

    async def send_or_break(stream, data):
        if breaking and b"\xa6record" in data:
            stream.transport_stream.socket.shutdown(socket.SHUT_RDWR)
        await send_all(stream, data)

    monkeypatch.setattr(trio.SSLStream, "send_all", send_or_break)
    return breaking


@pytest.mark.slow
@pytest.mark.parametrize("hasty", [0, 1], ids=["the sender", "the receiver"])
async def test_either_player_is_told_why_and_leaves_after_the_wait(clock, fragile, room, hasty):
    person = room.both[hasty]
    room.both[1 - hasty].timeouts = Timeouts(away=math.inf)
    alice, _ = await room.begin()
    await alice.move()
    await until(lambda: person.was_told(KEEPS_DROPPING))
    clock.jump(0.6 * person.timeouts.away)
    changes = len(person.routes)
    await until(lambda: len(person.routes) > changes + 3)  # it has come back, and gone again
    clock.jump(0.6 * person.timeouts.away)
    await person.stopped()
    assert person.report.verdict == "unfinished"
    assert KEEPS_DROPPING in person.notices[-1]
    assert "another network" in person.notices[-1]
    assert len(person.notices) <= 2 * MAX_FRUITLESS


@pytest.mark.slow
async def test_a_player_can_wait_on_and_is_told_when_the_link_is_sound(clock, fragile, room):
    alice, bob = await room.begin()
    await alice.move()
    await until(lambda: alice.was_told(KEEPS_DROPPING) and bob.was_told(KEEPS_DROPPING))
    for person in room.both:
        assert person.match.may_give_up
        await person.match.keep_waiting()
    clock.jump(2 * alice.timeouts.away)
    fragile.clear()
    await room.play_out()
    for person in room.both:
        assert [KEEPS_DROPPING in text for text in person.notices[-2:]] == [True, False]
        assert "Play goes on" in person.notices[-1]


def after(*connections):
    stalls = Stalls()
    for carried in connections:
        stalls.note_drop(carried)
    return stalls


def test_drops_while_the_opponent_thinks_are_no_stall():
    assert not after(*[Carried(heard_for=2)] * 20).is_stalled


def test_a_record_that_gets_through_starts_the_count_again():
    few = [Carried()] * (MAX_FRUITLESS - 1)
    assert not after(*few, Carried(new_record=True), *few).is_stalled
    assert after(*few, Carried()).is_stalled


def test_heartbeats_do_not_hide_that_our_own_record_never_arrives():
    tries = [Carried(lacked="a proof", heard_for=seconds) for seconds in (20, 22, 18, 24)]
    stalls = after(*tries)
    assert stalls.is_stalled
    assert stalls.has_worked(Carried(lacked="a proof", heard_for=60))
    assert stalls.has_worked(Carried(lacked="the next move", heard_for=2))
