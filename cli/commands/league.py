"""The commands of a league."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from facedown.cli.commands import options, values
from facedown.cli.commands.league_player import PLAYERS_COMMANDS
from facedown.cli.commands.logs import Log
from facedown.cli.commands.time_limit import time_limit
from facedown.cli.terminal.output import emit, print_file, say, warn

if TYPE_CHECKING:
    from facedown.engines.game import Game

_FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)


@click.group(commands=PLAYERS_COMMANDS)
def league() -> None:
    """Run or join a league whose standings anyone can verify."""


@league.command()
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
@click.option("--game", type=values.game, required=True, metavar="GAME", help="What is played.")
@click.option("--name", metavar="NAME", help="The league's name. By default, the folder's.")
@click.option(
    "--system",
    type=click.Choice(["swiss", "round-robin", "knockout"], case_sensitive=False),
    default="swiss",
    show_default=True,
    help="Who meets whom.",
)
@click.option(
    "--rounds", type=int, metavar="N", help="Of a Swiss. By default, enough to find one winner."
)
@click.option(
    "--best-of", type=values.best_of, default="1", metavar="N", help="Games at each table."
)
@options.format_option
@options.cards_option
@options.limit_option
@click.option("--round-time", type=time_limit, metavar="TIME", help="End a round after this long.")
@click.option(
    "--decks",
    type=click.Choice(["registered", "free"], case_sensitive=False),
    default="registered",
    show_default=True,
    help="Whether each player must keep to one deck or fighter.",
)
@click.option("--players", type=int, metavar="N", help="Take this many, and then start.")
@options.json_option
def new(folder: Path, game: "type[Game]", as_json: bool, **chosen: Any) -> None:
    """Make a league in FOLDER, which you will publish."""
    from facedown.cli.league.new import LeagueOptions, new_league

    new_league(folder, game, LeagueOptions(**chosen), as_json)


@league.command()
@click.argument("folder", type=_FOLDER)
@click.option("--new-code", is_flag=True, help="Withdraw both codes. Those who have entered stay.")
@options.serving_options
@options.plain_option
@options.json_option
def run(folder: Path, new_code: bool, **chosen: Any) -> None:
    """Run the league in FOLDER, as its organiser and its arbiter.

    It prints a code for players and one for watchers. Stop it at any time, and run it again to
    go on.
    """
    from facedown.cli.league.run import run_league
    from facedown.cli.match_setup.play_options import PlayOptions

    run_league(folder, new_code, PlayOptions(**chosen))


@league.command()
@click.argument("folder", type=_FOLDER, required=False, metavar="FOLDER")
@click.option(
    "--html",
    "site",
    is_flag=False,
    flag_value="",
    metavar="[OTHER]",
    help="Write a web page with every replay, into FOLDER or another folder.",
)
@click.option("--csv", "as_csv", is_flag=True, help="Print CSV, for a spreadsheet.")
@click.option("--markdown", is_flag=True, help="Print Markdown, for a forum.")
@options.plain_option
@options.json_option
def standings(
    folder: Path | None, site: str | None, as_csv: bool, markdown: bool, as_json: bool
) -> None:
    """Show a league's standings, as its signed file gives them."""
    from facedown.cli.league import standings_text
    from facedown.cli.terminal.tables import write
    from facedown.p2p.league.folder import league_file
    from facedown.p2p.league.stored_file import read_league

    if not (folder := folder or (Path(site) if site else None)):  # as in --html FOLDER
        raise click.UsageError("Missing argument 'FOLDER'.")
    if as_csv + markdown + as_json > 1:
        raise click.UsageError("Give only one of --csv, --markdown and --json.")
    found = read_league(league_file(folder))
    if site is not None:
        from facedown.cli.league.page import write_site

        page = write_site(found, folder, Path(site or folder))
        tell = warn if as_csv or markdown or as_json else say
        tell(f"Wrote {page}. Publish its whole folder, which holds the replays and the proof.")
    if as_json:
        for row in standings_text.standings_fields(found):
            emit(row)
    elif as_csv or markdown:
        print_file((standings_text.as_csv if as_csv else standings_text.as_markdown)(found))
    elif site is None:
        write(standings_text.standings_lines(found))


@league.command()
@click.argument("folder", type=_FOLDER)
@click.argument("others", nargs=-1, metavar="[LOG...]", type=Log(exists=True, path_type=Path))
@options.plain_option
@options.json_option
def verify(folder: Path, others: tuple[Path, ...], as_json: bool) -> int:
    """Check that a league's standings follow from its signed file and its logs.

    Each LOG is checked against the folder. It can be a log, the id of one of your matches, another
    copy of the league's file, or a folder of those.

    Exits 0 valid, 1 disputed, 3 unfinished, 4 damaged, 5 unsupported.
    """
    from facedown.cli.league.verify import verify_league

    return verify_league(folder, others, as_json)


COMMANDS = (league,)
