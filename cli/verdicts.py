"""`facedown verify`: log files in, verdicts and an exit code out."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path

from facedown.cli.output import emit, say
from facedown.p2p.errors import Trouble, writing
from facedown.protocol.logfile import PREAMBLE, framed
from facedown.protocol.referee import Referee
from facedown.protocol.text import fingerprint, printable
from facedown.protocol.verifier import Report, Verdict, examine, report_on, two_histories

EXIT_CODES = {
    Verdict.VALID: 0,
    Verdict.FOUL: 1,
    Verdict.UNFINISHED: 3,
    Verdict.DAMAGED: 4,
    Verdict.UNSUPPORTED: 5,
}


def examine_file(path: Path) -> tuple[Report, Referee | None]:
    try:
        with path.open("rb") as file:
            return examine(file.read)
    except OSError as error:
        raise Trouble(f"Cannot read {path} ({error.strerror}).") from None


def json_fields(path: Path, report: Report) -> dict[str, object]:
    return {"file": str(path), **asdict(report)}


def describe(path: Path, report: Report) -> str:
    lines = [f"{printable(str(path))}: {report.verdict}", f"  {report.reason}"]
    if report.match:
        signed = "both signed the result" if report.countersigned else "not countersigned"
        lines.append(f"  {report.game} match {report.match[:12]}, {report.steps} steps, {signed}.")
    for seat, (name, key) in enumerate(zip(report.players, report.keys, strict=True)):
        proof = f"key {fingerprint(key)}" if key else "who has signed nothing of this match"
        lines.append(f"  Seat {seat}: {name}, {proof}")
    return "\n".join(lines)


def verify_files(paths: Sequence[Path], evidence: Path | None, as_json: bool) -> int:
    reports: dict[Path, Report] = {}
    copies: dict[bytes, list[Path]] = defaultdict(list)
    for path in dict.fromkeys(paths):
        reports[path], referee = examine_file(path)
        if referee:
            copies[referee.header.match].append(path)
    convicted = [
        referee for group in copies.values() if len(group) > 1
        for referee in _compare(group, reports)
    ]  # fmt: skip
    for path in paths:
        if as_json:
            emit(json_fields(path, reports[path]))
        else:
            say(describe(path, reports[path]))
    if evidence and convicted:
        with writing(evidence), evidence.open("xb") as file:
            file.write(PREAMBLE + framed(convicted[0].records()))
    return EXIT_CODES[max((r.verdict for r in reports.values()), key=list(Verdict).index)]


def _compare(paths: list[Path], reports: dict[Path, Report]) -> list[Referee]:
    """Amend the reports on copies of one match if they hold two histories. Returns one of those."""
    # Read again, so that memory holds one match's copies and not every log's.
    referees = {path: referee for path in paths if (referee := examine_file(path)[1])}
    proof = two_histories(referees.values())
    convicted = [referee for referee in referees.values() if proof and referee.receive(proof)]
    for path, referee in referees.items():
        if referee in convicted:
            reports[path] = report_on(referee)
    return convicted[:1]
