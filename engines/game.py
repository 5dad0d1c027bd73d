"""What every game provides, and the stepping that every driver shares."""

from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields
from typing import Any, ClassVar, Literal, TypedDict, TypeVar, dataclass_transform

from facedown.engines.cardsets.card_set import CardFace, CardSet
from facedown.engines.questions import Answer, Seat
from facedown.engines.requests import Request
from facedown.engines.zones import DECK, HAND, Face, Zone

# Plain data, which both msgpack and JSON can hold.
Data = None | bool | int | str | Sequence["Data"] | Mapping[str, "Data"]
Names = Sequence[str]


Ending = Literal["goal", "turn limit", "stall", "empty deck", "action limit"]


class Event(ABC):
    """Something public that happened. Its words are built only when someone reads them.

    `simulate` prints a digest of each one's `repr`, so its name and its fields' names must stay.
    """

    __slots__ = ()
    __dataclass_fields__: ClassVar[dict[str, Any]]
    heading: ClassVar[bool] = False  # true if it opens a new part of the story

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and _values(self) == _values(other)

    def __repr__(self) -> str:
        values = ", ".join([f"{name}={value!r}" for name, value in _values(self)])
        return f"{type(self).__qualname__}({values})"

    @abstractmethod
    def text(self, names: Names) -> str: ...

    def first_player(self) -> Seat | None:
        """For `simulate`: the seat that this event makes the first to act in the match."""
        return None

    def cards_played(self) -> Sequence[str]:
        """For `simulate`. Not a card that is only shown, discarded, pitched or made a resource."""
        return ()


E = TypeVar("E", bound=Event)


def _values(event: Event) -> list[tuple[str, object]]:
    return [(each.name, getattr(event, each.name)) for each in fields(event)]


@dataclass_transform()
def event_class(kind: type[E]) -> type[E]:
    """A dataclass that keeps Event's `==` and repr. Making its own would slow every start."""
    kind.__doc__ = kind.__doc__ or kind.__name__  # or one is made from its signature
    return dataclass(slots=True, eq=False, repr=False)(kind)


@event_class
class PlainEvent(Event):
    """One with nothing to tell but whose it is."""

    seat: Seat
    phrase: ClassVar[str]  # completes "Ada ..."

    def text(self, names: Names) -> str:
        return f"{names[self.seat]} {self.phrase}."


@event_class
class Outcome(Event):
    winner: Seat | None
    how: str  # completes "Ada wins ..." or "The match is drawn ..."
    ending: Ending = "goal"  # which kind, for statistics. The goal is the game's main way to win

    def text(self, names: Names) -> str:
        if self.winner is None:
            return f"The match is drawn {self.how}."
        return f"{names[self.winner]} wins {self.how}."


class GameOver(Exception):
    """Raised by the rules at the moment that the match ends."""

    def __init__(self, winner: Seat | None, how: str, ending: Ending = "goal") -> None:
        self.outcome = Outcome(winner, how, ending)


class Unsupported(Exception):
    """The terms name a game, rules version or option that this release does not have."""


@dataclass(frozen=True)
class Secrets:
    """What one seat knows that the rules do not."""

    sealed: Answer | None = None
    cards: Mapping[str, Sequence[Face]] = field(default_factory=dict)  # by zone
    # Unsorted, for a search: a deck's top and bottom may be known. It differs between drivers.
    by_position: Mapping[Zone, Sequence[Face]] = field(default_factory=dict, compare=False)

    @classmethod
    def of(cls, sealed: Answer | None, zones: Mapping[Zone, Sequence[Face]]) -> "Secrets":
        """A hand or a deck is sorted. Elsewhere a card's position may say where it lies."""
        held = {z.name: sorted(f) if z.name in (HAND, DECK) else f for z, f in zones.items() if f}
        return cls(sealed, held, zones)


class OpenedDeck(TypedDict):
    """A deck that a match has made public, as `verify` shows it. Every text is printable."""

    name: str
    main: list[str]
    reinforcements: list[str]
    vanguard: list[str]
    power: float  # for display alone
    exact_power: str  # a fraction
    groups: dict[str, list[str]]


class Game(ABC):
    """The public state of one match. It can be deep-copied between turns."""

    name: ClassVar[str]
    title: ClassVar[str]
    about: ClassVar[str] = ""  # a line for the lobby
    rules_versions: ClassVar[Sequence[int]]  # oldest first. None is ever dropped
    deck_word: ClassVar[str] = "deck"  # what each player brings
    hosted_clock: ClassVar[bool] = False  # whether hosting defaults to the standard clock
    has_play: ClassVar[bool] = True  # false if a match only checks decks, so no bot can be beaten
    has_windows: ClassVar[bool] = False  # whether a player can answer out of turn
    formats: ClassVar[Sequence[str]] = ()  # the choices for `--format`
    card_reader: ClassVar[type[CardSet] | None] = None  # for a game whose cards are data

    rules_version: int  # this match's
    events: list[Event]
    replies: list[object]  # all that the rules have been told, which is public, and replays them
    card_set: CardSet | None = None

    @abstractmethod
    def __init__(
        self, options: Mapping[str, object], card_set: CardSet | None = None, rules_version: int = 1
    ) -> None:
        """The options may come from a stranger. Raises Unsupported.

        Without a card set, a game that needs one uses its built-in set.
        """

    @classmethod
    @abstractmethod
    def default_options(cls) -> dict[str, Data]: ...

    @classmethod
    def format_names(cls, card_set: CardSet | None) -> Sequence[str]:
        return cls.formats

    @classmethod
    def format_options(cls, wanted: str | None, card_set: CardSet | None) -> dict[str, Data] | None:
        """The options for `--format NAME`, or for none given. None if no format has that name."""
        if wanted is None:
            return cls.default_options()
        known = wanted.lower() in cls.formats
        return {**cls.default_options(), "format": wanted.lower()} if known else None

    @classmethod
    def format_file_options(cls, data: bytes, card_set: CardSet | None) -> dict[str, Data] | None:
        """The options for `--format FILE`. None if the game has none. Raises BadCardSet."""
        return None

    @abstractmethod
    def describe_options(self) -> str:
        """The options in a sentence, for a guest who is shown the terms."""

    @abstractmethod
    def cards(self) -> list[CardFace]: ...

    @abstractmethod
    def decks(self) -> dict[str, Answer]:
        """What a player may bring, by name, with the answer that picks it. The default is first."""

    @abstractmethod
    async def turn(self) -> None:
        """Play the set-up, or else the next turn. Raises GameOver."""

    def opened_decks(self) -> list[OpenedDeck]:
        """Each seat's, for a game in which they become public."""
        return []

    @abstractmethod
    def summary(self) -> Data:
        """The facts that checkpoints hash. A change here needs a new rules version."""

    @abstractmethod
    def view(self, seat: Seat, secrets: Secrets) -> dict[str, Data]:
        """All that a seat knows."""


class Playthrough:
    """Runs a game's rules from one request to the next."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self.request: Request | None = None
        self.outcome: Outcome | None = None
        game.replies = []
        self._keep = game.replies.append
        self._rules = self._turns()
        self.reply(None)

    async def _turns(self) -> None:
        while True:
            await self.game.turn()

    def forget_replies(self) -> None:
        """For a match that nobody will replay. Keeping them doubles the collector's work."""
        self.game.replies, self._keep = [], deque[object](maxlen=0).append

    def reply(self, value: object) -> None:
        """Answer the pending request with a value that the driver has checked."""
        self._keep(value)
        try:
            self.request = self._rules.send(value)
        except GameOver as over:
            self.request = None
            self.outcome = over.outcome
            self.game.events.append(over.outcome)
