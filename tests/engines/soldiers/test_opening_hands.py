"""Decks, priority and mulligans."""

import pytest

from facedown.engines.cardsets.deck_choice import list_answer
from facedown.engines.move_text import IllegalMove
from facedown.engines.soldiers.card_set import SoldiersSet

from support.deck_games import ME, THEM
from support.soldiers import new_match

CORE = SoldiersSet.built_in()
SOLDIERS = [card.name for card in CORE.cards if card.is_soldier]
OTHERS = [card.name for card in CORE.cards if not card.is_soldier]


def dealt(**options):
    match = new_match(**options)
    match.me("deck vanguard")
    match.they("deck armoury")
    return match


def own_list(soldiers, others):
    """Single copies, of every colour."""
    return dict.fromkeys(SOLDIERS[:soldiers] + OTHERS[:others], 1)


@pytest.mark.parametrize("priority", [ME, THEM])
def test_a_coin_picks_the_priority_player_and_each_draws_seven(priority):
    match = dealt(priority=priority)
    assert match.state.priority == priority
    assert [(len(p.hand), len(p.deck)) for p in (match.me, match.they)] == [(7, 33), (7, 33)]


def test_a_deck_of_forty_with_fifteen_soldiers_may_mix_colours():
    counts = own_list(15, 23) | {OTHERS[0]: 3}
    match = new_match()
    match.me.send(*list_answer(CORE, counts))
    match.they("deck gallows")
    assert set(match.me.hand + match.me.deck) == set(counts)


@pytest.mark.parametrize(
    ("counts", "reason"),
    [
        (own_list(20, 19), "size"),
        (own_list(20, 21), "size"),
        (own_list(20, 17) | {SOLDIERS[0]: 4}, "more often than is allowed"),
        (own_list(14, 24) | {OTHERS[0]: 3}, "fewer than 15 soldiers"),
    ],
)
def test_an_illegal_deck_is_refused(counts, reason):
    with pytest.raises(IllegalMove, match=reason):
        new_match().me.send(*list_answer(CORE, counts))


def test_keeping_the_first_hand_costs_nothing():
    match = dealt()
    hand = match.me.hand
    match.me("keep")
    match.they("keep")
    assert (match.me.hand, match.state.turn) == (hand, 1)


def test_a_mulligan_is_secret_until_both_have_chosen():
    match = dealt()
    hand, told = match.me.hand, match.told
    match.me("mulligan")
    assert (match.me.hand, match.told) == (hand, told)
    match.they("keep")
    assert "Me takes a mulligan." in match.told


def test_a_mulligan_shuffles_the_hand_back_and_draws_seven_more():
    match = dealt()
    hand, deck = match.me.hand, match.me.deck
    match.me("mulligan")
    match.they("keep")
    assert (match.me.hand, match.me.deck) == (deck[:7], deck[7:] + hand)
    assert len(match.table.piles.bags[match.state.sides[ME].deck]) == 1
    assert not match.they.asked


def test_one_card_goes_to_the_bottom_for_each_mulligan_in_the_order_named():
    match = dealt()
    match.me("mulligan")
    match.they("keep")
    match.me("mulligan")
    assert {"Sapper", "Desperado"} <= set(match.me.hand)
    match.me("keep, bottom desperado, bottom sapper")
    assert len(match.me.hand) == 5
    assert match.me.deck[-2:] == ["Desperado", "Sapper"]
    assert [len(bag) for bag in match.table.piles.bags[match.state.sides[ME].deck]] == [33, 1, 1]


def test_a_kept_hand_must_pay_for_its_mulligan():
    match = dealt()
    match.me("mulligan")
    match.they("mulligan")
    with pytest.raises(IllegalMove, match="incomplete"):
        match.me.send(("pass",))


def test_the_seventh_mulligan_is_the_last_and_leaves_no_hand():
    match = dealt()
    match.they("keep")
    match.me(*["mulligan"] * 7)
    assert match.me.moves == ["keep"]
    match.me(", ".join(["keep", *(f"bottom {name}" for name in match.me.hand)]))
    assert (match.me.hand, len(match.me.deck), match.state.turn) == ([], 40, 1)
