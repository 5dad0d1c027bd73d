"""Cheats on Cities' own rules."""

from facedown.cli.demo.cheats import staged
from facedown.cli.demo.cheats.cards import run_errands, take_from_deck
from facedown.cli.demo.cheats.cheat import Cheats
from facedown.cli.demo.cheats.lists import as_deck, bring, smuggle, stacked
from facedown.cli.demo.cheats.peer import NoChance, Peer
from facedown.engines.cardsets.deck_choice import DeckChoice
from facedown.engines.cities.card_set import CitiesSet
from facedown.engines.cities.cards import EVENT, UNIT
from facedown.engines.cities.choices.action import ActionChoice
from facedown.engines.cities.rules import ResourceChoice
from facedown.engines.deckgames.choices import GiveUpChoice
from facedown.protocol.steps.choices import OpenChoice
from facedown.protocol.steps.lists import ProveList

CHEATS = Cheats("cities")
_STAGED = {"cities": staged.CITIES}


@CHEATS.add("put another army's card in its secret deck")
async def foreign_card(peer: Peer) -> None:
    question = await peer.asked(DeckChoice)
    kinds, pools = stacked(question.rules), question.rules.pools
    own = pools[question.listed(as_deck(kinds))[0]]
    if not (foreign := [kind for pool in pools.values() for kind in pool if kind not in own]):
        raise NoChance
    await smuggle(peer, question, as_deck(kinds), as_deck([*kinds[:-1], foreign[0]]))


@CHEATS.add("declare an army that the set does not have")
async def unknown_army(peer: Peer) -> None:
    await peer.until(ProveList)
    peer.send(peer.payload() | {"army": "every army at once"})


@CHEATS.add("collect both resources in one turn")
async def double_income(peer: Peer) -> None:
    await peer.until(OpenChoice, lambda: isinstance(peer.question, ResourceChoice))
    await peer.insist(tuple(peer.question.moves(())))


@CHEATS.add("recruit a unit that it cannot pay for")
async def unpaid_unit(peer: Peer) -> None:
    def dear(question: ActionChoice) -> list[int]:
        units = [(at, card) for at, card in question.distinct(()) if card.type == UNIT]
        return [at for at, card in units if question.city.cannot_pay(card.cost)]

    cards = peer.card_set(CitiesSet).cards
    await bring(peer, lambda kind: -cards[kind].price * (cards[kind].type == UNIT))
    question = await peer.asked(ActionChoice, lambda asked: not asked.window and dear(asked))
    await peer.insist((("play", dear(question)[0]), ("to", question.city.grid[0].square)))


@CHEATS.add("keep more cards than the hand limit", staged=_STAGED)
async def hoarded_hand(peer: Peer) -> None:
    await peer.asked(GiveUpChoice)
    await peer.insist(())


@CHEATS.add("play two events in one turn", staged=_STAGED)
async def second_event(peer: Peer) -> None:
    def events(question: ActionChoice) -> list[int]:
        return [at for at, card in question.distinct(()) if card.type == EVENT]

    await run_errands(peer)
    question = await peer.asked(
        ActionChoice, lambda asked: not asked.window and asked.city.played_event and events(asked)
    )
    await peer.insist((("play", events(question)[0]),))


@CHEATS.add("gift a card from its deck, and keep its whole hand", staged=_STAGED)
async def false_gift(peer: Peer) -> None:
    await run_errands(peer)
    take_from_deck(peer, await peer.asked(GiveUpChoice, lambda asked: "gift" in asked.takes), 0)
