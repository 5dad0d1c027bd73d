"""A player's side of being watched: one watch code, for all the games on a connection."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

import trio

from facedown.p2p.match.live import Match
from facedown.p2p.net.listener import Listener
from facedown.p2p.net.routes import Reachability, check_reachability
from facedown.p2p.start.host import with_addresses
from facedown.p2p.start.invite import Invite
from facedown.p2p.storage.identity import Identity
from facedown.p2p.storage.journal import journal_path
from facedown.p2p.storage.watch_codes import KeptCode
from facedown.p2p.watch.audience import Audience, fresh_code
from facedown.p2p.watch.feed import Feed


class OwnWatchers:
    def __init__(self, tell_code: Callable[[Invite, Reachability, bool], None]) -> None:
        """`tell_code` is also told whether the code is one from before a resume."""
        self.code: Invite | None = None  # as it is given out
        self._tell_code = tell_code
        self._audience: Audience | None = None
        self._reachability: Reachability | None = None
        self._is_opening = False
        self._match: Match | None = None
        self._feed: Feed | None = None

    def open(
        self, listener: Listener, me: Identity, reach: Reachability, code: Invite | None = None
    ) -> Invite:
        code = code or fresh_code(listener)
        self.code, self._reachability = with_addresses(code, listener, reach), reach
        self._audience = Audience(listener, me, code, self._count)
        self._show_game()
        return self.code

    def begin_game(self, match: Match) -> None:
        """Before it is played, and so before its referee can run ahead of the disk."""
        self._match, self._feed = match, Feed(match.referee)
        match.on_stored = self._feed.update
        self._feed.update()
        if self._audience:
            self._show_game()
        elif not match.saved.info.settled and (text := _kept(match).read()):
            with suppress(ValueError):
                code = Invite.read(text)
                self.offer(match, code if code.relay == _listener(match).network.relay else None)

    def end_game(self) -> None:
        if self._match and self._feed:
            self._feed.end()
            if self._match.saved.info.settled:
                _kept(self._match).remove()

    def offer(self, match: Match, code: Invite | None = None) -> None:
        """Tell the code, after making one if need be. Play goes on while the router is asked."""

        async def open_and_tell() -> None:
            reach = self._reachability or await check_reachability(listener)
            if self._is_opening and not self._audience:
                told = self.open(listener, match.saved.identity, reach, code)
                self._tell_code(told, reach, code is not None)
            self._is_opening = False

        listener = _listener(match)
        if self.code and self._reachability:
            self._tell_code(self.code, self._reachability, False)
        elif not self._is_opening:
            self._is_opening = True
            listener.nursery.start_soon(open_and_tell)

    def withdraw(self, match: Match) -> None:
        """Send everyone away. The code never works again."""
        audience, self._audience, self.code, self._is_opening = self._audience, None, None, False
        _kept(match).remove()
        if audience:
            _listener(match).nursery.start_soon(audience.close)
        self._count()

    async def close(self) -> None:
        self._is_opening = False
        self.end_game()
        if self._audience:
            with trio.CancelScope(shield=True):
                await self._audience.close(
                    may_resume=bool(self._feed and not self._feed.has_result)
                )

    def _show_game(self) -> None:
        if self._audience and self._match and self._feed and self.code:
            self._audience.show(self._feed)
            if not self._feed.is_over:
                _kept(self._match).write(str(replace(self.code, addresses=())))
            self._count()

    def _count(self) -> None:
        if self._match and self._feed and not self._feed.is_over:
            self._match.count_watchers(self._audience.count if self._audience else 0)


def _listener(match: Match) -> Listener:
    return match.reconnector.listener


def _kept(match: Match) -> KeptCode:
    return KeptCode(match.home, journal_path(match.home, match.header.match, match.seat))
