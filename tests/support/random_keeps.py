"""Seeded Keeps card sets, drawn from the whole vocabulary that the manual gives."""

from support.random_abilities import with_new_words
from support.random_sets import NAMES as ODD_NAMES
from support.random_sets import set_data

NAMES = [name for name in ODD_NAMES if not name.isdecimal()]
NAMES += ["All", "End", "With", "Lane", "3 Kings", "Remove", "Pending Knight", "In", "Target"]
COLOURS = ["weapons", "knowledge", "gold"]
KEYWORDS = ["flying", "reach", "wall", "haste", "rebirth"]
TRIGGERS = {
    "army": ["arrives", "attacks", "dies", "always", "upkeep", "end"],
    "keep": ["activated", "always", "upkeep", "end"],
}
ON_ARMIES = ["boost", "grant", "equip", "barkskin", "destroy", "exhaust", "ready", "withdraw"]
UNAIMED = ["cultivate", "mana", "draw", "discard", "recover", "search"]


def _target(random, noun, kind, when, chosen):
    stays = when != "played"
    if random.random() < 0.3 and (noun == kind or noun in chosen[-1:]):
        return "this" if noun == kind else "it"
    how = "each" if when == "always" else random.choice(["target", "target", "each"])
    place = random.choice(["", *[" in this lane"] * stays])
    place = " in that lane" if chosen and how == "each" and random.random() < 0.5 else place
    other = "other " * (bool(place) and random.random() < 0.3)
    states = ["exhausted ", "ready ", "damaged ", "attacking ", "flying "] * (when != "always")
    adjective = random.choice([""] * 9 + ["gold ", *states])
    chosen += [noun] * (how == "target")
    whose = random.choice(["", "friendly ", "enemy "])
    limit = " costing 1 or less" * (random.random() < 0.1)
    return f"{how} {other}{whose}{adjective}{noun}{limit}{place}"


def _effect(random, kind, when, chosen):
    deeds = ["damage", "damage", "damage", "heal", "counter", *ON_ARMIES, *UNAIMED]
    do = random.choice(["boost", "grant"] if when == "always" else deeds)
    effect = {"do": do}
    if do in ("damage", "heal", "barkskin", "cultivate", "mana", "draw", "discard"):
        effect["amount"] = random.choice([1, 1, 2, 9])
    if do not in UNAIMED:
        noun = random.choice(["army", "keep", "army or keep"])
        noun = "army" if do in ON_ARMIES else "pending card" if do == "counter" else noun
        effect["target"] = _target(random, noun, kind, when, chosen)
    if do in ("boost", "equip"):
        effect |= {"attack": random.choice([-2, 1, 3]), "health": random.randint(-2, 2)}
    if do in ("boost", "grant") and when != "always":
        effect["permanently"] = random.random() < 0.5
    words = {"grant": ("keyword", KEYWORDS[:3]), "mana": ("colour", COLOURS)}
    words |= dict.fromkeys(["recover", "search"], ("find", ["card", "gold army", "reaction"]))
    if do in words:
        effect[words[do][0]] = random.choice(words[do][1])
    return effect


def _ability(random, kind):
    when, chosen = random.choice(TRIGGERS.get(kind, ["played"])), []
    count = random.choice([1, 1, 2, 3])
    return {"when": when, "effects": [_effect(random, kind, when, chosen) for _ in range(count)]}


def _card(random, name, kind):
    count = random.randint(0, 2) if kind in TRIGGERS else 1
    cost = {random.choice([*COLOURS, "any", "any"]): random.randint(0, 2)}
    card = {"name": name, "type": kind, "colour": random.choice(COLOURS), "cost": cost}
    card["ability"] = [_ability(random, kind) for _ in range(count)]
    if kind == "army":
        card |= {"attack": random.randint(0, 5), "health": random.randint(1, 4)}
        card["keywords"] = [keyword for keyword in KEYWORDS if random.random() < 0.25]
        card |= {"barkskin": 2} if random.random() < 0.2 else {}
    return card


def random_set(random, version=1):
    if version > 1:
        return with_new_words(random_set(random), random)
    kinds = ["keep"] * 3 + ["army"] * 8 + ["tactic", "reaction"] * 3
    cards = [*map(_card, [random] * 17, random.sample(NAMES, 17), kinds)]
    counts = {card["name"]: 1 if card["type"] == "keep" else 3 for card in cards}
    return set_data("keeps", cards, "Odd", counts)
