"""Cheats on a deck's fingerprint, against a host whose terms allow one."""

from collections.abc import Sequence

from facedown.cli.demo.cheats.cheat import DECK_GAMES, Cheats
from facedown.cli.demo.cheats.lists import as_deck
from facedown.cli.demo.cheats.peer import NoChance, Peer
from facedown.engines.cardsets.card_set import CardSet
from facedown.engines.cardsets.deck_choice import DeckChoice, kinds_in
from facedown.protocol.proofs import group
from facedown.protocol.proofs.fingerprint import Fingerprinted
from facedown.protocol.steps.fingerprints import ProveFingerprint, StateFingerprint

CHEATS = Cheats(*DECK_GAMES, fingerprints=True)


def with_one_card_changed(card_set: CardSet, kinds: Sequence[int]) -> list[int]:
    """Another legal deck."""
    army, shuffled = card_set.declared(kinds)
    for new in card_set.pools()[army]:
        for old in sorted({*shuffled} - {new}):
            changed = [*kinds, new]
            changed.remove(old)
            if not card_set.deck_rules.objection(*card_set.declared(changed)):
                return changed
    raise NoChance


@CHEATS.add("state one deck's fingerprint, and bring that deck with one card changed")
async def sideboard(peer: Peer) -> None:
    card_set, deck = peer.game.card_set, next(iter(peer.game.decks().values()))
    assert card_set
    secret = group.scalar_bytes(group.random_scalar(peer.vault.entropy))
    peer.vault.fingerprinted = Fingerprinted.of(card_set, deck, secret)
    await peer.asked(DeckChoice)
    peer.play(as_deck(with_one_card_changed(card_set, kinds_in(card_set, deck))))
    await peer.play_through(ProveFingerprint)


@CHEATS.add("state a fingerprint that is not a point of the group")
async def weak_fingerprint(peer: Peer) -> None:
    await peer.until(StateFingerprint)
    peer.send(peer.payload() | {"fingerprint": bytes(32)})
