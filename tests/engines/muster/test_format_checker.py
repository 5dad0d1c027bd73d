"""What a Format fields, the order of its checks, and Deck Power."""

from dataclasses import replace
from fractions import Fraction

import pytest

from facedown.engines.cardsets.fields import BadCardSet
from facedown.engines.muster.checker import check_format, power_text
from facedown.engines.muster.formats import Format
from facedown.engines.muster.groups import Deck, Irregulars, Override, Part, Post
from facedown.engines.muster.violations import Rule

from support.muster import BARRACKS, FULL, LONE, company, platoon

FILE = 'version = 1\nname = "Mine"\ncommander = 2\nhero = false\nvanguard = 1\nreinforcements = 0\n'


def check(deck, commander=1, **terms):
    return check_format(deck, Format("Cup", commander, **terms), BARRACKS)


def faults(deck, commander=1, **terms):
    return [(each.rule, each.cards) for each in check(deck, commander, **terms).violations]


def test_irregulars_then_the_first_companies_then_the_hero_are_fielded():
    found = check(FULL, 3, hero=True, reinforcements=2)
    companies = [name for each in FULL.companies for name in each.cards]
    assert found.passed
    assert found.fielded.main == (*FULL.irregulars.enlisted, *companies, "Blue Hero")
    assert found.fielded.reinforcements == (*platoon(6).cards, *platoon(6, "Blue").cards)


@pytest.mark.parametrize(("commander", "platoons"), [(1, 0), (2, 1), (3, 2)])
def test_what_the_format_does_not_ask_for_stays_home(commander, platoons):
    found = check(FULL, commander, reinforcements=platoons)
    assert found.passed
    assert len(found.fielded.main) == 7 + 25 * commander
    assert len(found.fielded.reinforcements) == 8 * platoons


def test_a_hero_is_allowed_and_not_required():
    assert check(replace(FULL, hero=None), 3, hero=True).passed


def test_commander_n_needs_its_first_n_companies_complete():
    deck = replace(LONE, companies=(company(0), replace(company(1), commander=None), company(2)))
    assert faults(deck) == []
    (fault,) = check(deck, 2).violations
    assert (fault.rule, fault.post) == (Rule.COMPANIES, Post(Part.COMPANY, 1))
    assert faults(LONE, 2) == [(Rule.COMPANIES, ())]


def test_the_first_n_vanguard_cards_must_all_be_fielded():
    assert faults(FULL, vanguard=1) == []
    assert faults(FULL, vanguard=3) == [(Rule.VANGUARD, ("Blue 0", "Blue Hero"))]
    assert faults(FULL, 3, vanguard=3) == [(Rule.VANGUARD, ("Blue Hero",))]
    assert faults(FULL, 3, vanguard=3, hero=True) == []
    assert faults(FULL, 3, vanguard=4, hero=True) == [(Rule.VANGUARD, ())]
    assert faults(replace(FULL, vanguard=("Red Leader 6",)), vanguard=1, reinforcements=1) == []


def test_reinforcements_and_vanguard_can_be_set_for_each_format():
    own = Override("cup", (platoon(7),), ("Red Leader 7",))
    deck = replace(FULL, overrides=(Override("Other", ()), own))
    found = check(deck, vanguard=1, reinforcements=1)
    assert found.passed
    assert found.fielded.reinforcements == platoon(7).cards
    assert found.fielded.vanguard == ("Red Leader 7",)
    (fault,) = check(deck, reinforcements=2).violations
    assert fault.message == "Reinforcements for cup: Cup needs 2 Platoons, and there is 1. Add 1."
    only_vanguard = replace(FULL, overrides=(Override("Cup", vanguard=()),))
    assert faults(only_vanguard, vanguard=1, reinforcements=2) == [(Rule.VANGUARD, ())]


def test_limits_apply_only_to_what_is_fielded():
    assert faults(FULL, banned=("Blue 0",), verses=("Red",)) == []
    assert faults(FULL, 2, banned=("Blue 0",)) == [(Rule.BANNED, ("Blue 0",))]
    strangers = [name for _, cards in faults(FULL, 2, verses=("Red",)) for name in cards]
    assert strangers == list(company(0, "Blue").cards)
    deck = replace(LONE, irregulars=Irregulars(enlisted=("Red Twin",)))
    assert faults(deck, sets=("Barracks",)) == [(Rule.BANNED, ("Red Twin",))]


def test_a_duplicate_counts_even_in_a_group_that_stays_home():
    deck = replace(LONE, reinforcements=(replace(platoon(3), leader="Red Leader 0"),))
    assert faults(deck) == [(Rule.DUPLICATE, ("Red Leader 0",))]


def test_every_failure_is_reported_in_the_rulebooks_order():
    deck = replace(LONE, hero="Red Hero", vanguard=("Blue 0",))
    found = faults(deck, 2, reinforcements=1, vanguard=1, banned=("Red 3",), max_power=9)
    order = [Rule.HERO, Rule.REINFORCEMENTS, Rule.COMPANIES, Rule.VANGUARD, Rule.BANNED, Rule.POWER]
    assert [rule for rule, _ in found] == order


def test_deck_power_of_150_over_25_cards_and_50_over_8_is_5000_thirty_thirds():
    extra = replace(platoon(3), enlisted=("Veteran", *platoon(3).enlisted[1:]))
    deck = replace(LONE, reinforcements=(extra,))
    assert check(deck).fielded.power == 150
    power = check(deck, reinforcements=1).fielded.power
    assert (power, power_text(power)) == (Fraction(5000, 33), "151.52 (5000/33)")
    for limits, passes in [((151, 152), True), ((152, None), False), ((None, 151), False)]:
        found = check(deck, reinforcements=1, min_power=limits[0], max_power=limits[1])
        assert found.passed == passes
    assert check(deck, min_power=150, max_power=150).passed


def test_main_cards_include_the_hero_and_irregulars():
    assert check(FULL, 3, hero=True, reinforcements=2).fielded.power == 6 * 83
    assert check(Deck()).fielded.power == 0


def test_a_format_file_spells_names_as_the_set_does():
    text = FILE + 'banned = ["ilrahe\'s guard"]\nverses = "red"\nmax_power = 300'
    found = Format.from_toml(text.encode("utf-16"), BARRACKS.spellings)
    assert found == Format("Mine", 2, False, 1, 0, ("Ilráhe's Guard",), (), ("Red",), None, 300)


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        (FILE.replace("false", "true"), "only a Format with commander = 3 may allow a Hero"),
        (FILE.replace("commander = 2", "commander = 4"), "from 1 to 3"),
        (FILE.replace("ments = 0", "ments = 3"), "from 0 to 2"),
        (FILE.replace("false", '"no"'), "true or false"),
        (FILE.replace("vanguard = 1", ""), '"vanguard": it is missing'),
        (FILE.replace("version = 1", "version = 2"), "only version 1"),
        (FILE + 'banned = ["Vetran"]', 'Did you mean "Veteran"'),
        (FILE + "min_power = 2\nmax_power = 1", "no deck could pass"),
        (FILE.replace("Mine", "-"), "a letter or a digit"),
        (FILE + "baned = []", 'Did you mean "banned"'),
        (FILE + "#" * 2**18, "the limit for a Format"),
    ],
    ids=range(11),
)
def test_a_faulty_format_is_refused_with_its_field(text, complaint):
    with pytest.raises(BadCardSet, match=complaint):
        Format.from_toml(text.encode(), BARRACKS.spellings)


def test_a_vanguard_fault_points_at_the_vanguard_that_the_format_gets():
    for vanguard, post in [(None, Post(Part.VANGUARD)), ((), Post(Part.VANGUARD, format="Cup"))]:
        deck = replace(LONE, overrides=(Override("Cup", (), vanguard),))
        assert [fault.post for fault in check(deck, vanguard=1).violations] == [post]


@pytest.mark.parametrize(("least", "most"), [(0, None), (150, 150)])
def test_a_format_may_have_a_floor_alone_or_an_exact_power(least, most):
    text = FILE + f"min_power = {least}\n" + (f"max_power = {most}" if most else "")
    found = Format.from_toml(text.encode(), BARRACKS.spellings)
    assert (found.min_power, found.max_power) == (least, most)
