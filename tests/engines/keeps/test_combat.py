"""Attacks, blocks, damage and the ten keywords."""

from support.deck_games import ME, THEM
from support.keeps import keeps_table


def test_the_rulebooks_example_of_a_block():
    table = keeps_table(mine=["Berserker"], theirs=["Treeguard"])
    table.play("attack berserker, done")
    table.play("block berserker with treeguard, done")
    guard = table.army("Treeguard")
    assert (guard.health - guard.damage, table.graveyard(ME)) == (1, ["Berserker"])
    assert table.keeps(THEM) == [15, 15, 15]


def test_unblocked_armies_hit_the_keeps_of_their_own_lanes_in_full():
    table = keeps_table(["Grunt", "Ogre", "Archer @3", "Fence @2"], ["Treeguard"])
    assert table.play("attack all", "done", "done").keeps(THEM) == [9, 15, 14]


def test_damage_stays_and_adds_up():
    table = keeps_table(["Ogre"], ["Fence"])
    for turn, stats in ((1, "1/9-4"), (3, "1/9-8")):
        table.until(turn).play("attack ogre, done", "block ogre, done")
        assert table.stats("Fence") == stats
    table.until(5).play("attack ogre, done", "block ogre, done")
    assert (table.graveyard(THEM), table.keeps(THEM)) == (["Fence"], [15] * 3)  # no carry-over


def test_both_strike_at_once():
    table = keeps_table(["Grunt"], ["Berserker"]).play("attack grunt, done", "block grunt, done")
    assert table.armies(ME) == table.armies(THEM) == []


def test_an_attacker_stays_exhausted_so_it_can_be_attacked_and_cannot_block():
    table = keeps_table(["Ogre"], ["Grunt", "Archer"]).play("attack ogre, done", "done", "end")
    table.play("attack ogre with grunt, attack archer, done")
    assert (table.stats("Ogre"), table.keeps(ME)) == ("4/6-2", [14, 15, 15])


def test_an_attacked_army_strikes_each_attacker_in_full_and_nobody_can_block_for_it():
    table = keeps_table(["Grunt", "Treeguard"], ["Ogre ~", "Fence"])
    table.play("attack ogre with grunt", "attack ogre with treeguard", "done")
    assert (table.graveyard(ME), table.stats("Ogre")) == (["Grunt", "Treeguard"], "4/6-4")


def test_what_cannot_be_attacked():
    table = keeps_table(["Grunt"], ["Ogre", "Archer @2 ~"])
    assert table.moves == ["attack grunt", "done"]
    assert "only an exhausted army can be attacked" in table.refusal("attack ogre with grunt")
    assert "only in its own lane" in table.refusal("attack archer with grunt")


def test_what_cannot_block():
    table = keeps_table(["Grunt", "Ogre"], ["Treeguard ~", "Archer @2", "Berserker"])
    table.play("attack grunt, attack treeguard with ogre, done")
    assert table.moves == ["block grunt with berserker", "done"]
    assert "an exhausted army cannot block" in table.refusal("block grunt with treeguard")
    assert "only in its own lane" in table.refusal("block grunt with archer")
    assert "only an attack on a standing Keep" in table.refusal("block ogre with berserker")


def test_a_blocker_blocks_one_attacker_and_an_attacker_has_one_blocker():
    table = keeps_table(["Grunt", "Ogre"], ["Treeguard", "Archer"]).play("attack all, done")
    assert table.play("block grunt with treeguard").moves == ["block ogre with archer", "done"]


def test_even_a_new_army_blocks_and_stays_ready():
    table = keeps_table([], ["Grunt"], hand=["Ogre"]).play("play ogre in lane 1", "end")
    table.play("attack grunt, done", "block grunt with ogre, done")
    assert (table.graveyard(THEM), table.army("Ogre").exhausted) == (["Grunt"], False)


def test_attackers_can_be_changed_until_they_are_confirmed():
    table = keeps_table(["Grunt", "Ogre"], ["Archer ~"])
    table.play("attack all", "remove grunt", "attack archer with ogre")
    assert not table.army("Ogre").exhausted
    assert "name one of the armies that you have picked" in table.refusal("remove grunt")
    table.play("done")
    assert (table.keeps(THEM), table.graveyard(THEM)) == ([15] * 3, ["Archer"])
    assert not table.army("Grunt").exhausted


def test_blockers_can_be_changed_until_they_are_confirmed():
    table = keeps_table(["Grunt", "Archer"], ["Ogre"]).play("attack all, done")
    table.play("block archer with ogre", "block grunt with ogre", "done")
    assert (table.graveyard(ME), table.keeps(THEM)) == (["Grunt"], [14, 15, 15])


def test_twins_are_told_apart_by_letter():
    table = keeps_table(["Grunt", "Grunt @2"])
    assert "fits several moves" in table.refusal("attack grunt")
    assert table.play("attack grunt b, done").keeps(THEM) == [15, 13, 15]


def test_removing_the_blocker_lets_nothing_through():
    table = keeps_table(["Ogre"], ["Grunt"], hand=["Slay"])
    table.play("attack ogre, done", "block ogre, done", "slay grunt")
    assert (table.keeps(THEM), table.stats("Ogre")) == ([15] * 3, "4/6")


def test_no_damage_is_dealt_once_the_target_has_left():
    table = keeps_table(["Ogre"], ["Grunt ~"], hand=["Slay"])
    table.play("attack grunt with ogre, done", "slay grunt")
    assert (table.keeps(THEM), table.stats("Ogre")) == ([15] * 3, "4/6")
    table = keeps_table(["Ogre"], hand=["Shell"], their_keeps=["Armoury -10"], stops="all")
    table.until(1, "Attack").play("attack ogre, done", "shell keep 1").until(1, "Build")
    assert table.told.count(" takes ") == 1


def test_an_attacker_that_is_removed_deals_nothing():
    table = keeps_table(["Ogre"], their_hand=["Slay"]).play("attack ogre, done", "slay ogre")
    assert table.keeps(THEM) == [15] * 3


def test_an_attack_on_an_army_goes_on_if_that_is_readied():
    table = keeps_table(["Ogre"], ["Grunt ~"], their_hand=["Rouse"])
    assert table.play("attack grunt with ogre, done", "rouse grunt").graveyard(THEM)[-1] == "Grunt"


def test_where_the_keep_has_fallen_armies_are_still_summoned_and_still_fight():
    table = keeps_table(["Ogre"], ["Grunt ~"], hand=["Archer"], their_keeps=["Armoury -15"])
    assert "the Keep in lane 1 has already fallen" in table.refusal("attack ogre")
    table.play("attack grunt with ogre, done", "play archer lane 1")
    assert (table.armies(ME), table.armies(THEM)) == (["Ogre", "Archer"], [])


def test_attack_never_goes_below_zero():
    assert keeps_table(["Boulder"], their_keeps=["Black Spire *"]).stats("Boulder") == "0/1"


def test_an_army_dies_when_the_bonus_that_kept_it_alive_ends():
    table = keeps_table(["Martyr"], hand=["Brace", "Fire Volley"])
    table.build("brace martyr", "fire volley martyr")
    assert table.stats("Martyr") == "1/4-3"
    assert "Martyr dies. Ada draws 1 (Martyr). Turn 2" in table.play("end").told


def test_flying_is_blocked_only_by_flying_or_reach():
    table = keeps_table(["Hawk"], ["Grunt", "Archer", "Hawk"]).play("attack hawk, done")
    assert table.moves == ["block hawk with archer", "block hawk with hawk", "done"]
    assert "only Flying or Reach can block a flyer" in table.refusal("block hawk with grunt")


def test_an_exhausted_flyer_is_attacked_only_by_flying_or_reach():
    table = keeps_table(["Grunt", "Archer", "Hawk"], ["Hawk ~"])
    assert {"attack hawk with archer", "attack hawk with hawk"} < {*table.moves}
    assert "only Flying or Reach can attack a flyer" in table.refusal("attack hawk with grunt")


def test_a_wall_blocks_any_number_strikes_each_and_cannot_attack():
    table = keeps_table(["Grunt", "Ogre", "Fence"], ["Fence"])
    assert "a Wall cannot attack" in table.refusal("attack fence")
    table.play("attack all, done", "block grunt, block ogre, done")
    assert [table.stats(name) for name in ("Grunt", "Ogre")] == ["2/2-1", "4/6-1"]
    assert table.stats("Fence", THEM) == "1/9-6"


def test_haste_starts_an_extra_combat_on_arrival():
    table = keeps_table(["Ogre"], ["Archer"], hand=["Runner", "Grunt"], their_hand=["Brace"])
    table.build("play runner lane 1", "pass")
    assert "only the army that has just arrived" in table.refusal("attack ogre")
    table.play("attack runner, done", "pass", "block runner, done", "brace archer")
    assert (table.stats("Archer"), table.army("Runner").exhausted) == ("1/6-2", True)
    assert table.play("play grunt lane 2").armies(ME) == ["Ogre", "Runner", "Grunt"]


def test_haste_may_be_declined_and_is_then_gone():
    table = keeps_table(hand=["Runner"]).play("runner 1", "done")
    assert not table.army("Runner").exhausted
    assert "No army can attack now" in table.refusal("attack runner")


def test_healing_stops_at_full_health():
    table = keeps_table(["Ogre -1"], hand=["Mending Roots"], keeps=["Sanctuary * -2"])
    assert table.build("mending roots keep 1").keeps(ME) == [15] * 3
    assert table.until(3).stats("Ogre") == "4/6"


def test_rebirth_works_once_in_build_at_the_cards_cost():
    table = keeps_table(["Ghoul"], hand=["Slay", "Slay"], mana="GGGG")
    table.build("slay ghoul", "rebirth ghoul lane 3")
    assert (table.army("Ghoul").lane, table.graveyard(ME), table.mana(ME)) == (3, ["Slay"], "GG")
    table.play("slay ghoul")
    assert "its Rebirth is spent" in table.refusal("rebirth ghoul")
    assert table.until(3).graveyard(ME).count("Ghoul") == 1
    assert "this needs 1 mana" in keeps_table(graveyard=["Ghoul"], mana="").refusal("rebirth ghoul")


def test_each_copy_has_a_rebirth_of_its_own():
    table = keeps_table(hand=["Fire Volley"], graveyard=["Ghoul"] * 2)
    table.play("rebirth ghoul 1", "fire volley ghoul", "rebirth ghoul 2")
    assert (table.armies(ME), "rebirth ghoul" in table.moves) == (["Ghoul"], False)


def test_a_countered_rebirth_is_spent():
    table = keeps_table(graveyard=["Ghoul"], their_hand=["Counterspell"])
    table.play("rebirth ghoul 1", "counterspell")
    assert "its Rebirth is spent" in table.refusal("rebirth ghoul")


def test_a_card_that_passes_through_the_hand_has_its_rebirth_again():
    table = keeps_table(hand=["Fire Volley"] * 2 + ["Grave Caller"], graveyard=["Ghoul"])
    table.play("rebirth ghoul 1", "fire volley ghoul", "grave caller 2", "play ghoul 1")
    assert "rebirth ghoul" in table.play("fire volley ghoul").moves


def test_cultivated_cards_arrive_face_up_and_exhausted():
    table = keeps_table(hand=["Sow"], mana="G", deck=["Boulder", "Berserker", "Treeguard", "Ogre"])
    table.play("play sow")
    assert (table.resources(ME)[1:], table.mana(ME)) == (["Berserker", "Treeguard"], "")
    assert "resource boulder" in table.moves
    assert table.until(3).mana(ME) == "WLG"


def test_a_short_deck_cultivates_what_it_has():
    table = keeps_table(hand=["Sow", "Sow"], mana="GG", deck=["Boulder", "Ogre"])
    table.play("play sow", "play sow")
    assert (table.resources(ME)[2:], table.outcome) == (["Ogre"], None)


def test_equipment_stays_on_the_army_and_its_tactic_is_buried():
    table = keeps_table(["Grunt"], hand=["Pike", "Unsummon"]).build("pike on grunt")
    assert (table.until(3).stats("Grunt"), table.graveyard(ME)) == ("3/4", ["Pike"])
    assert table.build("unsummon grunt", "play grunt 1").stats("Grunt") == "2/2"


def test_barkskin_strikes_before_it_loses_counters_and_only_the_rest_is_damage():
    table = keeps_table(["Oak"], ["Treeguard", "Fence"])
    assert table.stats("Oak") == "3/4"
    table.play("attack oak, done", "block oak with fence, done")
    assert (table.stats("Oak"), table.stats("Fence")) == ("2/3", "1/9-3")
    table.until(3).play("attack oak, done", "block oak with treeguard, done")
    assert (table.stats("Oak"), table.stats("Treeguard")) == ("1/2-1", "2/4-2")
