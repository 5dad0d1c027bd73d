"""Instant actions and spells, and when the other player is asked for them."""

import pytest

from support.cities import cities_table
from support.deck_games import ME, THEM


def windows(table, *lines):
    """Who is asked in each window while the lines are played, and why."""
    table.idle_passes, seen = False, []
    for line in lines:
        table.play(line)
        while table.waiting[0].window:
            seen.append((table.asked, table.prompt.partition(":")[0]))
            table.play("pass")
    return seen


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        (["a3 attack", "pass"], [(THEM, "Your city is under attack")]),
        (
            ["a3 attack", "defend a2"],
            [(THEM, "Your city is under attack"), (ME, "The defender is named")],
        ),
        (["play spark on their a2"], [(THEM, "Spark is announced")]),
        (["play chant with a3"], [(THEM, "Chant is announced")]),
        (["play fair"], [(THEM, "Fair is announced")]),
        (["end"], [(THEM, "Their turn is ending")]),
        (["play rage on a3"], []),
        (["play guard d1", "play wall", "play sword a3", "a3 move b3", "c1 use their a2"], []),
    ],
)
def test_where_windows_open(lines, expected):
    mine = {"a3": "Footman", "a1": "Mage", "b1": "Monk", "c1": "Sniper"}
    hand = ["Spark", "Chant", "Fair", "Rage", "Guard", "Wall", "Sword"]
    table = cities_table(mine, {"a2": "Giant", "a4": "Sniper"}, hand=hand)
    assert windows(table, *lines) == expected


@pytest.mark.parametrize(
    ("theirs", "their_hand", "asked"),
    [
        ("Mage", ["Slay"], True),
        ("Mage", ["Wall"], True),
        ("Mage", [], False),
        ("Monk", ["Slay"], False),
        ("x Mage", ["Slay"], False),
        ("Mage+Iron Shackles", ["Slay"], False),
        ("Sniper", [], True),
        ("Sniper+Iron Shackles", [], False),
    ],
)
def test_a_window_is_skipped_on_public_facts_alone(theirs, their_hand, asked):
    table = cities_table({"a1": "Guard"}, {"a1": theirs}, hand=["Fair"], their_hand=their_hand)
    assert bool(windows(table, "play fair")) == asked


def test_only_instants_can_be_used_in_a_window():
    theirs = {"a4": "Sniper", "b4": "Mage", "c4": "Miner"}
    table = cities_table({"a3": "Giant"}, theirs, their_hand=["Spark", "Guard", "Fair"])
    assert table.play("a3 attack").moves == ["order a4 sniper", "pass"]
    for line in ("play spark", "play guard", "play fair", "c4 use", "a4 flee", "a4 attack"):
        assert "only an instant" in table.refusal(line)


def test_instants_resolve_at_once_occupy_their_users_and_the_window_stays_open():
    theirs = {"a2": "Sniper", "b2": "Sniper"}
    table = cities_table({"a3": "Brute"}, theirs).play("a3 attack", "a2 use their a3")
    assert (table.me.stats("a3"), table.asked) == ((4, 1), THEM)
    table.play("b2 use their a3")
    assert (table.me.corpses("a3"), table.they.occupied("a2")) == (["Brute"], True)
    assert (table.they.lives, table.asked) == (5, ME)


@pytest.mark.parametrize("lines", [["play scare on their a3"], ["play charm on their a3", "a3"]])
def test_an_attack_whose_attacker_is_gone_ends(lines):
    table = cities_table(
        {"a3": "Brute"}, {"a1": "Mage", "a2": "Guard"}, their_hand=["Scare", "Charm"]
    )
    table.play("a3 attack", *lines)
    assert (table.they.lives, table.asked, table.state.attack) == (5, ME, None)


def test_an_attack_whose_defender_is_gone_deals_nothing():
    table = cities_table({"a3": "Brute", "a1": "Mage"}, {"a2": "Giant"}, hand=["Crush"])
    table.play("a3 attack", "defend a2", "play crush on their a2")
    assert (table.they.lives, table.me.stats("a3")) == (5, (4, 3))


def test_a_boost_after_the_defender_is_named_counts_and_occupying_it_is_too_late():
    mine = {"a3": "Footman", "a1": "Mage", "b1": "Mage"}
    table = cities_table(mine, {"a2": "Guard"}, hand=["Rage", "Tire"]).play(
        "a3 attack", "defend a2"
    )
    table.play("play tire a1 their a2", "play rage on a3")
    assert (table.they.corpses("a2"), table.me.stats("a3")) == (["Guard"], (4, 1))


def test_what_is_left_of_an_attacking_group_goes_on():
    table = cities_table({"a3": ["Sergeant", "Martyr", "Guard"]}, {"a4": "Sniper", "e1": "Wall"})
    assert table.play("a3 attack", "a4 use their martyr").they.defense == 1


def test_an_announced_card_resolves_though_its_caster_is_gone():
    table = cities_table({"a1": "Mage"}, {"a1": "Sniper"}, hand=["Spark"])
    table.play("play spark on their a1", "a1 use their a1")
    assert (table.me.corpses("a1"), table.they.corpses("a1")) == (["Mage"], ["Sniper"])


@pytest.mark.parametrize("answer", [["play scare on a2"], ["play donate on a2", "to d2"]])
def test_a_card_does_nothing_if_any_target_is_gone_or_no_longer_fits(answer):
    theirs = {"a1": "Mage", "a2": "Guard", "b2": "Brute"}
    table = cities_table({"a1": "Mage"}, theirs, hand=["Twin Bolt"], their_hand=["Scare", "Donate"])
    table.play("play twin bolt on their a2, their b2", *answer)
    assert table.told[-1] == "Twin Bolt does nothing: its target is gone."
    assert (table.they.at("b2"), table.me.graveyard, table.me.gold) == (["Brute"], ["Twin Bolt"], 9)


def test_a_member_sent_out_of_an_attacking_group_is_no_longer_fighting():
    theirs = {"a1": "Mage", "b1": "Elven Archer"}
    table = cities_table({"a4": ["Sergeant", "Guard", "Brute"]}, theirs, their_hand=["Crush"])
    table.play("attack", "crush their sergeant", "keep brute", "b4")
    assert "it needs a target enemy fighting unit" in table.refusal("b1 use their b4")
    assert table.play("b1 use their a4").me.stats("a4") == (4, 1)
