"""Giving an order: first a slot, then in a group perhaps one member, and then the action."""

from collections.abc import Sequence

from facedown.engines.cities.cards import ENVIRONMENT, OFFENSE, UNIT, When
from facedown.engines.cities.groups import cannot_enter, open_to
from facedown.engines.cities.squares import GRID
from facedown.engines.cities.state import CardInPlay, City, Piece, Slot
from facedown.engines.cities.stats import current_stats
from facedown.engines.deckgames.counting import unmet
from facedown.engines.deckgames.picks import barred_picks, next_picks
from facedown.engines.deckgames.targets import lacks_target
from facedown.engines.questions import Answer, Barred, Move

ATTACK: Move = ("attack",)
FLEE: Move = ("flee",)
_LAST_PICKS = frozenset({"attack", "flee", "move", "carry"})  # only "use" may need targets
OUT_OF_TURN = "only an instant action can be taken outside your own action phase"
_ONE_MEMBERS = "that is one member's action, so name the member first"
_OCCUPIED = "an occupied card can do nothing until its controller's next turn"


def able(pieces: Sequence[CardInPlay], in_window: bool) -> list[CardInPlay]:
    """Those that can do something. In its own turn, an unoccupied unit can always flee."""
    return [
        piece
        for piece in pieces
        if not piece.occupied
        and (
            (not in_window and piece.card.type == UNIT)
            or (piece.card.actions and _uses(piece, in_window))
        )
    ]


def _cannot_use(piece: CardInPlay, index: int, in_window: bool) -> str | None:
    ability = piece.card.actions[index]
    if in_window and ability.when != When.INSTANT_ACTION:
        return OUT_OF_TURN
    if ability.condition and (rule := unmet(ability, piece.side, piece)):
        return rule
    return piece.side.cannot_pay(ability.costs) or lacks_target(ability, piece.side, piece)


def _uses(piece: CardInPlay, in_window: bool) -> list[Move]:
    indexes = range(len(piece.card.actions))
    return [("use", piece.id, at) for at in indexes if not _cannot_use(piece, at, in_window)]


def _cannot_attack(slot: Slot) -> str | None:
    if slot.zone != OFFENSE:
        return "only a unit in Offense (rows 3 and 4) can attack"
    for unit in slot.cards:
        if unit.new:
            return "a unit cannot attack until its controller's next turn after it arrives"
    return None


def _moves_of(piece: Piece) -> list[Move]:
    cards = [unit.card for unit in piece.members]
    return [("move", slot.square) for slot in open_to(piece.slot.neighbours, cards)]


def _own_actions(piece: CardInPlay, in_window: bool) -> list[Move]:
    uses = _uses(piece, in_window) if piece.card.actions else []
    if in_window or piece.slot.zone == ENVIRONMENT:
        return uses
    zone = piece.slot.zone
    carries: list[Move] = [("carry", c.id) for c in piece.side.corpses if c.slot.zone == zone]
    return [*uses, *_moves_of(piece), *carries, FLEE]


def actor(slot: Slot, picks: Answer) -> tuple[CardInPlay | None, Answer]:
    """The one card that acts, or None for a whole group, and the picks from its action on."""
    if picks and picks[0][0] == "unit":
        return next(unit for unit in slot.cards if unit.id == picks[0][1]), picks[1:]
    return (slot.cards[0] if len(slot.cards) == 1 else None), picks


def after_order(slot: Slot, picks: Answer, in_window: bool) -> Sequence[Move]:
    if picks and picks[-1][0] in _LAST_PICKS:
        return ()
    piece, rest = actor(slot, picks)
    if rest and piece:
        ability = piece.card.actions[int(rest[0][2])]
        spare = slot.side.spare(ability, ability.costs)
        return next_picks(ability, slot.side, piece, rest[1:], spare)
    if piece and picks:
        return _own_actions(piece, in_window)
    as_one = not in_window and slot.is_ready
    attack = [ATTACK] if as_one and not _cannot_attack(slot) else []
    if piece:
        return attack + _own_actions(piece, in_window)
    members: list[Move] = [("unit", unit.id) for unit in able(slot.cards, in_window)]
    return [*attack, *(_moves_of(slot) if as_one else ()), *members]


def attackers(city: City) -> list[Slot]:
    """Those that could attack in an action phase, weakest first, which wears a defense down."""
    slots = [s for s in city.zones[OFFENSE] if s.cards and s.is_ready and not _cannot_attack(s)]
    return sorted(slots, key=lambda slot: current_stats(slot)[0])


def cannot_order(slot: Slot, in_window: bool) -> str | None:
    if not slot.cards:
        return f"nothing of yours is standing in {slot.square}"
    if able(slot.cards, in_window):
        return None
    if not (free := [piece for piece in slot.cards if not piece.occupied]):
        return _OCCUPIED
    reasons = [_cannot_use(p, at, in_window) for p in free for at in range(len(p.card.actions))]
    if reasons:
        return reasons[0]
    return OUT_OF_TURN if in_window else "it has no action"


def barred_after_order(slot: Slot, picks: Answer, in_window: bool) -> Barred:
    piece, rest = actor(slot, picks)
    legal = after_order(slot, picks, in_window)
    if rest:
        if piece and rest[0][0] == "use":
            ability = piece.card.actions[int(rest[0][2])]
            yield from barred_picks(ability, slot.side, piece, rest[1:], legal)
        return
    for move, rule in _rules(piece or slot, in_window):
        if move not in legal:
            yield move, rule


def _rules(piece: Piece, in_window: bool) -> Barred:
    """What stops each action, supposing that something does."""
    slot, city = piece.slot, piece.side
    general = ""  # what stops them all
    if in_window:
        general = OUT_OF_TURN
    elif slot.zone == ENVIRONMENT:
        general = "only a unit can do that"
    elif any(unit.occupied for unit in piece.members):
        general = "a group acts as one only if every member is unoccupied"
    yield ATTACK, general or _cannot_attack(slot) or "a group attacks as one"
    for square in GRID:
        far = "a unit moves only to a slot that shares a side with its own"
        near = city.slots[square] in slot.neighbours
        blocked = near and cannot_enter(city.slots[square], [unit.card for unit in piece.members])
        yield ("move", square), general or blocked or far
    if isinstance(piece, CardInPlay):
        yield FLEE, general
        for corpse in city.corpses:
            yield ("carry", corpse.id), general or "a unit carries a corpse only in its own zone"
        for at in range(len(piece.card.actions)):
            yield ("use", piece.id, at), _cannot_use(piece, at, in_window) or ""
    else:
        alone = OUT_OF_TURN if in_window else _ONE_MEMBERS
        yield FLEE, alone
        yield from ((("carry", corpse.id), alone) for corpse in city.corpses)
        for unit in slot.cards:
            rule = _OCCUPIED if unit.occupied else "it has no instant action to use"
            yield ("unit", unit.id), rule
