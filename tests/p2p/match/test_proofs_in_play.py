"""A live match whose entries carry proofs, which are made and checked in a thread."""

import pytest

from facedown.p2p.errors import UserError
from facedown.p2p.match import ledger
from facedown.p2p.net.link import Link
from facedown.p2p.net.message_kinds import (
    RecordMessage,
)
from facedown.p2p.storage.saved_match import peek

from support.live import slow_disk, until
from support.pair import quick_terms

pytestmark = pytest.mark.slow


@pytest.fixture
async def mulligan(room):
    """Both players, asked about their first hands."""
    for person in await room.begin(terms=quick_terms("soldiers")):
        await person.move()
    await room.at_rest()
    return room.both


async def say(person, *picks):
    decision = person.match.decision
    decision.set_picks(picks)
    await person.match.submit(decision)


async def test_nothing_is_signed_on_top_of_a_record_that_a_failure_kept_off_the_disk(
    room, mulligan
):
    alice, bob = mulligan

    def fail_with_a_resignation_queued(match):
        if match.progress.doing == "Proving your shuffle":
            room.nursery.start_soon(match.resign)
            raise UserError("the output is closed")

    alice.progressed = fail_with_a_resignation_queued
    await say(alice, ("mulligan",))
    await say(bob, ("mulligan",))
    await alice.stopped()

    assert alice.error == "the output is closed"
    assert peek(alice.journal)[1].result is None
    del alice.progressed
    room.resume(alice)
    await until(lambda: alice.asked and bob.asked)


async def test_a_move_that_mixes_the_hand_is_kept_by_a_player_who_then_leaves(room, mulligan):
    alice, bob = mulligan
    bob.automatic = True
    alice.passes = lambda *_: False  # or, with an unlucky deal, every mix would be made unasked
    await say(alice, ("pass",))
    await until(lambda: alice.asked)
    while not alice.match.referee.lockstep.work(0):
        await alice.move()
        await until(lambda: alice.asked)
    signed = len(alice.match.saved.own)

    async def move(task_status):
        task_status.started()
        await alice.move()

    await room.nursery.start(move)
    await alice.leave()

    assert len(alice.match.saved.own) > signed


async def test_a_move_that_waits_for_the_disk_is_kept_by_a_player_who_then_leaves(room):
    alice, bob = await room.begin()
    await until(lambda: alice.asked)
    signed = len(alice.match.saved.own)

    with slow_disk(alice.journal) as is_syncing:
        await bob.move()
        await until(is_syncing)
        room.nursery.start_soon(alice.move)
        await until(lambda: not alice.asked)
        alice.match.leave()
    await alice.stopped()

    assert len(alice.match.saved.own) > signed


async def test_a_repeated_record_starts_no_proof(room, monkeypatch):
    alice, bob = await room.begin(terms=quick_terms("soldiers"))
    posted, post = {}, Link.post
    monkeypatch.setattr(Link, "post", lambda on, m: (posted.setdefault(m, on), post(on, m)))
    await bob.move()
    await until(lambda: alice.match.referee.half_step)
    proofs = []
    monkeypatch.setattr(ledger, "in_thread", lambda *arguments: proofs.append(arguments))

    repeat = RecordMessage(bob.match.saved.own[0])
    posted[repeat].post(repeat)
    await bob.match.resign()

    assert (await room.agreed_end()).winner == 0
    assert proofs == []


async def test_an_automatic_pass_does_not_wait_for_the_link(wire, room, mulligan):
    alice, bob = mulligan
    alice.pause = lambda match: 3600
    alice.automatic = bob.automatic = True
    await until(lambda: alice.match.passing)

    wire.cut()
    await until(lambda: alice.match.absence)

    assert alice.match.clock.running
