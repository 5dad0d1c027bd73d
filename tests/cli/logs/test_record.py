import json
import os
import shutil
import sys
from contextlib import closing

import pytest

from facedown.cli.logs import verdict_cache
from facedown.cli.logs.player_record import PlayerRecord
from facedown.cli.logs.verdict_cache import KnownVerdicts
from facedown.cli.main import run
from facedown.engines.decision import Decision
from facedown.p2p.storage.home import Home
from facedown.p2p.storage.identity import load_identity
from facedown.p2p.storage.saved_match import SavedMatch
from facedown.protocol.header import Header, guest_hello, host_hello
from facedown.protocol.logfile import FORMAT_1
from facedown.protocol.referee import Referee
from facedown.protocol.signer import Signer, sign_forfeit
from facedown.protocol.verify.verifier import Report, Verdict

from support.forgery import ARBITER, with_arbiter
from support.pair import terms_for


@pytest.fixture
def home():
    return Home.default()


@pytest.fixture
def play(home):
    """Stores a match that the player hosted, and returns its log."""

    def play(name, their_home, *, wins, **info):
        ours, theirs = (load_identity(each).key for each in (home, Home(home.root / their_home)))
        hello = host_hello(ours, "Ada", terms_for())
        header = Header.read(hello, guest_hello(theirs, name, hello))
        with closing(SavedMatch.create(home, header, 0, bytes(32), None, **info)) as saved:
            signers, seat = [saved.signer, Signer(Referee(header), 1, theirs)], int(wins)
            signed = signers[seat].resign()
            while signed:
                signers[1 - seat].referee.receive(signed.record)
                saved.save(*(([signed.record], []) if seat else ([], [signed])))
                seat = 1 - seat
                signed = signers[seat].due()
            saved.note(settled=True)
        return saved.info.log_path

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


def test_a_forfeit_counts_until_another_copy_makes_it_void(matches, home):
    keys = [load_identity(each).key for each in (home, Home(home.root / "b"))]
    hello = host_hello(keys[0], "Ada", with_arbiter())
    header = Header.read(hello, guest_hello(keys[1], "Bob", hello))
    bob = Signer(Referee(header), 1, keys[1])

    def answer(signer):
        decision = Decision(signer.question, signer.sealed) if signer.question else None
        while decision and decision.moves:
            decision.pick(decision.moves[0])
        return signer.answer(decision.picks) if decision else signer.due()

    with closing(SavedMatch.create(home, header, 0, bytes(32), None)) as saved:
        ada = saved.signer
        ours, theirs = answer(ada), answer(bob).record
        ada.referee.receive(theirs)
        bob.referee.receive(ours.record)
        second = answer(ada)
        saved.save([theirs], [ours, second])
        saved.save([sign_forfeit(ada.referee, ARBITER, [])], [])
    assert tallies(matches) == [("Bob", False, 1, 0)]
    assert "against Bob: won by forfeit" in matches()

    # Ada plays on as if she had never heard of it, and Bob's unfinished copy shows that.
    ada.referee.forfeits.clear()
    ada.referee.forfeit = None
    bob.referee.receive(second.record)
    ada.referee.receive(answer(bob).record)
    answer(ada)
    saved.info.log_path.with_name("copy.fdlog").write_bytes(FORMAT_1.file(ada.referee.records()))
    assert tallies(matches) == []


def test_only_logs_that_verify_count_and_each_match_once(play, matches, home):
    kept, edited, deleted, replaced = (play("Bob", "b", wins=True) for _ in range(4))
    assert tallies(matches) == [("Bob", False, 4, 0)]
    for log in (edited, deleted, replaced):  # or each would be written again
        next(home.root.glob(f"matches/{log.stem[-17:]}.journal")).unlink()
    edited.write_bytes(edited.read_bytes().replace(b"Bob", b"Rob"))
    deleted.unlink()
    shutil.copy(kept, replaced)
    shutil.copy(kept, kept.with_name("copy.fdlog"))
    assert tallies(matches) == [("Bob", False, 1, 0)]
    assert [row["file"] for row in matches("--json") if row["record"]] == [str(kept)]


@pytest.mark.skipif(sys.platform == "win32", reason="needs symbolic links and named pipes")
def test_strays_among_logs_and_verdicts_are_neither_read_nor_removed(play, matches, home):
    log = play("Bob", "b", wins=True)
    first = matches("--json")
    (note,) = home.root.glob("verdicts/*")
    shutil.copy(log, log.with_stem(f"{log.stem} (conflicted copy)"))
    (stale := note.with_stem("f" * 64)).touch()
    for real in (log, note):
        real.with_name(f"._{real.name}").write_bytes(b"\0\5\x16\7")
        real.with_stem("0" * 64).mkdir()
        real.with_stem("1" * 64).symlink_to("nowhere")
        os.mkfifo(real.with_stem("2" * 64))
    note.unlink()
    os.mkfifo(note)
    before = set(home.root.glob("verdicts/*"))
    assert matches("--json") == first
    assert set(home.root.glob("verdicts/*")) == before - {stale}


def test_a_log_is_verified_once_unless_the_note_or_the_release_changes(
    play, matches, monkeypatch, home
):
    logs, examine, examined = [play("Bob", "b", wins=False)], verdict_cache.examine_file, []
    monkeypatch.setattr(verdict_cache, "examine_file", lambda p: examined.append(p) or examine(p))
    first = matches("--json")
    assert (matches("--json"), examined) == (first, logs)
    (note,) = home.root.glob("verdicts/*")
    for text in (note.read_text().replace('"winner": 1', '"winner": 0'), "[", "{}"):
        note.write_text(text)
        assert matches("--json") == first
    assert examined == logs * 4
    monkeypatch.setattr(verdict_cache, "version", lambda _: "99.0")
    assert (matches("--json"), examined) == (first, logs * 5)


def test_a_damaged_journal_is_reported_and_its_log_still_counts(play, matches, home):
    play("Bob", "b", wins=True)
    (sound,), (journal,) = matches("--json"), home.root.glob("matches/*")
    journal.write_bytes(b"junk")
    (row,) = matches("--json")
    assert (row["verdict"], row["journal"], row.keys()) == ("damaged", str(journal), sound.keys())
    assert tallies(matches) == [("Bob", False, 1, 0)]


def test_what_a_journal_says_is_never_taken_for_a_verdict_on_a_log(play, home):
    play("Bob", "b", wins=True)
    known, (journal,) = KnownVerdicts(home), home.root.glob("matches/*")
    assert known.on_journal(journal).verdict == "valid"
    assert known.on_log(journal).verdict == "damaged"


def test_a_verdict_moved_to_another_logs_place_is_not_believed(play, matches, home):
    logs = [play("Bob", "b", wins=wins) for wins in (True, False)]
    matches()
    first, second = home.root.glob("verdicts/*")
    shutil.copy(first, second)
    assert [KnownVerdicts(home).on_log(log).winner for log in logs] == [0, 1]


def test_a_verdict_on_a_log_that_changed_meanwhile_is_not_kept(play, home, monkeypatch):
    log, examine = play("Bob", "b", wins=True), verdict_cache.examine_file
    sound = log.read_bytes()
    log.write_bytes(b"junk")
    with monkeypatch.context() as patch:
        patch.setattr(verdict_cache, "examine_file", lambda p: p.write_bytes(sound) and examine(p))
        assert KnownVerdicts(home).on_log(log).verdict == "valid"
    log.write_bytes(b"junk")
    assert KnownVerdicts(home).on_log(log).verdict == "damaged"


def test_no_verdict_is_kept_on_a_log_that_is_gone_or_unsupported(play, matches, home):
    log = play("Bob", "b", wins=True)
    matches()
    next(home.root.glob("matches/*")).unlink()
    log.write_bytes(FORMAT_1.preamble[:-1] + b"\x63" + log.read_bytes()[len(FORMAT_1.preamble) :])
    assert KnownVerdicts(home).on_log(log).verdict == "unsupported"
    matches()
    assert list(home.root.glob("verdicts/*")) == []


def test_the_check_at_the_end_of_a_match_is_always_afresh(play, home, monkeypatch):
    log, known = play("Bob", "b", wins=True), KnownVerdicts(home)
    known.on_log(log)
    monkeypatch.setattr(verdict_cache, "verify", lambda _: Report(Verdict.DAMAGED, ""))
    assert known.verify(log.read_bytes()).verdict == "damaged"


def test_a_damaged_key_counts_nothing_but_the_matches_are_listed(play, matches, home):
    play("Bob", "b", wins=True)
    load_identity(home).path.write_text("junk")
    assert (len(matches("--json")), tallies(matches)) == (1, [])


def test_only_ended_matches_between_our_key_and_a_proved_one_count(home):
    ada, bob, eve = (
        load_identity(each).public.public_bytes_raw().hex()
        for each in (home, Home(home.root / "b"), Home(home.root / "e"))
    )

    def report(match, verdict, winner, keys=(bob, ada), **more):
        players = ["Bob", "Ada"]
        return Report(verdict, "", match=match, players=players, keys=keys, winner=winner, **more)

    reports = [
        report("a", Verdict.VALID, None),
        report("b", Verdict.UNFINISHED, None),
        report("c", Verdict.FOUL, 1),
        report("c", Verdict.VALID, 0),  # a foul outranks another copy's resignation
        report("d", Verdict.VALID, 1, countersigned=True),
        report("d", Verdict.VALID, 0),  # two resignations crossed, and this copy has only ours
        report("e", Verdict.DAMAGED, 1),
        report("f", Verdict.VALID, 0, keys=(None, ada)),
        report("g", Verdict.VALID, 1, keys=(bob, eve)),
    ]
    (standing,) = PlayerRecord(home, reports).rows
    assert (standing.wins, standing.losses, standing.draws) == (2, 0, 1)
