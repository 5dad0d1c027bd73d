"""An arbiter's forfeit: when it can be made, when it fits, and what outranks or undoes it."""

import json
from dataclasses import replace

import pytest
from cryptography.exceptions import InvalidSignature

from facedown.cli.main import run
from facedown.engines.battlecon import rules
from facedown.engines.game import Unsupported
from facedown.protocol.encoding import pack, unpack
from facedown.protocol.errors import Malformed, Misfit, OwnMistake
from facedown.protocol.header import Arbiter, Terms
from facedown.protocol.records import Kind, Record, evidence
from facedown.protocol.referee import Referee
from facedown.protocol.safe_text import fingerprint
from facedown.protocol.signer import late_seat, sign_forfeit
from facedown.protocol.verify.compare_copies import ruling

from support import second_reader
from support.forgery import (
    ALICE,
    ARBITER,
    ARBITER_KEY,
    BOB,
    at_ante,
    at_result,
    at_seal,
    at_step,
    entry,
    forfeit_against,
    forge,
    twin_of,
    verify_records,
    with_arbiter,
)
from support.pair import Pair, log_of, terms_for, verify_bytes

# Each is a verdict, the winner and the seat that was ruled late.
BOB_FORFEITS, UNFINISHED = ("valid", ALICE, BOB), ("unfinished", None, None)


@pytest.fixture(autouse=True)
def _one_beat(monkeypatch):
    monkeypatch.setattr(rules, "BEATS", 1)


def arbitrated(until, seed=0):
    return Pair(seed, with_arbiter()).play(until)


def copy_of(referee):
    copy = Referee(referee.header)
    for record in [*referee.records()][2:]:
        copy.receive(record)
    return copy


def ruled_late(pair):
    """The arbiter's copy of Alice's match, after its forfeit. Neither seat has heard of that."""
    arbiter = copy_of(pair.referees[ALICE])
    sign_forfeit(arbiter, ARBITER, [])
    return arbiter


def bob_is_about_to_win():
    """Only his last entry is missing."""
    for seed in range(100):
        whole = arbitrated(at_result, seed).referees[ALICE]
        if whole.result.winner == BOB and BOB in whole.steps[-1]:
            pair = arbitrated(at_step(len(whole.steps)), seed)
            pair.act(ALICE)
            pair.deliver(BOB)
            return pair
    raise AssertionError("no such match")


def outcome(report):
    return report.verdict, report.winner, report.forfeit


@pytest.fixture
def together(tmp_path, capsys):
    """What `verify` says of each list of records beside the others, in either order."""

    def reports(paths):
        run(["verify", *map(str, paths), "--json"])
        return [*map(json.loads, capsys.readouterr().out.splitlines())]

    def verify(*copies):
        paths = [tmp_path / f"{number}.fdlog" for number in range(len(copies))]
        for path, records in zip(paths, copies, strict=True):
            path.write_bytes(log_of(records))
        verify.reports = reports(paths)
        assert reports(paths[::-1]) == verify.reports[::-1]
        return [(each["verdict"], each["winner"], each["forfeit"]) for each in verify.reports]

    return verify


# The term


def test_a_plain_match_has_no_such_term_and_no_such_fields():
    pair = Pair()
    terms = unpack(pair.header.records[0].body)["terms"]
    assert terms.keys() == {"game", "rules", "options", "clock", "cards"}
    report = verify_bytes(pair.log())
    assert (report.forfeit, report.arbiter) == (None, None)


@pytest.mark.parametrize("limit", [5_000, 30 * 24 * 3600 * 1000])
def test_the_term_is_read_back(limit):
    terms = with_arbiter(limit=limit)
    assert terms.as_map()["arbiter"] == {"key": ARBITER_KEY, "limit": limit}
    assert Pair(terms=terms).header.terms.arbiter == terms.arbiter


@pytest.mark.parametrize(
    "term",
    [
        None,
        [ARBITER_KEY, 5_000],
        {"key": ARBITER_KEY},
        {"key": ARBITER_KEY, "limit": 4_999},
        {"key": ARBITER_KEY, "limit": 2_592_000_001},
        {"key": ARBITER_KEY, "limit": "2m"},
        {"key": ARBITER_KEY, "limit": 5_000, "league": b""},
        {"key": (1).to_bytes(32, "little"), "limit": 5_000},
        {"key": b"short", "limit": 5_000},
    ],
)
def test_any_other_term_is_unsupported(term):
    with pytest.raises(Unsupported):
        Terms.read(terms_for().as_map() | {"arbiter": term})


@pytest.mark.parametrize("seat", [ALICE, BOB])
def test_a_player_cannot_be_the_arbiter(seat):
    own = Pair().keys[seat].public_key().public_bytes_raw()
    with pytest.raises(Malformed, match="same key as a seat"):
        Pair(terms=replace(terms_for(), arbiter=Arbiter(own, 5_000)))


# Making one


def test_a_seat_is_timed_only_while_it_alone_owes_an_entry():
    pair = arbitrated(at_seal)
    referee = pair.referees[ALICE]
    assert late_seat(referee, []) is None
    with pytest.raises(OwnMistake):
        sign_forfeit(referee, ARBITER, [])
    pair.act(ALICE)
    assert late_seat(referee, []) == BOB
    pair.play(at_result)
    assert not referee.both_closed
    assert late_seat(referee, []) is None  # the result stands without a closing


def test_no_second_forfeit_is_signed_while_one_stands():
    with pytest.raises(OwnMistake):
        sign_forfeit(ruled_late(arbitrated(at_ante(BOB))), ARBITER, [])


def test_only_the_named_arbiter_signs():
    pair, plain = arbitrated(at_ante(BOB)), Pair().play(at_ante(BOB))
    assert late_seat(plain.referees[ALICE], []) is None
    for referee, key in ((pair.referees[ALICE], pair.keys[ALICE]), (plain.referees[0], ARBITER)):
        with pytest.raises(OwnMistake, match="does not name this key"):
            sign_forfeit(referee, key, [])


def test_a_seat_that_resigned_to_its_opponent_alone_gets_no_forfeit():
    pair = arbitrated(at_step(1))
    resignation = forge(pair, ALICE, b"", Kind.RESIGNATION)
    arbiter = pair.play(at_ante(BOB)).referees[ALICE]
    assert not arbiter.receive(resignation)  # void here, yet Bob may have closed over it
    assert late_seat(arbiter, [resignation]) is None
    assert late_seat(arbiter, [forge(pair, BOB, b"", Kind.RESIGNATION)]) == BOB


# A forfeit


@pytest.mark.parametrize("until", [at_ante(BOB), at_seal], ids=["his step", "a step for both"])
def test_a_forfeit_wins_and_both_seats_close_over_it(until):
    pair = arbitrated(until)
    pair.act(ALICE)
    pair.deliver(BOB)
    arbiter = ruled_late(pair)
    assert outcome(verify_records(arbiter.records())) == BOB_FORFEITS
    pair.act(BOB)  # too late
    for referee in pair.referees:
        assert referee.receive(arbiter.forfeit.record)
        assert not referee.receive(arbiter.forfeit.record)
    assert pair.act(BOB) is None  # Alice might be playing on
    assert pair.act(ALICE).kind is Kind.CLOSING  # which crosses his entry
    log = pair.play().log(ALICE)
    assert log == pair.log(BOB)
    report, second = verify_bytes(log), second_reader.read_log(log)
    assert (*outcome(report), report.countersigned) == (*BOB_FORFEITS, True)
    assert (report.arbiter, report.steps) == (ARBITER_KEY.hex(), arbiter.forfeit.step - 1)
    assert (second.arbiter, second.late) == (ARBITER_KEY, BOB)
    assert second.closings == [(seat, {"winner": ALICE}) for seat in (ALICE, BOB)]
    assert pair.signers[BOB].resign() is None


def test_verify_and_replay_say_whose_word_it_rests_on(tmp_path, capsys):
    arbiter = ruled_late(arbitrated(at_ante(BOB)))
    (log := tmp_path / "a.fdlog").write_bytes(log_of(arbiter.records()))
    rests = "This rests on the arbiter's word that Bob did not move in time"
    for command in (["verify"], ["replay", "--all"]):
        assert run([*command, str(log)]) == 0
        text = " ".join(capsys.readouterr().out.split())
        assert f"Alice wins by forfeit. {rests} at step {arbiter.forfeit.step}." in text
        assert f", ruled late Arbiter: key {fingerprint(ARBITER_KEY.hex())}" in text
    assert run(["replay", str(log), "--html", str(page := tmp_path / "a.html")]) == 0
    assert "By forfeit. This rests on the arbiter" in page.read_text(encoding="utf-8")


def test_a_forfeit_does_not_show_that_the_host_played():
    """Anyone can answer an old hello, and the arbiter may be in on it."""
    pair = arbitrated(at_step(1))
    pair.act(BOB)
    sign_forfeit(pair.referees[BOB], ARBITER, [])
    report = verify_bytes(pair.log(BOB))
    assert (*outcome(report), report.keys[ALICE]) == ("valid", BOB, ALICE, None)


def false_forfeits(pair):
    referee = pair.referees[ALICE]
    true, step = forfeit_against(BOB, referee), len(referee.steps) + 1
    elsewhere = arbitrated(at_ante(BOB), seed=1).referees[ALICE]
    as_resignation = Record.sign(Kind.RESIGNATION, true.body, ARBITER, referee.tags)
    return {
        "the winner's key": forfeit_against(BOB, referee, pair.keys[ALICE]),
        "the late seat's key": forfeit_against(BOB, referee, pair.keys[BOB]),
        "no signature": replace(true, signature=bytes(64)),
        "another kind's signature": replace(as_resignation, kind=Kind.FORFEIT),
        "passed off as a resignation": replace(true, kind=Kind.RESIGNATION),
        "turned on the other seat": replace(true, body=replace(true.envelope, seat=0).encode()),
        "another match": forfeit_against(BOB, elsewhere),
        "an earlier step": forfeit_against(BOB, referee, step=step - 1),
        "a later step": forfeit_against(BOB, referee, step=step + 1),
        "another fork": forfeit_against(BOB, referee, digest=bytes(32)),
        "contents": forfeit_against(BOB, referee, contents=b"!"),
        "a seat that is not asked": forfeit_against(ALICE, referee),
        "no envelope": Record.sign(Kind.FORFEIT, b"junk", ARBITER, referee.tags),
        "as evidence": evidence(true, forfeit_against(BOB, referee, contents=b"!")),
    }


def test_a_false_forfeit_does_not_fit_and_blames_nobody(together):
    pair = arbitrated(at_ante(BOB))
    referee, sound = pair.referees[ALICE], [*pair.referees[ALICE].records()]
    for name, record in false_forfeits(pair).items():
        with pytest.raises(Misfit):
            referee.receive_live(record)
        assert ([*referee.records()], referee.forfeits) == (sound, []), name
        report = verify_records([*sound, record])
        assert (*outcome(report), report.offender) == ("damaged", None, None, None), name
        if name != "a seat that is not asked":  # which only the rules can tell
            with pytest.raises((second_reader.Misfit, InvalidSignature)):
                second_reader.read_log(log_of([*sound, record]))
    forged = [*sound, false_forfeits(pair)["the winner's key"]]
    assert together(sound, forged) == [UNFINISHED, ("damaged", None, None)]


def test_a_forfeit_does_not_fit_a_plain_match_a_step_that_both_owe_or_a_finished_game():
    for pair in (Pair().play(at_ante(BOB)), arbitrated(at_seal), arbitrated(at_result)):
        with pytest.raises(Misfit):
            pair.referees[ALICE].receive(forfeit_against(BOB, pair.referees[ALICE]))


def test_the_records_before_a_forfeit_must_be_in_order():
    records = [*ruled_late(arbitrated(at_ante(BOB))).records()]
    records[2:4] = records[3], records[2]
    assert "out of order" in verify_records(records).reason


# What follows one


def test_the_late_seat_cannot_move_its_way_out(together):
    pair = bob_is_about_to_win()
    arbiter = ruled_late(pair)
    forfeited, late = [*arbiter.records()], pair.act(BOB)
    closing, bobs = pair.act(BOB), [*pair.referees[BOB].records()]
    assert outcome(verify_records(bobs)) == ("valid", BOB, None)
    assert outcome(verify_records([*forfeited, late, closing])) == BOB_FORFEITS
    assert outcome(verify_records([*bobs, arbiter.forfeit.record])) == BOB_FORFEITS
    assert together(forfeited, bobs) == [BOB_FORFEITS] * 2
    assert arbiter.receive(late)
    assert [*arbiter.records()] == forfeited


def test_nor_can_it_hide_behind_a_harmless_foul(together):
    pair = bob_is_about_to_win()
    arbiter = ruled_late(pair)
    late, false = pair.act(BOB), forge(pair, BOB, pack({"winner": None}), Kind.CLOSING)
    bobs = [*pair.referees[BOB].records(), false]
    assert outcome(verify_records(bobs)) == ("foul", BOB, None)
    assert together([*arbiter.records()], bobs) == [BOB_FORFEITS, ("foul", ALICE, None)]
    assert arbiter.receive(late)
    assert not arbiter.receive(false)
    assert outcome(verify_records(arbiter.records())) == BOB_FORFEITS


def test_the_winners_later_entry_makes_it_void(together):
    pair = arbitrated(at_ante(BOB))
    arbiter = ruled_late(pair)
    forfeited, step = [*arbiter.records()], arbiter.forfeit.step
    played = [*pair.play(lambda r: r.last_entry[ALICE] > step).referees[ALICE].records()]
    later = played[len(forfeited) - 1 :]
    assert outcome(verify_records([*forfeited, *later])) == UNFINISHED
    assert together(forfeited, played) == [UNFINISHED] * 2
    assert together.reports[0]["reason"].startswith("Another copy of this match overrules")
    assert all(map(arbiter.receive, later))
    assert [*arbiter.records()] == played
    whole = [*pair.play().referees[ALICE].records()]
    assert together(forfeited, whole) == [("valid", pair.referees[0].result.winner, None)] * 2


def test_the_winners_resignation_makes_it_void(together):
    pair = arbitrated(at_ante(BOB))
    forfeited, resignation = [*ruled_late(pair).records()], pair.resign(ALICE)
    resigned, bob_wins = [*pair.referees[ALICE].records()], ("valid", BOB, None)
    assert outcome(verify_records([*forfeited, resignation])) == bob_wins
    assert outcome(verify_records([*resigned, forfeited[-1]])) == bob_wins
    assert together(forfeited, resigned) == [bob_wins] * 2


def test_a_resignation_that_is_void_leaves_it_standing_in_either_order():
    pair = bob_is_about_to_win()
    first, second = ruled_late(pair), ruled_late(pair)
    crossing = [pair.resign(ALICE), pair.act(BOB)]
    for arbiter, records in ((first, crossing), (second, crossing[::-1])):
        for record in records:
            arbiter.receive(record)
        assert outcome(verify_records(arbiter.records())) == BOB_FORFEITS


def test_the_winners_closing_of_another_result_makes_it_void(together):
    pair = bob_is_about_to_win()
    forfeited, late = [*ruled_late(pair).records()], pair.act(BOB)
    pair.deliver(ALICE)
    closing, bob_wins = pair.act(ALICE), ("valid", BOB, None)
    assert outcome(verify_records([*forfeited, late, closing])) == bob_wins
    assert together(forfeited, [*pair.referees[ALICE].records()]) == [bob_wins] * 2


@pytest.mark.parametrize("hears_first", ["forfeit", "resignation"])
def test_a_forfeit_that_crosses_the_late_seats_resignation_ends_in_one_log(hears_first):
    pair = arbitrated(at_ante(BOB))
    forfeit = ruled_late(pair).forfeit.record
    pair.resign(BOB)
    pair.referees[BOB].receive(forfeit)
    if hears_first == "resignation":
        pair.deliver(ALICE)
        pair.act(ALICE)
    pair.referees[ALICE].receive(forfeit)
    assert pair.play().log(ALICE) == pair.log(BOB)
    report = verify_bytes(pair.log())
    assert (report.winner, report.countersigned) == (ALICE, True)
    assert report.reason.startswith(f"Alice wins by {hears_first}.")


def test_the_late_seats_closing_alone_does_not_stop_a_winner_who_plays_on():
    pair = arbitrated(at_ante(BOB))
    arbiter = ruled_late(pair)
    held, step = len([*arbiter.records()]) - 1, arbiter.forfeit.step
    body = arbiter.envelope(BOB, arbiter.closing_contents()).encode()
    assert arbiter.receive(Record.sign(Kind.CLOSING, body, pair.keys[BOB], arbiter.tags))
    played = [*pair.play(lambda r: r.last_entry[ALICE] > step).referees[ALICE].records()]
    assert all(map(arbiter.receive, played[held:]))
    assert [*arbiter.records()] == played


def test_once_both_have_closed_over_it_a_match_takes_nothing_but_a_foul():
    pair = arbitrated(at_ante(BOB))
    forfeit, late = ruled_late(pair).forfeit.record, entry(pair, BOB, {"choice": [["pass"]]})
    resignation = forge(pair, ALICE, b"", Kind.RESIGNATION)
    for referee in pair.referees:
        referee.receive(forfeit)
    referee = pair.play().referees[BOB]
    assert not referee.receive(late)
    assert not referee.receive(resignation)
    assert referee.countersigned
    assert referee.receive(twin_of(pair, referee.steps[0][ALICE]))
    assert outcome(verify_records(referee.records())) == ("foul", BOB, None)


# Its rank


@pytest.mark.parametrize("foul", ["two histories", "a false closing", "an illegal entry"])
@pytest.mark.parametrize("seat", [ALICE, BOB])
def test_a_foul_outranks_it(together, foul, seat):
    pair = arbitrated(at_seal)
    illegal = entry(pair, seat, {})
    without = [*pair.referees[ALICE].records()]
    pair.act(ALICE)
    arbiter = ruled_late(pair)
    forfeited = [*arbiter.records()]
    false = arbiter.envelope(seat, pack({"winner": BOB})).encode()
    record = {
        "two histories": twin_of(pair, arbiter.steps[0][seat]),
        "a false closing": Record.sign(Kind.CLOSING, false, pair.keys[seat], arbiter.tags),
        "an illegal entry": illegal,
    }[foul]
    assert arbiter.receive(record)
    fouled = ("foul", 1 - seat, None)
    assert outcome(verify_records(arbiter.records())) == fouled
    assert together(forfeited, [*arbiter.records()]) == [fouled] * 2
    assert together(forfeited, [*without, illegal]) == [fouled] * 2


def test_a_losers_closing_outranks_it_and_it_outranks_a_resignation():
    pair = arbitrated(at_ante(BOB))
    forfeited = ruled_late(pair)
    pair.resign(BOB)
    resigned = copy_of(pair.referees[BOB])
    conceded = pair.play().referees[BOB]
    assert ruling([resigned, forfeited]) is forfeited
    assert ruling([forfeited, conceded]) is conceded


def test_a_prefix_is_no_conflict(together):
    forfeited = [*ruled_late(arbitrated(at_ante(BOB))).records()]
    assert together(forfeited, forfeited[:-1]) == [BOB_FORFEITS, UNFINISHED]


def test_a_void_forfeit_is_no_rival_to_a_later_one(together):
    pair = arbitrated(at_ante(BOB))
    first = ruled_late(pair)
    step, referee = first.forfeit.step, pair.referees[BOB]
    pair.play(lambda r: r.last_entry[ALICE] > step and ALICE in r.waiting_for)
    pair.act(BOB)
    referee.receive(first.forfeit.record)
    sign_forfeit(referee, ARBITER, [])
    assert together([*first.records()], [*referee.records()]) == [("valid", BOB, ALICE)] * 2


def rivals():
    """Each seat's own copy of a step for both, with a forfeit against the other."""
    pair = arbitrated(at_seal)
    for seat, referee in enumerate(pair.referees):
        pair.act(seat)
        sign_forfeit(referee, ARBITER, [])
    pair.wires[ALICE].clear()
    return pair


def test_forfeits_against_both_seats_cancel_out_and_name_the_arbiter(together):
    pair = rivals()
    alices, bobs = ([*referee.records()] for referee in pair.referees)
    named = f"The arbiter, key {fingerprint(ARBITER_KEY.hex())}, signed forfeits against both"
    assert together(alices, bobs) == [UNFINISHED] * 2
    assert all(named in report["reason"] for report in together.reports)
    referee = pair.referees[ALICE]
    assert all(map(referee.receive, bobs[-2:]))
    for records in ([*alices, *bobs[-2:]], referee.records()):
        report = verify_records(records)
        assert (outcome(report), report.offender) == (UNFINISHED, None)
        assert named in report.reason
    pair.resign(ALICE)  # which makes her own void, and leaves his
    assert outcome(verify_records(referee.records())) == ("valid", BOB, ALICE)


def test_a_seat_that_closed_over_its_own_forfeit_cannot_use_a_rival(together):
    pair = rivals()
    alices = pair.referees[ALICE]
    pair.act(ALICE)
    body = alices.envelope(BOB, alices.closing_contents()).encode()
    alices.receive(Record.sign(Kind.CLOSING, body, pair.keys[BOB], alices.tags))
    assert together(*([*each.records()] for each in pair.referees)) == [BOB_FORFEITS] * 2
