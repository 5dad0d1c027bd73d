"""Finds cards by their words and describes them, for `facedown cards` and for the shell."""

import textwrap
from collections.abc import Sequence

from facedown.cli.card_files import printing_of
from facedown.engines.cardsets.card_set import CardFace
from facedown.engines.game import Game
from facedown.engines.wording import closest, did_you_mean
from facedown.engines.words import words_of


def find_cards(game: Game, query: str) -> list[CardFace]:
    """The cards that hold every word of the query, any with exactly that name first."""
    wanted = words_of(query)

    def holds_all(card: CardFace) -> bool:
        parts = [card.name, card.type, card.text, *map(str, filter(None, card.extra.values()))]
        return _holds(" ".join([*parts, *printing_of(game.name, card.name).values()]), query)

    return sorted(filter(holds_all, game.cards()), key=lambda card: words_of(card.name) != wanted)


def _holds(text: str, query: str) -> bool:
    """A query with no words, only signs, is looked for as it stands."""
    if not (wanted := words_of(query)):
        return query.strip() in text
    haystack = " ".join(words_of(text))
    return all(word in haystack for word in wanted)


def describe_cards(game: Game, query: str, width: int) -> list[str]:
    notes = game.card_set.notes() if game.card_set else []
    found = [with_printing(game.name, card) for card in find_cards(game, query)]
    found += [note for note in notes if _holds(note, query)]
    if not found:
        hint = did_you_mean(closest(query[:80].title(), [card.name for card in game.cards()]))
        return [f'No card matches "{query[:80]}".{hint}']
    return describe_faces(found, width)


def with_printing(game: str, card: CardFace) -> str:
    facts = [f"{key.title()}: {value}" for key, value in printing_of(game, card.name).items()]
    return f"{card} [{'; '.join(facts)}]" if facts else str(card)


def describe_faces(cards: Sequence[CardFace | str], width: int) -> list[str]:
    wrapper = textwrap.TextWrapper(max(width - 1, 20), subsequent_indent="    ")
    return [line for card in cards for line in wrapper.wrap(str(card))]
