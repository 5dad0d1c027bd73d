"""Whatever happens to a log's file, and whenever, the result that the journal holds is kept."""

import errno
import os
import shutil
import sys
from pathlib import Path

import pytest

from facedown.cli.logs.verdict_cache import KnownVerdicts
from facedown.p2p.storage import log_writer
from facedown.p2p.storage.saved_match import SavedMatch

from support.pair import verify_bytes
from support.second_reader import frames

PRACTICE = ("practice", "battlecon", "--opponent", "random", "--json")
THESIS = b"my thesis"
DISK_IMAGE = bytes(2**15) + THESIS


def replace_with(log, data):
    (draft := log.with_name("draft")).write_bytes(data)
    draft.replace(log)


def spoil_the_end(log):
    """With its size and time unchanged."""
    before = log.stat()
    log.write_bytes(log.read_bytes()[:-9] + THESIS)
    os.utime(log, ns=(before.st_atime_ns, before.st_mtime_ns))


def old_copy(log):
    data = log.read_bytes()
    _, second, *_ = frames(data)
    replace_with(log, data[: data.index(second) + len(second)])


def folder_becomes_a_file(log):
    shutil.rmtree(log.parent)
    log.parent.touch()


# What is done, and what must then be found in the log's place if the log has gone elsewhere.
MISHAPS = {
    "moved": (lambda log: log.rename(log.with_name("moved")), None),
    "deleted": (Path.unlink, None),
    "emptied": (lambda log: log.write_bytes(b""), None),
    "cut short": (lambda log: os.truncate(log, log.stat().st_size - 9), None),
    "spoiled": (spoil_the_end, None),
    "an old copy": (old_copy, None),
    "its folder removed": (lambda log: shutil.rmtree(log.parent), None),
    "overwritten": (lambda log: log.write_bytes(THESIS), THESIS),
    "replaced": (lambda log: replace_with(log, DISK_IMAGE), DISK_IMAGE),
}
pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="it moves no open file")


@pytest.fixture
def log(tmp_path):
    return tmp_path / "games" / "match.fdlog"


def after_call(monkeypatch, owner, name, act, when=lambda *_: True):
    """Acts once."""
    real, to_do = getattr(owner, name), [act]

    def then_act(self, *arguments):
        result = real(self, *arguments)
        if to_do and when(self):
            to_do.pop()()
        return result

    monkeypatch.setattr(owner, name, then_act)


def check_kept(run, end):
    assert verify_bytes(Path(end["file"]).read_bytes()).countersigned
    (listed,) = run("matches", "--json").objects
    assert (listed["file"], listed["record"]["losses"]) == (end["file"], 1)


@pytest.mark.parametrize("moment", ["in play", "before the verdict"])
@pytest.mark.parametrize("mishap", MISHAPS)
@pytest.mark.slow
def test_the_match_ends_with_a_log_that_verifies(run, log, monkeypatch, mishap, moment):
    act, left = MISHAPS[mishap]
    if moment == "in play":
        after_call(monkeypatch, SavedMatch, "save", lambda: act(log), lambda s: not s.info.seat)
    else:
        after_call(monkeypatch, KnownVerdicts, "verify", lambda: act(log))
    result = run(*PRACTICE, "--log", log, lines=["1", "resign"])
    (end,) = result.events("end")
    assert (result.code, end["verdict"]) == (0, "valid")
    if left:
        assert log.read_bytes() == left
        assert f"It is now {end['file']}" in result.err
    else:
        assert (end["file"], result.err) == (str(log), "")
    check_kept(run, end)


@pytest.mark.parametrize("named", [False, True])
@pytest.mark.slow
def test_after_the_match_a_log_is_written_again_but_only_in_the_home(run, home, log, named):
    (end,) = run(*PRACTICE, *["--log", log] * named, lines=["1", "resign"]).events("end")
    log, match = Path(end["file"]), end["match"][:8]
    whole = log.read_bytes()
    commands = [("verify", match), ("replay", match, "--all", "--hand"), ("matches", "--record")]
    for number, (act, left) in enumerate(MISHAPS.values()):
        shutil.rmtree(home / "logs", ignore_errors=True)
        log.parent.mkdir(exist_ok=True)
        log.write_bytes(whole)
        act(log)
        found = log.exists() and log.read_bytes()
        result = run(*commands[number % 3])
        assert (result.code, result.err.count("written again")) == (0, 1)
        again = run("verify", match, "--json")
        assert (again.err, Path(again.objects[0]["file"]).read_bytes()) == ("", whole)
        check_kept(run, again.objects[0])
        if named or left:
            assert (log.exists() and log.read_bytes()) == found


def test_a_pipe_in_the_logs_place_blocks_nothing(run, log):
    run(*PRACTICE, "--log", log, lines=["leave"])
    log.unlink()
    os.mkfifo(log)
    assert run("matches").code == 0
    check_kept(run, *run("resume", "--json", lines=["resign"]).events("end"))


def test_a_log_that_is_ahead_of_an_old_journal_is_the_one_verified(run, home):
    match = run(*PRACTICE, lines=["leave"]).objects[0]["match"]
    (journal,) = home.glob("matches/*")
    backup = journal.read_bytes()
    (end,) = run("resume", "--json", lines=["resign"]).events("end")
    journal.write_bytes(backup)
    assert run("verify", match).code == 0
    check_kept(run, end)


def make_read_only(monkeypatch, *folders):
    """The tests may run as root, whom no mode stops."""

    def opened(path, mode, real=log_writer.FileIO):
        if path.parent in folders:
            raise OSError(errno.EROFS, os.strerror(errno.EROFS))
        return real(path, mode)

    monkeypatch.setattr(log_writer, "FileIO", opened)


@pytest.mark.parametrize("also_logs", [False, True])
def test_a_read_only_folder_does_not_stop_resume(run, home, log, monkeypatch, also_logs):
    run(*PRACTICE, "--log", log, lines=["leave"])
    make_read_only(monkeypatch, log.parent, *[home / "logs"] * also_logs)
    result = run("resume", "--json", lines=["resign"])
    (start,), (end,) = result.events("start"), result.events("end")
    assert (result.code, start["log"], result.err.count("It is now")) == (0, end["file"], 1)
    assert Path(end["file"]).parent == (home if also_logs else home / "logs")
    check_kept(run, end)


def test_with_nowhere_for_the_log_the_result_still_counts(run, home, monkeypatch):
    with monkeypatch.context() as patch:
        make_read_only(patch, home, home / "logs")
        result = run(*PRACTICE, lines=["resign"])
        (end,) = result.events("end")
        assert (result.code, end["verdict"]) == (0, "valid")
        assert f"`facedown verify {end['match'][:12]}` writes its log" in result.err
        assert run("matches", "--record", "--json").objects[0]["losses"] == 1
        assert "Read-only file system" in run("verify", end["match"]).err
    assert run("verify", end["match"]).code == 0
    check_kept(run, end)


@pytest.mark.parametrize("act", [lambda log: shutil.rmtree(log.parent), folder_becomes_a_file])
def test_a_series_goes_on(run, log, monkeypatch, act):
    after_call(monkeypatch, SavedMatch, "check_log", lambda: act(log))
    result = run(*PRACTICE, "--best-of", 3, "--log", log, lines=["1", "resign"] * 2)
    ends = result.events("end")
    assert (result.code, ends[-1]["series"]["over"]) == (0, True)
    assert verify_bytes(Path(ends[-1]["file"]).read_bytes()).countersigned
    (record,) = run("matches", "--record", "--json").objects
    assert record["losses"] == len(ends) == 2
