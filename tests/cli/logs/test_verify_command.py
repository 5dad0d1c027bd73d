"""`facedown verify`: its verdicts, exit codes and words."""

import errno
import json
import sys
from itertools import combinations
from pathlib import Path

import pytest

from facedown.cli.logs.verdicts import examine_file
from facedown.cli.logs.verify.batch import verify_files
from facedown.p2p.errors import UserError
from facedown.protocol.safe_text import display_names

from support.forgery import ALICE, BOB, at_seal, entry, finished, judged
from support.pair import Pair

WORST_FIRST = {"foul": 1, "damaged": 4, "unsupported": 5, "unfinished": 3, "valid": 0}


def fouled(names=("Alice", "Bob")):
    pair = Pair(2, names=names)
    judged(pair, ALICE, entry(pair, BOB, {}))
    return pair.log(ALICE)


@pytest.fixture
def logs(tmp_path):
    valid = Pair(3)
    valid.resign(BOB)
    contents = {
        "foul": fouled(),
        "damaged": b"hello",
        "unsupported": b"facedown-log\n\0\2",
        "unfinished": Pair(1).play(until=at_seal).log(),
        "valid": valid.play().log(),
    }
    for verdict, log in contents.items():
        (tmp_path / verdict).write_bytes(log)
    return {verdict: tmp_path / verdict for verdict in contents}


def test_the_command_gives_each_file_a_line_with_every_promised_field(facedown, logs):
    process = facedown("verify", "--json", *logs.values())
    assert process.finish() == 1
    assert [(e["file"], e["verdict"]) for e in process.events] == [
        (str(path), verdict) for verdict, path in logs.items()
    ]
    promised = {"game", "match", "players", "steps", "winner", "countersigned", "reason"}
    assert all(promised <= event.keys() for event in process.events)
    assert [event["offender"] for event in process.events] == [BOB, None, None, None, None]
    foul, *_, valid = process.events
    assert (foul["offence"][:15], valid["offence"]) == ("In set-up, Bob ", None)
    assert (valid["turn"], valid["checked"]["signatures"], valid["checked"]["moves"]) == (0, 5, 0)


def test_the_exit_code_is_that_of_the_worst_verdict(logs):
    for verdict, code in WORST_FIRST.items():
        assert verify_files([logs[verdict]], None, as_json=False) == code
    for worse, better in combinations(WORST_FIRST, 2):
        for paths in ([logs[worse], logs[better]], [logs[better], logs[worse]]):
            assert verify_files(paths, None, as_json=False) == WORST_FIRST[worse]


@pytest.mark.parametrize(
    ("data", "why"),
    [(b"", "is empty"), (b"facedown", "not a facedown log"), (b"\x89PNG" * 99, "not a facedown")],
    ids=["empty", "short", "picture"],
)
def test_what_is_not_a_log_is_damaged(tmp_path, data, why):
    (path := tmp_path / "file").write_bytes(data)
    report, _ = examine_file(path)
    assert report.verdict == "damaged"
    assert why in report.reason


@pytest.mark.skipif(sys.platform == "win32", reason="needs sparse files")
@pytest.mark.parametrize("kept", [0, 15, None], ids=["zeros", "preamble", "whole log"])
def test_a_huge_file_is_read_only_as_far_as_its_first_fault(tmp_path, kept):
    with (path := tmp_path / "huge").open("wb") as file:
        file.write(finished().log()[:kept])
        file.truncate(2**38)
    try:
        assert examine_file(path)[0].verdict == "damaged"
    finally:
        path.unlink()


def test_a_file_that_cannot_be_read_gets_advice_and_no_verdict(tmp_path):
    with pytest.raises(UserError, match=r"Cannot read .*check the path"):
        examine_file(tmp_path / "missing")


def test_a_log_that_can_be_listed_but_not_reached_hides_no_other(tmp_path, capsys, monkeypatch):
    """As in a folder without its search permission, which does not stop root."""

    def refusing(real):
        def call(path, *arguments, **options):
            if path.name == "a.fdlog":
                raise PermissionError(errno.EACCES, "Permission denied", str(path))
            return real(path, *arguments, **options)

        return call

    for name in ("a.fdlog", "b.fdlog"):
        (tmp_path / name).write_bytes(fouled())
    for name in ("stat", "open"):
        monkeypatch.setattr(Path, name, refusing(getattr(Path, name)))
    with pytest.raises(UserError, match=r"Cannot read .*a\.fdlog \(Permission denied"):
        verify_files([tmp_path], None, as_json=False)
    assert "b.fdlog: foul" in capsys.readouterr().out


@pytest.mark.parametrize("as_json", [False, True])
def test_names_cannot_steer_the_terminal_or_add_a_line(tmp_path, capsys, as_json):
    (path := tmp_path / "log").write_bytes(fouled(("\x1b[2JAl\x9b\u202e", "Bob\n\r\x07\u2028x")))
    verify_files([path], None, as_json)
    lines = capsys.readouterr().out.removesuffix("\n").split("\n")
    assert len(lines) == (1 if as_json else 7)
    assert all(line.isprintable() for line in lines)
    if as_json:
        assert json.loads(lines[0])["players"] == ["?[2JAl??", "Bob????x"]
        assert json.loads(lines[0])["reason"].isprintable()


@pytest.mark.parametrize("guest", ["Alice", "alice ", "Ali\u200bce", "\uff21lice", "Alice\ufe0f"])
def test_a_guest_who_takes_the_hosts_name_is_told_apart(guest):
    names = display_names("Alice", guest)
    assert (names[0], names[1][-7:]) == ("Alice (host)", "(guest)")


def test_a_foul_is_pinned_on_a_seat_and_key_whatever_the_names(tmp_path, capsys):
    (path := tmp_path / "log").write_bytes(fouled(("Alice", "\N{CYRILLIC CAPITAL LETTER A}lice")))
    verify_files([path], None, as_json=False)
    *_, host, guest = capsys.readouterr().out.splitlines()
    assert (host[:9], host.endswith("the offender")) == ("  Seat 0:", False)
    assert (guest[:9], guest.endswith("the offender")) == ("  Seat 1:", True)
