"""Runs a match from the command line: takes a seat, plays, and reports the log's verdict."""

import signal
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import AbstractAsyncContextManager
from dataclasses import replace
from pathlib import Path

import trio

from facedown.cli.deck_names import deck_called
from facedown.cli.front import Front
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
from facedown.protocol.header import Terms

# A program cannot choose to leave, so it waits only briefly for someone who said goodbye.
UNATTENDED = Patience(left=15)
_SIGNALS = [getattr(signal, n) for n in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, n)]

Seating = AbstractAsyncContextManager[Seated]


def host(game: type[Game], wishes: Wishes) -> int:
    front, terms = _front(wishes), wishes.terms(game, hosted=True)
    profile = _profile(wishes, front, wishes.network(needs_relay=True))
    profile = replace(profile, deck=wishes.own_deck(terms.new_game()))
    return _play(wishes, front, hosting(profile, terms, front.invited))


def join(invite: Invite, wishes: Wishes) -> int:
    front = _front(wishes)

    async def review(host: str, terms: Terms) -> str | None:
        deck = wishes.own_deck(terms.new_game())
        if not await front.accepts(host, terms, unasked=wishes.yes or bool(wishes.bot)):
            raise Trouble("You did not join. The invite is still open.")
        return deck

    network = wishes.network(needs_relay=not invite.relay)
    return _play(wishes, front, joining(_profile(wishes, front, network), invite, review))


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
    log = trio.run(_sit, front, seating, patience)
    if log is None:
        raise Trouble("Stopped before a match began.")
    report, _ = examine_file(log)
    front.ended(log, report)
    return EXIT_CODES[report.verdict]


async def _sit(front: Front, seating: Seating, patience: Patience) -> Path | None:
    match: Match | None = None
    before_match = trio.CancelScope()

    def interrupt() -> None:
        if match:
            match.leave()
        else:
            before_match.cancel()

    with trio.open_signal_receiver(*_SIGNALS) as signals:
        async with trio.open_nursery() as nursery, front.opened(interrupt):
            nursery.start_soon(_on_each, signals, interrupt)
            with before_match:
                async with seating as seated:
                    match = Match(seated, front, patience)
                    front.started(match)
                    await match.play()
            nursery.cancel_scope.cancel()
    return match.saved.facts.log_path if match else None


async def _on_each(signals: AsyncIterator[int], act: Callable[[], None]) -> None:
    async for _ in signals:
        act()
