"""Keeps behind the interface that every game shares."""

from collections.abc import Coroutine, Mapping
from typing import Any

from facedown.engines.deckgames.game import DeckGame, card_names
from facedown.engines.game import Data, Secrets
from facedown.engines.keeps import rules
from facedown.engines.keeps.card_set import KeepsSet
from facedown.engines.keeps.cards import FACE_DOWN, KEYWORDS, Card
from facedown.engines.keeps.mana import COLOURS
from facedown.engines.keeps.state import FACE_DOWN_KEEPS, Army, Keep, Pending, Side, State
from facedown.engines.questions import Seat


class Keeps(DeckGame):
    name = "keeps"
    title = "Keeps"
    about = "mana, armies and three lanes of siege"
    has_windows = True
    card_reader = KeepsSet
    card_set: KeepsSet
    state: State

    def new_state(self) -> State:
        return State(self.card_set, self.rules_version)

    def turn(self) -> Coroutine[Any, Any, None]:
        return rules.turn(self.state)

    def summary(self) -> Data:
        state = self.state
        pending = [each.card.kind for each in state.pending]
        return [state.turn, state.active.seat, pending, [*map(_summary, state.sides)]]

    def known_keeps(self, seat: Seat, secrets: Secrets) -> dict[Keep, Card]:
        """What the seat knows of its own face-down Keeps."""
        keeps = [keep for keep in self.state.sides[seat].keeps if keep.face_down]
        faces = secrets.cards.get(FACE_DOWN_KEEPS, ())
        return dict(zip(keeps, map(self.state.card, faces), strict=False))

    def view(self, seat: Seat, secrets: Secrets) -> dict[str, Data]:
        state, known = self.state, self.known_keeps(seat, secrets)
        return {
            **self.shared_view(seat, secrets),
            "active": state.active.seat,
            "pending": [*map(_pending_view, state.pending)],
            "attacks": [
                {
                    "army": a.army.id,
                    "target": a.target.id,
                    "blocker": a.blocker.id if a.blocker else None,
                }
                for a in state.attacks
            ],
            "sides": [_side_view(side, known) for side in state.sides],
        }


def _summary(side: Side) -> Data:
    return [
        [side.hand_size, side.deck_size, len(side.resources), len(side.graveyard)],
        side.mana,
        [[keep.card.kind, keep.damage] for keep in side.keeps],
        [[a.card.kind, a.lane, a.attack, a.health, a.damage, a.exhausted] for a in side.armies],
    ]


def _side_view(side: Side, known: Mapping[Keep, Card]) -> Data:
    return {
        "hand": side.hand_size,
        "deck": side.deck_size,
        "mana": dict(zip(map(str.lower, (*COLOURS, "token")), side.mana, strict=True)),
        "resources": card_names(side.resources),
        "keeps": [_keep_view(keep, known.get(keep, keep.card)) for keep in side.keeps],
        "armies": [*map(_army_view, side.armies)],
        "graveyard": card_names(side.graveyard),
        "spent": card_names(side.spent),
    }


def _keep_view(keep: Keep, card: Card) -> Data:
    status = "destroyed" if keep.gone else "face down" if keep.face_down else "active"
    name = None if card is FACE_DOWN else card.name
    return {"id": keep.id, "lane": keep.lane, "name": name, "state": status, "health": keep.left}


def _army_view(army: Army) -> Data:
    return {
        "id": army.id,
        "name": army.card.name,
        "lane": army.lane,
        "attack": army.attack,
        "health": army.health,
        "damage": army.damage,
        "exhausted": army.exhausted,
        "barkskin": army.counters,
        "keywords": [keyword for keyword in KEYWORDS if keyword in army.keywords],
        "equipment": [name for name, _ in army.equipment],
    }


def _pending_view(pending: Pending) -> Data:
    return {
        "id": pending.id,
        "seat": pending.side.seat,
        "name": pending.card.name,
        "lane": pending.lane or None,
        "targets": [target.id for target in pending.targets],
        **({"picked": pending.said} if pending.said else {}),
    }
