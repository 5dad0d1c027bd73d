"""Runs a match from the command line: takes a seat, plays, and reports the log's verdict."""

import signal
from collections.abc import AsyncIterator, Sequence
from contextlib import AbstractAsyncContextManager
from dataclasses import replace
from functools import partial

import trio

from facedown.cli import signals
from facedown.cli.decks import deck_called
from facedown.cli.front import Front
from facedown.cli.review import review
from facedown.cli.verdicts import EXIT_CODES, examine_file
from facedown.cli.wishes import Wishes
from facedown.engines.game import Game
from facedown.p2p.addresses import Address
from facedown.p2p.errors import Trouble
from facedown.p2p.host import hosting
from facedown.p2p.invite import Invite
from facedown.p2p.join import joining
from facedown.p2p.match import Match, Patience
from facedown.p2p.network import Network
from facedown.p2p.practice import practising, resuming_practice
from facedown.p2p.resume import find_match, resuming
from facedown.p2p.seating import Profile, Seated
from facedown.p2p.store import facts_in

# A program cannot choose to leave, so it waits only briefly for someone who said goodbye.
UNATTENDED = Patience(left=15)

Seating = AbstractAsyncContextManager[Seated]


def host(game: type[Game], wishes: Wishes) -> int:
    front, terms = _front(wishes), wishes.terms(game, hosted=True)
    profile = _profile(wishes, front, wishes.network(needs_relay=True))
    profile = replace(profile, deck=wishes.own_deck(terms.new_game()))
    return _play(wishes, front, hosting(profile, terms, front.invited))


def join(invite: Invite, wishes: Wishes) -> int:
    front = _front(wishes)
    network = wishes.network(needs_relay=not invite.relay)
    profile = _profile(wishes, front, network)
    return _play(wishes, front, joining(profile, invite, partial(review, wishes, front)))


def practice(game: type[Game], wishes: Wishes) -> int:
    front, terms = _front(wishes), wishes.terms(game, hosted=False)
    profile = _profile(wishes, front, wishes.loopback())
    profile = replace(profile, deck=wishes.own_deck(terms.new_game()), practice=wishes.opponent)
    theirs = wishes.opponent_deck and deck_called(terms.new_game(), wishes.opponent_deck)
    return _play(wishes, front, practising(profile, terms, theirs or None))


def resume(wanted: str | None, at: Sequence[Address], wishes: Wishes) -> int:
    path = find_match(wishes.home, wanted)
    if facts_in(path).practice:
        seating = resuming_practice(wishes.home, path, wishes.loopback())
    else:
        seating = resuming(wishes.home, path, wishes.network(), at)
    return _play(wishes, _front(wishes), seating)


def _front(wishes: Wishes) -> Front:
    if wishes.as_json:
        from facedown.cli.json_front import JsonFront

        return JsonFront(wishes.bot)
    from facedown.cli.shell import Shell

    return Shell(wishes.bot)


def _profile(wishes: Wishes, front: Front, network: Network) -> Profile:
    return Profile(wishes.home, wishes.own_name, network, front.notice, wishes.log)


def _play(wishes: Wishes, front: Front, seating: Seating) -> int:
    patience = UNATTENDED if wishes.as_json or wishes.bot else Patience()
    if wishes.wait is not None:
        patience = Patience(wishes.wait, wishes.wait)
    sitting = _Sitting(front)
    try:
        trio.run(sitting.sit, seating, patience)
        if sitting.match is None:
            raise Trouble("Stopped before a match began.")
        log = sitting.match.saved.facts.log_path
        report, _ = examine_file(log)
        front.ended(log, report)
    finally:
        if sitting.signal:
            signals.pass_on(sitting.signal)
    return EXIT_CODES[report.verdict]


class _Sitting:
    """One stay at the table, which a signal or Ctrl-C can cut short."""

    def __init__(self, front: Front) -> None:
        self._front = front
        self.match: Match | None = None
        self.signal: int | None = None
        self._before_match = trio.CancelScope()

    async def sit(self, seating: Seating, patience: Patience) -> None:
        front = self._front
        with trio.open_signal_receiver(signal.SIGINT, *signals.endings()) as received:
            async with trio.open_nursery() as nursery, front.opened(self._interrupt):
                nursery.start_soon(self._hear, received)
                with self._before_match:
                    async with seating as seated:
                        self.match = Match(seated, front, patience)
                        front.started(self.match)
                        await self.match.play()
                nursery.cancel_scope.cancel()

    def _interrupt(self) -> None:
        if self.match:
            self.match.leave()
        else:
            self._before_match.cancel()

    async def _hear(self, received: AsyncIterator[int]) -> None:
        async for self.signal in received:
            self._interrupt()
