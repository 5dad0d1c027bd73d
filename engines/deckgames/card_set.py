"""What the card sets of Soldiers, Keeps and Cities have in common."""

from collections.abc import Mapping, Sequence
from typing import Generic

from facedown.engines.cardsets.card_set import CardSet
from facedown.engines.deckgames.state import C


class DeckSet(CardSet, Generic[C]):
    copies = 3
    cards: Sequence[C]
    tokens: Mapping[str, C] = {}

    def parsed_cards(self) -> Sequence[C]:
        return [*self.cards, *self.tokens.values()]

    def curve(self) -> tuple[str, Mapping[str, int]]:
        return "cost", {card.name: card.price for card in self.cards}
