"""The rulebook's command groups, a sentence at a time."""

from dataclasses import replace

import pytest

from facedown.engines.muster.chain import check_chain, check_platoon, complete_verse
from facedown.engines.muster.groups import Company, Deck, Irregulars, Override, Part, Platoon, Post
from facedown.engines.muster.violations import Rule

from support.muster import BARRACKS, FULL, LONE, company, platoon

RED = platoon(0)


def faults(group, **changes):
    check = check_chain if isinstance(group, Deck) else check_platoon
    return [(each.rule, each.cards) for each in check(replace(group, **changes), BARRACKS)]


def joined_by(*names):
    return (*names, *RED.enlisted[len(names) :])


def test_a_platoon_is_exactly_seven_enlisted_and_one_leader():
    assert faults(RED) == []
    assert faults(RED, enlisted=RED.enlisted[:6]) == [(Rule.MISSING, ())]
    assert faults(RED, enlisted=(*RED.enlisted, "Veteran")) == [(Rule.TOO_MANY, ())]
    assert faults(RED, leader=None) == [(Rule.MISSING, ())]


@pytest.mark.parametrize("name", ["Red Leader 5", "Red Commander 2", "Red Hero"])
def test_an_officer_cannot_stand_among_the_enlisted(name):
    assert faults(RED, enlisted=joined_by(name)) == [(Rule.RANK, (name,))]


def test_each_officers_place_takes_only_its_own_rank():
    wrong = [(Rule.RANK, ("Veteran",))]
    assert faults(RED, leader="Veteran") == wrong
    assert faults(LONE, companies=(replace(company(0), commander="Veteran"),)) == wrong
    assert faults(FULL, hero="Veteran") == wrong


def test_enlisted_who_would_make_a_squad_are_refused():
    pair = ("Club Medic", "Rifleman")
    assert faults(RED, enlisted=joined_by(*pair)) == [(Rule.SQUAD, pair)]
    assert faults(RED, enlisted=joined_by("Rifle Medic")) == []
    assert faults(RED, leader="Medic Leader", enlisted=joined_by("Rifleman")) == []


def test_everyone_in_a_platoon_shares_a_verse_and_the_odd_one_is_blamed():
    assert faults(RED, enlisted=joined_by("Blue 0")) == [(Rule.VERSE, ("Blue 0",))]
    assert faults(RED, leader="Blue Leader 0") == [(Rule.VERSE, ("Blue Leader 0",))]


def test_a_company_is_exactly_three_platoons():
    for count, rule in ((2, Rule.MISSING), (4, Rule.TOO_MANY)):
        odd = replace(company(0), platoons=tuple(map(platoon, range(count))))
        assert faults(LONE, companies=(odd,)) == [(rule, ())]
        assert complete_verse(odd, BARRACKS) is None


def test_a_commander_needs_all_three_platoons_to_share_its_verse():
    mixed = Company(platoons=(platoon(0), platoon(1), platoon(0, "Blue")))
    assert faults(LONE, companies=(mixed,)) == []
    for each in (mixed, company(0, "Blue")):
        led = replace(each, commander="Red Commander 0")
        assert faults(LONE, companies=(led,)) == [(Rule.VERSE, ("Red Commander 0",))]
        assert complete_verse(led, BARRACKS) is None


def test_a_company_is_complete_only_with_its_commander():
    assert complete_verse(company(0, "Blue"), BARRACKS) == "Blue"
    assert complete_verse(replace(company(0), commander=None), BARRACKS) is None


def test_a_battalion_is_three_companies_of_the_same_or_differing_verses():
    assert (faults(FULL), len(FULL.cards)) == ([], 99)
    assert faults(LONE, companies=tuple(map(company, range(3))), hero="Red Hero") == []
    four = (*map(company, range(3)), company(0, "Blue"))
    assert faults(LONE, companies=four) == [(Rule.TOO_MANY, ())]
    assert faults(Deck()) == [(Rule.MISSING, ())]


def test_a_hero_needs_three_companies_and_a_complete_one_of_its_verse():
    red, blue, last = FULL.companies
    unearned = [(Rule.HERO, ("Blue Hero",))]
    assert faults(FULL, companies=(red, blue)) == unearned
    assert faults(FULL, companies=(red, replace(blue, commander=None), last)) == unearned
    assert faults(FULL, companies=(replace(red, commander=None), blue, last)) == []


@pytest.mark.parametrize(
    ("enlisted", "rules"),
    [
        (platoon(5).enlisted[:1], []),
        (platoon(5, "Blue").enlisted, []),
        ((*platoon(5).enlisted, "Veteran"), [Rule.TOO_MANY]),
        (("Red Leader 5",), [Rule.RANK]),
        (("Veteran", "Blue 0"), [Rule.VERSE]),
        (("Rifleman", "Club Medic"), [Rule.SQUAD]),
    ],
)
def test_irregulars_are_up_to_seven_enlisted_who_could_form_a_platoon(enlisted, rules):
    assert [rule for rule, _ in faults(LONE, irregulars=Irregulars(enlisted=enlisted))] == rules


def test_reinforcements_are_up_to_two_whole_platoons():
    spare = tuple(map(platoon, (3, 4, 5)))
    assert [faults(LONE, reinforcements=spare[:count]) for count in range(3)] == [[]] * 3
    assert faults(LONE, reinforcements=spare) == [(Rule.TOO_MANY, ())]
    assert faults(LONE, reinforcements=(replace(spare[0], leader=None),)) == [(Rule.MISSING, ())]


def test_no_deck_holds_a_name_twice_and_both_groups_are_flagged():
    (twice,) = check_chain(
        replace(LONE, irregulars=Irregulars("Odds", enlisted=("Red 8",))), BARRACKS
    )
    assert (twice.post, twice.also) == (Post(Part.IRREGULARS), (Post(Part.COMPANY, 0, 1),))
    assert twice.message.startswith('Irregulars "Odds": Red 8 is also in Platoon 2 of Company 1')
    assert faults(RED, enlisted=joined_by("Red 6")) == [(Rule.DUPLICATE, ("Red 6",))]
    assert faults(LONE, vanguard=("Red 0", "Red 0")) == [(Rule.DUPLICATE, ("Red 0",))]


def test_two_cards_that_differ_only_in_name_and_set_may_both_be_held():
    twin = BARRACKS.cards["Red Twin"]
    assert replace(twin, name="Red 6", set="Barracks") == BARRACKS.cards["Red 6"]
    assert faults(RED, enlisted=joined_by("Red Twin")) == []


def test_reinforcements_for_different_formats_may_share_cards_but_not_with_a_company():
    shared = (Override("A", (platoon(3),)), Override("B", (platoon(3),)))
    assert faults(LONE, reinforcements=(platoon(3),), overrides=shared) == []
    twice = faults(LONE, overrides=(Override("A", (platoon(0),)),))
    assert twice == [(Rule.DUPLICATE, platoon(0).cards)]


def test_a_card_that_the_set_lacks_is_named():
    assert faults(RED, enlisted=joined_by("Nobody")) == [(Rule.UNKNOWN, ("Nobody",))]


def test_two_reinforcement_platoons_of_one_format_may_not_share_a_card():
    both = (platoon(3), replace(platoon(4), leader="Red Leader 3"))
    twice = [(Rule.DUPLICATE, ("Red Leader 3",))]
    assert faults(LONE, reinforcements=both) == twice
    assert faults(LONE, overrides=(Override("A", both),)) == twice


def test_a_vanguard_names_only_cards_of_the_set_and_at_most_99():
    assert faults(LONE, vanguard=("Nobody",)) == [(Rule.UNKNOWN, ("Nobody",))]
    assert faults(FULL, vanguard=FULL.cards) == []
    assert faults(FULL, vanguard=(*FULL.cards, "Veteran")) == [(Rule.TOO_MANY, ())]


def test_only_a_card_of_the_commanders_rank_completes_a_company():
    assert complete_verse(replace(company(0), commander="Red Hero"), BARRACKS) is None


def test_a_commander_names_the_platoon_of_another_verse_and_excuses_an_empty_one():
    mixed = replace(company(0), platoons=(Platoon(), platoon(0, "Blue"), platoon(1)))
    fault = check_chain(replace(LONE, companies=(mixed,)), BARRACKS)[0]
    assert "only Red Platoons, and Platoon 2 is Blue." in fault.message


def test_a_misplaced_officer_is_not_also_blamed_for_a_squad():
    assert faults(RED, enlisted=joined_by("Medic Leader", "Rifleman")) == [
        (Rule.RANK, ("Medic Leader",))
    ]
