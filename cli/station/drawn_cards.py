"""Cards drawn as the table draws them, as lines that can be printed at the station."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from facedown.cli.scene.card_faces import Look, draw_card, draw_line
from facedown.cli.scene.card_lines import title_of
from facedown.cli.scene.parts import Card
from facedown.cli.terminal import tables
from facedown.cli.terminal.canvas import Canvas, Rect, paragraph, rows_of
from facedown.cli.terminal.styled import Line, cells
from facedown.engines.cardsets.card_set import CardFace

_NARROWEST, _WIDEST, _ALONE = 24, 32, 38  # a card's width
_LOWEST = 7
_MOST_ABREAST = 4


class Faces(NamedTuple):
    """The station is handed these only where it may draw."""

    card: Callable[[str], Card]
    terms: Callable[[Card], Sequence[tuple[str, str]]]  # its keywords, with their meanings


def room_for_cards() -> int:
    return min(tables.columns() // _NARROWEST, _MOST_ABREAST)


def _height(card: Card, width: int) -> int:
    """Enough for all of its text."""
    marks = " ".join(mark.word for mark in card.marks)
    body = sum(len(rows_of(text, width - 4)) for text in (card.text, marks)) + bool(card.bar)
    return max(min(len(rows_of(title_of(card), width - 2)), 2) + body + 2, _LOWEST)


def side_by_side(cards: Sequence[Card], captions: Sequence[str]) -> list[Line]:
    width = min(tables.columns() // len(cards), _WIDEST)
    height = max(_height(card, width) for card in cards)
    below = [paragraph(caption.strip(), width - 2) for caption in captions]
    canvas = Canvas(width * len(cards), height + max(map(len, below)))
    for at, (card, rows) in enumerate(zip(cards, below, strict=True)):
        draw_card(canvas, Rect(at * width, 0, width, height), card, Look())
        canvas.lines(Rect(at * width + 1, height, width - 2, len(rows)), rows)
    return canvas.as_lines()


def in_full(faces: Faces, face: CardFace) -> list[Line]:
    """With all that the table's inspector would say of it."""
    card = faces.card(face.name)
    canvas = Canvas(_ALONE, _height(card, _ALONE))
    draw_card(canvas, Rect(0, 0, canvas.width, canvas.height), card, Look())
    lines = canvas.as_lines()
    if cells(card.name) > _ALONE - 2:
        lines += tables.prose(card.name, tables.BOLD)
    said = " ".join([card.kind, card.figures, card.text, *card.facts]).lower()
    unsaid = [(field, v) for field, v in face.extra.items() if v and str(v).lower() not in said]
    facts = [*card.facts, *(f"{field.capitalize()}: {value}." for field, value in unsaid)]
    lines += tables.prose(" ".join(facts)) * bool(facts)
    for word, meaning in faces.terms(card):
        words = [(tables.DIM, each) for each in meaning.split()]
        lines += tables.flow([(tables.BOLD, f"{word}:"), *words], "", "  ")
    return lines


def a_line_each(cards: Sequence[Card], longest: int) -> list[Line]:
    """In columns of at least `longest` cells, so that lists above each other line up."""
    room = tables.columns()
    across = max(room // longest, 1)
    width = min(room // across, longest + 4)
    canvas = Canvas(room, -(-len(cards) // across))
    for at, card in enumerate(cards):
        draw_line(canvas, Rect(at % across * width, at // across, width, 1), card, Look())
    return canvas.as_lines()


def line_width(card: Card) -> int:
    return max(cells(" ".join(filter(None, [title_of(card), card.figures, card.cost]))) + 3, 22)
