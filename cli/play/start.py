"""Runs a match from the command line: turns a player's wishes into a seat at the table."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import click

from facedown.cli.match_setup.deck_lookup import deck_called
from facedown.cli.match_setup.play_options import Wishes
from facedown.cli.play.frontend import Front
from facedown.cli.play.review_terms import review
from facedown.cli.play.series import Seating, Sitting
from facedown.cli.terminal.output import warn
from facedown.engines.game import Game
from facedown.p2p.addresses import Address
from facedown.p2p.match.live import Patience
from facedown.p2p.net.network import Network
from facedown.p2p.start.host import hosting
from facedown.p2p.start.invite import Invite
from facedown.p2p.start.join import joining
from facedown.p2p.start.practice import practising, resuming_practice
from facedown.p2p.start.profile import Profile
from facedown.p2p.start.resume import find_match, resuming
from facedown.p2p.storage.discarding import bring_back, is_discarded
from facedown.p2p.storage.match_info import facts_in
from facedown.p2p.storage.own_keys import lost_key_warning

# A program cannot choose to leave, so it waits only briefly for someone who said goodbye.
UNATTENDED = Patience(left=15)


def host(game: type[Game], wishes: Wishes, best_of: int) -> int:
    if best_of > 1 and not game.has_play:
        raise click.UsageError(f"{game.title} has no winner, so it has no --best-of.")
    front, terms = _front(wishes), wishes.terms(game, hosted=True)
    profile = _profile(wishes, front, wishes.network(needs_relay=True), best_of)
    profile = replace(profile, deck=wishes.own_deck(terms.new_game()))
    return _play(wishes, front, hosting(profile, terms, front.invited))


def join(invite: Invite, wishes: Wishes) -> int:
    front = _front(wishes)
    network = wishes.network(needs_relay=not invite.relay)
    profile = _profile(wishes, front, network)
    seating = joining(profile, invite, partial(review, wishes, front), front.offered)
    return _play(wishes, front, seating)


def practice(game: type[Game], wishes: Wishes, best_of: int) -> int:
    front, terms = _front(wishes), wishes.terms(game, hosted=False)
    profile = _profile(wishes, front, wishes.loopback(), best_of)
    profile = replace(profile, deck=wishes.own_deck(terms.new_game()), practice=wishes.opponent)
    theirs = wishes.opponent_deck and deck_called(terms.new_game(), wishes.opponent_deck)
    return _play(wishes, front, practising(profile, terms, theirs or None))


def resume(wanted: str | None, at: Sequence[Address], wishes: Wishes) -> int:
    path = find_match(wishes.home, wanted)
    if is_discarded(path):
        path = bring_back(wishes.home, path)
        warn("That match had been discarded. It is among your matches again.")
    if facts_in(path).practice:
        seating = resuming_practice(wishes.home, path, wishes.loopback())
    else:
        seating = resuming(wishes.home, path, wishes.network(), at)
    return _play(wishes, _front(wishes), seating)


def _front(wishes: Wishes) -> Front:
    if wishes.as_json:
        from facedown.cli.play.json_frontend import JsonFront

        return JsonFront(wishes.bot)
    from facedown.cli.play.between_games import SeriesShell

    return SeriesShell(wishes.bot)


def _profile(wishes: Wishes, front: Front, network: Network, best_of: int = 1) -> Profile:
    if warning := lost_key_warning(wishes.home):
        warn(warning)
    return Profile(wishes.home, wishes.own_name, network, front.notice, wishes.log, best_of=best_of)


def _play(wishes: Wishes, front: Front, seating: Seating) -> int:
    patience = UNATTENDED if wishes.as_json or wishes.bot else Patience()
    if wishes.wait is not None:
        patience = Patience(wishes.wait, wishes.wait)
    front.stops.choose(wishes.settings.stops)
    return Sitting(front, patience).play(seating)
