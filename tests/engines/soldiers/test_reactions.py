"""Goes, counter attacks, abilities and equipment."""

import pytest

from facedown.engines.move_text import IllegalMove
from facedown.engines.soldiers import events

from support.deck_games import ME, THEM, ability
from support.soldiers import SPARE, Cards, arsenal_phase, boost, card, core_and, draft_phase, duel

ARMED = ["Skirmisher"] * 3  # each can be transposed for +3


def passes(match):
    return [event.seat for event in match.events(events.Passed)]


@pytest.mark.parametrize("priority", [ME, THEM])
def test_the_lower_rank_starts(priority):
    match = duel(["Raider", *ARMED], ["Mercenary", *ARMED], priority=priority)
    assert (match.me.asked, match.they.asked) == (False, True)


@pytest.mark.parametrize("priority", [ME, THEM])
def test_the_priority_player_starts_on_a_tie(priority):
    match = duel(["Raider", *ARMED], ["Raider", *ARMED], priority=priority).pass_on()
    assert passes(match) == [priority, 1 - priority]


def test_it_is_the_rank_after_on_flip_that_decides_who_starts():
    match = duel(["Ranger", *ARMED], ["Harbour Guard", *ARMED])
    assert (match.me.rank, match.they.rank, match.they.asked) == (7, 6, True)


def test_the_second_player_has_a_go_even_if_the_first_does_nothing():
    match = duel(["Mercenary", *ARMED], ["Raider", *ARMED])
    match.me("pass")
    match.they("pass")
    assert (passes(match), match.compared) == ([ME, THEM], [(5, 6)])


def test_an_unanswered_go_ends_the_phase_with_no_second_chance():
    match = duel(["Mercenary", *ARMED], ["Raider", *ARMED])
    match.me("play skirmisher", "play skirmisher", "pass")
    match.they("pass")
    assert match.compared == [(11, 6)]


def test_goes_alternate_for_as_long_as_each_has_an_action():
    match = duel(["Mercenary", *ARMED], ["Raider", *ARMED])
    match.me("pass")
    match.they("play skirmisher", "pass")
    match.me("play skirmisher", "play skirmisher", "pass")
    match.they("play skirmisher", "pass")
    assert match.compared == []
    match.me("pass")
    assert match.compared == [(11, 12)]


def test_a_player_with_any_card_is_asked_and_one_with_nothing_is_not():
    match = duel("Mercenary", ["Raider", "Raider"], idle_passes=False)
    match.they("pass")  # the Bodyguard
    assert (passes(match), match.they.prompt) == ([ME], "Take an action, or pass.")


@pytest.mark.parametrize(("name", "ranks"), [("Backstab", (5, 2)), ("Skirmisher", (8, 6))])
def test_a_card_played_from_the_hand_resolves_at_once_and_falls(name, ranks):
    match = duel(["Mercenary", name, name], "Raider")
    match.me(f"play {name}")
    assert ((match.me.rank, match.they.rank), match.me.fallen) == (ranks, [name])


def test_a_transposed_soldier_has_no_on_flip():
    match = duel(["Mercenary", "Poisoner", "Charge"], "Raider")
    match.me("play poisoner")
    assert not match.they.piece("Raider").marked


def test_a_counter_attack_is_not_in_the_fallen_pile_until_it_has_resolved():
    again = ability("played", {"do": "recover", "find": "counter attack"})
    match = duel(
        ["Mercenary", "Echo"], "Raider", card_set=core_and(card("Echo", "counter attack", again))
    )
    match.me("play echo")
    assert "Echo does nothing: there is no counter attack to take." in match.told


def test_a_counter_attack_can_be_played_if_any_of_its_abilities_applies():
    abilities = ability("played", boost(9), **{"if": "in a clash"}), ability("played", boost(2))
    cards = core_and(card("Surge", "counter attack", *abilities))
    match = duel(["Mercenary", "Surge"], "Raider", card_set=cards)
    match.me("play surge")
    assert match.compared == [(7, 6)]


def test_a_target_soldier_may_be_either_sides():
    match = duel(["Mercenary", "Charge"], "Raider")
    match.me("play charge")
    assert match.me.moves == ["target mercenary", "target their raider"]
    match.me("target their raider")
    assert match.compared == [(5, 10)]


def test_a_target_is_of_the_type_and_colour_named_and_tribeless_is_every_colour():
    smash = ability("played", {"do": "destroy", "target": "target enemy green item"})
    arsenal = ["Rations", "Powder Keg", "Supply Wagon", "Longbow", "Crossbow", "Rations"]
    cards = core_and(card("Smash", "counter attack", smash))
    match = duel(["Mercenary", "Smash"], Cards(["Raider"], arsenal), card_set=cards)
    match.me("play smash")
    names = ["rations (a)", "supply wagon", "crossbow", "rations (b)"]
    assert match.me.moves == [f"target their {name}" for name in names]
    match.me("target their rations (b)")
    assert [piece.marked for piece in match.state.sides[THEM].arsenal] == [False] * 5 + [True]


def test_equipping_pitches_the_cost_to_the_survivors():
    match = duel(Cards(["Mercenary", "Raider", "Rations"], ["Longbow", "Crossbow"]), "Raider")
    assert match.me.rank == 5
    match.me("equip longbow, pitch rations")
    assert (match.me.rank, match.me.hand, match.me.survivors) == (8, ["Raider"], ["Rations"])


def test_a_soldier_carries_any_number_of_equipment():
    match = duel(Cards(["Mercenary"], ["Cursed Blade", "Cursed Blade", "Tower Shield"]), "Raider")
    match.me("equip cursed blade (b)", "equip tower shield", "equip cursed blade (a)")
    assert match.compared == [(13, 6)]


def test_equipment_returns_to_the_arsenal_and_must_be_paid_for_again():
    match = duel(Cards(["Mercenary", "Raider"], ["Longbow"]), "Raider")
    match.me("equip longbow, pitch raider")
    match.pass_on().draft(SPARE, SPARE)
    assert (match.me.rank, match.me.moves) == (6, ["equip longbow", "pass"])


def test_equipment_comes_off_a_soldier_that_leaves():
    match = duel(Cards(["Mercenary"], ["Tower Shield", "Rations"], vp=1), ["Raider", "Rout"])
    match.me("equip tower shield", "pass")
    match.they("play rout")
    assert match.me.piece("Tower Shield").bearer is None


@pytest.mark.parametrize("equips", [True, False])
def test_plain_equipment_has_its_effects_only_while_it_is_equipped(equips):
    standard = card(
        "Standard",
        "equipment",
        ability("always", boost(-1, "enemy soldier")),
        ability("you win", {"do": "discard", "amount": 1}),
        ability("activated", boost(1), pitch=1),
        cost=0,
    )
    mine = Cards(["Raider", "Raider"], ["Standard"])
    match = duel(mine, ["Mercenary", "Raider"], card_set=core_and(standard))
    assert "it is not on a soldier" in match.me.refusal("use standard")
    if equips:
        match.me("equip standard", "use standard, pitch raider")
    match.pass_on()
    assert (match.compared, match.they.asked and "discard raider" in match.they.moves) == (
        ([(7, 4)], True) if equips else ([(6, 5)], False)
    )


def test_an_item_spends_supply_as_often_as_it_can_and_then_stays():
    match = duel(Cards(["Mercenary"], ["Rations"]), "Raider")
    match.me("use rations", "use rations", "use rations")
    assert (match.compared, match.state.turn) == ([(8, 6)], 1)
    match.pass_on()
    assert (match.me.arsenal, match.me.piece("Rations").supply) == (["Rations"], 0)


def test_a_card_of_two_types_follows_the_rules_of_both():
    match = arsenal_phase(["Quartermaster", "Crossbow"], "Raider")
    match.me("add crossbow, done")
    match.draft("Quartermaster", "Raider")
    match.me("equip crossbow", "use crossbow")
    assert (match.me.rank, match.me.piece("Crossbow").supply) == (6, 4)


def test_an_item_that_is_also_equipment_can_be_used_from_the_arsenal():
    flask = ability("activated", boost(2), supply=1)
    cards = core_and(card("Flask", ["item", "equipment"], flask, cost=0, supply=1))
    match = duel(Cards(["Mercenary"], ["Flask"]), "Raider", card_set=cards)
    match.me("use flask")
    assert match.me.rank == 7


def test_a_soldier_that_is_also_a_counter_attack_can_be_either():
    both = card("Hound", ["soldier", "counter attack"], ability("played", boost(2)), rank=5)
    match = duel(["Hound", "Hound"], "Raider", card_set=core_and(both))
    match.me("play hound")
    assert match.compared == [(7, 6)]


@pytest.mark.parametrize(
    ("hand", "arsenal", "before", "line", "reason"),
    [
        (["Raider"], [], [], "play raider", "only a counter attack or a soldier with Transpose"),
        (["Longbow"], [], [], "play longbow", "only a counter attack or a soldier with Transpose"),
        (["Rout"], [], [], "play rout", "it works only if you trail in VP"),
        (["Night Raid"], [], [], "play night raid", "it has no target"),
        ([], ["Crossbow"], [], "use crossbow", "it has no target"),
        ([], ["Champion's Laurel"], [], "equip champion's laurel", "costs 2 cards from the hand"),
        ([], ["Tower Shield"], ["equip tower shield"], "equip tower shield", "already on a"),
        ([], ["Powder Keg"], ["use powder keg"] * 2, "use powder keg", "costs 1 supply and has 0"),
    ],
)
def test_an_illegal_action_is_refused_with_its_reason(hand, arsenal, before, line, reason):
    match = duel(Cards(["Mercenary", "Charge", *hand], arsenal), "Raider")
    match.me(*before)
    assert line.replace("'", "") not in match.me.moves
    assert reason in match.me.refusal(line)


def test_nothing_can_be_equipped_once_the_soldier_has_left():
    match = duel(Cards(["Raider"], ["Tower Shield", "Signal Lantern"], vp=1), ["Mercenary", "Rout"])
    match.they("play rout")
    assert "there is no soldier to carry it" in match.me.refusal("equip tower shield")


def test_the_other_phases_give_their_reasons_too():
    match = arsenal_phase(["Raider", "Charge", "Longbow"], "Raider")
    for name in ("raider", "charge"):
        assert "takes only equipment, items and enhancements" in match.me.refusal(f"add {name}")
    match = draft_phase(["Mercenary", "Raider", "Charge", "Sentinel"], "Raider")
    assert "only a soldier can be drafted" in match.me.refusal("draft charge")
    match.draft("Mercenary", "Raider")
    assert "only a Bodyguard can be swapped in" in match.me.refusal("swap raider")


@pytest.mark.parametrize(
    ("picks", "reason"),
    [
        ([("equip", 1)], "incomplete"),
        ([("equip", 1), ("pitch", 0)], "incomplete"),
        ([("equip", 1), ("pitch", 0), ("pitch", 0)], "not a legal move"),
        ([("equip", 1), ("pitch", 0), ("pitch", 1), ("pitch", 2)], "goes on after its last pick"),
        ([("equip", 2)], "not a legal move"),  # the opponent's
        ([("pitch", 0)], "not a legal move"),
        ([("play", 3)], "not a legal move"),
        ([("play", -1)], "not a legal move"),
        ([("play", 0)], "only a counter attack"),
        ([], "incomplete"),
    ],
)
def test_an_answer_that_no_client_would_offer_is_refused(picks, reason):
    mine = Cards(["Mercenary", "Raider", "Raider", "Charge"], ["Champion's Laurel"])
    match = duel(mine, Cards(["Raider"], ["Tower Shield"]))
    with pytest.raises(IllegalMove, match=reason):
        match.me.send(*picks)


def test_pitched_cards_join_the_survivors_of_earlier_turns():
    match = duel(Cards(["Mercenary", "Raider", "Charge"], ["Longbow"], survivors=["Spy"]), "Raider")
    match.me("equip longbow, pitch raider")
    assert match.me.survivors == ["Spy", "Raider"]


def test_a_counter_attack_is_on_the_table_while_it_resolves():
    def playing():
        return match.game.view(THEM, match.table.secrets(THEM))["sides"][ME]["playing"]

    match = duel(["Mercenary", "Charge", "Charge"], "Raider")
    match.me("play charge")
    assert (match.state.phase, playing()) == ("Reactions", "Charge")
    match.me("target mercenary")
    assert playing() is None


def test_with_both_soldiers_gone_the_priority_player_starts():
    leave = ability(
        "flip", *({"do": "withdraw", "target": f"{w} soldier"} for w in ("your", "enemy"))
    )
    cards = core_and(card("Smoke", "soldier", leave, rank=1))
    assert passes(duel("Smoke", "Raider", card_set=cards, priority=THEM).pass_on()) == [THEM, ME]


def test_a_condition_on_a_soldier_that_has_left_is_false():
    gloat = card(
        "Gloat", "counter attack", ability("played", boost(1), **{"if": "enemy soldier is red"})
    )
    match = duel(
        ["Mercenary", "Rout", "Gloat", "Charge"], Cards(["Raider"], vp=1), card_set=core_and(gloat)
    )
    assert "play gloat" in match.me.moves
    match.me("play rout")
    assert "it works only if" in match.me.refusal("play gloat")


def test_a_soldier_that_has_left_is_no_longer_this():
    leave = ability(
        "flip", {"do": "withdraw", "target": "this"}, {"do": "withdraw", "target": "this"}
    )
    match = duel("Ghost", "Raider", card_set=core_and(card("Ghost", "soldier", leave, rank=1)))
    assert "Ghost does nothing: it has no target." in match.told


def test_an_item_can_pay_for_a_forced_clash():
    horn = card("Horn", "item", ability("activated", {"do": "forced clash"}, supply=1), supply=1)
    match = duel(Cards(["Mercenary", "Raider"], ["Horn"]), "Raider", card_set=core_and(horn))
    match.me("use horn")
    assert match.events(events.Clashed)


@pytest.mark.parametrize(
    ("per", "count"),
    [("card in your arsenal", 1), ("card in your hand", 2), ("soldier in your fallen pile", 3)],
)
def test_an_amount_is_multiplied_by_what_it_counts(per, count):
    surge = card("Surge", "counter attack", ability("played", boost(2) | {"per": per}))
    mine = Cards(["Mercenary", "Surge", "Raider", "Raider"], ["Longbow"], fallen=["Spy"] * 3)
    match = duel(mine, "Raider", card_set=core_and(surge))
    match.me("play surge")
    assert match.me.rank == 5 + 2 * count
