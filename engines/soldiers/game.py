"""Soldiers behind the interface that every game shares."""

from collections.abc import Coroutine, Mapping
from typing import Any

from facedown.engines.deckgames.game import DeckGame, card_names
from facedown.engines.game import Data, Secrets, Unsupported
from facedown.engines.questions import Seat
from facedown.engines.soldiers import rules
from facedown.engines.soldiers.card_set import SoldiersSet
from facedown.engines.soldiers.state import FACE_DOWN, Piece, Side, State
from facedown.engines.soldiers.stats import rank

TARGETS = {"blitz": 8, "standard": 12, "extended": 16}


class Soldiers(DeckGame):
    name = "soldiers"
    title = "Soldiers"
    about = "draft and bluff for rank. The quickest to learn"
    formats = tuple(TARGETS)
    card_reader = SoldiersSet
    card_set: SoldiersSet
    state: State

    def read_options(self, options: Mapping[str, object]) -> None:
        wanted = options.get("format")
        if len(options) != 1 or not isinstance(wanted, str) or wanted not in TARGETS:
            raise Unsupported("the match has Soldiers options that this facedown cannot read")
        self.format = wanted

    def new_state(self) -> State:
        return State(self.card_set, TARGETS[self.format], self.rules_version)

    @classmethod
    def default_options(cls) -> dict[str, Data]:
        return {"format": "standard"}

    def describe_options(self) -> str:
        return f"Format: {self.format}, to {self.state.target} VP."

    def turn(self) -> Coroutine[Any, Any, None]:
        return rules.turn(self.state)

    def summary(self) -> Data:
        state = self.state
        return [state.turn, state.priority, state.quiet_turns, [*map(_summary, state.sides)]]

    def view(self, seat: Seat, secrets: Secrets) -> dict[str, Data]:
        state = self.state
        return {
            **self.shared_view(seat, secrets),
            "target": state.target,
            "priority": state.priority,
            "duel_keywords": [str(keyword) for keyword in state.duel_keywords],
            "face_down": self.held(secrets, FACE_DOWN),
            "sides": [_side_view(side) for side in state.sides],
        }


def _summary(side: Side) -> Data:
    size = side.state.hidden.size
    return [
        side.vp,
        [size(side.hand), size(side.deck), size(side.face_down)],
        [len(side.survivors), len(side.fallen)],
        [[piece.card.kind, piece.supply] for piece in side.arsenal],
        [[soldier.card.kind, rank(soldier)] if soldier else None for soldier in side.front],
    ]


def _side_view(side: Side) -> Data:
    size = side.state.hidden.size
    return {
        "vp": side.vp,
        "hand": size(side.hand),
        "deck": size(side.deck),
        "face_down": size(side.face_down),
        "bluffed": side.bluffed,
        "front": [_piece_view(soldier) if soldier else None for soldier in side.front],
        "arsenal": [_piece_view(piece) for piece in side.arsenal],
        "playing": side.playing.name if side.playing else None,
        "survivors": card_names(side.survivors),
        "fallen": card_names(side.fallen),
    }


def _piece_view(piece: Piece) -> Data:
    view: dict[str, Data] = {"id": piece.id, "name": piece.card.name, "marked": piece.marked}
    if piece.card.is_soldier:
        return {**view, "rank": rank(piece)}
    return {**view, "supply": piece.supply, "on": piece.bearer.id if piece.bearer else None}
