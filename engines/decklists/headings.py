"""Telling a heading from a card that is misspelt."""

import re
from typing import NamedTuple

from facedown.engines.decklists.text import fold

MAIN = {"deck", "main", "main deck", "maindeck", "mainboard", "main board", "decklist", "deck list"}
ASIDE = {"sideboard", "side board", "side deck", "side", "sb", "maybeboard", "maybe board", "maybe"}
# Any other word is a heading only by its punctuation, or by a total that adds up.
KINDS = {
    "actions",
    "armies",
    "artifacts",
    "cards",
    "creatures",
    "enchantments",
    "environments",
    "equipment",
    "events",
    "instants",
    "items",
    "keeps",
    "lands",
    "modifications",
    "reactions",
    "rituals",
    "sorceries",
    "spells",
    "structures",
    "tactics",
    "units",
}

_TOTAL = re.compile(r"(.+?)(?: ?\((\d{1,5})(?: cards?)?\)|: ?(\d{1,5}))")


class Heading(NamedTuple):
    word: str  # folded
    marked: bool  # as in "[Main]" or "Spells:"
    total: int | None  # as in "Armies (24)"


def as_heading(line: str) -> Heading:
    """The parts of a line, supposing that it is a heading."""
    word, marked = _unmarked(fold(line))
    total = None
    if counted := _TOTAL.fullmatch(word):
        total = int(counted[2] or counted[3])
        word, inside = _unmarked(counted[1])
        marked |= inside
    if (marked or total) and word.startswith(("sideboard ", "maybeboard ")):
        word = word.split()[0]
    return Heading(word, marked, total)


def _unmarked(text: str) -> tuple[str, bool]:
    if text.startswith("[") and text.endswith("]"):
        return text[1:-1].strip(), True
    return text.removesuffix(":").strip(), text.endswith(":")


def set_aside(section: str) -> str:
    return f"cards under {section} are not part of the list. Move them into it or delete them"
