"""Every verb that a card set may use has rules of its own."""

from dataclasses import replace

import pytest

from facedown.engines.cities import effects as cities_effects
from facedown.engines.cities import verbs as cities_verbs
from facedown.engines.deckgames.cards import (
    PLAYED,
    Ability,
    CardFilter,
    Effect,
    Target,
)
from facedown.engines.deckgames.targets import candidates
from facedown.engines.keeps import effects as keeps_effects
from facedown.engines.keeps import verbs as keeps_verbs
from facedown.engines.keeps.state import Pending
from facedown.engines.soldiers import effects as soldiers_effects
from facedown.engines.soldiers import verbs as soldiers_verbs

from support.cities import cities_table
from support.keeps import keeps_table
from support.soldiers import SPARE, draft_phase

VERBS = {
    "soldiers": soldiers_verbs.VERBS,
    "keeps": keeps_verbs.VERBS,
    "cities": cities_verbs.VERBS,
}
WORDS = {"keyword": "Flying", "colour": "Gold", "resource": "gold", "token": "Goblin"}


def in_soldiers(ability):
    state = draft_phase([SPARE], [SPARE]).state
    side, aim = state.sides[0], ability.effects[0].target
    card = next(each for each in state.cards if not aim or aim.sort.fits(each))
    piece = side.new_piece(*side.faces([card]))
    (side.front if card.is_soldier else side.arsenal).append(piece)
    return state, soldiers_effects.resolve(ability, side, card, None)


def in_keeps(ability):
    state = keeps_table(["Ogre -1"], keeps=["Armoury -1 *"], their_hand=["Ogre"]).state
    side = state.sides[0]
    card = side.armies[0].card
    state.pending.append(Pending(side, card, 1, state.new_id()))
    return state, keeps_effects.resolve(ability, side, card, None, chosen(ability, side))


def in_cities(ability):
    slots = {"a1": "Footman+Sword", "b1": "Guard", "c1": "x Guard", "e1": "Wall", "e2": "Sunshine"}
    state = cities_table(slots, slots, their_hand=["Guard"], lives=(4, 4)).state
    city = state.sides[0]
    source = city.slots["b1"].cards[0]
    side = city.enemy if ability.effects[0].do == "take" else city
    return state, cities_effects.resolve(ability, city, source.card, source, chosen(ability, side))


def chosen(ability, side):
    return [candidates(effect.target, side, None)[0] for effect in ability.aims]


def has_an_outcome(game, effect):
    """Whether it tells of something, or gets as far as asking for something."""
    table = {"soldiers": in_soldiers, "keeps": in_keeps, "cities": in_cities}[game]
    state, resolving = table(Ability(PLAYED, (effect,)))
    told = len(state.events)
    try:
        return bool(resolving.send(None))
    except StopIteration:
        return len(state.events) > told
    finally:
        resolving.close()


def effects_of(do, verb):
    """One for each noun that it can fall on."""
    find = CardFilter("card") if verb.finds else None
    plain = Effect(do, 1, None, find, WORDS.get(verb.word), attack=int(verb.stats), verb=verb)
    aims = [Target(f"target {noun}", True, CardFilter(noun)) for noun in verb.targets]
    return [replace(plain, target=aim) for aim in aims] or [plain]


@pytest.mark.parametrize("game", VERBS)
def test_every_verb_in_the_table_does_something_to_each_of_its_nouns(game):
    for do, verb in VERBS[game].items():
        if verb.text and verb.since == 1:  # abilities/ has the later verbs, and the passive ones
            for effect in effects_of(do, verb):
                assert has_an_outcome(game, effect), effect


@pytest.mark.parametrize("game", VERBS)
def test_a_verb_with_no_rules_fails_whatever_it_falls_on(game):
    nouns = {noun for verb in VERBS[game].values() for noun in verb.targets} - {"corpse"}
    aims = [Target(f"target {noun}", True, CardFilter(noun)) for noun in sorted(nouns)]
    for aim in [None, *aims]:
        with pytest.raises(NotImplementedError):
            has_an_outcome(game, Effect("polymorph", target=aim))


@pytest.mark.parametrize("do", ["sacrifice", "carry"])
def test_an_enemys_living_unit_is_neither_sacrificed_nor_carried(do):
    aim = Target("target enemy unit", True, CardFilter("unit"), friendly=False)
    assert not has_an_outcome("cities", Effect(do, target=aim, verb=VERBS["cities"][do]))
