"""Looking at the top of one's deck.

A coin picks the cards, as it does for a draw. They are mixed, and then named only by position, so
the opponent learns nothing of them. The rest go back one by one, where no later coin can move them.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from facedown.engines.cardsets.fields import Fields
from facedown.engines.deckgames.cards import Effect, Verb
from facedown.engines.deckgames.choices import NamingChoice
from facedown.engines.deckgames.events import CardsMoved, Looked, Looks
from facedown.engines.deckgames.state import C, Side, Use
from facedown.engines.questions import Answer, Move
from facedown.engines.requests import choose
from facedown.engines.wording import counted
from facedown.engines.words import Words
from facedown.engines.zones import LOOKED, Zone

BOTTOM, TOP, GRAVEYARD = "bottom", "top", "graveyard"


class LookChoice(NamingChoice[C]):
    """The cards to take, and then the rest in the order of their drawing. The last goes unsaid."""

    seconds = 30
    takes = frozenset({"take", "put"})

    def __init__(self, side: Side[C, Any], count: int, effect: Effect, why: str) -> None:
        super().__init__(side)
        self.zone, self.hand = Zone(side.seat, LOOKED), (None,) * count
        self.take, self._rest, self._why = effect.take, effect.word, why
        # A lone card is asked about too, or its player would never see it.
        self.length = self.take if self._rest == GRAVEYARD else max(count - 1, 1)
        seen = f"{self.take} of the {counted(count, 'card')} looked at"
        self.rule = f"only {seen} may be taken, and none is named twice"

    def verb(self, picks: Answer) -> str | None:
        if len(picks) >= self.length:
            return None
        return "take" if len(picks) < self.take else "put"

    def prompt(self, picks: Answer) -> str:
        if len(picks) < self.take:
            return f"{self._why}: take {counted(self.take - len(picks), 'card')}."
        where = "back on top" if self._rest == TOP else "on the bottom"
        return f"The rest go {where}. Put the one to be drawn soonest, or say done."

    def implies(self, move: Move) -> bool:
        return True

    def shorthand(self, picks: Answer, words: Words) -> tuple[Answer, Words]:
        if words != ["done"] or len(picks) < self.take or self.held(words, picks)[1]:
            return super().shorthand(picks, words)
        while moves := self.advised(picks, None):
            picks += (moves[0],)
        return picks, []


class Look(Verb):
    name, amount, since = "look", (1, 9), 2
    text = "look at the top {cards} of your deck{per}"
    graveyard = "graveyard"  # as the game calls it

    def read(self, effect: Effect, fields: Fields, when: str) -> Effect:
        rest = fields.word("rest", [BOTTOM, TOP, GRAVEYARD]) if fields.has("rest") else BOTTOM
        most = 9 if effect.x or effect.per else effect.amount - 1
        if most < (least := int(rest != TOP)):
            raise fields.fault("amount", "it must be more than are taken.")
        return replace(effect, take=fields.number("take", least, most), word=rest)

    def _where(self, effect: Effect) -> str:
        places = {BOTTOM: "on the bottom", TOP: "back on top"}
        return places.get(str(effect.word), f"into your {self.graveyard}")

    def template(self, effect: Effect, passive: bool) -> str:
        if not effect.take:
            return f"{self.text} and put them back in any order"
        return f"{self.text}, put {effect.take} into your hand and the rest {self._where(effect)}"

    def is_possible(self, effect: Effect, use: Use[Any, Any]) -> bool:
        return bool(use.side.deck_size)

    async def apply(self, effect: Effect, use: Use[Any, Any]) -> None:
        side: Side[Any, Any] = use.side
        hidden, looked = side.state.hidden, Zone(side.seat, LOOKED)
        count = min(effect.amount, side.deck_size)
        await hidden.deal([(side.deck, looked, count)] if count else [])
        side.report(Looks(side.seat, count, use.card.name))
        order: Sequence[int] = range(count)
        if count > effect.take:
            question = LookChoice(side, count, effect, use.card.name)
            order = question.positions(await choose(question))
            order = [*order, *(at for at in range(count) if at not in order)]
        taken, rest = order[: effect.take], order[effect.take :]
        await hidden.move(looked, taken, side.hand)
        where = self._where(effect).replace("your", "the") * bool(rest)
        side.report(Looked(side.seat, len(taken), where))
        left = [sorted(rest).index(at) for at in rest]  # where they lie, now that the gaps close
        if effect.word == TOP:
            await hidden.move(looked, left[::-1], side.deck, "top")
        elif effect.word == BOTTOM:
            await hidden.move(looked, left, side.deck, "bottom")
        elif rest:
            cards = [*map(side.state.card, sorted((await hidden.show({looked: None}))[looked]))]
            side.graveyard += cards
            side.report(CardsMoved(side.seat, "turns over {}", tuple([c.name for c in cards])))

    def worth(self, effect: Effect) -> float:
        """`each` is the worth of a card, and picking one is better than drawing it."""
        return self.each * (min(effect.take, effect.amount) + 0.12 * min(effect.amount - 1, 5))
