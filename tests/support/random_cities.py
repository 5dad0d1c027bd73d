"""Seeded Cities card sets, drawn from the whole vocabulary that the manual gives."""

import pytest

from facedown.engines.cardsets.fields import BadCardSet
from facedown.engines.cities import cards as c
from facedown.engines.cities.card_set import CitiesSet
from facedown.engines.cities.verbs import VERBS

from support.cities import card, unit
from support.deck_games import ability, effect
from support.random_abilities import with_new_words
from support.random_sets import NAMES, forty_of, set_data

FIRST_VERBS = [name for name, verb in VERBS.items() if verb.since == 1]
TOKENS = ["Imp", "Group"]
ADJECTIVES = [*[""] * 12, "red", "warrior", "token", "hardy", "officer", "unique", *c.STATES]


def random_target(random, nouns):
    how, whose = random.choice(["target", "each"]), random.choice(["", "friendly", "enemy"])
    end = random.choice([*[""] * 8, "costing 1 or less", "in this zone", "in that zone"])
    parts = [how, "other" * (random.random() < 0.1), whose, random.choice(ADJECTIVES)]
    built = " ".join([*parts, random.choice(nouns), end])
    return random.choice([built, built, built, "this", "it", "modified card"])


def random_effect(random, when):
    do = str(random.choice(["boost", "boost", "occupy"] if when == "always" else FIRST_VERBS))
    verb = VERBS[do]
    made = effect(do, verb.targets and random_target(random, verb.targets))
    made |= {"amount": random.randint(1, 3)} if verb.amount else {}
    made |= {"find": random.choice([*c.TYPES, "card", "red unit"])} if verb.finds else {}
    made |= (
        {verb.word: random.choice(TOKENS if do == "token" else c.RESOURCES)} if verb.word else {}
    )
    if verb.stats:
        made |= {"attack": random.randint(-2, 2), "defense": random.choice([-2, 1])}
        made |= {"permanently": True} if when != "always" and random.random() < 0.5 else {}
    return made


def random_card(random, name, kind):
    """Perhaps one that the reader refuses."""
    cast = kind in (c.SPELL, c.RITUAL, c.EVENT)
    whens = ["played"] if cast else random.choices([*map(str, c.When)][1:], k=random.randint(1, 2))
    abilities = [
        ability(when, *(random_effect(random, when) for _ in range(random.randint(1, 2))))
        for when in whens
    ]
    keywords = {c.UNIT: ["unique", "hardy"], c.SPELL: ["instant"] * 3, c.EVENT: []}.get(
        kind, ["unique"]
    )
    fields = {"keywords": [word for word in keywords if random.random() < 0.3][:2]}
    if kind == c.UNIT:
        fields |= {"rank": "officer"} if random.random() < 0.5 else {}
        classes = ["warrior", random.choice(["wizard", "cleric"])]
        return unit(
            name, random.randint(0, 3), random.randint(0, 3), *abilities, of=classes, **fields
        )
    own = {c.STRUCTURE: {"defense": 2}, c.RITUAL: {"units": 2}}
    own[c.MODIFICATION] = {"on": random.choice(["target unit", "target structure"])}
    return card(name, kind, *abilities, army="Red", **fields, **own.get(kind, {}))


def as_token(made):
    return {key: value for key, value in made.items() if key not in ("type", "cost")}


def random_set(random, version=1):
    if version > 1:
        return with_new_words(random_set(random), random)
    top = {"version": 1, "game": "cities", "name": "Odd", "armies": "Red", "classes": "warrior"}

    def readable(name, kind):
        """Drawn again until the reader, which goes on to miss the decks, finds no fault in it."""
        while True:
            made = random_card(random, name, kind)
            tokens = [as_token(unit(each, 1, 1)) for each in TOKENS if each != name]
            parts = (
                {"token": [*tokens, as_token(made)]}
                if name in TOKENS
                else {"token": tokens, "card": [made]}
            )
            with pytest.raises(BadCardSet) as refused:
                CitiesSet(top | parts)
            if str(refused.value).startswith('field "deck"'):
                return made

    kinds = [*[c.UNIT] * 6, *c.TYPES, c.SPELL]
    cards = [*map(readable, random.sample([*NAMES, "A1", "Attack", "With"], 14), kinds)]
    tokens = [as_token(readable(name, c.UNIT)) for name in TOKENS]
    return top | set_data("cities", cards, "D", forty_of(cards[1:] + cards[:1]), token=tokens)
