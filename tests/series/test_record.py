import json
import shutil
from contextlib import closing

import pytest

from facedown.cli import known_verdicts
from facedown.cli.main import run
from facedown.cli.standings import Standings
from facedown.p2p.home import Home
from facedown.p2p.identity import load_identity
from facedown.p2p.store import SavedMatch
from facedown.protocol.header import Header, guest_hello, host_hello
from facedown.protocol.referee import Referee
from facedown.protocol.signer import Signer
from facedown.protocol.verifier import Report, Verdict

from support.pair import terms_for


@pytest.fixture
def home():
    return Home.default()


@pytest.fixture
def play(home):
    """Stores a match that the player hosted, and returns its log."""

    def play(name, their_home, *, wins, **facts):
        ours, theirs = (load_identity(each).key for each in (home, Home(home.root / their_home)))
        hello = host_hello(ours, "Ada", terms_for())
        header = Header.read(hello, guest_hello(theirs, name, hello))
        with closing(SavedMatch.create(home, header, 0, bytes(32), None, **facts)) as saved:
            signers, seat = [saved.signer, Signer(Referee(header), 1, theirs)], int(wins)
            signed = signers[seat].resign()
            while signed:
                signers[1 - seat].referee.receive(signed.record)
                saved.save(*(([signed.record], []) if seat else ([], [signed])))
                seat = 1 - seat
                signed = signers[seat].due()
            saved.note(settled=True)
        return saved.facts.log_path

    return play


@pytest.fixture
def matches(capsys):
    def matches(*options):
        assert run(["matches", *options]) == 0
        out = capsys.readouterr().out
        return [*map(json.loads, out.splitlines())] if "--json" in options else out

    return matches


def tallies(matches):
    rows = matches("--record", "--json")
    return sorted((r["opponent"], r["practice"], r["wins"], r["losses"]) for r in rows)


def test_the_record_goes_by_key_with_the_bots_apart(play, matches):
    play("Bob", "b", wins=True)
    play("Bob", "b", wins=False, practice="random")  # a note makes nobody a bot
    play("Bob", "impostor", wins=True)
    play("Random bot", "bot", wins=True)
    play("Smart bot", "bot", wins=False)
    assert tallies(matches) == [
        ("Bob", False, 1, 0),
        ("Bob", False, 1, 1),
        ("Random bot", True, 1, 0),
        ("Smart bot", True, 0, 1),
    ]
    people, bots = matches().split("Your record")[1:]
    assert ": 1 won, 1 lost, 0 drawn" in people
    assert "Smart bot: 0 won, 1 lost, 0 drawn" in bots


def test_only_logs_that_verify_count_and_each_match_once(play, matches, home):
    kept, edited, deleted, replaced = (play("Bob", "b", wins=True) for _ in range(4))
    assert tallies(matches) == [("Bob", False, 4, 0)]
    edited.write_bytes(edited.read_bytes().replace(b"Bob", b"Rob"))
    deleted.unlink()
    shutil.copy(kept, replaced)
    shutil.copy(kept, kept.with_name("copy.fdlog"))
    assert tallies(matches) == [("Bob", False, 1, 0)]
    rows = matches("--json")
    assert [row["winner"] for row in rows] == [0] * 4
    assert [row["file"] for row in rows if row["record"]] == [str(kept)]


def test_a_log_is_verified_once_unless_the_note_or_the_release_changes(
    play, matches, monkeypatch, home
):
    logs, examine, examined = [play("Bob", "b", wins=False)], known_verdicts.examine_file, []
    monkeypatch.setattr(known_verdicts, "examine_file", lambda p: examined.append(p) or examine(p))
    first = matches("--json")
    assert (matches("--json"), examined) == (first, logs)
    (note,) = home.root.glob("verdicts/*")
    for text in (note.read_text().replace('"winner": 1', '"winner": 0'), "[", "{}"):
        note.write_text(text)
        assert matches("--json") == first
    assert examined == logs * 4
    monkeypatch.setattr(known_verdicts, "version", lambda _: "99.0")
    assert (matches("--json"), examined) == (first, logs * 5)


def test_a_damaged_journal_is_reported_and_its_log_still_counts(play, matches, home):
    play("Bob", "b", wins=True)
    (sound,), (journal,) = matches("--json"), home.root.glob("matches/*")
    journal.write_bytes(b"junk")
    (row,) = matches("--json")
    assert (row["verdict"], row["journal"], row.keys()) == ("damaged", str(journal), sound.keys())
    assert tallies(matches) == [("Bob", False, 1, 0)]


def test_draws_and_fouls_count_and_unfinished_matches_do_not(home):
    keys = ["", load_identity(home).public.public_bytes_raw().hex()]
    keys[0] = load_identity(Home(home.root / "b")).public.public_bytes_raw().hex()

    def report(match, verdict, winner):
        return Report(verdict, "", match=match, players=["Bob", "Ada"], keys=keys, winner=winner)

    reports = [
        report("a", Verdict.VALID, None),
        report("b", Verdict.UNFINISHED, None),
        report("c", Verdict.FOUL, 1),
        report("c", Verdict.VALID, 0),  # a foul outranks another copy's resignation
    ]
    (standing,) = Standings(home, reports).rows
    assert (standing.wins, standing.losses, standing.draws) == (1, 0, 1)
