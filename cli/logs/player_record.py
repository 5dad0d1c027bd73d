"""Your wins, losses and draws against each opponent, from verified logs and your keys alone."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache

from facedown.engines.questions import SEATS, Seat
from facedown.p2p.errors import UserError
from facedown.p2p.storage.home import Home
from facedown.p2p.storage.identity import is_own_key
from facedown.p2p.storage.saved_match import BOTS_FOLDER
from facedown.protocol.records import public_key
from facedown.protocol.safe_text import fingerprint
from facedown.protocol.verify.verifier import Report, Verdict


@dataclass
class Standing:
    opponent: str  # the name that the key last played under
    key: str
    practice: bool
    wins: int = 0
    losses: int = 0
    draws: int = 0

    @property
    def text(self) -> str:
        key = "" if self.practice else f", key {fingerprint(self.key)}"
        return f"{self.opponent}{key}: {self.wins} won, {self.losses} lost, {self.draws} drawn"


class PlayerRecord:
    def __init__(self, home: Home, reports: Iterable[Report]) -> None:
        """`reports` are on logs, the latest first."""
        self._standings: dict[tuple[str, str], Standing] = {}
        self._counted: dict[tuple[str | None, Seat], Standing] = {}
        self._bots_home = Home(home.root / BOTS_FOLDER)
        self._holds = cache(_holds)
        ended = [each for each in reports if each.verdict in (Verdict.VALID, Verdict.FOUL)]
        # Among copies of one match, the last of these counts.
        ranked = sorted(ended, key=lambda each: (each.verdict is Verdict.FOUL, each.countersigned))
        best = {each.match: each for each in ranked}
        for match in dict.fromkeys(each.match for each in ended):
            for seat in SEATS:
                if self._holds(home, best[match].keys[seat]):
                    self._count(best[match], seat)

    def _count(self, report: Report, seat: Seat) -> None:
        name, key = report.players[1 - seat], report.keys[1 - seat]
        if key is None:  # it signed nothing of this match
            return
        practice = self._holds(self._bots_home, key)  # the bots share one key, and differ by name
        fresh = Standing(name, key, practice)
        standing = self._standings.setdefault((key, name if practice else ""), fresh)
        standing.wins += report.winner == seat
        standing.losses += report.winner == 1 - seat
        standing.draws += report.winner is None
        self._counted[report.match, seat] = standing

    @property
    def rows(self) -> list[Standing]:
        return sorted(self._standings.values(), key=lambda standing: standing.practice)

    def counting(self, match: str | None, seat: Seat) -> Standing | None:
        """The standing that this match counts towards, if it does."""
        return self._counted.get((match, seat))


def _holds(home: Home, key: str | None) -> bool:
    try:
        return key is not None and is_own_key(home, public_key(bytes.fromhex(key)))
    except UserError:  # a damaged key must not stop the matches from being listed
        return False
