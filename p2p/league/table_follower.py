"""Follows one of a league's tables, through its organiser."""

from pathlib import Path

from facedown.p2p.errors import UserError
from facedown.p2p.league.league_code import LeagueCode
from facedown.p2p.league.messages import WatchTable
from facedown.p2p.net.arbiter_calls import NoArbiter, dial_arbiter
from facedown.p2p.net.arbiter_messages import TurnedAway
from facedown.p2p.net.handshake import HANDSHAKE_SECONDS
from facedown.p2p.net.link import Link, LinkDown
from facedown.p2p.net.message_kinds import Watchers
from facedown.p2p.net.network import Network
from facedown.p2p.start.invite import Invite
from facedown.p2p.storage.home import Home
from facedown.p2p.storage.identity import Identity
from facedown.p2p.watch.failed_watch import NotFound
from facedown.p2p.watch.follower import Follower, Spectator
from facedown.protocol.errors import Malformed
from facedown.protocol.header import Header
from facedown.protocol.league.state import League, Refused
from facedown.protocol.league.tables import Table


class TableFollower(Follower):
    source = "organiser"

    def __init__(
        self,
        me: Identity,
        network: Network,
        code: LeagueCode,
        league: League,
        table: Table,
        spectator: Spectator,
        log: Path | None,
    ) -> None:
        """`network` has the code's relay already."""
        super().__init__(Home(me.path.parent), network, Invite(code.room, ()), spectator, log)
        self._me, self._league_code, self._league, self._table = me, code, league, table

    async def _connect(self) -> Link:
        try:
            found = await dial_arbiter(self._network, self._league_code, self._me, self._background)
        except NoArbiter as fault:
            if fault.is_final:
                raise
            failure = NotFound(str(fault))
            failure.may_be_queued = fault.may_be_queued
            raise failure from None
        link = found.link
        try:
            await link.send(WatchTable(self._table.round, self._table.number))
            first = await link.receive_due(HANDSHAKE_SECONDS, only=(Watchers, TurnedAway))
            if isinstance(first, TurnedAway):
                kind = UserError if first.is_final else NotFound
                raise kind(f"The organiser says: {first.reason}.")
        except BaseException as fault:
            await link.close()
            if isinstance(fault, LinkDown | Malformed):
                raise NotFound("The organiser hung up: try again.") from None
            raise
        return link

    def check_game(self, header: Header) -> None:
        try:
            place = self._league.place_of(header)
        except Refused as reason:
            raise Malformed(str(reason)) from None
        if (place.round, place.table) != (self._table.round, self._table.number):
            raise Malformed(f"it is {place}")

    def closed_text(self) -> str:
        return "The table is closed, and its game is unfinished."
