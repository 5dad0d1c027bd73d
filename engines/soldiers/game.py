"""Soldiers behind the interface that every game shares."""

from collections.abc import Coroutine, Mapping
from typing import Any

from facedown.engines.cardsets.card_set import CardSet
from facedown.engines.deckgames.game import DeckGame, card_names
from facedown.engines.game import Data, Secrets, Unsupported
from facedown.engines.questions import Seat
from facedown.engines.soldiers import rules
from facedown.engines.soldiers.card_set import SoldiersSet
from facedown.engines.soldiers.ranks import rank
from facedown.engines.soldiers.state import FACE_DOWN, Battle, Piece, Side

TARGETS = {"blitz": 8, "standard": 12, "extended": 16}


class Soldiers(DeckGame):
    name = "soldiers"
    title = "Soldiers"
    about = "draft and bluff for rank. The quickest to learn"
    rules_versions = (1,)
    formats = tuple(TARGETS)
    card_reader = SoldiersSet

    def __init__(
        self, options: Mapping[str, object], card_set: CardSet | None = None, rules_version: int = 1
    ) -> None:
        self.rules_version = rules_version
        self.format = options.get("format")
        if len(options) != 1 or not isinstance(self.format, str) or self.format not in TARGETS:
            raise Unsupported("the match has Soldiers options that this facedown cannot read")
        self.card_set = SoldiersSet.for_rules(card_set, rules_version)
        self.arena = self.battle = Battle(self.card_set, TARGETS[self.format], rules_version)
        self.events = self.battle.events

    @classmethod
    def default_options(cls) -> dict[str, Data]:
        return {"format": "standard"}

    def describe_options(self) -> str:
        return f"Format: {self.format}, to {self.battle.target} VP."

    def turn(self) -> Coroutine[Any, Any, None]:
        return rules.turn(self.battle)

    def summary(self) -> Data:
        battle = self.battle
        return [battle.turn, battle.priority, battle.quiet_turns, [*map(_summary, battle.sides)]]

    def view(self, seat: Seat, secrets: Secrets) -> dict[str, Data]:
        battle = self.battle
        return {
            **self.shared_view(seat, secrets),
            "target": battle.target,
            "priority": battle.priority,
            "duel_keywords": [str(keyword) for keyword in battle.duel_keywords],
            "face_down": self.held(secrets, FACE_DOWN),
            "sides": [_side_view(side) for side in battle.sides],
        }


def _summary(side: Side) -> Data:
    size = side.battle.hidden.size
    return [
        side.vp,
        [size(side.hand), size(side.deck), size(side.face_down)],
        [len(side.survivors), len(side.fallen)],
        [[piece.card.kind, piece.supply] for piece in side.arsenal],
        [[soldier.card.kind, rank(soldier)] if soldier else None for soldier in side.front],
    ]


def _side_view(side: Side) -> Data:
    size = side.battle.hidden.size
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
