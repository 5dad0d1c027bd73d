"""`facedown matches`: every match that this home holds, and the record that their logs prove."""

import math
import time
from dataclasses import asdict
from datetime import UTC, datetime
from pathlib import Path

from facedown.cli.known_verdicts import KnownVerdicts
from facedown.cli.output import emit, say, warn
from facedown.cli.standings import Standings
from facedown.cli.verdicts import json_fields
from facedown.p2p.errors import DamagedJournal, Trouble
from facedown.p2p.facts import Facts, facts_in, journals
from facedown.p2p.home import Home
from facedown.p2p.store import SHORT_ID, is_running
from facedown.protocol.text import printable
from facedown.protocol.verifier import Report, Verdict

_QUIET_SECONDS = 3


def list_matches(as_json: bool, only_record: bool) -> None:
    home = Home.default()
    known = KnownVerdicts(home)
    found = {path: _read(path) for path in journals(home)}
    logs = [facts.log_path for facts in found.values() if isinstance(facts, Facts)]
    logs += sorted((home.root / "logs").glob("*.fdlog"), reverse=True)
    verified = _verify(known, logs)
    record = Standings(home, filter(None, verified.values()))
    if only_record:
        _show_record(record, as_json)
        if not record.rows and not as_json:
            say("No finished match has a log that verifies yet.")
        return
    if not found and not as_json:
        say("No matches yet. Try `facedown practice battlecon`.")
    for path, facts in found.items():
        try:
            if isinstance(facts, Trouble):
                raise facts
            report = verified[facts.log_path]
            if not (report and _is_whole_copy(report, path, facts)):
                report = known.on_journal(path)
        except Trouble as trouble:
            _show_trouble(path, trouble, as_json)
        else:
            _show_match(path, facts, report, record, as_json)
    if not as_json:
        _show_record(record, as_json)
    known.forget_unused()


def _read(path: Path) -> Facts | Trouble:
    try:
        return facts_in(path)
    except Trouble as trouble:
        return trouble


def _verify(known: KnownVerdicts, logs: list[Path]) -> dict[Path, Report | None]:
    verified: dict[Path, Report | None] = {}
    tell_at = time.monotonic() + _QUIET_SECONDS
    for log in dict.fromkeys(logs):
        if time.monotonic() > tell_at:
            tell_at = math.inf
            warn("Verifying your logs. Each is checked once, so this is quick next time.")
        verified[log] = known.on_log(log)
    return verified


def _is_whole_copy(log: Report, path: Path, facts: Facts) -> bool:
    """Whether the journal can add nothing, so that it need not be replayed as well."""
    same = (log.match or "")[:SHORT_ID] == path.stem[:SHORT_ID]
    return same and facts.settled and log.countersigned


def _show_trouble(path: Path, trouble: Trouble, as_json: bool) -> None:
    warn(str(trouble))
    if as_json and isinstance(trouble, DamagedJournal):
        report = Report(Verdict.DAMAGED, printable(str(trouble)))
        own = dict.fromkeys(("seat", "opponent", "started", "record"))
        emit({**json_fields(path, report), **own, "running": False, "journal": str(path)})


def _show_match(path: Path, facts: Facts, report: Report, record: Standings, as_json: bool) -> None:
    running = is_running(Home(facts.root), path)
    started = datetime.fromtimestamp(facts.started, UTC)
    opponent, standing = report.players[1 - facts.seat], record.counting(report.match, facts.seat)
    if as_json:
        own = {"seat": facts.seat, "opponent": opponent, "started": started.isoformat()}
        more = {"journal": str(path), "record": asdict(standing) if standing else None}
        emit({**json_fields(facts.log_path, report), **own, "running": running, **more})
        return
    state = "being played" if running else _state(report, facts.seat)
    if facts.rolled_back:
        state = "an old copy, which cannot be resumed"
    when = f"{started.astimezone():%Y-%m-%d %H:%M}"
    say(f"{path.stem[:SHORT_ID]}  {when}  {report.game} against {opponent}: {state}")
    say(f"  {facts.log_path}")
    if report.verdict is not Verdict.UNFINISHED and not standing:
        warn(f"  Match {path.stem[:SHORT_ID]} is not in your record: no log proves it.")


def _state(report: Report, seat: int) -> str:
    if report.verdict is Verdict.UNFINISHED:
        return f"unfinished, {'your' if seat in report.waiting_for else 'their'} turn"
    result = "drawn" if report.winner is None else "won" if report.winner == seat else "lost"
    if report.verdict is Verdict.FOUL:
        return f"{result}, with a foul"
    return result if report.countersigned else f"{result}, not countersigned"


def _show_record(record: Standings, as_json: bool) -> None:
    if as_json:
        for standing in record.rows:
            emit(asdict(standing))
        return
    for practice, title in ((False, "Your record"), (True, "Your record in practice")):
        if rows := [f"  {each.text}" for each in record.rows if each.practice == practice]:
            say("\n".join(["", f"{title}, from verified logs:", *rows]))
