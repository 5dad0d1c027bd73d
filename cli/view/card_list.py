"""Finds and describes cards, for `facedown cards` and for the shell."""

import shutil
import textwrap
from collections.abc import Sequence
from pathlib import Path

from facedown.cli.files import load_card_set
from facedown.cli.match_setup.deck_lookup import blank_game
from facedown.cli.terminal.output import emit, say
from facedown.engines.cardsets.card_set import CardFace
from facedown.engines.game import Game
from facedown.engines.wording import closest, did_you_mean
from facedown.engines.words import words_of


def find_cards(game: Game, query: str) -> list[CardFace]:
    """The cards that hold every word of the query, any with exactly that name first."""
    wanted = words_of(query)

    def holds_all(card: CardFace) -> bool:
        parts = [card.name, card.type, card.text, *map(str, filter(None, card.extra.values()))]
        return _holds(" ".join(parts), query)

    return sorted(filter(holds_all, game.cards()), key=lambda card: words_of(card.name) != wanted)


def _holds(text: str, query: str) -> bool:
    """A query with no words, only signs, is looked for as it stands."""
    if not (wanted := words_of(query)):
        return query.strip() in text
    haystack = " ".join(words_of(text))
    return all(word in haystack for word in wanted)


def describe_cards(game: Game, query: str, width: int) -> list[str]:
    notes = game.card_set.notes() if game.card_set else []
    found = [*map(str, find_cards(game, query)), *(note for note in notes if _holds(note, query))]
    if not found:
        hint = did_you_mean(closest(query[:80].title(), [card.name for card in game.cards()]))
        return [f'No card matches "{query[:80]}".{hint}']
    return describe_faces(found, width)


def describe_faces(cards: Sequence[CardFace | str], width: int) -> list[str]:
    wrapper = textwrap.TextWrapper(max(width - 1, 20), subsequent_indent="    ")
    return [line for card in cards for line in wrapper.wrap(str(card))]


def list_cards(game: type[Game], cards: Path | None, query: str, as_json: bool) -> None:
    blank = blank_game(game, cards)
    if not as_json:
        say("\n".join(describe_cards(blank, query, shutil.get_terminal_size().columns)))
        return
    for card in find_cards(blank, query):
        emit({"name": card.name, "type": card.type, "text": card.text, **card.extra})


def check_set(game: type[Game], path: Path, as_json: bool) -> None:
    found = load_card_set(game, path)
    assert found
    if as_json:
        emit({"name": found.name, "cards": len(found.names), "decks": list(found.decks)})
    else:
        decks = ", ".join(found.decks)
        say(
            f'{path} is a sound set: "{found.name}", with {len(found.names)} cards. Decks: {decks}.'
        )
