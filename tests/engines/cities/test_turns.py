"""Set-up, the five phases, and how a match ends."""

from itertools import chain, repeat

import pytest

from facedown.engines.cities.game import Cities

from support.cities import Table, cities_table, core_and, unit
from support.deck_games import ME, THEM, ability, effect


def new_match(first):
    coins = chain([[first]], repeat([0]))
    return Table(Cities({}), lambda bounds: next(coins)).play("deck nord", "deck ilrahe")


def test_each_declares_an_army_and_starts_with_five_cards_and_five_lives():
    table = new_match(ME)
    assert table.told[0] == "Me plays Nord, and They plays Ilráhe."
    assert [city.army for city in table.state.sides] == ["Nord", "Ilráhe"]
    for side in (table.me, table.they):
        assert (len(side.hand), len(side.deck), side.lives) == (5, 35, 5)


def test_the_starting_resource_is_sealed():
    table = new_match(ME).play("blood")
    assert (table.me.blood, table.asked) == (0, THEM)
    table.play("gold")
    assert (table.me.gold, table.me.blood, table.they.gold, table.they.blood) == (0, 1, 1, 0)


@pytest.mark.parametrize("first", [ME, THEM])
def test_the_coins_player_begins_and_only_that_first_turn_has_no_draw(first):
    table = new_match(first).play("gold", "gold")
    begins, follows = (table.me, table.they)[:: 1 if first == ME else -1]
    assert (table.asked, len(begins.hand)) == (first, 5)
    table.play("gold").next_turn()
    assert (len(begins.hand), len(follows.hand)) == (5, 6)
    assert len(table.next_turn().me.hand) == 6


def test_resources_are_collected_one_a_turn_and_accumulate():
    table = cities_table(gold=0, blood=0).play("end", "blood", "end", "gold", "end", "blood")
    assert (table.me.gold, table.me.blood, table.they.gold, table.they.blood) == (1, 0, 0, 2)


def test_a_card_stays_occupied_until_after_its_controller_next_collects():
    table = cities_table({"a2": "Footman"}).play("a2 move a1").next_turn().play("end")
    assert table.me.occupied("a1")
    assert not table.play("gold").me.occupied("a1")


def test_a_hand_over_seven_is_discarded_down_at_the_end_of_its_players_turn():
    table = cities_table(hand=["Guard"] * 8 + ["Wall"], their_hand=["Guard"] * 9).play("end")
    assert table.prompt == "The hand limit is 7: discard 2 cards."
    table.play("discard wall, discard guard")
    assert (table.me.graveyard, len(table.me.hand)) == (["Wall", "Guard"], 7)
    assert table.they.graveyard == []


def test_seven_cards_may_be_kept():
    assert cities_table(hand=["Guard"] * 7).next_turn().me.graveyard == []


def test_the_last_life_ends_the_match():
    table = cities_table({"a3": "Footman"}, lives=(5, 1)).play("a3 attack")
    assert table.told[-1] == "Me wins by taking the city's last life in turn 1."


def test_an_empty_deck_loses_only_when_it_is_drawn_from():
    table = cities_table(their_deck=["Guard"]).next_turn(2)
    assert (table.they.deck, table.outcome) == ([], None)
    assert table.play("end").outcome.winner == ME


def test_an_effect_that_draws_from_an_empty_deck_loses_too():
    table = cities_table(hand=["Guest Right"], deck=[]).play("play guest right")
    assert table.outcome.winner == THEM


@pytest.mark.parametrize(("lives", "winner"), [((3, 2), ME), ((1, 5), THEM), ((4, 4), None)])
def test_after_forty_turns_each_more_lives_win(lives, winner):
    table = cities_table(lives=lives)
    table.state.turn = 79
    assert table.next_turn().outcome is None
    assert table.play("end").outcome.winner == winner


def test_an_endless_loop_in_a_players_own_set_draws_at_a_thousand_actions():
    card_set = core_and(unit("Top", 1, 1, ability("action", effect("unoccupy", "this"))))
    table = cities_table({"a1": "Top"}, card_set=card_set, deck=[], their_deck=[])
    use = (("order", "a1"), ("use", table.me.city.cards[0].id, 0))
    for _ in range(1000):
        table.answer(ME, use)
    assert table.told[-1] == "The match is drawn because one turn ran to 1000 actions."
