"""Finds the log of a saved match, and writes it again if no file has all that its journal does."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from facedown.cli.logs.verdict_cache import KnownVerdicts
from facedown.cli.terminal.output import warn
from facedown.p2p.storage.home import Home, files_in, is_log_name
from facedown.p2p.storage.journal import SHORT_ID
from facedown.p2p.storage.match_info import MatchInfo
from facedown.p2p.storage.saved_match import is_running, rebuild_log
from facedown.protocol.verify.verifier import Report, Verdict


@dataclass(frozen=True)
class SavedLog:
    path: Path
    report: Report
    fault: str | None = None  # why there is no such file, though the report is on the whole log


def saved_log(known: KnownVerdicts, journal: Path, info: MatchInfo) -> SavedLog:
    """Raises UserError if the journal is needed and cannot be read."""
    for path in _likely_logs(journal, info):
        report = known.on_log(path)
        if report and _is_enough(report, known, journal, info):
            return SavedLog(path, report)
    log = rebuild_log(journal)
    report = known.verify(log.data)
    if not log.is_written:
        return SavedLog(log.path, report, f"Cannot write {log.path} ({log.fault}).")
    where = "." if log.path == info.log_path else f" as {log.path}"
    warn(
        f"The log of match {journal.stem[:SHORT_ID]} was missing from {info.log_path}, or was not "
        f"whole. It has been written again{where}"
    )
    return SavedLog(log.path, report)


def _likely_logs(journal: Path, info: MatchInfo) -> Iterator[Path]:
    yield info.log_path
    for folder in (info.root / "logs", info.root):
        yield from files_in(folder, lambda name: journal.stem in name and is_log_name(name))


def _is_enough(log: Report, known: KnownVerdicts, journal: Path, info: MatchInfo) -> bool:
    """A log can be ahead of its journal, if that is an old copy."""
    if (log.match or "")[:SHORT_ID] != journal.stem[:SHORT_ID]:
        return False
    if (info.settled and log.countersigned) or is_running(Home(info.root), journal):
        return True  # with no need to replay the journal
    own = known.on_journal(journal)
    if own.verdict is not Verdict.UNFINISHED and log.winner != own.winner:
        return False  # it may be the opponent's own version
    if _progress(log) == _progress(own):
        return log.offender == own.offender
    return _progress(log) > _progress(own)


def _progress(report: Report) -> tuple[int, ...]:
    if report.verdict is Verdict.UNFINISHED:
        return 0, report.steps, -len(report.waiting_for)
    return 1, report.verdict is Verdict.FOUL, report.countersigned
