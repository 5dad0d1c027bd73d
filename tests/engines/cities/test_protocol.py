"""Cities through the real protocol: what stays hidden, and what a modified client cannot do."""

from functools import cache

import pytest

from facedown.engines.cardsets.deck_choice import list_answer, starter_answer
from facedown.engines.cities.card_set import CitiesSet
from facedown.engines.cities.game import Cities
from facedown.engines.decision import Decision
from facedown.engines.move_text import read_picks
from facedown.engines.questions import PASS
from facedown.engines.zones import Face
from facedown.protocol.header import Terms
from facedown.protocol.steps.lists import ProveList

from support.cheats import Match
from support.cities import played, unit
from support.deck_games import effect
from support.forgery import blame, entry, judged
from support.pair import Pair, verify_bytes
from support.toy import payload_of

CARDS = [
    unit("Footman", 2, 2),
    unit("Scout", 1, 1),
    unit("Stranger", 1, 1, army="Blue"),
    played("Summons", "event", effect("search", find="unit")),
    played("Present", "event", effect("gift card", amount=1)),
    played("Purge", "event", effect("discard", amount=9)),
    played("Spark", "spell", effect("sack")),
    unit("Native", 1, 1, army="Red"),
]
DECK = {"Footman": 2, "Scout": 1, "Summons": 1, "Present": 1, "Purge": 1, "Spark": 1}


@pytest.fixture(autouse=True)
def _seven_card_decks(monkeypatch):
    """So that the proofs are cheap, and the bottom of a deck is soon reached."""
    monkeypatch.setattr(CitiesSet, "deck_sizes", range(7, 8))


@cache
def small_set():
    top = {"version": 1, "game": "cities", "name": "Small", "armies": ["Red", "Blue"]}
    return CitiesSet(
        {**top, "classes": "warrior", "card": CARDS, "deck": [{"name": "Only", "cards": DECK}]}
    )


class Duel(Match):
    def __init__(self, seed=0):
        Pair.__init__(self, seed, Terms.of(Cities({}, small_set()), {}, "off"))
        self.history = []

    asked = property(lambda self: next(s for s in (0, 1) if self.signers[s].question))
    state = property(lambda self: self.referees[0].game.state)

    def type(self, *lines):
        for line in lines:
            signer = self.signers[self.asked]
            self.answer(self.asked, *read_picks(Decision(signer.question, None), line))
            self.settle()
        return self

    def held(self, seat, zone="hand"):
        slots = self.lockstep(seat).slots.piles.cards((seat, zone))
        return [(f.owner, small_set().names[f.kind]) for f in self.signers[seat].vault.faces(slots)]

    def position(self, seat, name):
        return self.signers[seat].question.hand.index(Face(seat, small_set().kinds[name]))

    def graveyards(self):
        return [[card.name for card in city.graveyard] for city in self.state.sides]

    def assert_sound(self):
        assert self.referees[0].game.events == self.referees[1].game.events
        assert verify_bytes(self.log()).verdict == "unfinished"


def dealt(seed):
    return Duel(seed).both(*[starter_answer("Only")] * 2).settle().type("gold", "gold", "gold")


# For each seat, a deal in which it begins, with one Footman, the events and the spell in hand.
SEEDS = {"spark in deck": 4, 1: 5, 0: 37}


@pytest.fixture(params=[0, 1])
def seat(request):
    return request.param


@pytest.fixture
def duel(seat):
    duel = dealt(SEEDS[seat])
    assert duel.asked == seat
    assert sorted(name for _, name in duel.held(seat, "deck")) == ["Footman", "Scout"]
    return duel


def caught(duel, seat, payload, rule):
    duel.deliver(1 - seat)
    report = judged(duel, 1 - seat, entry(duel, seat, payload))
    assert blame(report) == ("foul", seat, 1 - seat)
    assert rule in report.reason


def test_a_search_shows_only_that_the_card_fits(duel, seat):
    duel.type("play summons")
    sent = len(duel.history)
    duel.type("take scout")
    assert (seat, "Scout") in duel.held(seat)
    assert all(not {"cards", "choice"} & set(payload_of(s.record)) for _, s in duel.history[sent:])
    game = duel.referees[1 - seat].game
    assert (
        game.events[-1].text("AB").endswith("takes one unit from the deck, unseen, and shuffles.")
    )
    assert game.cards_seen(seat) == ["Summons"]
    duel.assert_sound()


def test_a_gift_keeps_its_owner_when_it_is_played_and_then_flees(duel, seat):
    duel.type("play present", "gift footman", "end", "gold")
    assert (seat, "Footman") in duel.held(1 - seat)
    duel.type("play footman (gift) a1", "a1 flee")
    assert duel.held(seat, "deck")[2:] == [(seat, "Footman")]
    assert len(duel.held(1 - seat, "deck")) == 1
    duel.assert_sound()


def test_a_gift_that_is_discarded_goes_to_its_owners_graveyard(duel, seat):
    duel.type("play present", "gift spark", "end", "gold", "end", "gold", "play purge")
    duel.answer(1 - seat, *[("discard", at) for at in range(7)])
    graveyards = duel.settle().graveyards()
    assert (graveyards[seat], len(graveyards[1 - seat])) == (["Present", "Spark", "Purge"], 6)
    duel.assert_sound()


def test_a_fled_card_is_really_drawn_last(duel, seat):
    duel.type("play footman a1", "a1 flee")
    piles = duel.lockstep(1 - seat).slots.piles
    (fled,) = piles.bags[seat, "deck"][-1]
    for _ in range(2):
        duel.type("end", "gold", "end")
        assert fled in piles.cards((seat, "deck"))
        duel.type("gold")
    assert duel.held(seat, "deck") == [(seat, "Footman")]
    duel.assert_sound()


def test_a_search_that_takes_a_card_it_may_not_is_a_foul():
    duel = dealt(SEEDS["spark in deck"])
    seat = duel.type("play summons").asked
    caught(duel, seat, duel.payload(seat, ("take", duel.position(seat, "Spark"))), "may not")


def test_a_search_that_claims_to_find_nothing_is_a_foul(duel, seat):
    caught(duel.type("play summons"), seat, duel.payload(seat, PASS), "passed over a card")


def test_a_second_event_is_a_foul(duel, seat):
    duel.type("play present", "gift spark")
    payload = duel.payload(seat, ("play", duel.position(seat, "Summons")))
    caught(duel, seat, payload, "only one event may be played in a turn")


def test_a_spell_with_no_wizard_is_a_foul(duel, seat):
    caster = ("with", duel.type("play footman a1").state.sides[seat].cards[0].id)
    payload = duel.payload(seat, ("play", duel.position(seat, "Spark")), caster)
    caught(duel, seat, payload, "it needs a wizard")


def test_a_deck_with_another_armys_card_is_a_foul(seat, monkeypatch):
    duel, pools = Duel(), small_set().deck_rules.pools
    duel.answer(1 - seat, *starter_answer("Only"))
    mixed = list_answer(small_set(), DECK | {"Scout": 0, "Stranger": 1})
    rules = duel.signers[seat].question.rules
    with monkeypatch.context() as cheat:  # it declares Red, and draws its list from Blue's pool
        cheat.setattr(CitiesSet, "declared", lambda self, kinds: ("Red", kinds))
        cheat.setitem(rules.pools, "Red", pools["Blue"])
        duel.sign(seat, duel.payload(seat, *mixed))
        payload = duel.until(ProveList).payload(seat)
    assert payload["army"] == "Red"
    caught(duel, seat, payload, "the deck holds only the cards allowed")
