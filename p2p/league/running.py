"""Runs a league and its arbiter at one listener, under two codes that last."""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass, replace

import trio

from facedown.p2p.arbiter.serving import Serving, serving
from facedown.p2p.league.folder import LeagueFolder
from facedown.p2p.league.league_access import LeagueAccess
from facedown.p2p.league.league_code import LeagueCode
from facedown.p2p.league.organiser import Organiser, Report
from facedown.p2p.net.allowance import REFILL_SECONDS
from facedown.p2p.net.network import Network
from facedown.p2p.net.relay_visitors import MAX_PUBLIC_WATCHERS, uses_public_relays
from facedown.p2p.start.invite import SECRET_WORDS
from facedown.p2p.start.wordlist import WORDS

PARTING_SECONDS = 10  # at the end, for the last closings and for players to take the last records
_LOOK_SECONDS = 0.1


@dataclass(frozen=True)
class RunningLeague:
    organiser: Organiser
    access: LeagueAccess
    arbiter: Serving
    code: LeagueCode
    watch_code: LeagueCode
    began: float

    async def finished(self) -> None:
        """Returns once the league is over, and whoever is connected has been sent all of it."""
        organiser, access, league = self.organiser, self.access, self.organiser.league
        while True:
            await _until(lambda: league.is_over, float("inf"))
            await _until(lambda: not organiser.games, trio.current_time() + PARTING_SECONDS)
            # Those whom a restart has cut off are dialling again.
            awaited = league.players.keys() - league.dropped.keys()
            await _until(
                lambda: awaited <= access.served | organiser.connected,  # noqa: B023
                self.began + PARTING_SECONDS,
            )
            await _until(lambda: organiser.has_kept_logs, trio.current_time() + PARTING_SECONDS)
            if league.is_over:  # unless a ruling has reopened a knockout
                return await self.part()

    async def part(self) -> None:
        if self.organiser.league.is_over:
            self.access.say_goodbye()
            await _until(lambda: not self.access.callers, trio.current_time() + PARTING_SECONDS)


async def _until(condition: Callable[[], object], deadline: float) -> None:
    with trio.move_on_at(deadline):
        while not condition():  # noqa: ASYNC110 (each depends on several tasks)
            await trio.sleep(_LOOK_SECONDS)


def _watch_code(code: LeagueCode, organiser: Organiser) -> LeagueCode:
    """Its words follow from the league's by a keyed hash, so they last and change together."""
    words = []
    for number in range(SECRET_WORDS):
        digest = organiser.secret("league-watch-word", code.password + bytes([number]))
        words.append(WORDS[int.from_bytes(digest) % len(WORDS)])
    return replace(code, words=tuple(words), is_for_watching=True)


@asynccontextmanager
async def running_league(
    stored: LeagueFolder,
    network: Network,
    report: Report,
    *,
    consents: Callable[[], Awaitable[bool]] | None = None,
    new_words: bool = False,
) -> AsyncIterator[RunningLeague]:
    """`consents` is asked about the public relays, as by an arbiter. Raises UserError."""
    organiser, folder = Organiser(stored, report), stored.own_home.folder("arbiter")
    me, limit = stored.identity, stored.league.rules.limit
    async with (
        serving(
            me, folder, network, limit, organiser, consents=consents, new_words=new_words
        ) as up,
        trio.open_nursery() as nursery,
    ):
        organiser.attach(up.service)
        if uses_public_relays(up.listener):  # where callers queue, through no fault of theirs
            organiser.sit_seconds += MAX_PUBLIC_WATCHERS * REFILL_SECONDS
        code = LeagueCode.of(up.code)
        watch_code = _watch_code(code, organiser)
        access = LeagueAccess(organiser, up.listener, code, watch_code)
        nursery.start_soon(organiser.run)
        nursery.start_soon(access.run)
        yield RunningLeague(organiser, access, up, code, watch_code, trio.current_time())
        nursery.cancel_scope.cancel()
