"""A resignation may cross anything on the wire, and both seats still end with one log."""

from collections import Counter
from random import Random

import pytest

from facedown.engines.battlecon import rules
from facedown.protocol.encoding import pack
from facedown.protocol.errors import Misfit
from facedown.protocol.records import Kind
from facedown.protocol.verify.verifier import report_on

from support.forgery import (
    ALICE,
    BOB,
    at_ante,
    at_coin,
    at_opening,
    at_result,
    at_seal,
    at_step,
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
    verify_records,
)
from support.pair import Pair, verify_bytes


def settled(pair):
    """The report on the one countersigned log that both seats end with."""
    pair.play()
    assert pair.log(ALICE) == pair.log(BOB)
    report = verify_bytes(pair.log())
    assert (report.verdict, report.countersigned) == ("valid", True)
    assert report == report_on(pair.referees[ALICE]) == report_on(pair.referees[BOB])
    return report


@pytest.mark.parametrize("seat", [ALICE, BOB])
def test_a_resignation_before_any_step(seat):
    pair = Pair()
    pair.resign(seat)
    report = settled(pair)
    assert (report.winner, report.steps) == (1 - seat, 0)


@pytest.mark.parametrize(
    "place", [at_ante(BOB), at_seal, at_opening, at_coin], ids=["move", "seal", "opening", "coin"]
)
@pytest.mark.parametrize("own_entry_first", [False, True])
def test_both_logs_drop_the_entry_that_a_resignation_crosses(place, own_entry_first):
    pair = Pair().play(until=place)
    steps = len(pair.referees[ALICE].steps)
    if own_entry_first:
        pair.act(ALICE)
    crossing = pair.act(BOB)
    pair.resign(ALICE)
    report = settled(pair)
    assert (report.winner, report.steps, report.reason) == (BOB, steps, "Bob wins by resignation.")
    assert crossing.signature not in pair.log()


@pytest.mark.parametrize("ending", [the_winner_moves_last, the_loser_moves_last])
def test_a_resignation_that_crosses_the_last_move_is_void(ending):
    seed = seed_where(ending)
    pair = before_the_last_step(seed)
    (mover,) = pair.referees[0].waiting_for
    pair.act(mover)
    assert pair.resign(1 - mover)
    settled(pair)
    assert pair.log() == finished(seed).log()


def test_two_resignations_that_cross_the_last_openings_are_both_void():
    seed = seed_where(both_move_last)
    pair = before_the_last_step(seed)
    for seat in (ALICE, BOB):
        assert pair.act(seat)
        assert pair.resign(seat)
    settled(pair)
    assert pair.log() == finished(seed).log()


def test_a_foul_that_crosses_a_resignation_outranks_it():
    pair = Pair().play(until=at_ante(BOB))
    resignation = pair.resign(ALICE)
    assert blame(judged(pair, ALICE, entry(pair, BOB, {}))) == ("foul", BOB, ALICE)
    assert resignation.signature not in pair.log(ALICE)


def test_a_cheat_cannot_resign_its_way_out_of_a_foul():
    pair = Pair().play(until=at_ante(BOB))
    report = judged(pair, ALICE, entry(pair, BOB, {}))
    assert not pair.referees[ALICE].receive(pair.resign(BOB))
    assert verify_bytes(pair.log(ALICE)) == report


def test_of_two_resignations_at_one_point_seat_zeros_counts():
    pair = Pair().play(until=at_seal)
    pair.resign(BOB)
    pair.resign(ALICE)
    assert settled(pair).winner == BOB


@pytest.mark.parametrize("later", [ALICE, BOB])
def test_of_two_resignations_the_earlier_point_counts(later):
    pair = Pair().play(until=at_ante(later))
    pair.act(later)
    pair.resign(later)
    pair.resign(1 - later)
    assert settled(pair).winner == later


def test_a_resigner_closes_only_once_the_peer_has_answered():
    pair = Pair().play(until=at_seal)
    pair.resign(ALICE)
    assert (pair.act(ALICE), pair.resign(ALICE)) == (None, None)
    assert blame(verify_bytes(pair.log(ALICE))) == ("valid", None, BOB)
    pair.deliver(BOB)
    pair.act(BOB)
    pair.deliver(ALICE)
    assert pair.act(ALICE).kind is Kind.CLOSING


def test_an_honest_closing_cannot_be_made_false_by_swapping_the_resignation():
    pair = Pair().play(until=at_seal)
    pair.resign(ALICE)
    bobs = pair.resign(BOB)
    settled(pair)
    *play, _, alices_closing, bobs_closing = pair.referees[ALICE].records()
    for closing in (alices_closing, bobs_closing):
        assert blame(verify_records([*play, bobs, closing])) == ("damaged", None, None)


def test_a_resignation_is_void_once_its_signer_has_built_on_a_later_step():
    pair = Pair().play(until=at_step(3))
    stale = forge(pair, BOB, b"", Kind.RESIGNATION)
    pair.play(until=at_step(4))
    pair.act(BOB)
    pair.deliver(ALICE)
    assert not pair.referees[ALICE].receive(stale)
    assert pair.referees[ALICE].result is None
    assert verify_records([*pair.referees[ALICE].records(), stale]).verdict == "damaged"


def test_a_resignation_is_void_once_a_result_stands():
    pair = Pair().play(until=at_result)
    winner = pair.referees[0].result.winner
    assert pair.resign(winner) is None
    late = forge(pair, winner, b"", Kind.RESIGNATION)
    assert not pair.referees[1 - winner].receive(late)
    assert verify_records([*pair.referees[0].records(), late]).verdict == "damaged"


@pytest.mark.parametrize(
    ("contents", "change"), [(b"", {"digest": bytes(32)}), (b"", {"step": 99}), (b"why", {})]
)
def test_a_resignation_that_does_not_fit_blames_nobody(contents, change):
    pair = Pair().play(until=at_seal)
    with pytest.raises(Misfit):
        pair.referees[ALICE].receive(forge(pair, BOB, contents, Kind.RESIGNATION, **change))
    assert pair.referees[ALICE].result is None


def test_a_seats_latest_record_is_its_closing_its_resignation_or_else_its_last_entry():
    """It is what shows a peer that it has been restored from a backup."""
    pair = Pair().play(until=at_ante(BOB))
    referee = pair.referees[BOB]
    move, alices = pair.act(BOB), referee.steps[-2][ALICE]
    assert [*map(referee.latest_from, (ALICE, BOB))] == [alices, move]
    resignation = pair.resign(BOB)
    assert [*map(referee.latest_from, (ALICE, BOB))] == [alices, resignation]
    pair.play()
    assert referee.latest_from(BOB).kind is Kind.CLOSING


def test_a_resigner_cannot_play_on():
    pair = Pair().play(until=at_ante(BOB))
    move = entry(pair, BOB, {"choice": [["pass"]]})
    pair.referees[ALICE].receive(pair.resign(BOB))
    with pytest.raises(Misfit):
        pair.referees[ALICE].receive(move)


def test_a_resigner_cannot_resign_again_at_another_point():
    pair = Pair().play(until=at_ante(ALICE))
    earlier = forge(pair, BOB, b"", Kind.RESIGNATION)
    pair.act(ALICE)
    pair.deliver(BOB)
    counts = judged(pair, ALICE, pair.resign(BOB))
    assert not pair.referees[ALICE].receive(earlier)
    assert verify_bytes(pair.log(ALICE)) == counts


def test_after_a_closing_neither_an_entry_nor_a_resignation_changes_the_ending():
    pair = Pair().play(until=at_ante(ALICE))
    foul, resignation = entry(pair, ALICE, {}), forge(pair, ALICE, b"", Kind.RESIGNATION)
    pair.resign(BOB)
    closed = pair.play().log(BOB)
    with pytest.raises(Misfit):
        pair.referees[BOB].receive(foul)
    assert not pair.referees[BOB].receive(resignation)
    assert pair.log(BOB) == closed


def test_a_resigner_who_signs_for_a_win_has_fouled():
    pair = Pair().play(until=at_seal)
    pair.resign(BOB)
    pair.deliver(ALICE)
    pair.act(ALICE)
    report = judged(pair, ALICE, forge(pair, BOB, pack({"winner": BOB}), Kind.CLOSING))
    assert blame(report) == ("foul", BOB, ALICE)


def jostle(pair, random):
    """Sign, resign, deliver and send again in any order. Each wire keeps its own order."""
    sent = [[], []]
    for _ in range(25):
        seat, roll = random.randrange(2), random.random()
        if roll < 0.55:
            sent[seat] += filter(None, [pair.act(seat) if roll < 0.43 else pair.resign(seat)])
        elif roll < 0.6:  # the link dropped, and this is the resume
            pair.wires[1 - seat].clear()
            pair.wires[1 - seat].extend(sent[seat])
        elif pair.wires[seat]:
            pair.referees[seat].receive_live(pair.wires[seat].popleft())
            assert not pair.referees[seat].foul


@pytest.mark.slow
def test_any_interleaving_ends_in_identical_countersigned_logs(monkeypatch):
    monkeypatch.setattr(rules, "BEATS", 1)  # so that the end of the match is never far away
    random, endings = Random(7), Counter()
    lengths = [len(Pair(seed).play().referees[0].steps) for seed in range(4)]
    for trial in range(100):
        last = lengths[trial % 4]
        start = random.choice([random.randint(1, last), last])
        pair = Pair(trial % 4).play(until=at_step(start))
        jostle(pair, random)
        settled(pair)
        referee = pair.referees[ALICE]
        endings[bool(referee.resignation), len(referee.resigners)] += 1
    # One resignation, two that crossed, and one that the last step made void all occurred.
    assert {(True, 1), (True, 2), (False, 1)} <= endings.keys()
