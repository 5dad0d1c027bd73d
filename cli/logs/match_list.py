"""`facedown matches`: every match that this home holds, and the record that their logs prove."""

import math
import time
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import asdict
from datetime import UTC, datetime
from pathlib import Path
from typing import TYPE_CHECKING

from facedown.cli.logs.player_record import PlayerRecord
from facedown.cli.logs.saved_logs import SavedLog, saved_log
from facedown.cli.logs.verdict_cache import KnownVerdicts
from facedown.cli.logs.verdicts import json_fields
from facedown.cli.logs.verify.findings import verified_together
from facedown.cli.logs.whose_move import at_arbiters, in_words
from facedown.cli.terminal.output import emit, say, warn
from facedown.p2p.errors import DamagedJournal, UserError, damaged
from facedown.p2p.storage.home import Home, files_in, is_log_name
from facedown.p2p.storage.journal import DISCARDED, SHORT_ID, journals
from facedown.p2p.storage.match_info import MatchInfo, match_info_in
from facedown.p2p.storage.saved_match import is_running, write_arbiters_log
from facedown.protocol.safe_text import printable
from facedown.protocol.verify.verifier import Report, Verdict

if TYPE_CHECKING:
    from facedown.p2p.start.ask_arbiter import AtArbiter

_QUIET_SECONDS = 3


def list_matches(as_json: bool, only_record: bool) -> None:
    home = Home.default()
    known, wait = KnownVerdicts(home), _Wait()
    found = {path: _read(known, path) for path in wait.over(journals(home))}
    logs = [each[1] for each in found.values() if not isinstance(each, UserError)]
    seen = {log.path for log in logs}
    others = [path for path in files_in(home.root / "logs", is_log_name)[::-1] if path not in seen]
    logs += filter(None, (_discarded(known, path) for path in wait.over(journals(home, DISCARDED))))
    logs += [SavedLog(path, it) for path in wait.over(others) if (it := known.on_log(path))]
    record = PlayerRecord(home, _compared(logs))
    if only_record:
        _show_record(record, as_json)
        if not record.rows and not as_json:
            say("No finished match has a log that verifies yet.")
        return
    if not found and not as_json:
        say("No matches yet. Try `facedown practice battlecon`.")
    read = {path: each for path, each in found.items() if not isinstance(each, UserError)}
    asked = at_arbiters(
        {
            path: info
            for path, (info, log) in read.items()
            if log.report.verdict is Verdict.UNFINISHED
        }
    )
    for path, each in found.items():
        if isinstance(each, UserError):
            _show_error(path, each, as_json)
        else:
            _show_match(path, *each, record, asked.get(path), as_json)
    if not as_json:
        _show_record(record, as_json)
    known.forget_unused()


class _Wait:
    """Says once why the list is slow to come."""

    def __init__(self) -> None:
        self._tell_at = time.monotonic() + _QUIET_SECONDS

    def over(self, paths: Iterable[Path]) -> Iterator[Path]:
        for path in paths:
            if time.monotonic() > self._tell_at:
                self._tell_at = math.inf
                warn("Verifying your logs. Each is checked once, so this is quick next time.")
            yield path


def _compared(logs: list[SavedLog]) -> Iterator[Report]:
    """Copies of a match that could overrule each other are judged together, as `verify` does."""
    copies: dict[str | None, list[SavedLog]] = defaultdict(list)
    for log in logs:
        # Even an unfinished copy can make a forfeit void.
        if log.report.verdict in (Verdict.VALID, Verdict.FOUL) or log.report.arbiter:
            copies[log.report.match].append(log)
    for group in copies.values():
        is_disputed = len({log.report.winner for log in group}) > 1
        is_disputed |= len(group) > 1 and any(log.report.forfeit is not None for log in group)
        together = verified_together(log.path for log in group) if is_disputed else {}
        yield from (together.get(log.path, log.report) for log in group)


def _discarded(known: KnownVerdicts, journal: Path) -> SavedLog | None:
    """Its result still counts. If it has none, a deleted log can stay deleted."""
    with suppress(UserError):
        info = match_info_in(journal)
        if known.on_journal(journal).verdict is Verdict.UNFINISHED:
            report = known.on_log(info.log_path)
            return SavedLog(info.log_path, report) if report else None
        return saved_log(known, journal, info)
    return None


def _read(known: KnownVerdicts, path: Path) -> tuple[MatchInfo, SavedLog] | UserError:
    try:
        info = match_info_in(path)
        log = saved_log(known, path, info)
        if (copy := write_arbiters_log(info)) and (report := known.on_log(copy)):
            return info, SavedLog(copy, report)
        return info, log
    except UserError as error:
        return error


def _show_error(path: Path, error: UserError, as_json: bool) -> None:
    warn(str(error))
    if as_json and isinstance(error, DamagedJournal):
        report = Report(Verdict.DAMAGED, printable(str(error)))
        own = dict.fromkeys(("seat", "opponent", "started", "record"))
        emit({**json_fields(path, report), **own, "running": False, "journal": str(path)})


def _show_match(
    path: Path,
    info: MatchInfo,
    log: SavedLog,
    record: PlayerRecord,
    asked: "AtArbiter | None",
    as_json: bool,
) -> None:
    report, running = log.report, is_running(Home(info.root), path)
    if log.fault:
        warn(log.fault)
    started = datetime.fromtimestamp(info.started, UTC)
    if not report.players:  # the journal holds what does not verify
        _show_error(path, damaged(path), as_json)
        return
    opponent, standing = report.players[1 - info.seat], record.counting(report.match, info.seat)
    if as_json:
        own = {"seat": info.seat, "opponent": opponent, "started": started.isoformat()}
        more: dict[str, object] = {
            "journal": str(path),
            "record": asdict(standing) if standing else None,
        }
        if info.arbiter:
            more |= {"at_arbiter": asdict(asked) if asked else None}
        emit({**json_fields(log.path, report), **own, "running": running, **more})
        return
    state = "being played" if running else _state(report, info.seat)
    if asked:
        state = f"unfinished, {in_words(asked)}"
    if info.rolled_back:
        state = "an old copy, which cannot be resumed"
    when = f"{started.astimezone():%Y-%m-%d %H:%M}"
    say(f"{path.stem[:SHORT_ID]}  {when}  {report.game} against {opponent}: {state}")
    say(f"  {log.path}")
    if report.verdict is not Verdict.UNFINISHED and not standing:
        warn(f"  Match {path.stem[:SHORT_ID]} is not in your record: no log proves it.")


def _state(report: Report, seat: int) -> str:
    if report.verdict is Verdict.UNFINISHED:
        return f"unfinished, {'your' if seat in report.waiting_for else 'their'} turn"
    result = "drawn" if report.winner is None else "won" if report.winner == seat else "lost"
    if report.verdict is Verdict.FOUL:
        return f"{result}, with a foul"
    if report.forfeit is not None:
        return f"{result} by forfeit"
    return result if report.countersigned else f"{result}, not countersigned"


def _show_record(record: PlayerRecord, as_json: bool) -> None:
    if as_json:
        for standing in record.rows:
            emit(asdict(standing))
        return
    for practice, title in ((False, "Your record"), (True, "Your record in practice")):
        if rows := [f"  {each.text}" for each in record.rows if each.practice == practice]:
            say("\n".join(["", f"{title}, from verified logs:", *rows]))
