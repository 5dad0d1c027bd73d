"""A game's goal, and the words on its cards, each in a sentence or two.

What a table in the game's rules page already defines is read from there.
"""

import re
from collections.abc import Mapping
from functools import cache, cached_property
from importlib import import_module
from importlib.resources import files
from importlib.util import find_spec
from typing import ClassVar, NamedTuple

from facedown.engines.cardsets.card_set import CardFace
from facedown.engines.game import Game

SHORT = 100  # characters, after which no further sentence of a definition is kept


class Term(NamedTuple):
    word: str
    meaning: str


class Glossary:
    tables: ClassVar[tuple[str, ...]] = ("Keywords",)  # the headings above them in the rules page
    words: ClassVar[Mapping[str, str]] = {}  # those that the rules page spreads over paragraphs
    # A pattern for each word that a card prints in some other form.
    forms: ClassVar[Mapping[str, str]] = {}
    shared_words: ClassVar[Mapping[str, str]] = {}  # they come last, unless the game defines them

    def __init__(self, name: str) -> None:
        self._name = name

    def goal(self, game: Game) -> str:
        return f"{game.title}: {game.about}." if game.about else ""

    def pieces(self, game: Game) -> list[CardFace]:
        """What stands on this match's table and is not among the game's cards, such as a token."""
        return []

    def cost(self, text: str) -> list[Term]:
        """The cost that a card's text opens with, if that needs explaining."""
        return []

    def terms_in(self, text: str) -> list[Term]:
        """The cost, and then the other words, with those that matter most first."""
        return [*self.cost(text), *(term for term, form in self._patterns if form.search(text))]

    @cached_property
    def terms(self) -> dict[str, str]:
        page = files("facedown.docs").joinpath("games", f"{self._name}.md")
        sections = page.read_text(encoding="utf-8").split("\n## ") if page.is_file() else []
        defined = {
            word: _shortened(meaning)
            for section in sections
            if section.partition("\n")[0] in self.tables
            for word, meaning in re.findall(r"(?m)^\| ([^|]+) \| ([^|]+) \|$", section)[1:]
        }
        own = defined | dict(self.words)
        return own | {word: text for word, text in self.shared_words.items() if word not in own}

    @cached_property
    def _patterns(self) -> list[tuple[Term, re.Pattern[str]]]:
        def pattern(word: str) -> re.Pattern[str]:
            form = self.forms.get(word, f"{re.escape(word)}(?:s|e?d)?")
            return re.compile(rf"(?<![\w-])(?:{form})(?![\w-])", re.IGNORECASE)

        return [(Term(word, meaning), pattern(word)) for word, meaning in self.terms.items()]


class DeckGlossary(Glossary):
    """With the words that a player's own cards may use in any game with decks."""

    shared_words: ClassVar[Mapping[str, str]] = {
        "X": "A number from 1 to 20, which you pick as you pay that much.",
        "Choose one": "You pick one of the options that have their targets.",
        "You may": "If you decline, the rest of the ability is skipped too.",
        "Look": "Only you see the cards, and your opponent does not learn which you take.",
        "Subtype": "A word such as Goblin, which has no rules. Other cards can name it.",
        "Token": "A card that an effect creates. It vanishes when it leaves play.",
    }
    forms: ClassVar[Mapping[str, str]] = {"X": "-?X", "Look": "look at the top"}


def _shortened(meaning: str) -> str:
    kept, *more = re.split(r"(?<=\.) ", f"{meaning.removesuffix('.')}.")
    while more and len(kept) + len(more[0]) < SHORT:
        kept += f" {more.pop(0)}"
    return kept


@cache
def _glossary(name: str) -> Glossary:
    module = f"facedown.cli.games.{name}.glossary"
    kind: type[Glossary] = import_module(module).GLOSSARY if find_spec(module) else Glossary
    return kind(name)


def goal(game: Game) -> str:
    return _glossary(game.name).goal(game)


def pieces(game: Game) -> list[CardFace]:
    return _glossary(game.name).pieces(game)


def terms_in(game: Game, text: str) -> list[Term]:
    return _glossary(game.name).terms_in(text)


def all_terms(game: Game) -> list[Term]:
    return [Term(*each) for each in _glossary(game.name).terms.items()]
