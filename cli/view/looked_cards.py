"""The cards that a player is looking at, as the table shows them beside the hand."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace

from facedown.cli.scene.parts import Card, Key, Mark
from facedown.engines.decision import Decision
from facedown.engines.deckgames.looking import LookChoice
from facedown.engines.zones import LOOKED, Face

_MOST_BACKS = 3  # more are drawn as one, with their count


def looked_key(face: Face) -> Key:
    return LOOKED, face


def backs(count: int, colour: str) -> list[Card]:
    fact = "One of the top cards of the deck, which only its player sees."
    back = Card(LOOKED, "Hidden", colour, facts=(fact,), is_face_down=True, is_counter=True)
    if count > _MOST_BACKS:
        return [replace(back, count=count)]
    return [replace(back, key=(LOOKED, at)) for at in range(count)]


def fronts(
    faces: Sequence[Face], draw: Callable[[Face], Card], decision: Decision | None
) -> list[Card]:
    """In the order that "done" leaves them in, each marked with where the picks send it."""
    marks: dict[Face, tuple[Mark, ...]] = dict.fromkeys(faces, ())
    if decision and isinstance(question := decision.question, LookChoice):
        for place, pick in enumerate(decision.picks, 1 - question.take):
            mark = Mark(f"place {place}", str(place), "option")
            marks[question.face(pick)] += (mark if place > 0 else Mark("to hand", "+", "option"),)
    counts = Counter(faces)
    cards = {face: draw(face) for face in sorted(counts)}
    return [
        replace(card, count=counts[face], marks=(*marks[face], *card.marks), is_counter=True)
        for face, card in cards.items()
    ]
