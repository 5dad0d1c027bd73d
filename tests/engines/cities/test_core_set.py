"""The built-in set as a whole."""

from collections import Counter

from facedown.engines.cities import cards as c
from facedown.engines.cities.card_set import CitiesSet
from facedown.engines.cities.cards import When
from facedown.engines.cities.verbs import VERBS

CORE = CitiesSet.built_in()
ALL = [*CORE.cards, *CORE.tokens.values()]
EFFECTS = [(card, a, e) for card in ALL for a in card.abilities for e in a.effects]


def test_each_army_and_the_independents_have_twelve_kinds():
    kinds = Counter(card.army for card in CORE.cards)
    assert len(CORE.armies) == 6
    assert min(kinds[army] for army in [*CORE.armies, None]) >= 12
    assert {"Goblin", "Seedling"} <= set(CORE.tokens)


def test_each_army_has_a_starter_with_eight_cheap_defenders_and_no_card_is_left_out():
    assert list(CORE.decks) == CORE.armies
    for army, deck in CORE.decks.items():
        cards = [CORE.cards[CORE.kinds[name]] for name in Counter(deck.counts).elements()]
        assert {card.army for card in cards} == {army, None}
        assert sum(card.defense >= 2 and card.price <= 2 for card in cards) >= 8
    assert {name for deck in CORE.decks.values() for name in deck.counts} == set(CORE.names)


def test_the_set_uses_every_type_trigger_effect_and_keyword():
    assert {card.type for card in ALL} == set(c.TYPES)
    assert {ability.when for _, ability, _ in EFFECTS} == set(When)
    assert {effect.do for _, _, effect in EFFECTS} == {do for do in VERBS if VERBS[do].since == 1}
    assert {card.type for card in ALL if card.unique} >= {c.UNIT, c.SPELL, c.RITUAL}
    assert {card.rank for card in ALL} == {*c.RANKS, None}
    assert {name for card in ALL for name in card.cost} == set(c.RESOURCES)
    assert {card.army for card in ALL if c.HARDY in card.traits} == {"Nord"}
    assert any(effect.lasting for _, _, effect in EFFECTS)


def test_no_turn_can_go_on_for_ever():
    """Each action spends a card from the hand or occupies one, so a loop must undo one of those.

    Gifts and captures can bring any two cards together.
    """
    fetching = [
        each for each in EFFECTS if each[2].do in ("draw", "search", "recover", "demand card")
    ]
    # Only a unit can flee to the deck and be fetched again. Only an event, once a turn, recovers.
    assert {card.type for card, _, effect in fetching if effect.do == "recover"} == {c.EVENT}
    again = [
        (card, effect)
        for card, _, effect in fetching
        if card.type not in (c.SPELL, c.RITUAL, c.EVENT)
    ]
    for _, effect in again:
        assert effect.do == "search"
        assert not any(effect.find.fits(card) for card, _, _ in fetching)
    rousing = [(card, effect) for card, _, effect in EFFECTS if effect.do == "unoccupy"]
    assert not any(effect.target.sort.fits(card) for _, effect in rousing for card, _ in rousing)
    assert not any(token.abilities for token in CORE.tokens.values())
