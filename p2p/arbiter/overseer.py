"""Whoever runs an arbiter: it chooses which matches are taken, and is told how they go."""

from dataclasses import dataclass
from pathlib import Path

from facedown.engines.questions import Seat
from facedown.p2p.net.arbiter_messages import Timer
from facedown.protocol.header import Header
from facedown.protocol.referee import Referee


@dataclass(frozen=True)
class MatchState:
    copy: Referee  # the one whose ending counts. It is all on disk until the callback returns
    connected: frozenset[Seat]
    timer: Timer
    is_settled: bool  # it has a result that no honest seat will change
    logs: list[Path]  # more than one only if a cheat gave the match two endings

    @property
    def header(self) -> Header:
        return self.copy.header


class Overseer:
    """A reason for refusing a match is shown to its players, after "The arbiter says:"."""

    takes_any_match = True  # so that what the arbiter stores needs a bound of its own

    def notice(self, text: str) -> None:
        """A line for the operator."""

    def objection(self, header: Header) -> str | None:
        """Asked whenever a seat presents a match that is not stored."""
        return None

    def presented(self, header: Header, seat: Seat) -> bool:
        """Of a match with no objection. True if the other seat presented it earlier and left."""
        return False

    def summoned(self) -> set[bytes]:
        """More tokens whose holders are about to be too late, and may need a room at a relay."""
        return set()

    async def admit(self, header: Header) -> str | None:
        """Both seats have presented it, and it is about to be stored, unless a reason is returned.

        After a crash or a full disk, the same match may be asked about again.
        """
        return None

    def changed(self, state: MatchState) -> None:
        """A record was stored, a seat came or went, or the clock or a grace began or stopped."""

    async def ended(self, state: MatchState) -> None:
        """It is settled, and its logs are synced. The seats may have been told already.

        It is called again if a crash came before it returned, or if a cheat changes the result.
        """
