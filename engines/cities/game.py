"""Cities behind the interface that every game shares."""

from collections.abc import Coroutine
from typing import Any, cast

from facedown.engines.cities import rules
from facedown.engines.cities.card_set import CitiesSet
from facedown.engines.cities.state import Announced, CardInPlay, City, Slot, State
from facedown.engines.cities.stats import city_defense, current_stats
from facedown.engines.deckgames.game import DeckGame, card_names
from facedown.engines.game import Data, Secrets
from facedown.engines.questions import Seat


class Cities(DeckGame):
    name = "cities"
    title = "Cities"
    about = "six armies on a grid, and five lives to take"
    has_windows = True
    card_reader = CitiesSet
    card_set: CitiesSet
    state: State

    def new_state(self) -> State:
        return State(self.card_set, self.rules_version)

    def turn(self) -> Coroutine[Any, Any, None]:
        return rules.turn(self.state)

    def summary(self) -> Data:
        return [self.state.turn, self.state.active.seat, [*map(_summary, self.state.sides)]]

    def view(self, seat: Seat, secrets: Secrets) -> dict[str, Data]:
        state, attack = self.state, self.state.attack
        defender = attack.defending.square if attack and attack.defending else None
        return {
            **self.shared_view(seat, secrets),
            "active": state.active.seat,
            "attack": {"attacker": attack.slot.square, "defender": defender} if attack else None,
            "announced": [*map(_announced_view, state.announced)],
            "sides": [*map(_city_view, state.sides)],
        }


def _summary(city: City) -> Data:
    return [
        [city.lives, city.lowered, *city.treasury.values()],
        [city.hand_size, city.deck_size, len(city.graveyard), len(city.banished)],
        [[p.card.kind, p.slot.square, p.occupied, p.slot.lowered] for p in city.cards],
        [len(city.corpses), len(city.modifications)],
    ]


def _city_view(city: City) -> Data:
    return {
        "army": city.army,
        "lives": city.lives,
        "defense": city_defense(city),
        "lowered": city.lowered,
        **city.treasury,
        "hand": city.hand_size,
        "deck": city.deck_size,
        "played_event": city.played_event,
        "slots": {name: _slot_view(slot) for name, slot in city.slots.items() if not slot.free},
        "graveyard": card_names(city.graveyard),
        "banished": card_names(city.banished),
    }


def _slot_view(slot: Slot) -> Data:
    attack, defense = current_stats(slot)
    return {
        "id": slot.id,
        "attack": attack,
        "defense": defense,
        "lowered": slot.lowered,
        "cards": [*map(_card_view, slot.cards)],
        "corpses": [*map(_card_view, slot.corpses)],
    }


def _card_view(piece: CardInPlay) -> Data:
    view: dict[str, Data] = {"id": piece.id, "name": piece.card.name, "owner": piece.owner.seat}
    if not piece.bearer:
        view["modifications"] = [*map(_card_view, piece.modifications)]
    if not (piece.bearer or piece.dead):
        view["attack"], view["defense"] = current_stats(piece)
        view |= {"occupied": piece.occupied, "new": piece.new}
    return view


def _announced_view(announced: Announced) -> Data:
    targets = [target.id for target in announced.targets]
    view = {"seat": announced.side.seat, "name": announced.card.name, "targets": targets}
    return cast(Data, view | {"picked": announced.said} if announced.said else view)
