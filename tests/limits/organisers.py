"""Holders of a league's codes who crowd in, guess, flood, or enter without end."""

from contextlib import asynccontextmanager
from itertools import count

import trio
from limits.arbiters import refusal
from limits.capped import case

from facedown.p2p.league.messages import Entered, Leave
from facedown.p2p.net.arbiter_messages import TurnedAway
from facedown.p2p.net.message_kinds import Chat, Ping
from facedown.p2p.storage.home import Home

from support.organisers import Hall

_FOLDERS = count()


@asynccontextmanager
async def league_here(**rules):
    async with trio.open_nursery() as nursery:
        async with Hall(Home.default().root / f"league-{next(_FOLDERS)}", nursery).open(
            **rules
        ) as hall:
            yield hall
        nursery.cancel_scope.cancel()


def seat_dummies(hall, number, *, may_play):
    """So many real handshakes are slow."""
    for _ in range(number):
        dummy = type("Dummy", (), {"wake": lambda self: None})()
        vars(dummy).update(key=b"", may_play=may_play, is_player=False, is_attending=False)
        hall.running.access.callers.append(dummy)


@case("p2p.league.organiser.MAX_ENTRIES")
async def entering_and_leaving(most):
    async with league_here() as hall:
        hall.league.entries = most - 1
        (ada,) = await hall.entered("Ada")
        ada.link.post(Leave())
        await hall.until(lambda: not hall.league.players)
        assert "takes no more" in (await ada.ask_to_enter()).reason


@case("p2p.league.league_access.MAX_NEWCOMERS", "p2p.league.league_access.MAX_LEAGUE_WATCHERS")
async def a_crowd_at_both_codes(newcomers, watchers):
    async with league_here() as hall:
        (ada,), eve = await hall.entered("Ada"), await hall.player("Eve").connect()
        seat_dummies(hall, newcomers - 1, may_play=True)
        seat_dummies(hall, watchers - 1, may_play=False)
        await hall.player("Flo").connect(hall.watch_code)
        assert "all the connections" in await refusal(hall.player("Gus").dial(hall.watch_code))
        await hall.entered("Bo")
        assert "too many others" in (await eve.next(TurnedAway)).reason
        assert isinstance(await ada.ask_to_enter(), Entered)


@case("p2p.league.caller.MAX_REQUESTS", "p2p.league.caller.MAX_REQUEST")
async def flooding_the_organiser(most, size):
    async with league_here() as hall:
        ada = await hall.player("Ada").connect()
        for message in [Chat("x" * (size - 20)), *[Ping()] * (most - 10)]:
            ada.link.post(message)
        assert isinstance(await ada.ask_to_enter(), Entered)
        for _ in range(most):
            ada.link.post(Ping())
        assert "adds nothing" in (await ada.next(TurnedAway)).reason
        eve = await hall.player("Eve").connect()
        eve.link.post(Chat("x" * size))
        assert f"over {size} bytes" in (await eve.next(TurnedAway)).reason
