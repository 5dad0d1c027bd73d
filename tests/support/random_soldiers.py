"""Seeded Soldiers card sets, drawn from the whole vocabulary that the manual gives."""

from support.random_abilities import with_new_words
from support.random_sets import NAMES, forty_of, set_data

COLOURS = ["red", "vp"]
STATICS = ["item", "equipment", "enhancement"]
TYPES = [
    *[["soldier"]] * 6,
    ["soldier", "counter attack"],
    *[["counter attack"]] * 2,
    *([each] for each in STATICS),
    ["item", "equipment"],
    STATICS,
]
PER = [
    "card in your arsenal",
    "soldier in your fallen pile",
    "card in your hand",
    "earlier duel this turn",
]
CONDITIONS = [
    "in a clash",
    "you trail in vp",
    "your soldier is equipped",
    *(f"{whose} soldier is {colour}" for whose in ("your", "enemy") for colour in COLOURS),
]


def _sort(random, types):
    return f"{random.choice(['', '', 'red ', 'vp '])}{random.choice(types)}"


def _target(random, types, when, needs):
    options = []
    if when != "always":
        sort = _sort(random, [needs] if needs else ["soldier", "static", *STATICS])
        options.append(f"target {random.choice(['', 'your ', 'enemy '])}{sort}")
    if when not in ("played", "transpose") and needs in (None, *types):
        options.append("this")
    if needs != "item":
        options += ["your soldier", "enemy soldier"] + ["attached soldier"] * ("equipment" in types)
    return random.choice(options)


def _effect(random, types, when):
    deeds = [
        "rank",
        "rank",
        "draw",
        "discard",
        "destroy",
        "supply",
        "withdraw",
        "recover",
        "search",
    ]
    if when in ("played", "transpose", "activated"):
        deeds += ["forced clash", "anti-clash"]
    do = random.choice(["rank", "vp"] if when == "always" else deeds)
    effect = {"do": do}
    if do in ("rank", "vp"):
        effect["amount"] = random.randint(-2, 3)
    if do in ("draw", "discard", "supply"):
        effect["amount"] = random.choice([1, 1, 2, 9])
    if do in ("rank", "vp", "withdraw", "destroy", "supply"):
        needs = {"destroy": None, "supply": "item"}.get(do, "soldier")
        effect["target"] = _target(random, types, when, needs)
    if do == "rank" and random.random() < 0.3:
        effect["per"] = random.choice(PER)
    if do in ("recover", "search"):
        effect["find"] = _sort(random, ["soldier", "counter attack", "static", *STATICS])
    return effect


def _ability(random, types, when=None):
    triggers = ["flip", "always", "clash", "you win", "you lose"]
    if types[0] in STATICS:
        triggers += ["you draft", *["activated"] * 4]
    elif types == ["soldier"]:
        triggers += ["transpose"]
    elif types == ["counter attack"]:
        triggers = ["played"]
    when = when or random.choice(triggers)
    effects = [_effect(random, types, when) for _ in range(random.choice([1, 1, 2, 3]))]
    ability = {"when": when, "effects": effects}
    if when == "activated":
        costs = [{"supply": 1}, {"supply": 2, "pitch": 1}] * ("item" in types)
        ability |= random.choice([{"pitch": 1}, {"pitch": 2}, *costs])
    if random.random() < 0.3:
        ability["if"] = random.choice(CONDITIONS)
    return ability


def random_card(random, name, types=None):
    types = types or random.choice(TYPES)
    abilities = [_ability(random, types) for _ in range(random.randint(0, 3))]
    if "counter attack" in types:
        abilities.append(_ability(random, types, "played"))
    colour = random.choice([*COLOURS, "tribeless"])
    card = {"name": name, "type": list(types), "colour": colour, "ability": abilities}
    for kind, field in (("soldier", "rank"), ("equipment", "cost"), ("item", "supply")):
        if kind in types:
            card[field] = random.randint(0, 2)
    if {"soldier", "equipment"} & set(types):
        keywords = ["forced clash", "anti-clash"] + ["bodyguard"] * ("soldier" in types)
        card["keywords"] = [keyword for keyword in keywords if random.random() < 0.2]
    return card


def set_of(cards):
    """Set data whose deck is the first fourteen cards."""
    return set_data("soldiers", cards, "Done, (a)", forty_of(cards), colours=list(COLOURS))


def random_set(random, version=1):
    if version > 1:
        return with_new_words(random_set(random), random)
    names = random.sample(NAMES, 14)
    return set_of(
        [random_card(random, name, ["soldier"] * (at < 5)) for at, name in enumerate(names)]
    )
