"""Cheats on sealed choices and on coins."""

from dataclasses import replace

from facedown.cli.demo.cheats.cheat import DECK_GAMES, EVERY_GAME, PLAYED_GAMES, Cheats
from facedown.cli.demo.cheats.peer import Peer, payload_of
from facedown.engines.questions import Question
from facedown.protocol.encoding import pack
from facedown.protocol.hashing import SIZE
from facedown.protocol.steps.choices import Flip, Opening, SealedChoice

CHEATS = Cheats("battlecon", "soldiers", "cities", "muster")  # Keeps seals only its lists


async def _sealing(peer: Peer) -> Question:
    await peer.until(SealedChoice, lambda: peer.signer.question)
    return peer.question


@CHEATS.add("change its sealed choice once it has seen the opponent's")
async def changed_seal(peer: Peer) -> None:
    first, *others = (await _sealing(peer)).advised((), None)
    peer.play(tuple(others[:1]))
    await peer.until(Opening)
    await peer.peek()
    peer.send(peer.payload() | {"choice": (first,)})


@CHEATS.add("send no seal for a secret choice, to make it later")
async def unsealed_choice(peer: Peer) -> None:
    await _sealing(peer)
    peer.send(peer.payload() | {"seal": b""})


@CHEATS.add("hide an illegal choice inside a seal")
async def illegal_seal(peer: Peer) -> None:
    await _sealing(peer)
    await peer.insist((("win",),))


@CHEATS.add("copy the opponent's seal, and then their opening", EVERY_GAME)
async def mirrored_seal(peer: Peer) -> None:
    for _ in ("the seal", "the opening"):
        peer.send(payload_of(await peer.peek()))


@CHEATS.add("use its last seal again for a new choice", ["battlecon", "soldiers"])
async def replayed_seal(peer: Peer) -> None:
    await _sealing(peer)
    peer.send(first := peer.payload())
    opening = peer.vault.openings["seal"]
    await _sealing(peer)
    peer.send(peer.payload() | {"seal": first["seal"]})
    await peer.until(Opening)
    peer.send(opening)


@CHEATS.add("use a seal that was made for another match")
async def borrowed_seal(peer: Peer) -> None:
    await _sealing(peer)
    choice, elsewhere = peer.choose(), replace(peer.place, match=bytes(SIZE))
    payload = peer.payload(choice)
    peer.send(payload | {"seal": peer.vault.seal(elsewhere, "seal", pack(choice), choice=choice)})
    await peer.play_through(Opening)


@CHEATS.add("pick its half of a coin once it has seen the opponent's", PLAYED_GAMES)
async def biased_coin(peer: Peer) -> None:
    await peer.until(Flip)
    theirs = payload_of(await peer.peek())
    peer.send(peer.payload() | {"value": theirs["value"]})


@CHEATS.add("leave its half of the first coin unsealed, to pick it later", EVERY_GAME)
async def unsealed_coin(peer: Peer) -> None:
    peer.send({"seal": peer.payload()["seal"]})


@CHEATS.add("draw with the half of a coin that it has already used", DECK_GAMES)
async def replayed_coin(peer: Peer) -> None:
    peer.send(first := peer.payload())
    await peer.until(Flip)
    peer.send(used := peer.payload() | {"coin": first["coin"]})
    await peer.until(Flip)
    peer.send(used)
