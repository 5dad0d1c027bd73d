"""The ways to type a move, and what a refusal says."""

import pytest

from facedown.engines.move_text import read_picks

from support.realm import cities_table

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
    ],
    "order b3 group, attack": ["b3 attack", "attack with b3", "b3 group attack"],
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
    ],
    "order e1 mill, use": ["e1 use", "use e1", "use mill", "e1"],
    "order b1 light cleric, use, target a4 imperial knight": [
        "b1 use a4", "b1 use on a4", "use b1 a4", "use light cleric on imperial knight",
    ],
    "order b3 group, unit b3 sniper, use, target their a4 footman": [
        "b3 sniper use their a4", "b3 use their a4", "use b3 on their footman", "b3 use a4",
    ],
    "play footman, to c2": [
        "play footman c2", "footman c2", "recruit footman at c2", "play footman in c2",
        "play footman to c2",
    ],
    "play wall": ["wall", "build wall"],
    "play spark, with a1 mage, target their a4 footman": [
        "play spark on their a4", "cast spark at their footman", "spark their a4",
        "play spark with mage on their a4", "play spark a1 their a4",
    ],
    "play spark, with a1 mage, target a4 imperial knight": ["play spark on a4"],
    "end": ["end turn", "done", "pass"],
}  # fmt: skip


@pytest.fixture(scope="module")
def table():
    return cities_table(MINE, {"a4": "Footman"}, hand=["Footman", "Wall", "Spark"])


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
