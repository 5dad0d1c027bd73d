"""Writes a league as a folder of static files: its page, each game's replay, and their proof."""

import shutil
from pathlib import Path

from facedown.cli.files import read_up_to
from facedown.cli.league.page.markup import OPENING, league_page
from facedown.cli.logs.verdicts import examine_file
from facedown.cli.logs.verify.batch import workers_for
from facedown.cli.replay.page import write_page
from facedown.cli.replay.recording import Recording
from facedown.cli.terminal.output import warn
from facedown.cli.terminal.progress import progress
from facedown.cli.terminal.signals import unwinding
from facedown.cli.workers import Workers
from facedown.p2p.errors import UserError, writing
from facedown.p2p.league.folder import LOGS, log_path
from facedown.p2p.league.stored_file import FILE_NAME, file_of, read_league
from facedown.p2p.storage.home import LOG_SUFFIX, is_file
from facedown.protocol.league.events import Place
from facedown.protocol.league.state import League

_REPLAYS = "replays"
_LEFT = "is left as it is: give --html another folder."


def _write_replay(job: tuple[Path, bytes, Path]) -> bool:
    """False if the log is missing, or is not that match's."""
    log, match, page = job
    if not is_file(log):
        return False
    if is_file(page) and page.stat().st_mtime_ns > log.stat().st_mtime_ns:
        return True
    report, referee = examine_file(log)
    if not referee or referee.header.match != match:
        return False
    with writing(page):
        page.parent.mkdir(parents=True, exist_ok=True)
    draft = page.with_suffix(".draft")  # or a page cut short would pass for an up-to-date one
    write_page(Recording(log, report, referee, None), 0, draft)
    with writing(page):
        draft.replace(page)
    return True


def _replay_links(league: League) -> dict[Place, str]:
    """The address of each decided game's replay, from the league's page."""
    results = (each for table in league.all_tables for each in table.results)
    name = _REPLAYS + "/round-{}-table-{}-game-{}.html"
    return {each.place: name.format(*each.place) for each in results}


def is_page_of(league: League, index: Path) -> bool:
    page = league_page(league, _replay_links(league)).encode()
    return read_up_to(index, len(page)) == page


def _write_replays(league: League, folder: Path, out: Path) -> dict[Place, str]:
    """The links to those that could be written."""
    links = _replay_links(league)
    jobs = {
        place: (log_path(folder, place), match, out / links[place])
        for match, place in league.admitted.items()
        if place in links
    }
    count = workers_for([log for log, _, _ in jobs.values()])
    with Workers(count, "writing replays", "Run the command again.") as workers:
        results = workers.map(_write_replay, jobs.values())
        with progress("Writing replays", results, len(jobs)) as done:
            for (place, (log, _, _)), is_written in zip(jobs.items(), done, strict=True):
                if not is_written:
                    del links[place]
                    warn(f"{log} is missing or is not the log of {place}, so that has no replay.")
    return links


def _require_page_or_nothing(index: Path) -> None:
    if index.exists() and not (is_file(index) and OPENING.startswith(_start_of(index))):
        raise UserError(f"{index} is not a league's page, and {_LEFT}")


def _start_of(path: Path) -> bytes:
    return read_up_to(path, len(OPENING))[: len(OPENING)]


def _require_no_other_league(league: League, out: Path) -> None:
    if (out / FILE_NAME).exists() and read_league(out / FILE_NAME).head not in league.numbers:
        raise UserError(f"{out} holds another league, or a newer copy of this one, and {_LEFT}")


def _copy_proof(league: League, folder: Path, out: Path) -> None:
    for log in sorted(filter(is_file, (folder / LOGS).rglob(f"*{LOG_SUFFIX}"))):
        (copy := out / log.relative_to(folder)).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(log, copy)
    (draft := out / f"{FILE_NAME}.draft").write_bytes(file_of(league.records))
    draft.replace(out / FILE_NAME)


@unwinding()
def write_site(league: League, folder: Path, out: Path) -> Path:
    """Returns the page's path. `out` may be the league's own folder."""
    index = out / "index.html"
    with writing(out):
        out.mkdir(parents=True, exist_ok=True)
        is_elsewhere = not out.samefile(folder)
        if is_elsewhere and out.resolve().is_relative_to((folder / LOGS).resolve()):
            raise UserError(f"{out} is among the league's logs: give --html another folder.")
        _require_page_or_nothing(index)
        if is_elsewhere:
            _require_no_other_league(league, out)
            _copy_proof(league, folder, out)
    page = league_page(league, _write_replays(league, folder, out))
    with writing(index):
        index.write_bytes(page.encode())
    return index
