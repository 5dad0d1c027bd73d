"""Set-up, the phases, the Keeps themselves and the end of the match."""

import pytest

from facedown.engines.keeps.card_set import KeepsSet

from support.deck_games import ME, THEM, ability, effect
from support.keeps import army, core_and, keeps_table, new_match, spell

PLACES = "armoury, siege tower, treasury"


def dealt(first=ME):
    return new_match(first).play("warhost", "warhost", PLACES, PLACES)


@pytest.mark.parametrize("first", [ME, THEM])
def test_a_coin_picks_player_1_and_player_2_gets_the_token(first):
    table = dealt(first)
    assert table.asked == first
    assert (table.mana(first), table.mana(1 - first)) == ("", "T")


def test_both_start_with_seven_cards_and_three_whole_keeps_and_draw_on_their_first_turn():
    table = dealt()
    assert [len(table.hand(seat)) for seat in (ME, THEM)] == [8, 7]
    assert table.keeps(ME) == table.keeps(THEM) == [15, 15, 15]
    assert len(table.play("end").hand(THEM)) == 8


def test_there_is_no_hand_limit():
    assert len(dealt().until(11).hand(ME)) == 13


def test_keeps_are_placed_in_secret_each_in_one_lane():
    table = new_match().play("warhost", "warhost", "treasury")
    assert table.moves == ["place armoury", "place siege tower"]
    assert "already has a lane" in table.refusal("treasury")
    assert "not in your deck" in table.refusal("sanctuary")
    table.play("armoury", PLACES)
    view = table.game.view(ME, table.open.secrets(ME))
    names = [[keep["name"] for keep in side["keeps"]] for side in view["sides"]]
    assert names == [["Treasury", "Armoury", "Siege Tower"], [None] * 3]


def test_the_phases_come_in_order_with_a_window_for_each_player_the_active_one_first():
    table = keeps_table(["Grunt"], ["Ogre"], their_hand=["Boulder"], stops="all")
    asked = []
    while table.state.turn == 1:
        asked.append((table.state.phase, table.asked, bool(table.decision.question.window)))
        table.play("attack grunt, done" if "attack grunt" in table.moves else "pass")

    def both(phase):
        return [(phase, ME, True), (phase, THEM, True)]

    assert asked == [
        *both("Draw"),
        *both("Upkeep"),
        ("Attack", ME, False),
        *both("Attack"),
        ("Block", THEM, False),
        *both("Block"),
        *both("Damage"),
        ("Build", ME, False),
        *both("End"),
    ]


def test_upkeep_readies_only_its_own_players_armies_and_resources():
    table = keeps_table(["Grunt"], hand=["Ogre"], mana="G")
    table.play("attack grunt, done", "play ogre lane 2", "end")
    assert (table.army("Grunt").exhausted, table.mana(ME)) == (True, "")
    table.until(3)
    assert (table.army("Grunt").exhausted, table.mana(ME)) == (False, "G")


def test_a_new_army_cannot_attack_until_its_next_turn():
    table = keeps_table(hand=["Grunt"]).play("play grunt lane 3")
    assert "attacks are made before you build" in table.refusal("attack grunt")
    assert table.until(3).play("attack grunt, done").keeps(THEM) == [15, 15, 13]


def test_a_lane_holds_four_armies():
    table = keeps_table(["Fence @2"] * 4, ["Fence"] * 4, hand=["Grunt"])
    assert "lane 2 already has 4 armies" in table.refusal("play grunt lane 2")
    assert table.play("play grunt lane 1").army("Grunt").lane == 1
    full = keeps_table([f"Fence @{lane}" for lane in (1, 2, 3)] * 4, hand=["Grunt"])
    assert "every lane already has 4 armies" in full.refusal("play grunt")


def test_a_keep_does_nothing_until_it_is_paid_for_and_then_lasts():
    table = keeps_table(["Grunt"], mana="WWW").build()
    assert table.stats("Grunt") == "2/2"
    table.play("activate armoury")
    assert (table.stats("Grunt"), table.mana(ME)) == ("3/2", "W")
    assert "already active" in table.refusal("activate 1")
    assert "this needs 2 Knowledge and you have 0" in table.refusal("activate great library")
    assert table.until(5).stats("Grunt") == "3/2"


@pytest.mark.parametrize("line", ["activate 2", "activate lane 2", "activate keep 2", "treasury"])
def test_a_keep_is_named_by_its_lane_or_its_name(line):
    assert "Ada activates Treasury in lane 2." in keeps_table().play(line).told


def test_a_face_down_keep_takes_damage_unseen_and_keeps_it():
    table = keeps_table(["Ogre"]).play("attack ogre, done")
    assert "Armoury" not in table.told
    assert table.until(2).play("activate armoury").keeps(THEM) == [11, 15, 15]


def test_a_destroyed_keep_is_shown_and_becomes_an_exhausted_resource_of_its_colour():
    table = keeps_table(["Ogre @3"], their_keeps=["Armoury *", "Treasury", "Sanctuary -12"],
                        their_mana="")  # fmt: skip
    table.play("attack ogre, done")
    assert (table.resources(THEM), table.mana(THEM)) == (["Sanctuary"], "")
    assert table.until(2).mana(THEM) == "F"
    assert "already destroyed" in table.refusal("activate 3")


def test_a_fallen_keeps_bonus_ends_and_may_take_an_army_with_it():
    table = keeps_table(["Ogre"], ["Grunt -2 ~"], their_keeps=["Living Rampart * -14"])
    assert table.play("attack ogre, done").graveyard(THEM) == ["Grunt"]


def test_the_second_keep_wins_at_once():
    table = keeps_table(["Grunt @2"], their_keeps=["Armoury -15", "Treasury -13"])
    table.play("attack grunt, done")
    assert table.told.endswith("falls! Ada wins by destroying a second Keep in turn 1.")


def test_both_losing_a_second_keep_at_once_is_a_draw():
    weak = ["Armoury -10", "Treasury -10"]
    table = keeps_table(hand=["Quake"], keeps=weak, their_keeps=weak).play("play quake")
    assert table.outcome.winner is None


def test_running_out_of_cards_to_draw_loses():
    table = keeps_table(deck=["Boulder"], their_deck=[])
    assert table.outcome is None
    assert table.play("end").outcome.winner == ME
    greedy = keeps_table(hand=["Dark Pact"], deck=["Boulder"] * 2).play("play dark pact")
    assert greedy.outcome.winner == THEM


def test_abilities_resolve_in_the_order_set_off_and_cannot_be_answered():
    keeps = ["Treasury *", "Great Library *"]
    table = keeps_table(keeps=keeps, their_hand=["Counterspell"])
    assert table.told.endswith("Ada gains 1 Gold mana (Treasury). Ada draws 1 (Great Library).")
    assert (table.asked, table.state.phase) == (ME, "Build")


def test_when_both_players_armies_die_the_active_players_abilities_come_first():
    table = keeps_table(["Martyr"], ["Martyr"]).play("attack all, done", "block martyr, done")
    assert table.told.endswith("Ada draws 1 (Martyr). Bo draws 1 (Martyr).")


@pytest.mark.parametrize("wipe", [{"do": "destroy"}, {"do": "damage", "amount": 9}])
def test_the_active_players_come_first_whoever_killed_them(wipe):
    martyr = army("Martyr", 1, 1, ability=[ability("dies", {"do": "draw", "amount": 1})])
    wrath = spell("Wrath", "reaction", {**wipe, "target": "each army"})
    cards = KeepsSet(core_and(army("Boulder", 0, 1), martyr, wrath))
    table = keeps_table(["Martyr"], ["Martyr"], their_hand=["Wrath"], card_set=cards)
    assert "Ada draws 1 (Martyr). Bo draws 1 (Martyr)." in table.play("all, done", "wrath").told


def test_an_ability_asks_for_its_target_only_when_there_is_a_choice():
    sting = ability("arrives", {"do": "damage", "amount": 1, "target": "target enemy army"})
    cards = KeepsSet(core_and(army("Boulder", 0, 1), army("Wasp", 1, 1, ability=[sting])))

    def summoned(*theirs):
        return keeps_table([], theirs, hand=["Wasp"], card_set=cards).play("wasp 1")

    assert summoned().armies(ME) == ["Wasp"]
    assert summoned("Treeguard").stats("Treeguard") == "2/4-1"
    table = summoned("Treeguard", "Berserker")
    assert table.prompt.startswith("Wasp. When this arrives: deal 1 damage")
    assert table.play("berserker").stats("Berserker") == "3/2-1"


def test_a_turn_of_a_thousand_actions_is_a_draw():
    again = spell("Echo", "tactic", {"do": "recover", "find": "tactic"}, cost={})
    cards = KeepsSet(core_and(army("Boulder", 0, 1), again))
    table = keeps_table(hand=["Echo"], graveyard=["Echo"], card_set=cards)
    plays = 0
    while not table.outcome:
        table.send(table.decision.moves[table.moves.index("play echo")])
        plays += 1
    assert (plays, table.outcome.winner) == (1000, None)


def test_boosts_add_up_without_piling_up():
    """Every stat is worked out from them, so a pile would slow each step of a set's loop."""
    effects = [
        effect("boost", "this", attack=1),
        effect("boost", "this", health=2, permanently=True),
        effect("equip", "this", health=1),
        effect("grant", "this", keyword="flying"),
    ]
    giant = army("Giant", 1, 1, ability=[ability("upkeep", *effects * 2)] * 8)
    decks = {"deck": ["Mercenary"] * 9, "their_deck": ["Mercenary"] * 9}
    table = keeps_table(["Giant"], card_set=KeepsSet(core_and(giant)), **decks)
    giant = table.army("Giant")
    assert (table.stats("Giant"), giant.keywords, len(giant.boosts)) == ("17/49", {"flying"}, 3)
    table.until(2)
    assert (table.stats("Giant"), giant.keywords) == ("1/49", set())
