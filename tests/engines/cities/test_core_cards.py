"""Every card of the built-in set does what it says."""

import pytest

from facedown.engines.cities.card_set import CitiesSet

from support.cities import cities_table
from support.deck_games import THEM

CORE = CitiesSet.built_in()
MAGE, PRIESTS = {"a1": "Mage"}, {"a1": "Monk", "b1": "Guard"}
ENEMY = {"a2": "Guard", "b2": "Giant", "a3": "Footman", "e1": "Wall"}


def story(lines, expected, mine=(), theirs=ENEMY, **more):
    """After the lines, each key of `expected` has its value. A bare square gives its stats."""
    return lines.split("; "), expected, {"mine": mine, "theirs": theirs, **more}


def tokens(name, count):
    return {"me.standing": lambda names: names.count(name) == count}


# A card is in my hand, unless the story puts it on the table. Each side has 10 of each resource.
STORIES = {
    "Knight Commander": story(
        "play knight commander a3",
        {"me.a3": (3, 3), "me.b3": (2, 3), "me.c3": (2, 2), "they.a1": (1, 3)},
        {"b3": "Squire", "c3": "Footman"},
        {"a1": "Squire"},
    ),
    "Catapult": story("a3 use their e1", {"they.graveyard": ["Wall"]}, {"a3": "Catapult"}),
    "Battering Ram": story(
        "a3 attack; pass", {"they.lives": 4, "they.defense": 1}, {"a3": "Battering Ram"}
    ),
    "Light Cleric": story(
        "a3 attack; defend a2; a1 use a3", {"me.a3": (1, 1)}, {"a1": "Light Cleric", "a3": "Goblin"}
    ),
    "Court Spy": story(
        "play court spy a1; discard wall; a1 use",
        {"they.graveyard": ["Wall"], "they.gold": 9, "me.gold": 10, "me.deck": ["Court Spy"]},
        their_hand=["Wall", "Guard"],
        deck=[],
    ),
    "Emperor Aldric": story(
        "end; blood; end; blood", {"me.gold": 11, "they.gold": 10}, {"a1": "Emperor Aldric"}
    ),
    "Imperial Mint": story(
        "end; blood; end; blood", {"me.gold": 11, "they.gold": 10}, {"e1": "Imperial Mint"}
    ),
    "Dawn Judgement": story(
        "play dawn judgement on their b2", {"they.banished": ["Giant"]}, PRIESTS
    ),
    "Royal Levy": story(
        "play royal levy; take squire",
        {"me.hand": ["Squire"], "me.gold": 10},
        deck=["Guard", "Squire"],
    ),
    "Iron Shackles": story(
        "play iron shackles on their b2; end; gold; end; gold; a3 attack",
        {"they.lives": 4},
        {"a3": "Footman"},
        {"b2": "Giant"},
    ),
    "Water Bearer": story(
        "a3 attack; a1 use a3; a3 attack",
        {"they.lives": 3},
        {"a1": "Water Bearer", "a3": "Guard"},
        {},
    ),
    "Caravan Master": story(
        "play caravan master a1; take militia",
        {"me.hand": ["Militia"]},
        deck=["Caravan Master", "Militia"],
    ),
    "Sand Rider": story(
        "play sand rider a3",
        {"me.a3": (4, 3), "me.d4": (2, 3), "me.a2": (1, 3)},
        {"d4": "Guard", "a2": "Guard"},
    ),
    "Envoy": story(
        "a1 use; to d1", {"me.gold": 13, "they.d1": (1, 2), "me.standing": []}, {"a1": "Envoy"}
    ),
    "Matriarch Sahela": story(
        "play matriarch sahela a1",
        {"me.a1": (4, 4), "me.a3": (2, 4), "they.a2": (1, 3)},
        {"a3": "Guard"},
    ),
    "Meeting Tent": story(
        "play meeting tent",
        {"me.a3": (1, 4), "me.a1": (1, 1), "me.defense": 1},
        {"a3": "Guard", **MAGE},
    ),
    "Honeyed Words": story(
        "play honeyed words on their a2; to d2", {"me.standing": ["Mage", "Guard"]}, MAGE
    ),
    "Rite of Kinship": story("play rite of kinship on their b2; to d2", {"me.d2": (9, 9)}, PRIESTS),
    "Open Hands": story(
        "play open hands; gift wall",
        {"they.hand": ["Wall"], "me.gold": 12},
        hand=["Open Hands", "Wall"],
    ),
    "Guest Right": story(
        "play guest right; gift wall", {"me.hand": ["Wall", "Footman"]}, their_hand=["Wall", "Mill"]
    ),
    "Sandstorm": story("play sandstorm", {"they.a3": (1, 2), "me.a1": (1, 1)}, MAGE),
    "Holmgang Champion": story(
        "a1 use their a3",
        {"they.standing": [], "me.a1": (5, 3)},
        {"a1": "Holmgang Champion"},
        {"a3": "Footman"},
    ),
    "King Torvald": story(
        "play king torvald a1", {"me.a1": (5, 6), "me.a3": (1, 4)}, {"a3": "Guard"}
    ),
    "Blizzard": story(
        "play blizzard",
        {"they.a3": (1, 1), "me.a1": (0, 0), "me.a3": (2, 2)},
        {"a3": "Fjord Raider", **MAGE},
    ),
    "Frost Ward": story(
        "play frost ward on a3", {"me.a3": (2, 10)}, {"a3": ["Sergeant", "Guard"], **MAGE}
    ),
    "Funeral Pyre": story(
        "play funeral pyre",
        {"me.graveyard": ["Guard", "Brute", "Funeral Pyre"], "me.gold": 11, "me.hand": ["Footman"]},
        {"a1": "Monk", "a2": "x Guard", "a4": "x Brute"},
        {"a1": "x Giant"},
    ),
    "Ancestral Axe": story("play ancestral axe a1", {"me.a1": (3, 2)}, MAGE),
    "Cultist": story("a1 use", {"me.blood": 12, "me.graveyard": ["Cultist"]}, {"a1": "Cultist"}),
    "Ghoul": story("a3 attack; defend b2; to b3", tokens("Skeleton", 1), {"a3": "Ghoul"}),
    "Plague Zombie": story(
        "a3 attack; defend b2; their a2", {"they.a2": (1, 1)}, {"a3": "Plague Zombie"}
    ),
    "Necromancer": story(
        "a1 use their a1; to a2",
        {"they.banished": ["Giant"], "me.a2": (2, 1)},
        {"a1": "Necromancer"},
        {"a1": "x Giant"},
    ),
    "Blood Baron": story("a3 attack; pass", {"me.blood": 11}, {"a3": "Blood Baron"}),
    "Nightmare": story("play nightmare a3; their a2", {"they.deck": ["Guard"]}, their_deck=[]),
    "Blood Altar": story(
        "e1 use a1",
        {"me.blood": 12, "me.standing": ["Blood Altar"]},
        {"e1": "Blood Altar", "a1": "Ghoul"},
    ),
    "Touch of Death": story(
        "play touch of death on their a2", {"they.a2": (0, 0), "they.graveyard": []}, MAGE
    ),
    "Raise the Host": story(
        "play raise the host with b1; a2; a3; a4", tokens("Skeleton", 3), PRIESTS
    ),
    "Eclipse": story(
        "play eclipse with b1",
        {"they.lives": 4, "they.a2": (1, 1), "they.b2": (9, 7)},
        {"a1": "Countess Vesna", "b1": "Guard"},
    ),
    "Goblin Runt": story("play goblin runt a1; a2", tokens("Goblin", 1)),
    "Goblin Sapper": story(
        "a1 use their e1",
        {"they.graveyard": ["Wall"], "me.graveyard": ["Goblin Sapper"]},
        {"a1": "Goblin Sapper"},
    ),
    "Mob Boss": story("play mob boss a1; a2; a2 move a1", {"me.a1": (3, 2)}),
    "Wolf Rider": story("a3 attack; defend b2; to b3", tokens("Goblin", 1), {"a3": "Wolf Rider"}),
    "Great Chief Snagg": story(
        "play great chief snagg a1; a2; a3", {"me.a2": (2, 1), "me.a3": (2, 1)}
    ),
    "Warren": story("e1 use; a1; a2", {"me.gold": 9, **tokens("Goblin", 2)}, {"e1": "Warren"}),
    "Stink Bomb": story(
        "play stink bomb on their a2", {"they.standing": []}, MAGE, {"a2": ["Sergeant", "Martyr"]}
    ),
    "Ten More Nearby": story("play ten more nearby; a1; a2; a3; a4", tokens("Goblin", 4)),
    "Smash and Grab": story("play smash and grab their e1", {"they.defense": 0, "me.gold": 11}),
    "Gnome Gardener": story("play gnome gardener a1; a2", tokens("Seedling", 1)),
    "Elven Archer": story(
        "a3 attack; defend a2; a1 use their a2",
        {"they.standing": []},
        {"a1": "Elven Archer", "a3": "Footman"},
        {"a2": "Guard"},
    ),
    "Treant": story("play treant a1; a2; a2 move a1", {"me.a1": (3, 5)}),
    "Queen Ysolde": story("end; a2", tokens("Seedling", 1), {"a1": "Queen Ysolde"}),
    "Mother Tree": story("e1 use; a2", tokens("Seedling", 1), {"e1": "Mother Tree"}),
    "Overgrowth": story(
        "play overgrowth",
        {"me.a2": (2, 2), "they.a2": (2, 2), "me.a1": (1, 1)},
        {"a2": "Seedling", **MAGE},
        {"a2": "Seedling"},
    ),
    "Sprout": story("play sprout; a2; a3", tokens("Seedling", 2), MAGE),
    "Entangle": story(
        "play entangle on their a2; a3 attack",
        {"they.lives": 4},
        {"a3": "Guard", **MAGE},
        {"a2": ["Sergeant", "Giant"]},
    ),
    "Wrath of the Wood": story(
        "play wrath of the wood; end",
        {"me.a2": (3, 2), "me.a1": (1, 1)},
        {"a1": "Sage", "a2": "Seedling"},
    ),
    "Spring Rite": story(
        "play spring rite with a1 with b1; a2; a3",
        {"me.lives": 5, **tokens("Seedling", 2)},
        {**PRIESTS, "c1": "Guard"},
        lives=(4, 5),
    ),
    "Gravedigger": story(
        "a1 use their a4",
        {"they.graveyard": ["Giant"], "me.gold": 11},
        {"a1": "Gravedigger"},
        {"a4": "x Giant"},
    ),
    "Market": story("end; blood; end; blood", {"me.gold": 11, "they.gold": 10}, {"e1": "Market"}),
    "Trade Road": story(
        "play trade road; end; blood; end; blood", {"me.gold": 12, "they.gold": 11}
    ),
    "Fireball": story("play fireball on their b2", {"they.b2": (9, 5)}, MAGE),
    "Dispel": story(
        "play dispel on their a2",
        {"they.graveyard": ["Sword"], "me.hand": ["Footman"]},
        MAGE,
        {"a2": "Guard+Sword"},
    ),
    "Scouting Party": story(
        "play scouting party; take wall", {"me.hand": ["Wall"]}, deck=["Guard", "Wall"]
    ),
    "Change of Season": story(
        "a1 use; play change of season",
        {"they.graveyard": ["Sunshine"], "me.hand": ["Cultist"], "me.gold": 10},
        {"a1": "Cultist"},
        {"e1": "Sunshine"},
    ),
    "Plate Armour": story("play plate armour a1", {"me.a1": (2, 3)}, MAGE),
}


def test_every_card_with_an_ability_has_a_story():
    assert set(STORIES) == {card.name for card in CORE.cards if card.abilities}


@pytest.mark.parametrize("name", STORIES)
def test_a_card_does_what_it_says(name):
    lines, expected, setting = STORIES[name]
    hand = [name] * (name not in dict(setting["mine"]).values())
    table = cities_table(**{"hand": hand, **setting}).play(*lines)
    for key, wanted in expected.items():
        side, what = getattr(table, key.split(".")[0]), key.split(".")[1]
        found = side.stats(what) if len(what) == 2 else getattr(side, what)
        assert wanted(found) if callable(wanted) else found == wanted, (key, found)


def test_every_card_without_one_is_paid_for_and_stands_with_its_stats():
    for card in [card for card in CORE.cards if not card.abilities]:
        square = "a1" if card.type == "unit" else "e1"
        table = cities_table(hand=[card.name]).play(f"play {card.name} {'a1' * (square == 'a1')}")
        assert table.me.stats(square) == (card.attack, card.defense)
        assert table.me.gold + table.me.blood == 20 - card.price


@pytest.mark.parametrize("name", ["Honeyed Words", "Touch of Death"])
def test_a_limit_on_cost_holds(name):
    table = cities_table(MAGE, ENEMY, hand=[name])
    assert "or less" in table.refusal(f"play {name} on their b2")


def test_no_life_is_regained_beyond_five():
    table = cities_table({**PRIESTS, "c1": "Guard"}, hand=["Spring Rite"])
    assert table.play("play spring rite with a1 with b1", "a2", "a3").me.lives == 5


def test_a_shackled_unit_is_freed_at_the_first_unoccupy_phase_after_the_shackles_go():
    table = cities_table(
        {"a1": "Mage", "b1": "Mage", "a3": "Guard+Iron Shackles"}, hand=["Rouse", "Dispel"]
    )
    assert table.play("play rouse a1 a3", "play dispel on a3").me.occupied("a3")
    assert not table.next_turn(2).me.occupied("a3")


def test_there_is_no_gold_to_steal_from_an_empty_treasury():
    table = cities_table({"a1": "Court Spy"}, gold=0).play("a1 use")
    assert (table.me.gold, table.they.gold) == (0, 0)


def test_the_archer_strikes_only_a_unit_that_is_fighting():
    table = cities_table({"a3": "Guard", "b3": "Footman"}, {"a1": "Elven Archer"}).play("a3 attack")
    assert table.asked == THEM
    assert "it needs a target enemy fighting unit" in table.refusal("a1 use their b3")
