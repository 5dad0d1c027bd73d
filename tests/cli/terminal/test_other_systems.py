"""What Windows and macOS are documented to do to input and output, acted out by stand-ins."""

import errno
import io
import os
import signal
import socket
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest
import trio

from facedown.cli import main
from facedown.cli.terminal import output, signals, stdin

from support.platforms import failing

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the stand-ins replace Linux")


@pytest.fixture
def pretend(monkeypatch):
    def pretend(platform):
        for module in (output, stdin):
            monkeypatch.setattr(module, "sys", SimpleNamespace(platform=platform))

    return pretend


@pytest.fixture
def pipe():
    ours, theirs = os.pipe()
    yield stdin.LineReader(ours), lambda data: os.write(theirs, data)
    os.close(theirs)
    os.close(ours)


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
    streams = {name: io.StringIO() for name in ("stdin", "stdout", "stderr")}
    argv, ran = ["facedown", *typed.split()], []
    windows = SimpleNamespace(platform="win32", argv=argv, exit=lambda code: None, **streams)
    monkeypatch.setattr(main, "sys", windows)
    monkeypatch.setattr(main, "run", ran.append)
    monkeypatch.chdir(tmp_path)
    for name in ("b.fdlog", "a.fdlog", "[a].txt"):
        Path(name).touch()
    main.main()
    assert ran == [given.split()]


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
        monkeypatch.setattr(stdin.LineReader, "is_terminal", is_console)
        return stdin.LineReader(0)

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
            await stdin.LineReader(ours.fileno()).peek()
        theirs.sendall(b"for the next prompt\n")
        await trio.sleep(0.02)
        assert ours.recv(100, socket.MSG_DONTWAIT) == b"for the next prompt\n"
