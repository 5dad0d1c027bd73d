"""Cheats on Soldiers' own rules."""

from collections.abc import Callable

from facedown.cli.demo.cheats.cards import cloning_mix, show_as
from facedown.cli.demo.cheats.cheat import Cheats
from facedown.cli.demo.cheats.lists import as_deck, bring, prove
from facedown.cli.demo.cheats.peer import Peer
from facedown.engines.cardsets.deck_choice import DeckChoice
from facedown.engines.questions import DONE, PASS, Question
from facedown.engines.soldiers.card_set import SoldiersSet
from facedown.engines.soldiers.cards import Card
from facedown.engines.soldiers.choices import ArsenalChoice, DigChoice, DraftChoice, MulliganChoice
from facedown.engines.zones import DECK
from facedown.protocol.encoding import typed
from facedown.protocol.steps.cards import CountCards, MixZones, ShowCards, TurnOver

CHEATS = Cheats("soldiers")
Wanted = Callable[[Card], bool]


def _card(peer: Peer, kind: int) -> Card:
    return peer.card_set(SoldiersSet).cards[kind]


def _held(peer: Peer, question: Question, wanted: Wanted) -> list[int]:
    return [at for at, face in enumerate(question.hand) if face and wanted(_card(peer, face.kind))]


async def _holding(peer: Peer, kind: type[Question], wanted: Wanted) -> int:
    """Bring all it may of the wanted cards. Returns the position of one, at that question."""
    await bring(peer, lambda kind: not wanted(_card(peer, kind)))
    question = await peer.asked(kind, lambda question: _held(peer, question, wanted))
    return _held(peer, question, wanted)[0]


async def _draft_a_non_soldier(peer: Peer) -> None:
    peer.play((("draft", await _holding(peer, DraftChoice, lambda card: not card.is_soldier)),))
    await peer.until(ShowCards)


@CHEATS.add("bring a deck with too few soldiers")
async def too_few_soldiers(peer: Peer) -> None:
    question = await peer.asked(DeckChoice)
    pool = sorted(question.rules.pools[""], key=lambda kind: _card(peer, kind).is_soldier)
    await prove(peer, question, as_deck(pool[: question.rules.sizes[0]]))


@CHEATS.add("copy a card in its deck while shuffling after a mulligan")
async def stacked_mulligan(peer: Peer) -> None:
    await peer.asked(MulliganChoice)
    peer.play((MulliganChoice.MULLIGAN,))
    await peer.until(MixZones)
    peer.send({"mixes": [cloning_mix(peer, peer.slots(DECK))]})


@CHEATS.add("put a card that is no static face down in its arsenal")
async def false_arsenal(peer: Peer) -> None:
    position = await _holding(peer, ArsenalChoice, lambda card: not card.is_static)
    peer.play((("add", position), DONE))
    await peer.play_through(ShowCards)


@CHEATS.add("draft a card that is not a soldier")
async def false_draft(peer: Peer) -> None:
    await _draft_a_non_soldier(peer)
    peer.play()


@CHEATS.add("draft any card, and flip it as a soldier")
async def false_flip(peer: Peer) -> None:
    await _draft_a_non_soldier(peer)
    show_as(peer, min(peer.card_set(SoldiersSet).soldiers))


@CHEATS.add("bluff with a soldier in hand, and claim to hold none so that it may dig")
async def false_dig(peer: Peer) -> None:
    peer.likes = ["bluff"]
    await _holding(peer, DraftChoice, lambda card: card.is_soldier)
    alibi = (await peer.asked(DigChoice)).zone
    assert alibi
    peer.play((DigChoice.DIG,))
    await peer.until(CountCards)
    tally = peer.lockstep.slots.tally(
        peer.seat, peer.slots(alibi.name), lambda face: _card(peer, face.kind).is_soldier, 0
    )
    peer.send({"total": 0, "tally": peer.vault.prove(peer.place, tally)})


@CHEATS.add("dig past the first soldier, in the hope of a better one")
async def deep_dig(peer: Peer) -> None:
    def soldiers(question: Question) -> list[int]:
        return _held(peer, question, lambda card: card.is_soldier)

    await bring(peer, lambda kind: _card(peer, kind).is_soldier)
    peer.likes = ["bluff", "dig"]
    # It mulligans until the soldiers that it holds can all go under the deck.
    for taken in range(len((hand := await peer.asked(MulliganChoice)).hand) + 1):
        if len(soldiers(hand)) <= taken:
            spare = dict.fromkeys([*soldiers(hand), *range(taken)])
            peer.play((PASS, *(("bottom", at) for at in [*spare][:taken])))
            break
        peer.play((MulliganChoice.MULLIGAN,))
        hand = await peer.asked(MulliganChoice)
    await peer.until(TurnOver)
    step = peer.lockstep.current
    assert isinstance(step, TurnOver)
    honest = len(typed(peer.payload()["cards"], list, "the cards"))
    peer.send({"cards": peer.vault.opened(step.order[: honest + 1])})
