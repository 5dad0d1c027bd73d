"""The commands that teach a game."""

from __future__ import annotations

from typing import TYPE_CHECKING

import click

from facedown.cli.commands import options
from facedown.cli.output import say

if TYPE_CHECKING:
    from facedown.engines.game import Game


@click.command()
@click.argument("game", type=options.game)
@click.argument("topic", nargs=-1)
def rules(game: type[Game], topic: tuple[str, ...]) -> int:
    """Read a game's rules on TOPIC, or all of them."""
    import shutil

    from facedown.cli.rules_page import RulesPage
    from facedown.cli.styled import plain

    page, width = RulesPage(game.name), min(shutil.get_terminal_size().columns, 100)
    say("\n".join(map(plain, page.about(" ".join(topic), width) if topic else page.whole(width))))
    return 0


COMMANDS = (rules,)
