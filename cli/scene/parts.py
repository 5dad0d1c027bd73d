"""The parts from which a game describes its table. They hold no live state, and no sizes."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from facedown.cli.terminal.canvas import Canvas, Rect
from facedown.cli.terminal.styled import Line

Key = Hashable  # names one thing on the table, for as long as it stays there


class Bar(NamedTuple):
    value: int
    most: int
    colour: str = ""  # if not green, turning to red as it empties


class Mark(NamedTuple):
    """A state or a keyword that is written on a card."""

    word: str
    short: str  # a letter or two, where room is scarce. Empty if it may be left to the inspector
    style: str = "faint"


@dataclass(frozen=True)
class Card:
    """Anything that can be pointed at and read: also a fighter, a token, a pile or a choice."""

    key: Key
    name: str
    colour: str = "grey"  # one of the theme's
    kind: str = ""  # such as "Tactic"
    cost: str = ""
    figures: str = ""  # such as "3/2". They are never cut
    text: str = ""
    marks: tuple[Mark, ...] = ()
    bar: Bar | None = None
    facts: tuple[str, ...] = ()  # sentences for the inspector alone
    tag: str = ""  # ends its name, and is never cut: " (a)" for one of two that are alike
    count: int = 1
    holds: tuple[Key, ...] = ()  # the cards that it stands for, such as a group's members
    is_face_down: bool = False
    is_counter: bool = False  # it changes all the time, so changes are not marked
    in_full: "Card | None" = None  # what the inspector shows, if this face is a shortened one


@dataclass(frozen=True)
class Zone:
    """Cards that lie together. They are drawn as cards where there is room, and else as lines."""

    key: Key
    cards: Sequence[Card]
    slots: int = 1  # it keeps room for so many, so that zones side by side look alike
    tallest: int = 7  # rows that one card may take
    from_bottom: bool = False
    is_hand: bool = False  # the focus starts there, if it can
    is_centred: bool = False
    stretches: bool = False  # whether it takes the rows that nothing else needs
    shows_lost: bool = False  # whether a card that has left the table leaves its name behind
    empty: Line | None = None  # shown when it has no cards


@dataclass(frozen=True)
class Listing:
    """Cards in aligned rows of name, figures and text. The text wraps where there is room."""

    key: Key
    cards: Sequence[Card]
    heading: str = ""  # above the figures, if there is a row to spare
    stretches: bool = False
    is_spaced: bool = False  # whether spare rows go between the cards
    name_width: int = 0  # the least, so that listings above each other line up


@dataclass(frozen=True)
class Strip:
    """A row of words and of small cards, such as a player's name and counters. It wraps."""

    left: Sequence[Line | Card]
    right: Sequence[Line | Card] = ()


@dataclass(frozen=True)
class Text:
    text: str
    style: str = ""


@dataclass(frozen=True)
class Rule:
    """A line across."""

    label: Line | None = None
    is_kept: bool = False  # or else it goes if there is no room for it


@dataclass(frozen=True)
class Box:
    """A frame. With a key it is a place that a move can name, such as a lane or a square."""

    title: str
    content: "Part"
    key: Key = None
    style: str = "faint"
    about: str = ""  # for the inspector
    may_unframe: bool = False  # in under three rows, its title then stands before its content
    foot: Line | None = None  # written in the middle of its lower edge


@dataclass(frozen=True)
class Rows:
    parts: Sequence["Part"]
    least_width: int = 0  # as one of a scene's layouts, it is passed over in a narrower window
    least_height: int = 0  # and likewise in a lower body
    is_mirrored: bool = False  # each part is as tall as the one that faces it


@dataclass(frozen=True)
class Columns:
    parts: Sequence["Part"]
    weights: Sequence[int] = ()  # equal if none are given
    least_rows: int = 0  # these two keep the rows of a grid alike
    most_rows: int = 1000


@dataclass(frozen=True)
class Pane:
    """Where the inspector and the story go. A layout that has none gets one on its right."""

    least_rows: int = 4
    has_story: bool = True  # with none, the inspector fills it, and it does not stretch


@dataclass(frozen=True)
class Drawing:
    """Room that its owner draws in. Nothing there can be pointed at."""

    draw: Callable[[Canvas, Rect], None]
    good: int = 0  # rows. It gets none until every card has a line
    most: int = 0
    stretches: bool = False


Part = Zone | Listing | Strip | Text | Rule | Box | Rows | Columns | Pane | Drawing


@dataclass(frozen=True)
class Scene:
    title: str = ""
    layouts: Sequence[Part] = ()  # the first that fits is used. With none, the story has the room
    turn: str = ""  # such as "Turn 7"
    phases: Sequence[str] = ()
    phase: str = ""
    about: Card | None = None  # what the inspector shows when nothing else is wanted

    @cached_property
    def parts(self) -> list[Part]:
        """Once each, although its layouts may share them."""
        whole = {id(part): part for layout in self.layouts for part in parts_in(layout)}
        return [*whole.values()]

    @cached_property
    def cards(self) -> dict[Key, Card]:
        return {card.key: card for part in self.parts for card in cards_in(part)}


def parts_in(part: Part) -> Iterator[Part]:
    yield part
    if isinstance(part, Box):
        yield from parts_in(part.content)
    elif isinstance(part, Rows | Columns):
        for each in part.parts:
            yield from parts_in(each)


def cards_in(part: Part) -> Sequence[Card]:
    """Those that it holds itself, and not through another part."""
    if isinstance(part, Strip):
        return [item for item in (*part.left, *part.right) if isinstance(item, Card)]
    return part.cards if isinstance(part, Zone | Listing) else ()


def pips(ready: int, most: int, style: str) -> Line:
    """Beyond a dozen they cannot be counted at a glance, and the figure beside them must do."""
    return [(style, "●" * ready), ("faint", "○" * (most - ready))] if most <= 12 else []
