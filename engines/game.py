"""What every game provides, and the stepping that every driver shares."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import ClassVar

from facedown.engines.questions import Answer, Seat
from facedown.engines.requests import Request

# Plain data, which both msgpack and JSON can hold.
Data = None | bool | int | str | Sequence["Data"] | Mapping[str, "Data"]
Names = Sequence[str]


class Event(ABC):
    """Something public that happened. Its words are built only when someone reads them."""

    __slots__ = ()
    heading: ClassVar[bool] = False  # true if it opens a new part of the story

    @abstractmethod
    def text(self, names: Names) -> str: ...


@dataclass(slots=True)
class Outcome(Event):
    winner: Seat | None
    how: str  # completes "Ada wins ..." or "The match is drawn ..."

    def text(self, names: Names) -> str:
        if self.winner is None:
            return f"The match is drawn {self.how}."
        return f"{names[self.winner]} wins {self.how}."


class GameOver(Exception):
    """Raised by the rules at the moment that the match ends."""

    def __init__(self, winner: Seat | None, how: str) -> None:
        self.outcome = Outcome(winner, how)


class Unsupported(Exception):
    """The terms name a game, rules version or option that this release does not have."""


@dataclass(frozen=True)
class CardFace:
    """A card as `facedown cards` lists it."""

    name: str
    type: str
    text: str
    extra: Mapping[str, str | int | None]


class Game(ABC):
    """The public state of one match. It can be deep-copied between turns."""

    name: ClassVar[str]
    title: ClassVar[str]
    rules_version: ClassVar[int]
    deck_word: ClassVar[str] = "deck"  # what each player brings
    hosted_clock: ClassVar[bool] = False  # whether hosting defaults to the standard clock

    events: list[Event]

    @abstractmethod
    def __init__(self, options: Mapping[str, object]) -> None:
        """The options may come from a stranger. Raises Unsupported."""

    @classmethod
    @abstractmethod
    def default_options(cls) -> dict[str, Data]: ...

    @classmethod
    @abstractmethod
    def cards(cls) -> list[CardFace]: ...

    @abstractmethod
    def decks(self) -> dict[str, Answer]:
        """What a player may bring, by name, with the answer that picks it. The default is first."""

    @abstractmethod
    async def turn(self) -> None:
        """Play the set-up, or else the next turn. Raises GameOver."""

    @abstractmethod
    def summary(self) -> Data:
        """The facts that checkpoints hash. A change here needs a new rules version."""

    @abstractmethod
    def view(self, seat: Seat, sealed: Answer | None) -> dict[str, Data]:
        """All that a seat knows, given its own sealed choice."""


class Playthrough:
    """Runs a game's rules from one request to the next."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self.request: Request | None = None
        self.outcome: Outcome | None = None
        self._rules = self._turns()
        self.reply(None)

    async def _turns(self) -> None:
        while True:
            await self.game.turn()

    def reply(self, value: object) -> None:
        """Answer the pending request with a value that the driver has checked."""
        try:
            self.request = self._rules.send(value)
        except GameOver as over:
            self.request = None
            self.outcome = over.outcome
            self.game.events.append(over.outcome)
