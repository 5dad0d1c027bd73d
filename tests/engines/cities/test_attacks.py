"""Attacks, fights, the city's defense and corpses."""

import pytest

from support.cities import cities_table
from support.deck_games import ME, THEM


def test_an_undefended_attack_on_a_city_without_structures_takes_one_life_however_strong():
    table = cities_table({"a3": "Giant"}).play("a3 attack")
    assert (table.they.lives, table.me.occupied("a3")) == (4, True)


def test_a_recruit_may_act_at_once_and_attacks_from_its_next_turn():
    table = cities_table(hand=["Footman", "Miner"]).play(
        "play footman a3", "play miner a1", "a1 use"
    )
    assert "until its controller's next turn" in table.refusal("a3 attack")
    assert table.next_turn(2).play("a3 attack").they.lives == 4


def test_the_citys_defense_is_the_sum_of_its_structures_even_occupied_ones():
    table = cities_table({"e1": "Wall", "e2": "Mill", "e3": "Sunshine"}).play("e2 use")
    assert (table.me.occupied("e2"), table.me.defense) == (True, 4)


def test_an_attack_equal_to_the_citys_defense_lowers_it_to_nothing_and_takes_no_life():
    table = cities_table({"a3": "Hero", "b3": "Guard"}, {"e1": "Wall"}).play("a3 attack")
    assert (table.they.lives, table.they.defense, table.they.at("e1")) == (5, 0, ["Wall"])
    assert table.play("b3 attack").they.lives == 4
    assert table.next_turn().they.defense == 3


def test_an_attack_that_takes_a_life_leaves_the_defense_as_it_was():
    table = cities_table({"a3": "Brute"}, {"e1": "Wall"}).play("a3 attack")
    assert (table.they.lives, table.they.defense) == (4, 3)


def test_a_higher_attack_kills_and_nothing_carries_over():
    table = cities_table({"a3": "Giant"}, {"c1": "Guard"}).play("a3 attack", "defend c1")
    assert (table.they.corpses("c1"), table.they.graveyard, table.they.lives) == (["Guard"], [], 5)
    assert table.me.stats("a3") == (9, 8)


def test_an_attack_equal_to_the_defense_leaves_it_at_nothing_and_alive_until_the_turn_ends():
    table = cities_table({"a3": "Footman"}, {"a2": "Footman"}).play("a3 attack", "defend a2")
    assert table.me.stats("a3") == table.they.stats("a2") == (2, 0)
    assert table.next_turn().me.stats("a3") == table.they.stats("a2") == (2, 2)


def test_both_strike_at_once():
    table = cities_table({"a3": "Brute"}, {"a2": "Brute"}).play("a3 attack", "defend a2")
    assert table.me.corpses("a3") == table.they.corpses("a2") == ["Brute"]


def test_a_defender_that_does_not_kill_may_defend_again_with_its_lowered_defense():
    table = cities_table({"a3": "Footman", "b3": "Footman"}, {"a2": "Guard"})
    table.play("a3 attack", "defend a2", "b3 attack", "defend a2")
    assert table.they.corpses("a2") == ["Guard"]


def test_a_defender_that_kills_is_occupied():
    table = cities_table({"a3": "Footman", "b3": "Footman"}, {"a2": "Giant"})
    table.play("a3 attack", "defend a2", "b3 attack")
    assert (table.they.occupied("a2"), table.they.lives) == (True, 4)


def test_the_defender_may_let_an_attack_through():
    table = cities_table({"a3": "Footman"}, {"a2": "Giant"}).play("a3 attack", "pass")
    assert table.they.lives == 4


def test_only_unoccupied_units_in_defense_defend():
    theirs = {"a1": "Guard", "b2": "Guard", "c3": "Guard", "e1": "Wall"}
    table = cities_table({"a3": "Footman", "a1": "Mage"}, theirs, hand=["Tire"])
    table.play("play tire on their b2", "a3 attack")
    assert table.moves == ["defend a1 guard", "pass"]
    assert "an occupied unit cannot defend" in table.refusal("defend b2")
    assert "only a unit in Defense" in table.refusal("defend c3")


def test_a_unit_that_acted_in_its_own_turn_cannot_defend_in_the_next():
    table = cities_table({"a2": "Giant"}, {"a3": "Footman"}).play("a2 move b2")
    assert table.next_turn().play("a3 attack").me.lives == 4


def test_a_corpse_blocks_its_slot_until_a_unit_of_its_zone_carries_it_away():
    table = cities_table({"a3": "x Brute", "d4": "Guard", "a2": "Guard"}, hand=["Footman"])
    assert "a corpse blocks a3" in table.refusal("play footman a3")
    assert "a corpse blocks a3" in table.refusal("a2 move a3")
    assert "only in its own zone" in table.refusal("a2 carry a3")
    assert "nothing of yours is standing in a3" in table.refusal("a3 attack")
    table.play("d4 carry a3", "play footman a3")
    assert (table.me.graveyard, table.me.occupied("d4")) == (["Brute"], True)


def test_the_opponents_corpses_are_not_ones_to_carry():
    table = cities_table({"a3": "Guard"}, {"b3": "x Brute"})
    assert "is not a move here" in table.refusal("a3 carry their b3")


def test_a_killed_token_is_a_corpse_that_goes_back_to_its_pile():
    table = cities_table({"a3": "Goblin", "b3": "Guard"}, {"a2": "Guard"})
    assert table.play("a3 attack", "defend a2").me.corpses("a3") == ["Goblin"]
    assert (table.play("b3 carry a3").me.corpses("a3"), table.me.graveyard) == ([], [])


def test_a_corpses_modifications_stay_on_it_without_effect_and_go_with_it():
    table = cities_table({"a3": "x Brute+Banner", "b3": "Guard"})
    assert (table.me.stats("b3"), table.me.graveyard) == ((1, 3), [])
    assert sorted(table.play("b3 carry a3").me.graveyard) == ["Banner", "Brute"]


@pytest.mark.parametrize("rows", ["12", "34"])
def test_a_zone_of_only_corpses_has_one_whole_slot_cleared(rows):
    dead = {column + row: ["x Guard", "x Sergeant"] for column in "abcd" for row in rows}
    table = cities_table(theirs=dead).next_turn()
    assert (table.asked, len(table.moves)) == (THEM, 8)
    table.play(f"clear b{rows[0]}")
    assert (table.they.graveyard, len(table.they.city.corpses)) == (["Guard", "Sergeant"], 14)


@pytest.mark.parametrize("last", [[], ["Guard", "x Sergeant"]], ids=["free", "alive"])
def test_nothing_is_cleared_while_a_slot_is_free_or_a_unit_lives(last):
    dead = {column + row: "x Guard" for column in "abcd" for row in "12"}
    table = cities_table(theirs=dead | {"d2": last}).next_turn(2)
    assert (table.asked, table.they.graveyard) == (ME, [])
