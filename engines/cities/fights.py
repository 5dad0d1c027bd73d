"""Comparing an attack with a defense, whether a unit's, a group's or the city's."""

from facedown.engines.cities.battlefield import kill
from facedown.engines.cities.events import CityHeld, Fought, LivesChanged
from facedown.engines.cities.state import City, Piece
from facedown.engines.cities.stats import city_defense, current_stats
from facedown.engines.deckgames.events import Affected, whose
from facedown.engines.game import GameOver


def _land(piece: Piece, attack: int, defense: int) -> bool:
    """`defense` is what it had as the blow fell. True if the blow kills."""
    if attack > defense:
        for unit in [*piece.members]:
            kill(unit)
        return True
    piece.lowered += attack
    if piece.slot is not piece:
        piece.slot.lowered += attack
    return False


def strike(piece: Piece, attack: int, defense: int, source: str) -> None:
    how = "is killed" if attack > defense else f"is down to defense {defense - attack}"
    Affected.tell(piece, how, source)
    _land(piece, attack, defense)


def fight(first: Piece, second: Piece) -> bool:
    """Both strike at once. True if the second kills."""
    figures = (attack, defense), (counter, guard) = current_stats(first), current_stats(second)
    first.side.report(Fought(whose([first, second]), figures))
    _land(second, attack, guard)
    return _land(first, counter, defense)


def strike_city(city: City, attack: int) -> None:
    if attack > city_defense(city):
        lose_life(city)
    else:
        lower_defense(city, attack)


def lower_defense(city: City, amount: int, source: str = "") -> None:
    defense = city_defense(city)
    city.lowered += min(amount, defense)
    city.report(CityHeld(city.seat, max(defense - amount, 0), source))


def lose_life(city: City) -> None:
    city.lives -= 1
    city.report(LivesChanged(city.seat, -1, city.lives))
    if not city.lives:
        raise GameOver(city.enemy.seat, f"by taking the city's last life in turn {city.state.turn}")
