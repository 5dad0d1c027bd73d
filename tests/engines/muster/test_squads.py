"""Squads, and the cards that could complete a Platoon, each against brute force."""

from itertools import combinations, permutations
from random import Random
from types import SimpleNamespace

from facedown.engines.muster import recruits as recruiting
from facedown.engines.muster.cards import Card, Place, Rank, Squad, Squads
from facedown.engines.muster.groups import Platoon
from facedown.engines.muster.recruits import recruits

from support.muster import BARRACKS, platoon


def soldier(name, role, weapon, rank=Rank.ENLISTED):
    return Card(name, "Set", "Red", rank, role, weapon, 1, 1, 1, 1)


def random_cards(random, count):
    return [soldier(str(n), random.choice("abc"), random.choice("abcd")) for n in range(count)]


def random_squad(random, least, most):
    kinds = [("role", "abc"), ("weapon", "abcd"), ("role", "abc"), ("card", "012")]
    asked = random.choices(kinds, k=random.randint(least, most))
    return Squad("Squad", tuple(Place(asks, random.choice(values)) for asks, values in asked))


def fills(cards, squad):
    return all(
        getattr(card, {"card": "name"}.get(asks, asks)) == value
        for card, (asks, value) in zip(cards, squad.places, strict=True)
    )


def can_form(cards, squad):
    return any(fills(order, squad) for order in permutations(cards, len(squad.places)))


def test_a_squad_that_a_greedy_pass_would_miss():
    both, medic = (BARRACKS.cards[name] for name in ("Rifle Medic", "Club Medic"))
    ((_, members),) = BARRACKS.squads.among([both, medic])
    assert members == (medic, both)


def test_squad_detection_agrees_with_brute_force():
    random, formed = Random(1), 0
    for _ in range(600):
        cards, squad = random_cards(random, random.randint(3, 7)), random_squad(random, 1, 4)
        found = Squads([squad]).among(cards)
        assert bool(found) == can_form(cards, squad)
        for _, members in found:
            assert fills(members, squad)
            assert len(set(members)) == len(members)
            formed += 1
    assert 150 < formed < 450


def test_recruits_are_exactly_the_cards_of_some_legal_completion():
    random, sizes = Random(2), set()
    for _ in range(60):
        cards = random_cards(random, 10)
        squads = Squads([random_squad(random, 3, 4) for _ in range(2)])
        leader = soldier("Leader", "a", "a", Rank.LEADER)
        roster = SimpleNamespace(cards={c.name: c for c in (*cards, leader)}, squads=squads)
        have = random.randint(0, 4)
        ways = combinations(cards[have:], 7 - have)
        legal = [way for way in ways if not squads.among([*cards[:have], *way])]
        expected = {card for way in legal for card in (*way, leader)}
        begun = Platoon(enlisted=tuple(card.name for card in cards[:have]))
        assert set(recruits(begun, roster.cards, roster)) == expected
        sizes.add("none" if not expected else "all" if len(expected) == 11 - have else "some")
    assert sizes == {"none", "some", "all"}


def names(begun, pool):
    return [card.name for card in recruits(begun, pool, BARRACKS)]


def test_a_verse_without_a_leader_or_enough_enlisted_offers_nobody():
    red, blue = platoon(0), platoon(0, "Blue")
    assert names(Platoon(), [*red.cards, *blue.enlisted, "Red Hero"]) == list(red.cards)
    assert names(Platoon(), red.cards[:-1]) == []
    assert names(Platoon(enlisted=red.enlisted), [*red.cards, *blue.cards]) == [red.leader]


def test_a_full_or_broken_platoon_takes_nobody():
    assert names(platoon(0), BARRACKS.names) == []
    assert names(Platoon(enlisted=("Red 0", "Blue 0")), BARRACKS.names) == []


def test_a_search_that_runs_out_of_tries_suggests_nothing_unproved(monkeypatch):
    monkeypatch.setattr(recruiting, "MAX_TRIES", 3)
    assert names(Platoon(), platoon(0).cards) == []
