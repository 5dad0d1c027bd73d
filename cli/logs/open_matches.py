"""The saved matches that a player can pick from, read without replaying any."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from facedown.engines.game import Unsupported
from facedown.p2p.errors import UserError
from facedown.p2p.storage.home import Home
from facedown.p2p.storage.journal import SHORT_ID, journals, read_journal
from facedown.p2p.storage.match_info import MatchInfo, has_ended, match_info_in
from facedown.protocol.errors import Malformed
from facedown.protocol.safe_text import printable


@dataclass(frozen=True)
class OpenMatch:
    journal: Path
    info: MatchInfo
    has_ended: bool  # and only the result is left to exchange

    @property
    def is_unfinished(self) -> bool:
        return not (self.has_ended or self.info.rolled_back)

    @property
    def is_waiting(self) -> bool:
        """A practice that was left at the choice of a deck keeps nobody waiting."""
        if self.is_unfinished and self.info.practice and not self.info.deck:
            with suppress(UserError):
                return any("openings" in note for note in read_journal(self.journal))
        return self.is_unfinished

    @property
    def text(self) -> str:
        if self.info.rolled_back:
            return f"{about(self.info)}: an old copy"
        return about(self.info) + ": over, with its result still to send" * self.has_ended


def open_matches(most: int | None = None) -> dict[str, OpenMatch]:
    """Those that are not settled among the `most` latest, by id, with the unfinished first."""
    found: dict[str, OpenMatch] = {}
    for path in journals(Home.default())[:most]:
        with suppress(UserError):
            if not (info := match_info_in(path)).settled:
                found.setdefault(path.stem[:SHORT_ID], OpenMatch(path, info, has_ended(path)))
    return dict(sorted(found.items(), key=lambda item: not item[1].is_unfinished))


def latest_matches(most: int) -> dict[str, MatchInfo]:
    found: dict[str, MatchInfo] = {}
    for path in journals(Home.default())[:most]:
        with suppress(UserError):
            found.setdefault(path.stem[:SHORT_ID], match_info_in(path))
    return found


def about(info: MatchInfo) -> str:
    try:
        header = info.header()
    except (Malformed, Unsupported):
        return "unreadable here: choose it to hear why"
    opponent, began = header.hellos[1 - info.seat].name, datetime.fromtimestamp(info.started)
    return f"{header.terms.game} against {printable(opponent)}, {began:%d %b %H:%M}"
