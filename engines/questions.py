"""What a seat is asked, and the one definition of a legal answer."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple, Self

from facedown.engines.words import Words
from facedown.engines.zones import Face, Zone

Seat = int
SEATS: tuple[Seat, Seat] = (0, 1)

# A verb with ids and positions, exactly as it is logged: ("attack", "clockwork", "strike").
Move = tuple[str | int, ...]
# The picks that make up one decision. Most decisions are a single pick.
Answer = tuple[Move, ...]
Barred = Iterator[tuple[Move, str]]  # picks that are not allowed, each with its rule

PASS: Move = ("pass",)
DONE: Move = ("done",)


class Window(NamedTuple):
    """A chance to act out of turn. Whether it opens depends on public facts alone."""

    turn: int
    urgent: bool  # there is a card or an attack to answer


class Question(ABC):
    """One decision for one seat, made as a series of small picks.

    A sealed answer is judged when it is opened, as things stood when it was sealed. So a
    question that is sealed must settle its moves when it is made, not read them from live state.
    """

    seat: Seat
    seconds = 20  # on the standard clock
    picks_deck = False  # true if `--deck` or `--fighter` can answer it
    window: Window | None = None
    said: frozenset[str] = frozenset()  # verbs too costly to be guessed when they are left out
    loose = frozenset({"target"})  # verbs whose moves may be named by only some of their words
    clause = ""  # a word that starts the last part of a line, which `amended` reads
    noun = "choice"  # what an answer is called
    rule = ""  # what makes an answer legal, to explain a foul that `barred` does not

    # For a question about hidden cards. The mover sees every face, and the checker only those
    # that the answer shows, so seeing more faces may only ever add moves.
    zone: Zone | None = None
    hand: Sequence[Face | None] = ()  # that zone's cards, with None for a back
    takes: frozenset[str] = frozenset()  # the verbs whose first argument is a position there
    shows = False  # whether the cards taken are shown at once, which a sealed choice never does
    peeks: Zone | None = None  # another zone of the seat's, which only advice may depend on
    peeked: Sequence[Face] = ()

    def seeing(self, hand: Sequence[Face | None]) -> Self:
        twin = object.__new__(type(self))
        twin.__dict__ = self.__dict__.copy()
        twin.hand = hand
        return twin

    def with_cards(self, cards_in: Callable[[Zone], Sequence[Face]]) -> Self:
        """The question as its own seat sees it."""
        return self.seeing(()).look_at(cards_in) if self.zone or self.peeks else self

    def look_at(self, cards_in: Callable[[Zone], Sequence[Face]]) -> Self:
        """As `with_cards`, but it changes this question."""
        if self.zone:
            self.hand = cards_in(self.zone)
        if self.peeks:
            self.peeked = cards_in(self.peeks)
        return self

    def positions(self, answer: Answer) -> list[int]:
        """Where the cards that the answer takes are, in the order picked."""
        found = []
        for move in answer:
            if len(move) > 1 and move[0] in self.takes and isinstance(move[1], int):
                found.append(move[1])  # quicker, for one or two
        return found

    def face(self, move: Move) -> Face:
        face = self.hand[int(move[1])]
        assert face
        return face

    @abstractmethod
    def moves(self, picks: Answer) -> Sequence[Move]:
        """The legal picks that may follow `picks`. There are none once the answer is complete."""

    def is_complete(self, picks: Answer) -> bool:
        """Override this where a checker, who sees only backs, could find no move too soon."""
        return not self.moves(picks)

    def advised(self, picks: Answer, sealed: Answer | None) -> Sequence[Move]:
        """The legal picks to offer: not those that would lead the seat into a foul later."""
        return self.moves(picks)

    def barred(self, picks: Answer, sealed: Answer | None) -> Iterable[tuple[Move, str]]:
        """Picks that a player might try, each with the rule that stops it."""
        return ()

    @abstractmethod
    def prompt(self, picks: Answer) -> str: ...

    def text(self, move: Move) -> str:
        """What a player types for the move. It is unique among the moves offered."""
        return " ".join(map(str, move))

    def text_in_full(self, move: Move) -> str:
        """For a foul, which may lie in a part of the move that a player never types."""
        return self.text(move)

    def detail(self, move: Move) -> str:
        """What the move would do, for a player who has yet to make it."""
        return ""

    def can_wait(self, move: Move) -> bool:
        """Whether a play in this window would do as much a moment later, in one's own turn."""
        return False

    def bare(self, move: Move) -> Move:
        """The move without any part that is only proposed, such as its payment."""
        return move

    # Easier ways to type an answer. `lines_in`, `shorthand` and `amended` raise BadMove.

    def implies(self, move: Move) -> bool:
        """Whether the move may go unsaid when it is the only one left."""
        return move == DONE

    def lines_in(self, picks: Answer, line: str) -> list[str]:
        """A line for this question, and one for each later question that it answers too."""
        return [line]

    def shorthand(self, picks: Answer, words: Words) -> tuple[Answer, Words]:
        """Reads words that are not a listed move. Returns the picks, and what is left to read."""
        return picks, words

    def amended(self, picks: Answer, words: Words) -> Answer:
        """The picks, changed by the words that follow `clause`."""
        return picks

    def only_answer(self) -> Answer | None:
        """The answer, if public facts leave exactly one."""
        if self.hand:
            return None  # skipping it, or not, would say something about the cards
        picks: Answer = ()
        while moves := self.moves(picks):
            if len(moves) > 1:
                return None
            picks += (moves[0],)
        return picks

    def objection(self, answer: Answer) -> str | None:
        """The rule that the answer breaks, or None if it is legal and complete."""
        if self.shows and answer == (PASS,) and any(self.hand):
            # With backs, as the opponent will judge it, so that it takes as long for any hand.
            return self.seeing([None] * len(self.hand)).objection(answer)
        for count, move in enumerate(answer):
            if rule := self.rule_broken(answer[:count], move):
                return rule
        return None if self.is_complete(answer) else "the choice is incomplete"

    def rule_broken(self, picks: Answer, move: Move) -> str | None:
        """By one pick, after legal ones."""
        if move in self.moves(picks):
            return None
        if self.is_complete(picks):
            return self._citing_rule("the choice goes on after its last pick")
        for barred, rule in self.barred(picks, None):
            if barred == self.bare(move):
                return f'"{self.text(barred)}" is not allowed: {rule}'
        words = ascii(" ".join(map(str, move)))[1:-1]
        return self._citing_rule(f'"{words[:80]}" is not a legal move here')

    def _citing_rule(self, objection: str) -> str:
        return f"{objection}: {self.rule}" if self.rule else objection


class OnePick(Question):
    """A question that is answered by one of its options."""

    options: Sequence[Move]

    def moves(self, picks: Answer) -> Sequence[Move]:
        return () if picks else self.options
