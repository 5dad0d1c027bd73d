"""The part of the `Game` interface that follows from having a card set and secret decks."""

from abc import abstractmethod
from collections.abc import Iterable, Mapping
from typing import Any

from facedown.engines.cardsets.card_set import CardFace, CardSet
from facedown.engines.cardsets.deck_choice import DeckChoice, starter_answer
from facedown.engines.deckgames.cards import Card
from facedown.engines.deckgames.events import GoesFirst, TurnBegan
from facedown.engines.deckgames.state import State
from facedown.engines.game import Data, Game, Secrets, Unsupported
from facedown.engines.questions import SEATS, Answer, Seat
from facedown.engines.requests import coin
from facedown.engines.zones import HAND, LOOKED, Zone


class DeckGame(Game):
    rules_versions = (1, 2)  # version 2 adds words for cards, and changes nothing else
    card_set: CardSet
    state: State[Any, Any]

    def __init__(
        self, options: Mapping[str, object], card_set: CardSet | None = None, rules_version: int = 1
    ) -> None:
        assert self.card_reader
        self.rules_version = rules_version
        self.read_options(options)
        self.card_set = self.card_reader.for_rules(card_set, rules_version)
        self.state = self.new_state()
        self.events = self.state.events

    @abstractmethod
    def new_state(self) -> State[Any, Any]: ...

    def read_options(self, options: Mapping[str, object]) -> None:
        """Raises Unsupported."""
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
        faces = [face for face in self.state.hidden.seen if face.owner == owner]
        return sorted(set(card_names(map(self.state.card, faces))))

    def held(self, secrets: Secrets, zone: str) -> list[str]:
        return card_names(map(self.state.card, secrets.cards.get(zone, ())))

    def shared_view(self, seat: Seat, secrets: Secrets) -> dict[str, Data]:
        return {
            "seat": seat,
            "turn": self.state.turn,
            "phase": self.state.phase.lower(),
            "hand": self.held(secrets, HAND),
            **self._looking(secrets),
        }

    def _looking(self, secrets: Secrets) -> dict[str, Data]:
        view: dict[str, Data] = {}
        for seat in SEATS:
            if count := self.state.hidden.size(Zone(seat, LOOKED)):
                view["looker"] = {"seat": seat, "cards": count}
        if names := self.held(secrets, LOOKED):
            view["looking"] = sorted(names)
        return view


def card_names(cards: Iterable[Card]) -> list[str]:
    return [card.name for card in cards]


async def choose_decks(state: State[Any, Any], card_set: CardSet) -> list[str]:
    """Returns the armies declared."""
    return await state.hidden.fix_lists(*(DeckChoice(seat, card_set) for seat in SEATS))


async def deal_in(state: State[Any, Any], cards: int) -> Seat:
    """Flips for who goes first, who is returned, and deals both opening hands."""
    (first,) = await coin(2)
    state.events.append(GoesFirst(first))
    await state.hidden.draw(dict.fromkeys(SEATS, cards))
    return first


def begin_turn(state: State[Any, Any], seat: Seat | None = None) -> None:
    """With no seat, both players share the turn."""
    state.turn += 1
    state.actions = 0
    state.events.append(TurnBegan(state.turn, seat))
