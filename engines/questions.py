"""What a seat is asked, and the one definition of a legal answer."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence

Seat = int
SEATS: tuple[Seat, Seat] = (0, 1)

# A verb with ids and positions, exactly as it is logged: ("attack", "clockwork", "strike").
Move = tuple[str | int, ...]
# The picks that make up one decision. Most decisions are a single pick.
Answer = tuple[Move, ...]

PASS: Move = ("pass",)
DONE: Move = ("done",)


class Question(ABC):
    """One decision for one seat, made as a series of small picks.

    A sealed answer is judged when it is opened, on the state in which it was sealed. So a
    question that is sealed must settle its moves when it is made, not read them from live state.
    """

    seat: Seat
    seconds = 20  # on the standard clock
    picks_deck = False  # true if `--deck` or `--fighter` can answer it

    @abstractmethod
    def moves(self, picks: Answer) -> Sequence[Move]:
        """The legal picks that may follow `picks`. There are none once the answer is complete."""

    def advised(self, picks: Answer, sealed: Answer | None) -> Sequence[Move]:
        """The legal picks that do not spoil the seat's own sealed choice."""
        return self.moves(picks)

    def barred(self, picks: Answer, sealed: Answer | None) -> Iterable[tuple[Move, str]]:
        """Picks that a player might try, each with the rule that stops it."""
        return ()

    @abstractmethod
    def prompt(self, picks: Answer) -> str: ...

    def text(self, move: Move) -> str:
        """What a player types for the move. It is unique among the moves offered."""
        return " ".join(map(str, move))

    def detail(self, move: Move) -> str:
        """What the move would do, for a player who has yet to make it."""
        return ""

    def only_answer(self) -> Answer | None:
        """The answer, if public facts leave exactly one."""
        picks: Answer = ()
        while moves := self.moves(picks):
            if len(moves) > 1:
                return None
            picks += (moves[0],)
        return picks

    def objection(self, answer: Answer) -> str | None:
        """The rule that the answer breaks, or None if it is legal and complete."""
        for count, move in enumerate(answer):
            picks = answer[:count]
            moves = self.moves(picks)
            if not moves:
                return "the choice goes on after its last pick"
            if move not in moves:
                for barred, rule in self.barred(picks, None):
                    if barred == move:
                        return f'"{self.text(move)}" is not allowed: {rule}'
                return f"{ascii(move)[:80]} is not a legal move here"
        return "the choice is incomplete" if self.moves(answer) else None
