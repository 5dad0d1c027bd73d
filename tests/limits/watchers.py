"""Watchers that crowd in, guess, flood or stall, and a player who floods a watcher."""

from contextlib import suppress
from dataclasses import replace
from types import SimpleNamespace
from unittest.mock import AsyncMock, patch

import trio
import trio.testing
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from limits.capped import case, without_waiting

from facedown.p2p.addresses import Address
from facedown.p2p.errors import NoRoute
from facedown.p2p.net import code_handler, handshake, relay_visitors
from facedown.p2p.net.link import Link, LinkDown
from facedown.p2p.net.message_kinds import Chat, Ping, RecordMessage, Watchers
from facedown.p2p.net.network import Network
from facedown.p2p.net.rate_limit import RateLimit
from facedown.p2p.start.invite import room_token
from facedown.p2p.storage.home import Home
from facedown.p2p.watch import served_watcher
from facedown.p2p.watch.failed_watch import NotFound
from facedown.p2p.watch.feed import Feed
from facedown.p2p.watch.inbox import Inbox
from facedown.p2p.watch.messages import Follow
from facedown.p2p.watch.served_watcher import ServedWatcher
from facedown.protocol.records import Kind, Record

from support.pair import Pair
from support.watching import open_stage


class Frozen(RateLimit):
    def allows(self):
        self._then = trio.current_time()
        return super().allows()


def stage_here():
    return open_stage(Home.default().root)


async def refusal(attempt):
    try:
        await attempt
    except NotFound as fault:
        return str(fault)
    raise AssertionError("it was let in")


def seat_dummies(stage, count, kind="direct"):
    peer = Ed25519PrivateKey.generate().public_key()
    link = SimpleNamespace(route=SimpleNamespace(kind=kind), closed=trio.Event(), peer=peer)
    for _ in range(count):
        stage.listener.count_visitor(link)
    stage.audience._watchers += [SimpleNamespace(link=link)] * count  # noqa: SLF001 (64 are slow)


@case("p2p.net.message_kinds.MAX_WATCHERS")
async def a_crowd(most):
    async with stage_here() as stage:
        seat_dummies(stage, most - 1)
        await stage.link()
        assert "all the watchers that it can take" in await refusal(stage.link())
    assert Watchers.read(10**9) == Watchers(most)


@case("p2p.net.relay_visitors.MAX_PUBLIC_WATCHERS")
async def a_crowd_at_the_public_relays(most):
    stand_in = Address("127.0.0.1", 1)
    async with stage_here() as stage:
        await stage.link()  # by now its routes are chosen, so the stand-in is never dialled
        stage.listener.network = Network("127.0.0.1", relay=stand_in)
        seat_dummies(stage, most, "relay")
        with patch.object(relay_visitors, "kind_of", lambda _: "relay"):
            await stage.link()  # at a relay of the player's own
            with patch.object(relay_visitors, "PUBLIC_RELAYS", [stand_in]):
                assert "public relays carry no more" in await refusal(stage.link())
        with patch.object(relay_visitors, "PUBLIC_RELAYS", [stand_in]):
            await stage.link()  # directly


@case("p2p.watch.audience.TRY_BURST")
async def guessing(most):
    async def guess(stream, me, guest, password, judge):
        await handshake.turn_away(stream, judge(False))  # which spares both a key exchange

    with patch.object(code_handler, "RateLimit", Frozen):
        async with stage_here() as stage:
            await stage.link(home="known")
            wrong = replace(stage.code, words=("amber",) * 4)
            with patch.object(handshake, "pair_as_host", guess):
                for _ in range(most - 1):
                    assert "code is wrong" in await refusal(stage.link(wrong))
            assert "tried too often" in await refusal(stage.link(wrong))
            assert "tried too often" in await refusal(stage.link())
            await stage.link(home="known")


@case("p2p.net.code_handler.MAX_PAIRING")
async def callers_who_stall(most):
    async with stage_here() as stage:
        streams = []
        for _ in range(most + 1):
            streams.append(await stage.listener.network.dial(stage.code.addresses[0]))
            await handshake.request_game(streams[-1], room_token(stage.code.room))
        with trio.fail_after(5), suppress(NoRoute):
            await handshake.read_exactly(streams[0], 1)
        with trio.move_on_after(0.05) as still_held:
            await streams[1].receive_some()
        assert still_held.cancelled_caught
        await stage.link()


async def seconds_served(behave, feed=None):
    """Until a watcher that behaves so is dropped. Its connection holds nothing unread."""
    ours, theirs = (Link(each, None) for each in trio.testing.lockstep_stream_pair())
    served = ServedWatcher(ours, lambda _: feed)

    async def watch():
        await theirs.receive(only=(Watchers,))
        await theirs.send(Follow())
        with suppress(LinkDown):
            await behave(theirs)

    async with trio.open_nursery() as nursery:
        nursery.start_soon(watch)
        began = trio.current_time()
        with trio.fail_after(1000):
            await served.serve(Watchers(1))
        nursery.cancel_scope.cancel()
    return trio.current_time() - began


@case("p2p.watch.served_watcher.STALL_SECONDS")
@without_waiting
async def a_watcher_who_stalls(seconds):
    async def reads_only(link):
        await link.receive(1000, only=())

    async def beats_only(link):
        await link.keep_sending()

    feed = Feed(Pair().referees[0])
    assert await seconds_served(reads_only) == seconds
    assert await seconds_served(beats_only, feed) == seconds


@case("p2p.watch.served_watcher.MAX_SAID", "p2p.watch.served_watcher.SAID_BURST")
@without_waiting
async def a_watcher_who_floods(size, burst):
    def saying(message, times):
        async def behave(link):
            for _ in range(times):
                await link.send(message)

        return behave

    assert await seconds_served(saying(Chat("x" * size), 1)) == 0
    assert await seconds_served(saying(Chat("x" * (size - 10)), burst - 1)) > 0
    assert await seconds_served(saying(Ping(), burst)) == 0


@case("p2p.watch.audience.PARTING_SECONDS")
async def a_watcher_who_never_hangs_up(seconds):
    async with stage_here() as stage:
        await stage.link()
        began = trio.current_time()
        await stage.audience.close()
        assert seconds <= trio.current_time() - began < served_watcher.STALL_SECONDS
        assert stage.audience.count == 0


@case("p2p.watch.inbox.MAX_UNCHECKED")
@without_waiting
async def a_player_who_floods_a_watcher(most):
    record = RecordMessage(Record(Kind.ENTRY, bytes(2**20), bytes(64)))
    link = SimpleNamespace(receive=AsyncMock(return_value=record))
    with trio.move_on_after(1):
        await Inbox(link).fill()
    assert link.receive.await_count == most // 2**20
