"""Enters a league, or checks that a player who comes back still has their key and their deck."""

import click

from facedown.cli.league.waiting_room import WaitingRoom
from facedown.cli.league.wording import deck_text
from facedown.cli.match_setup.deck_fingerprint import lasting_name
from facedown.cli.match_setup.deck_lookup import deck_called, deck_typed, require_a_starter
from facedown.cli.match_setup.play_options import PlayOptions
from facedown.engines.questions import Answer
from facedown.engines.wording import quoted
from facedown.p2p.errors import UserError
from facedown.p2p.league.membership import Membership
from facedown.p2p.start.profile import Brought
from facedown.p2p.storage.fingerprints import counts_of, fingerprint_deck, stored_fingerprint
from facedown.p2p.storage.home import Home
from facedown.p2p.storage.identity import Identity, identity_with
from facedown.protocol.league.events import Deck, Registration
from facedown.protocol.league.file_format import Key
from facedown.protocol.league.names import look_of, tidied
from facedown.protocol.league.state import League
from facedown.protocol.records import public_key


def entered_identity(home: Home, key: Key) -> Identity | None:
    """None if the home no longer has that key."""
    try:
        return identity_with(home, public_key(key))
    except UserError:
        return None


def lost_key(home: Home, league: League, key: Key) -> UserError:
    name = f" as {league.name_of(key)}" if key in league.players else ""
    return UserError(
        f"The key that entered {league.rules.name}{name} is missing or damaged, and no other can "
        f"play in its place. Restore {home.key_file()} from a backup. Failing that, ask the "
        "organiser to drop you, and join again if the league still takes entries."
    )


def require_room(league: League, name: str) -> None:
    """Before the player is asked anything."""
    if closed := league.why_closed:
        raise UserError(f"You cannot enter {league.rules.name}: {closed}.")
    if not look_of(name):
        raise UserError("A name needs a character that can be seen: give one with --name.")
    if holder := league.player_called(name):
        raise UserError(
            f"The name {quoted(league.name_of(holder))} is taken: give another with --name. If "
            "that entry is yours, it was made with another key, so join from the home that has it."
        )


async def signed_entry(
    options: PlayOptions, room: WaitingRoom, league: League, me: Identity
) -> Registration:
    """Any fingerprint's secret is on the disk by then. Raises UserError."""
    name, rules = tidied(options.own_name), league.rules
    require_room(league, name)
    if options.deck is not None and not rules.registered_decks:
        deck_called(rules.game, options.deck)
    if not (options.yes or await room.consents(name)):
        raise UserError("You did not enter.")
    deck: Deck = None
    if rules.registered_decks:
        wanted, deck = await _chosen_deck(options, room, league)
        if rules.has_fingerprints:
            known_as = f"{lasting_name(rules.game, wanted)} in {rules.name}"
            deck = fingerprint_deck(options.home, rules.game, deck, known_as, league.id.hex()).point
    return Registration.sign(league.id, me.key, name, deck)


async def _chosen_deck(
    options: PlayOptions, room: WaitingRoom, league: League
) -> tuple[str, Answer]:
    game, wanted = league.rules.game, options.deck
    if wanted is None and (options.bot or options.as_json):
        require_a_starter(game)
        wanted = next(iter(game.decks()))
    is_typed, fault = False, None
    while True:
        try:
            if wanted is not None:
                return wanted, (deck_typed if is_typed else deck_called)(game, wanted)
        except (UserError, click.UsageError) as problem:
            fault = type(problem)(f"{problem}\nYou did not enter.")
        if (wanted := await room.deck_wanted(str(fault or ""), game)) is None:
            needed = f"This league registers your {game.deck_word}: give it with --deck."
            raise fault or click.UsageError(needed)
        is_typed = True


def require_same_name(options: PlayOptions, league: League, key: Key) -> None:
    if options.name and look_of(options.name) != look_of(name := league.name_of(key)):
        raise UserError(
            f"Your key has entered {league.rules.name} already, as {quoted(name)}: leave out "
            "--name. A second player on this machine needs a FACEDOWN_HOME of their own."
        )


def deck_to_bring(options: PlayOptions, league: League, membership: Membership) -> Brought:
    """For each of the player's games. Raises UserError."""
    game, registered = league.rules.game, league.players[membership.key].deck
    named = None if options.deck is None else deck_called(game, options.deck)
    if registered is None:
        if named and named != membership.deck:
            membership.deck = named
            membership.save()
        return membership.deck or options.own_deck(game)
    brought: Brought
    if isinstance(registered, bytes):
        try:
            brought = stored_fingerprint(options.home, game, registered)
        except UserError as fault:
            raise UserError(f"{fault} To drop out instead: facedown league play --drop") from None
        cards = game.card_set
        assert cards
        is_same = not named or counts_of(cards, named) == counts_of(cards, brought.deck)
    else:
        brought, is_same = registered, named in (None, registered)
    if not is_same:
        entered = str(deck_text(league, membership.key))
        which = f"`facedown deck reveal {entered[:12]}` lists" if game.card_set else f"is {entered}"
        raise UserError(
            f"That is not the {game.deck_word} that you registered, which {which}. "
            "Leave out --deck, and you play that one."
        )
    return brought
