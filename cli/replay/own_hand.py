"""Finds the secrets of a match that was played from this home."""

from dataclasses import dataclass
from os.path import realpath
from pathlib import Path
from typing import cast

from facedown.engines.questions import Seat
from facedown.p2p.errors import UserError
from facedown.p2p.storage.home import Home
from facedown.p2p.storage.journal import read_journal
from facedown.p2p.storage.match_info import MatchInfo, journals_of, match_info_in
from facedown.protocol.referee import Referee
from facedown.protocol.steps.vault import Openings


@dataclass(frozen=True)
class OwnHand:
    seat: Seat
    openings: dict[bytes, Openings]  # by the record that they were made for


def _is_log_of(info: MatchInfo, journal: Path, log: Path) -> bool:
    return journal.stem in log.name or realpath(info.log_path) == realpath(log)


def own_hand(home: Home, log: Path, match: Referee) -> OwnHand:
    """It reads the journal without taking it, so the match may be running."""
    found = [(match_info_in(path), path) for path in journals_of(home, match.header.match)]
    found = [(info, path) for info, path in found if info.header().match == match.header.match]
    if not found:
        raise UserError(
            f"This match was not played from {home.root}, and a log holds nobody's hand. "
            "Replay it without --hand."
        )
    # Both seats may share a home, and each then has a log of its own.
    info, path = min(found, key=lambda each: (not _is_log_of(each[0], each[1], log), each[0].seat))
    openings = {
        cast(bytes, note["record"]): cast(Openings, note["openings"])
        for note in read_journal(path)
        if "openings" in note
    }
    own = [step[info.seat] for step in match.steps[: match.kept_steps] if info.seat in step]
    if any(record.encode() not in openings for record in own):
        raise UserError(
            f"The log holds moves of yours that {path} lacks, so it cannot show your hand. "
            "Replay it without --hand."
        )
    return OwnHand(info.seat, openings)
