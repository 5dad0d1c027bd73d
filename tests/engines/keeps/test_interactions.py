"""Where two rules meet, and words of the vocabulary that the built-in cards do not combine."""

from functools import partial

import pytest

from facedown.engines.keeps.card_set import KeepsSet
from facedown.engines.move_text import IllegalMove

from support import keeps
from support.deck_games import ME, THEM, ability, effect
from support.keeps import army, core_and, spell

DRAW = {"do": "draw", "amount": 1}
ADJECTIVES = ("attacking", "damaged", "flying", "ready")


def reaction(name, *effects, **fields):
    return spell(name, "reaction", *effects, **fields)


def with_ability(name, when, *effects, keywords=()):
    return army(name, 1, 1, *keywords, ability=[ability(when, *effects)])


CARDS = KeepsSet(
    core_and(
        army("Boulder", 0, 1, cost={"any": 12, "gold": 12}),
        army("Grunt", 2, 2),
        army("Ogre", 4, 6),
        army("Runner", 2, 2, "haste"),
        army("Oak", 1, 2, barkskin=2),
        with_ability("Martyr", "dies", DRAW),
        with_ability("Scout", "attacks", DRAW),
        with_ability("Spy", "attacks", DRAW),
        with_ability("Seer", "arrives", DRAW, keywords=["rebirth", "haste"]),
        with_ability("Patron", "dies", effect("boost", "each friendly army", attack=1)),
        reaction("Brace", effect("boost", "target army", health=3)),
        reaction("Slay", effect("destroy", "target army")),
        reaction("Overkill", effect("destroy", "target army"), effect("destroy", "it")),
        reaction("Tire", effect("exhaust", "target army")),
        reaction("Dig In", effect("grant", "target army", keyword="wall")),
        reaction("Shell", effect("damage", "target enemy keep", amount=5)),
        reaction("Loot", {"do": "mana", "amount": 3, "colour": "lands"}),
        reaction("Echo", {"do": "recover", "find": "reaction"}, cost={}),
        *[
            reaction(f"Hex {word}", effect("damage", f"each {word} army or keep", amount=1))
            for word in ADJECTIVES
        ],
    )
)
keeps_table = partial(keeps.keeps_table, card_set=CARDS)


def test_of_three_counters_the_first_and_last_work():
    table = keeps_table(hand=["Ogre", "Counterspell"], their_hand=["Counterspell"] * 2)
    table.play("ogre 2", "counterspell", "counterspell their counterspell")
    table.play("counterspell their counterspell")
    assert (table.armies(ME), table.graveyard(ME)) == ([], ["Counterspell", "Ogre"])


def test_a_countered_army_still_has_its_rebirth_and_then_arrives_in_full():
    table = keeps_table(hand=["Seer"], their_hand=["Counterspell"])
    table.play("seer 1", "counterspell")
    assert "(Seer)" not in table.told
    table.play("rebirth seer 2", "attack seer, done")
    assert ("Ada draws 1 (Seer)" in table.told, table.keeps(THEM)) == (True, [15, 14, 15])


def test_a_reaction_is_answered_first_by_the_other_player_whoever_is_active():
    table = keeps_table(["Grunt"], hand=["Brace"], their_hand=["Brace"] * 2, stops="all")
    assert table.play("pass", "brace grunt").asked == ME


def test_a_window_is_open_again_once_its_reaction_has_resolved():
    table = keeps_table(["Grunt"], their_hand=["Brace"] * 2).play("all, done", "brace grunt")
    assert table.prompt.startswith("Attackers are declared")


def test_a_window_allows_no_rebirth_and_no_activation():
    table = keeps_table(graveyard=["Seer"], stops="all")
    one_gold, two_gold = keeps.pool("G"), keeps.pool("GG")
    for picks in (
        [("rebirth", CARDS.kinds["Seer"], *one_gold), ("lane", 1)],
        [("activate", 2, *two_gold)],
    ):
        with pytest.raises(IllegalMove, match="only a Reaction"):
            table.send(*picks)


def test_reactions_count_towards_a_turns_thousand_actions():
    table = keeps_table(their_hand=["Echo"], their_graveyard=["Echo"], stops="all")
    table.state.actions = 999
    assert table.play("pass", "play echo").outcome.winner is None


def test_haste_gives_one_attack_as_the_army_arrives_and_none_with_a_later_card():
    table = keeps_table(hand=["Runner", "Grunt"]).play("runner 1", "done", "grunt 1")
    assert table.prompt.startswith("Play cards")


def test_an_army_exhausted_before_the_attack_phase_cannot_attack():
    table = keeps_table(["Grunt", "Ogre"], their_hand=["Tire"], stops="all")
    table.play("pass", "pass", "pass", "tire grunt").until(1, "Attack")
    assert "an exhausted army cannot attack" in table.refusal("attack grunt")


def test_attackers_abilities_go_in_the_order_declared():
    table = keeps_table(["Scout", "Spy"]).play("attack spy, attack scout, done")
    assert "Ada draws 1 (Spy). Ada draws 1 (Scout)." in table.told


def test_an_attack_that_has_lost_its_army_or_its_keep_cannot_be_blocked():
    table = keeps_table(["Grunt", "Oak"], ["Ogre"], their_hand=["Slay"])
    assert table.play("all, done", "slay grunt").moves == ["block oak with ogre", "done"]
    table = keeps_table(
        ["Grunt"], ["Ogre"], hand=["Shell"], their_keeps=["Armoury -10"], stops="all"
    )
    table.until(1, "Attack").play("all, done", "shell 1").until(1, "Build")
    assert "block" not in table.told


def test_armies_that_have_met_fight_on_though_the_keep_falls():
    table = keeps_table(["Grunt"], ["Ogre"], hand=["Shell"], their_keeps=["Armoury -10"])
    table.play("all, done", "block grunt, done", "shell 1")
    assert (table.stats("Ogre"), table.armies(ME)) == ("4/6-2", [])


def test_a_granted_keyword_works_as_a_printed_one():
    def attack(**more):
        table = keeps_table(["Grunt"], ["Ogre"], keeps=["Sky Citadel *"], **more)
        return table.play("all, done")

    assert attack().keeps(THEM) == [13, 15, 15]
    assert "block grunt with ogre" in attack(their_keeps=["Watchtower *"]).moves


def test_a_wall_that_dies_still_strikes_each_attacker_with_all_its_barkskin():
    table = keeps_table(["Ogre", "Grunt", "Treeguard"], ["Oak"], their_hand=["Dig In"])
    table.play("all, done", "dig in oak", "block ogre, block grunt, block treeguard, done")
    assert [table.stats("Ogre"), table.stats("Treeguard")] == ["4/6-3", "2/4-3"]
    assert (table.graveyard(ME), table.armies(THEM)) == (["Grunt"], [])


def test_barkskin_goes_before_equipment_and_a_bonus_that_ends():
    table = keeps_table(["Oak"], hand=["Greatsword", "Brace", "Fire Volley", "Fire Volley"])
    assert table.build("greatsword oak", "brace oak").stats("Oak") == "5/9"
    assert table.play("volley oak").stats("Oak") == "3/7-1"
    assert table.told.endswith("takes 3 from Fire Volley (2 on Barkskin), and has 6 left.")
    assert table.play("volley oak").stats("Oak") == "3/7-4"
    assert table.play("end").armies(ME) == []


def test_a_bonus_lasts_through_the_last_window_and_ends_for_both_players():
    table = keeps_table([], ["Ogre"], hand=["Brace"], stops="all").build("brace ogre")
    assert table.until(1, "End").stats("Ogre") == "4/9"
    assert table.until(2).stats("Ogre") == "4/6"


def test_a_bonus_given_as_the_turn_ends_ends_with_it():
    table = keeps_table(["Patron", "Ogre"], hand=["Brace", "Fire Volley"])
    table.build("brace patron", "volley patron", "end")
    assert ("Ogre gets +1/+0" in table.told, table.stats("Ogre")) == (True, "4/6")


def test_mana_from_an_effect_outlasts_upkeep_but_not_the_other_players_turn():
    table = keeps_table(hand=["Loot"], mana="G", their_hand=["Loot"], their_mana="G", stops="all")
    table.play("loot", "loot").until(1, "Build")
    assert (table.mana(ME), table.mana(THEM)) == ("LLLG", "LLL")
    assert table.until(2, "Build").mana(THEM) == "G"


def test_a_fallen_keep_has_no_ability_and_is_no_target():
    table = keeps_table(hand=["Mending Roots"], keeps=["Great Library -15"])
    assert "target keep 1" not in table.play("mending roots").moves
    assert "(Great Library)" not in table.told
    assert keeps_table(keeps=["Siege Tower -15"]).play("end").keeps(THEM) == [15] * 3


def test_keeps_abilities_come_before_those_of_armies():
    told = keeps_table(["Merchant"], keeps=["Treasury *"]).told
    assert told.endswith("(Treasury). Ada gains 1 Gold mana (Merchant).")


def test_each_face_down_keep_turns_up_in_its_own_lane():
    told = keeps_table().play("activate 1", "activate 2").told
    assert told.endswith("Armoury in lane 1. Ada activates Treasury in lane 2.")


def test_the_second_players_abilities_come_first_in_their_own_turn():
    table = keeps_table(["Martyr"], ["Martyr"]).until(2).play("all, done", "block martyr, done")
    assert table.told.endswith("Bo draws 1 (Martyr). Ada draws 1 (Martyr).")


def test_an_army_is_destroyed_once_and_its_ability_is_set_off():
    table = keeps_table([], ["Martyr"], hand=["Overkill"]).play("overkill martyr")
    assert table.told.endswith("Bo's Martyr dies (Overkill). Bo draws 1 (Martyr).")


@pytest.mark.parametrize(
    ("word", "struck"),
    [
        ("attacking", ["Ogre"]),
        ("damaged", ["Treeguard", "Keep in lane 2"]),
        ("flying", ["Earth Giant"]),
        ("ready", ["Earth Giant"]),
    ],
)
def test_an_adjective_picks_out_what_it_describes_at_that_moment(word, struck):
    table = keeps_table(
        ["Ogre"],
        ["Treeguard ~ -1", "Earth Giant @2"],
        their_hand=[f"Hex {word}"],
        their_keeps=["Armoury", "Sky Citadel * -1"],
    )
    table.play("all, done", f"hex {word}")
    hit = [event.piece[1] for event in table.game.events if " from Hex" in event.text("AB")]
    assert sorted(hit) == sorted(struck)
