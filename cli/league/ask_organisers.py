"""Asks each of a player's leagues how things stand, without taking a seat in it."""

from collections.abc import Sequence
from contextlib import suppress

import trio

from facedown.cli.league.situation import Situation, situation
from facedown.p2p.errors import UserError
from facedown.p2p.league.attendance import Attendance, network_to, onlooker
from facedown.p2p.league.joined import Joined
from facedown.p2p.net.network import Network
from facedown.p2p.storage.identity import Identity

_PATIENCE_SECONDS = 3


def ask_organisers(leagues: Sequence[Joined], network: Network) -> dict[Joined, Situation | None]:
    """None for one that cannot be reached. Each `league` is brought up to date, in memory only."""
    found: dict[Joined, Situation | None] = dict.fromkeys(leagues)

    async def ask(joined: Joined, me: Identity) -> None:
        with suppress(UserError):
            own = network.privately() if joined.membership.relay_only else network
            way = network_to(joined.code, own, lambda _: None)
            attendance = Attendance(way, joined.code, me, joined.league)
            async with trio.open_nursery() as nursery:
                nursery.start_soon(attendance.run)
                await attendance.first_answer()
                if attendance.is_current:
                    found[joined] = situation(attendance, joined.membership.key)
                nursery.cancel_scope.cancel()

    async def ask_all(me: Identity) -> None:
        with trio.move_on_after(_PATIENCE_SECONDS):
            async with trio.open_nursery() as nursery:
                for joined in leagues:
                    nursery.start_soon(ask, joined, me)

    if leagues:
        with onlooker() as me:
            trio.run(ask_all, me)
    return found
