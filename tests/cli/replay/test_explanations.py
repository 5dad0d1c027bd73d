"""What `verify` says that it checked, and what it says that an offender did."""

from collections import Counter
from io import BytesIO

import pytest

from facedown.cli.demo.cheats.gallery import GALLERY
from facedown.cli.logs.verdicts import explanation
from facedown.engines.requests import Choose
from facedown.engines.zones import DECK, Piles
from facedown.protocol.encoding import pack, unpack
from facedown.protocol.logfile import FORMAT_1
from facedown.protocol.records import Kind, Record
from facedown.protocol.referee import Referee
from facedown.protocol.steps import choices, slots
from facedown.protocol.steps.base import Seals
from facedown.protocol.verify.verifier import examine, report_on

from support.fingerprints import with_fingerprints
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
from support.gallery import Trial, small_terms, terms_with
from support.pair import Pair, terms_for, verify_bytes
from support.replays import played


@pytest.mark.parametrize("game", ["battlecon", "soldiers", "keeps"])
@pytest.mark.slow
def test_the_counts_are_of_checks_that_were_really_made(game, monkeypatch):
    log, made = played(game).log(), Counter()

    def count(owner, name, what, worth=lambda *arguments: 1):
        real = getattr(owner, name)

        def counting(*arguments, **options):
            made[what] += worth(*arguments)
            return real(*arguments, **options)

        monkeypatch.setattr(owner, name, counting)

    count(Record, "is_signed_by", "signatures")
    count(choices.OpenChoice, "judge", "moves")
    count(choices.Opening, "judge", "moves")
    count(Seals, "check", "seals", lambda *arguments: arguments[-1] != "coin value")
    count(choices.Flip, "judge", "coins", lambda *arguments: 0.5)
    count(Piles, "deal", "draws", lambda _, zone, cards, below: cards * (zone.name == DECK))
    count(slots.Slots, "check_opened", "shown", lambda _, cards, sent: len(cards))
    count(slots, "check_mix", "proofs")
    count(slots.Slots, "check_tally", "proofs")
    report = verify_bytes(log)
    assert Counter(report.checked) == made
    assert f"{made['moves']} moves, {made['seals']} seals" in explanation(report)[2]


def after_beat_1(reached):
    return Pair(0).play(until=lambda referee: referee.game.state.beat > 1 and reached(referee))


def test_an_illegal_move_is_quoted_with_its_question_and_its_beat():
    pair = after_beat_1(at_ante(BOB))
    report = judged(pair, ALICE, entry(pair, BOB, {"choice": [["ante", "all\x1b"], ["done"]]}))
    asked = pair.referees[BOB].lockstep.question(BOB).prompt(()).rstrip(".")
    beat, deed = pair.referees[BOB].game.state.beat, 'played "ante all?, done"'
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
    pair.play(until=lambda referee: referee.game.state.beat == 4)
    report = judged(pair, ALICE, twin_of(pair, record))
    assert (report.turn, report.offence[:35]) == (2, "In beat 2, Bob signed two different")


def test_a_card_that_was_not_held_is_named():
    source = played("keeps")
    referee = Referee(source.header)
    for step in source.referees[0].steps:
        (seat, record), request = next(iter(step.items())), referee.lockstep.request
        checkpoint, payload = unpack(record.envelope.contents)
        if isinstance(request, Choose) and payload.get("cards"):
            break
        with referee.trusting_proofs():
            for each in step.values():
                referee.receive(each, own=True)
    (owner, kind, blind), *rest = payload["cards"]
    payload["cards"] = [(owner, other := (kind + 1) % 5, blind), *rest]
    body = referee.envelope(seat, pack([checkpoint, payload])).encode()
    referee.receive(Record.sign(Kind.ENTRY, body, source.keys[seat], FORMAT_1.tags))
    offence = report_on(referee).offence
    assert offence.startswith(f"In turn {referee.game.state.turn}, ")
    assert referee.game.state.cards[other].typed in offence
    assert offence.endswith("with a card that they did not hold.")


# Each cheat that is proved, with a game, words of its `reason` and words of its `offence`.
_EXPLAINED = """\
illegal-move keeps
    "win" is not a legal move
    "Play cards and a resource, or end the turn" and played "win"
no-answer battlecon
    the choice is incomplete
    "Ante a token, or pass" and played nothing
false-checkpoint battlecon
    does not match the state of the game
    signed for a position that the moves
padded-encoding battlecon
    not canonical
    "Choose your fighter" and sent something that cannot be read
garbled-entry battlecon
    malformed
    "Choose your fighter" and sent something that cannot be read
extra-field battlecon
    must hold exactly
    "Choose your fighter" and sent something that cannot be read
two-histories battlecon
    two different entries were signed for one step
    as if to take a move back
take-back battlecon
    two different entries were signed for one step
    as if to take a move back
rollback battlecon
    two different entries were signed for one step
    as if to take a move back
false-result battlecon
    the signed result is false
    signed a result that is not how the match ended
changed-seal cities
    not the one that was sealed
    revealed "collect gold", which is not what they had sealed
unsealed-choice soldiers
    a secret choice must be sealed beforehand
    "Keep this hand?" and sealed no answer
illegal-seal cities
    a player collects one resource
    revealed "win"
mirrored-seal muster
    not the one that was sealed
    opened a deck that they had not sealed
replayed-seal soldiers
    not the one that was sealed
    revealed "pass", which is not what they had sealed
borrowed-seal battlecon
    not the one that was sealed
    "fighter khadath", which is not what they had sealed
biased-coin battlecon
    coin value is not the one that was sealed
    changed their half of a coin
unsealed-coin battlecon
    lacks its seal on the next coin
    left their half of a coin unsealed
replayed-coin soldiers
    coin value is not the one that was sealed
    changed their half of a coin
fourth-copy soldiers
    no more copies than the set permits
    their secret deck holds only cards that it may
short-deck soldiers
    39 cards is not allowed: it must have 40.
    brought a deck of 39 cards
unsealed-deck keeps
    a deck must be sealed beforehand
    left their deck unsealed
changed-deck soldiers
    deck is not the one that was sealed
    changed their deck after sealing it
sideboard soldiers
    the deck is the one in the fingerprint
    a deck that they could not prove to be their fingerprint's
weak-fingerprint soldiers
    a point is outside the group
    In set-up, Bob sent something that cannot be read
swapped-card keeps
    the shuffle left the same cards
    shuffled their hand, and could not prove
cloned-card soldiers
    the shuffle left the same cards
    shuffled their hand, and could not prove
skipped-shuffle cities
    the hand was due a shuffle
    left out the shuffle of their hand
replayed-proof cities
    the shuffle left the same cards
    shuffled their hand, and could not prove
weak-point soldiers
    the shuffle's proof is malformed
    shuffled their hand, and could not prove
padded-scalar soldiers
    the shuffle's proof is malformed
    shuffled their hand, and could not prove
undrawn-card keeps
    not the one that was hidden there
    "play crossbowmen" with a card that they did not hold
card-up-sleeve keeps
    a card that is not in the hand
    played Crossbowmen from outside their hand of 8
greedy-search keeps
    took a card that it may not
    take one tactic from your deck" and took Bystander L
empty-search cities
    passed over a card that it must take
    one event from your deck" and said that there was none
secret-fighter battlecon
    one of the fighters in the match's terms
    revealed "fighter final-boss"
double-discard battlecon
    Hunter's is already in a discard
    discard hunter's, discard grasp, discard hunter's
discarded-attack battlecon
    Portal is in discard 1
    revealed "attack portal grasp"
free-finisher battlecon
    it costs 20 Force
    revealed "finisher planar crossing"
free-ante battlecon
    an overload costs 2 Force
    played "ante power, ante priority, ante guard, done"
too-few-soldiers soldiers
    a deck needs 15 soldiers
    secret deck has the cards that it must have
stacked-mulligan soldiers
    the shuffle left the same cards
    shuffled their deck, and could not prove
false-arsenal soldiers
    Guard A was put in the arsenal and is not a static
    turned up Guard A in their arsenal
false-draft soldiers
    Purge C was drafted and is not a soldier
    flipped Purge C as their drafted soldier
false-flip soldiers
    not the one that was hidden there
    flipped Soldier A as their drafted soldier, which is not
false-dig soldiers
    a player who held a soldier may not dig
    chose to dig, and could not prove
deep-dig soldiers
    do not stop at the first soldier
    turned over Soldier B and Trick C from their deck
twin-keeps keeps
    a different Keep in each lane
    their secret placement of Keeps
moved-keeps keeps
    Keeps is not the one that was sealed
    changed their placement of Keeps after sealing it
free-keep keeps
    Siege Tower was activated in lane 1, and a payment of 0 does not pay for 2 Weapons
    turned up Siege Tower as their Keep in lane 1.
unplaced-keep keeps
    not the one that was hidden there
    Treasury as their Keep in lane 1, which is not
false-payment keeps
    "play fire volley" is not allowed: a payment of 0
    play fire volley paying nothing
forged-mana keeps
    takes 3 Weapons and they have 2
    play fire volley paying 3 Weapons
second-resource keeps
    only one resource may be played in a turn
    played "resource red drake"
army-as-reaction keeps
    only a Reaction can be played
    play war captain paying 1 Weapons, lane 1
wrong-lane keeps
    an army attacks only in its own lane
    the Keep in lane 1 with footsoldiers in lane 2
foreign-card cities
    only the cards allowed: those open to
    their secret deck holds only cards that it may
unknown-army cities
    an army that the set does not have
    declared the army "every army at once"
double-income cities
    a player collects one resource
    played "collect gold, collect blood"
unpaid-unit cities
    needs 2 gold and they have 1
    played "play imperial knight, to a1"
hoarded-hand cities
    the choice is incomplete
    "The hand limit is 7: discard 1 card" and played nothing
second-event cities
    only one event may be played in a turn
    played "play errand f"
false-gift cities
    not the one that was hidden there
    "gift errand b" with a card that they did not hold
greedy-look cities
    only 1 of the 3 cards looked at may be taken
    take 1 card" and played "take 1, take 2"
deep-look keeps
    "take 3" is not a legal move here: only 1 of the 3 cards
    take 1 card" and played "take 3, put 0"
swapped-look keeps
    the shuffle left the same cards
    shuffled the cards that they looked at, and could not prove
greater-x cities
    "x 3" is not allowed: X can be from 1 to 2
    played "play errand d, x 3"
unpaid-x keeps
    "x 2" is not allowed: a payment of 0 does not pay for 1 of any colour
    paying 1 Gold, x 2 paying nothing
third-option cities
    there are only 2 options
    played "play errand b, choose 3"
declined-effect cities
    "pass" is not a legal move here
    discard 1 card" and played "pass"
false-discount keeps
    a payment of 0 does not pay for 1 of any colour
    played "play errand b paying nothing, lane 1"
unpaid-ability keeps
    a payment of 0 does not pay for 1 of any colour
    played "use errand b paying nothing, target imp"
exhausted-ability keeps
    it is already exhausted
    played "use errand b paying 1 Gold, target imp"
wrong-subtype keeps
    the card needs a target Goblin army
    use errand b paying 1 Gold, target errand b
decked-token soldiers
    deck holds only the cards allowed
    their secret deck holds only cards that it may
false-power muster
    the Deck Power is given as 120
    opened a deck that the match's terms do not allow
repeated-card muster
    Topdeck Marine is also in Platoon 1
    opened a deck that the match's terms do not allow
invented-card muster
    the card set has no "A Card of Its Own"
    opened a deck that the match's terms do not allow
missing-commander muster
    Give it a Commander
    opened a deck that the match's terms do not allow
""".splitlines()
EXPLAINED = {
    title.split()[0]: (title.split()[1], reason.strip(), offence.strip())
    for title, reason, offence in zip(*(_EXPLAINED[at::3] for at in range(3)), strict=True)
}
QUICK = ("free-keep", "card-up-sleeve", "false-flip", "short-deck", "unpaid-unit")


def test_every_cheat_that_is_proved_has_its_words_here():
    assert EXPLAINED.keys() == {name for name, cheat in GALLERY.items() if cheat.verdict == "foul"}


@pytest.mark.parametrize(
    "name",
    [pytest.param(name, marks=[] if name in QUICK else pytest.mark.slow) for name in EXPLAINED],
)
def test_a_named_cheat_is_explained_in_the_games_words(name):
    cheat, (game, reason, offence) = GALLERY[name], EXPLAINED[name]
    if cheat.staged:
        terms = terms_with(game, cheat.staged[game])
    else:  # the small set has only one army
        terms = terms_for(game) if name == "foreign-card" else small_terms(game)
    trial = Trial(cheat.script, with_fingerprints(terms) if cheat.fingerprints else terms)
    if copy := trial.peer.doctored_log:  # which is proved beside the true log
        trial.honest.receive(examine(BytesIO(copy).read)[1].latest_from(trial.peer.seat))
    report = verify_bytes(trial.log(trial.victim))
    assert reason in report.reason
    assert offence in report.offence
