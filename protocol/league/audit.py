"""Holds a league's file against its games' logs, and against other copies of the file."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from facedown.engines.game import Unsupported
from facedown.engines.wording import counted, quoted
from facedown.protocol.errors import Malformed
from facedown.protocol.league.events import How, Place, Result
from facedown.protocol.league.file_format import Key, LeagueRecord
from facedown.protocol.league.names import look_of
from facedown.protocol.league.seating import GameLog
from facedown.protocol.league.state import League, Refused
from facedown.protocol.league.tables import Table
from facedown.protocol.safe_text import fingerprint
from facedown.protocol.verify.verifier import Report, Verdict


class LeagueVerdict(StrEnum):
    """From best to worst."""

    VALID = "valid"
    UNFINISHED = "unfinished"
    UNSUPPORTED = "unsupported"
    DAMAGED = "damaged"  # something is missing, altered or out of place, by anyone's hand
    DISPUTED = "disputed"  # signatures contradict the organiser's


class Problem(NamedTuple):
    verdict: LeagueVerdict
    text: str


@dataclass(frozen=True)
class CheckedLog:
    name: str
    report: Report  # beside the other copies of its match
    match: bytes | None
    game: GameLog | None

    @property
    def is_sound(self) -> bool:
        return self.report.verdict not in (Verdict.DAMAGED, Verdict.UNSUPPORTED)


def file_problem(name: str, sound: int, fault: Exception) -> Problem:
    """For a file of which only that many records are sound."""
    if isinstance(fault, Unsupported):
        return Problem(LeagueVerdict.UNSUPPORTED, f"{name} needs a newer facedown: {fault}.")
    where = f" at record {sound + 1}" if sound else ""
    if isinstance(fault, Refused):
        text = f"The organiser has signed something false in {name}{where}: {fault}."
        return Problem(LeagueVerdict.DISPUTED, text)
    return Problem(LeagueVerdict.DAMAGED, f"{name} is altered or cut short{where}: {fault}.")


class Audit:
    def __init__(self, league: League) -> None:
        self.league = league
        self.problems: list[Problem] = []
        self.notes: list[str] = []  # what a reader should know, but which changes no standing

    def _damaged(self, text: str) -> None:
        self.problems.append(Problem(LeagueVerdict.DAMAGED, text))

    def _against(
        self, table: Table, text: str, verdict: LeagueVerdict = LeagueVerdict.DISPUTED
    ) -> None:
        """A table with a ruling rests on the organiser's word, and on none of its logs."""
        if table.rulings:
            self.notes.append(f"{text} A ruling has decided {table}.")
        else:
            needs = " It needs a ruling." * (verdict is LeagueVerdict.DISPUTED)
            self.problems.append(Problem(verdict, text + needs))

    def check_entries(self) -> None:
        entries = self.league.players.values()
        looks = Counter(look_of(each.name) for each in entries)
        if alike := [each for each in entries if looks[look_of(each.name)] > 1]:
            names = ", ".join(f"{quoted(e.name)} ({fingerprint(e.key.hex())})" for e in alike)
            self.notes.append(f"These names look alike, so tell them apart by key: {names}.")
        if gone := self.league.entries - len(entries):
            left_out = counted(gone, "entry")
            self.notes.append(f"The standings leave out {left_out}, dropped before being paired.")

    def check_decks(self, logs: Iterable[CheckedLog]) -> None:
        """A player can be ranked on byes, no-shows and games that ended during set-up."""
        league = self.league
        proved = {
            key
            for log in logs
            if log.game
            for key, did in zip(
                log.game.seating.game.keys, log.report.fingerprints_proved, strict=False
            )
            if did
        }
        ranked = (key for key in league.players if any(league.matches_of(key)))
        names = [quoted(league.name_of(key)) for key in ranked if key not in proved]
        if names and league.rules.has_fingerprints:
            self.notes.append(f"No game proves the deck of {' or '.join(names)}.")

    def check_copy(self, name: str, records: Iterable[bytes]) -> None:
        """Another copy of the file, which may stop anywhere."""
        league = self.league
        try:
            found = map(LeagueRecord.decode, records)
            if not (new := next((each for each in found if each.hash not in league.numbers), None)):
                return
            if not new.is_signed_by(league.rules.key):
                raise Malformed("the organiser's signature is wrong")
            if (before := league.numbers.get(new.opened()[0])) is None:
                raise Malformed("a record is missing")
        except (Malformed, Unsupported) as fault:
            self._damaged(f"{name} is another league's file, or was altered: {fault}.")
            return
        if before < len(league.records):
            text = f"The organiser has signed two versions of the file: {name} differs from the "
            text += f"folder's at record {before + 1}."
            self.problems.append(Problem(LeagueVerdict.DISPUTED, text))
        else:
            self._damaged(f"The folder's file stops at record {before}, but {name} goes on.")

    def check_results(self, filed: Mapping[Place, CheckedLog]) -> None:
        """`filed` has whichever log the folder holds under each game's name."""
        for table in self.league.all_tables:
            for result, match in zip(table.results, table.matches, strict=False):
                self._check_result(table, result, match, filed.get(result.place))

    def _check_result(
        self, table: Table, result: Result, match: bytes, log: CheckedLog | None
    ) -> None:
        place = result.place
        if not log:
            self._against(table, f"The log of {place} is left out.", LeagueVerdict.DAMAGED)
        elif not log.is_sound and log.match in (None, match):
            pass  # which `check_log` reports. Another match's might be excused by a ruling
        elif log.match != match or not log.game:
            other = self.league.admitted.get(log.match or b"") or "another match"
            text = f"{log.name} should be the log of {place}, but is that of {other}."
            self._against(table, text, LeagueVerdict.DAMAGED)
        elif not log.game.result:
            text = f"{log.name} stops before the result that is recorded for {place}."
            self._against(table, text, LeagueVerdict.DAMAGED)
        elif log.game.result != result and self._winner(log.report, table, place) == result.winner:
            # Another winner is reported by `check_log`, as it is for any copy.
            self._against(table, f"{log.name} does not have the ending recorded for {place}.")

    def check_log(self, log: CheckedLog) -> None:
        league = self.league
        admitted = league.admitted.get(log.match or b"")
        table = admitted and league.table(admitted.round, admitted.table)
        if not log.is_sound:
            text = f"{log.name} is {log.report.verdict}. {log.report.reason}"
            verdict = LeagueVerdict(log.report.verdict.value)
            if table:
                self._against(table, text, verdict)
            else:
                self.problems.append(Problem(verdict, text))
            return
        try:
            place = league.place_for(log.game.seating if log.game else None)
            if admitted and admitted != place:
                raise Refused(f"the match was played as {place}")
        except Refused as reason:
            if table:
                self._against(table, f"{log.name} was admitted as {admitted}, but {reason}.")
            else:
                self._damaged(f"{log.name} is no game of this league: {reason}.")
            return
        table = league.table(place.round, place.table)
        if not admitted:
            self._check_unadmitted(log, table, place)
        elif recorded := table.results[place.game - 1 : place.game]:
            self._check_evidence(log, table, recorded[0])
        else:
            self._check_unrecorded(log, table, place)

    def _check_unadmitted(self, log: CheckedLog, table: Table, place: Place) -> None:
        if None in log.report.keys:  # anyone can answer a hello, and a connection can drop
            self.notes.append(f"{log.name} is a try at {place} that never began.")
        elif place.game <= len(table.matches):
            text = f"{log.name} shows that {place} was played twice: the file admits another match."
            self._against(table, text)
        else:
            self._against(table, f"{log.name} is a match for {place} that the file leaves out.")

    def _check_evidence(self, log: CheckedLog, table: Table, result: Result) -> None:
        report, own = log.report, log.game and log.game.result
        if report.verdict is Verdict.UNFINISHED and not own:
            return  # an earlier copy
        winner = self._winner(report, table, result.place)
        is_new_foul = report.verdict is Verdict.FOUL and result.how is not How.FOUL
        text = f"The file records {self._told(result)} in {result.place}, but {log.name} "
        text += f"shows otherwise. {report.reason}"
        if report.verdict is Verdict.UNFINISHED or winner != result.winner:
            self._against(table, text)
        elif is_new_foul and winner == table.winner:
            self.notes.append(f"{text} That changes no standing.")
        elif is_new_foul:
            self._against(table, text)

    def _check_unrecorded(self, log: CheckedLog, table: Table, place: Place) -> None:
        if log.report.verdict is Verdict.UNFINISHED:
            return
        text = f"The file leaves out the result of {place}, which {log.name} shows: "
        text += log.report.reason
        winner = self._winner(log.report, table, place)
        if not table.outcome or (winner and winner == table.winner):
            self.notes.append(text)
        else:
            self._against(table, text)

    @staticmethod
    def _winner(report: Report, table: Table, place: Place) -> Key | None:
        seat = report.winner if report.offender is None else 1 - report.offender
        return None if seat is None else table.seats(place.game)[seat]

    def _told(self, result: Result) -> str:
        how = "" if result.how is How.PLAYED else f" by {result.how}"
        return f"a win for {self.league.name_of(result.winner)}{how}" if result.winner else "a draw"
