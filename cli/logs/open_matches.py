"""The saved matches that a player can pick from, read without replaying any."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime

from facedown.p2p.errors import Trouble
from facedown.p2p.storage.home import Home
from facedown.p2p.storage.match_info import SHORT_ID, Facts, facts_in, has_ended, journals
from facedown.protocol.safe_text import printable


@dataclass(frozen=True)
class OpenMatch:
    facts: Facts
    has_ended: bool  # and only the result is left to exchange

    @property
    def is_unfinished(self) -> bool:
        return not (self.has_ended or self.facts.rolled_back)

    @property
    def text(self) -> str:
        if self.facts.rolled_back:
            return f"{about(self.facts)}: an old copy"
        return about(self.facts) + ": over, with its result still to send" * self.has_ended


def open_matches(most: int | None = None) -> dict[str, OpenMatch]:
    """Those that are not settled among the `most` latest, by id, with the unfinished first."""
    found: dict[str, OpenMatch] = {}
    for path in journals(Home.default())[:most]:
        with suppress(Trouble):
            if not (facts := facts_in(path)).settled:
                found.setdefault(path.stem[:SHORT_ID], OpenMatch(facts, has_ended(path)))
    return dict(sorted(found.items(), key=lambda item: not item[1].is_unfinished))


def latest_matches(most: int) -> dict[str, Facts]:
    found: dict[str, Facts] = {}
    for path in journals(Home.default())[:most]:
        with suppress(Trouble):
            found.setdefault(path.stem[:SHORT_ID], facts_in(path))
    return found


def about(facts: Facts) -> str:
    from facedown.engines.game import Unsupported
    from facedown.protocol.errors import Malformed

    try:
        header = facts.header()
    except (Malformed, Unsupported):
        return "unreadable here: choose it to hear why"
    opponent, began = header.hellos[1 - facts.seat].name, datetime.fromtimestamp(facts.started)
    return f"{header.terms.game} against {printable(opponent)}, {began:%d %b %H:%M}"
