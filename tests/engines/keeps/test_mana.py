"""Resources, conversions, the token and payments."""

from functools import cache
from itertools import combinations_with_replacement, product
from random import Random

import pytest

from facedown.engines.keeps import mana
from facedown.engines.keeps.mana import NO_MANA

from support.deck_games import ME, THEM
from support.keeps import keeps_table, letters, pool
from support.thorough import sampled

OTHERS = "WPLFK"


def cost(text):
    """* is 1 of any colour."""
    return tuple(text.count(letter) for letter in "WPLFKG*")


def without(held, spent):
    for letter in spent:
        if letter not in held:
            return None
        held = held.replace(letter, "", 1)
    return held


@cache
def reachable(held):
    """Every pool that the rulebook's conversions and the token can make of this one."""
    swaps = [("GG", colour) for colour in OTHERS] + [("T", colour) for colour in OTHERS + "G"]
    swaps += [(pair, "G") for pair in combinations_with_replacement(OTHERS, 2)]
    found = {held}
    for spent, made in swaps:
        if (left := without(held, spent)) is not None:
            found |= reachable("".join(sorted(left + made)))
    return found


def can_pay(held, price):
    coloured = price.replace("*", "")
    pools = [each for each in reachable("".join(sorted(held))) if len(each) >= len(price)]
    return any("T" not in each and without(each, coloured) is not None for each in pools)


def cases(count):
    pools = [
        "W" * w + "P" * p + "L" * lands + "G" * g + "T" * t
        for w, p, lands, g, t in product(range(4), range(3), range(3), range(5), range(2))
        if w + p + lands + g + t <= 8
    ]
    prices = product(["", "W", "WW"], ["", "P", "K"], ["", "G", "GG"], ["", "*", "**", "***"])
    return sampled(product(pools, map("".join, prices)), count)


def test_a_payment_exists_exactly_when_a_search_of_the_conversions_finds_one():
    verdicts = [(mana.covers(pool(h), cost(p)), can_pay(h, p), h, p) for h, p in cases(3000)]
    assert [each for each in verdicts if each[0] != each[1]] == []
    assert {each[0] for each in verdicts} == {True, False}


def test_the_proposal_pays_exactly_and_spends_the_token_only_if_it_must():
    random, tried = Random(1), 0
    for held, price in cases(3000):
        if can_pay(held, price):
            temporary = tuple(random.randint(0, amount) for amount in pool(held.replace("T", "")))
            wanted = tuple(random.randrange(3) for _ in NO_MANA)
            payment = mana.propose(pool(held), cost(price), temporary, wanted)
            paid, tried = letters(payment), tried + 1
            assert (
                mana.why_overdrawn(pool(held), payment)
                is mana.why_inexact(payment, cost(price))
                is None
            )
            assert can_pay(paid, price)
            assert not any(can_pay(without(paid, letter), price) for letter in paid)
            assert ("T" in paid) == (not can_pay(held.replace("T", ""), price))
    assert tried > 500


@pytest.mark.parametrize(
    ("paid", "price"),
    [("G", "*"), ("GG", "W"), ("WP", "G"), ("WW", "G"), ("LLPF", "W"), ("GLL", "W"), ("T", "K")],
)
def test_each_conversion_pays_and_one_mana_less_does_not(paid, price):
    assert mana.why_inexact(pool(paid), cost(price)) is None
    assert "does not pay for" in mana.why_inexact(pool(paid[1:]), cost(price))
    assert "is more than" in mana.why_inexact(pool(paid + "F"), cost(price))


def test_any_card_is_a_resource_of_its_colour_usable_at_once_and_only_one_in_a_turn():
    table = keeps_table(hand=["Berserker", "Footsoldiers", "Mercenary"], mana="")
    assert table.play("resource berserker").mana(ME) == "W"
    assert "only one resource may be played in a turn" in table.refusal("resource mercenary")
    assert table.play("footsoldiers lane 1").armies(ME) == ["Footsoldiers"]
    assert table.until(3, "Build").play("resource mercenary").mana(ME) == "WG"


def test_a_card_is_never_made_a_resource_by_its_name_alone():
    table = keeps_table(hand=["War Captain"], mana="W")
    assert "this needs 2 Weapons and you have 1" in table.refusal("war captain")


def test_the_token_is_any_colour_once():
    table = keeps_table(hand=["Footsoldiers"], mana="T")
    assert table.until(3).mana(ME) == "T"
    assert table.play("footsoldiers 1").until(5).mana(ME) == ""
    assert "Ada spends the token. Ada summons Footsoldiers" in table.told


def test_mana_from_an_effect_is_spent_first_and_lasts_the_turn():
    table = keeps_table(hand=["Loot", "Mercenary"], mana="WWW").play("play loot", "mercenary 1")
    assert table.mana(ME) == "WWL"
    assert table.play("end").mana(ME) == "WW"


def test_a_play_is_listed_once_and_its_payment_spares_what_other_cards_need():
    table = keeps_table(hand=["Mercenary", "Mercenary", "Footsoldiers"], mana="WLL")
    assert table.moves.count("play mercenary") == 1
    assert table.play("mercenary 1").mana(ME) == "W"


@pytest.mark.parametrize(
    ("line", "hand", "held", "left"),
    [
        ("caravan guard 1", ["Caravan Guard", "Counterspell"], "KKKGG", "KK"),
        ("mercenary 1", ["Mercenary", "Greatsword"], "WLL", "W"),
        ("berserker 1", ["Berserker"] * 2, "WWLG", "WG"),
    ],
)
def test_the_payment_spares_for_a_second_copy_and_a_card_with_no_target_yet(line, hand, held, left):
    keeps = ["Cathedral", "Catacombs", "Heartwood Hall"]
    assert keeps_table(hand=hand, mana=held, keeps=keeps).play(line).mana(ME) == left


def test_mana_from_an_effect_is_spared_if_another_card_needs_its_colour():
    table = keeps_table(hand=["Mirror Golem", "Merchant"], mana="KKK", keeps=["Treasury *"])
    assert table.play("golem 1", "merchant 1").armies(ME) == ["Mirror Golem", "Merchant"]


def test_in_the_opponents_turn_the_payment_spares_only_for_reactions():
    hand = ["Battle Fury", "Field Surgeon", "Messenger Owl"]
    table = keeps_table(["Ogre"], their_hand=hand, their_mana="WKG")
    assert table.play("attack all, done", "surgeon keep 1").mana(THEM) == "W"


@pytest.mark.parametrize(
    "words", ["2 gold 1 lands", "ggl", "2g, l", "gold and gold and land", "1 Lands + 2 Gold"]
)
def test_paying_names_another_payment(words):
    table = keeps_table(hand=["Berserker"], mana="WWLGG")
    assert table.play(f"play berserker lane 1 paying {words}").mana(ME) == "WW"


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("berserker 1 paying w", "1 Weapons does not pay for 1 Weapons and 1 of any colour"),
        ("berserker 1 paying wwg", "2 Weapons + 1 Gold is more than"),
        ("berserker 1 paying w token", "takes 1 token and you have 0"),
        ("berserker 1 paying 2 rubies", '"2rubies" is not a kind of mana'),
        ("berserker 1 paying", "names no colour"),
        ("activate armoury paying g", "does not pay for"),
        ("resource berserker paying w", '"paying" follows a move that costs mana'),
    ],
)
def test_a_wrong_payment_says_why(line, message):
    assert message in keeps_table(hand=["Berserker"], mana="WWG").refusal(line)
