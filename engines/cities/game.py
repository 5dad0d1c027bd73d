"""Cities behind the interface that every game shares."""

from collections.abc import Coroutine, Mapping
from typing import Any

from facedown.engines.cardsets.card_set import CardSet
from facedown.engines.cities import rules
from facedown.engines.cities.card_set import CitiesSet
from facedown.engines.cities.state import Announced, City, Realm, Slot, Standing
from facedown.engines.cities.stats import city_defense, current
from facedown.engines.deckgames.game import DeckGame, card_names
from facedown.engines.game import Data, Secrets
from facedown.engines.questions import Seat


class Cities(DeckGame):
    name = "cities"
    title = "Cities"
    about = "six armies on a grid, and five lives to take"
    rules_versions = (1,)
    has_windows = True
    card_reader = CitiesSet

    def __init__(
        self, options: Mapping[str, object], card_set: CardSet | None = None, rules_version: int = 1
    ) -> None:
        self.rules_version = rules_version
        self.refuse_options(options)
        self.card_set = CitiesSet.for_rules(card_set, rules_version)
        self.arena = self.realm = Realm(self.card_set, rules_version)
        self.events = self.realm.events

    def turn(self) -> Coroutine[Any, Any, None]:
        return rules.turn(self.realm)

    def summary(self) -> Data:
        return [self.realm.turn, self.realm.active.seat, [*map(_summary, self.realm.sides)]]

    def view(self, seat: Seat, secrets: Secrets) -> dict[str, Data]:
        realm, attack = self.realm, self.realm.attack
        defender = attack.defending.square if attack and attack.defending else None
        return {
            **self.shared_view(seat, secrets),
            "active": realm.active.seat,
            "attack": {"attacker": attack.slot.square, "defender": defender} if attack else None,
            "announced": [*map(_announced_view, realm.announced)],
            "sides": [*map(_city_view, realm.sides)],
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
    attack, defense = current(slot)
    return {
        "id": slot.id,
        "attack": attack,
        "defense": defense,
        "lowered": slot.lowered,
        "cards": [*map(_card_view, slot.cards)],
        "corpses": [*map(_card_view, slot.corpses)],
    }


def _card_view(piece: Standing) -> Data:
    view: dict[str, Data] = {"id": piece.id, "name": piece.card.name, "owner": piece.owner.seat}
    if not piece.bearer:
        view["modifications"] = [*map(_card_view, piece.modifications)]
    if not (piece.bearer or piece.dead):
        view["attack"], view["defense"] = current(piece)
        view |= {"occupied": piece.occupied, "new": piece.new}
    return view


def _announced_view(announced: Announced) -> Data:
    targets = [target.id for target in announced.targets]
    return {"seat": announced.side.seat, "name": announced.card.name, "targets": targets}
