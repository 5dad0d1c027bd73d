"""The part of the `Game` interface that follows from having a card set and secret decks."""

from collections.abc import Iterable, Mapping
from typing import Any

from facedown.engines.cardsets.card_set import CardFace, CardSet
from facedown.engines.cardsets.deck_choice import DeckChoice, starter_answer
from facedown.engines.deckgames.cards import Card
from facedown.engines.deckgames.events import GoesFirst, TurnBegan
from facedown.engines.deckgames.state import Arena
from facedown.engines.game import Data, Game, Secrets, Unsupported
from facedown.engines.questions import SEATS, Answer, Seat
from facedown.engines.requests import coin
from facedown.engines.zones import HAND


class DeckGame(Game):
    card_set: CardSet
    arena: Arena[Any, Any]

    def refuse_options(self, options: Mapping[str, object]) -> None:
        if options:
            raise Unsupported(f"the match has {self.title} options that this facedown cannot read")

    @classmethod
    def default_options(cls) -> dict[str, Data]:
        return {}

    def describe_options(self) -> str:
        return ""

    def cards(self) -> list[CardFace]:
        return self.card_set.faces()

    def decks(self) -> dict[str, Answer]:
        return {name: starter_answer(name) for name in self.card_set.decks}

    def cards_seen(self, owner: Seat) -> list[str]:
        """Each kind of the owner's that both players have seen. Copies cannot be told apart."""
        faces = [face for face in self.arena.hidden.seen if face.owner == owner]
        return sorted(set(card_names(map(self.arena.card, faces))))

    def held(self, secrets: Secrets, zone: str) -> list[str]:
        return card_names(map(self.arena.card, secrets.cards.get(zone, ())))

    def shared_view(self, seat: Seat, secrets: Secrets) -> dict[str, Data]:
        return {
            "seat": seat,
            "turn": self.arena.turn,
            "phase": self.arena.phase.lower(),
            "hand": self.held(secrets, HAND),
        }


def card_names(cards: Iterable[Card]) -> list[str]:
    return [card.name for card in cards]


async def choose_decks(arena: Arena[Any, Any], card_set: CardSet) -> list[str]:
    """Returns the armies declared."""
    return await arena.hidden.fix_lists(*(DeckChoice(seat, card_set) for seat in SEATS))


async def deal_in(arena: Arena[Any, Any], cards: int) -> Seat:
    """Flips for who goes first, who is returned, and deals both opening hands."""
    (first,) = await coin(2)
    arena.events.append(GoesFirst(first))
    await arena.hidden.draw(dict.fromkeys(SEATS, cards))
    return first


def begin_turn(arena: Arena[Any, Any], seat: Seat | None = None) -> None:
    """With no seat, both players share the turn."""
    arena.turn += 1
    arena.actions = 0
    arena.events.append(TurnBegan(arena.turn, seat))
