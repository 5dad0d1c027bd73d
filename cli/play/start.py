"""`host`, `join`, `practice` and `resume`: from a player's options to a running series."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import click

from facedown.cli.match_setup.deck_fingerprint import deck_to_prove
from facedown.cli.match_setup.deck_lookup import deck_called
from facedown.cli.match_setup.play_options import PlayOptions
from facedown.cli.play.frontend import Frontend
from facedown.cli.play.review_terms import review
from facedown.cli.play.series import Seating, Series
from facedown.cli.play.timeouts import timeouts_for
from facedown.cli.settings import save_setting
from facedown.cli.terminal.display import DISPLAY
from facedown.engines.game import Game
from facedown.p2p.addresses import Address
from facedown.p2p.errors import UserError
from facedown.p2p.net.arbiter_code import ArbiterCode
from facedown.p2p.net.listener import Listener
from facedown.p2p.net.network import Network
from facedown.p2p.net.public_servers import PUBLIC
from facedown.p2p.net.routes import Reachability
from facedown.p2p.start.host import hosting
from facedown.p2p.start.invite import Invite
from facedown.p2p.start.join import joining
from facedown.p2p.start.practice import practising, resuming_practice
from facedown.p2p.start.profile import Profile
from facedown.p2p.start.resume import find_match, resuming
from facedown.p2p.storage.discarding import bring_back, is_discarded
from facedown.p2p.storage.identity import load_identity, lost_key_warning
from facedown.p2p.storage.match_info import match_info_in
from facedown.protocol.header import Fingerprints


def host(game: type[Game], options: PlayOptions, best_of: int) -> int:
    if best_of > 1 and not game.has_play:
        raise click.UsageError(f"{game.title} has no winner, so it has no --best-of.")
    frontend = _frontend(options)
    terms = options.terms(game, hosted=True, warn=frontend.warn)
    network = options.network(needs_relay=True, in_person=frontend.is_person)
    profile = _profile(options, frontend, network, best_of)
    if options.fingerprint:
        profile = profile.bringing(deck_to_prove(options, terms.new_game(), frontend.warn))
        terms = replace(terms, fingerprints=Fingerprints())
    else:
        profile = profile.bringing(options.own_deck(terms.new_game()))
    is_decided = network.relay or network.relay_off or options.settings.public is not None
    consents = None if is_decided or not frontend.is_person else partial(_ask, options, frontend)

    def listens(listener: Listener, reachability: Reachability) -> None:
        if options.watchers:
            frontend.watchers.open(listener, load_identity(options.home), reachability)

    return _play(options, frontend, hosting(profile, terms, frontend.invited, consents, listens))


async def _ask(options: PlayOptions, frontend: Frontend) -> bool:
    """Ask about the public relays, and keep the answer."""
    answer = await frontend.allows_public_relays(options.network().meeting_at(PUBLIC).stun)
    if answer is not None:
        try:
            save_setting(options.home, "public", answer)
        except UserError as error:
            frontend.notice(f"Your answer holds for this match only. {error}")
    return bool(answer)


def join(invite: Invite, options: PlayOptions) -> int:
    frontend = _frontend(options)
    network = options.network(needs_relay=not invite.relay)
    profile = _profile(options, frontend, network)
    reviews = partial(review, options, frontend)
    allowed = partial(allowed_code, options, frontend, invite)
    seating = joining(profile, invite, reviews, frontend.offered, allowed)
    return _play(options, frontend, seating)


async def allowed_code(
    options: PlayOptions, frontend: Frontend, invite: Invite, code: ArbiterCode
) -> ArbiterCode:
    """A code that the player typed is their consent to the public relays. The host's is not."""
    network = options.network(in_person=frontend.is_person)
    if code.relay != PUBLIC or PUBLIC in (invite.relay, network.relay):
        return code
    is_decided = network.relay_off or network.loopback_only or options.settings.public is not None
    if not is_decided and frontend.is_person and await frontend.allows_arbiters_relays():
        return code
    frontend.notice(
        "The arbiter's code names the public relays, which are not used. "
        "To allow them, join with --relay public."
    )
    return replace(code, relay=None)


def practice(game: type[Game], options: PlayOptions, best_of: int) -> int:
    frontend = _frontend(options)
    terms = options.terms(game, hosted=False, warn=frontend.warn)
    profile = _profile(options, frontend, options.loopback(), best_of)
    profile = replace(profile, deck=options.own_deck(terms.new_game()))
    theirs = options.opponent_deck and deck_called(terms.new_game(), options.opponent_deck)
    profile = replace(profile, practice=_opponent(options, frontend))
    return _play(options, frontend, practising(profile, terms, theirs or None))


def _opponent(options: PlayOptions, frontend: Frontend) -> str:
    """A person's choice is kept for next time. A script neither changes it nor depends on it."""
    if not frontend.is_person:
        return options.opponent or "smart"
    if options.opponent and options.opponent != options.settings.opponent:
        try:
            save_setting(options.home, "opponent", options.opponent)
        except UserError as error:
            frontend.warn(f"Your choice of opponent holds for this match only. {error}")
    return options.opponent or options.settings.opponent


def resume(wanted: str | None, at: Sequence[Address], options: PlayOptions) -> int:
    path, frontend = find_match(options.home, wanted), _frontend(options)
    if is_discarded(path):
        path = bring_back(options.home, path)
        frontend.warn("That match had been discarded. It is among your matches again.")
    if match_info_in(path).practice:
        seating = resuming_practice(options.home, path, options.loopback())
    else:
        seating = resuming(options.home, path, options.network_to_resume(), at, options.arbiter)
    return _play(options, frontend, seating)


def _frontend(options: PlayOptions) -> Frontend:
    if options.as_json:
        from facedown.cli.play.json_frontend import JsonFrontend

        return JsonFrontend(options.bot)
    from facedown.cli.play.shell import Shell

    return Shell(options.bot)


def _profile(
    options: PlayOptions, frontend: Frontend, network: Network, best_of: int = 1
) -> Profile:
    if warning := lost_key_warning(options.home):
        frontend.warn(warning)
    if frontend.is_person and DISPLAY.draws and not (options.name or options.settings.name):
        frontend.warn(f"You play as {options.own_name}. To change it: facedown settings name NAME")
    profile = Profile(options.home, options.own_name, network, frontend.notice, options.log)
    return replace(profile, best_of=best_of, arbiter=options.arbiter)


def _play(options: PlayOptions, frontend: Frontend, seating: Seating) -> int:
    frontend.auto_pass.choose(options.settings.stops)
    return Series(frontend, timeouts_for(options)).play(seating)
