"""`facedown verify` on a folder."""

import json
import multiprocessing
import os
import signal
import sys

import pytest

from facedown.cli.logs.verify import batch, findings
from facedown.p2p.errors import UserError

from support.forgery import BOB, at_ante, entry, finished
from support.pair import Pair, log_of


@pytest.fixture
def folder(save):
    """Two copies of one match, and two of another that are each sound but prove a foul together."""
    pair = Pair(2).play(until=at_ante(BOB))
    for name, choice in [("a", [["pass"]]), ("z", [["ante", "power"], ["done"]])]:
        move = entry(pair, BOB, {"choice": choice})
        save(log_of([*pair.referees[0].records(), move]), f"logs/{name}.fdlog")
    save(finished().log(), "logs/b.fdlog")
    save(finished().log(), "logs/c/deeper.fdlog")
    save(b"hello", "logs/d.FDLOG")
    return save(b"not a log", "logs/notes.txt").parent


@pytest.fixture
def two_workers(monkeypatch):
    monkeypatch.setattr(batch, "WORTH_WORKERS", 0)
    monkeypatch.setattr(batch, "cores", lambda: 2)


SUMMARY = "Checked 5 logs of 2 matches: 2 valid, 1 damaged, 2 foul."


def test_a_folder_is_reported_in_order_and_summed_up(folder, capsys):
    assert batch.verify_files([folder], None, as_json=False) == 1
    lines = capsys.readouterr().out.splitlines()
    titles = [line.removeprefix(f"{folder}{os.sep}") for line in lines if line[0] != " "]
    deeper = f"c{os.sep}deeper.fdlog: valid"
    assert titles == [
        *("a.fdlog: foul", "b.fdlog: valid", deeper, "d.FDLOG: damaged", "z.fdlog: foul", SUMMARY)
    ]


def test_workers_give_the_same_reports(folder, capsys, request, monkeypatch):
    batch.verify_files([folder], None, as_json=True)
    alone = capsys.readouterr()
    assert (len([*map(json.loads, alone.out.splitlines())]), alone.err) == (5, f"{SUMMARY}\n")
    request.getfixturevalue("two_workers")
    monkeypatch.setattr(findings, "examine_file", None)  # so nothing can be checked here
    assert batch.verify_files([folder], folder / "proof", as_json=True) == 1
    assert (capsys.readouterr(), multiprocessing.active_children()) == (alone, [])
    assert (folder / "proof").read_bytes().startswith(b"facedown-log")


def test_ctrl_c_keeps_what_was_checked_and_ends_the_workers(
    folder, two_workers, capsys, monkeypatch
):
    real = batch.Workers.map

    def interrupted(*arguments):
        yield next(real(*arguments))
        signal.raise_signal(signal.SIGINT)

    monkeypatch.setattr(batch.Workers, "map", interrupted)
    with pytest.raises(UserError, match="Stopped at 1 of 5 logs, with no copies compared"):
        batch.verify_files([folder], None, as_json=False)
    assert "a.fdlog: unfinished" in capsys.readouterr().out
    assert multiprocessing.active_children() == []


def test_progress_is_for_a_terminal_and_is_wiped(folder, capsys, monkeypatch):
    monkeypatch.setattr("facedown.cli.terminal.progress.REDRAW_SECONDS", 0)
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    monkeypatch.setenv("TERM", "xterm")
    batch.verify_files([folder], None, as_json=False)
    drawn = [line.strip() for line in capsys.readouterr().err.split("\r") if line]
    assert (drawn[2], drawn[-1]) == ("Verifying [########............] 2 of 5", "")


@pytest.mark.skipif(sys.platform == "win32", reason="needs symbolic links and named pipes")
def test_a_file_that_cannot_be_read_does_not_hide_the_rest(folder, capsys):
    (link := folder / "aa.fdlog").symlink_to("nowhere")
    with pytest.raises(UserError, match=r"Cannot read .*aa\.fdlog"):
        batch.verify_files([link, folder], None, as_json=False)
    assert capsys.readouterr().out.splitlines()[-1] == SUMMARY


@pytest.mark.skipif(sys.platform == "win32", reason="needs symbolic links and named pipes")
def test_strays_in_a_folder_are_no_logs_unless_they_are_named(folder, capsys):
    code = batch.verify_files([folder], None, as_json=False)
    clean = capsys.readouterr().out
    (apple := folder / "._a.fdlog").write_bytes(b"\0\5\x16\7")
    (folder / "aa.fdlog").symlink_to("nowhere")
    (folder / "loop.fdlog").symlink_to("loop.fdlog")
    (folder / "folder.fdlog").mkdir()
    os.mkfifo(folder / "pipe.fdlog")
    assert batch.verify_files([folder], None, as_json=False) == code
    out, err = capsys.readouterr()
    assert (out, err.count("is a link that leads to no file")) == (clean, 2)
    assert batch.verify_files([apple], None, as_json=False) == 4


def test_a_folder_with_no_log_is_not_called_valid(tmp_path):
    with pytest.raises(UserError, match=r"holds no \.fdlog file"):
        batch.verify_files([tmp_path], None, as_json=False)
