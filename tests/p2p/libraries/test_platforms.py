"""What Windows, macOS and odd file systems are documented to do, acted out by stand-ins."""

import errno
import os
import signal
import socket
import stat
import sys
from pathlib import Path
from types import SimpleNamespace

import ifaddr
import pytest
import trio

from facedown.cli import main
from facedown.cli.terminal import output, signals, stdin
from facedown.p2p.addresses import Address, own_ips
from facedown.p2p.errors import NoRoute, UserError
from facedown.p2p.net.network import Network
from facedown.p2p.storage import home
from facedown.p2p.storage.identity import load_identity
from facedown.p2p.storage.opponents import Opponents

from support.processes import PATIENCE

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the stand-ins replace Linux")


@pytest.fixture
def pretend(monkeypatch):
    def pretend(platform):
        for module in (home, output, stdin):
            monkeypatch.setattr(module, "sys", SimpleNamespace(platform=platform))

    return pretend


@pytest.fixture
def pipe():
    ours, theirs = os.pipe()
    yield stdin.Lines(ours), lambda data: os.write(theirs, data)
    os.close(theirs)
    os.close(ours)


def failing(number):
    def fail(*arguments, **options):
        raise OSError(number, os.strerror(number))

    return fail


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
        Opponents(home.Home(tmp_path)).check()


def test_windows_calls_a_closed_pipe_an_invalid_argument(pretend, monkeypatch):
    pretend("win32")
    monkeypatch.setattr(output, "print", failing(errno.EINVAL), raising=False)
    for write, what in ((output.say, "text"), (output.emit, {})):
        with pytest.raises(BrokenPipeError):
            write(what)


@pytest.mark.parametrize(
    ("typed", "given"),
    [
        ("verify *.fdlog none* --json", "verify a.fdlog b.fdlog none* --json"),
        ("--plain verify *.fdlog", "--plain verify a.fdlog b.fdlog"),
        ("--plain -- verify ?.fdlog", "--plain -- verify a.fdlog b.fdlog"),
        ("--plain replay a*", "--plain replay a.fdlog"),
        ("resume b*", "resume b.fdlog"),
        ("--plain deck check keeps *.txt", "--plain deck check keeps [a].txt"),
        ("verify [a].fdlog [a].*", "verify [a].fdlog [a].txt"),
        ("--plain settings name *", "--plain settings name *"),
        ("rules verify *", "rules verify *"),
        ("--plain", "--plain"),
    ],
)
def test_windows_leaves_wildcards_to_the_program(monkeypatch, tmp_path, typed, given):
    monkeypatch.setattr(main, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.chdir(tmp_path)
    for name in ("b.fdlog", "a.fdlog", "[a].txt"):
        Path(name).touch()
    assert main._as_a_shell_would_give(typed.split()) == given.split()


def test_no_global_option_has_a_value_that_could_be_taken_for_the_command():
    assert all(option.is_flag for option in main.facedown.params)


def test_ctrl_break_is_an_ending_where_it_exists(monkeypatch):
    monkeypatch.setattr(signal, "SIGBREAK", signal.SIGUSR1, raising=False)
    assert signal.SIGUSR1 in signals.endings()


async def test_a_windows_console_has_a_code_page_and_ends_with_ctrl_z(pretend, pipe, monkeypatch):
    pretend("win32")
    monkeypatch.setattr(os, "device_encoding", lambda descriptor: "cp850")
    lines, type_in = pipe
    type_in("say Zoë\r\n".encode("cp850"))
    assert await lines.peek() == "say Zoë"
    lines.take()
    type_in(b"\x1a\r\n")
    assert await lines.peek() is None


@pytest.fixture
def console(pretend, monkeypatch):
    """A Windows console whose reads give these in turn. One that Ctrl-C cuts short gives b""."""

    def console(*reads, is_console=True):
        pretend("win32")
        left = iter(reads)
        system = SimpleNamespace(read=lambda *_: next(left), device_encoding=lambda _: "cp850")
        monkeypatch.setattr(stdin, "os", system)
        monkeypatch.setattr(stdin, "time", SimpleNamespace(sleep=lambda seconds: None))
        monkeypatch.setattr(stdin, "_is_console", lambda descriptor: is_console)
        return stdin.Lines(0)

    return console


async def test_ctrl_c_during_a_read_does_not_end_a_windows_consoles_input(console):
    lines = console(b"", b"menu\r\n", b"", b"pass\r\n")
    assert (lines.ask("> "), await lines.peek()) == ("menu", "pass")


def test_an_empty_read_still_ends_a_windows_pipe_or_nul(console):
    assert console(b"", b"never read\r\n", is_console=False).ask("> ") is None


@pytest.mark.parametrize("platform", ["win32", "darwin"])
async def test_abandoned_waits_for_a_line_hold_none_of_trios_threads(pretend, pipe, platform):
    pretend(platform)
    lines, type_in = pipe
    for _ in range(3):
        with trio.move_on_after(0.01):
            await lines.peek()
    held = trio.to_thread.current_default_thread_limiter().borrowed_tokens
    type_in(b"pass\n")
    assert (held, await lines.peek()) == (0, "pass")


@pytest.mark.parametrize("platform", ["linux", "darwin"])
async def test_an_abandoned_wait_on_a_socket_steals_no_line(pretend, monkeypatch, platform):
    pretend(platform)
    if platform == "darwin":
        monkeypatch.setattr(trio.lowlevel, "wait_readable", failing(errno.EINVAL))
    ours, theirs = socket.socketpair()
    with ours, theirs:
        with trio.move_on_after(0.02):
            await stdin.Lines(ours.fileno()).peek()
        theirs.sendall(b"for the next prompt\n")
        await trio.sleep(0.02)
        assert ours.recv(100, socket.MSG_DONTWAIT) == b"for the next prompt\n"


async def test_a_dial_that_times_out_is_explained_without_the_systems_words(monkeypatch):
    monkeypatch.setattr(trio, "open_tcp_stream", failing(errno.ETIMEDOUT))
    monkeypatch.setattr(os, "strerror", lambda number: "Unknown error")
    with trio.fail_after(PATIENCE), pytest.raises(NoRoute, match="firewall"):
        await Network().dial(Address("127.0.0.1", 1))


def test_a_sandbox_that_hides_the_adapters_is_on_no_network(monkeypatch):
    monkeypatch.setattr(ifaddr, "get_adapters", failing(errno.EACCES))
    assert own_ips() == []
