"""What the bytes of a match give away, and what each machine holds."""

from functools import cache

import pytest

from facedown.engines.cardsets.deck_choice import list_answer
from facedown.engines.questions import PASS
from facedown.engines.zones import HAND, Face
from facedown.protocol import group
from facedown.protocol.encoding import pack

from support.cheats import DECK, SET, STARTER, Match, sort_of
from support.forgery import ALICE, BOB
from support.switches import sampled
from support.toy import payload_of

# Bob never plays any of these. With the second of each pair he could react, or swap a Bodyguard in.
SWAPS = {"Soldier E": "Guard A", "Map C": "Trick C"}
NEVER_SHOWN = {SET.kinds[name] for swap in SWAPS.items() for name in swap}


def deck(swapped):
    counts = {name: 3 for name in DECK if name != "Trick C"} | {"Guard A": 1}
    ((verb, *kinds),) = list_answer(SET, counts)
    if swapped:
        other = {SET.kinds[a]: SET.kinds[b] for a, b in SWAPS.items()}
        kinds = [other.get(kind, kind) for kind in kinds]
        kinds[-1] = SET.kinds["Soldier E"]
    return ((verb, *kinds),)


def cautious_pick(question):
    if "draft" not in question.takes:
        return PASS
    for position, face in enumerate(question.hand):
        if sort_of(face) == "Soldier" and face.kind not in NEVER_SHOWN:
            return "draft", position
    return ("bluff",)


def as_alice_sees_it(bobs_deck):
    match = Match(3).both(STARTER, bobs_deck)
    referee, views, bobs_hands = match.referees[ALICE], [], []
    while match.settle() and referee.game.battle.turn < 5:
        views.append(referee.game.view(ALICE, match.signers[ALICE].secrets))
        bobs_hands += match.signers[BOB].secrets.cards.get(HAND, [])
        for seat, signer in enumerate(match.signers):
            if signer.question:
                match.answer(seat, cautious_pick(signer.question))
    steps = [
        [(seat, len(record.encode()), [*payload_of(record)]) for seat, record in step.items()]
        for step in referee.steps
    ]
    story = [event.text(("Alice", "Bob")) for event in referee.game.events]
    return (steps, views, story), {SET.names[face.kind] for face in bobs_hands}


def test_cards_that_are_never_shown_change_no_step_length_or_view():
    (first, held), (second, held_instead) = (as_alice_sees_it(deck(each)) for each in (False, True))
    assert held - held_instead >= {"Map C"}
    assert held_instead - held >= {"Trick C"}
    assert ("Guard A" in held) != ("Guard A" in held_instead)
    assert len(first[0]) > 30
    assert first == second


class Watched(Match):
    """Notes what any onlooker could: each slot that enters a hand, and each that is alone there."""

    def __init__(self, seed):
        super().__init__(seed)
        self.entered, self.alone = set(), set()
        piles = self.lockstep(ALICE).slots.piles
        put, take = piles.put, piles.take

        def watch_put(zone, cards, end="bottom"):
            self.entered.update(cards if zone.name == HAND else ())
            put(zone, cards, end)

        def watch_take(zone, positions):
            if zone.name == HAND and len(piles.cards(zone)) == 1:
                self.alone.update(piles.cards(zone))
            return take(zone, positions)

        piles.put, piles.take = watch_put, watch_take


@cache
def random_match(seed):
    return Watched(seed).play(until=lambda referee: referee.game.battle.turn == 7)


def openings_in(match):
    """Each (slot, blinding) that the log opens."""
    slots = match.lockstep().slots
    for _, _, record in match.referees[ALICE].entries():
        for owner, kind, blind in payload_of(record).get("cards", ()):
            r = int.from_bytes(blind, "little")
            yield group.add(slots.point(Face(owner, kind)), group.times_base(r)), blind


@pytest.mark.parametrize("seed", sampled([0, 1], 1))
def test_no_slot_shown_from_a_hand_of_two_or_more_is_one_that_entered_it(seed):
    match = random_match(seed)
    opened = {slot for slot, _ in openings_in(match)}
    assert min(len(opened), len(match.entered)) > 15
    assert opened & match.entered <= match.alone


@pytest.mark.parametrize("seat", [ALICE, BOB])
def test_a_seat_holds_and_stores_none_of_the_others_secrets(seat):
    match = random_match(0)
    ours, theirs = match.signers[seat].vault, match.signers[1 - seat].vault
    assert {face.owner for face, _ in ours._held.values()} == {seat}
    assert not ours._held.keys() & theirs._held.keys()

    stored = pack([signed.openings for writer, signed in match.history if writer == seat])
    shown = {blind for _, blind in openings_in(match)}
    our_blinds, their_blinds = (
        {group.scalar_bytes(blind) for _, blind in vault._held.values()} - shown
        for vault in (ours, theirs)
    )
    assert len(their_blinds) > 80
    assert all(blind in stored for blind in our_blinds)
    everything = stored + match.log(seat)
    assert not any(blind in everything for blind in their_blinds)


def test_no_deck_list_travels():
    first, second = random_match(0).referees[ALICE].steps[:2]
    for seat in (ALICE, BOB):
        assert [*payload_of(first[seat])] == ["coin", "seal"]
        proof = payload_of(second[seat])
        cards = {random_match(0).lockstep().slots.point(Face(seat, k)) for k in SET.kinds.values()}
        assert not any(card in proof["mix"] + proof["again"] for card in cards)
        # The witnesses to the quota are known to be soldiers, so their slots must not be drawn.
        witnesses = group.read_points(proof["mix"][: 32 * 15])
        assert not random_match(0).entered & {*witnesses}
