"""Crashes at each write, a full disk, damaged files, and the clock across all of them."""

import errno
import shutil
from typing import NamedTuple

import pytest
import trio
import trio.testing

from facedown.p2p.arbiter import awake_match
from facedown.p2p.arbiter.uptime import Uptime
from facedown.p2p.errors import UserError
from facedown.p2p.net.arbiter_calls import NoArbiter
from facedown.p2p.net.arbiter_messages import Claim, Ruling, Stored, Timer, TurnedAway
from facedown.p2p.net.link import Link
from facedown.p2p.net.message_kinds import RecordMessage
from facedown.p2p.storage import home as homes
from facedown.p2p.storage import journal, log_writer
from facedown.protocol.records import Kind

from support.arbiters import Operator, ScriptedSeat, open_arbiter, play
from support.live import until
from support.pair import log_of, verify_bytes


class Crash(NamedTuple):
    home: object  # as the crash left it
    promised: list  # every record that had been passed on or acknowledged
    was_reported: bool


@pytest.mark.slow
async def test_a_crash_at_any_write_loses_nothing_that_was_acknowledged(closed_court, monkeypatch):
    crashes, promised, sent = [], [], []
    write_at, post, home = journal.write_at, Link.post, closed_court.folder / "home"

    def crash_here():
        copy = home.with_name(f"crash-{len(crashes)}")
        shutil.copytree(home, copy, ignore=shutil.ignore_patterns("lock*", ".draft-*"))
        crashes.append(Crash(copy, [*promised], bool(closed_court.operator.endings)))

    def write(descriptor, offset, data):
        if data:
            crash_here()
            write_at(descriptor, offset, data[: len(data) // 2])
            crash_here()
        write_at(descriptor, offset, data)

    def overhear(link, message):
        if link in (alice.link, bob.link):
            sent.extend([message.record] if isinstance(message, RecordMessage) else [])
        elif isinstance(message, RecordMessage | Ruling):
            promised.append(getattr(message, "forfeit", None) or message.record)
        elif isinstance(message, Stored) and sent[-1].kind is not Kind.HELLO:
            promised.append(sent[-1])
        post(link, message)

    async with closed_court.open() as court:
        alice, bob = await court.match()
        with monkeypatch.context() as patch:
            patch.setattr(journal, "write_at", write)
            patch.setattr(log_writer, "write_at", write)
            patch.setattr(Link, "post", overhear)
            await play([alice, bob], until=lambda referee: len(referee.steps) == 1)
            await alice.move()
            court.pass_time(120)
            alice.link.post(Claim(2))
            await alice.next(Timer, lambda timer: timer.is_grace)
            court.pass_time(30)
            alice.take((await alice.next(Ruling)).forfeit)
            await play([alice, bob])
    assert len(crashes) >= 26
    for crash in crashes:
        async with open_arbiter(crash.home, overseer=(operator := Operator())) as up:
            log = up.service.store.log(alice.header.match)
            await until(lambda: not up.service.store.matches[alice.header.match].needs_visit)
            data = log.read_bytes()
            assert all(record.encode() in data for record in crash.promised)
            assert verify_bytes(data).verdict in ("valid", "unfinished")
            again = ScriptedSeat(alice.header, 0, alice.me, court.nursery)
            again.token = alice.token
            for record in alice.held:
                again.take(record)
            await again.connect(up.code)
            await again.sync()
            assert log.read_bytes() == log_of(alice.referee.records())
            assert crash.was_reported or operator.endings == [alice.referee.result]


@pytest.fixture
def disk(monkeypatch):
    class Disk:
        is_full = False

    def unless_full(act):
        def acting(*arguments):
            if Disk.is_full:
                raise OSError(errno.ENOSPC, "No space left on device")
            return act(*arguments)

        return acting

    monkeypatch.setattr(journal, "write_at", unless_full(journal.write_at))
    monkeypatch.setattr(homes, "sync_file", unless_full(homes.sync_file))
    monkeypatch.setattr(awake_match, "_RETRY_SECONDS", 0.02)
    return Disk


@pytest.mark.slow
async def test_a_full_disk_stops_the_clock_and_passes_nothing_on(court, disk):
    alice, bob = await court.match()
    await alice.move()
    newcomers, disk.is_full = court.seats(), True
    bob.link.post(RecordMessage(bob.sign()))
    for seat in (alice, bob):
        told = await seat.next(TurnedAway)
        assert ("disk is full" in told.reason, told.is_final) == (True, False)
    assert not alice.referee.steps
    assert not court.service.uptime.is_running

    async def is_refused(seat):
        with pytest.raises(NoArbiter, match="disk is full"):
            await seat.connect(court.code)

    async with trio.open_nursery() as nursery:
        for seat in (alice, *newcomers):
            nursery.start_soon(is_refused, seat)
    disk.is_full = False
    await until(lambda: court.service.uptime.is_running)
    await alice.connect(court.code)
    assert len(alice.referee.steps) == 1
    assert "disk is full" in court.operator.notices[0]
    assert court.operator.notices[-1] == "The clocks are running again."


@pytest.mark.slow
async def test_an_ending_is_reported_only_once_its_log_is_written(court, disk):
    alice, bob = await court.match()
    court.log(alice).unlink()
    court.log(alice).mkdir()
    await bob.send(bob.resign())
    await play([alice, bob])
    assert (court.operator.endings, len(court.operator.notices)) == ([], 1)
    court.log(alice).rmdir()
    await until(lambda: court.operator.endings)
    assert verify_bytes(court.log(alice).read_bytes()).countersigned


@pytest.mark.slow
async def test_a_damaged_journal_stops_only_its_own_match_and_is_left_alone(closed_court):
    async with closed_court.open() as court:
        (alice, _), (other, _) = await court.match(), await court.match()
        await alice.move()
    path = court.service.store.journal(alice.header.match)
    path.write_bytes(damaged := path.read_bytes().replace(b"Alice", b"Alike"))
    async with closed_court.open() as court:
        with pytest.raises(NoArbiter, match="cannot read its copy"):
            await alice.connect(court.code)
        await other.connect(court.code)
    (notice,) = court.operator.notices
    assert f"{path} is damaged" in notice
    assert path.read_bytes() == damaged


@pytest.mark.parametrize(
    ("name", "text", "error"),
    [
        ("arbiter/code", "junk", "is damaged"),
        ("arbiter/code", "facedown arbiter code 2\n", "newer facedown"),
        ("identity.pem", None, "restore the old key"),
    ],
)
async def test_a_code_that_cannot_be_kept_is_never_replaced_in_silence(tmp_path, name, text, error):
    async with open_arbiter(tmp_path):
        pass
    (tmp_path / name).write_text(text) if text else (tmp_path / name).unlink()
    with pytest.RaisesGroup(
        pytest.RaisesExc(UserError, match=error), allow_unwrapped=True, flatten_subgroups=True
    ):
        async with open_arbiter(tmp_path):
            pass


async def test_the_uptime_leaves_out_sleep_and_outages_and_outlasts_a_crash(
    tmp_path, autojump_clock
):
    autojump_clock.autojump_threshold = 0.02  # a write must not look like waiting
    stalls, uptime = [], Uptime(tmp_path / "uptime", 100, limit=40)
    async with trio.open_nursery() as nursery:
        nursery.start_soon(uptime.run, lambda: stalls.append(None))
        await trio.sleep(1)
        uptime.start()
        await trio.sleep(2.5)
        assert Uptime(tmp_path / "uptime", 0, 40).now() == 102
        autojump_clock.jump(3600)
        await trio.sleep(1)
        assert (uptime.now(), len(stalls)) == (103, 1)
        uptime.set_fault("line", "it is down")
        await trio.sleep(2)
        assert uptime.now() == 103
        nursery.cancel_scope.cancel()
