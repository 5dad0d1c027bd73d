"""A running league that crashes at each write, fills its disk, or finds its notes damaged."""

import errno
import os
import shutil
from typing import NamedTuple

import pytest
import trio

from facedown.p2p.errors import UserError
from facedown.p2p.league import organiser, stored_file
from facedown.p2p.league.folder import log_path
from facedown.p2p.league.messages import Board, Called, Declined, Filed, HelloFor, Matched
from facedown.p2p.net.link import Link
from facedown.p2p.storage import home
from facedown.protocol.encoding import pack
from facedown.protocol.league.events import Place

from support.arbiters import connect_all, play
from support.organisers import Hall, verdict_on
from support.pair import verify_bytes

pytestmark = pytest.mark.slow


class Crash(NamedTuple):
    root: object  # as the crash left it
    records: list  # of the file, that had been sent
    matched: object  # the match that had been given out


def is_closed(folder):
    return verify_bytes(log_path(folder, Place(1, 1, 1)).read_bytes()).countersigned


async def finish(hall, players, first):
    """From wherever the league stands. `first` are the seats as they ended before the crash."""
    for player in players:
        player.league = None
        await player.enter()
    await hall.until(lambda: hall.league.rounds and hall.organiser.notes.round)
    pair, call = hall.seated(players), hall.organiser.notes.calls.get(Place(1, 1, 1))
    for player in pair[len(call.hellos) if call else 2 :]:
        await player.answer_call()
    if hall.league.admitted or (call and call.hellos == first[0].header.records):
        return await connect_all(hall.code.arbiter, first)
    seats = await connect_all(hall.code.arbiter, [await player.seat() for player in pair])
    await seats[1].send(seats[1].resign())
    return await play(seats)


async def test_a_crash_at_any_write_loses_nothing_that_was_sent(hall, monkeypatch):
    crashes, seen, records, matched = [], set(), [], []
    post, fsync = Link.post, os.fsync

    def crash_here(descriptor):
        kept = [p for p in sorted(hall.root.glob("[co]*/**/*")) if p.is_file() and p.name[0] != "."]
        state = tuple((p, p.stat().st_size) for p in kept if p.name != "uptime")
        if (state := (state, hall.organiser.notes._saved)) not in seen:  # noqa: SLF001
            seen.add(state)
            copy = hall.root / f"after-{len(crashes)}"
            for name in ("cup", "organiser"):
                ignore = shutil.ignore_patterns("lock*", ".draft-*")
                shutil.copytree(hall.root / name, copy / name, ignore=ignore)
            crashes.append(Crash(copy, [*records], matched[0] if matched else None))
        fsync(descriptor)

    def overhear(link, message):
        records.extend([message.record] if isinstance(message, Filed) else [])
        matched.extend([[message.host, message.guest]] if isinstance(message, Matched) else [])
        post(link, message)

    async with hall.open(players=2):
        with monkeypatch.context() as patch:
            patch.setattr(os, "fsync", crash_here)
            patch.setattr(Link, "post", overhear)
            players = await hall.entered("Ada", "Bo")
            await hall.until(lambda: hall.league.rounds)
            seats = await hall.game(players)
            await hall.settle()
    assert len(crashes) >= 15
    for crash in crashes:
        async with (again := Hall(crash.root, hall.nursery)).open():
            assert {*crash.records} <= {*again.league.records}
            if crash.matched and not again.league.admitted:
                assert again.organiser.notes.calls[Place(1, 1, 1)].hellos == crash.matched
            for player in players:
                player.hall = again
            await finish(again, players, seats)
            await again.until(lambda: again.league.is_over and is_closed(again.folder))
        assert verdict_on(again.folder) == "valid"


async def test_a_full_disk_stops_the_clocks_and_each_step_goes_on_once_there_is_room(
    hall, monkeypatch
):
    def sync(descriptor):
        if is_full:
            raise OSError(errno.ENOSPC, "No space left on device")

    async def fill_then_free():
        nonlocal is_full
        await hall.until(lambda: not hall.organiser.service.uptime.is_running)
        assert "the disk is full" in hall.notices[-1]
        is_full = False
        await hall.until(lambda: hall.organiser.service.uptime.is_running)

    is_full = False
    for module in (stored_file, home):
        monkeypatch.setattr(module, "sync_file", sync)
    monkeypatch.setattr(organiser, "TICK_SECONDS", 0.02)
    async with hall.open(players=2):
        players = [*await hall.entered("Ada"), await hall.player("Bo").connect()]
        is_full = True
        answer = await players[1].ask_to_enter()
        assert answer == Declined("it cannot store anything just now (the disk is full)", False)
        assert len(hall.league.players) == 1
        is_full = False
        await players[1].ask_to_enter()
        await hall.until(lambda: hall.organiser.notes.calls)
        host, guest = hall.seated(players)
        call, is_full = await (await host.connect()).next(Called), True
        host.link.post(HelloFor(call.place, host.hello(call)))
        await guest.next(Board, lambda board: not board.is_running)
        is_full = False
        await guest.connect()
        seats = await hall.begin(players)  # so the host was called again
        is_full = True
        await seats[1].send(seats[1].resign())
        async with trio.open_nursery() as nursery:
            nursery.start_soon(play, seats)
            await fill_then_free()
        await hall.until(lambda: hall.league.is_over)
    assert verdict_on(hall.folder) == "valid"


async def test_damaged_notes_are_named_and_lost_ones_only_restart_the_call(hall):
    async with hall.open(players=2):
        players = await hall.entered("Ada", "Bo")
        await hall.until(lambda: hall.league.rounds)
        await hall.seated(players)[0].answer_call()
    notes = hall.organiser.stored.own_home.root / "round"
    for data, said in [(b"junk", "is damaged: move it away"), (pack({"version": 2}), "newer")]:
        notes.write_bytes(data)
        with pytest.raises(UserError, match=said):
            await hall.open().__aenter__()
    notes.unlink()
    async with hall.open():
        await hall.game([await player.connect() for player in players])
        assert hall.league.is_over
