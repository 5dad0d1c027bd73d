"""The end of a turn: drawing, reshuffling and digging."""

import pytest

from facedown.engines.move_text import IllegalMove

from support.soldiers import SPARE, Cards, draft_phase, duel

DECK = ["Charge", "Feint", "Scout", "Raider"]


def test_each_player_draws_one_card_and_the_next_turn_begins():
    match = duel(Cards(["Raider", "Longbow"], deck=DECK), ["Wight", "Wight"])
    assert (match.me.hand, match.they.hand) == (["Longbow", "Charge"], ["Wight", SPARE])
    assert (match.state.turn, match.state.phase) == (2, "Arsenal")


@pytest.mark.parametrize(("line", "count"), [("draw three", 3), ("draw one", 1)])
def test_a_player_with_an_empty_hand_may_draw_three_instead(line, count):
    match = duel(Cards(["Raider"], deck=DECK), ["Wight", "Wight"])
    match.me(line)
    assert match.me.hand == DECK[:count]


def test_passing_on_an_empty_hand_draws_three():
    assert duel("Raider", "Wight").pass_on().they.hand == [SPARE] * 3


def test_an_empty_deck_is_remade_from_the_survivors_and_not_the_fallen():
    mine = Cards(["Raider"], deck=["Charge"], survivors=["Scout", "Smith"], fallen=["Spy"])
    match = duel(mine, ["Wight", "Wight"])
    match.me("draw three")
    assert (match.me.hand, match.me.deck) == (["Charge", "Scout", "Smith"], ["Raider"])
    assert (match.me.survivors, match.me.fallen) == ([], ["Spy"])


def test_the_survivors_are_shuffled_and_not_stacked():
    match = duel(Cards(["Scout"], deck=[], survivors=["Charge", "Smith", "Spy"]), "Raider")
    assert [len(bag) for bag in match.table.piles.bags[match.state.sides[0].deck]] == [2]


def test_drawing_the_last_card_does_not_yet_reshuffle():
    match = duel(Cards(["Raider", "Raider"], deck=["Charge"]), ["Wight", "Wight"])
    assert (match.me.deck, match.me.survivors) == ([], ["Raider"])


def test_an_effect_that_draws_reshuffles_too():
    match = duel(Cards(["Scout"], deck=[], survivors=["Charge"]), "Raider")
    assert (match.me.hand, match.me.survivors) == (["Charge"], [])


def test_with_no_deck_and_no_survivors_a_player_draws_nothing_and_plays_on():
    match = duel(Cards(["Wight"], deck=[]), ["Raider", "Raider"])
    assert (match.me.hand, match.state.turn, match.outcome) == ([], 2, None)


def bluffed(mine):
    match = draft_phase(mine, "Raider").draft(None, "Raider")
    match.they("take back")
    return match


def test_a_forced_bluffer_shows_the_hand_and_digs_in_place_of_the_draw():
    match = bluffed(Cards(["Backstab"], deck=DECK))
    match.me("dig")
    assert (match.me.hand, match.me.deck) == (["Backstab", "Scout"], ["Charge", "Feint", "Raider"])
    assert "Me shows a hand of Backstab, and digs." in match.told
    assert {"Me turns over Charge, Feint.", "Me finds Scout."} <= set(match.told)


def test_a_forced_bluffer_may_draw_as_usual_and_show_nothing():
    match = bluffed(Cards(["Backstab"], deck=DECK))
    match.me("pass")
    assert match.me.hand == ["Backstab", "Charge"]
    assert "Backstab" not in " ".join(match.told)


def test_a_dig_replaces_the_three_cards_of_an_empty_hand():
    match = draft_phase(Cards(deck=DECK), "Raider")
    match.they("draft raider", "take back")
    match.me("dig")
    assert match.me.hand == ["Scout"]


def test_a_dig_that_finds_nothing_shuffles_the_survivors_in_and_tries_once_more():
    match = bluffed(Cards(["Backstab"], deck=["Charge"], survivors=["Feint", "Scout", "Raider"]))
    match.me("dig")
    assert (match.me.hand, match.me.survivors) == (["Backstab", "Scout"], [])
    assert match.me.deck == ["Charge", "Feint", "Raider"]


def test_a_dig_that_succeeds_leaves_the_survivors_alone():
    match = bluffed(Cards(["Backstab"], deck=DECK, survivors=["Smith"]))
    match.me("dig")
    assert match.me.survivors == ["Smith"]


@pytest.mark.parametrize("survivors", [[], ["Feint"]])
def test_a_dig_that_fails_twice_draws_nothing(survivors):
    match = bluffed(Cards(["Backstab"], deck=["Charge"], survivors=survivors, fallen=["Spy"]))
    match.me("dig")
    assert (match.me.hand, match.me.deck) == (["Backstab"], ["Charge", *survivors])
    assert "Me finds no soldier." in match.told


def test_both_may_dig_after_two_forced_bluffs():
    match = draft_phase("Charge", "Charge").draft(None, None)
    match.me("dig")
    match.they("dig")
    assert match.me.hand == match.they.hand == ["Charge", SPARE]


def test_a_forced_bluff_in_a_clash_allows_a_dig():
    match = duel(["Raider", "Longbow"], ["Raider", "Raider"]).draft(None, "Raider")
    match.they("take back")
    assert match.me.moves == ["dig", "pass"]


def test_a_player_who_drafted_their_last_soldier_does_not_dig():
    match = duel(Cards(["Wight", "Longbow"], deck=DECK), ["Raider", "Raider"])
    assert match.me.hand == ["Longbow", "Charge"]


def holding_a_soldier():
    match = draft_phase("Raider", "Raider", idle_passes=False).draft(None, "Raider")
    match.they("take back")
    return match


def having_discarded_the_soldier():
    match = draft_phase(["Raider", "Charge"], "Informer", idle_passes=False).draft(None, "Informer")
    match.they("flip")
    match.me("discard raider")
    return match


def having_drawn_a_soldier():
    mine = Cards(["Charge"], ["War Council"])
    match = draft_phase(mine, "Raider", idle_passes=False).draft(None, "Raider")
    match.they("take back")
    return match


@pytest.mark.parametrize(
    "story", [holding_a_soldier, having_discarded_the_soldier, having_drawn_a_soldier]
)
def test_a_bluffer_with_a_soldier_then_or_now_is_asked_like_any_other_but_may_not_dig(story):
    match = story()
    assert match.me.moves == ["pass"]
    assert "only if you had no soldier to draft, and still have none" in match.me.refusal("dig")
    with pytest.raises(IllegalMove, match="a player who held a soldier may not dig"):
        match.me.send(("dig",))


def test_the_soldier_of_an_earlier_turns_bluff_does_not_stop_a_dig():
    match = bluffed(Cards(["Wight"], deck=DECK)).draft("Wight", "Raider").pass_on()
    match.draft(None, SPARE).they("take back")
    match.me("dig")
    assert match.me.hand == ["Charge", "Feint", "Scout"]


def test_an_empty_hand_is_offered_three_only_if_there_is_more_than_one_to_draw():
    one = duel(Cards(["Wight"], deck=["Charge"]), ["Raider", "Raider"])
    assert (one.me.hand, one.state.turn) == (["Charge"], 2)
    two = duel(Cards(["Wight"], deck=["Charge"], survivors=["Spy"]), ["Raider", "Raider"])
    two.me("draw three")
    assert two.me.hand == ["Charge", "Spy"]
    assert "Me draws 2." in two.told
