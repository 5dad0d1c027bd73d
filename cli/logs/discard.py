"""`facedown discard`: says what putting a match away will mean, and asks first."""

from pathlib import Path

from facedown.cli.logs.open_matches import about
from facedown.cli.terminal.output import say
from facedown.cli.terminal.replies import is_yes
from facedown.cli.terminal.stdin import STDIN
from facedown.p2p.errors import UserError
from facedown.p2p.start.resume import journals_named
from facedown.p2p.storage.discarding import is_discarded, move_journals
from facedown.p2p.storage.home import Home
from facedown.p2p.storage.journal import DISCARDED, SHORT_ID
from facedown.p2p.storage.saved_match import is_running, peek


def discard_match(wanted: str, yes: bool) -> None:
    home = Home.default()
    seats = journals_named(home, wanted)
    match = seats[0].stem[:SHORT_ID]
    if is_discarded(seats[0]):
        say(f"Match {match} is already discarded.")
        return
    if any(is_running(home, path) for path in seats):
        raise UserError(f"Match {match} is being played: leave it first.")
    meanings = [*filter(None, map(_meaning, seats))]
    if not meanings:
        raise UserError(f"Match {match} is over and stays in your record. It needs no discarding.")
    say(f"Match {match}: {meanings[0]}")
    if not yes:
        if not STDIN.is_terminal:
            raise UserError("Nothing was changed. Add --yes to go ahead.")
        if not is_yes(STDIN.ask("Discard it? [y/N] ")):
            say("Nothing was changed.")
            return
    move_journals(home, seats, home.folder(DISCARDED))
    say(f"Discarded, and its log is kept. To bring it back: facedown resume {match}")


def _meaning(journal: Path) -> str | None:
    """None for a match that has nothing left to do."""
    try:
        info, referee = peek(journal)
    except UserError:
        return "its journal cannot be read here."
    if info.settled:
        return None
    if referee.result:
        return (
            f"{about(info)}.\nIt is over, and the result stays in your record. "
            "Your opponent may not have that result: only `facedown resume` sends it."
        )
    if info.arbiter:
        return (
            f"{about(info)}.\nIt is unfinished, and its arbiter's clock runs on: "
            "your opponent can claim a win by forfeit."
        )
    return f"{about(info)}.\nIt is unfinished, and will count as neither a win nor a loss."
