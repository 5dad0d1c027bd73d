"""Comparing ranks, clashes, stalemates and marks."""

import pytest

from facedown.engines.deckgames.events import Drew

from support.deck_games import ME, THEM, ability
from support.soldiers import SPARE, Cards, boost, card, core_and, duel


def test_the_higher_rank_is_victorious_and_earns_1_vp():
    match = duel("Raider", "Mercenary")
    assert (match.vp, match.me.survivors, match.they.fallen) == ((1, 0), ["Raider"], ["Mercenary"])
    assert match.me.fallen == match.they.survivors == match.me.front == []
    assert duel("Mercenary", "Raider").vp == (0, 1)


def test_rank_never_goes_below_zero_so_two_weakened_soldiers_tie():
    match = duel(["Wight", "Backstab", "Raider"], ["Skirmisher", "Backstab"])
    match.me("play backstab")
    match.they("play backstab")
    assert (match.compared, match.me.front) == ([(0, 0)], ["Wight", None])


def test_it_is_the_total_that_stops_at_zero():
    match = duel(["Raider", "Backstab"], ["Spy", "Skirmisher"])
    match.they("pass")
    match.me("play backstab")
    match.they("play skirmisher")
    assert match.compared == [(6, 1)]


def test_a_rank_change_ends_at_clean_up():
    match = duel(["Royal Guard", "Skirmisher"], ["Mercenary", "Raider"])
    match.me("play skirmisher")
    match.draft("Royal Guard", "Raider")
    assert match.compared == [(9, 5), (6, 6)]


def test_a_tie_keeps_the_soldiers_in_play_and_goes_back_to_the_draft():
    match = duel(["Raider", "Longbow", "Scout"], ["Raider", "Scout"])
    assert (match.state.phase, match.state.turn, match.vp) == ("Draft", 1, (0, 0))
    assert (match.me.front, match.me.hand) == (["Raider", None], ["Longbow", "Scout"])


def test_only_the_last_duel_is_compared_and_its_winner_scores_every_soldier():
    mine, theirs = ["Raider", "Mercenary", "Skirmisher"], ["Raider", "Mercenary", "Wight"]
    match = duel(mine, theirs).pass_on().draft("Mercenary", "Mercenary")
    match.pass_on().draft("Skirmisher", "Wight")
    assert (match.compared, match.vp) == ([(6, 6), (5, 5), (3, 2)], (3, 0))
    assert (match.me.survivors, match.they.fallen) == (mine, theirs)


@pytest.mark.parametrize(
    ("choice", "survivors"), [("flip", ["Raider", "Scout"]), ("take back", ["Raider"])]
)
def test_a_bluff_concedes_the_clash(choice, survivors):
    match = duel(["Raider", "Scout"], ["Raider", "Scout"]).draft("Scout", None)
    match.me(choice)
    assert (match.vp, match.me.survivors, match.they.fallen) == ((2, 0), survivors, ["Raider"])


def test_in_a_conceded_clash_only_the_earlier_soldiers_earn_their_extra_vp():
    match = duel(["Glory Seeker"] * 2, ["Forager", "Scout"]).draft("Glory Seeker", None)
    match.me("flip")
    assert match.vp == (3, 0)


def test_two_bluffs_in_a_clash_send_every_soldier_to_the_survivors():
    match = duel(["Raider", "Scout"], ["Raider", "Scout"]).draft(None, None)
    assert (match.vp, match.me.survivors, match.they.survivors) == ((0, 0), ["Raider"], ["Raider"])


@pytest.mark.parametrize("enemy", ["Wight", "Raider"])
def test_forced_clash_starts_a_clash_whoever_is_ahead(enemy):
    assert duel(["Duellist", "Raider"], enemy).me.front == ["Duellist", None]


def test_anti_clash_turns_a_tie_into_a_stalemate():
    match = duel("Envoy", "Raider")
    assert (match.vp, match.me.survivors, match.they.survivors) == ((0, 0), ["Envoy"], ["Raider"])


def test_anti_clash_does_nothing_when_the_ranks_differ():
    assert (duel("Envoy", "Berserker").vp, duel("Envoy", "Wight").vp) == ((0, 1), (1, 0))


def test_anti_clash_stops_a_forced_clash_whatever_the_ranks():
    match = duel(["Duellist", "Skirmisher"], "Envoy")
    match.me("play skirmisher")
    assert (match.compared, match.vp, match.they.survivors) == ([(8, 6)], (0, 0), ["Envoy"])


def test_a_stalemate_in_a_clash_spares_the_earlier_soldiers_too():
    match = duel(["Raider", "Envoy"], ["Raider", "Forester"]).pass_on().draft("Envoy", "Forester")
    assert (match.vp, match.they.survivors) == ((0, 0), ["Raider", "Forester"])


def test_a_stalemate_is_neither_a_win_nor_a_loss():
    theirs = ["Old Oak Warden", "Raider"]
    match = duel(Cards(["Warlord", "Raider"], ["Tower Shield", "War Council"]), theirs)
    match.me("equip tower shield", "pass")
    assert (match.compared, match.me.hand) == ([(7, 7)], ["Raider", SPARE])


def test_the_forced_clash_of_an_earlier_duels_soldier_no_longer_counts():
    assert duel(["Duellist", "Raider"], ["Wight", "Wight"]).draft("Raider", "Wight").vp == (2, 0)


def test_a_paid_forced_clash_lasts_one_duel():
    match = duel(["Wight", "Blood Feud"], ["Raider", "Mercenary"])
    match.me("play blood feud")
    assert match.draft(SPARE, "Mercenary").vp == (2, 0)


def test_a_paid_keyword_is_gone_from_the_view_by_the_next_turn():
    match = duel(["Wight", "Parley", "Longbow"], ["Raider", "Raider"])
    match.me("play parley")
    view = match.game.view(0, match.table.secrets(0))
    assert (view["turn"], view["phase"], view["duel_keywords"]) == (2, "arsenal", [])


def test_a_clash_leaves_equipment_and_its_keyword_on_the_earlier_soldier():
    horn = card("Horn", "equipment", ability("always", boost(1, "attached soldier")), cost=0)
    cards = core_and(horn | {"keywords": ["forced clash"]})
    mine = Cards(["Raider", "Raider", "Charge"], ["Horn"])
    match = duel(mine, ["Wight", "Wight"], card_set=cards)
    match.me("equip horn", "pass")
    match.draft("Raider", "Wight")
    assert "it is already on a soldier" in match.me.refusal("equip horn")
    assert (match.pass_on().compared, match.vp) == ([(7, 2), (6, 2)], (2, 0))


def test_unequipped_equipment_gives_no_keyword():
    match = duel(Cards(["Raider", "Raider"], ["Tower Shield"]), "Raider").pass_on()
    assert match.me.front == ["Raider", None]


def test_a_soldier_of_an_earlier_duel_can_be_a_target_but_its_rank_is_not_compared():
    match = duel(["Raider", "Wight", "Charge"], ["Raider", "Mercenary"]).pass_on()
    match.draft("Wight", "Mercenary").me("play charge", "target raider")
    assert (match.compared[-1], match.vp) == ((2, 5), (0, 2))


def test_a_side_whose_soldier_has_left_loses_even_to_rank_zero_and_a_forced_clash():
    match = duel(["Wight", "Rout"], Cards(["Raider", "Backstab", "Blood Feud"], vp=1))
    match.me("pass")
    match.they("play backstab", "play blood feud")
    match.me("play rout")
    assert (match.compared, match.vp) == ([(0, None)], (1, 1))
    assert "Raider" in match.they.hand


def test_it_is_a_stalemate_when_both_soldiers_have_left():
    leave = [{"do": "withdraw", "target": f"{whose} soldier"} for whose in ("your", "enemy")]
    cards = core_and(card("Truce", "counter attack", ability("played", *leave)))
    match = duel(["Wight", "Truce"], "Raider", card_set=cards)
    match.me("play truce")
    assert (match.vp, match.told.count("Stalemate: both soldiers have left.")) == ((0, 0), 1)


@pytest.mark.parametrize("priority", [ME, THEM])
@pytest.mark.parametrize(("mine", "theirs"), [("Drummer", "Drummer"), ("Warlord", "Forager")])
def test_the_priority_player_reacts_first_to_a_clash_or_a_result(mine, theirs, priority):
    match = duel(mine, theirs, priority=priority)
    assert [event.seat for event in match.events(Drew)][:2] == [priority, 1 - priority]


def test_a_soldier_sent_back_before_its_effect_loses_it():
    recall = ability("you win", {"do": "withdraw", "target": "your soldier"})
    cards = core_and(card("Recall", "enhancement", recall))
    match = duel(Cards(["Warlord"], ["Recall"]), "Wight", card_set=cards)
    match.me("first recall")
    assert match.me.hand == ["Warlord"]


def test_a_marked_soldier_still_scores_and_then_falls():
    match = duel("Raider", "Poisoner")
    assert (match.vp, match.me.fallen, match.me.survivors) == ((1, 0), ["Raider"], [])


def test_a_marked_soldier_falls_after_a_stalemate_too():
    match = duel("Berserker", ["Raider", "Parley"])
    match.they("play parley")
    assert (match.me.fallen, match.they.survivors) == (["Berserker"], ["Raider"])


def test_a_marked_soldier_that_returns_to_the_hand_loses_its_mark():
    match = duel("Royal Guard", ["Poisoner", "Mercenary"]).draft("Royal Guard", None)
    match.me("flip")
    assert (match.me.fallen, match.me.hand.count("Royal Guard")) == ([], 1)


def test_a_marked_static_works_through_the_clash_and_leaves_at_clean_up():
    match = duel(["Sapper", "Raider"], Cards(["Forager", "Raider"], ["War Drums"]))
    assert match.they.piece("War Drums").marked
    match.draft("Raider", "Raider")
    assert match.compared == [(4, 4), (6, 7)]
    assert (match.they.arsenal, match.they.fallen) == ([], ["War Drums"])
