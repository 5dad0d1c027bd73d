"""The ways to type a move, and what a refusal says."""

import pytest

from facedown.engines.move_text import read_picks

from support.cities import cities_table

MINE = {
    "a4": "Imperial Knight",
    "b3": ["Sergeant", "Sniper", "Guard"],
    "d3": "x Ice Bear",
    "a1": "Mage",
    "b1": "Light Cleric",
    "e1": "Mill",
}
WAYS = {
    "order a4 imperial knight, attack": [
        "a4 attack", "attack a4", "attack with a4", "order a4 attack", "A4, Attack",
        "imperial knight attack", "attack with imperial knight", "attack knight",
        "a4 attack the city", "attack their city with a4",
    ],
    "order b3 group, attack": [
        "b3 attack", "attack with b3", "b3 group attack", "attack with sergeant", "sergeant attack",
        "attack with group",
    ],
    "order a4 imperial knight, move a3": [
        "a4 move a3", "a4 a3", "a4 to a3", "a4 move to a3", "move a4 a3", "move a4 to a3",
        "move imperial knight to a3", "move imperial knight a3",
    ],
    "order b3 group, move c3": ["b3 move c3", "move b3 to c3", "b3 c3"],
    "order b3 group, unit b3 guard, move c3": ["b3 guard move c3", "move b3 guard to c3"],
    "order a4 imperial knight, flee": ["a4 flee", "flee a4", "flee imperial knight"],
    "order b3 group, unit b3 guard, flee": ["b3 guard flee", "flee b3 guard"],
    "order a4 imperial knight, carry d3 ice bear": [
        "a4 carry d3", "a4 carry", "a4 carry ice bear", "carry a4 d3", "carry d3 with a4",
        "a4 carry corpse", "carry the corpse at d3 with knight",
    ],
    "order e1 mill, use": ["e1 use", "use e1", "use mill", "e1"],
    "order b1 light cleric, use, target a4 imperial knight": [
        "b1 use a4", "b1 use on a4", "use b1 a4", "use light cleric on imperial knight",
    ],
    "order b3 group, unit b3 sniper, use, target their a4 footman": [
        "b3 sniper use their a4", "b3 use their a4", "use b3 on their footman", "b3 use a4",
        "use sniper on their a4", "sniper use their a4",
    ],
    "play footman, to c2": [
        "play footman c2", "footman c2", "recruit footman at c2", "play footman in c2",
        "play footman to c2", "summon footman c2",
    ],
    "play wall": ["wall", "build wall", "build wall e2", "play wall at e5"],
    "play hedge wizard, to c2": ["play wizard c2", "hedge c2", "recruit hedge at c2"],
    "play hedge wizard, to a2": ["wizard, a2"],
    "play chant, with b1 light cleric, with a1 mage": [
        "cast chant with b1 and a1", "chant with cleric and mage", "chant b1 a1",
    ],
    "order b3 group, unit b3 guard, move b4": ["b3 guard join b4"],
    "play spark, with a1 mage, target their a4 footman": [
        "play spark on their a4", "cast spark at their footman", "spark their a4",
        "play spark with mage on their a4", "play spark a1 their a4",
        "use spark on their a4",
    ],
    "play spark, with a1 mage, target a4 imperial knight": ["play spark on a4"],
    "end": ["end turn", "done", "pass"],
}  # fmt: skip


@pytest.fixture(scope="module")
def table():
    hand = ["Footman", "Wall", "Spark", "Chant", "Hedge Wizard", "Goblin Runt", "Goblin Sapper"]
    return cities_table(MINE, {"a4": "Footman"}, hand=hand)


@pytest.mark.parametrize("whole", WAYS)
def test_every_way_to_type_a_move(table, whole):
    decision = table.decision()
    for line in [whole, *WAYS[whole]]:
        assert ", ".join(map(decision.question.text, read_picks(decision, line))) == whole, line


@pytest.mark.parametrize(
    ("line", "rule"),
    [
        ("a1 attack", "only a unit in Offense (rows 3 and 4) can attack"),
        ("c2 attack", "nothing of yours is standing in c2"),
        ("b3 flee", "name the member first"),
        ("b3 carry d3", "name the member first"),
        ("a4 move d4", "shares a side"),
        ("play spark with b1", "it needs a wizard"),
        ("play spark on e1", "it needs a target unit"),
        ("b1 use their a4", "it needs a target friendly unit"),
        ("a4 attack their a4", "An attack is made on the city"),
        ("attack their footman", "An attack is made on the city"),
        ("attack their footman with a4", "An attack is made on the city"),
        ("attack", "one at a time: say b3 or a4"),
        ("carry d3", 'Name the card of yours that acts, as in "carry d4 with a3"'),
        ("flee dragon", "Name the card of yours that acts"),
        ("move sergeant c3", 'say "b3 move" for them all, or "b3 sergeant move" for it alone'),
        ("move", "Name the card of yours that acts"),
        ("play fireball on their a4", "Fireball is not in your hand"),
        ("play goblin stabber c2", "Goblin Stabber is not in your hand"),
        ("play goblin c2", '"goblin" could be Goblin Runt or Goblin Sapper'),
    ],
)
def test_a_refusal_names_the_rule(table, line, rule):
    assert rule in table.refusal(line)


@pytest.mark.parametrize("line", ["defend a2", "defend with a2", "a2", "guard", "block with guard"])
def test_every_way_to_defend(line):
    table = cities_table({"a3": "Brute"}, {"a2": "Guard"}).play("a3 attack", line)
    assert table.they.corpses("a2") == ["Guard"]


def test_twins_in_one_slot_have_letters():
    table = cities_table({"a1": ["Sergeant", "Guard", "Guard+Sword"]})
    assert "fits several moves" in table.refusal("a1 guard flee")
    assert table.play("a1 guard b flee").me.graveyard == ["Sword"]


def test_attack_alone_is_enough_when_only_one_unit_can():
    table = cities_table({"a3": "Brute", "a1": "Guard"}).play("attack")
    assert table.they.lives == 4
    assert table.refusal("attack").startswith("Nothing of yours can attack now.")


def test_a_group_defends_by_the_name_that_the_board_shows():
    table = cities_table({"a3": "Giant"}, {"a2": ["Sergeant", "Guard"], "a4": "Sergeant"})
    assert table.play("attack", "defend sergeant").they.corpses("a2") == ["Sergeant", "Guard"]


@pytest.mark.parametrize("line", ["play giant a1", "giant a1", "play giant (gift) a1"])
def test_a_gift_needs_no_mark_unless_the_player_has_their_own(line):
    table = cities_table(hand=["Present", "Giant"]).play("present", "giant").next_turn()
    assert table.play(line).they.at("a1") == ["Giant"]


def test_of_twins_in_a_hand_the_unmarked_one_is_the_players_own():
    table = cities_table(hand=["Present", "Giant"], their_hand=["Giant"])
    table.play("present", "giant").next_turn().play("giant a1", "a1 flee")
    assert ("Giant" in table.they.deck, "Giant" in table.me.deck) == (True, False)


def test_a_card_is_given_up_by_a_part_of_its_name():
    table = cities_table(hand=["Present", "Hedge Wizard"]).play("present", "gift wizard")
    assert table.they.hand == ["Hedge Wizard"]


@pytest.mark.parametrize("line", ["b", "blood", "take blood", "collect blood"])
def test_every_way_to_collect(line):
    assert cities_table().play("end", line).they.blood == 11


def test_a_token_is_counted_and_refused_a_slot_with_the_reason():
    table = cities_table({"a1": "Guard"}, hand=["Muster"]).play("muster", "b1")
    assert table.prompt == "Where does the Goblin token go? 2 of 2."
    assert "a token needs a free slot" in table.refusal("a1")


def test_a_resource_typed_out_of_place_plays_no_card_of_that_name():
    assert "only as your turn begins" in cities_table(hand=["Blood Altar"]).refusal("blood")
