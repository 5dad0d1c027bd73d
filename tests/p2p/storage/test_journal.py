"""What reaches the disk, in what order, and what may never be overwritten or cut off."""

import errno
import os
import stat
import sys
from contextlib import closing
from dataclasses import replace

import pytest

from facedown.p2p.errors import DamagedJournal, UserError
from facedown.p2p.storage.home import keep_private
from facedown.p2p.storage.journal import Journal, journals
from facedown.p2p.storage.saved_match import SavedMatch
from facedown.protocol.logfile import FORMAT_1
from facedown.protocol.referee import Referee
from facedown.protocol.signer import Signer

on_posix = pytest.mark.skipif(sys.platform == "win32", reason="needs modes and folder syncs")


@pytest.fixture
def synced(monkeypatch):
    """The inode of each file or folder that is synced, in order."""
    inodes = []

    def note(descriptor):
        inodes.append(os.fstat(descriptor).st_ino)

    for module in ("home", "journal"):
        monkeypatch.setattr(f"facedown.p2p.storage.{module}.sync_file", note)
    return inodes


def inodes(*paths):
    return [path.stat().st_ino for path in paths]


@on_posix
def test_a_new_file_is_synced_with_every_new_folder_on_the_way_to_it(tmp_path, home, synced):
    path = home.folder("matches") / "new"
    Journal.create(path, {"seat": 0})
    assert synced == inodes(tmp_path, home.root, path, path.parent)
    assert stat.S_IMODE(path.stat().st_mode) == 0o600


@on_posix
def test_opening_a_journal_syncs_what_a_killed_process_may_not_have(tmp_path, synced):
    Journal.create(path := tmp_path / "journal", {"seat": 0})
    synced.clear()
    Journal(path).close()
    assert synced == inodes(path, tmp_path)


@on_posix
@pytest.mark.parametrize("mode", [0o640, 0o604])
def test_neither_the_group_nor_others_may_read_a_secret(tmp_path, mode):
    (path := tmp_path / "secret").touch()
    path.chmod(mode)
    keep_private(path)
    assert stat.S_IMODE(path.stat().st_mode) == 0o600


def test_a_journal_whose_first_frame_is_damaged_is_not_cut_off(tmp_path):
    Journal.create(path := tmp_path / "journal", {"seat": 0})
    path.write_bytes(short := path.read_bytes()[:-1])
    with pytest.raises(DamagedJournal):
        Journal(path)
    assert path.read_bytes() == short


def test_a_record_that_the_journal_refused_is_not_in_the_log(saved, monkeypatch):
    def failing(descriptor):
        raise OSError(errno.EIO, "Input/output error")

    before = saved.info.log_path.read_bytes()
    monkeypatch.setattr("facedown.p2p.storage.journal.sync_file", failing)
    with pytest.raises(UserError, match="Cannot write"):
        saved.save([], [saved.signer.resign()])
    assert (saved.own, saved.info.log_path.read_bytes()) == ([], before)


def test_a_new_match_never_replaces_a_saved_one(saved, home, header):
    saved.save([], [saved.signer.resign()])
    saved.close()
    (path,) = journals(home)
    before = path.read_bytes()
    with pytest.raises(UserError, match="short id"):
        SavedMatch.create(home, header, 0, bytes(32), None)
    assert path.read_bytes() == before


def test_a_match_that_could_not_be_opened_or_never_began_leaves_nothing(home, header):
    with pytest.raises(UserError, match="key that played this match"):
        SavedMatch.create(home, header, 1, bytes(32), None)
    assert journals(home) == []
    SavedMatch.create(home, header, 0, bytes(32), None).delete()
    assert [*journals(home), *home.root.glob("logs/*")] == []


def test_a_log_named_by_way_of_the_home_does_not_move_with_it(tmp_path, home, header):
    log = home.root / ".." / "outside.fdlog"
    with closing(SavedMatch.create(home, header, 0, bytes(32), log)) as saved:
        assert replace(saved.info, root=tmp_path / "far" / "away").log_path == log


def test_a_forged_record_in_the_log_shows_no_rollback(saved, home, header, keys):
    saved.close()
    log, sound = saved.info.log_path, saved.info.log_path.read_bytes()
    forged = Signer(Referee(header), 0, keys[1]).resign().record
    log.write_bytes(sound + FORMAT_1.framed([forged]))
    SavedMatch(home, journals(home)[0]).close()
    assert log.read_bytes() == sound


def test_nor_does_a_move_of_ours_that_a_resignation_drops(saved, home, guest, move):
    saved.save([], [saved.signer.answer(move)])
    behind = saved.info.log_path.read_bytes()
    saved.referee.receive(resignation := guest.resign().record)
    saved.save([resignation], [])
    saved.close()
    saved.info.log_path.write_bytes(behind)  # the crash came between the two writes
    with closing(SavedMatch(home, journals(home)[0])) as reopened:
        assert reopened.referee.result.winner == 0
