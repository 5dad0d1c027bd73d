"""Cheats on Keeps' own rules."""

from collections.abc import Callable

from facedown.cli.demo.cheats.cards import show_as
from facedown.cli.demo.cheats.cheat import Cheats
from facedown.cli.demo.cheats.lists import bring, smuggle, switch
from facedown.cli.demo.cheats.peer import NoChance, Peer
from facedown.engines.keeps import mana
from facedown.engines.keeps.card_set import KeepsSet
from facedown.engines.keeps.cards import ARMY, LANES, REACTION, Card
from facedown.engines.keeps.choices.combat import AttackChoice
from facedown.engines.keeps.choices.keeps import KeepChoice
from facedown.engines.keeps.choices.play import PlayChoice, payment_in
from facedown.engines.keeps.mana import NO_MANA
from facedown.engines.questions import DONE, Answer, Move
from facedown.protocol.steps.cards import ShowCards

CHEATS = Cheats("keeps")


def _card(peer: Peer, kind: int) -> Card:
    return peer.card_set(KeepsSet).cards[kind]


async def _bring_cheap_armies(peer: Peer) -> None:
    await bring(peer, lambda k: _card(peer, k).price + 99 * (_card(peer, k).type != ARMY))


async def _building(peer: Peer, when: Callable[[PlayChoice], object]) -> PlayChoice:
    return await peer.asked(PlayChoice, lambda question: not question.window and when(question))


async def _placing(peer: Peer) -> tuple[KeepChoice, Answer]:
    """The question, and its dearest Keeps as an answer."""
    question = await peer.asked(KeepChoice)
    keeps = sorted(question.moves(()), key=lambda move: -_price(peer, move))
    return question, tuple(keeps[: len(LANES)])


def _price(peer: Peer, move: Move) -> int:
    return _card(peer, int(move[1])).price


@CHEATS.add("place the same Keep in two lanes")
async def twin_keeps(peer: Peer) -> None:
    question, keeps = await _placing(peer)
    await smuggle(peer, question, keeps, (*keeps[:-1], keeps[0]))


@CHEATS.add("move its Keeps to other lanes after sealing them")
async def moved_keeps(peer: Peer) -> None:
    _, keeps = await _placing(peer)
    await switch(peer, keeps, keeps[::-1])


async def _activate_for_nothing(peer: Peer) -> Answer:
    """Returns the Keeps that it placed, at the step that shows the first."""
    _, keeps = await _placing(peer)
    if not _price(peer, keeps[0]):
        raise NoChance
    peer.play(keeps)
    await _building(peer, lambda _: True)
    peer.play((("activate", LANES[0], *NO_MANA),))
    await peer.until(ShowCards)
    return keeps


@CHEATS.add("activate a face-down Keep for nothing, since only it knows the cost")
async def free_keep(peer: Peer) -> None:
    await _activate_for_nothing(peer)
    peer.play()


@CHEATS.add("turn up a Keep that it did not place in that lane")
async def unplaced_keep(peer: Peer) -> None:
    keeps = await _activate_for_nothing(peer)
    show_as(peer, keeps[-1][1])


def _paid_plays(question: PlayChoice) -> list[Move]:
    return [m for m in question.advised((), None) if m[0] == "play" and any(payment_in(m))]


async def _summon(peer: Peer, paying: Callable[[PlayChoice, Move], mana.Mana]) -> None:
    await _bring_cheap_armies(peer)
    question = await _building(peer, _paid_plays)
    move = _paid_plays(question)[0]
    answer: Answer = ((*move[:2], *paying(question, move)),)
    while moves := question.moves(answer):
        answer += (moves[0],)
    await peer.insist(answer)


@CHEATS.add("play a card that it can afford, and pay nothing")
async def false_payment(peer: Peer) -> None:
    await _summon(peer, lambda question, move: NO_MANA)


@CHEATS.add("pay with mana that it does not have")
async def forged_mana(peer: Peer) -> None:
    await _summon(peer, lambda question, move: tuple(held + 1 for held in question.side.mana))


@CHEATS.add("play two resources in one turn")
async def second_resource(peer: Peer) -> None:
    await _building(peer, lambda question: question.side.played_resource and question.hand)
    await peer.insist((("resource", 0),))


@CHEATS.add("summon an army in a window, where only a Reaction may be played")
async def army_as_reaction(peer: Peer) -> None:
    def slow(question: PlayChoice) -> list[int]:
        return [at for at, card in question.distinct(()) if card.type != REACTION]

    await _bring_cheap_armies(peer)
    question = await peer.asked(PlayChoice, lambda question: question.window and slow(question))
    await peer.insist((("play", slow(question)[0], *question.side.mana), ("lane", LANES[0])))


@CHEATS.add("attack the Keep in another lane")
async def wrong_lane(peer: Peer) -> None:
    await _bring_cheap_armies(peer)
    peer.likes = ["play", "resource"]
    side = (await peer.asked(AttackChoice)).side
    army = side.armies[0]
    keep = next(keep for keep in side.enemy.keeps if keep.lane != army.lane)
    await peer.insist((("attack", army.id, keep.id), DONE))
