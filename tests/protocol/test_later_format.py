"""A throwaway log format 2, with its own tags and framing, beside format 1."""

import json
from dataclasses import asdict
from pathlib import Path

import pytest

from facedown.protocol import header, logfile
from facedown.protocol.logfile import FORMAT_1

from support import second_reader
from support.forgery import at_ante
from support.pair import Pair, quick_terms, verify_bytes

KEPT = Path(__file__).parents[1] / "fixtures" / "logs"
DEFINE = """
from facedown.protocol import header, logfile
from facedown.protocol.hashing import Tags

class Inverted(logfile.LogFormat):
    def framed(self, records):
        return bytes(255 - byte for byte in super().framed(records))

    def read_records(self, read):
        return super().read_records(lambda size: bytes(255 - byte for byte in read(size)))

FORMAT_2 = Inverted(2, Tags(b"facedown/2/"))
"""
READS = DEFINE + "logfile.FORMATS[2] = FORMAT_2\n"
HOSTS = READS + "header.HOSTED_FORMAT = FORMAT_2\n"


@pytest.fixture
def later(monkeypatch):
    exec(DEFINE, defined := {})
    monkeypatch.setitem(logfile.FORMATS, 2, defined["FORMAT_2"])
    monkeypatch.setattr(header, "HOSTED_FORMAT", defined["FORMAT_2"])
    return defined["FORMAT_2"]


@pytest.mark.parametrize("name", ["fifteen-beats", "foul", "two-histories", "soldiers"])
def test_a_format_1_log_keeps_its_verdict(later, name):
    expected = json.loads((KEPT / "expected.json").read_text())[f"{name}.fdlog"]["report"]
    report = asdict(verify_bytes((KEPT / f"{name}.fdlog").read_bytes()))
    for field in ("verdict", "match", "steps", "winner", "offender"):
        assert report[field] == expected[field]


def test_a_match_with_hidden_cards_is_played_and_verified_in_format_2(later, monkeypatch):
    pair = Pair(terms=quick_terms("soldiers")).play(until=lambda referee: len(referee.steps) > 8)
    pair.resign(0)
    log = later.file(pair.play().referees[0].records())
    report = verify_bytes(log)
    assert (report.verdict, report.countersigned) == ("valid", True)
    assert report.checked["proofs"]
    monkeypatch.delitem(logfile.FORMATS, 2)
    assert verify_bytes(log).verdict == "unsupported"


def test_its_hashes_and_signatures_are_under_its_own_prefix(later, monkeypatch):
    pair = Pair().play(until=at_ante(0))
    monkeypatch.setattr(second_reader, "tag", lambda purpose: b"facedown/2/" + purpose.encode())
    log = second_reader.read_log(FORMAT_1.file(pair.referees[0].records()))
    assert (log.match, len(log.choices) > 2) == (pair.header.match, True)


def test_no_log_passes_for_one_of_another_format(later):
    with (KEPT / "resignation.fdlog").open("rb") as file:
        old = [*logfile.read_preamble(file.read).read_records(file.read)]
    assert verify_bytes(later.file(old)).verdict == "damaged"
    assert verify_bytes(FORMAT_1.file(Pair().header.records)).verdict == "damaged"


def test_a_guest_follows_the_hosts_format_and_resumes_in_it(facedown):
    host = facedown("host", "battlecon", "--json", "--clock", "off", home="alice", before=HOSTS)
    invite = host.next("invite")["invite"]
    guest = facedown("join", invite, "--json", home="bob", before=READS)
    log = Path(guest.next("start")["log"])
    for player in (host, guest):
        player.type(player.next("ask")["moves"][0])
    for player in (host, guest):
        player.next("ask")
    for player in (host, guest):
        player.kill()
    resume = "resume", "--json", "--bot", "random"
    again = [facedown(*resume, home=home, before=READS) for home in ("alice", "bob")]
    for player in again:
        assert player.next("end")["countersigned"]
        assert player.finish() == 0
    assert log.read_bytes().startswith(b"facedown-log\n\0\2\xff")
    assert facedown("verify", log).finish() == 5
