"""How the words of rules version 2 are printed, refused and compared."""

from random import Random

import pytest

from facedown.engines.cardsets.fields import BadCardSet
from facedown.engines.catalog import GAMES, under_oldest
from facedown.engines.keeps.card_set import KeepsSet

from support import random_cities, random_keeps, random_soldiers
from support.deck_games import ability, effect
from support.keeps import army, spell

MAKERS = {"soldiers": random_soldiers, "keeps": random_keeps, "cities": random_cities}
PLAIN = random_keeps.random_set(Random(0))
DRAW, PING = effect("draw", amount=1), effect("damage", "target army", amount=1)
TOP = {
    "subtypes": ["Goblin"],
    "token": [{"name": "Imp", "colour": "gold", "attack": 1, "health": 1}],
}


def data_with(card, **top):
    return {**PLAIN, "card": [*PLAIN["card"], card], **top}


def having(when, *effects, **fields):
    return army("New", 1, 1, ability=[ability(when, *effects, **fields)])


def bounded(count, **bound):
    return {"if": {"count": count, **bound}}


SENTENCES = {
    "When you play a tactic: draw 1 card.": having("played", DRAW, of="your tactic"),
    "When the opponent plays an army: draw 1 card.": having("played", DRAW, of="enemy army"),
    "When another friendly army dies: draw 1 card.": having("dies", DRAW, of="other friendly army"),
    "When this arrives: if you control 3 or more armies, draw 1 card.": having(
        "arrives", DRAW, **bounded("friendly army", least=3)
    ),
    "When this dies: draw 1 card if the opponent controls no Keeps in this lane.": having(
        "dies", DRAW | bounded("enemy keep in this lane", most=0)
    ),
    "Deal 1 damage to target army for each reaction in your graveyard.": spell(
        "New", "tactic", PING | {"per": "reaction in your graveyard"}
    ),
    "When this dies: choose one: draw 1 card; or deal 1 damage to target army.": army(
        "New",
        1,
        1,
        ability=[{"when": "dies", "choose": [{"effects": [DRAW]}, {"effects": [PING]}]}],
    ),
    "When this dies: you may draw 1 card.": having("dies", DRAW | {"optional": True}),
    "When this attacks: you may have this get +1/+0 until the end of the turn.": having(
        "attacks", effect("boost", "this", attack=1, optional=True)
    ),
    "Cost X1W. Target army gets +1/-X until the end of the turn.": spell(
        "New",
        "tactic",
        effect("boost", "target army", attack=1, health="-x"),
        cost={"x": True, "any": 1, "weapons": 1},
    ),
    "Look at the top 3 cards of your deck, put 1 into your hand and the rest on the bottom.": spell(
        "New", "tactic", effect("look", amount=3, take=1)
    ),
    "Your tactics cost 1 less.": having("always", effect("cost", amount=-1, find="tactic")),
    "Create 2 Imp tokens.": spell("New", "tactic", effect("token", amount=2, token="imp")),
    "1W, exhaust this: deal 1 damage to target army.": having(
        "paid", PING, cost={"any": 1, "weapons": 1}, exhaust=True
    ),
    "Each other friendly Goblin army has +1/+1.": having(
        "always", effect("boost", "each other friendly goblin", attack=1, health=1)
    ),
    "1/1. Subtype: Goblin.": army("New", 1, 1, subtypes="goblin"),
}
REFUSALS = {
    "only where the cost has an X": having("dies", DRAW | {"amount": "x"}),
    "an effect must use X": spell("New", "tactic", DRAW, cost={"x": True}),
    "only a Tactic, a Reaction or a paid ability": army("New", 1, 1, cost={"x": True}),
    "a hand is secret": having("dies", DRAW | {"per": "army in your hand"}),
    'either "least" or "most"': having("dies", DRAW, **bounded("army", least=1, most=2)),
    '"exhausted" is not known': having(
        "always", effect("boost", "this", attack=1, per="exhausted army")
    ),
    '"it" is not known': having("dies", effect("ready", "it"), of="army"),
    'Did you mean "goblin"': having("dies", effect("ready", "each gobblin army")),
    '"elf" is not known': army("New", 1, 1, subtypes="elf"),
    '"ogre" is not known': having("dies", effect("token", amount=1, token="Ogre")),
    "at least two options": army(
        "New", 1, 1, ability=[{"when": "dies", "choose": [{"effects": [DRAW]}]}]
    ),
    "must cost something": having("paid", DRAW, cost={}),
    "from 1 to 2": spell("New", "tactic", effect("look", amount=3, take=3)),
    'cost needs when = "always"': having("dies", effect("cost", amount=1, find="card")),
    '"optional": there is no such field': having(
        "always", effect("boost", "this", attack=1, optional=True)
    ),
}


@pytest.mark.parametrize("sentence", SENTENCES)
def test_each_kind_prints_its_sentence_and_needs_version_2(sentence):
    data = data_with(SENTENCES[sentence], **TOP)
    assert KeepsSet(data, 2).cards[-1].text.endswith(sentence)
    with pytest.raises(BadCardSet, match='card "New"'):
        KeepsSet(data_with(SENTENCES[sentence]))


@pytest.mark.parametrize("cause", REFUSALS)
def test_a_fault_names_its_card_and_its_cause(cause):
    with pytest.raises(BadCardSet, match=f'card "New".*{cause}'):
        KeepsSet(data_with(REFUSALS[cause], **TOP), 2)


@pytest.mark.parametrize("word", ["flying", "gold", "Enemy", "army", "two words", "3rd", "x" * 25])
def test_a_subtype_is_one_word_that_means_nothing_else(word):
    with pytest.raises(BadCardSet, match='field "subtypes"'):
        KeepsSet(PLAIN | {"subtypes": [word]}, 2)


def test_a_token_cannot_be_put_in_a_deck():
    (deck,) = PLAIN["deck"]
    with pytest.raises(BadCardSet, match="no card has that name"):
        KeepsSet(PLAIN | TOP | {"deck": [deck | {"cards": deck["cards"] | {"Imp": 1}}]}, 2)
    assert "Imp" not in KeepsSet(PLAIN | TOP, 2).check_list(b"3 Imp").counts


@pytest.mark.slow
def test_a_guest_is_shown_a_change_in_any_new_word():
    first, *others = [KeepsSet(data_with(card, **TOP), 2) for card in SENTENCES.values()]
    for other in others:
        (change,) = other.differences(first)
        assert change.startswith("Changed: New")
    fewer = KeepsSet(data_with(army("New", 1, 1)), 2)
    changes = KeepsSet(data_with(army("New", 1, 1), **TOP), 2).differences(fewer)
    assert changes == ['New subtype: "Goblin"', "New: Imp (token, Gold): 1/1."]


@pytest.mark.slow
@pytest.mark.parametrize("name", MAKERS)
def test_a_set_needs_version_2_only_for_its_new_words(name):
    game = GAMES[name]

    def version_for(data):
        return under_oldest(game.rules_versions, lambda v: game.card_reader(data, v)).rules_version

    old, new = (MAKERS[name].random_set(Random(1), version) for version in (1, 2))
    assert [*map(version_for, (game.card_reader.built_in().data, old, new))] == [1, 1, 2]
    assert not game.card_reader(old, 2).differences(game.card_reader(old, 1))
