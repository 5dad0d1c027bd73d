"""The commands about a game itself, with no opponent and no network."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from facedown.cli.commands import options, values
from facedown.cli.terminal.output import print_file, say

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
@click.option("--jobs", type=click.IntRange(1), metavar="N", help="Play on N cores at once.")
@click.option(
    "--effort",
    type=click.IntRange(1, 100),
    metavar="PERCENT",
    help="Have the expert think less, for a quicker run.",
)
@options.cards_option
@options.format_option
@options.json_option
def simulate(**chosen: Any) -> None:
    """Play many matches between bots, and count the results."""
    from facedown.cli.simulate.run import simulate

    simulate(**chosen)


@click.command()
@click.argument("game", type=values.game)
@click.argument("query", nargs=-1)
@click.option(
    "--check", type=values.existing_file, metavar="FILE", help="Check a card set of your own."
)
@click.option("--export", is_flag=True, help="Print the built-in set, as a start for your own.")
@click.option("--csv", is_flag=True, help="With --export, print a spreadsheet and not TOML.")
@click.option("--example", is_flag=True, help="Print a small spreadsheet of new cards, as CSV.")
@options.cards_option
@options.json_option
def cards(
    game: type[Game],
    query: tuple[str, ...],
    check: Path | None,
    export: bool,
    csv: bool,
    example: bool,
    cards: Path | None,
    as_json: bool,
) -> None:
    """List a game's cards, or those that match QUERY."""
    from facedown.cli.card_files import reader_for
    from facedown.cli.view import card_list

    if csv and not (export or example):
        raise click.UsageError("--csv goes with --export.")
    if example:
        card_list.print_example(game)
    elif csv:
        card_list.export_sheet(game, cards)
    elif export:
        print_file(reader_for(game).built_in_toml())
    elif check:
        card_list.check_set(game, check, as_json)
    else:
        card_list.list_cards(game, cards, " ".join(query), as_json)


@click.command()
@click.argument("game", type=values.game, required=False)
@options.plain_option
def learn(game: type[Game] | None) -> None:
    """Learn a game by playing a short guided match."""
    from facedown.engines.catalog import GAMES

    if not game:
        played = [each for each in GAMES.values() if each.has_play]
        say("Each lesson is a guided match of about five minutes:")
        say("\n".join(f"  facedown learn {each.name:10} {each.about}" for each in played))
    elif not game.has_play:
        say(f"{game.title} is about building decks, so it has no match to learn.")
        say(f"  facedown station {game.name}   build a deck")
        say(f"  facedown rules {game.name}     what makes one legal")
    else:
        from facedown.cli.learn.lesson import lesson_for
        from facedown.cli.learn.shell import LessonShell

        LessonShell(lesson_for(game)).teach()


@click.command()
@click.argument("game", type=values.game)
@click.argument("topic", nargs=-1)
def rules(game: type[Game], topic: tuple[str, ...]) -> None:
    """Read a game's rules on TOPIC, or all of them."""
    import shutil

    from facedown.cli.terminal.styled import plain
    from facedown.cli.view.rules_page import RulesPage

    page, width = RulesPage(game.name), min(shutil.get_terminal_size().columns, 100)
    say("\n".join(map(plain, page.about(" ".join(topic), width) if topic else page.whole(width))))


COMMANDS = (simulate, cards, learn, rules)
