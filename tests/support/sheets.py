"""Cards from their text, and sets from sheets."""

import csv
import io

from facedown.engines.cardfiles.card_file import read_card_file
from facedown.engines.cardfiles.export import write_sheet
from facedown.engines.cardtext.reader import TextReader
from facedown.engines.catalog import GAMES, under_oldest

OWN_NAME = "Aldric, the Bold"
WORDS = {
    "keeps": {"subtypes": ["Goblin", "Elf"]},
    "soldiers": {"subtypes": ["Pirate"], "colours": ["red", "blue"]},
    "cities": {"subtypes": ["Orc"], "armies": ["Nord", "Dark Horde"], "classes": ["knight"]},
}
_UNIT = {"attack": 1, "defense": 1, "class": "knight"}
TOKENS = {
    "keeps": {"colour": "gold", "attack": 1, "health": 1},
    "soldiers": {"type": "item", "colour": "red", "supply": 1},
    "cities": _UNIT,
}
_GOLD, _ONE = {"colour": "gold", "cost": {}}, {"cost": {"gold": 1}}
TYPES = {
    "keeps": {"army": _GOLD | {"attack": 1, "health": 1}}
    | dict.fromkeys(("tactic", "reaction", "keep"), _GOLD),
    "soldiers": {
        "soldier": {"colour": "red", "rank": 1},
        "counter attack": {"colour": "red"},
        "equipment": {"colour": "red", "cost": 0},
        "item": {"colour": "red", "supply": 1},
        "enhancement": {"colour": "red"},
    },
    "cities": {
        "unit": _ONE | _UNIT,
        "structure": _ONE | {"defense": 1},
        "ritual": _ONE | {"units": 1},
        "modification": _ONE | {"on": "target unit"},
        **dict.fromkeys(("event", "spell", "environment"), _ONE),
    },
}


def understood(game, kind, text):
    return TextReader(game, WORDS[game], {"Recruit": TOKENS[game]}).read(text, OWN_NAME, [kind])


def said(game, kind, text):
    """The fields that the text gives a card of that type."""
    return understood(game, kind, text).fields


def card_saying(game, kind, text):
    """As the rules have it. Raises BadCardSet if they have no such card."""
    card = {"name": OWN_NAME, "type": kind, **TYPES[game][kind], **said(game, kind, text)}
    data = {"version": 1, "game": game, "name": "Test", "card": [card], **WORDS[game]}
    data["token"] = [{"name": "Recruit", **TOKENS[game]}]
    return GAMES[game].card_reader(data, GAMES[game].rules_versions[-1], has_decks=False).cards[0]


def as_csv(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue()


def read_file(game, content, suffix=".csv"):
    content = content if isinstance(content, bytes) else content.encode()
    return read_card_file(GAMES[game].card_reader, content, suffix, GAMES[game].rules_versions)


def set_of(game, content, suffix=".csv"):
    data = read_file(game, content, suffix).data
    return under_oldest(GAMES[game].rules_versions, lambda v: GAMES[game].card_reader(data, v))


def text_of(card_set, name):
    return next(face.text for face in card_set.faces() if face.name == name)


def through_a_sheet(card_set):
    data = read_file(card_set.game, write_sheet(card_set, {})).data
    return type(card_set)(data, card_set.rules_version)
