"""Tiny card sets for the cheats that need one particular effect, whatever the deal.

The only starter, which the honest player brings, is of bystanders. The cheat's deck is mostly of
the other cards, which it can always afford.
"""

from string import ascii_uppercase


def _family(name: str, count: int, fields: str) -> str:
    return "".join(f'[[card]]\nname = "{name} {n}"\n{fields}\n' for n in ascii_uppercase[:count])


def _ability(when: str, *effects: str) -> str:
    return f'[[card.ability]]\nwhen = "{when}"\neffects = [{", ".join(effects)}]'


def _card_set(game: str, top: str, bystander: str, trick: str, keeps: int = 0) -> str:
    deck = "".join(f'"Bystander {n}" = {1 if n == "N" else 3}\n' for n in ascii_uppercase[:14])
    return "".join(
        [
            f'version = 1\ngame = "{game}"\nname = "Staged"\n{top}\n',
            _family("Bystander", 14, bystander),
            _family("Errand", 10, trick),
            _family("Tower", keeps, 'type = "keep"\ncolour = "gold"\ncost = { any = 9 }'),
            f'[[deck]]\nname = "Bystanders"\n[deck.cards]\n{deck}',
            *(f'"Tower {n}" = 1\n' for n in ascii_uppercase[:keeps]),
        ]
    )


SOLDIERS = _card_set(
    "soldiers",
    'colours = ["red", "blue"]',
    'type = "soldier"\ncolour = "red"\nrank = 1',
    'type = "soldier"\ncolour = "blue"\nrank = 2\n'
    + _ability("flip", '{ do = "search", find = "blue soldier" }'),
)
KEEPS = _card_set(
    "keeps",
    "",
    'type = "army"\ncolour = "gold"\ncost = { any = 9 }\nattack = 1\nhealth = 1',
    'type = "tactic"\ncolour = "gold"\ncost = {}\n'
    + _ability("played", '{ do = "search", find = "tactic" }'),
    keeps=3,
)
CITIES = _card_set(
    "cities",
    'classes = ["spy"]\narmies = ["Empire"]',
    'type = "unit"\narmy = "Empire"\ncost = { gold = 9 }\nattack = 1\ndefense = 1\nclass = "spy"',
    'type = "event"\ncost = { gold = 1 }\n'
    + _ability(
        "played",
        '{ do = "gain", amount = 2, resource = "gold" }',
        '{ do = "search", find = "event" }',
        '{ do = "gift card", amount = 1 }',
    ),
)
