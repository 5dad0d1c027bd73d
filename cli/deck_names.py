"""Finds the fighter or deck that a player named."""

from difflib import get_close_matches

import click

from facedown.engines.game import Game
from facedown.engines.move_text import words_of


def deck_called(game: Game, wanted: str) -> str:
    names = {" ".join(words_of(name)): name for name in game.decks()}
    typed = " ".join(words_of(wanted[:200]))
    if typed in names:
        return names[typed]
    near = get_close_matches(typed, names, 1)
    hint = f'Did you mean "{names[near[0]]}"? ' if near else ""
    raise click.UsageError(
        f'No {game.deck_word} is called "{wanted[:80]}". {hint}'
        f"The choices are: {', '.join(names.values())}."
    )
