"""`facedown verify`: log files in, verdicts and an exit code out."""

import shutil
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import asdict, replace
from fractions import Fraction
from pathlib import Path

from facedown.cli.output import emit, say, warn
from facedown.cli.styled import flowed, plain
from facedown.engines.game import OpenedDeck
from facedown.engines.muster.checker import power_text
from facedown.p2p.errors import Trouble, writing
from facedown.protocol.copies import is_overruled, ruling, two_histories
from facedown.protocol.logfile import PREAMBLE, framed
from facedown.protocol.referee import Referee
from facedown.protocol.text import fingerprint, printable
from facedown.protocol.verifier import Report, Verdict, examine, report_on

EXIT_CODES = {
    Verdict.VALID: 0,
    Verdict.FOUL: 1,
    Verdict.UNFINISHED: 3,
    Verdict.DAMAGED: 4,
    Verdict.UNSUPPORTED: 5,
}
OVERRULED = "Another copy of this match overrules this one's ending."


def examine_file(path: Path) -> tuple[Report, Referee | None]:
    try:
        with path.open("rb") as file:
            return examine(file.read)
    except OSError as error:
        message = f"Cannot read {path} ({error.strerror}): check the path and its permissions."
        raise Trouble(message) from None


def json_fields(path: Path, report: Report) -> dict[str, object]:
    fields = {"file": str(path), **asdict(report)}
    return {key: value for key, value in fields.items() if key != "decks" or value}


def describe(path: Path, report: Report) -> str:
    lines = [f"{printable(str(path))}: {report.verdict}", f"  {report.reason}"]
    if report.match:
        signed = "both signed the result" if report.countersigned else "not countersigned"
        steps = f"{report.steps} step{'s' * (report.steps != 1)}"
        lines.append(f"  {report.game} match {report.match[:12]}, {steps}, {signed}.")
    for seat, (name, key) in enumerate(zip(report.players, report.keys, strict=True)):
        proof = f"key {fingerprint(key)}" if key else "who has signed nothing of this match"
        # A name can pass for the other player's, so blame is tied to the seat and key too.
        blame = ", the offender" if seat == report.offender else ""
        lines.append(f"  Seat {seat}: {name}, {proof}{blame}")
    for seat, deck in enumerate(report.decks):
        lines += ["", *_describe_deck(seat, deck)]
    if report.decks:  # last, where two long lists do not push it out of view
        lines.append("")
    for name, deck in zip(report.players, report.decks, strict=False):
        lines.append(f"  Deck Power of {name}: {power_text(Fraction(deck['exact_power']))}")
    return "\n".join(lines)


def _describe_deck(seat: int, deck: OpenedDeck) -> list[str]:
    title = f', "{name}"' if (name := deck["name"]) else ""
    lines = [f"  Seat {seat}'s deck{title}:"]
    for group, cards in deck["groups"].items():
        rows = flowed(cards, ",", shutil.get_terminal_size().columns - 6)
        lines += [f"    {group}:", *(f"      {plain(row)}" for row in rows)]
    return lines


def verify_files(paths: Sequence[Path], evidence: Path | None, as_json: bool) -> int:
    reports: dict[Path, Report] = {}
    matches: dict[bytes, dict[Path, Referee | None]] = defaultdict(dict)
    for path in dict.fromkeys(paths):
        reports[path], referee = examine_file(path)
        if referee:
            # Files are read again, so that memory holds one match at a time. A pipe cannot be.
            matches[referee.header.match][path] = None if path.is_file() else referee
    proofs = [
        proof
        for copies in matches.values()
        if len(copies) > 1 and (proof := _compare(copies, reports))
    ]
    for path in paths:
        if as_json:
            emit(json_fields(path, reports[path]))
        else:
            say(describe(path, reports[path]))
    if evidence:
        _write_evidence(evidence, proofs)
    return EXIT_CODES[max((r.verdict for r in reports.values()), key=list(Verdict).index)]


def _compare(held: dict[Path, Referee | None], reports: dict[Path, Report]) -> bytes | None:
    """Amend the reports on copies of one match. Returns a log that proves any two histories."""
    copies = {path: copy for path in held if (copy := held[path] or examine_file(path)[1])}
    if not copies:
        return None
    proof = two_histories(list(copies.values()))
    for path, copy in copies.items():
        if proof and copy.receive(proof):
            reports[path] = report_on(copy)
    best = ruling(list(copies.values()))
    for path, copy in copies.items():
        if is_overruled(copy, best) and reports[path].verdict is not Verdict.DAMAGED:
            report = report_on(best)
            reports[path] = replace(report, reason=f"{OVERRULED} {report.reason}")
    return PREAMBLE + framed(best.records()) if proof else None


def _write_evidence(path: Path, proofs: list[bytes]) -> None:
    if not proofs:
        warn(f"{path} was not written: no two of these logs hold two histories of one match.")
        return
    if path.exists():
        raise Trouble(f"{path} already exists and is left as it is: give --evidence another name.")
    with writing(path), path.open("xb") as file:
        file.write(proofs[0])
    if len(proofs) > 1:
        warn(f"{path} proves only the first such match: verify each of the others by itself.")
