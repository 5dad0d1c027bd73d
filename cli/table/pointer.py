"""Following a choice's path by pointing, and moving the focus from one thing to the next."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from os.path import commonprefix
from typing import NamedTuple

from facedown.cli.scene.parts import Key
from facedown.cli.table.sight import Choice, Path
from facedown.cli.terminal.canvas import Rect

Options = dict[Key, list[Choice]]  # what can be pointed at next, with the choices that it leads to


@dataclass(frozen=True)
class Button:
    """The key of a choice that has nothing further to point at on the table."""

    line: str


class Spot(NamedTuple):
    key: Key
    rect: Rect
    is_hidden: bool = False  # on another page of its zone


def options_after(path: Path, choices: Sequence[Choice], on_table: Collection[Key]) -> Options:
    options: Options = {}
    for choice in choices:
        if choice.path[: len(path)] == path:
            rest = choice.path[len(path) :]
            key = rest[0] if rest and rest[0] in on_table else Button(choice.line)
            options.setdefault(key, []).append(choice)
    return options


def sole_choice(key: Key, options: Options) -> Choice | None:
    """The choice that pointing there settles, if it settles one."""
    choices = options.get(key, [])
    is_settled = len(choices) == 1 and (isinstance(key, Button) or not choices[0].is_careful)
    return choices[0] if is_settled else None


def is_ready(key: Key, options: Options) -> bool:
    """Whether it leads to something that need not be thought twice about."""
    return any(not choice.is_careful for choice in options.get(key, ()))


def line_for(key: Key, options: Options) -> str:
    """All that the choices there have in common, in whole words."""
    if choice := sole_choice(key, options):
        return choice.line
    lines = [f"{choice.line} " for choice in options.get(key, ()) if not choice.is_careful]
    shared = commonprefix(lines)  # noqa: RUF071
    return shared[: shared.rfind(" ") + 1]


def in_reading_order(spots: Sequence[Spot]) -> list[Spot]:
    return sorted(spots, key=lambda spot: (spot.rect.y, spot.rect.x))


def neighbour(spots: Sequence[Spot], key: Key, arrow: str) -> Key:
    """Left and Right go round in reading order, so they reach everything."""
    ordered = in_reading_order(spots)
    at = [spot.key for spot in ordered].index(key)
    step = -1 if arrow in ("left", "up") else 1
    beside, here = ordered[(at + step) % len(ordered)], ordered[at].rect
    if arrow in ("left", "right") or (beside.is_hidden and beside.rect == here):
        return beside.key

    def distance(spot: Spot) -> tuple[int, int]:
        there = spot.rect
        down = there.y - here.bottom if step > 0 else here.y - there.bottom
        aside = max(there.x - here.right + 1, here.x - there.right + 1, 0)
        return 2 * max(down, 0) + aside + 8 * bool(aside), abs(there.x - here.x)

    beyond = [
        spot
        for spot in ordered
        if not spot.is_hidden
        and (spot.rect.y >= here.bottom if step > 0 else spot.rect.bottom <= here.y)
    ]
    return min(beyond, key=distance).key if beyond else key
