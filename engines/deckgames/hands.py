"""The verbs that move cards into and out of a hand, which work alike in every game."""

from typing import Any

from facedown.engines.deckgames import events
from facedown.engines.deckgames.cards import Card, Effect, Verb
from facedown.engines.deckgames.choices import GiveUpChoice, Menu
from facedown.engines.deckgames.state import C, Side, Use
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


class Draw(Verb):
    name, text, amount = "draw", "draw {cards}", (1, 9)

    def is_possible(self, effect: Effect, use: Use[Any, Any]) -> bool:
        return bool(use.side.deck_size >= effect.amount)

    async def apply(self, effect: Effect, use: Use[Any, Any]) -> None:
        await draw_or_lose(use.side, effect.amount, use.card.name)


class Discard(Verb):
    name, text, amount = "discard", "the opponent discards {cards}", (1, 9)

    def is_possible(self, effect: Effect, use: Use[Any, Any]) -> bool:
        return bool(use.side.enemy.hand_size)

    async def apply(self, effect: Effect, use: Use[Any, Any]) -> None:
        await discard(use.side.enemy, effect.amount, use.card.name)


class DiscardOwn(Verb):
    name, text, amount, since = "discard own", "discard {cards}", (1, 9), 2

    def is_possible(self, effect: Effect, use: Use[Any, Any]) -> bool:
        return bool(use.side.hand_size >= effect.amount)

    async def apply(self, effect: Effect, use: Use[Any, Any]) -> None:
        await discard(use.side, effect.amount, use.card.name)

    def foresee(self, effect: Effect, ahead: Any) -> None:
        ahead.reward(self.each * min(effect.amount, ahead.side.hand_size))


class Recover(Verb):
    name, text, finds = "recover", "return one {find} from your graveyard to your hand", True

    def is_possible(self, effect: Effect, use: Use[Any, Any]) -> bool:
        return any(effect.find and effect.find.fits(card) for card in use.side.graveyard)

    async def apply(self, effect: Effect, use: Use[Any, Any]) -> None:
        side, sort, found = use.side, effect.find, None
        assert sort
        cards: dict[Move, Card] = {("take", c.kind): c for c in side.graveyard if sort.fits(c)}

        def words(move: Move) -> tuple[str, str]:
            return f"take {cards[move].typed}", cards[move].text

        if cards:
            menu = Menu(side, f"{use.card.name}: take back one {sort}.", [*cards], words)
            menu.loose = frozenset({"take"})
            (move,) = await choose(menu)
            found = cards[move]
            side.take_from_graveyard(found)
        await _take(found, effect, use)


class Search(Verb):
    name, text, finds = "search", "search your deck for one {find}, show it and take it", True

    def is_possible(self, effect: Effect, use: Use[Any, Any]) -> bool:
        return bool(use.side.deck_size)  # what it holds is secret

    async def apply(self, effect: Effect, use: Use[Any, Any]) -> None:
        side, sort, card = use.side, effect.find, use.side.state.card
        assert sort
        question = SearchChoice(
            side.seat,
            lambda face: sort.fits(card(face)),
            f"{use.card.name}: take one {sort} from your deck.",
            lambda face: (card(face).typed, card(face).text),
        )
        found = await side.state.hidden.search(
            question, None if side.state.shows_searches else side.hand
        )
        if found is True:
            side.report(events.Searched(side.seat, str(sort)))
        else:
            await _take(card(found) if found else None, effect, use)


async def _take(found: Card | None, effect: Effect, use: Use[Any, Any]) -> None:
    side = use.side
    if found:
        await side.state.hidden.hide(side.faces([found]), side.hand)
        side.report(events.CardsMoved(side.seat, "takes {} into the hand", (found.name,)))
    else:
        side.report(events.Fizzled(use.card.name, f"there is no {effect.find} to take"))
