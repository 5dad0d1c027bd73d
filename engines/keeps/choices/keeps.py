"""Assigning Keeps to lanes, in secret."""

from collections.abc import Sequence
from functools import cached_property

from facedown.engines.cardsets.deck_choice import kinds_in
from facedown.engines.keeps.cards import LANES
from facedown.engines.keeps.state import Side
from facedown.engines.questions import Answer, Barred, Move
from facedown.engines.secret_choices import SecretList


class KeepChoice(SecretList):
    """Any three different Keeps are legal. Those offered are the three in the player's list."""

    seconds = 60
    loose = frozenset({"place"})
    noun = "placement of Keeps"
    rule = "a different Keep in each lane"

    def __init__(self, side: Side) -> None:
        self.seat, self.fills = side.seat, side.face_down
        self._set = side.state.card_set
        self.rules = self._set.keep_rules

    def moves(self, picks: Answer) -> Sequence[Move]:
        keeps: list[Move] = [("place", kind) for kind in self.rules.pools[""]]
        return [move for move in keeps if move not in picks] if len(picks) < len(LANES) else ()

    def advised(self, picks: Answer, sealed: Answer | None) -> Sequence[Move]:
        return [move for move in self.moves(picks) if move[1] in self._brought]

    @cached_property
    def _brought(self) -> Sequence[int]:
        return kinds_in(self._set, self.earlier)

    def barred(self, picks: Answer, sealed: Answer | None) -> Barred:
        for move in picks:
            yield move, "that Keep already has a lane"
        offered = self.advised(picks, sealed)
        for move in self.moves(picks):
            if move not in offered:
                yield move, "that Keep is not in your deck"

    def listed(self, answer: Answer) -> tuple[str, Sequence[int]]:
        return "", [int(move[1]) for move in answer]

    def implies(self, move: Move) -> bool:
        return True

    def prompt(self, picks: Answer) -> str:
        return f"Which Keep goes face down in lane {len(picks) + 1}?"

    def text(self, move: Move) -> str:
        return f"place {self._set.cards[int(move[1])].typed}"

    def detail(self, move: Move) -> str:
        return self._set.cards[int(move[1])].text
