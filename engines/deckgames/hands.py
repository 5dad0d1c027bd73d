"""The effects that move cards into and out of a hand."""

from typing import Any

from facedown.engines.deckgames import events
from facedown.engines.deckgames.cards import Card, CardFilter, Effect, UnhandledEffect
from facedown.engines.deckgames.choices import GiveUpChoice, Menu
from facedown.engines.deckgames.state import C, Side
from facedown.engines.deckgames.vocabulary import DISCARD, RECOVER, SEARCH
from facedown.engines.game import GameOver
from facedown.engines.questions import Move
from facedown.engines.requests import choose
from facedown.engines.secret_choices import SearchChoice
from facedown.engines.zones import Face


async def draw_or_lose(side: Side[Any, Any], count: int, source: str = "") -> None:
    if side.deck_size < count:
        how = "because the opponent must draw from an empty deck"
        raise GameOver(side.enemy.seat, how, "empty deck")
    await side.state.hidden.deal([(side.deck, side.hand, count)])
    side.report(events.Drew(side.seat, count, source))


async def apply(effect: Effect, side: Side[C, Any], source: C) -> None:
    """The effects that work alike in every game. Drawing does not."""
    if effect.do == DISCARD:
        await discard(side.enemy, effect.amount, source.name)
    elif effect.find and effect.do == RECOVER:
        await _recover(side, effect.find, source)
    elif effect.find and effect.do == SEARCH:
        await _search(side, effect.find, source)
    else:
        raise UnhandledEffect(effect)


async def discard(side: Side[C, Any], count: int, why: str) -> None:
    """A card that was a gift goes to its owner's graveyard."""
    for face in await give_up(side, "discard", count, why):
        side.state.sides[face.owner].graveyard.append(side.state.card(face))


async def give_up(side: Side[C, Any], verb: str, count: int, why: str) -> list[Face]:
    """The side picks cards to discard or to give away. The caller puts them where they go."""
    _, faces = await side.state.hidden.choose(GiveUpChoice(side, verb, count, why))
    names = tuple([side.state.card(face).name for face in faces])
    side.report(events.CardsMoved(side.seat, verb + "s {}", names))
    return faces


async def _recover(side: Side[C, Any], sort: CardFilter, source: Card) -> None:
    cards: dict[Move, C] = {("take", card.kind): card for card in side.graveyard if sort.fits(card)}
    found = None

    def words(move: Move) -> tuple[str, str]:
        return f"take {cards[move].typed}", cards[move].text

    if cards:
        menu = Menu(side, f"{source.name}: take back one {sort}.", [*cards], words)
        menu.loose = frozenset({"take"})
        (move,) = await choose(menu)
        found = cards[move]
        side.take_from_graveyard(found)
    await _take(side, found, sort, source)


async def _search(side: Side[Any, Any], sort: CardFilter, source: Card) -> None:
    card = side.state.card
    question = SearchChoice(
        side.seat,
        lambda face: sort.fits(card(face)),
        f"{source.name}: take one {sort} from your deck.",
        lambda face: (card(face).typed, card(face).text),
    )
    found = await side.state.hidden.search(
        question, None if side.state.shows_searches else side.hand
    )
    if found is True:
        side.report(events.Searched(side.seat, str(sort)))
    else:
        await _take(side, card(found) if found else None, sort, source)


async def _take(side: Side[C, Any], found: C | None, sort: CardFilter, source: Card) -> None:
    if found:
        await side.state.hidden.hide(side.faces([found]), side.hand)
        side.report(events.CardsMoved(side.seat, "takes {} into the hand", (found.name,)))
    else:
        side.report(events.Fizzled(source.name, f"there is no {sort} to take"))
