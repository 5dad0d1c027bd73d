"""The columns of each game's sheet."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from facedown.engines.cardfiles.contents import PRINTING

_LABELS = {
    "name": ("card", "card name", "cardname"),
    "type": ("card type", "types", "type line"),
    "colour": ("color", "colours", "colors"),
    "subtypes": ("subtype", "sub type", "sub types"),
    "keywords": ("keyword",),
    "text": ("card text", "rules text", "rules", "ability", "abilities", "effect", "effects"),
    "cost": ("mana cost", "equip cost"),
    "attack": ("atk",),
    "health": ("hp",),
    "defense": ("defence", "def"),
    "offense": ("offence",),
    "figures": ("attack/defense", "attack/defence", "attack/health", "atk/def", "stats"),
    "class": ("classes",),
    "flavour": ("flavor", "flavour text", "flavor text"),
    "number": ("no", "#", "card number", "collector number"),
    "artist": ("illustrator",),
}
# These may mean something else, so each counts only in a sheet with no other column for its field.
_SPARE_LABELS = {
    "name": ("title",),
    "text": ("description",),
    "cost": ("mana",),
    "health": ("defense", "defence", "def", "toughness"),
    "attack": ("offense", "offence"),
    "army": ("faction",),
}
NUMBERS = {"attack", "health", "defense", "offense", "power", "supply", "units", "barkskin"}


@dataclass(frozen=True)
class Layout:
    game: str
    columns: tuple[str, ...]  # those of an export
    required: tuple[str, ...]
    more_columns: tuple[str, ...] = ()
    lists: Mapping[str, str] = field(default_factory=dict)  # the set's words, each with its column
    only_for: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # the types that have it
    faction: str = ""  # the field that decides which cards can share a deck
    plain_token: Mapping[str, object] = field(default_factory=dict)

    @property
    def has_text(self) -> bool:
        return "text" in self.columns

    @property
    def printing(self) -> list[str]:
        """Muster's Formats can ask for a card's set, so there it is part of the rules."""
        return [key for key in PRINTING if key not in self.columns]

    def labels(self, spare: bool = False) -> dict[str, str]:
        """The field that each label stands for."""
        fields = (*self.columns, *self.more_columns, *self.printing)
        if spare:
            return {label: key for key in fields for label in _SPARE_LABELS.get(key, ())}
        return {label: key for key in fields for label in (key, *_LABELS.get(key, ()))}


_ALL = (
    Layout(
        "soldiers",
        ("name", "type", "colour", "subtypes", "rank", "cost", "supply", "text"),
        ("type", "colour"),
        ("keywords",),
        {"colours": "colour", "subtypes": "subtypes"},
        {"rank": ("soldier",), "cost": ("equipment",), "supply": ("item",)},
        plain_token={"type": "enhancement", "colour": "tribeless"},
    ),
    Layout(
        "keeps",
        ("name", "type", "colour", "subtypes", "cost", "attack", "health", "text"),
        ("type", "colour"),
        ("keywords", "figures", "barkskin"),
        {"subtypes": "subtypes"},
        {
            **dict.fromkeys(("attack", "health"), ("army", "token")),
            "barkskin": (),
            "cost": ("army", "tactic", "reaction", "keep"),
        },
        "colour",
        {"colour": "gold", "attack": 1, "health": 1},
    ),
    Layout(
        "cities",
        ("name", "type", "army", "subtypes", "cost", "attack", "defense", "class", "rank", "text"),
        ("type",),
        ("keywords", "figures", "units", "on", "gold", "blood"),
        {"armies": "army", "classes": "class", "subtypes": "subtypes"},
        {
            "attack": ("unit", "token"),
            "defense": ("unit", "token", "structure"),
            "units": ("ritual",),
            "cost": (),
        },
        "army",
        {"attack": 1, "defense": 1, "class": "wizard"},
    ),
    Layout(
        "muster",
        (
            *("name", "set", "verse", "rank", "role", "weapon"),
            *("offense", "defense", "health", "power", "about"),
        ),
        ("verse", "rank", "role", "weapon", "offense", "defense", "health", "power"),
    ),
)
LAYOUTS = {layout.game: layout for layout in _ALL}
