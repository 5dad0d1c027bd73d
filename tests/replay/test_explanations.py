"""What `verify` says that it checked, and what it says that an offender did."""

from collections import Counter

import pytest

from facedown.cli.verdicts import explanation
from facedown.engines.requests import Choose
from facedown.engines.zones import DECK, Piles
from facedown.protocol import slots, steps
from facedown.protocol.encoding import pack, unpack
from facedown.protocol.logfile import FORMAT_1
from facedown.protocol.records import Kind, Record
from facedown.protocol.referee import Referee
from facedown.protocol.verifier import report_on

from support.forgery import (
    ALICE,
    BOB,
    at_ante,
    at_coin,
    at_opening,
    at_step,
    entry,
    forge,
    judged,
    twin_of,
)
from support.pair import Pair, terms_for, verify_bytes
from support.replays import played


@pytest.mark.parametrize("game", ["battlecon", "soldiers", "keeps"])
def test_the_counts_are_of_checks_that_were_really_made(game, monkeypatch):
    log, made = played(game).log(), Counter()

    def count(owner, name, what, worth=lambda *arguments: 1):
        real = getattr(owner, name)

        def counting(*arguments, **options):
            made[what] += worth(*arguments)
            return real(*arguments, **options)

        monkeypatch.setattr(owner, name, counting)

    count(Record, "is_signed_by", "signatures")
    count(steps.OpenChoice, "judge", "moves")
    count(steps.Opening, "judge", "moves")
    count(steps.Seals, "check", "seals", lambda *arguments: arguments[-1] != "coin value")
    count(steps.Flip, "judge", "coins", lambda *arguments: 0.5)
    count(Piles, "deal", "draws", lambda _, zone, cards, below: cards * (zone.name == DECK))
    count(slots.Slots, "check_opened", "shown", lambda _, cards, sent: len(cards))
    count(slots, "check_mix", "proofs")
    count(slots.Slots, "check_tally", "proofs")
    report = verify_bytes(log)
    assert Counter(report.checked) == made
    assert f"{made['moves']} moves, {made['seals']} seals" in explanation(report)[2]


def after_beat_1(reached):
    return Pair(0).play(until=lambda referee: referee.game.duel.beat > 1 and reached(referee))


def test_an_illegal_move_is_quoted_with_its_question_and_its_beat():
    pair = after_beat_1(at_ante(BOB))
    report = judged(pair, ALICE, entry(pair, BOB, {"choice": [["ante", "all\x1b"], ["done"]]}))
    asked = pair.referees[BOB].lockstep.question(BOB).prompt(()).rstrip(".")
    beat, deed = pair.referees[BOB].game.duel.beat, 'played "ante all?, done"'
    assert report.offence == f'In beat {beat}, Bob was asked "{asked}" and {deed}.'
    assert (report.turn, explanation(report)[1]) == (beat, report.offence)


@pytest.mark.parametrize(
    ("reached", "payload", "said"),
    [
        (
            at_opening,
            {"salt": bytes(32), "choice": [["attack", "switch", "grasp"]]},
            'revealed "attack switch grasp", which is not what they had sealed',
        ),
        (at_ante(BOB), {"choice": [["x" * 5000]]}, f'played "{"x" * 120}..."'),
        (at_ante(BOB), {"choice": []}, "played nothing"),
        (at_ante(BOB), {"choice": 7}, "cannot be read"),
        (at_ante(BOB), None, "a position that the moves so far do not lead to"),
    ],
    ids=["seal", "long", "empty", "garbled", "checkpoint"],
)
def test_each_kind_of_foul_has_its_words(reached, payload, said):
    pair = after_beat_1(reached)
    record = entry(pair, BOB, payload) if payload else forge(pair, BOB, pack([b"", {}]))
    assert said in judged(pair, ALICE, record).offence


def test_a_changed_coin_and_a_false_result():
    pair = Pair(2).play(until=at_coin)
    coin = entry(pair, BOB, dict.fromkeys(["salt", "value", "coin"], bytes(32)))
    assert judged(pair, ALICE, coin).offence.startswith("In set-up, Bob changed their half of a")
    pair = Pair(2)
    pair.resign(ALICE)
    pair.deliver(BOB)
    closing = forge(pair, ALICE, pack({"winner": ALICE}), Kind.CLOSING)
    assert "Alice signed a result that is not" in judged(pair, BOB, closing).offence


def test_a_mustered_deck_is_not_quoted():
    pair = Pair(1, terms_for("muster")).play(until=at_step(2))
    opening = entry(pair, BOB, {"salt": bytes(32), "choice": [["deck", "Another"]]})
    said = "In set-up, Bob opened a deck that they had not sealed."
    assert judged(pair, ALICE, opening).offence == said


def test_two_histories_are_dated_by_the_step_that_was_signed_twice():
    pair = after_beat_1(at_opening)
    record = pair.act(BOB)
    pair.play(until=lambda referee: referee.game.duel.beat == 4)
    report = judged(pair, ALICE, twin_of(pair, record))
    assert (report.turn, report.offence[:35]) == (2, "In beat 2, Bob signed two different")


def test_a_card_that_was_not_held_is_named():
    source = played("keeps")
    referee = Referee(source.header)
    referee.lockstep.slots.trusted = True
    for step in source.referees[0].steps:
        (seat, record), request = next(iter(step.items())), referee.lockstep.request
        checkpoint, payload = unpack(record.envelope.contents)
        if isinstance(request, Choose) and payload.get("cards"):
            break
        for each in step.values():
            referee.receive(each, own=True)
    (owner, kind, blind), *rest = payload["cards"]
    payload["cards"] = [(owner, other := (kind + 1) % 5, blind), *rest]
    body = referee.envelope(seat, pack([checkpoint, payload])).encode()
    referee.receive(Record.sign(Kind.ENTRY, body, source.keys[seat], FORMAT_1.tags))
    offence = report_on(referee).offence
    assert offence.startswith(f"In turn {referee.game.arena.turn}, ")
    assert referee.game.arena.cards[other].typed in offence
    assert offence.endswith("with a card that they did not hold.")
