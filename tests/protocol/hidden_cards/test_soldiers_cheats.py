"""Bob runs a modified client. Each cheat is a foul at its own step, live and in Alice's log."""

from dataclasses import replace
from functools import cache

import pytest

from facedown.engines.cardsets.card_set import MAX_KINDS, MAX_SET_BYTES
from facedown.engines.cardsets.deck_choice import list_answer
from facedown.engines.questions import DONE, PASS
from facedown.protocol.encoding import pack
from facedown.protocol.header import guest_hello, host_hello
from facedown.protocol.proofs import group
from facedown.protocol.proofs.mix import Mixing, prove_mix
from facedown.protocol.steps.cards import CountCards, MixZones, ShowCards, TurnOver
from facedown.protocol.steps.choices import Flip, Opening
from facedown.protocol.steps.lists import ProveList

from support.cheats import (
    DECK,
    SET,
    SET_DATA,
    STARTER,
    TERMS,
    Match,
    at_arsenal,
    at_draft,
    at_mulligan,
    sort_of,
)
from support.forgery import ALICE, BOB, blame, entry, judged, verify_records
from support.pair import Pair
from support.second_prover import P, Q

BLUFF, DIG = [("bluff",)], ("dig",)
HAND, HIS_DECK = (BOB, "hand"), (BOB, "deck")


def caught(match, payload, rule):
    match.deliver(ALICE)
    step = match.lockstep().step
    assert match.referees[ALICE].foul is None
    report = judged(match, ALICE, entry(match, BOB, payload))
    assert blame(report) == ("foul", BOB, ALICE)
    assert f"Bob fouled at step {step}: " in report.reason
    assert rule in report.reason


def slots(match, zone):
    return match.lockstep().slots.piles.cards(zone)


def sealed_deck(match, answer):
    match.answer(ALICE, *STARTER)
    match.sign(BOB, match.payload(BOB, *answer))
    return match.until(ProveList)


def test_a_fourth_copy_in_the_deck():
    match = Match()
    vault = match.signers[BOB].vault
    honest = vault.mixing

    def with_the_first_card_again(size, first=()):
        mixing = honest(size, first)
        return replace(mixing, order=[*first[:39], 0, *mixing.order[40:]]) if first else mixing

    vault.mixing = with_the_first_card_again
    payload = sealed_deck(match, STARTER).payload(BOB)
    listed = group.read_points(payload["mix"][: 32 * 40])
    assert [face.kind for face in vault.faces(listed)].count(0) == 4
    caught(match, payload, "only the cards allowed")


def test_too_few_soldiers_in_the_deck():
    match = sealed_deck(Match(), list_answer(SET, DECK | {"Soldier A": 2, "Trick C": 2}))
    caught(match, match.payload(BOB), "a deck needs 15 soldiers")


def test_a_deck_of_the_wrong_size():
    match = sealed_deck(Match(), list_answer(SET, DECK | {"Trick C": 0}))
    caught(match, match.payload(BOB), "a deck of 39 cards")


def test_a_legal_deck_other_than_the_one_sealed():
    match = Match()
    vault = match.signers[BOB].vault
    match.payload(BOB, *list_answer(SET, DECK | {"Trick C": 0, "Guard A": 1}))
    other = vault.fresh["list"]
    sealed_deck(match, STARTER)
    vault.openings["list"] = other | {"salt": vault.openings["list"]["salt"]}
    caught(match, match.payload(BOB), "the opened deck is not the one that was sealed")


def test_a_card_swapped_in_the_decks_second_mix():
    match = sealed_deck(Match(), STARTER)
    payload = match.payload(BOB)
    listed = group.read_points(payload["mix"][: 32 * 40])
    caught(match, payload | {"again": false_mix(match, listed, "swapped")}, "the same cards")


def false_mix(match, inputs, how):
    vault = match.signers[BOB].vault
    mixing = vault.mixing(len(inputs))
    if how == "duplicated":
        mixing = Mixing([mixing.order[1], *mixing.order[1:]], mixing.blinds)
    outputs = mixing.outputs(inputs)
    if how == "swapped":
        guard = vault.slots.could_hold(BOB)[SET.kinds["Guard A"]]
        outputs[0] = group.add(vault.slots.point(guard), group.times_base(mixing.blinds[0]))
    return prove_mix(match.lockstep().place(BOB), inputs, outputs, mixing, vault.entropy)


@pytest.mark.parametrize("how", ["swapped", "duplicated"])
def test_a_false_mix_of_the_hand(how):
    match = at_arsenal()
    mix = false_mix(match, slots(match, HAND), how)
    caught(match, match.payload(BOB, PASS) | {"mix": mix}, "the same cards")


def test_a_false_shuffle_after_a_mulligan():
    match = at_mulligan().both([PASS], [("mulligan",)]).until(MixZones)
    mix = false_mix(match, slots(match, HIS_DECK), "duplicated")
    caught(match, {"mixes": [mix]}, "the same cards")


def test_a_missing_mix():
    caught(at_arsenal(), {"seal": bytes(32)}, "due a shuffle")


def test_an_unwanted_mix():
    match = at_draft()
    mix = false_mix(match, slots(match, HAND), "honestly")
    caught(match, {"seal": bytes(32), "mix": mix}, "none is due")


@pytest.mark.parametrize("change", [{"step": 1}, {"seat": ALICE}, {"match": b"m" * 32}], ids=str)
def test_a_proof_of_the_same_slots_made_for_another_place(change):
    match = at_arsenal()
    vault, hand = match.signers[BOB].vault, slots(match, HAND)
    mix, _ = vault.mix(replace(match.lockstep().place(BOB), **change), hand, vault.mixing(7))
    caught(match, {"seal": bytes(32), "mix": mix}, "the same cards")


def test_the_opponents_proof_sent_back():
    match = at_arsenal()
    caught(match, match.payload(ALICE, PASS), "the same cards")


def test_a_point_outside_the_group():
    match = at_arsenal()
    payload = match.payload(BOB, PASS)
    twisted = group.add(payload["mix"][:32], (P - 1).to_bytes(32, "little"))
    caught(match, payload | {"mix": twisted + payload["mix"][32:]}, "outside the group")


def test_a_scalar_not_below_q():
    match = at_arsenal()
    payload = match.payload(BOB, PASS)
    raised = (int.from_bytes(payload["mix"][-32:], "little") + Q).to_bytes(32, "little")
    caught(match, payload | {"mix": payload["mix"][:-32] + raised}, "not below")


def test_a_non_static_in_the_arsenal():
    match = at_arsenal()
    match.both([PASS], match.adding(BOB, "Trick")).until(ShowCards)
    caught(match, match.payload(BOB), "not a static")


def drafted(sort, alice=None):
    match = at_draft()
    return match.both(alice or match.drafting(ALICE, "Soldier"), match.drafting(BOB, sort))


def test_a_non_soldier_drafted_and_flipped():
    match = drafted("Trick").until(ShowCards)
    caught(match, match.payload(BOB), "not a soldier")


def test_a_slot_opened_as_another_card():
    match = drafted("Trick").until(ShowCards)
    ((owner, _, blind),) = match.payload(BOB)["cards"]
    caught(
        match,
        {"cards": [[owner, SET.kinds["Soldier A"], blind]]},
        "not the one that was hidden there",
    )


def claiming(match, zone, total):
    """Bob's best try at proving a total that is false."""
    lockstep = match.lockstep()
    tally = lockstep.slots.tally(BOB, slots(match, zone), is_soldier, total)
    return match.signers[BOB].vault.prove(lockstep.place(BOB), tally)


def is_soldier(face):
    return sort_of(face) in ("Soldier", "Guard")


@pytest.mark.parametrize("total", [0, 1])
def test_a_non_soldier_drafted_and_taken_back_unseen(total):
    match = drafted("Trick", BLUFF).settle()
    match.answer(BOB, PASS)
    tally = claiming(match.until(CountCards), (BOB, "face down"), total)
    caught(match, {"total": total, "tally": tally}, "taken back is not a soldier")


def test_a_false_claim_to_hold_no_soldier():
    match = at_draft().both(BLUFF, BLUFF).settle()
    if match.signers[ALICE].question:
        match.answer(ALICE, PASS)
    match.settle().answer(BOB, DIG)
    tally = claiming(match.until(CountCards), (BOB, "alibi"), 0)
    caught(match, {"total": 0, "tally": tally}, "may not dig")


def test_a_sealed_position_past_the_end_of_the_hand():
    match = at_draft()
    choice = (("draft", 7),)
    seal = match.signers[BOB].vault.seal
    match.signers[BOB].vault.fresh = {}
    match.sign(
        BOB, {"seal": seal(match.lockstep().place(BOB), "seal", pack(choice), choice=choice)}
    )
    match.answer(ALICE, *BLUFF)
    caught(match.until(Opening), match.payload(BOB), "not a legal move")


@cache
def _reacting():
    match = drafted("Soldier").settle()
    while not (match.signers[BOB].question and "play" in match.signers[BOB].question.takes):
        match.answer(ALICE if match.signers[ALICE].question else BOB, PASS)
        match.settle()
    return match


@pytest.mark.parametrize("position", [6, -1])
def test_playing_a_card_from_no_position_in_the_hand(position):
    match = _reacting().copy()
    payload = match.payload(BOB, ("play", match.position(BOB, "Trick")))
    caught(match, payload | {"choice": [["play", position]]}, "not in the hand")


def test_playing_a_card_that_is_still_in_the_deck():
    match = _reacting().copy()
    vault = match.signers[BOB].vault
    trick = next(s for s in slots(match, HIS_DECK) if sort_of(*vault.faces([s])) == "Trick")
    payload = match.payload(BOB, ("play", 0)) | {"cards": vault.opened([trick])}
    caught(match, payload, "not the one that was hidden there")


def test_playing_a_card_that_is_no_counter_attack():
    match = _reacting().copy()
    caught(match, match.payload(BOB, ("play", match.position(BOB, "Map"))), "is not allowed")


@cache
def _digging():
    """Alice's Purge empties Bob's hand, so that he must bluff and may dig."""
    match = at_arsenal()
    match.both(match.adding(ALICE, "Purge"), [PASS]).settle()
    match.answer(BOB, *[("discard", position) for position in range(7)])
    match.settle().answer(ALICE, *BLUFF)
    if match.settle().signers[ALICE].question:
        match.answer(ALICE, PASS)
    match.settle().answer(BOB, DIG)
    return match.until(TurnOver)


@pytest.mark.parametrize("extra", [-1, 1], ids=["early", "late"])
def test_a_dig_that_stops_at_the_wrong_card(extra):
    match = _digging().copy()
    order = match.lockstep().current.order[: len(match.payload(BOB)["cards"]) + extra]
    caught(match, {"cards": match.signers[BOB].vault.opened(order)}, "do not stop at the first")


def searching():
    match = at_arsenal()
    return match.both([PASS], [("add", match.position(BOB, "Map")), DONE]).settle()


def test_a_search_that_claims_to_find_nothing():
    match = searching()
    caught(match, match.payload(BOB, PASS), "passed over a card")


def test_a_search_that_takes_the_wrong_sort():
    match = searching()
    caught(match, match.payload(BOB, ("take", match.position(BOB, "Trick"))), "may not")


def test_a_coin_opened_falsely_for_a_draw():
    match = drafted("Soldier", BLUFF).settle()
    match.answer(BOB, PASS)
    match.settle().answer(ALICE, PASS)
    payload = match.until(Flip).payload(BOB) | {"value": b"v" * 32}
    caught(match, payload, "the opened coin value is not the one that was sealed")


@pytest.mark.parametrize(
    ("cards", "reason"),
    [
        (pack(SET_DATA | {"card": [{}] * (MAX_KINDS + 1)}), f"the limit is {MAX_KINDS}"),
        (bytes(MAX_SET_BYTES + 1), f"over {MAX_SET_BYTES} bytes"),
        (pack([0] * 500_001), "too many values"),
        (b"\xdd\xff\xff\xff\xff", "not msgpack"),
        (None, "cannot read"),
    ],
    ids=["kinds", "bytes", "values", "false length", "missing"],
)
def test_a_log_whose_card_set_is_past_the_limits_is_refused_at_its_header(cards, reason):
    keys = Pair().keys
    host = host_hello(keys[ALICE], "Alice", replace(TERMS, cards=cards))
    report = verify_records([host, guest_hello(keys[BOB], "Bob", host)])
    assert blame(report) == ("unsupported", None, None)
    assert reason in report.reason
