"""Two histories, and other ways in which copies of one match can disagree."""

import json
import os
import threading
from dataclasses import replace
from pathlib import Path

import pytest

from facedown.cli.logs.verify import batch, findings
from facedown.cli.logs.verify.batch import verify_files
from facedown.engines.requests import coin
from facedown.p2p.errors import UserError
from facedown.protocol.encoding import pack
from facedown.protocol.errors import Misfit
from facedown.protocol.logfile import FORMAT_1
from facedown.protocol.records import Kind, Record, evidence
from facedown.protocol.verify.compare_copies import is_overruled, ruling, two_histories

from support.forgery import (
    ALICE,
    BOB,
    at_ante,
    at_coin,
    at_result,
    at_seal,
    before_the_last_step,
    blame,
    both_move_last,
    entry,
    finished,
    forge,
    judged,
    seed_where,
    the_loser_moves_last,
    the_winner_moves_last,
    twin_of,
    verify_records,
)
from support.pair import Pair, log_of, verify_bytes
from support.toy import ToyPair

PASS = {"choice": [["pass"]]}
ANTE = {"choice": [["ante", "power"], ["done"]]}


@pytest.fixture
def save(tmp_path):
    def write(*logs):
        paths = [tmp_path / f"{number}.fdlog" for number in range(len(logs))]
        for path, log in zip(paths, logs, strict=True):
            path.write_bytes(log)
        return paths

    return write


@pytest.fixture
def together(save, capsys):
    """The exit code, then each log's verdict, offender and winner. Their order must not matter."""

    def run(paths):
        code = verify_files(paths, None, as_json=True)
        lines = map(json.loads, capsys.readouterr().out.splitlines())
        return [code, *((line["verdict"], line["offender"], line["winner"]) for line in lines)]

    def verify(*logs):
        code, *reports = run(paths := save(*logs))
        assert run(paths[::-1]) == [code, *reports[::-1]]
        return [code, *reports]

    return verify


def forked():
    """Two logs, each sound, in which Bob made different antes."""
    pair = Pair().play(until=at_ante(BOB))
    return [log_of([*pair.referees[0].records(), entry(pair, BOB, each)]) for each in (PASS, ANTE)]


@pytest.mark.parametrize("how", ["deleted", "replaced"])
def test_a_copy_that_goes_during_the_run_hides_no_verdict(save, capsys, monkeypatch, how):
    other = Pair(2).play(until=at_ante(BOB)).log()
    *paths, third = save(*forked(), Pair().play(until=at_ante(BOB)).log())

    def compare(copies):
        third.unlink() if how == "deleted" else third.write_bytes(other)
        return findings.compare(copies)

    monkeypatch.setattr(batch, "compare", compare)
    with pytest.raises(UserError, match=r"2\.fdlog changed .* not compared"):
        verify_files([third, *paths], None, as_json=True)
    verdicts = [json.loads(line)["verdict"] for line in capsys.readouterr().out.splitlines()]
    assert verdicts == ["unfinished", "foul", "foul"]


def test_a_second_entry_for_a_step_is_stored_as_closing_evidence():
    pair = Pair().play(until=at_ante(BOB))
    step = pair.referees[BOB].lockstep.step
    first, second = entry(pair, BOB, PASS), entry(pair, BOB, ANTE)
    judged(pair, ALICE, first)
    report = judged(pair, ALICE, second)
    assert blame(report) == ("foul", BOB, ALICE)
    assert f"Bob fouled at step {step}: two different entries" in report.reason
    *_, last = pair.referees[ALICE].records()
    assert (last.kind, last) == (Kind.EVIDENCE, evidence(second, first))
    assert blame(verify_records([*pair.header.records, last])) == ("foul", BOB, ALICE)


def test_no_pairing_of_honest_records_is_evidence():
    pair = Pair().play(until=at_seal)
    pair.act(ALICE)
    pair.resign(ALICE)
    pair.play()
    rematch = Pair(names=("Alice", "Bob again")).play(until=at_seal)
    assert rematch.header.hellos[0].key == pair.header.hellos[0].key
    records = [*pair.referees[ALICE].records(), *pair.referees[ALICE].half_step.values()]
    for first in records:
        for second in [*records, *rematch.referees[0].steps[0].values()]:
            with pytest.raises(Misfit):
                pair.referees[BOB].receive(evidence(first, second))


def test_evidence_must_be_signed_and_in_its_one_form():
    pair = Pair()
    first = pair.act(BOB)
    second = twin_of(pair, first)
    encoded = sorted([first.encode(), second.encode()])
    bodies = [pack(encoded[::-1]), pack(encoded[:1]), pack([*encoded, encoded[0]]), pack([1, 2])]
    for record in (
        evidence(first, replace(second, signature=first.signature)),
        evidence(first, Record.sign(Kind.ENTRY, second.body, pair.keys[ALICE], FORMAT_1.tags)),
        *(Record(Kind.EVIDENCE, body, b"") for body in bodies),
    ):
        assert blame(verify_records([*pair.header.records, record])) == ("damaged", None, None)


@pytest.mark.parametrize("contents", [b"", b"\xff" * 999], ids=["sorted first", "sorted last"])
def test_an_honest_entry_beside_a_forged_one_is_no_evidence(contents):
    pair = Pair()
    honest = pair.act(BOB)
    forged = Record.sign(
        Kind.ENTRY, forge(pair, BOB, contents).body, pair.keys[ALICE], FORMAT_1.tags
    )
    assert (forged.encode() < honest.encode()) == (not contents)
    report = verify_records([*pair.header.records, evidence(honest, forged)])
    assert blame(report) == ("damaged", None, None)


@pytest.mark.parametrize("kind", [Kind.RESIGNATION, Kind.CLOSING])
def test_only_entries_are_evidence(kind):
    pair = Pair()
    proof = evidence(*(forge(pair, BOB, contents, kind) for contents in (b"a", b"b")))
    assert blame(verify_records([*pair.header.records, proof])) == ("damaged", None, None)


def test_two_histories_forfeit_a_win_that_the_other_seat_never_signed_for():
    pair = Pair(seed_where(the_winner_moves_last)).play(until=at_result)
    ((cheat, last),) = pair.referees[0].steps[-1].items()
    pair.act(cheat)
    assert blame(judged(pair, cheat, twin_of(pair, last))) == ("foul", cheat, 1 - cheat)


def test_two_histories_leave_standing_a_result_that_the_other_seat_signed_for():
    pair = Pair(seed_where(the_winner_moves_last)).play()
    ((cheat, last),) = pair.referees[0].steps[-1].items()
    report = judged(pair, 1 - cheat, twin_of(pair, last))
    assert (*blame(report), report.countersigned) == ("foul", cheat, cheat, True)


def test_a_resignation_overturned_by_two_histories_is_no_longer_countersigned():
    pair = Pair().play(until=at_seal)
    pair.resign(ALICE)
    pair.play()
    report = judged(pair, ALICE, twin_of(pair, pair.referees[0].steps[0][BOB]))
    assert (*blame(report), report.countersigned) == ("foul", BOB, ALICE, False)


def test_verify_convicts_from_two_copies_and_writes_a_log_that_proves_it(facedown, save, tmp_path):
    assert [verify_bytes(log).verdict for log in forked()] == ["unfinished"] * 2
    proof = tmp_path / "proof.fdlog"
    process = facedown("verify", *save(*forked()), "--evidence", proof, "--json")
    assert process.finish() == 1
    assert [(e["verdict"], e["offender"]) for e in process.events] == [("foul", BOB)] * 2
    assert blame(verify_bytes(proof.read_bytes())) == ("foul", BOB, ALICE)


def test_evidence_never_replaces_a_file(save):
    paths = save(*forked())
    with pytest.raises(UserError, match="give --evidence another name"):
        verify_files(paths, paths[0], as_json=True)
    assert paths[0].read_bytes() == forked()[0]


def test_asking_for_evidence_where_there_is_none_says_so(save, tmp_path, capsys):
    proof = tmp_path / "proof.fdlog"
    assert verify_files(save(finished().log(), finished().log()), proof, as_json=True) == 0
    assert "was not written" in capsys.readouterr().err
    assert not proof.exists()


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_a_copy_that_comes_through_a_pipe_is_compared_too(facedown, save, tmp_path):
    first, second = forked()
    os.mkfifo(pipe := tmp_path / "pipe")
    threading.Thread(target=pipe.write_bytes, args=[second], daemon=True).start()
    assert facedown("verify", *save(first), pipe).finish() == 1


def test_a_prefix_is_no_conflict(together):
    referee = finished().referees[0]
    prefix, valid = log_of([*referee.records()][:15]), ("valid", None, referee.result.winner)
    assert together(finished().log(), prefix) == [3, valid, ("unfinished", None, None)]
    assert together(finished().log(ALICE), finished().log(BOB)) == [0, valid, valid]


def test_a_copy_that_agrees_on_the_winner_keeps_its_own_report():
    pair, later = Pair(), Pair().play(until=at_seal)
    pair.resign(BOB)
    later.resign(BOB)
    assert not is_overruled(later.referees[BOB], by=pair.referees[BOB])


def test_the_two_halves_of_a_step_are_no_conflict(together):
    pair = Pair().play(until=at_seal)
    pair.act(ALICE)
    pair.act(BOB)
    assert together(pair.log(ALICE), pair.log(BOB)) == [3, *[("unfinished", None, None)] * 2]


def test_junk_after_a_second_history_does_not_hide_it(together):
    first, second = forked()
    assert together(first, second + b"junk") == [1, *[("foul", BOB, ALICE)] * 2]


def test_a_foul_in_one_copy_outranks_a_resignation_in_the_other(together):
    pair = Pair().play(until=at_ante(BOB))
    pair.resign(ALICE)
    judged(pair, ALICE, entry(pair, BOB, {}))
    pair.deliver(BOB)
    pair.act(BOB)
    assert blame(verify_bytes(pair.log(BOB))) == ("valid", None, BOB)
    assert together(pair.log(ALICE), pair.log(BOB)) == [1, *[("foul", BOB, ALICE)] * 2]


def test_a_foul_replaces_the_offenders_own_resignation_too(together):
    pair = Pair().play(until=at_ante(BOB))
    judged(pair, ALICE, entry(pair, BOB, {}))
    pair.resign(BOB)
    assert together(pair.log(ALICE), pair.log(BOB)) == [1, *[("foul", BOB, ALICE)] * 2]


def test_a_foul_that_was_taken_back_convicts_in_the_copy_that_plays_on(together):
    pair = Pair().play(until=at_ante(BOB))
    judged(pair, ALICE, entry(pair, BOB, {}))
    pair.act(BOB)
    assert together(pair.log(ALICE), pair.log(BOB)) == [1, *[("foul", BOB, ALICE)] * 2]


def test_neither_seats_foul_excuses_the_others(together):
    pair = Pair()
    for cheat in (ALICE, BOB):
        judged(pair, 1 - cheat, entry(pair, cheat, {}))
    expected = [1, ("foul", BOB, ALICE), ("foul", ALICE, BOB)]
    assert together(pair.log(ALICE), pair.log(BOB)) == expected


def test_a_false_closing_is_no_second_history_and_taints_no_other_copy(together):
    pair = Pair(seed_where(the_winner_moves_last)).play(until=at_result)
    winner = pair.referees[0].result.winner
    for seat, contents in enumerate((b"a", b"b")):
        judged(pair, seat, forge(pair, winner, contents, Kind.CLOSING))
    assert two_histories(pair.referees) is None
    sound = log_of([*pair.referees[0].records()][:-1])
    assert together(pair.log(), sound) == [1, ("foul", winner, winner), ("valid", None, winner)]


def test_a_win_that_the_other_seat_signed_for_survives_two_histories_in_any_copy(together):
    pair = Pair(seed_where(the_winner_moves_last)).play()
    ((cheat, last),) = pair.referees[0].steps[-1].items()
    proof = log_of([*pair.header.records, evidence(last, twin_of(pair, last))])
    assert together(pair.log(), proof) == [1, *[("foul", cheat, cheat)] * 2]


def test_a_cheat_who_rewrites_the_last_move_wins_in_neither_copy(together):
    pair = before_the_last_step(seed_where(the_winner_moves_last))
    (cheat,) = pair.referees[0].waiting_for
    judged(pair, 1 - cheat, entry(pair, cheat, {}))
    pair.act(cheat)
    expected = [1, *[("foul", cheat, 1 - cheat)] * 2]
    assert together(pair.log(ALICE), pair.log(BOB)) == expected
    # Nor by ending that copy in a harmless foul, after which no evidence is read.
    judged(pair, cheat, forge(pair, cheat, b"", Kind.CLOSING))
    assert together(pair.log(ALICE), pair.log(BOB)) == expected


def test_evidence_in_one_copy_counts_against_the_other(together):
    first, _ = forked()
    pair = Pair()
    record = pair.act(BOB)
    proof = log_of([*pair.header.records, evidence(record, twin_of(pair, record))])
    assert together(first, proof) == [1, *[("foul", BOB, ALICE)] * 2]


def test_of_two_copies_with_crossed_resignations_the_one_that_counts_rules(together):
    pair = Pair().play(until=at_seal)
    pair.resign(ALICE)
    pair.resign(BOB)
    assert together(pair.log(ALICE), pair.log(BOB)) == [0, *[("valid", None, BOB)] * 2]


def test_of_two_copies_with_resignations_the_earlier_point_rules(together):
    pair = Pair().play(until=at_ante(ALICE))
    pair.act(ALICE)
    pair.resign(ALICE)
    pair.resign(BOB)
    assert together(pair.log(ALICE), pair.log(BOB)) == [0, *[("valid", None, ALICE)] * 2]


@pytest.mark.parametrize("closer", [ALICE, BOB])
def test_the_losers_closing_settles_crossed_resignations_and_the_winners_does_not(closer):
    pair = Pair()
    pair.resign(ALICE)
    pair.resign(BOB)
    bobs = pair.referees[BOB]
    closing = bobs.envelope(closer, bobs.closing_contents()).encode()
    assert bobs.receive(Record.sign(Kind.CLOSING, closing, pair.keys[closer], FORMAT_1.tags))
    assert ruling(pair.referees) is pair.referees[closer]


def test_a_loser_cannot_revive_a_resignation_that_crossed_its_last_move(together):
    pair = before_the_last_step(seed_where(the_loser_moves_last))
    (loser,) = pair.referees[0].waiting_for
    pair.act(loser)
    pair.resign(1 - loser)
    assert verify_bytes(pair.log(1 - loser)).winner == loser
    assert together(pair.log(ALICE), pair.log(BOB)) == [0, *[("valid", None, 1 - loser)] * 2]


def test_a_countersigned_resignation_is_not_undone_by_playing_on_alone(together):
    seed = seed_where(the_winner_moves_last)
    pair = before_the_last_step(seed)
    (resigner,) = pair.referees[0].waiting_for
    pair.resign(resigner)
    alone, conceded = Pair(seed).play(until=at_result), ("valid", None, 1 - resigner)
    assert together(pair.play().log(), alone.log(resigner)) == [0, conceded, conceded]
    # Nor by then adding a foul that leaves that ending standing.
    judged(alone, resigner, forge(alone, resigner, b"", Kind.CLOSING))
    assert together(pair.log(), alone.log(resigner)) == [
        1,
        conceded,
        ("foul", resigner, 1 - resigner),
    ]


async def a_drawn_game(hidden):
    await coin(2)


def test_a_loser_who_ends_a_copy_in_a_draw_alone_gains_nothing():
    conceded, fouled, alone = (ToyPair(a_drawn_game).play(until=at_coin) for _ in range(3))
    conceded.resign(BOB)
    conceded.play()
    fouled.referees[ALICE].receive(entry(fouled, BOB, {}))
    drawn = alone.play(until=at_result).referees[BOB]
    for closing in (drawn.closing_contents(), b""):
        assert drawn.receive(forge(alone, BOB, closing, Kind.CLOSING))
        for true in (conceded.referees[ALICE], fouled.referees[ALICE]):
            assert ruling([drawn, true]) is ruling([true, drawn]) is true


def test_a_resigner_who_signs_another_last_move_loses_in_both_copies(together):
    folder = Path(__file__).parents[1] / "fixtures" / "copies"
    logs = [(folder / f"takeback-{whose}.fdlog").read_bytes() for whose in ("honest", "cheat")]
    assert [verify_bytes(log).winner for log in logs] == [ALICE, BOB]
    assert together(*logs) == [0, *[("valid", None, ALICE)] * 2]


@pytest.mark.parametrize("ending", [the_winner_moves_last, both_move_last])
def test_a_resigner_cannot_win_by_an_entry_that_it_withheld(together, ending):
    seed = seed_where(ending)
    pair, alone = before_the_last_step(seed), Pair(seed).play(until=at_result)
    resigner = alone.referees[0].result.winner
    pair.act(1 - resigner)
    pair.resign(resigner)
    pair.deliver(1 - resigner)
    pair.act(1 - resigner)
    alone.act(resigner)
    won = ("valid", None, 1 - resigner)
    assert together(pair.log(1 - resigner), alone.log(resigner)) == [0, won, won]
    # Nor by then adding a foul, which no other copy can replace.
    judged(alone, resigner, forge(alone, resigner, b"", Kind.CLOSING))
    fouled = ("foul", resigner, 1 - resigner)
    assert together(pair.log(1 - resigner), alone.log(resigner)) == [1, won, fouled]


def test_a_resigner_keeps_a_win_that_crossed_once_the_loser_has_signed_for_it(together):
    pair = before_the_last_step(seed := seed_where(both_move_last))
    winner = finished(seed).referees[0].result.winner
    pair.act(winner)
    resigned = log_of([*pair.referees[1 - winner].records(), pair.resign(winner)])
    pair.act(1 - winner)
    assert verify_bytes(resigned).winner == 1 - winner
    assert together(pair.play().log(), resigned) == [0, *[("valid", None, winner)] * 2]


def test_a_winner_cannot_give_a_countersigned_match_away_afterwards(together):
    winner, given = finished().referees[0].result.winner, Pair()
    given.resign(winner)
    assert given.referees[winner].receive(
        forge(given, winner, pack({"winner": 1 - winner}), Kind.CLOSING)
    )
    assert together(finished().log(), given.log(winner)) == [0, *[("valid", None, winner)] * 2]


def test_a_draw_that_the_other_seat_signed_for_outranks_the_resignation_that_crossed_it():
    pair = ToyPair(a_drawn_game).play(until=lambda referee: referee.steps)
    pair.act(ALICE)
    pair.resign(ALICE)
    pair.act(BOB)
    pair.deliver(BOB)
    assert pair.act(BOB).kind is Kind.CLOSING
    assert ruling(pair.referees).result.winner is None
