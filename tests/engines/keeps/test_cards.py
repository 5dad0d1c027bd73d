"""Each built-in card, played into one scene, and all that it changes there."""

import pytest

from facedown.engines.keeps.card_set import KeepsSet
from facedown.engines.keeps.cards import KEYWORDS
from facedown.engines.keeps.mana import cost_text

from support.deck_games import ME, THEM
from support.keeps import keeps_table

CORE = KeepsSet.built_in()
NEXT_TURN = ("end", "end")


def scene(name):
    """Keep 1 is the card itself if it is a Keep. Otherwise the card is in my hand."""
    is_keep = CORE.cards[CORE.kinds[name]].type == "keep"
    return keeps_table(
        ["Ogre -2", "Grunt @2 -1"],
        ["Fence -1", "Treeguard ~", "Archer @2"],
        hand=[name] * (not is_keep) + ["Slay"] * name.endswith("Rats"),
        keeps=[f"{name if is_keep else 'Armoury'} -5"],
        graveyard=["Hawk", "Brace"],
        deck=["Boulder"] * 9 + ["Runner"],
        their_hand=["Boulder"],
        their_keeps=["Armoury -5"],
    ).build()


def facts(table):
    found = {}
    for side, whose in zip(table.state.sides, ("", "their "), strict=True):
        for army in side.armies:
            marks = [word for word in KEYWORDS if word in army.keywords] + ["~"] * army.exhausted
            marks += [f"bark{army.counters}"] * bool(army.counters)
            found[army.name] = " ".join([table.stats(army.name), *marks])
        found[whose + "keep"] = side.keeps[0].left
        found[whose + "resources"] = len(side.resources)
        found[whose + "hand"] = side.hand_size
    return found


def changes(name, *lines):
    """After the lines, leaving out the card's leaving the hand and the passing of turns."""
    table, idle = scene(name), scene(name)
    for line in lines:
        if line == "end":
            table.build()
        table.play(line)
    idle.until(table.state.turn, table.state.phase)
    before, after = facts(idle), facts(table)
    after["hand"] += CORE.cards[CORE.kinds[name]].type != "keep"
    return {
        key: after[key] - before[key] if isinstance(before.get(key), int) else after.get(key)
        for key in before | after
        if before.get(key) != after.get(key)
    }


# Each army's cost and stats, then any more lines to type, and what else changes.
ARMIES = {
    "Footsoldiers": ("W", "2/1"),
    "Berserker": ("1W", "3/2"),
    "Outrider": ("1W", "3/2 haste", "done", {}),
    "War Captain": ("1WW", "4/3"),
    "Crossbowmen": ("2W", "3/3 reach", "fence", {"Fence": "1/9-2 wall"}),
    "Siege Ram": ("2WW", "4/4 ~", *NEXT_TURN, "siege ram, done", "done", {"their keep": -6}),
    "Red Drake": ("3WW", "4/4 flying haste ~", "attack all, done", {"their keep": -4}),
    "Shade": ("P", "1/1 flying"),
    "Bone Walker": ("1P", "2/2 rebirth"),
    "Plague Rats": (
        *("1P", None, "slay rats"),
        {"Fence": "1/9-2 wall", "Treeguard": "2/4-1 ~", "hand": -1},
    ),
    "Mind Thief": ("2P", "2/2", "discard boulder", {"their hand": -1}),
    "Night Wraith": ("1PP", "3/2 flying"),
    "Grave Caller": ("2PP", "3/4", {"hand": 1}),
    "Dread Lich": ("3PP", "4/3 rebirth", "end", "fence", {"Fence": "1/9-2 wall"}),
    "Sapling": ("L", "1/2 reach bark1"),
    "Grove Tender": ("1L", "1/2", {"resources": 1}),
    "Thorn Hedge": ("1L", "1/5 reach wall"),
    "Ironbark Bear": ("2L", "4/4 bark2"),
    "Earth Giant": ("2LL", "5/5"),
    "Elder Oak": ("4LL", "7/8 reach bark3", *NEXT_TURN, {}),
    "Canopy Archer": ("2L", "3/3 reach"),
    "Acolyte": ("F", "1/3", "end", {"Ogre": "4/6-1"}),
    "Shield Wall": ("1F", "1/6 wall"),
    "Temple Guard": ("1F", "2/3 reach"),
    "Standard Bearer": ("2F", "2/3", {"Ogre": "5/7-2"}),
    "Paladin": ("1FF", "3/4"),
    "Phoenix": ("2FF", "3/3 flying rebirth"),
    "Guardian Angel": ("3FF", "4/5 flying", {"keep": 3}),
    "Apprentice": ("1K", "2/1", {"hand": 1}),
    "Messenger Owl": ("K", "1/1 flying"),
    "Mirror Golem": ("1K", "2/4 wall"),
    "Storm Mage": (
        *("1KK", "3/3 ~", *NEXT_TURN, "storm mage, done", "fence", "done"),
        {"Fence": "1/9-1 wall ~", "their keep": -3},
    ),
    "Cloud Serpent": ("2KK", "3/4 flying"),
    "Archmage": ("3KK", "4/5 flying", {"hand": 1}),
    "Mercenary": ("2", "2/2"),
    "Caravan Guard": ("3", "3/3"),
    "Palisade": ("1", "0/4 wall"),
    "Merchant": ("1G", "1/3"),
    "Free Lancers": ("4", "3/3 haste", "done", {}),
    "Hired Griffin": ("3G", "3/3 flying"),
    "Gilded Colossus": ("6", "6/6"),
}
# The rest of the line that plays it, any more lines, and what changes.
OTHERS = {
    "Fire Volley": ("fence", {"Fence": "1/9-4 wall"}),
    "Trebuchet Shot": ("keep 1", {"their keep": -5}),
    "Greatsword": ("ogre", "end", {"Ogre": "6/8-2"}),
    "Burning Oil": ("fence", {"Fence": "1/9-4 wall", "Treeguard": "2/4-2 ~"}),
    "Battle Fury": ("ogre", {"Ogre": "8/6-2"}),
    "Armoury": ("", {"Ogre": "5/6-2"}),
    "Siege Tower": ("", "end", {"their keep": -1}),
    "Dark Pact": ("", {"hand": 2}),
    "Soul Reap": ("fence", {"Fence": None}),
    "Terror": ("treeguard", "end", {"Treeguard": "0/4", "hand": 1}),
    "Withering Curse": ("treeguard", "end", {"Treeguard": "0/2"}),
    "Shadow Grasp": ("fence", {"Fence": "0/7-1 wall"}),
    "Black Spire": ("", {"Fence": "0/9-1 wall", "Treeguard": "1/4 ~"}),
    "Catacombs": ("", "end", {"Treeguard": "2/4-1", "hand": 1}),
    "Mending Roots": ("keep 1", {"keep": 3}),
    "Fertile Soil": ("", {"resources": 2}),
    "Wild Growth": ("ogre", {"Ogre": "7/9-2 bark3"}),
    "Surge of Sap": ("ogre", {"Ogre": "6/8-2 bark2"}),
    "Living Rampart": ("", {"Ogre": "4/7-2"}),
    "Heartwood Hall": ("", *NEXT_TURN, {"Ogre": "5/7-2 bark1"}),
    "Blessed Armour": ("ogre", {"Ogre": "5/9-2"}),
    "Judgement": ("treeguard", {"Treeguard": None}),
    "Benediction": ("", {"Ogre": "4/6", "Grunt": "2/2", "hand": 1}),
    "Divine Shield": ("ogre", "end", {"Ogre": "4/8"}),
    "Stand Fast": ("ogre", {"Ogre": "7/6-2"}),
    "Sanctuary": ("", *NEXT_TURN, {"Ogre": "4/6-1", "Fence": "1/9 wall"}),
    "Cathedral": ("", "end", {"Ogre": "5/7-2", "keep": 1}),
    "Research": ("", "take runner", {"hand": 1}),
    "Wings of Thought": ("ogre", "end", {"Ogre": "5/7-2 flying"}),
    "Arcane Bolt": ("fence", {"Fence": "1/9-3 wall"}),
    "Unsummon": ("fence", {"Fence": None, "their hand": 1}),
    "Insight": ("", {"hand": 2}),
    "Great Library": ("", *NEXT_TURN, {"hand": 1}),
    "Sky Citadel": ("", {"Ogre": "4/6-2 flying"}),
    "Fine Steel": ("ogre", {"Ogre": "6/8-2"}),
    "Recruiting Drive": ("", "take runner", {"hand": 1}),
    "Bribe": ("treeguard", {"Treeguard": None, "their hand": 1}),
    "Field Surgeon": ("keep 1", {"keep": 3}),
    "Watchtower": ("", {"Ogre": "4/6-2 reach", "hand": 1}),
}
TESTED_ALONE = {"Treeguard", "Counterspell", "War Chest", "Treasury"}


def test_no_card_is_left_out():
    assert {*ARMIES, *OTHERS, *TESTED_ALONE} == {*CORE.names}


@pytest.mark.parametrize("name", ARMIES)
def test_an_army(name):
    cost, stats, *lines, others = ARMIES[name] if ARMIES[name][2:] else (*ARMIES[name], {})
    assert cost_text(CORE.cards[CORE.kinds[name]].cost) == cost
    expected = others | ({name: stats} if stats else {})
    assert changes(name, f"play {name} lane 1", *lines) == expected


@pytest.mark.parametrize("name", OTHERS)
def test_a_tactic_reaction_or_keep(name):
    aim, *lines, expected = OTHERS[name]
    assert changes(name, f"{name} {aim}", *lines) == expected


def test_the_paladin_heals_as_it_attacks():
    assert keeps_table(["Paladin -2"]).play("attack paladin, done").stats("Paladin") == "3/4-1"


def test_stand_fast_readies_an_attacker_in_time_to_block():
    table = keeps_table(["Grunt"], ["Treeguard ~"], their_hand=["Stand Fast"])
    table.play("attack grunt, done", "stand fast treeguard", "block grunt, done")
    assert (table.graveyard(ME), table.keeps(THEM)) == (["Grunt"], [15] * 3)


def test_the_cards_that_make_gold():
    assert keeps_table(["Merchant"], mana="").mana(ME) == "G"
    assert keeps_table(keeps=["Treasury *"], mana="").mana(ME) == "G"
    assert keeps_table(hand=["War Chest"], mana="WW").play("play war chest").mana(ME) == "GGG"


def test_the_limits_on_a_cards_target():
    table = keeps_table([], ["Earth Giant", "Grunt ~"], hand=["Bribe", "Judgement"])
    assert "costing 3 or less" in table.refusal("bribe their earth giant")
    assert "exhausted army" in table.refusal("judgement their earth giant")
