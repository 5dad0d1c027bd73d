"""Rules that show only where two others meet."""

from functools import cache

import pytest

from support.cities import card, cities_table, core_and, played, unit
from support.deck_games import ME, ability, effect

_KILL, _DESTROY = effect("kill", "target unit"), effect("destroy", "target unit")
_GAIN = effect("gain", amount=1, resource="blood")


@cache
def cards():
    return core_and(
        played("Haunt", "event", _KILL, effect("flee", "it"), effect("kill", "it")),
        played("Erase", "event", _DESTROY, effect("banish", "it"), effect("kill", "it")),
        played("Rout", "event", _DESTROY, effect("occupy", "each enemy offense unit")),
        card("Fog", "environment", ability("enters", effect("occupy", "each unit"))),
        card("Leech", "modification", ability("turn ends", _GAIN), on="target unit"),
        unit("Brawler", 5, 0, ability("action", effect("fight", "each group"))),
    )


def arranged(*slots, **more):
    return cities_table(*slots, card_set=cards(), **more)


def test_a_hardy_unit_ignores_all_that_an_environment_does_and_nothing_else():
    mine = {"a1": "Mage", "a3": "Northman+Banner", "b3": "Footman"}
    table = arranged(mine, hand=["Rage", "Fog"]).play("rage on a3", "fog")
    assert table.me.stats("a3") == (5, 2)
    assert (table.me.occupied("a3"), table.me.occupied("b3")) == (False, True)


def test_what_boosts_each_unit_leaves_structures_alone():
    assert arranged({"a1": "King Torvald", "e1": "Wall"}).me.defense == 3


def test_a_later_effect_neither_moves_a_corpse_nor_kills_it_again():
    table = arranged({}, {"a1": "Martyr"}, hand=["Haunt"]).play("haunt on their a1")
    assert (table.they.corpses("a1"), table.they.blood) == (["Martyr"], 11)


def test_a_later_effect_misses_a_card_that_has_left():
    table = arranged({}, {"a1": "Guard"}, hand=["Erase"]).play("erase on their a1")
    assert (table.they.graveyard, table.they.banished) == (["Guard"], [])


def test_a_group_breaks_up_before_the_next_effect_of_the_same_card():
    table = arranged({}, {"a2": ["Sergeant", "Guard", "Brute"]}, hand=["Rout"])
    table.play("rout on their sergeant", "keep guard", "a3")
    assert (table.they.occupied("a2"), table.they.occupied("a3")) == (False, True)


def test_with_just_enough_neighbours_nobody_is_picked_to_flee():
    table = arranged({"a1": ["Sergeant", "Guard", "Brute", "Footman"]})
    assert table.play("a1 sergeant flee", "keep guard").moves == ["to b1", "to a2"]


def test_a_unit_never_fights_its_own_group_and_stops_once_it_is_dead():
    table = arranged({"a1": ["Sergeant", "Brawler"]}, {"a1": "Guard", "b1": "Footman"})
    table.play("a1 brawler use")
    assert (table.me.standing, table.they.standing) == (["Sergeant"], ["Footman"])


def test_an_independent_may_join_an_army_and_does_not_open_it_to_another():
    table = arranged({"a1": "Jarl"}, hand=["Footman", "Southerner"]).play("footman a1")
    assert "must be of one army" in table.refusal("southerner a1")


def test_a_destroyed_modification_is_gone_with_its_effect():
    mine = {"a1": "Mage", "b1": "Mage", "a3": "Guard+Banner"}
    table = arranged(mine, hand=["Dispel", "Dispel"]).play("dispel a1 on banner")
    assert table.me.stats("a3") == (1, 3)
    assert "there is no modification" in table.refusal("dispel")
    assert table.game.view(ME, table.secrets(ME))["announced"] == []


def test_a_modification_on_a_corpse_sets_nothing_off():
    assert arranged({"a1": "Guard+Leech", "b1": "x Guard+Leech"}).play("end").me.blood == 11


def test_a_unit_takes_its_lowered_defense_along_and_leaves_none_in_the_slot():
    table = arranged({"a1": "Mage", "a3": "Footman"}, hand=["Spark", "Sergeant"])
    assert table.play("spark on a3").told[-1].endswith("is down to defense 0 (Spark).")
    table.play("a3 move a4", "sergeant a3")
    assert (table.me.stats("a3"), table.me.stats("a4")) == ((1, 1), (2, 0))


@pytest.mark.parametrize(
    ("mine", "move", "corpses"),
    [
        ({"a3": "Guard", "a4": ["Sergeant", "Giant"]}, "a3 move a4", ["Guard"]),
        ({"a3": ["Sergeant", "Guard"]}, "a3 guard move a4", []),
    ],
)
def test_a_wound_is_kept_on_joining_a_group_and_shed_on_leaving_one(mine, move, corpses):
    table = arranged({"a1": "Mage", "b1": "Mage", **mine}, hand=["Spark", "Spark"])
    assert table.play("spark a1 on guard", move, "spark on guard").me.corpses("a4") == corpses


@pytest.mark.parametrize("victim", ["a3", "their a2"])
def test_no_fight_follows_if_either_is_gone_once_the_defender_is_named(victim):
    table = arranged({"a1": "Mage", "a3": "Brute"}, {"a2": "Guard"}, hand=["Crush"])
    table.play("attack", "defend a2", f"crush on {victim}")
    assert table.told[-1] == "The attack does nothing: the attacker or its defender is gone."


def test_a_card_with_nothing_to_do_takes_no_order():
    table = arranged({"a1": "Catapult", "e1": "Wall"})
    assert "it has no action" in table.refusal("e1 use")
    assert "there is no enemy structure" in table.refusal("a1 use")


def test_an_event_bars_only_other_events():
    table = arranged({"a1": "Mage"}, hand=["Fair", "Spark"]).play("fair", "spark on a1")
    assert table.me.graveyard == ["Fair", "Spark"]


def test_a_wizard_with_an_empty_hand_gets_no_window():
    table = arranged({"a3": "Brute"}, {"a4": "Mage"})
    table.idle_passes = False
    assert table.play("attack").they.lives == 4
