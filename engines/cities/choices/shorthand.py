"""Turns the way that a player says an order into the words of the listed moves."""

from facedown.engines.cities.choices.order import attackers
from facedown.engines.cities.squares import SQUARES
from facedown.engines.cities.state import City
from facedown.engines.deckgames.choices import named
from facedown.engines.move_text import AmbiguousMove, IllegalMove, UnreadableMove
from facedown.engines.words import Words

ORDERS = {
    "attack": "attack with a4",
    "move": "move a3 to a4",
    "flee": "flee a3",
    "carry": "carry d4 with a3",
    "use": "use b1 on a3",
}
_THE_CITY = {"the", "their", "enemy", "city"}
_ON_THE_CITY = "An attack is made on the city, and its player chooses who defends."


def unit_first(city: City, words: Words, in_window: bool) -> Words:
    """An order's verb may come before its unit, as in "attack with a4" and "move a4 to a3"."""
    verb, rest = words[0], words[1:]
    if "with" in rest[:-1]:
        at = rest.index("with")
        unit, rest = rest[at + 1 :], rest[:at]
    else:
        end = _unit_ends(verb, rest)
        unit, rest = rest[:end], rest[end:]
    if verb == "attack" and (not unit or unit[0] in _THE_CITY):
        return ["order", *_only_attacker(city, [*unit, *rest], in_window), verb]
    stands = unit and (named(unit, city.cards)[1] or unit == ["group"])
    if not stands and (verb == "carry" or not unit or unit[0] not in SQUARES):
        raise UnreadableMove(f'Name the card of yours that acts, as in "{ORDERS[verb]}".')
    return ["order", *with_square(city, [*unit, verb, *rest])]


def _unit_ends(verb: str, rest: Words) -> int:
    if joints := [at for at, word in enumerate(rest) if at and word in ("to", "on", "their")]:
        return joints[0]
    if verb in ("move", "carry") and rest[1:]:
        return len(rest) - 1
    return 1 if verb == "use" and rest and rest[0] in SQUARES else len(rest)


def _able(city: City, in_window: bool) -> list[str]:
    if in_window or not (slots := attackers(city)):
        rule = "in your own turn, from row 3 or 4, if it is unoccupied and not newly arrived"
        raise IllegalMove(f"Nothing of yours can attack now. A unit attacks {rule}.")
    return [slot.square for slot in slots]


def is_all_attacking(words: Words) -> bool:
    return words in (["attack", "all"], ["attack", "with", "all"], ["all", "attack"])


def all_attacks(city: City, in_window: bool) -> list[str]:
    return [f"{square} attack" for square in _able(city, in_window)]


def _only_attacker(city: City, aim: Words, in_window: bool) -> Words:
    _check_aim(aim)
    able = sorted(_able(city, in_window), key=SQUARES.index)
    if len(able) > 1:
        raise AmbiguousMove(f"Attacks are made one at a time: say {' or '.join(able)}, or all.")
    return able


def _check_aim(aim: Words) -> None:
    if not _THE_CITY.issuperset(aim):
        raise IllegalMove(f'{_ON_THE_CITY} Say only "{ORDERS["attack"]}", or the like.')


def with_square(city: City, words: Words) -> Words:
    """A group is listed by its square, but the board shows it by a member's name."""
    used, found = named(words, city.cards)
    slots = [*dict.fromkeys(piece.slot for piece in found)]
    if len(slots) != 1 or len(slots[0].cards) == 1 or words[0] in SQUARES:
        return words
    square, verb = slots[0].square, "".join(words[used:][:1])
    if verb in ("", "attack"):
        return [square, "group", *words[used:]]
    if verb in ("use", "carry", "flee"):
        return [square, "group", *words]
    alone = f'"{square} {" ".join(words[:used])} move" for it alone'
    raise AmbiguousMove(f'That unit is in a group: say "{square} move" for them all, or {alone}.')


def action_next(words: Words) -> Words:
    """What follows the unit that is ordered."""
    verb, rest = "move" if words[0] == "join" else words[0], words[1:]
    if verb == "attack":
        _check_aim(rest)
        return [verb]
    joining = {"move": ["to"], "carry": ["the", "corpse", "of", "at"]}.get(verb, [])
    while rest and rest[0] in joining:
        rest = rest[1:]
    return [verb, *rest]
