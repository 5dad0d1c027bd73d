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


def _soldiers(trick: str, top: str = "") -> str:
    bystander = 'type = "soldier"\ncolour = "red"\nrank = 1'
    return _card_set("soldiers", f'colours = ["red", "blue"]\n{top}', bystander, trick)


def _keeps(trick: str, top: str = "") -> str:
    bystander = 'type = "army"\ncolour = "gold"\ncost = { any = 9 }\nattack = 1\nhealth = 1'
    return _card_set("keeps", top, bystander, f'colour = "gold"\n{trick}', keeps=3)


def _cities(trick: str) -> str:
    bystander = 'type = "unit"\narmy = "Empire"\ncost = { gold = 9 }\nattack = 1\ndefense = 1'
    top = 'classes = ["spy"]\narmies = ["Empire"]'
    return _card_set("cities", top, f'{bystander}\nclass = "spy"', f'type = "event"\n{trick}')


_SOLDIER = 'type = "soldier"\ncolour = "blue"\nrank = 2\n'
_TACTIC, _ONE_GOLD = 'type = "tactic"\ncost = {}\n', "cost = { gold = 1 }\n"
_DRAW, _DRAW_X = '{ do = "draw", amount = 1 }', '{ do = "draw", amount = "x" }'
_DISCARD = '{ do = "discard own", amount = 1 }'


def _in_each_game(does: str) -> dict[str, str]:
    """Errands that do it as they flip or are played."""

    def when(moment: str) -> str:
        return f'[[card.ability]]\nwhen = "{moment}"\n{does}'

    return {
        "soldiers": _soldiers(_SOLDIER + when("flip")),
        "keeps": _keeps(_TACTIC + when("played")),
        "cities": _cities(_ONE_GOLD + when("played")),
    }


SOLDIERS = _soldiers(_SOLDIER + _ability("flip", '{ do = "search", find = "blue soldier" }'))
KEEPS = _keeps(_TACTIC + _ability("played", '{ do = "search", find = "tactic" }'))
CITIES = _cities(
    _ONE_GOLD
    + _ability(
        "played",
        '{ do = "gain", amount = 2, resource = "gold" }',
        '{ do = "search", find = "event" }',
        '{ do = "gift card", amount = 1 }',
    )
)

LOOKING = _in_each_game('effects = [{ do = "look", amount = 3, take = 1 }]')
CHOOSING = _in_each_game(f"choose = [{{ effects = [{_DRAW}] }}, {{ effects = [{_DISCARD}] }}]")
DISCARDING = _in_each_game(f"effects = [{_DRAW}, {_DISCARD}]")
WITH_X = {
    "soldiers": _soldiers(_SOLDIER + _ability("activated", _DRAW_X) + '\npitch = "x"'),
    "keeps": _keeps('type = "tactic"\ncost = { x = true }\n' + _ability("played", _DRAW_X)),
    "cities": _cities('cost = { gold = "x" }\n' + _ability("played", _DRAW_X)),
}
_TOKEN = '[[token]]\nname = "Imp"\n'
WITH_TOKEN = {"soldiers": _soldiers(_SOLDIER, _TOKEN + 'type = "item"\ncolour = "red"\nsupply = 1')}
# Each errand is an army that brings a Goblin, can pay to boost one, and makes Tactics cheaper.
WARBAND = {
    "keeps": _keeps(
        "\n".join(
            [
                'type = "army"\ncost = { any = 1 }\nattack = 1\nhealth = 1',
                _ability("arrives", '{ do = "token", amount = 1, token = "Imp" }'),
                _ability("always", '{ do = "cost", amount = -1, find = "tactic" }'),
                _ability("paid", '{ do = "boost", target = "target goblin", attack = 1 }'),
                "cost = { any = 1 }\nexhaust = true",
            ]
        ),
        f'subtypes = ["Goblin"]\n{_TOKEN}colour = "gold"\nsubtypes = ["Goblin"]\n'
        "attack = 1\nhealth = 1",
    )
}
