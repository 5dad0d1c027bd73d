"""Cheats on the kinds of ability that only a player's own cards have."""

from collections.abc import Sequence
from typing import Any

from facedown.cli.demo.cheats import staged
from facedown.cli.demo.cheats.cards import run_errands
from facedown.cli.demo.cheats.cheat import Cheats
from facedown.cli.demo.cheats.lists import as_deck, smuggle, stacked
from facedown.cli.demo.cheats.peer import Peer
from facedown.engines.cardsets.deck_choice import DeckChoice
from facedown.engines.deckgames.choices import GiveUpChoice
from facedown.engines.deckgames.looking import LookChoice
from facedown.engines.deckgames.picks import MODE, X
from facedown.engines.keeps.choices.play import PlayChoice
from facedown.engines.keeps.mana import NO_MANA
from facedown.engines.questions import PASS, Answer, Move, Question
from facedown.engines.soldiers.card_set import SoldiersSet
from facedown.engines.zones import DECK, LOOKED
from facedown.protocol.steps.choices import OpenChoice

CHEATS = Cheats()


def _way_to(question: Question, verb: str, least: int) -> tuple[Answer, Sequence[Move]] | None:
    for picks in [(), *((move,) for move in question.advised((), None))]:
        if len(moves := [m for m in question.advised(picks, None) if m[0] == verb]) >= least:
            return picks, moves
    return None


async def _offered(peer: Peer, verb: str, least: int = 1) -> tuple[Answer, Sequence[Move]]:
    """Runs errands until so many picks with that verb are offered, first or after one other."""
    await run_errands(peer)
    peer.likes = [*peer.likes, "resource"]
    await peer.until(OpenChoice, lambda: _way_to(peer.question, verb, least))
    way = _way_to(peer.question, verb, least)
    assert way
    return way


async def _looking(peer: Peer) -> LookChoice[Any]:
    await run_errands(peer)
    return await peer.asked(LookChoice)


@CHEATS.add("look at three cards, and take two where it may take one", staged=staged.LOOKING)
async def greedy_look(peer: Peer) -> None:
    await _looking(peer)
    await peer.insist((("take", 0), ("take", 1)))


@CHEATS.add("look at three cards, and take a fourth", staged=staged.LOOKING)
async def deep_look(peer: Peer) -> None:
    beyond = len((await _looking(peer)).hand)
    peer.send(peer.payload() | {"choice": (("take", beyond), ("put", 0))})


@CHEATS.add("swap a card from its deck in among those that it looks at", staged=staged.LOOKING)
async def swapped_look(peer: Peer) -> None:
    await _looking(peer)
    payload, slots = peer.payload(), [peer.slots(DECK)[0], *peer.slots(LOOKED)[1:]]
    mix = peer.vault.mix(peer.place, slots, peer.vault.mixing(len(slots)))[0]
    peer.send(payload | {"mix": mix})


@CHEATS.add("name a greater X than it can pay for", staged=staged.WITH_X)
async def greater_x(peer: Peer) -> None:
    picks, (*_, most) = await _offered(peer, X)
    await peer.insist((*picks, (X, int(most[1]) + 1, *most[2:])))


@CHEATS.add("name an X of 2, and pay for an X of 1", staged={"keeps": staged.WITH_X["keeps"]})
async def unpaid_x(peer: Peer) -> None:
    picks, _ = await _offered(peer, X, least=2)
    await peer.insist((*picks, (X, 2, *NO_MANA)))


@CHEATS.add("choose a third option on a card that has two", staged=staged.CHOOSING)
async def third_option(peer: Peer) -> None:
    picks, options = await _offered(peer, MODE)
    await peer.insist((*picks, (MODE, len(options) + 1)))


@CHEATS.add("decline an effect that is not optional", staged=staged.DISCARDING)
async def declined_effect(peer: Peer) -> None:
    await run_errands(peer)
    await peer.asked(GiveUpChoice)
    await peer.insist((PASS,))


@CHEATS.add("take the discount for Tactics off the cost of an army", staged=staged.WARBAND)
async def false_discount(peer: Peer) -> None:
    await _offered(peer, "use")  # so a card with the discount is in play
    question = await peer.asked(PlayChoice, lambda asked: _way_to(asked, "lane", 1))
    play = next(move for move in question.advised((), None) if move[0] == "play")
    await peer.insist(((*play[:2], *NO_MANA), question.moves((play,))[0]))


async def _ability(peer: Peer) -> tuple[Move, Move]:
    """An honest use of a paid ability, and its target."""
    _, (use, *_) = await _offered(peer, "use")
    return use, peer.question.moves((use,))[0]


@CHEATS.add("use a paid ability, and pay nothing", staged=staged.WARBAND)
async def unpaid_ability(peer: Peer) -> None:
    use, target = await _ability(peer)
    await peer.insist(((*peer.question.bare(use), *NO_MANA), target))


@CHEATS.add("exhaust one army twice, to use its ability again", staged=staged.WARBAND)
async def exhausted_ability(peer: Peer) -> None:
    answer = await _ability(peer)
    peer.play(answer)
    await peer.asked(PlayChoice)
    await peer.insist(answer)


@CHEATS.add("aim an ability for Goblins at an army that is not one", staged=staged.WARBAND)
async def wrong_subtype(peer: Peer) -> None:
    use, _ = await _ability(peer)
    await peer.insist((use, ("target", use[1])))


@CHEATS.add("put a token in its secret deck", staged=staged.WITH_TOKEN)
async def decked_token(peer: Peer) -> None:
    question = await peer.asked(DeckChoice)
    # A token has no kind that a hidden card could have, so it takes the one after the last card's.
    kinds, token = stacked(question.rules), len(peer.card_set(SoldiersSet).cards)
    await smuggle(peer, question, as_deck(kinds), as_deck([*kinds[:-1], token]))
