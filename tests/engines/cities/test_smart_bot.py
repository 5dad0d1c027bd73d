"""The smart bot: its strength, and plays that any card player would expect of it."""

from random import Random

import pytest

from facedown.engines.bots import RandomBot
from facedown.engines.cities.bot import SmartBot
from facedown.engines.cities.game import Cities
from facedown.engines.move_text import read_picks
from facedown.engines.open_table import OpenTable, seeded_coins

from support.cities import cities_table, core_and, fullest_table, unit
from support.deck_games import ME, ability, effect

BOT = SmartBot(Random(0))


def chosen(table, begun=""):
    """Plays the bot's answer, and returns it as text."""
    decision, before = table.decision(), table.game.summary()
    decision.set_picks(read_picks(decision, begun) if begun else ())
    while decision.moves:
        decision.pick(BOT.pick(table.game, decision))
    assert table.game.summary() == before
    line = ", ".join(map(decision.question.text, decision.picks))
    table.play(line)
    return line


def bots_turn(table):
    """The bot plays both seats until my turn is over."""
    while table.waiting and table.state.active.seat == ME:
        chosen(table)
    return table


def test_it_beats_random_play_with_every_starter():
    random = Random(1)
    for deck in Cities({}).decks().values():
        table = OpenTable(Cities({}), seeded_coins(random))
        table.play_out([SmartBot(random), RandomBot(random)], [deck, None])
        assert table.outcome.winner == ME


def test_it_wears_a_wall_down_to_take_the_last_life():
    table = cities_table({"a3": "Footman", "b3": "Footman"}, {"e1": "Wall"}, lives=(5, 1))
    assert bots_turn(table).outcome.winner == ME


def test_it_removes_the_only_defender_to_win():
    table = cities_table(
        {"a3": "Guard", "a1": "Mage"}, {"a2": "Giant"}, hand=["Entangle"], lives=(5, 1)
    )
    assert bots_turn(table).outcome.winner == ME


def test_it_does_not_throw_a_unit_at_a_stronger_defender():
    assert bots_turn(cities_table({"a3": "Footman"}, {"a2": "Giant"})).me.standing == ["Footman"]


def test_it_recruits_a_defender_when_it_would_otherwise_lose():
    table = bots_turn(cities_table(theirs={"a3": "Brute"}, hand=["Footman"], lives=(1, 5)))
    assert [piece.slot.zone for piece in table.me.city.cards] == ["defense"]


@pytest.mark.parametrize(
    ("theirs", "lives", "answer"),
    [
        ({"a2": "Footman", "b2": "Giant"}, 5, "defend b2 giant"),
        ({"a2": "Sage", "e1": "Wall", "e2": "Wall"}, 5, "pass"),
        ({"a2": "Hero"}, 1, "defend a2 hero"),
    ],
)
def test_it_defends_when_that_pays_or_the_last_life_is_at_stake(theirs, lives, answer):
    assert (
        chosen(cities_table({"a3": "Brute"}, theirs, lives=(5, lives)).play("a3 attack")) == answer
    )


def test_it_saves_a_fighter_with_an_instant():
    table = cities_table({"a3": "Brute", "a1": "Light Cleric"}, {"a2": "Brute"})
    assert chosen(table.play("a3 attack", "defend a2")).endswith("use, target a3 brute")


def test_it_forms_a_group_to_get_past_a_defender():
    table = cities_table({"a3": "Sergeant", "b3": "Brute"}, {"a2": "Huscarl", "b2": "Huscarl"})
    assert [len(slot.cards) for slot in bots_turn(table).me.city.grid if slot.cards] == [2]


def test_it_attacks_before_it_recruits_into_the_group():
    table = bots_turn(cities_table({"a3": "Sergeant"}, hand=["Footman"]))
    assert (table.they.lives, len(table.me.standing)) == (4, 2)


def test_an_idle_unit_carries_a_corpse_away():
    table = cities_table({"a3": "Guard", "b3": "x Brute"}, {"a2": "Giant"})
    assert bots_turn(table).me.graveyard == ["Brute"]


def test_it_makes_a_unit_flee_so_as_not_to_draw_from_an_empty_deck():
    table = cities_table({"a1": "Giant", "b1": ["Goblin"], "c1": "Mage"}, deck=[])
    assert bots_turn(table).me.deck == ["Mage"]


@pytest.mark.parametrize(("name", "resource"), [("Ghoul", "blood"), ("Pikeman", "gold")])
def test_it_collects_what_its_hand_needs(name, resource):
    table = cities_table(their_hand=[name], their_deck=[name], gold=0, blood=0).play("end")
    assert chosen(table) == f"collect {resource}"


def test_it_finishes_a_choice_that_a_person_began():
    table = cities_table({"a1": "Mage"}, {"a1": "Martyr", "a2": "Giant"}, hand=["Spark"])
    assert chosen(table, "play spark").endswith("target their a1 martyr")


def test_it_plays_the_fullest_table():
    table = fullest_table()
    for _ in range(3):
        chosen(table)
    assert len(table.game.events) > 3


def test_it_aims_each_effect_of_an_ability_by_what_that_effect_does():
    effects = (
        effect("kill", "target unit"),
        effect("boost", "target unit", attack=3, permanently=True),
    )
    cards = core_and(unit("Witch", 1, 1, ability("enters", *effects)))
    table = cities_table({}, {"a3": "Brute"}, hand=["Witch"], card_set=cards)
    table.play("play witch to a3")
    assert [chosen(table), chosen(table)] == ["target their a3 brute", "target a3 witch"]
