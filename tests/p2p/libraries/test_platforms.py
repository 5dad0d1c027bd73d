"""What Windows, macOS and odd file systems are documented to do, acted out by stand-ins."""

import errno
import os
import stat
import sys
from pathlib import Path
from types import SimpleNamespace

import ifaddr
import pytest
import trio

from facedown.p2p.addresses import Address, own_ips
from facedown.p2p.errors import NoRoute, UserError
from facedown.p2p.net.network import Network
from facedown.p2p.storage import home
from facedown.p2p.storage.identity import load_identity
from facedown.p2p.storage.opponents import Opponents

from support.platforms import failing
from support.processes import PATIENCE

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the stand-ins replace Linux")


@pytest.fixture
def pretend(monkeypatch):
    def pretend(platform):
        monkeypatch.setattr(home, "sys", SimpleNamespace(platform=platform))

    return pretend


def macos_sync(monkeypatch, full_sync):
    """Returns the list of plain syncs."""
    plain = []
    monkeypatch.setitem(sys.modules, "fcntl", SimpleNamespace(fcntl=full_sync, F_FULLFSYNC=51))
    monkeypatch.setattr(os, "fsync", plain.append)
    return plain


def test_macos_flushes_the_drive_for_the_file_and_its_folder(pretend, monkeypatch, tmp_path):
    pretend("darwin")
    folders = []
    plain = macos_sync(monkeypatch, lambda fd, _: folders.append(stat.S_ISDIR(os.fstat(fd)[0])))
    home.write_whole(tmp_path / "file", b"data")
    assert (folders, plain) == ([False, True], [])


def test_macos_settles_for_fsync_on_a_network_disk_but_not_on_a_failing_one(pretend, monkeypatch):
    pretend("darwin")
    plain = macos_sync(monkeypatch, failing(errno.ENOTSUP))
    home.sync_file(7)
    assert plain == [7]
    macos_sync(monkeypatch, failing(errno.EIO))
    with pytest.raises(OSError, match="Input/output"):
        home.sync_file(7)


def test_a_folder_that_cannot_be_synced_is_no_fault_unless_the_disk_fails(monkeypatch, tmp_path):
    monkeypatch.setattr(os, "fsync", failing(errno.EINVAL))
    assert home.Home(tmp_path / "shared").folder("logs").is_dir()
    monkeypatch.setattr(os, "fsync", failing(errno.EIO))
    with pytest.raises(UserError, match="Cannot write"):
        home.Home(tmp_path / "failing").folder()
    monkeypatch.setattr(os, "open", failing(errno.EACCES))
    assert home.Home(tmp_path / "under-an-unlisted-folder").folder().is_dir()


def test_a_key_can_be_kept_on_a_disk_with_no_modes(monkeypatch, tmp_path):
    made = load_identity(home.Home(tmp_path))
    made.path.chmod(0o777)
    monkeypatch.setattr(Path, "chmod", failing(errno.EPERM))
    assert load_identity(home.Home(tmp_path)).public == made.public


@pytest.mark.parametrize(("refusals", "kept"), [(3, b"new"), (1000, b"old")])
def test_windows_waits_a_while_to_replace_an_open_file(
    pretend, monkeypatch, tmp_path, refusals, kept
):
    pretend("win32")
    replace, path = Path.replace, tmp_path / "file"
    turns = iter([failing(errno.EACCES)] * refusals + [replace])
    monkeypatch.setattr(Path, "replace", lambda *paths: next(turns)(*paths))
    monkeypatch.setattr(home, "time", SimpleNamespace(sleep=lambda seconds: None))
    path.write_bytes(b"old")
    if kept == b"new":
        home.write_whole(path, b"new")
    else:
        with pytest.raises(UserError, match="Cannot write"):
            home.write_whole(path, b"new")
    assert [each.read_bytes() for each in tmp_path.iterdir()] == [kept]


def test_a_list_of_opponents_that_is_only_locked_is_not_called_damaged(monkeypatch, tmp_path):
    monkeypatch.setattr(Path, "read_bytes", failing(errno.EACCES))
    with pytest.raises(UserError, match=r"Cannot read .*Permission denied"):
        Opponents(home.Home(tmp_path)).read()


async def test_a_dial_that_times_out_is_explained_without_the_systems_words(monkeypatch):
    monkeypatch.setattr(trio, "open_tcp_stream", failing(errno.ETIMEDOUT))
    monkeypatch.setattr(os, "strerror", lambda number: "Unknown error")
    with trio.fail_after(PATIENCE), pytest.raises(NoRoute, match="firewall"):
        await Network().dial(Address("127.0.0.1", 1))


def test_a_sandbox_that_hides_the_adapters_is_on_no_network(monkeypatch):
    monkeypatch.setattr(ifaddr, "get_adapters", failing(errno.EACCES))
    assert own_ips() == []
