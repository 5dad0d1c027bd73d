"""`facedown station`: the collection and the deck manager."""

from pathlib import Path

import click

from facedown.cli.commands import options


# A search term may start with "-", so unknown options are left among the words.
@click.command(context_settings={"ignore_unknown_options": True, "help_option_names": ["--help"]})
@click.argument("words", nargs=-1, type=click.UNPROCESSED, metavar="[GAME] [COMMAND]...")
@click.option("--deck", metavar="NAME", help="Work on this deck, and not the one last opened.")
@click.option("--yes", is_flag=True, help="Go ahead in spite of a warning.")
@options.cards_option
@options.json_option
@options.plain_option
def station(
    words: tuple[str, ...], deck: str | None, yes: bool, cards: Path | None, as_json: bool
) -> int:
    """Keep your collection, and build decks.

    GAME is muster unless you name another. With no COMMAND it opens a prompt, and
    `facedown station help` lists the commands. A first deck:

    \b
      facedown station starter
      facedown station new My Force
      facedown station fill
      facedown station save
    """
    from facedown.cli.station.shell import run_station

    return run_station(words, cards, deck, yes, as_json)


COMMANDS = (station,)
