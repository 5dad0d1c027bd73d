"""Finds and describes cards, for `facedown cards` and for the shell."""

import textwrap
from difflib import get_close_matches

from facedown.engines.game import CardFace, Game
from facedown.engines.move_text import words_of


def find_cards(game: type[Game], query: str) -> list[CardFace]:
    """The cards that hold every word of the query, any with exactly that name first."""
    wanted = words_of(query)

    def holds_all(card: CardFace) -> bool:
        parts = [card.name, card.type, card.text, *map(str, filter(None, card.extra.values()))]
        haystack = " ".join(words_of(" ".join(parts)))
        return all(word in haystack for word in wanted)

    return sorted(filter(holds_all, game.cards()), key=lambda card: words_of(card.name) != wanted)


def describe_cards(game: type[Game], query: str, width: int) -> list[str]:
    cards = find_cards(game, query)
    if not cards:
        near = get_close_matches(query[:80].title(), [card.name for card in game.cards()], 1)
        hint = f' Did you mean "{near[0]}"?' if near else ""
        return [f'No card matches "{query[:80]}".{hint}']
    lines = []
    for card in cards:
        about = ", ".join([card.type, *map(str, filter(None, card.extra.values()))])
        text = f"{card.name} ({about}): {card.text}"
        lines += textwrap.wrap(text, max(width - 1, 20), subsequent_indent="    ")
    return lines
