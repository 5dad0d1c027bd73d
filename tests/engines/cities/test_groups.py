"""Changing slot, and groups."""

import pytest

from support.cities import cities_table, core_and, played, unit
from support.deck_games import ME, THEM, ability, effect

SQUAD = ["Sergeant", "Footman", "Guard"]  # 4/6


def test_a_unit_steps_to_a_slot_that_shares_a_side_even_in_the_other_zone():
    table = cities_table({"b2": "Footman"})
    for far in ("c3", "b4", "d2"):
        assert "shares a side" in table.refusal(f"b2 move {far}")
    assert table.play("b2 move b3").me.at("b3") == ["Footman"]
    assert table.me.occupied("b3")


def test_a_lone_unit_takes_its_lowered_defense_along():
    table = cities_table({"b2": "Guard", "a1": "Mage"}, hand=["Spark"])
    assert table.play("play spark on b2", "b2 move c2").me.stats("c2") == (1, 1)


def test_a_group_forms_by_recruiting_or_by_moving_and_adds_up():
    table = cities_table({"a3": "Footman", "b3": "Guard"}, hand=["Sergeant"])
    table.play("play sergeant a3", "b3 move a3")
    assert (table.me.at("a3"), table.me.stats("a3")) == (["Footman", "Sergeant", "Guard"], (4, 6))


@pytest.mark.parametrize("guide", ["Free Captain", "Jarl", "King Torvald"])
def test_an_officer_a_general_or_a_ruler_guides(guide):
    table = cities_table({"a3": guide}, hand=["Northman"]).play("play northman a3")
    assert table.me.at("a3") == [guide, "Northman"]


@pytest.mark.parametrize(
    ("there", "newcomer", "rule"),
    [
        (["Footman"], "Guard", "needs an officer, a general or a ruler"),
        (["Sergeant"], "Mage", "must share a class"),
        (["Free Captain", "Footman"], "Squire", "must share a class"),
        (["Sergeant", "Northman"], "Southerner", "must be of one army"),
        (["Sergeant", "x Guard"], "Footman", "a corpse blocks a3"),
    ],
)
def test_who_may_not_join(there, newcomer, rule):
    table = cities_table({"a3": there, "b3": newcomer}, hand=[newcomer])
    assert rule in table.refusal(f"play {newcomer} a3")
    assert rule in table.refusal("b3 move a3")


def test_a_group_attacks_as_one_and_takes_one_life():
    table = cities_table({"a3": SQUAD}, {"e1": "Wall"})
    assert "attacks as one" in table.refusal("a3 footman attack")
    table.play("a3 attack")
    assert table.they.lives == 4
    assert all(piece.occupied for piece in table.me.city.cards)


def test_a_group_defends_as_one_and_is_occupied_if_it_kills():
    table = cities_table({"a3": "Brute"}, {"a2": SQUAD}).play("a3 attack", "defend a2")
    assert (table.me.corpses("a3"), table.they.stats("a2")) == (["Brute"], (4, 2))
    assert all(piece.occupied for piece in table.they.city.cards)


def test_a_killed_group_leaves_every_corpse_and_each_is_carried_alone():
    table = cities_table({"a3": SQUAD, "b3": "Guard"}, {"a2": "Giant"})
    assert table.play("a3 attack", "defend a2").me.corpses("a3") == SQUAD
    assert table.play("b3 carry a3 footman").me.corpses("a3") == ["Sergeant", "Guard"]


def test_a_group_moves_as_one_and_may_merge_with_another():
    table = cities_table({"a3": SQUAD, "a2": ["Sergeant", "Brute"]}).play("a3 move a2")
    assert (table.me.at("a3"), table.me.stats("a2")) == ([], (9, 10))


def test_one_members_action_keeps_the_group_from_acting_or_defending_as_one():
    mine = {"a3": ["Sergeant", "Miner"], "a2": ["Sergeant", "Miner"]}
    table = cities_table(mine, {"a3": "Footman"}).play("a3 miner use", "a2 miner use")
    for line in ("a3 attack", "a3 move b3"):
        assert "every member is unoccupied" in table.refusal(line)
    assert table.next_turn().play("a3 attack").me.lives == 4


def test_a_recruit_holds_back_its_groups_attack():
    table = cities_table({"a3": "Sergeant"}, hand=["Guard"]).play("play guard a3")
    assert "next turn" in table.refusal("a3 attack")


def test_a_member_leaves_alone_and_lowered_defense_stays_with_the_group():
    table = cities_table({"a3": SQUAD, "a1": "Mage"}, hand=["Spark"])
    table.play("play spark on a3 guard", "a3 guard move b3")
    assert (table.me.stats("a3"), table.me.stats("b3")) == ((3, 1), (1, 3))
    assert (table.me.occupied("a3"), table.me.occupied("b3")) == (False, True)


def test_a_member_struck_alone_has_its_own_defense_and_leaves_its_corpse_in_the_group():
    table = cities_table({"a1": "Mage"}, {"a2": [*SQUAD, "Martyr"]}, hand=["Spark"])
    table.play("play spark on their martyr")
    assert (table.they.at("a2"), table.they.corpses("a2")) == (SQUAD, ["Martyr"])


def test_a_member_has_no_more_defense_than_its_group_has_left():
    mine = {"a3": "Giant", "a1": "Mage"}
    table = cities_table(mine, {"a2": ["Sergeant", "Giant"]}, hand=["Spark"])
    table.play("a3 attack", "defend a2", "play spark on their giant")
    assert table.they.corpses("a2") == ["Giant"]


@pytest.mark.parametrize("spell", ["Slay", "Crush", "Scare", "Exile"])
def test_a_group_that_loses_its_guide_breaks_up_as_its_controller_says(spell):
    table = cities_table({"a1": "Mage"}, {"a2": [*SQUAD, "Brute"]}, hand=[spell])
    table.play(f"play {spell} on their sergeant")
    assert table.asked == THEM
    table.play("keep a2 guard")
    assert table.moves == ["to a1", "to b2", "to a3"]
    table.play("to a3", "to b2")
    assert [table.they.at(s) for s in ("a2", "a3", "b2")] == [["Guard"], ["Footman"], ["Brute"]]
    assert not table.they.occupied("a3")


def test_those_with_nowhere_to_go_flee():
    table = cities_table({"a1": [*SQUAD, "Brute"], "b1": "x Mage"}, deck=[])
    table.play("a1 sergeant flee", "keep a1 guard", "unit a1 brute")
    assert (table.me.at("a1"), table.me.at("a2")) == (["Guard"], ["Brute"])
    assert table.me.deck == ["Sergeant", "Footman"]


def test_a_guide_that_walks_out_breaks_the_group_up_unless_another_stays():
    table = cities_table({"a1": SQUAD, "d1": [*SQUAD, "Sergeant"]})
    assert table.play("d1 sergeant a move d2").me.at("d1") == ["Footman", "Guard", "Sergeant"]
    table.play("a1 sergeant move a2", "keep a1 footman")
    assert (table.me.at("b1"), table.asked) == (["Guard"], ME)


def test_other_leaves_out_a_units_own_group_and_a_groups_own_units():
    spur = ability("action", effect("boost", "each other friendly group", attack=1))
    effects = effect("occupy", "target group"), effect("kill", "each other unit in that zone")
    cards = core_and(unit("Herald", 1, 1, spur), played("Cull", "event", *effects))
    mine = {"a3": ["Sergeant", "Herald"], "b3": "Footman"}
    table = cities_table(mine, hand=["Cull"], card_set=cards).play("order a3 herald use")
    assert (table.me.stats("a3"), table.me.stats("b3")) == ((2, 2), (3, 2))
    assert table.play("play cull on a3").me.standing == ["Sergeant", "Herald"]


def test_boosts_add_up_without_piling_up():
    """Every stat is worked out from them, so a pile would slow each step of a set's loop."""
    effects = [
        effect("boost", "this", attack=1),
        effect("boost", "this", defense=2, permanently=True),
    ]
    cards = core_and(unit("Berserk", 1, 1, *[ability("enters", *effects * 4)] * 8))
    table = cities_table(hand=["Berserk"], card_set=cards).play("play berserk to a3")
    assert (table.me.stats("a3"), len(table.me.city.cards[0].boosts)) == ((33, 65), 2)
    assert table.next_turn().me.stats("a3") == (1, 65)
