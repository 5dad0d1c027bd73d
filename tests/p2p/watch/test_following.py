"""Watchers of an audience, over loopback TLS."""

from dataclasses import replace

import pytest
import trio

from facedown.p2p.net.message_kinds import Bye, Chat, RecordMessage
from facedown.p2p.watch.failed_watch import NotFound
from facedown.p2p.watch.feed import Feed
from facedown.protocol.encoding import unpack
from facedown.protocol.records import Kind, Record

from support.live import slow_disk, until
from support.pair import Pair
from support.watching import Stage, all_heard, fed, open_stage

pytestmark = pytest.mark.slow


def begun(steps=5, seed=0):
    return Pair(seed).play(lambda referee: len(referee.steps) >= steps)


def finish(pair, feed):
    pair.resign(1)
    pair.play()
    feed.update()
    feed.end()


async def test_a_watcher_who_was_cut_off_gets_the_ending_and_the_next_game(tmp_path, wire):
    async with open_stage(tmp_path) as stage:
        first, second = begun(), begun(seed=1)
        feed, watcher = stage.show(first.referees[0]), stage.watch(tmp_path / "a.fdlog")
        await until(lambda: watcher.steps == 5)
        wire.cut()
        await until(lambda: not watcher.link)
        finish(first, feed)
        feed = stage.show(second.referees[0])
        wire.mend()
        await until(lambda: watcher.copy.referee.header == second.header)
        finish(second, feed)
        await stage.audience.close()
        assert [report.verdict for report in await watcher.finished()] == ["valid"] * 2
    logs = [(tmp_path / name).read_bytes() for name in ("a.fdlog", "a-2.fdlog")]
    assert logs == [first.log(), second.log()]


async def test_a_record_that_does_not_fit_stops_the_watcher_and_blames_nobody(tmp_path):
    async with open_stage(tmp_path) as stage:
        feed = stage.show(begun().referees[0])
        feed.pieces[4] = [replace(feed.pieces[4][0], signature=bytes(64))]
        watcher = stage.watch()
        [report] = await watcher.finished()
    assert (report.verdict, report.steps, report.offender) == ("unfinished", 3, None)
    assert "the signature is wrong" in watcher.notices[-1]


async def test_a_player_who_shows_a_second_history_is_caught(tmp_path):
    async with open_stage(tmp_path) as stage:
        pair, other = begun(1), Pair()
        other.signers[0].vault.entropy = bytes
        feed, watcher = stage.show(pair.referees[0]), stage.watch()
        await until(lambda: watcher.steps == 1)
        feed.pieces.append([other.act(0)])
        feed.on_change()
        [report] = await watcher.finished()
    assert (report.verdict, report.offender) == ("foul", 0)


async def test_another_holder_of_the_code_cannot_take_the_players_place(tmp_path, nursery):
    async with open_stage(tmp_path) as stage:
        stage.show(begun().referees[0])
        watcher = stage.watch(wait=1, nursery=nursery)
        await until(lambda: watcher.steps)
        await stage.audience.close(may_resume=True)
    async with open_stage(tmp_path / "other", stage.listener.port, stage.code) as impostor:
        impostor.show(begun(9, seed=1).referees[0])
        assert [report.steps for report in await watcher.finished()] == [5]


async def test_a_wrong_code_and_a_withdrawn_one_are_each_explained(tmp_path):
    async with open_stage(tmp_path) as stage:
        with pytest.raises(NotFound, match="the watch code is wrong"):
            await stage.link(replace(stage.code, words=("amber",) * 4))
        await stage.audience.close()
        with pytest.raises(NotFound, match="has been withdrawn"):
            await stage.link()


async def watched(room, tmp_path):
    alice, _ = await room.begin()
    stage, feed = Stage(tmp_path, alice.match.reconnector.listener), Feed(alice.match.referee)
    await room.at_rest()
    alice.match.on_stored = feed.update
    feed.update()
    stage.audience.show(feed)
    return stage, feed


async def test_a_watcher_gets_only_the_log_and_reaches_nobody(room, tmp_path):
    stage, feed = await watched(room, tmp_path)
    link, (alice, bob) = await stage.link(), room.both
    await room.play_a_little()
    for person in room.both:
        person.match.say("a secret")
    body, tags = bob.match.referee.envelope(1, b"").encode(), bob.match.referee.tags
    resignation = Record.sign(Kind.RESIGNATION, body, bob.match.saved.identity.key, tags)
    for message in (Chat("psst"), RecordMessage(resignation), Bye()):
        await link.send(message)
    await room.play_until(lambda: alice.steps > 12)
    assert (alice.heard, bob.heard, alice.match.result) == (["a secret"], ["a secret"], None)
    assert stage.audience.count == 1
    logged, records = {record.encode() for record in alice.match.referee.records()}, []
    while len(records) < len(fed(feed)):
        kind, value = unpack(await link.channel.next(60))  # the bytes, as TLS gave them
        if kind in ("hello", "record"):
            records.append(value)
        else:
            assert (kind, value) in {("ping", None), ("latest", None)}
    assert {*records} <= logged
    assert [*map(Record.decode, records)] == fed(feed)


async def test_a_step_is_given_out_only_once_it_is_on_the_disk(room, tmp_path):
    _, feed = await watched(room, tmp_path)
    await room.play_a_little()
    alice, before = room.alice, feed.steps
    await alice.move()
    with slow_disk(alice.journal) as is_syncing:
        await room.bob.move()
        await until(lambda: is_syncing() and alice.steps > before)
        await trio.sleep(0.1)
        assert feed.steps == before
    await until(lambda: feed.steps > before)


async def test_a_watcher_through_a_relay_sees_the_whole_game(tmp_path, relay):
    async with open_stage(tmp_path, relay=relay) as stage:
        stage.code = replace(stage.code, addresses=())
        stage.show(Pair().play().referees[0]).end()
        watcher = stage.watch()
        await until(lambda: watcher.reports)
        assert (watcher.link.route.kind, watcher.reports[0].countersigned) == ("relay", True)


@pytest.mark.parametrize("first", [Chat("hello"), Bye()])
async def test_a_watcher_must_begin_with_its_request(tmp_path, first):
    async with open_stage(tmp_path) as stage:
        stage.show(begun().referees[0])
        assert await all_heard(await stage.link(request=first)) == []
