"""A guest looks over the host's terms and settles on a deck, before signing anything."""

import click

from facedown.cli.card_files import load_card_set
from facedown.cli.match_setup.deck_fingerprint import deck_to_prove, objection_to
from facedown.cli.match_setup.deck_lookup import deck_typed
from facedown.cli.match_setup.play_options import PlayOptions
from facedown.cli.play.arbiter_news import term_in_words
from facedown.cli.play.frontend import Frontend
from facedown.engines.game import Game
from facedown.p2p.errors import UserError
from facedown.p2p.start.profile import Brought
from facedown.protocol.header import Terms
from facedown.protocol.records import public_key

MOST_CHANGES = 20  # in a refusal. A guest who is asked sees them all
_STILL_OPEN = "You did not join. The invite is still open."


async def review(options: PlayOptions, frontend: Frontend, host: str, terms: Terms) -> Brought:
    if objection := objection_to(terms, options):
        raise UserError(f"{objection}\n{_STILL_OPEN}")
    game = terms.new_game()
    changes, familiar = _compare(game, options)
    unasked = options.yes or options.as_json or bool(options.bot)
    _check_arbiter(options, terms, unasked=unasked)
    if unasked and not familiar:
        if (more := len(changes) - MOST_CHANGES) > 0:
            changes[MOST_CHANGES:] = [f"And {more} more."]
        advice = (
            "To accept it, pass the same set with --cards, or join without --yes, --bot and --json."
        )
        raise UserError(
            "\n".join(["The host's card set is not yours:", *changes, advice, _STILL_OPEN])
        )
    if not await frontend.accepts(host, terms, changes, unasked=unasked):
        raise UserError(_STILL_OPEN)
    wanted = None
    while True:
        try:
            if options.fingerprint:
                return deck_to_prove(options, game, frontend.notice, wanted)
            return options.own_deck(game) if wanted is None else deck_typed(game, wanted)
        except (UserError, click.UsageError) as fault:
            wanted = await frontend.pick_again(str(fault), game)
            if wanted is None:
                raise type(fault)(f"{fault}\n{_STILL_OPEN}") from None


def _check_arbiter(options: PlayOptions, terms: Terms, *, unasked: bool) -> None:
    """An arbiter can rule a player late, so nobody takes one on without knowing."""
    ours, theirs = options.arbiter, terms.arbiter
    if theirs is None:
        problem = "The host names no arbiter: to play without one, leave out --arbiter."
        if ours:
            raise UserError(f"{problem}\n{_STILL_OPEN}")
    elif not ours.pins(public_key(theirs.key)) if ours else unasked:
        whose = "another arbiter than yours" if ours else "an arbiter"
        raise UserError(
            f"The host names {whose}, with {term_in_words(theirs)}. To accept it, pass its code "
            f"with --arbiter, or join without --arbiter, --yes, --bot and --json.\n{_STILL_OPEN}"
        )


def _compare(game: Game, options: PlayOptions) -> tuple[list[str], bool]:
    """How the host's set differs from the guest's, and whether it is theirs or the built-in one."""
    try:
        ours = load_card_set(type(game), options.cards, rules_version=game.rules_version)
    except (UserError, click.UsageError) as fault:
        raise type(fault)(f"{fault}\n{_STILL_OPEN}") from None
    if (theirs := game.card_set) is None:
        return [], True
    built_in = theirs.built_in(game.rules_version)
    changes = theirs.differences(ours or built_in)
    return changes, not (changes and theirs.differences(built_in))
