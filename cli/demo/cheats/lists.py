"""Cheats on a secret list, such as a deck, and the ways to build one from a set's data."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from facedown.cli.demo.cheats.cheat import DECK_GAMES, Cheats
from facedown.cli.demo.cheats.peer import NoChance, Peer
from facedown.engines.cardsets.deck_choice import DeckChoice
from facedown.engines.questions import Answer
from facedown.engines.secret_choices import ListRules, SecretList
from facedown.protocol.steps.base import Seals
from facedown.protocol.steps.lists import ProveList, SealList

CHEATS = Cheats(*DECK_GAMES)


def as_deck(kinds: Sequence[int]) -> Answer:
    return (("list", *kinds),)


def stacked(rules: ListRules, rank: Callable[[int], int] = int) -> list[int]:
    """The smallest legal deck, of the kinds that rank lowest."""
    size = rules.sizes[0]
    pool = sorted(next(pool for pool in rules.pools.values() if len(pool) >= size), key=rank)
    needed = [k for q in rules.quotas for k in [k for k in pool if k in q.kinds][: q.least]]
    for kind in needed:
        pool.remove(kind)
    return [*needed, *pool][:size]


async def bring(peer: Peer, rank: Callable[[int], int]) -> None:
    peer.play(as_deck(stacked((await peer.asked(DeckChoice)).rules, rank)))


async def prove(peer: Peer, question: SecretList, answer: Answer) -> None:
    """Seal an illegal list of allowed cards, and make the best proof of it that there is."""
    if not question.objection(answer):
        raise NoChance
    peer.play(answer)
    await peer.play_through(ProveList)


async def smuggle(peer: Peer, question: SecretList, legal: Answer, wanted: Answer) -> None:
    """The wanted list differs in its last card, so it is mixed out of a pool that does too."""
    (army, kinds), swapped = question.listed(legal), question.listed(wanted)[1][-1]
    pool = [*question.rules.pools[army]]
    pool[pool.index(kinds[-1])] = swapped
    false = question.seeing(())
    false.rules = replace(question.rules, pools={army: pool})
    slots, vault = peer.lockstep.slots, peer.vault
    honest = peer.payload(legal)
    peer.send(honest | SealList(slots, [false, false]).write(peer.place, vault, None, wanted))
    await peer.until(ProveList)
    peer.send(ProveList(slots, [false, false], Seals(0, {})).write(peer.place, vault, None, ()))


async def switch(peer: Peer, sealed: Answer, wanted: Answer) -> None:
    """Seal one legal list, see the opponent's proof, and prove another."""
    peer.payload(wanted)
    other = peer.vault.fresh["list"]
    peer.play(sealed)
    await peer.until(ProveList)
    await peer.peek()
    peer.vault.openings["list"] = other | {"salt": peer.vault.openings["list"]["salt"]}
    peer.play()


@CHEATS.add("put one copy too many of a card in its secret deck")
async def fourth_copy(peer: Peer) -> None:
    question = await peer.asked(DeckChoice)
    kinds = stacked(question.rules)
    await smuggle(peer, question, as_deck(kinds), as_deck([*kinds[:-1], kinds[0]]))


@CHEATS.add("play with a deck that is one card short")
async def short_deck(peer: Peer) -> None:
    question = await peer.asked(DeckChoice)
    await prove(peer, question, as_deck(stacked(question.rules)[:-1]))


@CHEATS.add("send no seal for its deck, to pick one later")
async def unsealed_deck(peer: Peer) -> None:
    await peer.asked(DeckChoice)
    peer.send(peer.payload() | {"seal": b""})


@CHEATS.add("bring another deck than the one that it sealed")
async def changed_deck(peer: Peer) -> None:
    rules = (await peer.asked(DeckChoice)).rules
    await switch(peer, as_deck(stacked(rules)), as_deck(stacked(rules, lambda kind: -kind)))
