"""A record that does not fit its place blames nobody. One that fits and is wrong is a foul."""

from dataclasses import replace

import pytest

from facedown.protocol.encoding import pack
from facedown.protocol.errors import Misfit, OwnMistake
from facedown.protocol.logfile import FORMAT_1
from facedown.protocol.records import Kind, Record, evidence
from facedown.protocol.verify.compare_copies import two_histories
from facedown.protocol.verify.verifier import report_on

from support.forgery import (
    ALICE,
    BOB,
    at_ante,
    at_opening,
    at_result,
    at_seal,
    blame,
    entry,
    forge,
    judged,
    verify_records,
)
from support.pair import Pair, verify_bytes
from support.twins import signed_again

PASS = {"choice": [["pass"]]}
ILLEGAL = {"choice": [["ante", "everything"], ["done"]]}
ORDER = 2**252 + 27742317777372353535851937790883648493


@pytest.fixture
def pair():
    """Bob is to ante."""
    return Pair().play(until=at_ante(BOB))


def assert_misfit(pair, record):
    before = pair.log(ALICE)
    with pytest.raises(Misfit):
        pair.referees[ALICE].receive(record)
    assert pair.log(ALICE) == before
    report = verify_records([*pair.referees[ALICE].records(), record])
    assert blame(report) == ("damaged", None, None)


def test_a_legal_entry_made_the_forgers_way_is_accepted(pair):
    assert judged(pair, ALICE, entry(pair, BOB, PASS)).verdict == "unfinished"


@pytest.mark.parametrize(
    "change",
    [
        {"match": bytes(32)},
        {"step": 0},
        {"step": -1},
        {"step": 500},
        {"step": True},
        {"step": "9"},
        {"seat": ALICE},
        {"seat": 2},
        {"seat": -1},
        {"seat": True},
        {"digest": bytes(32)},
        {"digest": b""},
        {"contents": "a string"},
        {"contents": None},
    ],
    ids=lambda change: str(change)[:14],
)
def test_the_envelope_is_checked_before_the_payload(pair, change):
    body = replace(entry(pair, BOB, ILLEGAL).envelope, **change).encode()
    assert_misfit(pair, Record.sign(Kind.ENTRY, body, pair.keys[BOB], FORMAT_1.tags))


@pytest.mark.parametrize("body", [pack(5), pack([1, 2, 3, 4]), pack([0] * 6)], ids=len)
def test_a_signed_body_that_is_no_envelope_blames_nobody(pair, body):
    assert_misfit(pair, Record.sign(Kind.ENTRY, body, pair.keys[BOB], FORMAT_1.tags))


@pytest.mark.parametrize("kind", [Kind.ENTRY, Kind.RESIGNATION])
def test_step_zero_is_not_the_last_step(pair, kind):
    assert_misfit(pair, forge(pair, BOB, b"", kind, step=0))


def test_an_entry_cannot_be_slipped_into_a_step_that_did_not_ask_its_seat():
    pair = Pair().play(until=at_ante(ALICE))
    step = pair.referees[BOB].lockstep.step
    assert_misfit(pair.play(until=at_seal), entry(pair, BOB, {"seal": bytes(32)}, step=step))


def test_an_illegal_move_in_anothers_name_blames_nobody(pair):
    assert_misfit(
        pair,
        Record.sign(Kind.ENTRY, entry(pair, BOB, ILLEGAL).body, pair.keys[ALICE], FORMAT_1.tags),
    )


def test_an_entry_out_of_turn_blames_nobody():
    pair = Pair().play(until=at_ante(ALICE))
    assert_misfit(pair, entry(pair, BOB, PASS))


@pytest.mark.parametrize("kind", [Kind.ENTRY, Kind.CLOSING, Kind.HELLO])
def test_an_honest_resignation_cannot_be_relabelled(pair, kind):
    assert_misfit(pair, replace(pair.resign(BOB), kind=kind))


def test_a_signature_cannot_be_respelled(pair):
    honest = pair.act(BOB)
    s = int.from_bytes(honest.signature[32:], "little") + ORDER
    assert_misfit(pair, replace(honest, signature=honest.signature[:32] + s.to_bytes(32, "little")))


def test_a_signature_that_only_some_libraries_accept_is_refused(pair):
    assert_misfit(pair, signed_again(pair.keys[BOB], entry(pair, BOB, PASS), nonce=0))


def test_one_entry_under_two_signatures_is_not_two_histories(pair):
    first = entry(pair, BOB, PASS)
    second, referee = signed_again(pair.keys[BOB], first, nonce=7), pair.referees[ALICE]
    assert [referee.receive(first), referee.receive(second)] == [True, False]
    assert_misfit(pair, evidence(first, second))
    assert pair.referees[BOB].receive(second)
    assert two_histories(pair.referees) is None


def test_contents_over_a_mebibyte_do_not_fit_and_those_within_it_are_judged(pair):
    assert_misfit(pair, forge(pair, BOB, bytes(2**20 + 1)))
    assert blame(judged(pair, ALICE, forge(pair, BOB, bytes(2**20)))) == ("foul", BOB, ALICE)


def test_an_illegal_move_is_kept_as_the_last_record_and_loses(pair):
    step, cheat = pair.referees[BOB].lockstep.step, entry(pair, BOB, ILLEGAL)
    report = judged(pair, ALICE, cheat)
    assert blame(report) == ("foul", BOB, ALICE)
    assert report.reason.startswith(f'Bob fouled at step {step}: "ante everything" is not')
    assert pair.log(ALICE).endswith(cheat.encode())
    assert pair.act(ALICE) is None
    assert not pair.referees[ALICE].receive(entry(pair, BOB, PASS))


@pytest.mark.parametrize(
    ("payload", "rule"),
    [
        ({"choice": []}, "incomplete"),
        ({"choice": [["ante", "power"]]}, "incomplete"),
        ({"choice": [["pass"], ["pass"]]}, "after its last pick"),
        ({"choice": [["ante", "power"], ["ante", "guard"], ["done"]]}, "costs 2 Force"),
        ({"choice": [[]]}, "not a legal move"),
        ({"choice": [[b"pass"]]}, "words and numbers"),
        ({"choice": [[["pass"]]]}, "words and numbers"),
        ({"choice": ["pass"]}, "wrong type"),
        ({"choice": None}, "wrong type"),
        ({**PASS, "note": "hi"}, "exactly"),
        ({"seal": bytes(32)}, "exactly"),
        ({}, "exactly"),
        ([], "wrong type"),
    ],
)
def test_every_fault_in_a_payload_is_a_foul(pair, payload, rule):
    report = judged(pair, ALICE, entry(pair, BOB, payload))
    assert blame(report) == ("foul", BOB, ALICE)
    assert rule in report.reason


@pytest.mark.parametrize(
    "contents",
    [b"", b"\xc1", b"\x91" * 5000, b"\xdd\xff\xff\xff\xff", pack(1.5), pack([1, 2, 3])],
    ids=["empty", "junk", "deep", "vast", "float", "three items"],
)
def test_undecodable_contents_are_a_foul(pair, contents):
    assert blame(judged(pair, ALICE, forge(pair, BOB, contents))) == ("foul", BOB, ALICE)


def test_a_legal_move_in_a_padded_encoding_is_a_foul(pair):
    contents = pack([pair.referees[BOB].lockstep.checkpoint, PASS])
    padded = contents.replace(b"\xa4pass", b"\xd9\x04pass")
    assert "not canonical" in judged(pair, ALICE, forge(pair, BOB, padded)).reason


def test_a_wrong_checkpoint_is_a_foul(pair):
    report = judged(pair, ALICE, forge(pair, BOB, pack([bytes(32), PASS])))
    assert blame(report) == ("foul", BOB, ALICE)
    assert "checkpoint" in report.reason


def test_true_is_not_a_move_of_one_space():
    def moves_of_one(referee):
        question = referee.lockstep.question(BOB)
        return [move for move in question.moves(()) if move[-1] == 1] if question else []

    pair = Pair().play(until=moves_of_one)
    verb, _ = moves_of_one(pair.referees[BOB])[0]
    report = judged(pair, ALICE, entry(pair, BOB, {"choice": [[verb, True]]}))
    assert blame(report) == ("foul", BOB, ALICE)


@pytest.mark.parametrize("cheat", [ALICE, BOB])
@pytest.mark.parametrize("victim_has_moved", [False, True])
def test_a_foul_in_a_step_for_both_needs_no_other_entry(cheat, victim_has_moved):
    pair, victim = Pair().play(until=at_seal), 1 - cheat
    if victim_has_moved:
        pair.act(victim)
    report = judged(pair, victim, entry(pair, cheat, {"seal": b"short"}))
    assert blame(report) == ("foul", cheat, victim)


@pytest.mark.parametrize("extra", [b"\0", b"junk" * 100, b"\xff" * 4], ids=len)
def test_nothing_added_after_a_foul_lets_the_cheat_escape(pair, extra):
    report = judged(pair, ALICE, entry(pair, BOB, ILLEGAL))
    assert verify_bytes(pair.log(ALICE) + extra) == report


@pytest.mark.parametrize("seat", [ALICE, BOB])
def test_either_seats_lone_entry_may_end_a_log(seat):
    pair = Pair().play(until=at_seal)
    report = judged(pair, 1 - seat, pair.act(seat))
    assert (*blame(report), report.waiting_for) == ("unfinished", None, None, [1 - seat])
    assert f"waiting for {('Bob', 'Alice')[seat]}. Nobody is to blame." in report.reason
    assert not pair.referees[1 - seat].is_awaited(pair.referees[seat].half_step[seat])


def test_a_repeated_entry_changes_nothing_in_a_live_match(pair):
    record = pair.act(BOB)
    assert [pair.referees[ALICE].receive(record) for _ in range(2)] == [True, False]
    assert pair.log(ALICE) == pair.log(BOB)


def test_a_file_is_read_no_further_than_a_repeated_record(pair):
    *earlier, last = pair.referees[ALICE].records()
    report = verify_records([*earlier, last, last, entry(pair, BOB, ILLEGAL)])
    assert blame(report) == ("damaged", None, None)


def test_our_own_illegal_move_is_never_signed(pair):
    before = pair.log(BOB)
    for seat, answer in ((BOB, (("ante", "everything"), ("done",))), (ALICE, (("pass",),))):
        with pytest.raises(OwnMistake):
            pair.signers[seat].answer(answer)
        assert pair.log(seat) == before


def test_our_own_illegal_choice_is_never_sealed():
    pair = Pair()
    with pytest.raises(OwnMistake, match="not a legal move"):
        pair.signers[BOB].answer((("fighter", "nobody"),))


def test_we_never_sign_a_step_twice_or_answer_what_was_not_asked():
    pair = Pair().play(until=at_opening)
    with pytest.raises(OwnMistake, match="nothing was asked"):
        pair.signers[BOB].draft((("pass",),))
    pair.act(BOB)
    with pytest.raises(OwnMistake):
        pair.signers[BOB].draft(None)


def test_only_the_awaited_entry_is_worth_checking_early(pair):
    referee, before = pair.referees[ALICE], pair.log(ALICE)
    others = [
        entry(pair, ALICE, PASS),
        entry(pair, BOB, PASS, step=500),
        entry(pair, BOB, PASS, digest=bytes(32)),
        forge(pair, BOB, b"", Kind.RESIGNATION),
    ]
    assert not any(map(referee.is_awaited, others))
    honest = entry(pair, BOB, PASS)
    for record in (entry(pair, BOB, ILLEGAL), replace(honest, signature=bytes(64))):
        assert referee.is_awaited(record)
        referee.rehearse(record)
    assert pair.log(ALICE) == before
    assert judged(pair, ALICE, honest).verdict == "unfinished"


def test_the_rule_in_a_report_cannot_steer_the_terminal(pair):
    referee = pair.referees[ALICE]
    referee.receive(entry(pair, BOB, ILLEGAL))
    referee.foul = referee.foul._replace(rule="a card\x1b[2J")
    assert "a card?[2J" in report_on(referee).reason


def test_a_closing_before_the_end_blames_nobody(pair):
    assert_misfit(pair, forge(pair, BOB, pack({"winner": BOB}), Kind.CLOSING))


def test_a_result_stands_though_the_loser_never_countersigns():
    pair = Pair().play(until=at_result)
    winner = pair.referees[0].result.winner
    pair.act(winner)
    report = verify_bytes(pair.log(winner))
    assert (*blame(report), report.countersigned) == ("valid", None, winner, False)


def test_an_entry_after_the_end_blames_nobody():
    pair = Pair().play(until=at_result)
    for seat in (ALICE, BOB):
        assert_misfit(pair, entry(pair, seat, PASS))


def test_a_closing_counts_only_under_its_own_kind_and_step_and_only_once():
    pair = Pair().play(until=at_result)
    closing = pair.act(BOB)
    contents, step = closing.envelope.contents, closing.envelope.step
    assert_misfit(pair, forge(pair, BOB, contents, Kind.HELLO))
    assert_misfit(pair, forge(pair, BOB, contents, Kind.CLOSING, step=step + 1))
    assert [pair.referees[ALICE].receive(closing) for _ in range(2)] == [True, False]


def test_a_winners_false_closing_does_not_hand_the_loser_the_match():
    pair = Pair().play(until=at_result)
    winner = pair.referees[0].result.winner
    report = judged(pair, 1 - winner, forge(pair, winner, b"", Kind.CLOSING))
    assert blame(report) == ("foul", winner, winner)


@pytest.mark.parametrize("liar", [ALICE, BOB])
@pytest.mark.parametrize("lie", [lambda winner: 1 - winner, bool, lambda winner: None])
def test_a_false_closing_is_a_foul_that_leaves_the_result_standing(liar, lie):
    pair = Pair().play(until=at_result)
    winner = pair.referees[0].result.winner
    pair.act(1 - liar)
    report = judged(pair, 1 - liar, forge(pair, liar, pack({"winner": lie(winner)}), Kind.CLOSING))
    assert (*blame(report), report.countersigned) == ("foul", liar, winner, False)
