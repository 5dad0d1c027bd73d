"""The board, at 80 by 24."""

from facedown.cli.games.cities.board import CitiesBoard
from facedown.cli.terminal.styled import plain

from support.cities import NAMES, cities_table, fullest_table
from support.deck_games import ME


def shown(table, method, *words):
    board = CitiesBoard(table.game, ME, NAMES)
    return [plain(row) for row in getattr(board, method)(*words, table.secrets(ME), 80)]


def test_the_fullest_table_is_printed_in_16_rows_of_80():
    table = fullest_table()
    assert not any(slot.free for city in table.state.sides for slot in city.slots.values())
    rows = shown(table, "draw")
    assert len(rows) == 16
    assert max(map(len, rows)) < 80


def test_last_turns_marks_are_gone_by_the_time_that_a_resource_is_collected():
    mine = {"a3": "Footman", "b1": "Guard+Iron Shackles"}
    table = cities_table(mine, hand=["Brute"]).play("a3 attack", "play brute b3").next_turn()
    assert " 3 off ~Footman 2/2      *Brute 4/3         .                 ." in shown(table, "draw")
    assert table.play("end").prompt == "Collect a resource."
    rows = shown(table, "draw")
    assert " 3 off  Footman 2/2       Brute 4/3         .                 ." in rows
    assert " 1 def  .                ~Guard 1/3 m       .                 ." in rows
    assert "occupied" not in " ".join(shown(table, "look", ["a3"]))
    view = table.game.view(ME, table.secrets(ME))
    assert view["sides"][ME]["slots"]["a3"]["cards"][0]["occupied"]


def test_a_crowded_table_gives_each_environment_zone_one_row():
    table = fullest_table(active=1).play("gold", "use mother tree")
    assert [row for row in shown(table, "draw") if row.startswith(" env")] == [
        " env   ~e1 Mother Tree  e2,3,4 Overgrowth  e5,6 Stockade  e7,8 Market",
        " env    e1,2,3 Iron Gate  e4 Blizzard  e5 Market  e6,7 Stockade  e8 Trade Road",
    ]
    assert sum(row.startswith(" env") for row in shown(table, "whole")) == 4


def test_eight_different_structures_still_share_that_row():
    names = ["Wall+Sword", "Mill", "Sunshine", "Hail", "Iron Gate", "Market", "Warren", "Stockade"]
    slots = {f"e{at}": name for at, name in enumerate(names, 1)}
    slots |= {f"a{row}": "Guard" for row in "1234"}
    assert shown(cities_table(slots, slots), "draw")[1] == (
        " env    e1 Wa. m  e2 Mi.  e3 Su.  e4 Ha.  e5 Ir.  e6 Ma.  e7 Wa.  e8 St."
    )


def test_groups_corpses_occupied_units_and_lowered_defense_are_visible():
    mine = {"a3": ["Sergeant", "Brute+Sword"], "b3": "Guard", "c3": "Guard", "a1": "x Mage"}
    theirs = {"b2": ["Sergeant", "Guard", "x Guard"], "a4": "Sniper", "e1": "Wall"}
    table = cities_table(mine, theirs, hand=["Footman", "Giant"]).play("play footman d4")
    table.play("b3 attack", "pass", "pass", "c3 attack", "pass", "defend b2", "a3 attack")
    assert shown(table, "draw") == [
        "They: 5 lives, defense 3-1, 10 gold, 10 blood  hand 0, deck 10",
        " env    e1 Wall 3",
        " 2 def  .                 Serge.+1 2/4-1 x  .                 .",
        " 4 off  Sniper 1/1        .                 .                 .",
        "-------- a --------------- b --------------- c --------------- d --------------",
        " 4 off  .                 .                 .                *Footman 2/2",
        " 3 off >Sergeant+1 7/4 m ~Guard 1/3        ~Guard 1/3-2       .",
        " 2 def  .                 .                 .                 .",
        " 1 def  x corpse          .                 .                 .",
        "You: 5 lives, defense 0, 9 gold, 10 blood  hand 2, deck 10",
        " hand  Giant [2g3b] 9/9, Statue [99g] 0/0",
    ]


def test_look_shows_a_slots_cards_in_full():
    table = cities_table({"a3": ["Sergeant", "Miner+Sword", "x Guard"]}, {"a1": "Mage"})
    text = " ".join(" ".join(shown(table.play("a3 miner use"), "look", ["a3"])).split())
    assert "Your a3 (offense): A group of 2, 4/2." in text
    assert "Miner: 3/1, occupied. Independent unit. Costs 1 gold." in text
    assert "Action, for 2 gold: gain 1 blood. with Sword: Goes on target unit." in text
    assert "Guard: a corpse." in text
    assert text.endswith("Their a3 (offense): empty.")
    assert shown(table, "look", ["their", "a1"])[0] == "Their a1 (defense):"
    assert shown(table, "look", ["z9"])[0].startswith("Name a slot from a1 to d4")


def test_an_announced_card_shows_with_its_target():
    table = cities_table({"a1": "Mage"}, {"a2": "Sniper"}, hand=["Spark"])
    assert shown(table.play("play spark on their a2"), "draw")[-1].endswith(
        "your Spark -> their Sniper at a2"
    )


def test_the_board_in_words_has_every_slot():
    table = cities_table({"a3": ["Sergeant", "Guard+Sword"], "b3": "x Mage"}, {"e1": "Wall"})
    assert shown(table.play("a3 attack"), "spoken")[-3:] == [
        "Their environment: e1 Wall, defense 3.",
        "Your offense: a3 Sergeant and Guard, attack 4, defense 4, occupied, with Sword;",
        "b3 1 corpse.",
    ]


def test_a_fight_is_told_in_one_sentence():
    table = cities_table({"a3": "Brute"}, {"a2": "Guard"}).play("a3 attack", "defend a2")
    assert (
        table.told[-1]
        == "Me's Brute at a3 (4/3) fights They's Guard at a2 (1/3): Guard at a2 is killed."
    )
