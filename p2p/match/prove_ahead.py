"""Uses the time that a player spends waiting, reading or choosing, on their next deck's proof."""

from contextlib import suppress

from facedown.engines.cardsets.deck_choice import kinds_in
from facedown.engines.game import Unsupported
from facedown.engines.questions import Answer
from facedown.engines.requests import FixLists
from facedown.p2p.storage.home import Home
from facedown.p2p.storage.saved_match import SavedMatch
from facedown.protocol.header import Terms, has_secret_decks
from facedown.protocol.proofs import ahead
from facedown.protocol.steps.lists import ProveList


def prove_ahead(home: Home, terms: Terms, deck: Answer | None) -> None:
    """A deck that is chosen already tells its army, and so the size of its proof."""
    with suppress(Unsupported):  # whoever checks the terms says so
        if (cards := (game := terms.new_game()).card_set) and has_secret_decks(game):
            pools = cards.deck_rules.pools
            armies = [cards.declared(kinds_in(cards, deck))[0]] if deck else [*pools]
            ahead.begin([len(pools[army]) for army in armies], home)


def prove_ahead_if_owed(saved: SavedMatch) -> None:
    referee, lockstep = saved.referee, saved.referee.lockstep
    is_proved = isinstance(lockstep.current, ProveList) and not saved.signer.owes_entry
    if isinstance(lockstep.request, FixLists) and not (is_proved or referee.result):
        prove_ahead(Home(saved.info.root), referee.header.terms, saved.info.deck)
