"""The kinds of ability that came with version 2 of the rules, in Cities."""

from random import Random

import pytest

from facedown.engines.bots import BOTS
from facedown.engines.cities.card_set import CitiesSet
from facedown.engines.decision import finish

from support.cities import card, cities_table, played, set_data, unit
from support.deck_games import ability, effect

BLOOD = effect("gain", amount=1, resource="blood")
STRIKE = effect("strike", "target enemy unit", amount=1)
TWO_UNITS = {"if": {"count": "friendly unit", "least": 2}}
SWINE = {"subtypes": ["Swine"]}
OPTIONS = [{"effects": [BLOOD]}, {"effects": [effect("kill", "target enemy unit")]}]
CHEAPER = effect("cost", amount=-2, resource="gold", find="unit")
SACRIFICE = effect("sacrifice", "this", optional=True)
IDLE = {
    "Purse": effect("steal", amount=1, resource="gold"),
    "Mercy": effect("restore"),
    "Sap": effect("breach", amount=1),
    "Tribute": effect("demand card", amount=2),
}
CARDS = [
    *(played(name, "event", each | {"optional": True}, BLOOD) for name, each in IDLE.items()),
    unit("Vulture", 1, 1, ability("killed", BLOOD, of="other unit")),
    card("Urn", "modification", ability("dies", BLOOD, of="unit"), on="target unit"),
    played("Loot", "event", effect("destroy", "each modification"), effect("kill", "each unit")),
    unit("Clerk", 1, 1, ability("played", BLOOD, of="enemy event")),
    unit("Drummer", 1, 1, ability("enters", effect("boost", "it", attack=2), of="other unit")),
    card("Omen", "environment", ability("attacks", BLOOD, of="enemy unit")),
    unit("Abbot", 1, 1, ability("action", BLOOD, **TWO_UNITS)),
    unit("Bully", 1, 1, ability("always", effect("boost", "this", attack=2), **TWO_UNITS)),
    unit(
        "Wolf",
        1,
        1,
        ability("always", effect("boost", "this", attack=1, per="other swine")),
        **SWINE,
    ),
    unit("Boar", 1, 1, **SWINE),
    unit("Assassin", 1, 1, {"when": "enters", "choose": OPTIONS}),
    unit("Fanatic", 1, 1, ability("enters", SACRIFICE, BLOOD)),
    unit("Mangonel", 1, 1, ability("action", STRIKE | {"amount": "x"}, cost={"blood": "x"})),
    unit("Mason", 1, 1, ability("always", CHEAPER)),
    unit("Miser", 1, 1, ability("always", CHEAPER | {"per": "card in your hand"})),
    unit("Dear", 1, 1, cost={"gold": 4}),
    unit("Crier", 1, 1, ability("always", CHEAPER | {"find": "event"})),
    unit("Penitent", 1, 9, ability("killed", SACRIFICE, BLOOD, of="other unit")),
    unit("Headsman", 1, 1, ability("enters", effect("kill", "target unit", optional=True))),
    played("Cull", "event", effect("strike", "each unit", amount=8)),
    unit(
        "Leech",
        1,
        1,
        ability("always", effect("cost", amount=1, resource="blood", find="card", whose="enemy")),
    ),
    card("Dilemma", "event", {"when": "played", "choose": OPTIONS}),
    played("Tithe", "event", BLOOD | {"per": "corpse"}),
    played("Horde", "event", effect("token", amount="x", token="Goblin"), cost={"gold": "x"}),
    played("Hunt", "event", effect("kill", "each enemy swine group")),
    played("Survey", "event", effect("look", amount=3, take=1)),
]
SET = CitiesSet(set_data(*CARDS) | SWINE, 2)


def table_with(*slots, **more):
    return cities_table(*slots, card_set=SET, **more)


def advice(table):
    decision = table.decision()
    picks = finish(BOTS["smart"](Random(0)), table.game, decision)
    return ", ".join(map(decision.question.text, picks))


def test_a_unit_killed_by_one_effect_with_others_sees_them_killed():
    table = table_with({"a1": "Vulture", "b1": "Footman", "c1": "Guard", "e1": "Hail"})
    assert table.play("end").me.blood == 12


def test_a_destroyed_unit_is_not_seen_as_killed():
    table = table_with({"a1": "Vulture", "b1": "Mage"}, {"a1": "Guard"}, hand=["Crush"])
    assert table.play("play crush with b1 on their a1").me.blood == 10


@pytest.mark.parametrize(("bearer", "blood"), [("Guard+Urn", 12), ("x Guard+Urn", 10)])
def test_a_destroyed_modification_sees_deaths_unless_it_was_on_a_corpse(bearer, blood):
    table = table_with({"a1": bearer, "b1": "Footman"}, hand=["Loot"])
    assert table.play("play loot").me.blood == blood


def test_a_play_is_seen_before_the_card_resolves():
    table = table_with({"a1": "Clerk"}, {"a1": "Clerk"}, hand=["Fair"]).play("play fair")
    assert table.told[-2:] == ["They gains 1 blood (Clerk).", "Me gains 1 blood (Fair)."]
    assert table.me.blood == 11


def test_it_is_the_unit_that_entered():
    table = table_with({"a1": "Drummer"}, hand=["Footman"]).play("play footman b3")
    assert (table.me.stats("b3"), table.me.stats("a1")) == ((4, 2), (1, 1))


def test_an_environment_watches_for_its_controller():
    table = table_with({"a4": "Footman"}, {"e1": "Omen"}).play("a4 attack")
    assert (table.me.blood, table.they.blood) == (10, 11)


def test_an_action_and_a_lasting_bonus_need_their_conditions():
    table = table_with({"a1": "Abbot"}, {"a1": "Bully"}, hand=["Bully"])
    assert "only if you control 2 or more units" in table.refusal("a1 use")
    table.play("play bully b1", "a1 use")
    assert (table.me.blood, table.me.stats("b1"), table.they.stats("a1")) == (11, (3, 1), (1, 1))


def test_a_lasting_bonus_counts_a_subtype_in_both_cities():
    table = table_with({"a1": "Wolf", "b1": "Boar", "c1": "Guard"}, {"a1": "Boar", "b1": "x Boar"})
    assert table.me.stats("a1") == (3, 1)


def test_a_group_has_a_subtype_only_if_every_member_does():
    table = table_with({}, {"a1": "Boar", "b1": ["Boar", "Sergeant"]}, hand=["Hunt"])
    assert table.play("play hunt").they.standing == ["Boar", "Sergeant"]


def test_corpses_can_be_counted():
    table = table_with({"a1": "x Guard"}, {"a1": "x Guard", "b1": "Guard"}, hand=["Tithe"])
    assert table.play("play tithe").me.blood == 12


def test_an_event_is_announced_with_its_option_and_its_target():
    table = table_with({"a1": "Guard"}, {"a1": "Giant", "b1": "Sniper"}, hand=["Dilemma"])
    table.play("play dilemma choose 2 their a1")
    assert (
        table.game.view(1, table.secrets(1))["announced"][0]["picked"] == "(kill target enemy unit)"
    )
    assert table.play("pass").they.corpses("a1") == ["Giant"]


def test_the_bot_picks_the_better_option():
    table = table_with({}, {"a1": "Giant"}, hand=["Assassin"]).play("play assassin a1")
    assert advice(table) == "choose 2"


@pytest.mark.parametrize(
    ("answer", "standing", "blood"), [("yes", [], 11), ("no", ["Fanatic"], 10)]
)
def test_what_follows_an_optional_effect_depends_on_it(answer, standing, blood):
    table = table_with(hand=["Fanatic"]).play("play fanatic a1", answer)
    assert (table.me.standing, table.me.blood) == (standing, blood)


@pytest.mark.parametrize("name", IDLE)
def test_an_optional_effect_is_offered_only_if_it_would_do_something(name):
    table = table_with(hand=[name])
    table.game.state.sides[1].treasury["gold"] = 0
    assert (table.play(f"play {name}").decision().texts, table.me.blood) == (["end"], 10)
    table = table_with({}, {"e1": "Wall"}, hand=[name], their_hand=["Guard"], lives=(4, 5))
    assert table.play(f"play {name}").decision().texts == ["yes", "no"]


def test_x_makes_that_many_tokens_for_that_much_gold():
    table = table_with(hand=["Horde"], gold=3)
    assert "X can be from 1 to 3" in table.refusal("play horde x 4")
    table.play("play horde x=2", "a1", "b1")
    assert (table.me.standing, table.me.gold) == (["Goblin"] * 2, 1)


def test_an_action_can_cost_x():
    table = table_with({"a1": "Mangonel"}, {"a1": "Guard"}).play("a1 use, x 4, their a1")
    assert (table.they.corpses("a1"), table.me.blood) == (["Guard"], 6)


def test_a_cost_falls_to_nothing_at_most_and_can_gain_a_resource():
    table = table_with({"a1": "Mason"}, {"a1": "Leech"}, hand=["Footman", "Fair"], gold=0)
    assert "needs 1 gold" in table.refusal("play fair")
    table.play("play footman b1")
    assert (table.me.gold, table.me.blood) == (0, 9)


def test_looking_reaches_a_unit_that_fled_to_the_bottom():
    table = table_with({"a1": "Giant"}, hand=["Survey"], deck=["Guard", "Brute"])
    table.play("a1 flee", "play survey", "take giant, put brute")
    assert (table.me.hand, table.me.deck) == (["Giant"], ["Brute", "Guard"])


def test_a_cost_that_counts_the_hand_is_paid_as_it_was_offered():
    table = table_with({"a1": "Miser"}, hand=["Dear"], gold=0).play("play dear b1")
    assert (table.me.standing, table.me.gold) == (["Miser", "Dear"], 0)


def test_a_discount_comes_off_the_whole_of_x():
    table = table_with({"a1": "Crier"}, hand=["Horde"], gold=1)
    assert "X can be from 1 to 3" in table.refusal("play horde x 4")
    table.play("play horde x 3", "b1", "c1", "d1")
    assert (table.me.standing.count("Goblin"), table.me.gold) == (3, 0)


def test_a_unit_is_sacrificed_only_once_for_an_optional_effect():
    table = table_with({"a1": "Penitent", "b1": "Guard", "c1": "Guard"}, hand=["Cull"])
    table.play("play cull", "yes")
    assert (table.me.standing, table.me.blood) == ([], 11)
    assert table.decision().texts == ["end"]


def test_the_bot_takes_an_optional_effect_for_its_best_target():
    table = table_with({"a1": "Giant"}, {"a1": "Footman"}, hand=["Headsman"])
    assert advice(table.play("play headsman b1")) == "yes"


def test_the_bot_pays_just_enough_x_to_kill():
    table = table_with({"a1": "Mangonel"}, {"a1": "Footman"})
    assert advice(table) == "order a1 mangonel, use, x 3, target their a1 footman"
