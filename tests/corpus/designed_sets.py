"""Card sets made to reach rules that random sets seldom do."""

from support.cities import card, instant, played, unit
from support.deck_games import ability, effect
from support.keeps import army, spell
from support.random_sets import set_data

FREE = {"any": 0}


def _deck_of(cards):
    """Forty cards: the designs over and over, under numbered names."""
    copies = [{**cards[at % len(cards)], "name": f"Card {at + 1}"} for at in range(14)]
    return copies, {each["name"]: 3 if at < 13 else 1 for at, each in enumerate(copies)}


def _soldiers(*designs, **more):
    cards, counts = _deck_of(designs)
    return set_data("soldiers", cards, "All", counts, colours=["red"], **more)


def _keeps(*designs, **more):
    cards, counts = _deck_of(designs)
    names = ["West", "Middle", "East"]
    cards += [{"name": name, "type": "keep", "colour": "gold", "cost": FREE} for name in names]
    return set_data("keeps", cards, "All", counts | dict.fromkeys(names, 1), **more)


def _cities(*designs, **more):
    cards, counts = _deck_of(designs)
    return set_data("cities", cards, "All", counts, armies="Red", classes="warrior", **more)


def _soldier(*abilities, **fields):
    return {"type": ["soldier"], "colour": "red", "rank": 1, "ability": [*abilities], **fields}


def _counter_attack(*effects):
    return {"type": ["counter attack"], "colour": "red", "ability": [ability("played", *effects)]}


def _free_spell(kind, *effects):
    return spell("", kind, *effects, cost=FREE)


def _free_army(*abilities, attack=1, health=2):
    return army("", attack, health, cost=FREE, ability=[*abilities])


def _optional(*arguments, **fields):
    return effect(*arguments, **fields, optional=True)


_GOLD = effect("gain", amount=1, resource="gold")
_IMPS = effect("token", token="Imp", amount=9)
_BOOST = effect("rank", "your soldier", amount=1)
_MANA = effect("mana", amount=1, colour="gold")
_BURST = [ability("arrives", effect("destroy", "this"))]
_SOLDIERS_IMP = {"name": "Imp", "type": "item", "colour": "red", "supply": 1}
_KEEPS_IMP = {"name": "Imp", "colour": "gold", "attack": 0, "health": 1}
_CITIES_IMP = {"name": "Imp", "attack": 0, "defense": 0, "class": "warrior"}
_MAY = [  # in any game
    _optional("draw", amount=9),
    _optional("discard", amount=9),
    _optional("discard own", amount=4),
    _optional("look", amount=9, take=1, rest="graveyard"),
    _optional("search", find="card"),
    _optional("recover", find="card"),
    _IMPS | {"optional": True},
]

# By game and rules version, and then by name, each set with the styles of player that it needs.
DESIGNED = {
    ("soldiers", 1): {
        "endless plays": (
            _soldiers(_soldier(), _counter_attack(effect("recover", find="counter attack"))),
            ["tireless"] * 3,
        ),
        "endless clashes": (
            _soldiers(_soldier(ability("clash", effect("withdraw", "this")))),
            ["tireless"] * 2,
        ),
        "just enough soldiers": (
            _soldiers(*[_soldier()] * 5, *[_counter_attack(effect("draw", amount=1))] * 9),
            ["random"] * 8,
        ),
        "decks that run out": (
            _soldiers(_soldier(), _counter_attack(effect("draw", amount=9))),
            ["busy", "idle"] * 2,
        ),
    },
    ("keeps", 1): {
        "endless plays": (
            _keeps(
                _free_army(
                    ability("arrives", effect("heal", "each keep", amount=1)),
                    ability("arrives", effect("withdraw", "this")),
                )
            ),
            ["tireless"],
        ),
        "endless reactions": (
            _keeps(_free_spell("reaction", effect("recover", find="reaction"))),
            ["tireless"],
        ),
        "targets that stop fitting": (
            _keeps(
                _free_army(health=9),
                _free_spell(
                    "reaction",
                    effect("damage", "target ready army", amount=1),
                    effect("exhaust", "it"),
                ),
            ),
            ["busy"] * 3,
        ),
    },
    ("cities", 1): {
        "endless actions": (
            _cities(
                card(
                    "", "structure", ability("action", _GOLD, effect("unoccupy", "this")), defense=1
                )
            ),
            ["tireless"],
        ),
        "endless triggers": (
            _cities(
                unit("", 1, 1, ability("enters", effect("token", token="Imp", amount=1))),
                token=[
                    {
                        "name": "Imp",
                        "attack": 1,
                        "defense": 1,
                        "class": "warrior",
                        "ability": [
                            ability("enters", _GOLD, effect("destroy", "each token unit")),
                            ability("dies", effect("token", token="Imp", amount=1)),
                        ],
                    }
                ],
            ),
            ["busy"],
        ),
        "targets that stop fitting": (
            _cities(
                unit("", 1, 1, ability("instant action", _GOLD), of="wizard"),
                played("", "event", effect("kill", "target enemy unoccupied unit")),
                instant("", effect("unoccupy", "target unit")),
                played("", "spell", effect("kill", "target occupied unit")),
            ),
            ["busy"] * 3,
        ),
        "sacrifices of the enemy": (
            _cities(
                unit("", 1, 1),
                played("", "event", effect("occupy", "target unit"), effect("sacrifice", "it")),
            ),
            ["busy"],
        ),
    },
    ("soldiers", 2): {
        "endless watchers": (
            _soldiers(
                _soldier(ability("flip", _IMPS)),
                token=[
                    _SOLDIERS_IMP
                    | {"ability": [ability("flip", _BOOST, of=f"{w}item") for w in ("", "other ")]}
                ],
            ),
            ["busy"],
        ),
        "options that run out": (
            _soldiers(
                *[_soldier(ability("flip", each, _BOOST)) for each in _MAY], token=[_SOLDIERS_IMP]
            ),
            ["busy"] * 4,
        ),
    },
    ("keeps", 2): {
        "endless watchers": (
            _keeps(
                _free_army(
                    ability("arrives", _IMPS), ability("dies", _IMPS, of="friendly token army")
                ),
                token=[_KEEPS_IMP | {"ability": _BURST}],
            ),
            ["busy"],
        ),
        "options that run out": (
            _keeps(
                *[_free_spell("tactic", each, _MANA) for each in _MAY],
                _free_spell("tactic", _optional("cultivate", amount=9), _MANA),
                _free_spell("reaction", _optional("heal", "each keep", amount=1), _MANA),
                _free_spell("reaction", effect("damage", "target keep", amount=1)),
                token=[_KEEPS_IMP],
            ),
            ["busy"] * 6,
        ),
    },
    ("cities", 2): {
        "endless watchers": (
            _cities(
                unit("", 1, 1, ability("enters", _IMPS), ability("dies", _IMPS, of="token unit")),
                token=[_CITIES_IMP | {"ability": [ability("enters", effect("destroy", "this"))]}],
            ),
            ["busy"],
        ),
        "options that run out": (
            _cities(
                *[
                    unit("", 1, 1, ability("enters", each, _GOLD))
                    for each in (
                        *_MAY,
                        _optional("steal", amount=9, resource="gold"),
                        _optional("restore"),
                        _optional("breach", amount=1),
                        _optional("gift card", amount=3),
                        _optional("demand card", amount=3),
                    )
                ],
                card("", "structure", defense=1),
                token=[_CITIES_IMP],
            ),
            ["busy"] * 6,
        ),
    },
}
