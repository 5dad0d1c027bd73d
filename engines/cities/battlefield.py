"""How cards enter the battlefield, move about on it, change hands and leave."""

from collections.abc import Sequence

from facedown.engines.cities.cards import ENVIRONMENT, Card, When
from facedown.engines.cities.choices.tokens import placements, squares_ending
from facedown.engines.cities.groups import lacks_guide
from facedown.engines.cities.squares import SQUARES
from facedown.engines.cities.state import CardInPlay, City, Slot, State
from facedown.engines.cities.stats import is_held
from facedown.engines.deckgames.choices import Menu, pick_piece
from facedown.engines.deckgames.events import Affected
from facedown.engines.deckgames.watching import happen
from facedown.engines.questions import Answer, Barred, Move
from facedown.engines.requests import choose


class SlotChoice(Menu):
    """Where a card goes or, with no card, which slot is cleared of its corpses."""

    def __init__(
        self, prompt: str, slots: Sequence[Slot], card: Card | None, rule: str, tokens: int = 0
    ) -> None:
        """`tokens` counts those that are yet to be placed, with this one."""
        self.card, self._rule, self.tokens = card, rule, tokens
        city, verb = slots[0].side, "to" if card else "clear"

        def words(move: Move) -> tuple[str, str]:
            slot = city.slots[str(move[1])]
            corpses = ", ".join(corpse.card.name for corpse in slot.corpses)
            return f"{verb} {slot.square}", corpses or slot.zone

        super().__init__(city, prompt, [(verb, slot.square) for slot in slots], words)

    def barred(self, picks: Answer, sealed: Answer | None) -> Barred:
        moves = [(self.options[0][0], square) for square in SQUARES]
        return ((move, self._rule) for move in moves if move not in self.options)

    def lines_in(self, picks: Answer, line: str) -> list[str]:
        others, squares = squares_ending(line)
        if others or len(squares) < 2 or not self.tokens:
            return [line]
        return placements(squares, self.tokens, [str(move[1]) for move in self.options])


async def pick_slot(
    prompt: str, slots: Sequence[Slot], card: Card | None, rule: str, tokens: int = 0
) -> Slot:
    """The Environment slots are all alike, so there the first is taken."""
    if slots[0].zone == ENVIRONMENT:
        return slots[0]
    (move,) = await choose(SlotChoice(prompt, slots, card, rule, tokens))
    return slots[0].side.slots[str(move[1])]


def put_in_play(city: City, owner: City, card: Card, place: Slot | CardInPlay) -> CardInPlay:
    """Into a slot, or onto the card that it modifies."""
    piece = CardInPlay(city, owner, card, place.slot)
    if isinstance(place, CardInPlay):
        piece.bearer = place
        place.modifications.append(piece)
        city.modifications.append(piece)
        place.occupied |= is_held(place)
    else:
        place.cards.append(piece)
        city.cards.append(piece)
    if card.auras:
        city.state.auras.append(piece)
    return piece


async def enter(city: City, owner: City, card: Card, place: Slot | CardInPlay) -> None:
    piece = put_in_play(city, owner, card, place)
    happen(city.state, [piece], When.ENTERS)
    if card.unique:
        await _keep_one(piece)


async def _keep_one(newcomer: CardInPlay) -> None:
    city, card = newcomer.side, newcomer.card
    twins = [p for p in (*city.cards, *city.modifications) if p.card is card and p.works]
    kept = await pick_piece(city, f"{card.name} is Unique: keep one of the two.", "keep", twins)
    for twin in twins:
        if twin is not kept:
            Affected.tell(twin, "goes to the graveyard", "Unique")
            bury(twin)


def _lift(piece: CardInPlay) -> None:
    """Take a living card out of its slot. What its defense was lowered by stays with the group."""
    slot = piece.slot
    slot.cards.remove(piece)
    piece.lowered = 0
    if not slot.cards:
        slot.lowered = 0
    elif len(slot.cards) > 1:
        piece.side.state.unguided.append(slot)


def shift(units: Sequence[CardInPlay], to: Slot) -> None:
    """All from one slot. A whole unit or group takes its lowered defense along."""
    source = units[0].slot
    together = len(units) == len(source.cards)
    if together:
        to.lowered += source.lowered
    for unit in [*units]:
        lowered = unit.lowered if together else 0
        _lift(unit)
        to.cards.append(unit)
        unit.lowered = lowered
        for piece in (unit, *unit.modifications):
            piece.slot = to


def kill(unit: CardInPlay) -> None:
    _lift(unit)
    unit.side.cards.remove(unit)
    unit.slot.corpses.append(unit)
    unit.side.corpses.append(unit)
    unit.dead = True
    happen(unit.side.state, [unit], When.KILLED)
    happen(unit.side.state, [unit], When.DIES)


def remove(piece: CardInPlay) -> list[Card]:
    """Take it off the battlefield. Returns its card, or none for a token, which has its pile."""
    if piece.bearer:
        piece.bearer.modifications.remove(piece)
        piece.side.modifications.remove(piece)
    elif piece.dead:
        piece.slot.corpses.remove(piece)
        piece.side.corpses.remove(piece)
    else:
        _lift(piece)
        piece.side.cards.remove(piece)
    piece.gone = True
    if piece.card.auras:
        piece.side.state.auras.remove(piece)
    for modification in [*piece.modifications]:
        bury(modification)
    return [] if piece.card.is_token else [piece.card]


def bury(piece: CardInPlay) -> None:
    piece.owner.graveyard += remove(piece)


async def flee(unit: CardInPlay, source: str = "") -> None:
    Affected.tell(unit, "flees", source)
    await unit.side.state.hidden.hide(unit.owner.faces(remove(unit)), unit.owner.deck, "bottom")


async def hand_over(piece: CardInPlay, receiver: City, source: str) -> None:
    if not (slots := receiver.free_slots(piece.slot.zone)):
        Affected.tell(piece, "stays, since the other city has no free slot for it", source)
        return
    prompt = f"{piece.card.name} is now yours: pick its slot."
    slot = await pick_slot(prompt, slots, piece.card, f"it needs a free slot in {piece.slot.zone}")
    Affected.tell(piece, f"goes over to the other city, at {slot.square}", source)
    shift([piece], slot)
    piece.side.cards.remove(piece)
    receiver.cards.append(piece)
    piece.side, piece.new = receiver, True
    if piece.card.unique:
        await _keep_one(piece)


async def break_up_groups(state: State) -> None:
    while state.unguided:
        if lacks_guide(slot := state.unguided.pop(0)):
            await _break_up(slot)


async def _break_up(slot: Slot) -> None:
    lost = f"The group at {slot.square} has no guide"
    kept = await pick_piece(slot.side, f"{lost}: keep one unit in the slot.", "keep", slot.cards)
    rest = [unit for unit in slot.cards if unit is not kept]
    while rest and (free := [each for each in slot.neighbours if each.free]):
        choices = rest if len(rest) > len(free) else rest[:1]  # only then may some have to flee
        unit = await pick_piece(slot.side, f"{lost}: pick a unit to move out.", "unit", choices)
        prompt = f"{lost}: where does {unit.card.name} go?"
        to = await pick_slot(prompt, free, unit.card, f"it needs a free slot beside {slot.square}")
        Affected.tell(unit, f"moves to {to.square}", "no guide")
        shift([unit], to)
        rest.remove(unit)
    for unit in rest:
        await flee(unit, "no guide")
