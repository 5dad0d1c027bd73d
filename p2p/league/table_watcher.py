"""Serves one table of a league to a watcher: its latest game, and then the rest of its series."""

import math
from contextlib import suppress

import trio

from facedown.p2p.errors import UserError
from facedown.p2p.league.organiser import Organiser
from facedown.p2p.net.link import Link
from facedown.p2p.net.message_kinds import Bye, Watchers
from facedown.p2p.watch.feed import Feed
from facedown.p2p.watch.served_watcher import STALL_SECONDS, ServedWatcher
from facedown.protocol.league.tables import Table

_LOOK_SECONDS = 0.1  # so that the players' moves go ahead of any watcher's copy
_CLOSING_SECONDS = 3  # for the closings, which follow a result


class TableWatcher:
    def __init__(self, organiser: Organiser, table: Table, link: Link) -> None:
        self._organiser, self._table = organiser, table
        self._served = ServedWatcher(link, lambda held: self._first)
        self._first: Feed | None = None
        self._latest: Feed | None = None

    async def serve(self, watchers: int) -> None:
        async with trio.open_nursery() as nursery:
            nursery.start_soon(self._follow)
            await self._served.serve(Watchers(watchers))
            nursery.cancel_scope.cancel()

    async def _follow(self) -> None:
        table, store = self._table, self._organiser.service.store
        shown = max(len(table.matches) - 1, 0)
        with suppress(UserError):
            while True:
                if shown < len(table.matches) and table.matches[shown] in store.matches:
                    await self._show(table.matches[shown])
                    shown += 1
                elif table.outcome:
                    break
                else:
                    await trio.sleep(_LOOK_SECONDS)
        self._served.goodbye = Bye()
        self._served.scope.deadline = trio.current_time() + STALL_SECONDS
        self._served.wake()

    async def _show(self, match: bytes) -> None:
        """Its feed is shared with the table's other watchers, who all do the same to it."""
        async with self._organiser.service.watching(match) as feed:
            if self._latest:
                self._latest.next = feed
            self._first, told, until = self._first or feed, 0, math.inf
            while trio.current_time() < until:
                while feed.next and feed.next.match == match:  # the arbiter has rebuilt it
                    feed, told = feed.next, 0
                if told != (told := len(feed.pieces)):
                    self._served.wake()
                if self._table.live_match != match:
                    game = self._organiser.games.get(match)
                    if not game or game.state.copy.both_closed:
                        break
                    until = min(until, trio.current_time() + _CLOSING_SECONDS)
                await trio.sleep(_LOOK_SECONDS)
            self._latest = feed
            feed.end()
            self._served.wake()
