"""The fingerprint that a player's deck is proved under."""

import os
import re
from collections.abc import Callable

import click

from facedown.cli.files import existing_path
from facedown.cli.match_setup.deck_lookup import deck_called, deck_typed, named_list
from facedown.cli.match_setup.play_options import PlayOptions
from facedown.engines.game import Game
from facedown.engines.questions import Answer
from facedown.p2p.errors import UserError
from facedown.p2p.storage.fingerprints import (
    StoredFingerprint,
    counts_of,
    fingerprint_deck,
    secret_set,
    stored_files,
)
from facedown.p2p.storage.home import Home
from facedown.protocol.header import Terms

_MOST_CHANGES = 6


def lasting_name(game: Game, wanted: str) -> str:
    """The same, however and wherever the deck was named."""
    if named := named_list(game, wanted):
        return named[0]
    return os.path.realpath(path) if (path := existing_path(wanted)) else wanted


def objection_to(terms: Terms, options: PlayOptions) -> str | None:
    """Why a guest cannot join under these terms."""
    if terms.league or terms.registered or (terms.fingerprints and terms.fingerprints.named):
        return "The host's terms are those of a league's game, which `facedown league` plays."
    if options.fingerprint and not terms.fingerprints:
        return (
            "The host's terms have no deck fingerprints. Join without --fingerprint, or ask them "
            "to host with it."
        )
    return None


def deck_to_prove(
    options: PlayOptions, game: Game, notice: Callable[[str], None], typed: str | None = None
) -> StoredFingerprint:
    """For `--fingerprint`. `typed` is a reply at a prompt, which takes the place of `--deck`."""
    secret_set(game)
    if typed is not None:
        deck, wanted = deck_typed(game, typed), re.sub(r"(?i)^(file|deck) +", "", typed.strip())
    elif options.deck is not None or options.bot or options.as_json:
        wanted = next(iter(game.decks())) if options.deck is None else options.deck
        deck = deck_called(game, wanted)
    else:
        raise click.UsageError("--fingerprint needs to know your deck: add --deck NAME or FILE.")
    name = lasting_name(game, wanted)
    _require_unchanged(options.home, game, deck, name)
    stored = fingerprint_deck(options.home, game, deck, name)
    has = "had no fingerprint here. Its new one is" if stored.is_new else "has the fingerprint"
    notice(f"Your deck {has} {stored.point.hex()}")
    return stored


def _require_unchanged(home: Home, game: Game, deck: Answer, name: str) -> None:
    """Others may expect the old fingerprint, so a new one is never made unasked in its place."""
    card_set = secret_set(game)
    now, stored = counts_of(card_set, deck), [f for f in stored_files(home) if f.serves(card_set)]
    old = next((each for each in stored if name in each.names), None)
    if old is None or any(each.cards == now for each in stored):
        return
    changes = [
        f"{by:+} {card}"
        for card in card_set.names
        if (by := now.get(card, 0) - old.cards.get(card, 0))
    ]
    if (more := len(changes) - _MOST_CHANGES) > 0:
        changes[_MOST_CHANGES:] = [f"and {more} more"]
    start = old.point.hex()[:12]
    raise UserError(
        f"{name} has changed since its fingerprint, {start}, was made: {', '.join(changes)}. "
        f"Change it back (`facedown deck reveal {start}` prints the old list), or give it a new "
        "fingerprint with `facedown deck fingerprint`."
    )
