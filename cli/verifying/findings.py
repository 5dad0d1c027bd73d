"""The work on one log, or on the copies of one match. It may be done in another process."""

import hashlib
import stat
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from facedown.cli.verdicts import examine_file
from facedown.p2p.errors import Trouble
from facedown.protocol.copies import is_overruled, ruling, two_histories
from facedown.protocol.referee import Referee
from facedown.protocol.verifier import Report, Verdict, report_on

OVERRULED = "Another copy of this match overrules this one's ending."


@dataclass(frozen=True, slots=True)
class Finding:
    report: Report
    match: bytes | None  # even of a damaged log, whose sound part still counts as a copy
    contents: bytes  # a hash, so that equal copies need no comparing
    # Files are read again, so that memory holds one match at a time. A pipe cannot be.
    held: Referee | None


@dataclass(frozen=True)
class Comparison:
    amended: dict[bytes, Report]  # by the hash of a copy's contents
    proof: bytes | None  # a log that proves two histories
    lost: list[Path]  # copies that could not be read again


def is_stream(path: Path) -> bool:
    """A pipe or a device. Of a path that cannot be looked at, reading will say what is wrong."""
    try:
        return not stat.S_ISREG(path.stat().st_mode)
    except OSError:
        return False


def inspect(path: Path) -> Finding | Trouble:
    contents = hashlib.sha256()
    try:
        report, referee = examine_file(path, contents.update)
    except Trouble as trouble:
        return trouble
    match = referee.header.match if referee else None
    return Finding(report, match, contents.digest(), referee if is_stream(path) else None)


def _read_again(path: Path, finding: Finding) -> Referee | None:
    with suppress(Trouble):
        copy = finding.held or examine_file(path)[1]
        if copy and copy.header.match == finding.match:
            return copy
    return None


def compare(found: Mapping[Path, Finding]) -> Comparison:
    read = {path: _read_again(path, each) for path, each in found.items()}
    copies = [(found[path], copy) for path, copy in read.items() if copy]
    lost = [path for path, copy in read.items() if not copy]
    if not copies:
        return Comparison({}, None, lost)
    proof, amended = two_histories([copy for _, copy in copies]), {}
    for each, copy in copies:
        amended[each.contents] = report_on(copy) if proof and copy.receive(proof) else each.report
    best = ruling([copy for _, copy in copies])
    for each, copy in copies:
        if is_overruled(copy, best) and amended[each.contents].verdict is not Verdict.DAMAGED:
            report = report_on(best)
            amended[each.contents] = replace(report, reason=f"{OVERRULED} {report.reason}")
    return Comparison(amended, best.header.format.file(best.records()) if proof else None, lost)
