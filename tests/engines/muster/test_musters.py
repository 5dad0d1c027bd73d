"""The muster between two peers, honest or not."""

from dataclasses import replace
from fractions import Fraction
from random import Random

import pytest

from facedown.engines.game import Unsupported
from facedown.engines.muster.checker import field
from facedown.engines.muster.game import Muster
from facedown.engines.muster.groups import Irregulars, Override
from facedown.engines.muster.submission import as_move, from_move
from facedown.protocol.encoding import pack
from facedown.protocol.errors import OwnMistake
from facedown.protocol.header import Terms
from facedown.protocol.logfile import FORMAT_1

from support.forgery import ALICE, BOB, blame, entry, judged
from support.muster import BARRACKS, FULL, LONE, platoon
from support.pair import Pair, verify_bytes

PLAIN = BARRACKS.format.as_table()
SALT = bytes(32)


def begin(**terms):
    options = {"format": PLAIN | terms}
    return Pair(terms=Terms.of(Muster(options, BARRACKS), options, "off"))


def answer(deck, power=None):
    return (as_move(deck, power or field(deck, BARRACKS.format, BARRACKS).power),)


def opened_by_bob(choice, sealed=None, **terms):
    """Alice's report, when Bob's modified client seals and opens whatever it likes."""
    pair = begin(**terms)
    seal = FORMAT_1.tags.seal(pair.header.match, BOB, 1, SALT, pack(sealed or choice))
    pair.send(ALICE, pair.signers[ALICE].answer(answer(FULL)))
    for record in (entry(pair, BOB, {"seal": seal, "coin": SALT}), *pair.wires[BOB]):
        for referee in pair.referees:
            referee.receive(record)
    pair.act(ALICE)
    return judged(pair, ALICE, entry(pair, BOB, {"salt": SALT, "choice": choice}))


def test_the_log_holds_both_lists_and_their_power_and_nobody_wins():
    pair = begin()
    for seat, deck in enumerate((FULL, LONE)):
        pair.send(seat, pair.signers[seat].answer(answer(deck)))
    assert not any(b"Red 0" in wire[0].encode() for wire in pair.wires)
    report = verify_bytes(pair.play().log())
    assert (*blame(report), report.countersigned) == ("valid", None, None, True)
    first, second = report.decks
    assert (first["name"], first["exact_power"], second["exact_power"]) == ("Full", "192", "150")
    assert second["main"] == list(LONE.cards)
    assert first["groups"]["Hero (stays home)"] == ["Blue Hero"]


def test_the_dishonest_client_is_not_blamed_for_a_legal_deck():
    assert opened_by_bob(answer(LONE)).verdict == "valid"


def with_irregulars(*names):
    return answer(replace(LONE, irregulars=Irregulars(enlisted=names)))


@pytest.mark.parametrize(
    ("choice", "rule"),
    [
        (with_irregulars("Rifleman", "Club Medic"), 'can form the Squad "Escort"'),
        (with_irregulars("Red 0"), "a card only once"),
        (with_irregulars("\x1b[2JNobody"), "the card set has no"),
        (with_irregulars("Veteran"), "Plain bans Veteran"),
        (with_irregulars(*(f"Nobody {n}" for n in range(7))), "And 4 more"),
        (answer(LONE, Fraction(149)), "given as 149, and it is 150"),
        (((*answer(LONE)[0][:2], 300, 2, *answer(LONE)[0][4:]),), "given as 300/2"),
        (answer(LONE) * 2, "not a deck"),
        ((answer(LONE)[0][:-1],), "not a deck"),
        (((*answer(LONE)[0], 0),), "not a deck"),
        ((("muster", "", 1, 1, 2**60),), "not a deck"),
        ((("deck", "Reds"),), "not a deck"),
        (answer(replace(LONE, name="x" * 41)), "not a deck"),
    ],
    ids=range(13),
)
def test_an_illegal_deck_is_a_foul_that_names_its_rule(choice, rule):
    report = opened_by_bob(choice, banned=["Veteran"])
    assert blame(report) == ("foul", BOB, ALICE)
    assert rule in report.reason
    assert report.reason.isprintable()


def test_a_deck_cannot_be_changed_once_it_is_sealed():
    report = opened_by_bob(answer(FULL), sealed=answer(LONE))
    assert (report.offender, "not the one that was sealed" in report.reason) == (BOB, True)


def test_a_peers_names_reach_the_terminal_as_text():
    report = opened_by_bob(
        answer(replace(LONE, name="\x1b[2J", irregulars=Irregulars("\a", enlisted=("Veteran",))))
    )
    assert report.decks[BOB]["name"] == "?[2J"
    assert 'Irregulars "?"' in report.decks[BOB]["groups"]


def test_an_honest_client_signs_nothing_for_a_deck_that_fails():
    pair = begin(commander=2)
    with pytest.raises(OwnMistake, match="needs 2 Complete Companies"):
        pair.signers[ALICE].answer(answer(LONE))
    assert pair.referees[ALICE].half_step == {}


def test_any_damage_to_a_deck_is_judged_without_a_crash():
    random, (move,) = Random(1), answer(FULL)
    question = begin().signers[ALICE].question
    assert from_move(move) == (FULL, (192, 1))
    verdicts = set()
    for _ in range(300):
        parts = list(move)
        parts[random.randrange(len(parts))] = random.choice(["", "Veteran", "Red Hero", -1, 0, 3])
        verdicts.add((question.objection((tuple(parts),)) or "legal")[:14])
    assert verdicts == {"legal", "the choice is ", "the deck fails", "the Deck Power"}


def test_the_choices_for_other_formats_are_not_sent():
    deck = replace(
        LONE, overrides=(Override("Other", (platoon(5),)), Override("Plain", (), ("Red 1",)))
    )
    card_set = BARRACKS.under(BARRACKS.format)
    card_set.starters = {"Lone": deck}
    assert from_move(card_set.offered["Lone"][0])[0] == replace(LONE, vanguard=("Red 1",))


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"format": "Commander 1"},
        {"format": PLAIN, "more": 1},
        {"format": PLAIN | {"hero": True}},
        {"format": PLAIN | {"commander": True}},
        {"format": PLAIN | {"name": "\x1b[2J"}},
        {"format": PLAIN | {"banned": [b"bytes"]}},
        {"format": PLAIN | {"banned": ["Nobody"]}},
        {"format": PLAIN | {"sets": ["Barracks"] * 1001}},
    ],
    ids=range(9),
)
def test_a_strangers_faulty_format_is_unsupported(options):
    with pytest.raises(Unsupported, match="Format"):
        Muster(options, BARRACKS)
