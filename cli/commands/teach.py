"""The commands that teach a game."""

from __future__ import annotations

from typing import TYPE_CHECKING

import click

from facedown.cli.commands import options, values
from facedown.cli.terminal.output import say

if TYPE_CHECKING:
    from facedown.engines.game import Game


@click.command()
@click.argument("game", type=values.game, required=False)
@options.plain_option
def learn(game: type[Game] | None) -> int:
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
        from facedown.cli.learn.classroom import Classroom
        from facedown.cli.learn.lesson import lesson_for

        Classroom(lesson_for(game)).teach()
    return 0


@click.command()
@click.argument("game", type=values.game)
@click.argument("topic", nargs=-1)
def rules(game: type[Game], topic: tuple[str, ...]) -> int:
    """Read a game's rules on TOPIC, or all of them."""
    import shutil

    from facedown.cli.terminal.styled import plain
    from facedown.cli.view.rules_page import RulesPage

    page, width = RulesPage(game.name), min(shutil.get_terminal_size().columns, 100)
    say("\n".join(map(plain, page.about(" ".join(topic), width) if topic else page.whole(width))))
    return 0


COMMANDS = (learn, rules)
