"""Choices whose answers are never sent. The seat proves something about them instead."""

from abc import abstractmethod
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

from facedown.engines.questions import PASS, Answer, Move, Question, Seat
from facedown.engines.zones import DECK, Face, Zone


class Quota(NamedTuple):
    kinds: frozenset[int]
    least: int
    what: str  # in the plural

    def counts(self, face: Face) -> bool:
        return face.kind in self.kinds


@dataclass(frozen=True)
class ListRules:
    """What makes a secret list of cards legal."""

    # For each army that may be declared, every allowed kind as often as it may appear.
    pools: Mapping[str, Sequence[int]]
    sizes: range
    quotas: Sequence[Quota] = ()
    ordered: bool = False  # true if the positions matter, as when cards are placed face down

    def __post_init__(self) -> None:
        """Each quota is proved by its own witnesses, moved to the front of the list."""
        kinds = [kind for quota in self.quotas for kind in quota.kinds]
        assert len(kinds) == len(set(kinds)), "a kind is in two quotas"
        assert all(quota.least > 0 for quota in self.quotas), "a quota asks for nothing"
        assert not (self.ordered and self.quotas), "an ordered list cannot have quotas"

    def objection(self, army: str, kinds: Sequence[int]) -> str | None:
        if army not in self.pools or len(kinds) not in self.sizes:
            return "the list has an army or a size that is not allowed"
        if not Counter(kinds) <= Counter(self.pools[army]):
            return "the list has a card more often than is allowed"
        for quota in self.quotas:
            if sum(kind in quota.kinds for kind in kinds) < quota.least:
                return f"the list has fewer than {quota.least} {quota.what}"
        return None


class SecretList(Question):
    """Picks the cards that fill a hidden zone at the start."""

    fills: Zone
    rules: ListRules
    earlier: Answer = ()  # the seat's answer for its list before this one, for advice only

    def after(self, earlier: Answer) -> Self:
        twin = self.seeing(())
        twin.earlier = earlier
        return twin

    @abstractmethod
    def listed(self, answer: Answer) -> tuple[str, Sequence[int]]:
        """The army and the kinds that a legal answer stands for."""

    def only_answer(self) -> Answer | None:
        return None


class SearchChoice(Question):
    """Picks a card to take from one's own deck. One must be taken if any is wanted."""

    takes = loose = frozenset({"take"})

    def __init__(
        self,
        seat: Seat,
        wanted: Callable[[Face], bool],
        prompt: str,
        describe: Callable[[Face], tuple[str, str]],
    ) -> None:
        """`describe` gives a card's name as it is typed, and its text."""
        self.seat = seat
        self.zone = Zone(seat, DECK)
        self.wanted = wanted
        self._prompt, self._describe = prompt, describe

    def moves(self, picks: Answer) -> Sequence[Move]:
        if picks:
            return ()
        first = {face: at for at, face in enumerate(self.hand) if face and self.wanted(face)}
        return [("take", first[face]) for face in sorted(first)] or [PASS]

    def only_answer(self) -> Answer | None:
        return None

    def prompt(self, picks: Answer) -> str:
        return self._prompt

    def text(self, move: Move) -> str:
        return "pass" if move == PASS else f"take {self._describe(self.face(move))[0]}"

    def detail(self, move: Move) -> str:
        return "there is none" if move == PASS else self._describe(self.face(move))[1]
