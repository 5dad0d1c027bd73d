"""A torn append is told from damage, whatever bytes a peer put in it, in both versions."""

import os
import shutil
import zlib
from contextlib import closing
from pathlib import Path

import pytest

from facedown.cli.main import run
from facedown.p2p.errors import DamagedJournal, UserError
from facedown.p2p.storage import journal_frames
from facedown.p2p.storage.journal import Journal, journals, last_written, read_journal
from facedown.p2p.storage.journal_frames import PREAMBLE, Framing
from facedown.p2p.storage.saved_match import SavedMatch
from facedown.protocol.encoding import pack
from facedown.protocol.errors import Malformed

STORED = Path(__file__).parents[2] / "fixtures" / "homes"
FIRST = {"seat": 0, "started": 7}


def old_frame(notes):
    body = pack(notes)
    size = len(body).to_bytes(4)
    return size + zlib.crc32(size + body).to_bytes(4) + body


def write_old(path, *notes):
    path.write_bytes(b"facedown-journal\n\0\1" + b"".join(old_frame([each]) for each in notes))


def write_new(path, first, *notes):
    Journal.create(path, first)
    with closing(Journal(path)) as journal:
        for note in notes:
            journal.append([note])


both_versions = pytest.mark.parametrize("write", [write_old, write_new])
FORGED = old_frame([{"port": 1}]) + Framing.new().frame(pack([{"port": 1}]))
HOSTILE = {"record": b"salt" + FORGED + b"signature"}


@pytest.fixture
def path(tmp_path):
    return tmp_path / "journal"


@both_versions
def test_a_torn_record_that_holds_a_frame_is_cut_off_wherever_it_stops(path, write):
    write(path, FIRST, HOSTILE)
    whole = path.read_bytes()
    for size in range(journal_frames.frames_in(whole)[0].end, len(whole)):
        for torn in (whole[:size], whole[:size].ljust(len(whole), b"\0")):
            assert [each.body for each in journal_frames.frames_in(torn)] == [pack([FIRST])]


@both_versions
def test_any_changed_bit_before_the_last_frame_is_refused(path, write):
    write(path, FIRST, HOSTILE, {"record": b"ours", "openings": {}})
    whole = path.read_bytes()
    for bit in range(8 * len(PREAMBLE), 8 * journal_frames.frames_in(whole)[-2].end):
        spoiled = bytearray(whole)
        spoiled[bit // 8] ^= 1 << bit % 8
        with pytest.raises(Malformed):
            journal_frames.frames_in(bytes(spoiled))


@both_versions
def test_a_record_full_of_likely_frames_is_not_summed_again_for_each(path, write, monkeypatch):
    likely = (20_000).to_bytes(4) + b"sum!" + b"\x91\x81\xa6record"
    write(path, FIRST, {"record": likely * 3000}, {"port": 1})
    path.write_bytes(path.read_bytes().replace(b"record", b"rekord", 1))
    summed, crc32 = [], zlib.crc32
    monkeypatch.setattr(zlib, "crc32", lambda d, *s: summed.append(len(d)) or crc32(d, *s))
    with pytest.raises(DamagedJournal):
        read_journal(path)
    assert sum(summed) < 10 * path.stat().st_size


def test_each_journal_has_a_mark_of_its_own(path):
    marks = set()
    for _ in range(2):
        Journal.create(path, FIRST)
        marks.add(Framing.of(path.read_bytes()).mark)
    assert [len(mark) for mark in marks] == [16, 16]


def test_a_journal_is_dated_by_its_last_whole_frame_or_else_its_start(path, monkeypatch):
    write_old(path, FIRST, {"port": 1})
    assert last_written(path) == 7 * 10**9
    monkeypatch.setattr(journal_frames.time, "time_ns", iter([1, 2, 3]).__next__)
    write_new(path, FIRST, {"record": bytes(9000)}, {"port": 1})
    monkeypatch.undo()
    assert last_written(path) == 3
    path.write_bytes(path.read_bytes()[:-1])
    assert last_written(path) == 2
    path.write_bytes(b"junk")
    assert last_written(path) == 0


def test_a_released_journal_is_upgraded_whole_by_play_and_by_nothing_else(home, monkeypatch):
    shutil.copytree(STORED / "battlecon" / "alice", home.root)
    (path,) = journals(home)
    old, notes = path.read_bytes(), read_journal(path)
    assert (run(["matches"]), run(["verify", path.name[:12]])) == (0, 3)

    def refuse(*_):
        raise OSError(28, os.strerror(28))

    with closing(SavedMatch(home, path)) as saved, monkeypatch.context() as full:
        full.setattr(Path, "replace", refuse)
        with pytest.raises(UserError, match="disk is full"):
            saved.note(port=1)
    assert [each.read_bytes() for each in path.parent.iterdir()] == [old]
    with closing(SavedMatch(home, path)) as saved:
        saved.note(port=1)
    assert path.read_bytes().startswith(PREAMBLE)
    assert read_journal(path) == [*notes, {"port": 1}]
