"""`facedown matches`: every match that this home holds."""

from datetime import UTC, datetime

from facedown.cli.output import emit, say, warn
from facedown.cli.verdicts import json_fields
from facedown.p2p.errors import Trouble
from facedown.p2p.home import Home
from facedown.p2p.store import SHORT_ID, is_running, journals, peek
from facedown.protocol.verifier import Report, Verdict, report_on


def list_matches(as_json: bool) -> None:
    home = Home.default()
    paths = journals(home)
    if not paths and not as_json:
        say("No matches yet. Try `facedown practice battlecon`.")
    for path in paths:
        try:
            facts, referee = peek(path)
        except Trouble as trouble:
            warn(str(trouble))
            continue
        report, running = report_on(referee), is_running(home, path)
        started = datetime.fromtimestamp(facts.started, UTC)
        opponent = report.players[1 - facts.seat]
        if as_json:
            own = {"seat": facts.seat, "opponent": opponent, "started": started.isoformat()}
            emit({**json_fields(facts.log_path, report), **own, "running": running})
            continue
        state = "being played" if running else _state(report, facts.seat)
        if facts.rolled_back:
            state = "an old copy, which cannot be resumed"
        when = f"{started.astimezone():%Y-%m-%d %H:%M}"
        say(f"{path.stem[:SHORT_ID]}  {when}  {report.game} against {opponent}: {state}")
        say(f"  {facts.log_path}")


def _state(report: Report, seat: int) -> str:
    if report.verdict is Verdict.UNFINISHED:
        return f"unfinished, {'your' if seat in report.waiting_for else 'their'} turn"
    result = "drawn" if report.winner is None else "won" if report.winner == seat else "lost"
    if report.verdict is Verdict.FOUL:
        return f"{result}, with a foul"
    return result if report.countersigned else f"{result}, not countersigned"
