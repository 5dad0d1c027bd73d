"""Full disks and slow ones."""

import errno
import os

import pytest
import trio

from facedown.p2p.net.link import SILENCE_SECONDS

from support.live import slow_disk, until
from support.pair import verify_bytes


def is_file(descriptor, path):
    return os.path.samestat(os.fstat(descriptor), path.stat())


def fill_up(monkeypatch, path, fault):
    """The file takes 20 more bytes, and then every write to it fails."""
    write, room_left = os.write, [20]

    def write_what_fits(descriptor, data):
        if not is_file(descriptor, path):
            return write(descriptor, data)
        if room_left:
            return write(descriptor, data[: room_left.pop()])
        raise OSError(fault, os.strerror(fault))

    monkeypatch.setattr(os, "write", write_what_fits)


async def test_a_full_disk_stops_the_match_until_there_is_room(room, monkeypatch):
    alice, bob = await room.begin()
    await room.play_a_little()
    with monkeypatch.context() as full:
        fill_up(full, path := alice.journal, errno.ENOSPC)
        alice.automatic = True
        await alice.stopped()
    assert alice.error == (
        f"Cannot write {path} because the disk is full: free some space and run `facedown resume`."
    )
    assert alice.report.verdict == "unfinished"
    await until(lambda: bob.match.absence)
    assert bob.match.referee.waiting_for == [0, 1]
    room.resume(alice)
    await room.play_out()


@pytest.mark.parametrize("fault", [errno.ENOSPC, errno.EIO])
async def test_a_log_leaves_a_disk_that_is_full_or_failing(room, monkeypatch, tmp_path, fault):
    room.alice.named_log = path = tmp_path / "stick" / "match.fdlog"
    alice, _ = await room.begin()
    await room.play_a_little()
    fsync = os.fsync

    def sync(descriptor):
        if is_file(descriptor, path):
            raise OSError(fault, os.strerror(fault))
        fsync(descriptor)

    fill_up(monkeypatch, path, fault)
    monkeypatch.setattr(os, "fsync", sync)
    await room.play_out()
    assert alice.log.parent == alice.home.root / "logs"
    assert f"{path} ({os.strerror(fault)}). It is now {alice.log}" in alice.match.saved.log_news()
    assert verify_bytes(path.read_bytes()).verdict == "unfinished"


async def chat_through_a_long_wait(clock, room):
    alice, bob = room.both
    for _ in range(3 * SILENCE_SECONDS):
        clock.jump(0.5)
        await trio.testing.wait_all_tasks_blocked(0.005)
    assert alice.match.say("sorry")
    assert bob.match.say("no hurry")
    await until(lambda: alice.heard == ["no hurry"] and bob.heard == ["sorry"])


@pytest.mark.parametrize("mover", [0, 1])
async def test_a_slow_disk_stalls_neither_heartbeats_nor_chat(clock, room, mover):
    alice, bob = await room.begin()
    with slow_disk(alice.journal) as is_syncing:
        room.nursery.start_soon(room.both[mover].move)
        await until(is_syncing)
        await chat_through_a_long_wait(clock, room)
        assert 0 in bob.match.referee.waiting_for  # nothing is sent before it is synced
        assert alice.notices == bob.notices == []
    await room.play_out()
