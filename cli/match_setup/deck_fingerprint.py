"""The fingerprint that a player's deck is proved under."""

import os
from collections.abc import Callable

import click

from facedown.cli.files import existing_path
from facedown.cli.match_setup.deck_lookup import deck_called, named_list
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


def require_term(terms: Terms) -> None:
    if not terms.fingerprints:
        raise UserError(
            "The host's terms have no deck fingerprints. Join without --fingerprint, or ask them "
            "to host with it."
        )


def deck_to_prove(
    home: Home, game: Game, wanted: str | None, notice: Callable[[str], None], deck: Answer = ()
) -> StoredFingerprint:
    """For `--fingerprint`. `deck` is the list, if it has been read already."""
    secret_set(game)
    if wanted is None:
        raise click.UsageError("--fingerprint needs to know your deck: add --deck NAME or FILE.")
    deck, name = deck or deck_called(game, wanted), lasting_name(game, wanted)
    _require_unchanged(home, game, deck, name)
    stored = fingerprint_deck(home, game, deck, name)
    has = "had no fingerprint here. Its new one is" if stored.is_new else "has the fingerprint"
    notice(f"Your deck {has} {stored.point.hex()}")
    return stored


def _require_unchanged(home: Home, game: Game, deck: Answer, name: str) -> None:
    """Others may expect the old fingerprint, so a new one is never made unasked in its place."""
    card_set = secret_set(game)
    now, stored = counts_of(card_set, deck), [f for f in stored_files(home) if f.is_for(card_set)]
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
