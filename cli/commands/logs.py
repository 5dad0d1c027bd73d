"""The commands about matches already played."""

import re
from os.path import lexists
from pathlib import Path
from typing import Any

import click

from facedown.cli.commands import options, values
from facedown.cli.terminal.output import say
from facedown.p2p.errors import UserError


class Log(click.Path):
    """A path or, where there is no such file, the start of the id of one of this home's matches."""

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        if re.fullmatch("(?i)[0-9a-f]+", str(value)) and not lexists(value):
            value = self._log_of(str(value), param, ctx)
        return super().convert(value, param, ctx)

    def _log_of(self, match: str, param: click.Parameter | None, ctx: click.Context | None) -> Path:
        from facedown.cli.logs.saved_logs import saved_log
        from facedown.cli.logs.verdict_cache import KnownVerdicts
        from facedown.p2p.start.resume import find_match
        from facedown.p2p.storage.home import Home
        from facedown.p2p.storage.match_info import match_info_in

        home = Home.default()
        try:
            info = match_info_in(journal := find_match(home, match))
        except UserError as error:
            self.fail(f"There is no file called {match}. {error}", param, ctx)
        if ctx and ctx.resilient_parsing:  # Tab completion must not write or wait
            return info.log_path
        try:
            log = saved_log(KnownVerdicts(home), journal, info)
        except UserError:  # such as a match of a newer release, of which its log says as much
            return info.log_path
        if log.fault:
            raise UserError(
                f"The log of that match is lost, and must be written again. {log.fault}"
            )
        return log.path


@click.command()
@click.argument(
    "logs", nargs=-1, required=True, metavar="LOG...", type=Log(exists=True, path_type=Path)
)
@click.option(
    "--evidence",
    type=click.Path(path_type=Path),
    metavar="FILE",
    help="If copies of a match prove two histories, write one log that proves it alone.",
)
@options.json_option
def verify(logs: tuple[Path, ...], evidence: Path | None, as_json: bool) -> int:
    """Check logs or folders of them, and name each winner.

    LOG can be the id of one of your matches.

    Exits with the worst verdict: 0 valid, 1 foul, 3 unfinished, 4 damaged, 5 unsupported.
    """
    from facedown.cli.logs.verify.batch import verify_files

    return verify_files(logs, evidence, as_json)


@click.command()
@click.argument("log", type=Log(exists=True, dir_okay=False, path_type=Path))
@click.option("--turn", type=click.IntRange(0), default=0, metavar="N", help="Start at this turn.")
@click.option("--hand", is_flag=True, help="Show your own hand, in a match that you played.")
@click.option("--all", "whole", is_flag=True, help="Print the whole match, without stepping.")
@click.option(
    "--html",
    "page",
    type=click.Path(dir_okay=False, path_type=Path),
    metavar="FILE",
    help="Write the replay as one web page, which needs no network.",
)
@options.json_option
def replay(log: Path, turn: int, hand: bool, whole: bool, page: Path | None, as_json: bool) -> int:
    """Step through a match, or write it as a web page.

    LOG can be the id of one of your matches. Exits as verify does.
    """
    from facedown.cli.replay.command import replay_file

    return replay_file(log, turn=turn, hand=hand, whole=whole, page=page, as_json=as_json)


@click.command()
@click.option("--record", is_flag=True, help="Show only your record against each opponent.")
@options.json_option
def matches(record: bool, as_json: bool) -> None:
    """List your matches, and your record against each opponent."""
    from facedown.cli.logs.match_list import list_matches

    list_matches(as_json, record)


@click.command()
@click.argument("match", shell_complete=values.complete_match)
@click.option("--yes", is_flag=True, help="Go ahead without being asked.")
def discard(match: str, yes: bool) -> None:
    """Put away a match that you will not finish.

    MATCH is the start of an id from `facedown matches`, or the path of the log. The log is kept,
    any result stays in your record, and `facedown resume MATCH` brings the match back.
    """
    from facedown.cli.logs.discard import discard_match

    discard_match(match, yes)


@click.command()
@click.argument("name")
def forget(name: str) -> None:
    """Forget an opponent's key, to accept a new one."""
    from facedown.p2p.storage.home import Home
    from facedown.p2p.storage.opponents import Opponents

    if not Opponents(Home.default()).forget(name):
        raise UserError(f'No opponent called "{name}" is known: `facedown matches` shows names.')
    say(f'Forgotten. The next key that plays as "{name}" will be remembered.')


COMMANDS = (verify, replay, matches, discard, forget)
