"""The work on one log, or on the copies of one match. It may be done in another process."""

import hashlib
import stat
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from facedown.cli.logs.verdicts import examine_file
from facedown.p2p.errors import UserError
from facedown.protocol.referee import Referee
from facedown.protocol.safe_text import display_names
from facedown.protocol.verify.compare_copies import (
    discard_forfeits,
    ends_too_late,
    is_overruled,
    ruling,
    two_histories,
)
from facedown.protocol.verify.verifier import Report, Verdict, report_on

if TYPE_CHECKING:
    from facedown.protocol.league.seating import GameLog

OVERRULED = "Another copy of this match overrules this one's ending."


@dataclass(frozen=True, slots=True)
class Finding:
    report: Report
    match: bytes | None  # even of a damaged log, whose sound part still counts as a copy
    contents: bytes  # a hash, so that equal copies need no comparing
    # Files are read again, so that memory holds one match at a time. A pipe cannot be.
    held: Referee | None
    league_game: "GameLog | None" = None


class Comparison(NamedTuple):
    amended: dict[bytes, Report]  # by the hash of a copy's contents
    proof: bytes | None  # a log that proves two histories
    lost: list[Path]  # copies that could not be read again


def is_stream(path: Path) -> bool:
    """A pipe or a device. Of a path that cannot be looked at, reading will say what is wrong."""
    try:
        return not stat.S_ISREG(path.stat().st_mode)
    except OSError:
        return False


def inspect(path: Path) -> Finding | UserError:
    contents = hashlib.sha256()
    try:
        report, referee = examine_file(path, contents.update)
    except UserError as error:
        return error
    match = referee.header.match if referee else None
    game = None
    if referee and referee.header.terms.league:
        from facedown.protocol.league.seating import GameLog

        game = GameLog.of(referee)
    return Finding(report, match, contents.digest(), referee if is_stream(path) else None, game)


def _read_again(path: Path, finding: Finding) -> Referee | None:
    with suppress(UserError):
        copy = finding.held or examine_file(path)[1]
        if copy and copy.header.match == finding.match:
            return copy
    return None


def _own_journals(copies: list[Referee]) -> list[Referee]:
    """A resignation or a forfeit takes records out of a log. If we played, our journal has them."""
    if two_histories(copies) or not any(copy.resignation or copy.forfeit for copy in copies):
        return []
    from facedown.p2p.storage.home import Home
    from facedown.p2p.storage.journal import journals_of
    from facedown.p2p.storage.saved_match import peek  # slow, and seldom needed

    match, journals = copies[0].header.match, []
    with suppress(UserError, RuntimeError):  # verifying needs no home, or even a name for one
        for path in journals_of(Home.default(), match):
            with suppress(UserError):
                journals.append(peek(path)[1])
    return [each for each in journals if each.header.match == match]


def compare(found: Mapping[Path, Finding]) -> Comparison:
    read = {path: _read_again(path, each) for path, each in found.items()}
    copies = [(found[path], copy) for path, copy in read.items() if copy]
    lost = [path for path, copy in read.items() if not copy]
    if not copies:
        return Comparison({}, None, lost)
    logs = [copy for _, copy in copies]
    witnesses = [*logs, *_own_journals(logs)]
    proof, amended = two_histories(witnesses), {}
    for each, copy in copies:
        amended[each.contents] = report_on(copy) if proof and copy.receive(proof) else each.report
    undone = discard_forfeits(witnesses)
    best = ruling(logs)
    for each, copy in copies:
        if (report := amended[each.contents]).verdict is Verdict.DAMAGED:
            continue
        if copy in undone or is_overruled(copy, best):
            report = report_on(best if best.result else copy)
            amended[each.contents] = replace(report, reason=f"{OVERRULED} {report.reason}")
        elif copy.foul and best.result and ends_too_late(copy, best):
            # The foul stands, but not the ending that it follows.
            names = display_names(*report.players)
            reason = f"{names[copy.foul.seat]} fouled. {OVERRULED} {best.result.text(names)}"
            amended[each.contents] = replace(report, reason=reason, winner=best.result.winner)
    return Comparison(amended, best.header.format.file(best.records()) if proof else None, lost)


def verified_together(paths: Iterable[Path]) -> dict[Path, Report]:
    """The report on each copy of one match that can be read, beside the others."""
    found = {path: each for path in paths if isinstance(each := inspect(path), Finding)}
    amended = compare(found).amended
    return {path: amended.get(each.contents, each.report) for path, each in found.items()}
