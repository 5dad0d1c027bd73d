"""What the boards of the games with decks share: labelled rows, piles and notes on cards."""

from abc import abstractmethod
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any, Generic, TypeVar, cast

from facedown.cli.terminal.styled import Line, clipped, flowed, wrapped
from facedown.cli.view.board import Board
from facedown.engines.decision import Decision
from facedown.engines.deckgames.game import DeckGame
from facedown.engines.deckgames.state import C, Side, State
from facedown.engines.game import Secrets
from facedown.engines.wording import counted
from facedown.engines.zones import HAND, LOOKED, Zone

S = TypeVar("S", bound=Side[Any, Any])


def tallied(texts: Iterable[str]) -> list[str]:
    return [f"{f'{count}x ' * (count > 1)}{text}" for text, count in Counter(texts).items()]


def fitted(start: str, name: str, end: str, width: int) -> str:
    """A cell in which the name gives way, since the figures and signs cannot."""
    room = max(width - len(start) - len(end), 2)
    return f"{start}{name if len(name) <= room else name[: room - 1].rstrip() + '.'}{end}"[:width]


def changed(cost: str, printed: str) -> str:
    return cost if cost == printed else f"{cost}, usually {printed}"


def looker(state: State[Any, Any]) -> tuple[Side[Any, Any] | None, int]:
    """Who is looking at the top of their deck, and at how many cards."""
    for side in state.sides:
        if count := state.hidden.size(Zone(side.seat, LOOKED)):
            return side, count
    return None, 0


class DeckBoard(Board, Generic[C, S]):
    game: DeckGame
    margin = 11
    usual_legend = "Type a move or its number, card to read the cards in view, hint or help."

    @property
    def me(self) -> S:
        return cast(S, self.game.state.sides[self.seat])

    def heading(self) -> str:
        state = self.game.state
        return f"Turn {state.turn}, {state.phase}. " if state.turn else ""

    def labelled(self, name: str, rows: list[Line]) -> list[Line]:
        label = f" {name}".ljust(self.margin)
        return [
            [("detail", " " * len(label) if at else label), *row] for at, row in enumerate(rows)
        ]

    def row(self, name: str, items: Sequence[str], width: int) -> list[Line]:
        if name == HAND and not self.knows_hand:
            return []
        return self.labelled(name, flowed(items, ",", width - self.margin))

    def pile(self, name: str, cards: Iterable[C], width: int) -> list[Line]:
        return self.row(name, self.listed(cards, is_held=name == HAND) or ["empty"], width)

    def looking(self, secrets: Secrets, width: int) -> list[Line]:
        side, count = looker(self.game.state)
        if not side:
            return []
        known = ", ".join(self.listed(self.own(secrets, LOOKED), is_held=True))
        cards = known or counted(count, "hidden card")
        return wrapped(f"Top of {self.whose(side.seat)} deck: {cards}.", width, "", "  ")

    def own(self, secrets: Secrets, zone: str) -> list[C]:
        return [*map(self.game.state.card, secrets.cards.get(zone, ()))]

    def title(self, side: S, main: str, counts: str, width: int) -> Line:
        title = f"{self.who(side.seat)}: {main}"
        counts = f"  hand {side.hand_size}, deck {side.deck_size}{counts}"
        return [(self.style(side.seat), title), ("", clipped(counts, width - 1 - len(title)))]

    @abstractmethod
    def listed(self, cards: Iterable[C], *, is_held: bool = False) -> list[str]:
        """Sorted and with their main figures. Those that are held have what they cost now."""

    @abstractmethod
    def in_view(self, secrets: Secrets) -> Iterable[C]:
        """The least familiar first."""

    @abstractmethod
    def note(self, card: C) -> str:
        """What the card does. Empty if the board already shows all of it."""

    def spoken(self, secrets: Secrets, width: int) -> list[Line]:
        hand = ", ".join(self.listed(self.own(secrets, HAND), is_held=True)) or "empty"
        whose = self.whose(self.seat) if self.watching else "Your"
        held = wrapped(f"{whose} hand: {hand}." * self.knows_hand, width)
        return self.brief(width) + held + self.looking(secrets, width)

    def cards_in_view(self, secrets: Secrets) -> list[str]:
        return [
            card.name
            for card in dict.fromkeys([*self.own(secrets, LOOKED), *self.in_view(secrets)])
        ]

    def notes(self, secrets: Secrets, decision: Decision, width: int) -> list[Line]:
        question, moves = decision.question, decision.moves
        in_menu = {
            question.text(move).partition(" ")[2].removeprefix("their ")
            for move in moves
            if move[0] not in self.terse and question.detail(move)
        }
        rows: list[Line] = []
        for card in dict.fromkeys(self.in_view(secrets)):
            note = wrapped(self.note(card), width - self.margin, "detail", "  ")
            if card.typed not in in_menu:
                rows += note
        return self.labelled("cards", rows)
