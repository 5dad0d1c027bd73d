"""`league verify`: a folder and any other logs and copies in, one verdict and its reasons out."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from facedown.cli.cores import cores
from facedown.cli.league.json_events import decks_rule
from facedown.cli.league.standings_text import standings_fields, standings_lines
from facedown.cli.league.wording import decks_text
from facedown.cli.logs.verify.batch import Batch
from facedown.cli.logs.verify.findings import is_stream
from facedown.cli.terminal.output import emit, say
from facedown.cli.terminal.progress import progress
from facedown.cli.terminal.signals import unwinding
from facedown.cli.terminal.tables import write
from facedown.cli.workers import Workers
from facedown.engines.wording import counted
from facedown.p2p.errors import UserError, reading
from facedown.p2p.league.folder import league_file, log_path
from facedown.p2p.league.stored_file import SUFFIX, read_sound_part
from facedown.p2p.storage.home import is_file, is_log_name
from facedown.protocol.league.audit import Audit, CheckedLog, LeagueVerdict, Problem, file_problem
from facedown.protocol.league.events import How
from facedown.protocol.league.file_format import MAGIC, read_records
from facedown.protocol.league.state import League, UncheckedRound
from facedown.protocol.safe_text import fingerprint, printable

# The sum of each round's players, cubed. Fewer are checked in the time that workers take to start.
WORTH_WORKERS = 4 * 10**6
EXIT_CODES = {
    LeagueVerdict.VALID: 0,
    LeagueVerdict.DISPUTED: 1,
    LeagueVerdict.UNFINISHED: 3,
    LeagueVerdict.DAMAGED: 4,
    LeagueVerdict.UNSUPPORTED: 5,
}


def _is_league_file(path: Path) -> bool:
    with suppress(OSError):
        if not is_stream(path):  # which can be read only once
            with path.open("rb") as file:
                return path.suffix == SUFFIX or file.read(len(MAGIC)) == MAGIC
    return False


def _sorted_out(folder: Path, others: Sequence[Path]) -> tuple[list[Path], list[Path]]:
    """The logs and the copies of the file, among those named and in the folders."""
    logs: list[Path] = []
    copies: list[Path] = []
    for given in (folder, *others):
        if not given.is_dir():
            (copies if _is_league_file(given) else logs).append(given)
            continue
        files = [p for p in sorted(given.rglob("*")) if is_file(p) and not p.name.startswith("._")]
        found = [path for path in files if is_log_name(path.name) or path.suffix == SUFFIX]
        if not found:
            raise UserError(f"{given} holds no log and no league's file.")
        for path in found:
            (copies if path.suffix == SUFFIX else logs).append(path)
    return logs, [path for path in copies if path != league_file(folder)]


def _false_pairing(rounds: Sequence[UncheckedRound]) -> tuple[int, Exception] | None:
    """The first, after how many records."""
    work = sum(len(each.players) ** 3 for each in rounds)
    count = min(cores(), len(rounds)) if work >= WORTH_WORKERS else 1
    with Workers(count, "checking pairings", "Run the command again.") as workers:
        faults = workers.map(UncheckedRound.fault, rounds)
        with progress("Checking pairings", faults, len(rounds)) as done:
            found = zip(rounds, done, strict=True)
            return next(((each.records_before, fault) for each, fault in found if fault), None)


def _audit(league: League, folder: Path, others: Sequence[Path]) -> Audit:
    audit, (paths, copies) = Audit(league), _sorted_out(folder, others)
    audit.check_entries()
    for path in copies:
        with reading(path), path.open("rb") as file:
            audit.check_copy(printable(str(path)), read_records(file.read))
    batch = Batch(paths)
    batch.check()
    if batch.errors:
        raise UserError("\n".join(batch.errors))
    logs = {
        path: CheckedLog(printable(str(path)), each.report, each.match, each.league_game)
        for path, each in batch.found.items()
    }
    filed = {place: logs.get(log_path(folder, place)) for place in league.admitted.values()}
    audit.check_results({place: log for place, log in filed.items() if log})
    audit.check_decks(filter(None, filed.values()))
    for log in logs.values():
        audit.check_log(log)
    return audit


def _page_notes(league: League, folder: Path) -> list[str]:
    """It is what most people will read. Releases draw it differently, so this is no verdict."""
    if not is_file(index := folder / "index.html"):
        return []
    from facedown.cli.league.page import is_page_of

    stale = f"{printable(str(index))} is not the page that this facedown writes for the file: "
    stale += "it is out of date, edited, or from another release. Do not rely on it."
    return [] if is_page_of(league, index) else [stale]


def _assurances(league: League) -> list[str]:
    tables = league.all_tables
    games = [each.how for table in tables if not table.rulings for each in table.results]
    pairings, logs = counted(len(league.rounds), "round"), counted(len(games), "game")
    lines = [
        f"Checked every signature, the pairings of {pairings} and the logs of {logs}.",
        f"The standings{' so far' * (not league.is_over)} follow from them.",
    ]
    rules, excepted = league.rules, []
    if fouls := games.count(How.FOUL):
        excepted.append(f"{counted(fouls, 'game')} lost by a foul")
    if ruled := sum(bool(table.rulings) for table in tables):
        excepted.append(f"{counted(ruled, 'table')} with a ruling")
    if not rules.registered_decks:
        lines.append(decks_text(rules))
    elif games:
        kept = f"Each player kept to one legal {rules.game.deck_word}"
        kept += ", without showing its list" * rules.has_fingerprints
        lines.append(f"{kept}." + f" That leaves aside {' and '.join(excepted)}." * bool(excepted))
    hows = {table.outcome.how for table in tables if table.outcome}
    if league.dropped or How.FORFEIT in games or hows - {How.PLAYED, How.FOUL, How.BYE}:
        lines.append("Forfeits, no-shows, drops, time and rulings rest on the organiser's word.")
    return [*lines, f"League {league.id.hex()[:12]}, key {fingerprint(rules.key.hex())}."]


def _fields(league: League | None, is_sound: bool) -> dict[str, object]:
    tables = league.all_tables if league else []
    return {
        "league": league and league.id.hex(),
        "name": league and league.rules.name,
        "key": league and league.rules.key.hex(),
        "game": league and league.rules.game.name,
        "decks": league and decks_rule(league.rules),
        "rounds": len(league.rounds) if league else 0,
        "games": sum(len(table.results) for table in tables),
        "standings": standings_fields(league) if league and is_sound else [],
    }


@unwinding()
def verify_league(folder: Path, others: Sequence[Path], as_json: bool) -> int:
    path = league_file(folder)
    league, fault = read_sound_part(path)
    sound = len(league.records) if league else 0
    if league and (false := _false_pairing(league.unchecked)):
        sound, fault = false
    problems: list[Problem] = []
    notes: list[str] = []
    if fault:
        problems = [file_problem(printable(str(path)), sound, fault)]
    elif league:
        audit = _audit(league, folder, others)
        problems, notes = audit.problems, audit.notes + _page_notes(league, folder)
    best = LeagueVerdict.VALID if league and league.is_over else LeagueVerdict.UNFINISHED
    verdict = max([best, *(each.verdict for each in problems)], key=list(LeagueVerdict).index)
    texts = [each.text for each in problems]
    if as_json:
        found = {"folder": str(folder), "verdict": verdict, "problems": texts, "notes": notes}
        emit(found | _fields(league, not problems))
        return EXIT_CODES[verdict]
    if league and not problems:
        write([*standings_lines(league), []])
        texts = _assurances(league)
    say("\n  ".join([f"{printable(str(folder))}: {verdict}", *texts, *notes]))
    return EXIT_CODES[verdict]
