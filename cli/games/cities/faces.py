"""How the cards of Cities look on the table: as printed, in play, as a group and as corpses."""

from collections.abc import Sequence
from dataclasses import replace

from facedown.cli.games.cities.board import short_cost
from facedown.cli.scene import parts
from facedown.cli.scene.parts import Key, Mark
from facedown.cli.view.deck_scene import piece_key, subtype_marks, without_subtypes
from facedown.engines.cities import cards as c
from facedown.engines.cities.cards import Card
from facedown.engines.cities.state import CardInPlay, Piece, Slot
from facedown.engines.cities.stats import current_stats, full_stats, is_held, is_new, is_occupied
from facedown.engines.wording import counted

_ARMY_COLOURS = {
    "Empire": "red",
    "Ilráhe": "gold",
    "Nord": "teal",
    "Dark Horde": "purple",
    "Goblin-Clans": "pink",
    "Elven Realm": "green",
}
_INDEPENDENT = "brown"
_CORPSE = (
    "A corpse blocks its slot until a unit in the same zone carries it away: "
    "pick the unit, and then the corpse."
)


def colour_of(army: str | None) -> str:
    return _ARMY_COLOURS.get(army, "blue") if army else _INDEPENDENT


def square_key(slot: Slot) -> Key:
    """That of the one thing that is drawn there."""
    alone = slot.cards or slot.corpses
    return piece_key(alone[0] if len(alone) == 1 else slot)


def _figures(card: Card, attack: int, defense: int) -> str:
    return {c.UNIT: f"{attack}/{defense}", c.STRUCTURE: f"def {defense}"}.get(card.type, "")


def _text(card: Card) -> str:
    """Without the figures that it opens with, which have a place of their own."""
    text = card.does.removeprefix(f"{card.attack}/{card.defense} ")
    text = without_subtypes(text.removeprefix(f"Defense {card.defense}."), card)
    if card.type == c.STRUCTURE and not text:
        return "Adds its defense to the city's."
    return text[:1].upper() + text[1:]


def printed(card: Card, key: Key) -> parts.Card:
    return parts.Card(
        key,
        card.name,
        colour_of(card.army),
        kind=(c.TOKEN if card.is_token else card.type).title(),
        cost=short_cost(card, card.cost) * (not card.is_token),
        figures=_figures(card, card.attack, card.defense),
        text=_text(card),
        marks=subtype_marks(card),
    )


def _marks(piece: Piece) -> tuple[Mark, ...]:
    slot, members, attack = piece.slot, piece.members, piece.side.state.attack
    marks, is_over = [], not all(city.lives for city in piece.side.state.sides)
    if attack and any(map(attack.involves, members)) and not is_over:
        is_attacker = slot is attack.slot
        marks += [
            Mark("attacking", ">", "death") if is_attacker else Mark("defending", "#", "mine")
        ]
    elif any(map(is_occupied, members)):
        marks += [Mark("kept occupied" if any(map(is_held, members)) else "occupied", "~")]
    elif slot.zone == c.OFFENSE and slot.side is slot.side.state.active:
        marks += [Mark("new", "n")] * any(map(is_new, members))
    if lowered := full_stats(piece)[1] - current_stats(piece)[1]:
        marks.append(Mark(f"▼ lowered {lowered}", "▼", "damage"))
    added = [each.card.name for member in members for each in member.modifications]
    marks += [Mark(f"+{name}", "m" * (not at), "gold") for at, name in enumerate(added)]
    subtypes = subtype_marks(members[0].card)
    return (*marks, *(mark for mark in subtypes if piece.has(mark.word)))


def _in_full(piece: CardInPlay, owner: str) -> list[str]:
    """What the inspector says of it, below its name, figures and marks."""
    card = piece.card
    lines = [_text(card)]
    for added in [each.card for each in piece.modifications]:
        lines.append(" ".join([f"With {added.name}:", *(a.text for a in added.abilities)]))
    lines += [f"It is on {piece.bearer.name}."] if piece.bearer else []
    lines += [f"Owned by {owner}."] * (piece.owner is not piece.side)
    if not piece.bearer and (piece.dead or full_stats(piece) != (card.attack, card.defense)):
        lines[0] += f" Printed as {_figures(card, card.attack, card.defense)}."
    return [line.strip() for line in lines if line]


def in_play(piece: CardInPlay, owner: str) -> parts.Card:
    """One card by itself: also a corpse, a modification, or a member of a group."""
    card, square = piece.card, piece.slot.square
    face = replace(printed(card, piece_key(piece)), tag=piece.label)
    if piece.dead:
        face = replace(face, name=f"Corpse of {card.name}", colour="grey", figures="", marks=())
    elif not piece.bearer:
        face = replace(face, figures=_figures(card, *current_stats(piece)), marks=_marks(piece))
    whole = replace(face, kind=f"{face.kind} at {square}", text="\n".join(_in_full(piece, owner)))
    text = "Blocks slot." if piece.dead else face.text
    if piece.dead:  # what it could do in life matters less
        whole = replace(whole, text=_CORPSE, facts=tuple(whole.text.splitlines()))
    return replace(face, kind=square, cost="", text=text, in_full=whole)


def _read_out(face: parts.Card) -> str:
    whole = face.in_full or face
    lines = whole.facts or whole.text.splitlines()
    states = [mark.word for mark in face.marks if not mark.word.startswith("+")]
    head = [f"{face.name}{face.tag} {face.figures}".strip(), whole.cost, *states]
    return f"{', '.join(filter(None, head))}: {' '.join(lines)}"


def square(slot: Slot, owners: Sequence[str]) -> parts.Card:
    """All that is in a slot, as one card. The inspector reads out each part of it."""
    pieces = [*slot.cards, *slot.corpses]
    faces = [in_play(piece, owners[piece.owner.seat]) for piece in pieces]
    if len(faces) == 1:
        return faces[0]
    dead, kind = counted(len(slot.corpses), "corpse"), "Group"
    names = ", ".join(piece.card.name for piece in slot.cards or slot.corpses)
    if not slot.cards:
        face, kind = parts.Card(piece_key(slot), dead, text=f"{names}."), "Corpses"
    elif len(slot.cards) == 1:
        face, kind = faces[0], "Unit"
    else:
        guide = max(slot.cards, key=lambda piece: bool(piece.card.rank)).card
        face = parts.Card(
            piece_key(slot),
            guide.name,
            colour_of(guide.army),
            figures=_figures(guide, *current_stats(slot)),
            text=f"Group: {names}.",
            marks=_marks(slot),
            tag=f" +{len(slot.cards) - 1}",
        )
    marks = (*face.marks, *[Mark(dead, "x")] * bool(slot.cards and slot.corpses))
    face = replace(face, kind=slot.square, marks=marks, holds=tuple(each.key for each in faces))
    text = "\n".join(map(_read_out, faces))
    whole = replace(face, kind=f"{kind} at {slot.square}", text=text)
    return replace(face, in_full=replace(whole, facts=(_CORPSE,) * bool(slot.corpses)))
