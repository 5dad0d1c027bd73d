"""Formats, as a card set, a player's own file or a match's options state them."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from facedown.engines.cardsets.card_set import MAX_CARD_NAME
from facedown.engines.cardsets.fields import BadCardSet, Fields
from facedown.engines.cardsets.toml_file import read_toml
from facedown.engines.muster.cards import Card
from facedown.engines.muster.groups import COMPANIES, MAX_VANGUARD, REINFORCEMENTS, format_key
from facedown.engines.muster.spellings import Spellings
from facedown.engines.muster.violations import listed
from facedown.engines.wording import counted

MAX_POWER = 10**6  # above that of any deck
MAX_LIMITS = 1000
FORMAT_VERSION = 1
MAX_FORMAT_BYTES = 2**18


@dataclass(frozen=True)
class Format:
    name: str
    commander: int
    hero: bool = False
    vanguard: int = 0
    reinforcements: int = 0
    banned: tuple[str, ...] = ()
    sets: tuple[str, ...] = ()  # with none, all are allowed
    verses: tuple[str, ...] = ()  # likewise
    min_power: int | None = None
    max_power: int | None = None

    @classmethod
    def read(cls, fields: Fields, known: Spellings) -> Self:
        """Raises BadCardSet."""
        name = fields.text("name", MAX_CARD_NAME)
        if not format_key(name):
            raise fields.fault("name", "it needs a letter or a digit.")
        commander = fields.number("commander", 1, COMPANIES)
        hero = fields.flag("hero")
        if hero and commander < COMPANIES:
            words = f"only a Format with commander = {COMPANIES} may allow a Hero."
            raise fields.fault("hero", words)
        vanguard = fields.number("vanguard", 0, MAX_VANGUARD)
        platoons = fields.number("reinforcements", 0, REINFORCEMENTS)
        banned, sets, verses = (
            tuple(dict.fromkeys(known.all_of(fields, key, what, MAX_LIMITS)))
            for key, what in (("banned", "card"), ("sets", "set"), ("verses", "verse"))
        )
        least, most = (
            fields.number(key, 0, MAX_POWER) if fields.has(key) else None
            for key in ("min_power", "max_power")
        )
        if least is not None and most is not None and least > most:
            raise fields.fault("min_power", "it is above max_power, so no deck could pass.")
        fields.finish()
        return cls(name, commander, hero, vanguard, platoons, banned, sets, verses, least, most)

    @classmethod
    def from_toml(cls, data: bytes, known: Spellings) -> Self:
        """A player's own file. Raises BadCardSet."""
        if len(data) > MAX_FORMAT_BYTES:
            raise BadCardSet(f"it is over {MAX_FORMAT_BYTES} bytes, the limit for a Format.")
        fields = Fields(read_toml(data), "")
        if fields.number("version", 1, 10**6) != FORMAT_VERSION:
            raise fields.fault("version", f"this facedown reads only version {FORMAT_VERSION}.")
        return cls.read(fields, known)

    def as_table(self) -> dict[str, str | int | tuple[str, ...]]:
        """What `read` takes."""
        return {key: value for key, value in vars(self).items() if value not in (None, ())}

    def judges_like(self, other: Self) -> bool:
        """Whatever its name, and the order in which it lists things."""

        def rules(each: Format) -> list[object]:
            values = [value for key, value in vars(each).items() if key != "name"]
            return [set(value) if isinstance(value, tuple) else value for value in values]

        return rules(self) == rules(other)

    def objections(self, card: Card) -> list[str]:
        """How the limits rule the card out, in words to go between the Format and the card."""
        reasons = ["bans"] * (card.name in self.banned)
        if self.sets and card.set not in self.sets:
            reasons.append(f"allows only cards from {listed(self.sets, 'or')}, which rules out")
        if self.verses and card.verse not in self.verses:
            reasons.append(f"allows only the {listed(self.verses, 'or')} 'Verse, which rules out")
        return reasons

    def describe(self) -> str:
        parts = [
            f"Commander {self.commander}",
            "Hero allowed" if self.hero else "no Hero",
            f"Vanguard {self.vanguard}",
            counted(self.reinforcements, "reinforcement Platoon"),
        ]
        if self.min_power is not None:
            parts.append(f"Deck Power at least {self.min_power}")
        if self.max_power is not None:
            parts.append(f"Deck Power at most {self.max_power}")
        limits = {"Sets": self.sets, "'Verses": self.verses, "Banned": self.banned}
        more = [f" {what}: {_joined(names)}." for what, names in limits.items() if names]
        return f"{', '.join(parts)}.{''.join(more)}"


def _joined(names: Sequence[str]) -> str:
    """A name with punctuation is quoted, or it could read as two names or as another limit."""
    return ", ".join(json.dumps(n, ensure_ascii=False) if {*n} & {*',.:"'} else n for n in names)
