"""The commands that play a match. Each exits with the verdict of its worst log."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import click

from facedown.cli.commands import options, values

if TYPE_CHECKING:
    from facedown.engines.game import Game
    from facedown.p2p.addresses import Address
    from facedown.p2p.start.invite import Invite

fingerprint_option = click.option(
    "--fingerprint", is_flag=True, help="Prove that you play the deck of your fingerprint."
)
terms_options = options.together(
    options.clock_option,
    options.format_option,
    click.option(
        "--best-of", type=values.best_of, metavar="N", help="Play a series: the best of N games."
    ),
)


@click.command()
@click.argument("game", type=values.game, default="battlecon")
@options.opponent_options
@options.clock_option
@options.format_option
@click.option(
    "--cheat", metavar="NAME", help="Watch one bot cheat and be caught. `list` gives the names."
)
@options.match_options
def demo(game: type[Game], cheat: str | None, **chosen: Any) -> int:
    """Watch two bots play, then verify their log.

    The bots run in two processes and talk over loopback.
    """
    from facedown.cli.demo import run
    from facedown.cli.match_setup.play_options import PlayOptions

    if cheat is not None:
        from facedown.cli.demo.with_cheat import demo_cheat

        return demo_cheat(game, PlayOptions(**chosen), cheat)
    return run.demo(game, PlayOptions(**chosen))


@click.command()
@click.argument("game", type=values.played_game)
@options.opponent_options
@terms_options
@options.match_options
def practice(game: type[Game], best_of: int | None, **chosen: Any) -> int:
    """Play against a bot, on this machine only."""
    from facedown.cli.match_setup.play_options import PlayOptions
    from facedown.cli.play import start

    source = click.get_current_context().get_parameter_source("opponent")
    if source is click.core.ParameterSource.DEFAULT:
        chosen["opponent"] = None  # a person's remembered choice comes first
    return start.practice(game, PlayOptions(**chosen), best_of or 1)


@click.command()
@click.argument("game", type=values.game)
@terms_options
@click.option("--watchers", is_flag=True, help="Also print a code that lets others watch.")
@options.arbiter_option("Let this arbiter keep the moves, and rule on a walk-out.")
@fingerprint_option
@options.match_options
def host(game: type[Game], best_of: int | None, **chosen: Any) -> int:
    """Print an invite and wait for an opponent."""
    from facedown.cli.match_setup.play_options import PlayOptions
    from facedown.cli.play import start

    return start.host(game, PlayOptions(**chosen), best_of or 1)


@click.command()
@click.argument("invite", nargs=-1, metavar="[INVITE]")
@click.option("--yes", is_flag=True, help="Accept the host's terms without being asked.")
@options.arbiter_option("Play only if the host names this arbiter.")
@fingerprint_option
@options.match_options
def join(invite: tuple[str, ...], **chosen: Any) -> int:
    """Join the match that an invite is for.

    With no INVITE, it is asked for, or read as the first line of input. Prefer that on a shared
    machine, where other users can read a command's arguments.
    """
    from facedown.cli.match_setup.play_options import PlayOptions
    from facedown.cli.play import start

    return start.join(_read_code(invite, "an", "invite"), PlayOptions(**chosen))


@click.command()
@click.argument("code", nargs=-1, metavar="[CODE]")
@options.watching_options
def watch(code: tuple[str, ...], **chosen: Any) -> int:
    """Follow a match that others are playing.

    A player gets the CODE from `host --watchers`, or by typing watchers in a match. With none, it
    is asked for. Every move is checked here too. Exits as verify does.
    """
    from facedown.cli.match_setup.play_options import PlayOptions
    from facedown.cli.watch import command

    return command.watch(_read_code(code, "a", "watch code"), PlayOptions(**chosen))


def _read_code(words: tuple[str, ...], article: str, what: str) -> Invite:
    from facedown.cli.commands.code_kinds import league_or_arbiter_use
    from facedown.p2p.start.invite import Invite

    text = " ".join(words) if words else ask_for_code(what)
    if use := league_or_arbiter_use(text):
        raise click.UsageError(use)
    try:
        return Invite.read(text)
    except ValueError as fault:
        raise click.UsageError(f"That is not {article} {what}: {fault}.") from None


def ask_for_code(what: str) -> str:
    from facedown.cli.terminal.stdin import STDIN

    line: str | None = ""
    while line == "":
        if STDIN.is_terminal:  # on stderr, since stdout may be for JSON alone
            click.echo(f"Paste the {what}: ", nl=False, err=True)
        line = STDIN.ask("")
    if line is None:
        raise click.UsageError(f"No {what} was given: paste it when asked, or pipe it in.")
    return line


@click.command()
@click.argument("match", required=False, shell_complete=values.complete_match)
@click.option(
    "--at",
    type=values.address,
    metavar="ADDRESS",
    multiple=True,
    help="The address that your opponent's facedown printed.",
)
@options.arbiter_option("The new code of the match's arbiter, if it has moved.")
@options.seat_options
@options.network_options
def resume(match: str | None, at: tuple[Address, ...], **chosen: Any) -> int:
    """Continue an interrupted match, by default the latest.

    MATCH is the start of an id from `facedown matches`, or the path of the log. A league's game
    goes on as in `facedown league play`.
    """
    from facedown.cli.match_setup.play_options import PlayOptions
    from facedown.cli.play import start
    from facedown.p2p.league.membership import has_leagues

    wanted = PlayOptions(**chosen)
    if has_leagues(wanted.home):
        from facedown.cli.league import choosing, playing

        if joined := choosing.league_of_match(wanted.home, match):
            if at or wanted.arbiter:
                raise click.UsageError(
                    "A league's game is found through its organiser, so leave out --at and "
                    "--arbiter. Give any new code to `facedown league join`."
                )
            return playing.play(joined, wanted)
    return start.resume(match, at, wanted)


COMMANDS = (demo, practice, host, join, resume, watch)
