"""The commands of a league's players and watchers."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import click

from facedown.cli.commands import options, values
from facedown.cli.commands.play import ask_for_code

if TYPE_CHECKING:
    from facedown.p2p.league.league_code import LeagueCode


def _read_code(words: tuple[str, ...]) -> LeagueCode:
    from facedown.cli.commands.code_kinds import other_use
    from facedown.p2p.league.league_code import LeagueCode

    text = " ".join(words) if words else ask_for_code("league's code")
    try:
        return LeagueCode.read(text)
    except ValueError as fault:
        raise click.UsageError(other_use(text) or f"T{str(fault)[1:]}.") from None


@click.command()
@click.argument("code", nargs=-1, metavar="[CODE]")
@options.deck_option
@click.option("--name", type=values.name, metavar="NAME", help="Your name in the league.")
@click.option("--yes", is_flag=True, help="Accept the league's rules without being asked.")
@options.seat_options
@options.network_options
def join(code: tuple[str, ...], **chosen: Any) -> int:
    """Enter a league, and play each of your games as it comes.

    With no CODE, it is asked for. Exits 0 when you have no more to play, 3 if you leave before
    that, and 1 if the organiser contradicts its own file or your log.
    """
    from facedown.cli.league import playing
    from facedown.cli.match_setup.play_options import PlayOptions

    if (found := _read_code(code)).is_for_watching:
        raise click.UsageError(
            "That is the league's watch code, which is for `facedown league watch`. "
            'To play, ask the organiser for the code that begins with "league-".'
        )
    return playing.join(found, PlayOptions(**chosen))


@click.command()
@click.argument("league", nargs=-1, metavar="[LEAGUE]")
@options.deck_option
@click.option("--drop", is_flag=True, help="Drop out of the league, and lose any open table.")
@options.seat_options
@options.network_options
def play(league: tuple[str, ...], drop: bool, **chosen: Any) -> int:
    """Come back to a league that you have joined.

    If you are in several, LEAGUE is the start of one's name or id. Exits as join does.
    """
    from facedown.cli.league import playing
    from facedown.cli.league.choosing import chosen_league
    from facedown.cli.match_setup.play_options import PlayOptions

    wanted = PlayOptions(**chosen)
    return playing.play(chosen_league(" ".join(league), wanted), wanted, drops=drop)


@click.command()
@click.argument("code", nargs=-1, metavar="[CODE]")
@click.option("--table", metavar="N|NAME", help="Watch this table, or this player's.")
@options.watching_options
def watch(code: tuple[str, ...], table: str | None, **chosen: Any) -> int:
    """List a league's tables, and watch one.

    Either of the league's codes will do. Every move is checked here too.
    """
    from facedown.cli.league import watching
    from facedown.cli.match_setup.play_options import PlayOptions

    return watching.watch(_read_code(code), table, PlayOptions(**chosen))


PLAYERS_COMMANDS = (join, play, watch)
