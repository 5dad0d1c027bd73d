"""Cheats on hidden cards, once the decks are proved."""

from collections.abc import Sequence
from dataclasses import replace

from facedown.cli.demo.cheats import staged
from facedown.cli.demo.cheats.cheat import DECK_GAMES, Cheats
from facedown.cli.demo.cheats.lists import bring
from facedown.cli.demo.cheats.peer import NoChance, Peer
from facedown.engines.questions import PASS, Question
from facedown.engines.secret_choices import SearchChoice
from facedown.engines.zones import DECK, HAND, Face
from facedown.protocol.encoding import typed
from facedown.protocol.hashing import SIZE
from facedown.protocol.proofs import group
from facedown.protocol.proofs.challenges import Place
from facedown.protocol.proofs.group import Point
from facedown.protocol.steps.base import Payload
from facedown.protocol.steps.choices import OpenChoice, SealedChoice

CHEATS = Cheats(*DECK_GAMES)
_SEARCHING = {"soldiers": staged.SOLDIERS, "keeps": staged.KEEPS, "cities": staged.CITIES}
_ORDER_TWO: Point = (2**255 - 20).to_bytes(SIZE, "little")


def _mix(peer: Peer, place: Place, slots: Sequence[Point]) -> bytes | None:
    return peer.vault.mix(place, slots, peer.vault.mixing(len(slots)))[0]


def cloning_mix(peer: Peer, slots: Sequence[Point]) -> bytes | None:
    """A mix whose first two outputs hold the same card."""
    mixing = peer.vault.mixing(len(slots))
    twice = replace(mixing, order=[mixing.order[1], *mixing.order[1:]])
    return peer.vault.mix(peer.place, slots, twice)[0]


async def _mixing(peer: Peer) -> tuple[Payload, bytes]:
    """The next honest entry that mixes its hand, and that mix."""
    while True:
        await peer.until(OpenChoice | SealedChoice)
        if "mix" in (payload := peer.payload()):
            return payload, typed(payload["mix"], bytes, "the mix")
        peer.send(payload)


@CHEATS.add("swap a card of its choice into its hand while shuffling it")
async def swapped_card(peer: Peer) -> None:
    payload, _ = await _mixing(peer)
    hand = [*peer.lockstep.slots.plain([Face(peer.seat, 0)]), *peer.slots(HAND)[1:]]
    peer.send(payload | {"mix": _mix(peer, peer.place, hand)})


@CHEATS.add("turn one card in its hand into a copy of another while shuffling it")
async def cloned_card(peer: Peer) -> None:
    payload, _ = await _mixing(peer)
    peer.send(payload | {"mix": cloning_mix(peer, peer.slots(HAND))})


@CHEATS.add("leave out a shuffle that is due")
async def skipped_shuffle(peer: Peer) -> None:
    payload, _ = await _mixing(peer)
    peer.send({name: value for name, value in payload.items() if name != "mix"})


@CHEATS.add("use a proof that was made for another step")
async def replayed_proof(peer: Peer) -> None:
    payload, _ = await _mixing(peer)
    earlier = replace(peer.place, step=peer.place.step - 1)
    peer.send(payload | {"mix": _mix(peer, earlier, peer.slots(HAND))})


@CHEATS.add("hide a card in a point outside the group, where the proofs would not bind it")
async def weak_point(peer: Peer) -> None:
    payload, mix = await _mixing(peer)
    peer.send(payload | {"mix": group.add(mix[:SIZE], _ORDER_TWO) + mix[SIZE:]})


@CHEATS.add("spell a number in a proof in a second way")
async def padded_scalar(peer: Peer) -> None:
    payload, mix = await _mixing(peer)
    same = int.from_bytes(mix[-SIZE:], "little") + group.ORDER
    peer.send(payload | {"mix": mix[:-SIZE] + same.to_bytes(SIZE, "little")})


def take_from_deck(peer: Peer, question: Question, position: int) -> None:
    """Name that position in the hand, and show a card that is in the deck."""
    move, cards = (min(question.takes), position), peer.vault.opened(peer.slots(DECK)[:1])
    peer.send(peer.payload(()) | {"choice": (move,), "cards": cards})


def show_as(peer: Peer, kind: object) -> None:
    """At a step that shows one card, name another kind with the true blinding."""
    ((owner, _, blind),) = typed(peer.payload()["cards"], list, "the cards")
    peer.send({"cards": [[owner, kind, blind]]})


async def _showing(peer: Peer) -> Question:
    await peer.until(OpenChoice, lambda: peer.question.shows and peer.question.hand)
    return peer.question


@CHEATS.add("play a card that is still in its deck")
async def undrawn_card(peer: Peer) -> None:
    take_from_deck(peer, await _showing(peer), 0)


@CHEATS.add("play one more card than it holds")
async def card_up_sleeve(peer: Peer) -> None:
    question = await _showing(peer)
    take_from_deck(peer, question, len(question.hand))


async def run_errands(peer: Peer) -> None:
    """With a staged set, bring its errands and play one whenever that is allowed."""
    await bring(peer, lambda kind: -kind)
    peer.likes = ["play", "collect", "draft", "flip"]


async def _searching(peer: Peer, wanted: bool) -> int:
    """At its next search, the position in the deck of a card that is wanted, or is not."""
    await run_errands(peer)
    search = await peer.asked(SearchChoice)
    for position, face in enumerate(search.hand):
        if face and search.wanted(face) == wanted:
            return position
    raise NoChance


@CHEATS.add("search its deck for one sort of card, and take another", staged=_SEARCHING)
async def greedy_search(peer: Peer) -> None:
    await peer.insist((("take", await _searching(peer, wanted=False)),))


@CHEATS.add("claim that a search found nothing", staged=_SEARCHING)
async def empty_search(peer: Peer) -> None:
    await _searching(peer, wanted=True)
    await peer.insist((PASS,))
