"""Cheats on a muster's sealed deck."""

from dataclasses import replace

from facedown.cli.demo.cheats.cheat import Cheats
from facedown.cli.demo.cheats.peer import Peer
from facedown.engines.muster.card_set import MusterSet
from facedown.engines.muster.checker import field
from facedown.engines.muster.groups import Deck
from facedown.engines.muster.submission import as_move, from_move

CHEATS = Cheats("muster")


def _starter(peer: Peer) -> Deck:
    return from_move(next(iter(peer.game.decks().values()))[0])[0]


async def _submit(peer: Peer, deck: Deck, understated_by: int = 0) -> None:
    cards = peer.card_set(MusterSet)
    power = field(deck, cards.format, cards).power
    await peer.insist((as_move(deck, abs(power - understated_by)),))


async def _enlist(peer: Peer, name: str) -> None:
    deck = _starter(peer)
    enlisted = (name, *deck.irregulars.enlisted[1:])
    await _submit(peer, replace(deck, irregulars=replace(deck.irregulars, enlisted=enlisted)))


@CHEATS.add("understate its Deck Power")
async def false_power(peer: Peer) -> None:
    await _submit(peer, _starter(peer), understated_by=1)


@CHEATS.add("field one card twice")
async def repeated_card(peer: Peer) -> None:
    await _enlist(peer, _starter(peer).companies[0].platoons[0].enlisted[0])


@CHEATS.add("field a card that is not in the set")
async def invented_card(peer: Peer) -> None:
    await _enlist(peer, "A Card of Its Own")


@CHEATS.add("field a Company with no Commander")
async def missing_commander(peer: Peer) -> None:
    deck = _starter(peer)
    first, *rest = deck.companies
    await _submit(peer, replace(deck, companies=(replace(first, commander=None), *rest)))
