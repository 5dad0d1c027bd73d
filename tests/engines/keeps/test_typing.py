"""The ways that a player says a move, and what they are told when it is not one."""

import pytest

from facedown.engines.keeps.card_set import KeepsSet
from facedown.engines.move_text import read_picks

from support.deck_games import ME
from support.keeps import army, core_and, keeps_table, new_match


def building():
    hand = ["Fire Volley", "War Captain", "War Chest", "Red Drake", "Field Surgeon", "Soul Reap"]
    return keeps_table(
        ["Berserker", "Grunt @2"],
        ["Treeguard ~", "Berserker @3"],
        hand=hand,
        mana="WWPPG",
        graveyard=["Bone Walker", "Ogre"],
    ).build()


def attacking():
    mine = ["War Captain", "Berserker", "Grunt @2", "Grunt @2"]
    return keeps_table(mine, ["Berserker ~"], hand=["Fire Volley"])


def blocking():
    table = keeps_table(["War Captain", "Grunt", "Ogre"], ["Earth Giant", "Grunt ~", "Ogre"])
    return table.play("attack all, done")


def attacked():
    return keeps_table(["Grunt"], ["Ogre"], their_hand=["Arcane Bolt"]).play("attack all, done")


def read(table, line):
    return ", ".join(map(table.decision.question.text, read_picks(table.decision, line)))


@pytest.mark.parametrize(
    ("table", "line", "meant"),
    [
        (building, "captain 2", "play war captain, lane 2"),
        (building, "summon captain into lane 2", "play war captain, lane 2"),
        (building, "cast volley at the treeguard", "play fire volley, target their treeguard"),
        (building, "volley enemy berserker", "play fire volley, target their berserker"),
        (building, "volley my berserker", "play fire volley, target berserker"),
        (building, "surgeon berserker", "play field surgeon, target berserker"),
        (building, "surgeon 2", "play field surgeon, target keep 2"),
        (building, "reap berserker", "play soul reap, target their berserker"),
        (building, "resource drake", "resource red drake"),
        (building, "play red drake as a resource", "resource red drake"),
        (building, "play walker 1", "rebirth bone walker, lane 1"),
        (attacking, "attack with captain", "attack war captain"),
        (attacking, "attack keep 1 with captain", "attack war captain"),
        (attacking, "captain attacks berserker", "attack berserker with war captain"),
        (attacking, "attack captain and grunt b", "attack war captain, attack grunt (b)"),
        (attacking, "attack lane 2 done", "attack grunt (a), attack grunt (b), done"),
        (attacking, "attack lane 1, remove captain", "attack berserker"),
        (blocking, "giant blocks captain", "block war captain with earth giant"),
        (blocking, "block grunt with giant, block captain with giant",
         "block war captain with earth giant"),
        (attacked, "bolt grunt", "play arcane bolt, target their grunt"),
    ],
)  # fmt: skip
def test_a_move_is_read_from_the_words_that_a_player_would_use(table, line, meant):
    assert read(table(), line) == meant


@pytest.mark.parametrize(
    ("table", "line", "message"),
    [
        (building, "volley berserker", 'say "their berserker" or "my berserker"'),
        (building, "reap my berserker", '"my berserker" is not a target enemy army'),
        (building, "war 2", '"war" could be War Captain or War Chest'),
        (building, "captain 4", '"lane 4" is not a move here'),
        (building, "library", "this needs 2 Knowledge and you have 0"),
        (building, "play siege ram 1", "Siege Ram is not in your hand"),
        (building, "resource bone walker", "Bone Walker is not in your hand"),
        (building, "rebirth ogre 1", "Ogre is not waiting for Rebirth"),
        (building, "activate cathedral", "Cathedral is not one of your Keeps"),
        (building, "block treeguard", "it is your own turn"),
        (attacking, "resource fire volley", "until you have confirmed with done"),
        (attacking, "attack lane 3", "No more of your armies can attack the Keep in lane 3"),
        (attacking, "attack their berserker", "attack berserker with war captain"),
        (blocking, "block ogre with grunt", "an exhausted army cannot block"),
        (attacked, "block grunt with ogre", "blocks come next, once you pass"),
    ],
)
def test_a_line_that_is_no_move_says_why(table, line, message):
    assert message in table().refusal(line)


def test_a_number_after_attack_is_not_taken_for_a_lane():
    assert "is not a move here" in keeps_table(["Grunt @2", "Ogre"]).refusal("attack 2")


def test_a_whole_name_is_never_taken_for_a_part_of_another():
    cards = [army(name, 1, 1) for name in ("Boulder", "Shade Lord")]
    cards = KeepsSet(core_and(*cards, army("Rich Resource", 1, 1, cost={"any": 9})))
    table = keeps_table(hand=["Shade Lord", "Rich Resource"], mana="PP", card_set=cards)
    assert "Shade is not in your hand" in table.refusal("shade 1")
    assert "this needs 9 mana" in table.refusal("play rich resource")
    table = keeps_table(hand=["Shade Lord", "Shade"], card_set=cards)
    assert read(table, "shade 1") == "play shade, lane 1"


def test_a_keep_is_placed_by_a_part_of_its_name():
    table = new_match().play("academy", "academy")
    assert (
        read(table, "citadel library") == "place sky citadel, place great library, place treasury"
    )


@pytest.mark.parametrize("line", ["research", "grave caller 1"])
def test_a_card_is_taken_by_a_part_of_its_name(line):
    cards = ["Boulder", "Mirror Golem", "Ogre"]
    table = keeps_table(hand=["Research", "Grave Caller"], deck=cards, graveyard=cards)
    assert "Mirror Golem" in table.play(line, "take golem").hand(ME)
