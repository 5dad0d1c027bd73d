"""Holders of an arbiter's code who crowd in, guess, flood, stall or fill its disk."""

from contextlib import asynccontextmanager, suppress
from dataclasses import replace
from itertools import count
from unittest.mock import patch

import trio
import trio.testing
from limits.capped import case, without_waiting
from limits.watchers import Frozen

from facedown.p2p.arbiter.match_store import StoredMatch
from facedown.p2p.arbiter.seat_connection import SeatConnection
from facedown.p2p.net import code_handler
from facedown.p2p.net.arbiter_calls import NoArbiter, present
from facedown.p2p.net.arbiter_messages import Claim, Holds, TurnedAway
from facedown.p2p.net.link import Link, LinkDown
from facedown.p2p.net.message_kinds import Chat, Ping
from facedown.p2p.storage.home import Home

from support.arbiters import connect_all, open_arbiter, scripted_seats

_FOLDERS = count()


@asynccontextmanager
async def arbiter_here():
    folder = Home.default().root / str(next(_FOLDERS))
    async with open_arbiter(folder / "home") as up:
        yield up, lambda: scripted_seats(folder, up.service.term, up.listener.nursery)


async def refusal(attempt):
    try:
        await attempt
    except NoArbiter as fault:
        return str(fault)
    raise AssertionError("it was let in")


def pass_time(service, seconds):
    service.uptime._seconds += seconds  # noqa: SLF001


@case("p2p.arbiter.service.MAX_MATCHES", "p2p.arbiter.service.MAX_STORED_BYTES")
async def filling_the_disk(most, size):
    async with arbiter_here() as (up, seats):
        store = up.service.store
        store.matches |= {n.to_bytes(32): StoredMatch() for n in range(1, most)}
        first, _ = await connect_all(up.code, seats())
        assert "all the matches that it can" in await refusal(seats()[0].connect(up.code))
        await first.move()
    async with open_arbiter(store.logs.parents[1]) as up:
        store, match = up.service.store, first.header.match
        log = store.log(match).read_bytes()
        pass_time(up.service, 10**9)
        store.matches[bytes(32)] = StoredMatch(size - store.size, at=float("inf"))
        late = scripted_seats(store.logs.parents[2], up.service.term, up.listener.nursery)
        assert "all the matches that it can" in await refusal(late[0].connect(up.code))
        assert (store.log(match).read_bytes(), store.journal(match).exists()) == (log, True)
        store.matches[bytes(32)].size -= 1
        await connect_all(up.code, late)


@case("p2p.arbiter.awake_match.MAX_MATCH_BYTES")
async def a_match_without_end(most):
    async with arbiter_here() as (up, seats):
        alice, bob = await connect_all(up.code, seats())
        up.service.store.matches[alice.header.match].size = most + 1
        alice.link.post(Claim(1))
        assert (await bob.next(TurnedAway)).is_final
        assert "no more than" in await refusal(alice.connect(up.code))


@case("p2p.arbiter.awake_match.MAX_SEAT_CONNECTIONS", "p2p.arbiter.service.MAX_SEATED")
async def a_crowd_of_seats(each, most):
    async with arbiter_here() as (up, seats):
        alice, bob = await connect_all(up.code, seats())
        first = alice.link
        for _ in range(each):
            await alice.connect(up.code)
        assert isinstance(await last_word(first), TurnedAway)
        busy = {SeatConnection(None): None for _ in range(most - each - 1)}
        up.service._seated |= busy  # noqa: SLF001 (so many would be slow)
        await alice.move()
        await alice.connect(up.code)
        assert "too many connections" in (await bob.next(TurnedAway)).reason


async def last_word(link):
    while not isinstance(message := await link.receive(10**4, only=(TurnedAway,)), TurnedAway):
        pass
    return message


@case("p2p.arbiter.service.MAX_UNADMITTED")
async def callers_who_present_nothing(most):
    async with arbiter_here() as (up, seats):
        alice, _ = await connect_all(up.code, seats())
        await alice.dial(up.code)  # by her token
        links = []
        for _ in range(most + 1):
            ours, theirs = (Link(each, None) for each in trio.testing.memory_stream_pair())
            up.service.take(theirs)
            links.append(ours)
        assert "too many others" in (await last_word(links[0])).reason
        with trio.move_on_after(0.05) as still_held:
            await last_word(links[1])
        assert still_held.cancelled_caught
        assert len(up.service._unadmitted[True]) == 1  # noqa: SLF001
        await connect_all(up.code, seats())


@case("p2p.arbiter.service.PRESENT_SECONDS", "p2p.arbiter.service.WAIT_SECONDS")
async def a_seat_that_is_never_joined(presenting, waiting):
    async with arbiter_here() as (up, seats):
        alice, _ = seats()
        await alice.dial(up.code)
        (line,) = up.service._unadmitted[False]  # noqa: SLF001
        assert presenting - 5 < line.scope.deadline - trio.current_time() <= presenting
        with trio.CancelScope() as scope:
            await present(alice.link, alice.header, Holds.of(alice.referee), scope.cancel)
        assert waiting - 5 < line.scope.deadline - trio.current_time() <= waiting
        line.scope.deadline = 0
        with suppress(LinkDown):
            await last_word(alice.link)
        assert not up.service._waiting  # noqa: SLF001


async def messages_read(*messages):
    ours, theirs = (Link(each, None) for each in trio.testing.memory_stream_pair())
    line, read = SeatConnection(theirs), []

    async def listen():
        while True:
            read.append(await line.next())

    for message in messages:
        ours.post(message)
    await ours.flush()
    began = trio.current_time()
    await line.run(listen)
    return len(read), trio.current_time() - began


@case(
    "p2p.arbiter.seat_connection.MAX_WASTED",
    "p2p.arbiter.seat_connection.MAX_PRESENTED",
    "p2p.net.arbiter_messages.ARBITER_SILENCE_SECONDS",
)
@without_waiting
async def a_flood(most, size, silence):
    assert await messages_read(*[Ping()] * (most - 1), Claim(1)) == (1, silence)
    assert (await messages_read(*[Ping()] * most, Claim(1)))[0] == 0
    assert (await messages_read(Chat("x" * (size - 20)), Claim(1)))[0] == 1
    assert (await messages_read(Chat("x" * size), Claim(1)))[0] == 0


@case("p2p.arbiter.arbiter_access.ARBITER_TRY_BURST")
async def guessing(most):
    class NearlySpent(Frozen):
        def __init__(self, burst):
            super().__init__(burst - most + 2)

    with patch.object(code_handler, "RateLimit", NearlySpent):
        async with arbiter_here() as (up, seats):
            wrong, (alice, bob) = replace(up.code, words=("amber",) * 4), seats()
            await connect_all(up.code, [alice, bob])
            stranger = scripted_seats(Home.default().root, up.service.term, up.listener.nursery)[0]
            assert "tried too often" in await refusal(stranger.dial(wrong))
            await alice.connect(up.code)
            await connect_all(up.code, seats())
