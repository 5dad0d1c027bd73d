"""Each type of card, and each keyword."""

import pytest

from facedown.engines.cities.squares import GRID

from support.cities import card, cities_table, core_and
from support.deck_games import ME, THEM

MAGES = {"a1": "Mage", "b1": "Mage"}
ENVIRONMENT = [f"e{number}" for number in range(1, 9)]


def test_a_unit_costs_both_resources_and_goes_in_offense_or_defense():
    table = cities_table(hand=["Giant", "Giant"], gold=4, blood=5)
    assert "Offense or Defense" in table.refusal("play giant e1")
    table.play("play giant d4")
    assert (table.me.gold, table.me.blood, table.me.occupied("d4")) == (2, 2, False)
    assert "needs 3 blood and you have 2" in table.refusal("play giant a1")


def test_a_unit_needs_room():
    table = cities_table(dict.fromkeys(GRID, "Guard"), hand=["Footman", "Sergeant"])
    assert "no slot is free" in table.refusal("play footman")
    assert table.play("play sergeant b2").me.at("b2") == ["Guard", "Sergeant"]


def test_structures_and_environments_take_the_first_free_of_eight_slots():
    walls = dict.fromkeys(set(ENVIRONMENT) - {"e3", "e6"}, "Wall")
    table = cities_table(walls, hand=["Mill", "Sunshine", "Wall"]).play(
        "play sunshine", "play mill"
    )
    assert (table.me.at("e3"), table.me.at("e6")) == (["Sunshine"], ["Mill"])
    assert "all 8 Environment slots are taken" in table.refusal("play wall")
    for line in ("e6 attack", "e6 flee", "e6 move a1"):
        assert "only a unit can do that" in table.refusal(line)


def test_a_destroyed_structure_goes_to_the_graveyard():
    table = cities_table(theirs={"e1": "Wall"}, hand=["Raze"]).play("play raze their e1")
    assert (table.they.graveyard, table.they.defense) == (["Wall"], 0)


def test_an_environment_affects_both_players_and_hardy_units_ignore_even_a_good_one():
    table = cities_table({"a1": "Footman", "b1": "Northman"}, {"a1": "Footman", "e1": "Sunshine"})
    assert table.me.stats("a1") == table.they.stats("a1") == (3, 2)
    assert table.me.stats("b1") == (2, 2)


def test_an_environments_turn_ability_serves_whoever_has_the_turn():
    table = cities_table({"a1": "Footman", "b1": "Northman"}, {"a1": "Guard", "e1": "Hail"})
    assert (table.next_turn().me.standing, table.they.at("a1")) == (["Northman"], ["Guard"])
    assert table.next_turn().they.corpses("a1") == ["Guard"]


def test_a_lowered_stat_stops_at_nothing_and_kills_nobody():
    table = cities_table({"a3": "Goblin", "e1": "Blizzard", "e2": "Blizzard"})
    assert table.me.stats("a3") == (0, 0)
    assert table.play("a3 attack").they.lives == 5


def test_a_spell_occupies_one_wizard_and_goes_to_the_graveyard():
    table = cities_table({"a1": "Mage", "b1": "Monk"}, {"a1": "Guard"}, hand=["Spark", "Spark"])
    table.play("play spark on their a1")
    assert (table.me.occupied("a1"), table.me.graveyard, table.me.gold) == (True, ["Spark"], 9)
    assert "it needs a wizard, unoccupied" in table.refusal("play spark")


def test_a_ritual_occupies_all_its_casters_and_needs_a_cleric():
    table = cities_table({"a1": "Monk", "b1": "Guard", "c1": "Guard"}, hand=["Chant", "Chant"])
    assert "one of them a cleric" in table.refusal("play chant with b1 with c1")
    table.play("play chant with b1")
    assert [table.me.occupied(each) for each in ("a1", "b1", "c1")] == [True, True, False]
    assert (table.they.lives, table.me.graveyard) == (4, ["Chant"])


@pytest.mark.parametrize("mine", [{"a1": "Monk", "e1": "Wall"}, {"a1": "Mage", "b1": "Guard"}])
def test_a_ritual_without_its_units_is_refused(mine):
    assert "2 units, one of them a cleric" in cities_table(mine, hand=["Chant"]).refusal(
        "play chant"
    )


@pytest.mark.parametrize(("name", "casters"), [("Wonder", ""), ("Miracle", "with a1")])
def test_a_unique_spell_or_ritual_needs_a_unique_caster(name, casters):
    table = cities_table({"a1": "Mage", "b1": "Monk", "c1": "Hero"}, hand=[name, "Sage"])
    assert "a unique" in table.refusal(f"play {name}")
    table.play("play sage d1", f"play {name} {casters}")
    assert (table.they.lives, table.me.occupied("d1")) == (4, True)


def test_one_event_a_turn():
    table = cities_table(hand=["Fair", "Muster"], their_hand=["Fair"]).play("play fair")
    assert "only one event may be played in a turn" in table.refusal("play muster")
    table.next_turn().play("play fair").next_turn().play("play muster", "a1", "a2")
    assert table.me.graveyard == ["Fair", "Muster"]


def test_a_card_needs_its_target():
    assert "there is no structure to aim it at" in cities_table(hand=["Raze"]).refusal("play raze")


def test_a_modification_moves_with_its_card_and_goes_to_its_own_owners_graveyard():
    table = cities_table(theirs={"a1": "Guard"}, hand=["Sword"]).play("play sword on their a1")
    assert table.next_turn().play("a1 move a2").they.stats("a2") == (3, 3)
    table.next_turn(2).play("a2 flee")
    assert (table.me.graveyard, table.they.graveyard) == (["Sword"], [])


def test_an_action_is_paid_for_and_occupies():
    table = cities_table({"a1": "Miner", "b1": "Miner"}, gold=3, blood=0).play("a1 use")
    assert (table.me.gold, table.me.blood) == (1, 1)
    assert "an occupied card can do nothing" in table.refusal("a1 flee")
    assert "needs 2 gold and you have 1" in table.refusal("b1 use")


@pytest.mark.parametrize(
    ("spell", "where", "killed", "dies"),
    [
        ("Slay", "corpse", 1, 1),
        ("Crush", "graveyard", 0, 1),
        ("Offer", "graveyard", 0, 1),
        ("Exile", "banished", 0, 0),
        ("Scare", "deck", 0, 0),
    ],
)
def test_each_way_to_go_and_what_it_sets_off(spell, where, killed, dies):
    for name, gained in (("Martyr", killed), ("Ghost", dies)):
        table = cities_table({"a1": "Mage", "a3": f"{name}+Sword"}, hand=[spell], blood=0)
        me = table.play(f"play {spell} on a3").me
        places = {"corpse": me.corpses("a3"), "graveyard": me.graveyard}
        places |= {"banished": me.banished, "deck": me.deck}
        assert [place for place, names in places.items() if name in names] == [where]
        assert (me.blood, "Sword" in me.graveyard) == (gained, where != "corpse")


def test_abilities_resolve_in_the_order_that_they_were_set_off():
    table = cities_table({"a3": ["Sergeant", "Ghost", "Martyr"]}, {"a2": "Giant"})
    table.play("a3 attack", "defend a2")
    assert table.told[-2:] == ["Me gains 1 blood (Ghost).", "Me gains 1 blood (Martyr)."]


def test_only_ones_own_unit_can_be_sacrificed():
    table = cities_table(MAGES, {"c1": "Guard"}, hand=["Offer"])
    assert "it needs a target friendly unit" in table.refusal("play offer with a1 their c1")


def test_a_fled_unit_goes_under_the_deck_and_a_token_to_its_pile():
    table = cities_table({"a1": "Brute", "b1": "Goblin"}, deck=["Guard"]).play("a1 flee", "b1 flee")
    assert (table.me.deck, table.me.standing, table.me.graveyard) == (["Guard", "Brute"], [], [])


def test_a_search_shuffles_a_fled_card_in():
    table = cities_table({"a1": "Brute"}, hand=["Summons"], deck=["Guard", "Mage"]).play("a1 flee")
    assert len(table.piles.bags[table.me.city.deck]) == 2
    table.play("play summons")
    assert table.moves == ["take mage"]
    assert table.play("take mage").me.hand == ["Mage"]
    assert len(table.piles.bags[table.me.city.deck]) == 1


def test_a_permanent_boost_lasts_until_the_card_leaves_and_any_other_until_the_turn_ends():
    table = cities_table({**MAGES, "a3": "Guard"}, hand=["Bless", "Rage"], deck=["Wall"])
    assert table.play("play bless a1 a3", "play rage on a3").me.stats("a3") == (5, 3)
    assert table.next_turn(2).me.stats("a3") == (3, 3)
    assert table.play("a3 flee").next_turn(2).play("play guard a3").me.stats("a3") == (1, 3)


def test_a_full_city_gets_no_token():
    table = cities_table(dict.fromkeys(GRID[1:], "Sergeant"), hand=["Muster"]).play("play muster")
    assert table.me.standing.count("Goblin") == 1
    assert table.told[-1] == "A Goblin token does nothing: there is no free slot for it."


def test_a_gift_keeps_its_zone_owner_and_modifications_and_the_receiver_picks_its_slot():
    table = cities_table({"a1": "Mage", "a3": "Guard+Sword"}, hand=["Donate"])
    table.play("play donate on a3")
    assert (table.asked, {text[-1] for text in table.moves}) == (THEM, {"3", "4"})
    assert table.play("to d4").they.stats("d4") == (3, 3)
    table.next_turn().play("d4 flee")
    assert (table.me.deck[-1], table.they.deck[-1]) == ("Guard", "Footman")


def test_a_gifted_structure_defends_its_new_city():
    table = cities_table({"e1": "Wall"}, {"e1": "Mill"}, hand=["Cede"]).play("play cede e1")
    assert (table.me.defense, table.they.defense, table.they.at("e2")) == (0, 4, ["Wall"])


def test_a_gift_with_no_free_slot_in_its_zone_fails():
    table = cities_table(MAGES, dict.fromkeys(GRID[:8], "x Guard"), hand=["Donate"])
    assert table.play("play donate a1 b1").me.at("b1") == ["Mage"]


@pytest.mark.parametrize(("spell", "pile"), [("Crush", "graveyard"), ("Exile", "banished")])
def test_a_taken_unit_cannot_attack_yet_and_ends_in_its_owners_pile(spell, pile):
    table = cities_table(MAGES, {"a3": "Brute"}, hand=["Charm", spell])
    table.play("play charm a1 their a3", "to b4")
    assert "next turn" in table.refusal("b4 attack")
    assert getattr(table.play(f"play {spell} on b4").they, pile) == ["Brute"]


def test_a_gift_from_the_hand_goes_to_the_other_hand_and_keeps_its_owner():
    table = cities_table(hand=["Present", "Fair"], their_hand=["Fair"])
    table.play("play present", "gift fair").next_turn()
    assert {"play fair", "play fair (gift)"} <= set(table.moves)
    table.play("play fair (gift)")
    assert (table.me.graveyard, table.they.graveyard) == (["Present", "Fair"], [])


@pytest.mark.parametrize(("kept", "gone"), [("a1", "b1"), ("b1", "a1")])
def test_a_second_unique_has_its_enter_effect_whichever_is_kept(kept, gone):
    table = cities_table({"a1": "Hero"}, {"a1": "Hero"}, hand=["Hero"], blood=0)
    table.play("play hero b1", f"keep {kept}")
    assert (table.me.at(kept), table.me.at(gone), table.me.corpses(gone)) == (["Hero"], [], [])
    assert (table.me.graveyard, table.me.blood, table.they.at("a1")) == (["Hero"], 5, ["Hero"])


@pytest.mark.parametrize(("kept", "loser"), [("a3", ME), ("b3", THEM)])
def test_a_second_unique_that_arrives_as_a_gift_goes_to_its_owners_graveyard(kept, loser):
    table = cities_table({"a1": "Mage", "a3": "Hero"}, {"a3": "Hero"}, hand=["Donate"])
    table.play("play donate on a3", "to b3")
    assert table.asked == THEM
    table.play(f"keep {kept}")
    assert ["Hero" in side.graveyard for side in (table.me, table.they)].index(True) == loser
    assert (table.they.standing, table.they.blood) == (["Hero"], 10)


def test_a_uniques_corpse_is_no_twin():
    table = cities_table({"a1": "x Hero"}, hand=["Hero"]).play("play hero b1")
    assert (table.me.at("b1"), table.me.corpses("a1")) == (["Hero"], ["Hero"])


def test_a_unique_modification_on_a_corpse_is_no_twin():
    cards = core_and(card("Crown", "modification", on="target unit", keywords=["unique"]))
    mine = {"a1": "x Guard+Crown", "b1": "Guard"}
    table = cities_table(mine, hand=["Crown", "Crown"], card_set=cards).play("crown on b1")
    assert table.prompt.startswith("Play a card")
    assert table.play("crown on b1").prompt.startswith("Crown is Unique")
