"""The expert thinks in a thread, while the match goes on around it."""

import threading
from dataclasses import replace
from functools import partial

import pytest

from facedown.engines import bots
from facedown.engines.decision import Plan
from facedown.p2p.match.thinking import think
from facedown.p2p.start.practice import practising, resuming_practice

from support.live import LOOPBACK, until
from support.pair import terms_for
from support.processes import PATIENCE


class Slow:
    """Thinks until it is let go."""

    def __init__(self, fault=None):
        self.begun, self.may_end, self.fault = threading.Event(), threading.Event(), fault

    def plan(self, game, decision):
        self.begun.set()
        assert self.may_end.wait(PATIENCE)
        if self.fault:
            raise self.fault
        return Plan((decision.moves[0],))


@pytest.fixture
def slow():
    yield (expert := Slow())
    expert.may_end.set()


async def practise(room):
    alice = room.alice
    room.seat(alice, practising(replace(alice.profile, practice="expert"), terms_for(), None))
    await until(lambda: alice.asked)
    return alice


async def test_a_player_moves_resigns_and_leaves_while_the_bot_thinks(room, slow, monkeypatch):
    monkeypatch.setattr(bots.GamesOwnExpert, "plan", slow.plan)
    alice = await practise(room)
    await until(slow.begun.is_set)
    await alice.move()
    await alice.match.resign()
    await alice.stopped()
    assert (alice.report.verdict, alice.report.countersigned) == ("valid", True)


@pytest.mark.parametrize("fault", [None, IndexError()])
async def test_a_thought_about_a_decision_that_has_gone_is_dropped(room, slow, nursery, fault):
    alice, _ = await room.begin()
    match, decision, slow.fault = alice.match, alice.match.decision, fault

    async def move_on():
        await until(slow.begun.is_set)
        await alice.move()
        slow.may_end.set()

    nursery.start_soon(move_on)
    assert await think(slow, match.game, decision, lambda: match.decision is decision) is None
    await room.leave()


async def test_a_fault_in_a_thought_that_is_still_wanted_is_not_hidden(room, slow):
    alice, _ = await room.begin()
    slow.fault = IndexError()
    slow.may_end.set()
    with pytest.raises(IndexError):
        await think(slow, alice.match.game, alice.match.decision, lambda: True)
    await room.leave()


@pytest.mark.slow
async def test_a_match_against_the_expert_resumes_with_it_and_is_played_out(room, monkeypatch):
    planned, real = [], bots.GamesOwnExpert.plan
    monkeypatch.setitem(bots.BOTS, "expert", partial(bots.GamesOwnExpert, effort=0.01))
    monkeypatch.setattr(bots.GamesOwnExpert, "plan", lambda *a: planned.append(a[2]) or real(*a))
    alice = await practise(room)
    await alice.move()
    await alice.leave()
    planned.clear()
    alice.automatic = True
    room.seat(alice, resuming_practice(alice.home, alice.journal, LOOPBACK))
    await alice.stopped()
    assert (alice.report.verdict, alice.report.countersigned) == ("valid", True)
    assert len(planned) > 3
    assert all(decision.secrets for decision in planned)  # without which it cannot search a deck
