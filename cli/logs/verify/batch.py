"""Finds the logs, has them checked, compares copies, and reports in the order given."""

import os
from collections import Counter, defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from facedown.cli.cores import cores
from facedown.cli.logs.verdicts import describe, json_fields, worst_exit_code
from facedown.cli.logs.verify.findings import Finding, compare, inspect, is_stream
from facedown.cli.terminal.output import emit, say, warn
from facedown.cli.terminal.progress import progress
from facedown.cli.terminal.signals import unwinding
from facedown.cli.workers import Workers
from facedown.engines.wording import counted
from facedown.p2p.errors import UserError, writing
from facedown.p2p.storage.home import LOG_SUFFIX, is_file, is_log_name
from facedown.protocol.safe_text import display_names, printable
from facedown.protocol.verify.verifier import Report, Verdict

# Bytes of logs. Fewer are checked in about the time that workers take to start.
WORTH_WORKERS = 10**6
_CHANGED = "{} changed during the run, so it was not compared with its copies: verify again."


class Batch:
    def __init__(self, given: Sequence[Path]) -> None:
        self.errors: list[str] = []
        self.named = {path for path in given if not path.is_dir()}
        self.paths = [log for p in given for log in ([p] if p in self.named else self._logs_in(p))]
        self.found: dict[Path, Finding] = {}
        self.proofs: list[bytes] = []

    def _logs_in(self, top: Path) -> list[Path]:
        def refused(error: OSError) -> None:
            self.errors.append(f"Cannot look in {error.filename} ({error.strerror}).")

        logs = sorted(
            path
            for folder, _, names in os.walk(top, onerror=refused)
            for path in (Path(folder, name) for name in names if is_log_name(name))
            if _is_there_to_read(path)
        )
        if not logs:
            self.errors.append(f"{top} holds no {LOG_SUFFIX} file: name any other log itself.")
        return logs

    def check(self) -> None:
        paths = list(dict.fromkeys(self.paths))
        amended: dict[bytes, Report] = {}
        with Workers(workers_for(paths)) as workers:
            with progress("Verifying", workers.map(inspect, paths), len(paths)) as results:
                for path, result in zip(paths, results, strict=True):
                    if isinstance(result, UserError):
                        self.errors.append(str(result))
                    else:
                        self.found[path] = result
            groups = self._copies()
            with progress("Comparing copies", workers.map(compare, groups), len(groups)) as all_:
                for comparison in all_:
                    amended |= comparison.amended
                    self.errors += [_CHANGED.format(path) for path in comparison.lost]
                    if comparison.proof and len(self.proofs) < 2:
                        self.proofs.append(comparison.proof)
        for path, each in self.found.items():
            self.found[path] = replace(each, report=amended.get(each.contents, each.report))

    def _copies(self) -> list[dict[Path, Finding]]:
        """For each match whose copies could prove something, one of each that differs."""
        matches: dict[bytes, list[Path]] = defaultdict(list)
        for path, each in self.found.items():
            if each.match:
                matches[each.match].append(path)
        groups = []
        for paths in matches.values():
            distinct = {self.found[path].contents: path for path in paths}.values()
            is_foul = self.found[paths[0]].report.verdict is Verdict.FOUL
            if len(distinct) > 1 or (is_foul and len(paths) > 1):
                groups.append({path: self.found[path] for path in distinct})
        return groups

    def report(self, as_json: bool) -> None:
        for path in filter(self.found.__contains__, self.paths):
            report = self.found[path].report
            if as_json:
                emit(json_fields(path, report))
            elif path in self.named or report.verdict is not Verdict.VALID:
                say(describe(path, report))
            else:  # in a folder, only what went wrong is told at length
                players = " against ".join(display_names(*report.players))
                say(f"{printable(str(path))}: {report.verdict}\n  {players}. {report.reason}")

    def summary(self) -> str:
        verdicts = Counter(each.report.verdict for each in self.found.values())
        matches = len({each.match for each in self.found.values()} - {None})
        logs = counted(len(self.found), "log")
        counts = ", ".join(f"{verdicts[each]:,} {each}" for each in Verdict if verdicts[each])
        return f"Checked {logs} of {counted(matches, 'match')}: {counts}."


def _is_there_to_read(path: Path) -> bool:
    if os.path.islink(path) and not is_file(path):  # noqa: PTH114
        warn(f"{path} is a link that leads to no file, so it is passed over.")
        return False
    return not is_stream(path)  # which would block


def workers_for(paths: Sequence[Path]) -> int:
    size = 0
    for path in paths:
        if is_stream(path) or path.parts[1:2] in [("dev",), ("proc",)]:
            return 1  # a pipe or a descriptor, which only this process can open
        with suppress(OSError):
            size += path.stat().st_size
    return min(cores(), len(paths)) if size >= WORTH_WORKERS and len(paths) > 2 else 1


@unwinding()
def verify_files(paths: Sequence[Path], evidence: Path | None, as_json: bool) -> int:
    batch = Batch(paths)
    try:
        batch.check()
    except KeyboardInterrupt:
        if not batch.found:
            raise
        batch.report(as_json)
        stopped = f"Stopped at {len(batch.found):,} of {len(batch.paths):,} logs"
        raise UserError(f"{batch.summary()}\n{stopped}, with no copies compared.") from None
    batch.report(as_json)
    if len(batch.found) > 1 or batch.found.keys() - batch.named:
        (warn if as_json else say)(batch.summary())  # JSON has one object for each log, and no more
    if evidence:
        _write_evidence(evidence, batch.proofs)
    if batch.errors:
        raise UserError("\n".join(batch.errors))
    return worst_exit_code(each.report.verdict for each in batch.found.values())


def _write_evidence(path: Path, proofs: list[bytes]) -> None:
    if not proofs:
        warn(f"{path} was not written: no two of these logs hold two histories of one match.")
        return
    if path.exists():
        raise UserError(
            f"{path} already exists and is left as it is: give --evidence another name."
        )
    with writing(path), path.open("xb") as file:
        file.write(proofs[0])
    if len(proofs) > 1:
        warn(f"{path} proves only the first such match: verify each of the others by itself.")
