"""The first two phases: sealed choices, On Flip, bluffs and Bodyguards."""

import pytest

from facedown.engines.deckgames.events import Affected, Drew
from facedown.engines.move_text import IllegalMove
from facedown.engines.soldiers import events

from support.deck_games import ME, THEM, ability
from support.soldiers import SPARE, Cards, arsenal_phase, card, core_and, draft_phase, duel

DRAW = {"do": "draw", "amount": 1}


def test_any_number_of_statics_go_in_and_items_flip_with_their_supply():
    match = arsenal_phase(["Longbow", "Rations", "War Drums", "Raider"], "Raider")
    match.me("add longbow, add rations, add war drums, done")
    assert (match.me.arsenal, match.me.hand) == (["Longbow", "Rations", "War Drums"], ["Raider"])
    assert match.me.piece("Rations").supply == 3
    assert match.state.phase == "Draft"


def test_adding_and_destroying_are_one_secret_choice():
    match = arsenal_phase(Cards(["Longbow"], arsenal=["Rations"]), ["War Axe"])
    match.me("add longbow, destroy rations, done")
    assert (match.me.arsenal, match.me.hand, match.told) == (["Rations"], ["Longbow"], ["Turn 1."])
    match.they("pass")
    assert (match.me.arsenal, match.me.fallen) == (["Longbow"], ["Rations"])


def test_destroyed_cards_fall_before_the_flip():
    salvage = card("Salvage", "enhancement", ability("flip", {"do": "recover", "find": "static"}))
    mine = Cards(["Salvage"], arsenal=["Rations"])
    match = arsenal_phase(mine, "Raider", card_set=core_and(salvage))
    match.me("add salvage, destroy rations, done")
    assert match.me.hand == ["Rations"]


@pytest.mark.parametrize(("priority", "order"), [(ME, [ME, THEM]), (THEM, [THEM, ME])])
def test_the_priority_players_arsenal_effects_come_first(priority, order):
    match = arsenal_phase("Supply Wagon", "Supply Wagon", priority=priority)
    match.me("add supply wagon")
    match.they("add supply wagon")
    assert [event.seat for event in match.events(Drew)] == order


@pytest.mark.parametrize(("first", "counts"), [("map", [2, 1]), ("supply wagon", [1, 2])])
def test_a_player_orders_their_own_on_flip_effects(first, counts):
    cards = core_and(card("Map", "equipment", ability("flip", DRAW | {"amount": 2}), cost=0))
    match = arsenal_phase(["Supply Wagon", "Map"], "Raider", card_set=cards)
    match.me("add supply wagon, add map", f"first {first}")
    assert [event.count for event in match.events(Drew)] == counts


def test_copies_of_one_card_all_resolve_with_no_question_and_only_when_they_flip():
    match = arsenal_phase(Cards(["Supply Wagon"] * 2, arsenal=["Supply Wagon"]), "Raider")
    match.me("add supply wagon, add supply wagon, done")
    assert match.me.hand == [SPARE, SPARE]


def test_a_draft_is_secret_until_both_have_chosen():
    match = draft_phase("Raider", ["Scout", "Charge"])
    match.me("draft raider")
    assert (match.me.hand, match.told) == (["Raider"], ["Turn 1."])
    match.they("draft scout")
    assert (match.me.front, match.they.front) == (["Raider"], ["Scout"])


def sources(match):
    return [event.source for event in match.events(Affected)]


@pytest.mark.parametrize("priority", [ME, THEM])
def test_the_lower_rank_resolves_on_flip_first(priority):
    match = duel("Cutthroat", "Berserker", priority=priority)
    assert sources(match) == ["Cutthroat", "Berserker"]


@pytest.mark.parametrize("priority", [ME, THEM])
def test_the_priority_player_resolves_on_flip_first_on_a_tie(priority):
    match = duel("Cutthroat", "Cutthroat", priority=priority)
    assert [event.seat for event in match.events(Affected)] == [1 - priority, priority]


def test_passive_effects_count_towards_who_flips_first():
    match = duel(["Tactician", *["Sentinel"] * 4], ["Cutthroat", "Sentinel"])
    assert match.they.moves == ["swap sentinel", "pass"]


def test_a_player_may_bluff_with_a_soldier_in_hand_and_must_without():
    match = draft_phase("Raider", "Charge")
    assert (match.me.moves, match.they.moves) == (["draft raider", "bluff"], ["bluff"])


def test_facing_a_bluff_the_soldier_may_go_back_unseen_for_1_vp():
    match = draft_phase("Scout", "Raider").draft("Scout", None)
    assert match.me.face_down == ["Scout"]
    match.me("take back")
    assert (match.vp, match.me.hand, match.me.survivors) == ((1, 0), ["Scout", SPARE], [])
    assert "Scout" not in " ".join(match.told)


def test_facing_a_bluff_a_flipped_soldier_has_its_effects_and_is_victorious():
    match = draft_phase("Scout", "Raider").draft("Scout", None)
    match.me("flip")
    assert (match.vp, match.me.hand, match.me.survivors) == ((1, 0), [SPARE, SPARE], ["Scout"])


@pytest.mark.parametrize("soldier", ["Glory Seeker", "Duellist", "Berserker"])
def test_a_bluff_gives_exactly_1_vp_whatever_the_soldier_says(soldier):
    match = draft_phase(soldier, "Raider").draft(soldier, None)
    match.me("flip")
    assert match.vp == (1, 0)


def test_a_bluffed_duel_has_no_reactions():
    match = draft_phase(["Raider", "Charge"], ["Raider", "Backstab"]).draft("Raider", None)
    match.me("flip")
    assert (match.state.turn, match.events(events.Passed)) == (2, [])


def test_two_bluffs_are_a_stalemate():
    match = draft_phase("Raider", "Raider").draft(None, None)
    assert (match.vp, match.state.turn) == ((0, 0), 2)
    assert match.me.hand == match.they.hand == ["Raider", SPARE]


def test_a_bodyguard_replaces_the_drafted_soldier_before_its_on_flip():
    match = duel(["Scout", "Shieldmaiden", "Charge"], "Raider")
    match.me("swap shieldmaiden")
    assert (match.me.front, match.me.hand) == (["Shieldmaiden"], ["Charge", "Scout"])
    assert match.me.rank == 7  # her own On Flip, and no card from the Scout's


def test_a_bodyguard_can_be_swapped_in_only_once():
    match = duel(["Scout", "Sentinel", "Royal Guard"], "Raider")
    match.me("swap sentinel")
    assert match.compared == [(5, 6)]


def test_the_lower_rank_swaps_and_resolves_before_the_other_is_asked():
    match = duel(["Raider", "Sentinel"], ["Scout", "Sentinel"])
    assert not match.me.asked
    match.they("pass")
    assert match.they.hand == ["Sentinel", SPARE]
    assert match.me.moves == ["swap sentinel", "pass"]


def test_a_swap_sheds_the_mark_and_the_rank_changes_of_the_first_players_effects():
    for enemy, ranks in (("Poisoner", (6, 5)), ("Cutthroat", (6, 5))):
        match = duel(["Raider", "Royal Guard"], enemy)
        match.me("swap royal guard")
        assert (match.compared, match.me.fallen) == ([ranks], [])
        assert "Raider" in match.me.hand


def test_a_player_with_any_card_is_asked_about_a_bodyguard_and_one_with_none_is_not():
    match = duel(["Raider", "Longbow"], "Mercenary", idle_passes=False)
    assert not match.they.asked
    assert (match.me.prompt, match.me.moves) == ("Swap in a Bodyguard, or pass.", ["pass"])


def test_a_lone_soldier_may_be_swapped():
    match = draft_phase(["Raider", "Sentinel"], "Raider").draft("Raider", None)
    match.me("flip", "swap sentinel")
    assert (match.me.survivors, match.me.hand) == (["Sentinel"], ["Raider", SPARE])


def test_a_soldier_sent_back_before_its_turn_gets_no_bodyguard_or_on_flip():
    bounce = ability("flip", {"do": "withdraw", "target": "enemy soldier"})
    cards = core_and(card("Bouncer", "soldier", bounce, rank=0))
    match = duel("Bouncer", ["Scout", "Sentinel"], card_set=cards).pass_on()
    assert (match.compared, match.they.hand) == ([(0, None)], ["Sentinel", "Scout", SPARE])


def test_a_soldier_put_in_the_arsenal_is_caught_at_the_flip():
    match = arsenal_phase("Raider", "Raider", idle_passes=False)
    match.they("pass")
    with pytest.raises(IllegalMove, match="Raider was put in the arsenal and is not a static"):
        match.me.send(("add", 0), ("done",))


def test_a_counter_attack_that_was_drafted_is_caught_at_the_flip():
    match = draft_phase("Charge", "Raider")
    match.they("draft raider")
    with pytest.raises(IllegalMove, match="Charge was drafted and is not a soldier"):
        match.me.send(("draft", 0))


def test_a_counter_attack_that_was_drafted_cannot_be_taken_back_to_score():
    match = draft_phase("Charge", "Raider")
    match.they("bluff")
    match.me.send(("draft", 0))
    with pytest.raises(IllegalMove, match="taken back is not a soldier"):
        match.me("take back")
    assert match.vp == (0, 0)


def test_new_statics_join_those_of_earlier_turns():
    match = arsenal_phase(Cards(["Longbow"], arsenal=["Rations"]), "Raider")
    match.me("add longbow, done")
    assert match.me.arsenal == ["Rations", "Longbow"]


def test_a_card_is_destroyed_only_once():
    match = arsenal_phase(Cards(["Longbow"], arsenal=["Rations"]), "Raider")
    with pytest.raises(IllegalMove, match="not a legal move"):
        match.me.send(("destroy", 1), ("destroy", 1), ("done",))


def test_a_bodyguard_in_a_clash_takes_the_place_in_the_active_duel():
    match = duel(["Raider", "Mercenary", "Sentinel"], ["Raider", "Raider", "Charge"])
    match.pass_on().draft("Mercenary", "Raider").me("swap sentinel")
    assert match.me.front == ["Raider", "Sentinel"]


def test_the_arsenal_phase_is_not_in_a_clash():
    horn = card("Horn", "enhancement", ability("flip", DRAW, **{"if": "in a clash"}))
    match = arsenal_phase(["Horn", "Raider"], "Raider", card_set=core_and(horn))
    match.me("add horn, done")
    assert match.me.hand == ["Raider"]
