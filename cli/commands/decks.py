"""`facedown deck`: the starter decks, and players' own lists."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

import click

from facedown.cli.commands import options
from facedown.cli.output import emit, say

if TYPE_CHECKING:
    from facedown.engines.game import Game

EXIT_ILLEGAL = 1
deck_options = options.together(options.cards_option, options.json_option)


@click.group(no_args_is_help=False)
def deck() -> None:
    """List, show and check decks."""


@deck.command("list")
@click.argument("game", type=options.game)
@deck_options
def list_decks(game: type[Game], cards: Path | None, as_json: bool) -> int:
    """Name the starter decks."""
    from facedown.cli.decks import blank_game

    blank = blank_game(game, cards)
    column = max(map(len, blank.decks()))
    for name in blank.decks():
        about = blank.card_set.decks[name].about if blank.card_set else ""
        if as_json:
            emit({"name": name, "about": about})
        else:
            say(f"{name:{column}}  {about}".rstrip())
    return 0


@deck.command()
@click.argument("game", type=options.game)
@click.argument("name", nargs=-1, required=True, metavar="NAME")
@deck_options
def show(game: type[Game], name: tuple[str, ...], cards: Path | None, as_json: bool) -> int:
    """Print a starter deck as a file that `check` and --deck read."""
    import sys

    from facedown.cli import decks
    from facedown.engines.lists import write_list

    decks.reader_for(game)
    blank = decks.blank_game(game, cards)
    found = decks.starter_called(blank, " ".join(name))
    if not (found and blank.card_set):
        raise decks.no_such_deck(blank, " ".join(name), files=False)
    counts = blank.card_set.decks[found].counts
    if as_json:
        emit({"name": found, "cards": counts})
    else:
        # A file, so UTF-8 whatever the terminal's encoding. A set's names hold no controls.
        sys.stdout.buffer.write(write_list(found, counts).encode())
        sys.stdout.buffer.flush()
    return 0


@deck.command()
@click.argument("game", type=options.game)
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@deck_options
def check(game: type[Game], file: Path, cards: Path | None, as_json: bool) -> int:
    """Check a deck list. Exits 1 if it is not legal."""
    from facedown.cli import decks

    card_set = decks.load_card_set(game, cards) or decks.reader_for(game).built_in()
    found = decks.DeckFile.read(file, card_set)
    if as_json:
        problems = [problem._asdict() for problem in found.problems]
        ignored = [line._asdict() for line in found.ignored]
        emit(
            {"legal": not problems, "cards": found.counts, "problems": problems, "ignored": ignored}
        )
    else:
        verdict = "is not legal" if found.problems else "is legal"
        lines = found.describe(found.ignored + found.problems)
        say("\n".join([*lines, f"{file} {verdict}: {sum(found.counts.values())} cards."]))
    return EXIT_ILLEGAL if found.problems else 0


COMMANDS = (deck,)
