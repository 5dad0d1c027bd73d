"""The public state that every game with decks keeps, whatever else is on its table."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from string import ascii_lowercase
from typing import Any, Generic, NamedTuple, Self, TypeVar

from facedown.engines.deckgames.card_set import DeckSet
from facedown.engines.deckgames.cards import THIS, Ability, Card, CardFilter, Effect
from facedown.engines.deckgames.phrases import YOUR_TURN
from facedown.engines.game import Event, GameOver
from facedown.engines.hidden import Hidden
from facedown.engines.questions import Seat
from facedown.engines.zones import DECK, HAND, Face, Zone

C = TypeVar("C", bound=Card)
P = TypeVar("P", bound="Piece")


class Piece:
    """A card in play. A move names it by its id."""

    __slots__ = ()
    id: int
    card: Card
    side: Side[Any, Any]

    def has(self, adjective: str) -> bool:
        return adjective in self.card.traits

    @property
    def idle(self) -> bool:
        """Whether its lasting abilities are off, for want of a card to carry it."""
        return False

    def is_near(self, other: Piece) -> bool:
        """Whether they are in the same lane or zone."""
        return False

    def overlaps(self, other: Piece | None) -> bool:
        """Whether "other" leaves it out, when reckoned from that piece."""
        return self is other

    def player_of(self, ability: Ability) -> Side[Any, Any]:
        """Who resolves an ability of its own that was set off."""
        return self.side

    def peers(self) -> Sequence[Piece]:
        """The pieces among which it needs a label."""
        return self.side.in_play

    @property
    def label(self) -> str:
        """Letters that tell it from its peers of the same name, or nothing."""
        twins = [each for each in self.peers() if each.card is self.card]
        if len(twins) < 2 or self not in twins:
            return ""
        rounds, letter = divmod(twins.index(self), len(ascii_lowercase))
        return f" ({ascii_lowercase[letter] * (rounds + 1)})"

    @property
    def name(self) -> str:
        """What the story calls it."""
        return self.card.name

    @property
    def typed(self) -> str:
        return f"{self.card.typed}{self.label}"

    @property
    def detail(self) -> str:
        return self.card.text

    def typed_by(self, seat: Seat) -> str:
        return f"{'their ' * (self.side.seat != seat)}{self.typed}"


class Aim(NamedTuple, Generic[P]):
    """One effect of an ability, whose target a player is picking."""

    source: P | None
    ability: Ability
    effect: Effect


class Side(ABC, Generic[C, P]):
    enemy: Self

    def __init__(self, state: State[C, P], seat: Seat) -> None:
        self.state, self.seat = state, seat
        self.hand, self.deck = Zone(seat, HAND), Zone(seat, DECK)
        self.graveyard: list[C] = []
        self.repriced = state.card_set.changes_costs  # if not, every card costs what it prints

    @property
    @abstractmethod
    def in_play(self) -> Sequence[P]: ...

    def pieces(self, noun: str) -> Sequence[P]:
        """Those in play that the noun describes."""
        return [piece for piece in self.in_play if noun in piece.card.traits]

    def working(self) -> Sequence[P]:
        """Those whose lasting abilities apply."""
        return self.in_play

    def count_in(self, pile: str, sort: CardFilter) -> int:
        if pile in (HAND, DECK):
            return self.hand_size if pile == HAND else self.deck_size
        return sum(map(sort.fits, self.face_up(pile)))

    def face_up(self, pile: str) -> Sequence[Card]:
        return self.graveyard

    def meets(self, condition: str) -> bool:
        """One of the game's own conditions."""
        return (self is self.state.in_order[0]) == (condition == YOUR_TURN)

    def meant_by(self, name: str, source: P | None) -> P | None:
        """The piece that a word in an ability of `source` stands for, such as "this"."""
        return source if name == THIS else None

    @property
    def hand_size(self) -> int:
        return self.state.hidden.sizes[self.hand]

    @property
    def deck_size(self) -> int:
        return self.state.hidden.sizes[self.deck]

    def faces(self, cards: Iterable[C]) -> list[Face]:
        return [Face(self.seat, card.kind) for card in cards]

    def take_from_graveyard(self, card: C) -> None:
        self.graveyard.remove(card)

    def report(self, event: Event) -> None:
        self.state.events.append(event)


S = TypeVar("S", bound=Side[Any, Any])


class Use(NamedTuple, Generic[S, P]):
    """An ability as it resolves: who plays it, its card, and that card's piece if it is in play."""

    side: S
    card: Card
    source: P | None


class State(Generic[C, P]):
    """It has no rules version, since each game numbers its own.

    Shared rules branch on these named settings, which a game's state may set from its version.
    """

    most_actions = 1000  # in one turn
    shows_searches = True  # if not, the card is only proved to be of its sort
    bounds_tokens = True  # each counts as an action, and the first that has no room ends the effect
    sides: Sequence[Side[C, P]]
    active: Side[C, P]  # in a game whose players take turns
    departed: tuple[P, ...] = ()  # those that have just died, and still see others die

    def __init__(self, card_set: DeckSet[C]) -> None:
        self.card_set, self.cards = card_set, card_set.cards
        self.hidden = Hidden()
        self.turn = 0  # 0 during set-up
        self.phase = "Set-up"
        self.last_id = 0
        self.actions = 0  # this turn
        self.waiting: list[tuple[P, Ability]] = []  # set off, and not yet resolved
        self.aiming: Aim[P] | None = None
        self.events: list[Event] = []

    def set_sides(self, first: Side[C, P], second: Side[C, P]) -> None:
        self.sides = [first, second]
        first.enemy, second.enemy = second, first

    @property
    def in_order(self) -> Sequence[Side[C, P]]:
        return self.active, self.active.enemy

    def card(self, face: Face) -> C:
        return self.cards[face.kind]

    def new_id(self) -> int:
        self.last_id += 1
        return self.last_id

    def piece(self, wanted: object) -> P:
        return next(piece for side in self.sides for piece in side.in_play if piece.id == wanted)

    def find(self, wanted: int) -> P | None:
        """If it is still in play."""
        return next((p for side in self.sides for p in side.in_play if p.id == wanted), None)

    def set_off(self, pieces: Iterable[P], when: str) -> None:
        for piece in pieces:
            if when in piece.card.by_trigger:
                self.waiting += [(piece, ability) for ability in piece.card.by_trigger[when]]

    def next_waiting(self) -> tuple[P, Ability]:
        self.count_action()
        self.departed = ()
        return self.waiting.pop(0)

    def count_action(self, count: int = 1) -> None:
        """A player's own card set can make an endless loop, and every game must end."""
        self.actions += count
        if self.actions >= self.most_actions:
            raise GameOver(
                None, f"because one turn ran to {self.most_actions} actions", "action limit"
            )
