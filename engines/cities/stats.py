"""What attack and defense add up to, for a unit, a group and a city."""

from facedown.engines.cities.cards import ENVIRONMENT, HARDY, STRUCTURE
from facedown.engines.cities.state import CardInPlay, City, Piece
from facedown.engines.deckgames.cards import Card, Effect
from facedown.engines.deckgames.counting import passive
from facedown.engines.deckgames.targets import admits


def ignores(piece: Piece, source: Card) -> bool:
    return ENVIRONMENT in source.traits and piece.has(HARDY)


def _passives_on(piece: CardInPlay) -> list[Effect]:
    state, noun = piece.side.state, piece.card.type
    found = [(piece, *each) for each in piece.card.fixed] if piece.card.fixed else []
    for added in piece.modifications:
        found += [(added, *each) for each in added.card.fixed]
    for source in state.auras:
        for target, ability, effect in source.card.auras:
            falls = target.sort.noun == noun and admits(target, piece, source.side, source)
            if falls and source.works and not ignores(piece, source.card):
                found.append((source, ability, effect))
    if not found:
        return []
    return [now for by, a, e in found if (now := passive(a, e, by.side, by))]


def full_stats(piece: Piece) -> tuple[int, int]:
    """Its attack, and its defense before any lowering."""
    attack = defense = 0
    for member in piece.members:
        own_attack, own_defense = member.card.attack, member.card.defense
        for effect in (*member.boosts, *_passives_on(member)):
            own_attack += effect.attack
            own_defense += effect.defense
        attack += max(own_attack, 0)
        defense += max(own_defense, 0)
    return attack, defense


def current_stats(piece: Piece) -> tuple[int, int]:
    """A member that is struck alone never has more defense than its group has left."""
    attack, defense = full_stats(piece)
    defense -= piece.lowered
    if piece.slot is not piece and piece.slot.lowered:
        defense = min(defense, current_stats(piece.slot)[1])
    return attack, max(defense, 0)


def city_defense(city: City) -> int:
    return max(walls(city) - city.lowered, 0)


def walls(city: City) -> int:
    """The city's defense before any lowering."""
    return sum([full_stats(each)[1] for each in city.pieces(STRUCTURE)])


def is_held(piece: CardInPlay) -> bool:
    """Whether a modification keeps it occupied."""
    holds = ((by, a, e) for by in piece.modifications for a, e in by.card.fixed if e.do == "occupy")
    return any(passive(ability, effect, by.side, by) for by, ability, effect in holds)


def _is_about_to_recover(piece: CardInPlay) -> bool:
    """Nothing can happen between a turn's beginning and its Unoccupy phase."""
    state = piece.side.state
    return piece.side is state.active and state.phase in ("Draw", "Collect")


def is_occupied(piece: CardInPlay) -> bool:
    """As a player is shown it, with last turn's orders forgotten once their new turn begins."""
    return is_held(piece) if _is_about_to_recover(piece) else piece.occupied


def is_new(piece: CardInPlay) -> bool:
    """As a player is shown it."""
    return piece.new and not _is_about_to_recover(piece)
