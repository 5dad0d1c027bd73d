"""Seeded chi-square tests. Each limit is the 0.1% point for its degrees of freedom."""

from collections import Counter
from itertools import permutations
from random import Random

import pytest

from facedown.engines.hidden import Hidden
from facedown.engines.requests import choose
from facedown.engines.secret_choices import ListRules, Quota
from facedown.protocol.logfile import FORMAT_1
from facedown.protocol.proofs.challenges import Place
from facedown.protocol.proofs.mix import Mixing
from facedown.protocol.steps.lists import SealList
from facedown.protocol.steps.slots import Slots
from facedown.protocol.steps.vault import Vault

from support.toy import DECKS, HANDS, TABLES, Listing, Take, ToyPair, faces, kinds, letters

LIMITS = {2: 10.83, 6: 20.52, 8: 24.32}


def is_uniform(outcomes, cells):
    counts, expected = Counter(outcomes), len(outcomes) / len(cells)
    assert counts.keys() <= set(cells)
    return sum((counts[cell] - expected) ** 2 / expected for cell in cells) < LIMITS[len(cells)]


@pytest.mark.slow
def test_a_seat_that_fixes_its_coins_and_never_permutes_still_draws_uniformly():
    async def script(hidden):
        await hidden.hide(faces("abc"), DECKS[0])
        await hidden.shuffle(DECKS[0])
        await hidden.draw({0: 3})

    def drawn(honest_seed):
        pair = ToyPair(script, entropy_seeds=("always the same", honest_seed))
        vault = pair.signers[0].vault
        vault.mixing = lambda size: Mixing(range(size), [0] * size)
        pair.play(until=lambda referee: referee.result)
        return tuple(letters(vault.faces(vault.slots.piles.cards(HANDS[0]))))

    assert is_uniform([drawn(seed) for seed in range(150)], [*permutations("abc")])


def honest_vault():
    return Vault(Slots(b"", 6), Random(0).randbytes)


def test_an_honest_order_is_uniform_after_the_cards_that_must_come_first():
    vault = honest_vault()
    orders = [tuple(vault.mixing(4, [2]).order) for _ in range(1200)]
    assert is_uniform(orders, [(2, *rest) for rest in permutations([0, 1, 3])])


def test_a_lists_witnesses_copies_and_order_are_all_picked_at_random():
    rules = ListRules({"": kinds("aabc")}, range(3, 4), [Quota(frozenset(kinds("ab")), 1, "")])
    vault, listing, orders = honest_vault(), Listing(DECKS[0], rules, "", "abc"), []
    step = SealList(vault.slots, [listing])
    for _ in range(600):
        step.write(Place(b"", 1, 0, b"", FORMAT_1.tags), vault, listing, listing.wish())
        orders.append(tuple(vault.fresh["list"]["order"][:3]))
    allowed = [order for a in (0, 1) for order in permutations([a, 2, 3]) if order[0] != 3]
    assert is_uniform(orders, allowed)


def test_the_position_of_a_card_played_says_nothing_about_where_the_others_lie():
    vault, outcomes = honest_vault(), []
    question = Take(Hidden(), HANDS[0], "a").seeing(faces("aab"))
    for _ in range(1200):
        order = vault.mixing(3).order
        (played,) = question.positions(vault.disguise(question, question.wish(), order))
        outcomes.append((played, order.index(2)))
    assert is_uniform(outcomes, [*permutations(range(3), 2)])


def test_among_equal_cards_the_slot_is_random_even_with_no_mix():
    async def script(hidden):
        await hidden.hide(faces("aba"), TABLES[0])
        question = Take(hidden, TABLES[0], "a", shows=False)
        return [question.positions(await choose(question))[0] for _ in range(100)]

    assert is_uniform(ToyPair(script).play().referees[1].game.result, [0, 2])
