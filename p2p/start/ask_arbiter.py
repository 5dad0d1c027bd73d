"""Asks an arbiter how a saved match stands, with no lock on the match and no change to it."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path

import trio

from facedown.p2p.errors import UserError
from facedown.p2p.net.arbiter_calls import dial_arbiter, present
from facedown.p2p.net.arbiter_code import ArbiterCode
from facedown.p2p.net.arbiter_messages import ARBITER_SILENCE_SECONDS, FROM_ARBITER, Holds, Timer
from facedown.p2p.net.link import Link, LinkDown
from facedown.p2p.net.message_kinds import RecordMessage
from facedown.p2p.net.network import Network
from facedown.p2p.storage.home import Home
from facedown.p2p.storage.identity import identity_with
from facedown.p2p.storage.match_info import MatchInfo
from facedown.p2p.storage.saved_match import peek
from facedown.protocol.errors import Malformed, Misfit
from facedown.protocol.referee import Referee

ASKING_SECONDS = 4


class Turn(StrEnum):
    YOURS = "yours"
    THEIRS = "theirs"
    LATE = "late"  # theirs, and a claim can be made or has an answer
    UNSENT = "unsent"  # the arbiter lacks a record of ours
    OVER = "over"
    UNKNOWN = "unknown"  # the arbiter was not reached


@dataclass(frozen=True)
class AtArbiter:
    turn: Turn
    seconds: float | None = None  # left on its clock

    @property
    def needs_player(self) -> bool:
        return self.turn not in (Turn.THEIRS, Turn.UNKNOWN)


def ask_arbiters(journals: Sequence[Path], network: Network) -> dict[Path, AtArbiter]:
    """About admitted matches, all at once. Blocks for the replays, and then briefly."""
    saved = {}
    for path in journals:
        with suppress(UserError):
            saved[path] = peek(path)
    found = dict.fromkeys(saved, AtArbiter(Turn.UNKNOWN))

    async def ask(path: Path, background: trio.Nursery) -> None:
        with suppress(UserError, LinkDown, Malformed):
            found[path] = await _ask(*saved[path], network, background)

    async def ask_all() -> None:
        async with trio.open_nursery() as background:
            with trio.move_on_after(ASKING_SECONDS):
                async with trio.open_nursery() as nursery:
                    for path in saved:
                        nursery.start_soon(ask, path, background)
            background.cancel_scope.cancel()

    trio.run(ask_all)
    return found


async def _ask(
    info: MatchInfo, referee: Referee, network: Network, background: trio.Nursery
) -> AtArbiter:
    assert info.arbiter
    me = identity_with(Home(info.root), referee.header.hellos[info.seat].key)
    network, code = network.privately() if info.relay_only else network, info.arbiter.code
    found = await dial_arbiter(network, ArbiterCode.read(code), me, background, info.arbiter.token)
    try:
        background.start_soon(found.link.keep_sending)
        _, theirs = await present(found.link, referee.header, Holds.of(referee))
        is_unsent = theirs.yours != referee.latest_from(info.seat)
        timer = await _catch_up(found.link, referee)
    finally:
        await found.link.close()
    seconds = None if timer.seat is None else timer.left / 1000
    if referee.result:
        return AtArbiter(Turn.OVER)
    if info.seat in referee.waiting_for:
        return AtArbiter(Turn.YOURS, seconds)
    if is_unsent:
        return AtArbiter(Turn.UNSENT, seconds)
    is_in_time = seconds and not timer.is_grace
    return AtArbiter(Turn.THEIRS, seconds) if is_in_time else AtArbiter(Turn.LATE)


async def _catch_up(link: Link, referee: Referee) -> Timer:
    """Nothing is kept or signed, so the slow proofs are left for when the match is resumed."""
    with referee.trusting_proofs():
        while True:
            match await link.receive(ARBITER_SILENCE_SECONDS, only=FROM_ARBITER):
                case RecordMessage(record):
                    with suppress(Misfit):
                        referee.receive(record)
                case Timer() as timer:
                    return timer
