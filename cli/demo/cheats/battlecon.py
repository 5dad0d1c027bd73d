"""Cheats on BattleCON's own rules."""

from facedown.cli.demo.cheats.cheat import Cheats
from facedown.cli.demo.cheats.peer import Peer
from facedown.engines.battlecon.choices import AnteChoice, AttackChoice, FighterChoice, SetUpChoice
from facedown.engines.battlecon.shared_cards import OVERLOADS
from facedown.engines.questions import DONE

CHEATS = Cheats("battlecon")


@CHEATS.add("pick a fighter that the match does not allow")
async def secret_fighter(peer: Peer) -> None:
    await peer.asked(FighterChoice)
    await peer.insist((("fighter", "final-boss"),))


@CHEATS.add("put one pair in both discards, to keep more cards in hand")
async def double_discard(peer: Peer) -> None:
    me = (await peer.asked(SetUpChoice)).me
    pair = ("discard", me.styles[0].id), ("discard", me.bases[0].id)
    await peer.insist((*pair, *pair, ("finisher", me.kit.finishers[0].id)))


@CHEATS.add("attack with a pair that is in its discards")
async def discarded_attack(peer: Peer) -> None:
    me = (await peer.asked(AttackChoice)).me
    await peer.insist((("attack", *(card.id for card in me.discard_1)),))


@CHEATS.add("play its finisher without the Force for it")
async def free_finisher(peer: Peer) -> None:
    me = (await peer.asked(AttackChoice, lambda asked: asked.me.force < asked.me.life)).me
    assert me.finisher
    await peer.insist((("finisher", me.finisher.id),))


@CHEATS.add("ante every overload, with the Force for only one")
async def free_ante(peer: Peer) -> None:
    await peer.asked(AnteChoice)
    await peer.insist((*(("ante", token.id) for token in OVERLOADS), DONE))
