"""The commands about a game itself, with no opponent and no network."""

from __future__ import annotations

from typing import TYPE_CHECKING

import click

from facedown.cli.commands import options

if TYPE_CHECKING:
    from facedown.engines.game import Game


def pair(text: str) -> tuple[str, str]:
    first, _, second = (part.strip() for part in text.partition(","))
    if not first or not second or "," in second:
        raise ValueError("give two names with a comma between them.")
    return first, second


def bot_pair(text: str) -> tuple[str, str]:
    first, second = map(options.bot, pair(text))
    return first, second


@click.command()
@click.argument("game", type=options.game)
@click.option("--games", type=click.IntRange(1), metavar="N", default=100, show_default=True)
@click.option("--seed", type=int, metavar="S", help="The same seed plays the same games.")
@click.option("--bots", type=bot_pair, metavar="A,B", default="random,random", show_default=True)
@click.option("--decks", type=pair, metavar="A,B", help="Fighters or decks. By default they vary.")
@options.json_option
def simulate(
    game: type[Game],
    games: int,
    seed: int | None,
    bots: tuple[str, str],
    decks: tuple[str, str] | None,
    as_json: bool,
) -> int:
    """Play many bot matches in one process."""
    from facedown.cli.simulation import simulate

    simulate(game, games, seed, bots, decks, as_json)
    return 0


@click.command()
@click.argument("game", type=options.game)
@click.argument("query", nargs=-1)
@options.json_option
def cards(game: type[Game], query: tuple[str, ...], as_json: bool) -> int:
    """List a game's cards, or those that match QUERY."""
    import shutil

    from facedown.cli.card_list import describe_cards, find_cards
    from facedown.cli.output import emit, say

    if as_json:
        for card in find_cards(game, " ".join(query)):
            emit({"name": card.name, "type": card.type, "text": card.text, **card.extra})
    else:
        say("\n".join(describe_cards(game, " ".join(query), shutil.get_terminal_size().columns)))
    return 0


COMMANDS = (simulate, cards)
