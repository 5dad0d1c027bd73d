"""What the bytes of a match give away, and what each machine holds."""

import re
from functools import cache

import pytest

from facedown.cli.demo.cheats import staged
from facedown.engines.cardsets.deck_choice import list_answer, starter_answer
from facedown.engines.questions import DONE, PASS
from facedown.engines.zones import HAND, Face
from facedown.protocol.encoding import pack
from facedown.protocol.proofs import group

from support.cheats import DECK, SET, STARTER, Match, sort_of
from support.forgery import ALICE, BOB
from support.gallery import errands, terms_with
from support.pair import NAMES, Pair
from support.thorough import sampled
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
    while match.settle() and referee.game.state.turn < 5:
        views.append(referee.game.view(ALICE, match.signers[ALICE].secrets))
        bobs_hands += match.signers[BOB].secrets.cards.get(HAND, [])
        for seat, signer in enumerate(match.signers):
            if signer.question:
                match.answer(seat, cautious_pick(signer.question))
    return (shapes(referee), views, story(referee)), {SET.names[face.kind] for face in bobs_hands}


def shapes(referee):
    return [
        [(seat, len(record.encode()), [*payload_of(record)]) for seat, record in step.items()]
        for step in referee.steps
    ]


def story(referee):
    return [event.text(NAMES) for event in referee.game.events]


@pytest.mark.slow
def test_cards_that_are_never_shown_change_no_step_length_or_view():
    (first, held), (second, held_instead) = (as_alice_sees_it(deck(each)) for each in (False, True))
    assert held - held_instead >= {"Map C"}
    assert held_instead - held >= {"Trick C"}
    assert ("Guard A" in held) != ("Guard A" in held_instead)
    assert len(first[0]) > 30
    assert first == second


def idle_keeps_match(reactions, lanes):
    """Both players only pass. Returns what Alice saw, and in how many windows Bob could act."""
    terms = terms_with("keeps", staged.KEEPS.replace('type = "tactic"', 'type = "reaction"'))
    pair, views, chances = Pair(0, terms), [], 0
    referee = pair.referees[ALICE]

    def answer(seat, question):
        if question.picks_deck:
            return (
                errands(referee.game) if seat == BOB and reactions else starter_answer("Bystanders")
            )
        if not question.zone:
            return tuple(question.moves(())[lane] for lane in (lanes if seat == BOB else (0, 1, 2)))
        return (PASS if question.window else DONE,)

    while pair.play(until=lambda _: any(s.question for s in pair.signers)) and len(views) < 16:
        views.append(referee.game.view(ALICE, pair.signers[ALICE].secrets))
        for seat, signer in enumerate(pair.signers):
            if question := signer.question:
                chances += bool(question.window) and len(question.moves(())) > 1
                pair.send(seat, signer.answer(answer(seat, question)))
    return (shapes(referee), views, story(referee)), chances


def test_reactions_in_hand_and_the_lanes_of_keeps_change_no_step_length_or_view():
    plain, chances = idle_keeps_match(False, (0, 1, 2))
    armed, chances_instead = idle_keeps_match(True, (2, 0, 1))
    assert chances == 0 < chances_instead
    assert plain == armed


class Onlooker:
    """Notes what anyone could: each slot that enters a hand, each that is alone there, and each
    card that a coin could be seen to pick."""

    def watch(self):
        self.entered, self.alone, self.picked_face_up = set(), set(), set()
        slots = self.referees[ALICE].lockstep.slots
        piles = slots.piles
        put, take, deal = piles.put, piles.take, piles.deal

        def watch_deal(zone, count, below):
            among = [slot for bag in piles.bags[zone] if len(bag) > 1 for slot in bag]
            self.picked_face_up.update(slots.unblinded.keys() & among)
            return deal(zone, count, below)

        def watch_put(zone, cards, end="bottom"):
            self.entered.update(cards if zone.name == HAND else ())
            put(zone, cards, end)

        def watch_take(zone, positions):
            if zone.name == HAND and len(piles.cards(zone)) == 1:
                self.alone.update(piles.cards(zone))
            return take(zone, positions)

        piles.put, piles.take, piles.deal = watch_put, watch_take, watch_deal
        return self


class Watched(Onlooker, Match):
    pass


class WatchedPair(Onlooker, Pair):
    pass


@cache
def random_match(seed):
    return Watched(seed).watch().play(until=lambda referee: referee.game.state.turn == 7)


def openings_in(match):
    """Each (slot, blinding) that the log opens."""
    slots = match.referees[ALICE].lockstep.slots
    for _, _, record in match.referees[ALICE].entries():
        for owner, kind, blind in payload_of(record).get("cards", ()):
            r = int.from_bytes(blind, "little")
            yield group.add(slots.point(Face(owner, kind)), group.times_base(r)), blind


@pytest.mark.parametrize("seed", sampled([0, 1], 1))
@pytest.mark.slow
def test_no_slot_shown_from_a_hand_of_two_or_more_is_one_that_entered_it(seed):
    match = random_match(seed)
    opened = {slot for slot, _ in openings_in(match)}
    assert min(len(opened), len(match.entered)) > 15
    assert opened & match.entered <= match.alone
    assert not match.picked_face_up


@pytest.mark.slow
def test_no_gift_found_card_or_fled_card_can_be_followed_to_where_it_is_played():
    terms = terms_with("cities", staged.CITIES.replace("gold = 9", "gold = 1"))
    pair = WatchedPair(0, terms).watch()
    referee = pair.referees[ALICE]
    for seat, signer in enumerate(pair.signers):
        pair.send(seat, signer.answer(errands(referee.game)))

    def drew_after_all_three(referee):
        return re.search("flees.*unseen.*gifts.*draws.*plays", " ".join(story(referee)))

    assert drew_after_all_three(pair.play(until=drew_after_all_three).referees[ALICE])
    opened = {slot for slot, _ in openings_in(pair)}
    assert len(opened) > 5
    assert opened & pair.entered <= pair.alone
    assert not pair.picked_face_up


@pytest.mark.parametrize("seat", [ALICE, BOB])
@pytest.mark.slow
def test_a_seat_holds_and_stores_none_of_the_others_secrets(seat):
    match = random_match(0)
    ours, theirs = match.signers[seat].vault, match.signers[1 - seat].vault
    assert {face.owner for face, _ in ours.contents.values()} == {seat}
    assert not ours.contents.keys() & theirs.contents.keys()

    stored = pack([signed.openings for writer, signed in match.history if writer == seat])
    shown = {blind for _, blind in openings_in(match)}
    our_blinds, their_blinds = (
        {group.scalar_bytes(blind) for _, blind in vault.contents.values()} - shown
        for vault in (ours, theirs)
    )
    assert len(their_blinds) > 80
    assert all(blind in stored for blind in our_blinds)
    everything = stored + match.log(seat)
    assert not any(blind in everything for blind in their_blinds)


@pytest.mark.slow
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
