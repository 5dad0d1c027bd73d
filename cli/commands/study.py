"""The commands about a game itself, with no opponent and no network."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from facedown.cli.commands import options, values

if TYPE_CHECKING:
    from facedown.engines.game import Game


@click.command()
@click.argument("game", type=values.played_game)
@click.option("--games", type=click.IntRange(1), metavar="N", default=100, show_default=True)
@click.option("--seed", type=int, metavar="S", help="The same seed plays the same games.")
@click.option(
    "--bots", type=values.bot_pair, metavar="A,B", default="random,random", show_default=True
)
@click.option(
    "--decks", type=values.pair, metavar="A,B", help="Fighters or decks. By default they vary."
)
@options.cards_option
@options.format_option
@options.json_option
def simulate(
    game: type[Game],
    games: int,
    seed: int | None,
    bots: tuple[str, str],
    decks: tuple[str, str] | None,
    **chosen: Any,
) -> int:
    """Play many bot matches in one process."""
    from facedown.cli.simulate.run import simulate

    simulate(game, games, seed, bots, decks, **chosen)
    return 0


@click.command()
@click.argument("game", type=values.game)
@click.argument("query", nargs=-1)
@click.option(
    "--check",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    metavar="FILE",
    help="Check a card set of your own.",
)
@click.option("--export", is_flag=True, help="Print the built-in set, as a start for your own.")
@options.cards_option
@options.json_option
def cards(
    game: type[Game],
    query: tuple[str, ...],
    check: Path | None,
    export: bool,
    cards: Path | None,
    as_json: bool,
) -> int:
    """List a game's cards, or those that match QUERY."""
    from facedown.cli.view import card_list

    if export:
        card_list.export_set(game)
    elif check:
        card_list.check_set(game, check, as_json)
    else:
        card_list.list_cards(game, cards, " ".join(query), as_json)
    return 0


COMMANDS = (simulate, cards)
