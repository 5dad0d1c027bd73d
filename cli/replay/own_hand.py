"""Finds the secrets of a match that was played from this home."""

from dataclasses import dataclass
from pathlib import Path
from typing import cast

from facedown.engines.questions import Seat
from facedown.p2p.errors import Trouble
from facedown.p2p.facts import facts_in
from facedown.p2p.home import Home
from facedown.p2p.journal import read_journal
from facedown.p2p.store import SHORT_ID
from facedown.protocol.referee import Referee
from facedown.protocol.vault import Openings


@dataclass(frozen=True)
class OwnHand:
    seat: Seat
    openings: dict[bytes, Openings]  # by the record that they were made for


def own_hand(home: Home, log: Path, match: Referee) -> OwnHand:
    """It reads the journal without taking it, so the match may be running."""
    paths = (home.root / "matches").glob(f"{match.header.match.hex()[:SHORT_ID]}-*.journal")
    found = [(facts_in(path), path) for path in paths]
    found = [(facts, path) for facts, path in found if facts.header().match == match.header.match]
    if not found:
        raise Trouble(
            f"This match was not played from {home.root}, and a log holds nobody's hand. "
            "Replay it without --hand."
        )
    # Both seats may share a home, and each then has a log of its own.
    facts, path = min(found, key=lambda f: (f[0].log_path.resolve() != log.resolve(), f[0].seat))
    openings = {
        cast(bytes, note["record"]): cast(Openings, note["openings"])
        for note in read_journal(path)[0]
        if "openings" in note
    }
    own = [step[facts.seat] for step in match.steps[: match.kept_steps] if facts.seat in step]
    if any(record.encode() not in openings for record in own):
        raise Trouble(
            f"The log holds moves of yours that {path} lacks, so it cannot show your hand. "
            "Replay it without --hand."
        )
    return OwnHand(facts.seat, openings)
