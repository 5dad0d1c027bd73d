"""What the table is given to show: a scene, and what is asked with the ways to answer it."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from facedown.cli.scene.parts import Card, Key, Scene
from facedown.cli.terminal.console import Panel
from facedown.cli.terminal.styled import Line

Path = tuple[Key, ...]


class Choice(NamedTuple):
    line: str  # what a player would type for it
    path: Path = ()  # the things on the table that are pointed at for it. With none, it is a button
    label: str = ""  # its button's, if not the line
    number: int = 0  # that can be typed for it
    is_careful: bool = False  # its button is always pressed, even if its card leads nowhere else


class Hotkey(NamedTuple):
    keys: tuple[str, ...]  # the first is shown
    label: str  # empty to keep it off the bar
    line: str
    is_entered: bool = True  # at once, which a move never is


class Trial(NamedTuple):
    """What a line would do."""

    is_move: bool = False  # Enter would send it, for good
    completion: str = ""  # the only move that a half-typed line could become
    named: Path = ()  # what its last pick points at
    picked: Collection[Key] = ()  # what is settled already
    preview: Sequence[str] = ()  # for the inspector
    scene: Scene | None = None  # the table with those picks marked on it
    card: Card | None = None  # for the inspector, if it names nothing on the table


class Asked:
    """A menu. A game's question has more to say about a line, and overrides these."""

    so_far = ""  # picks that are made and not sent

    def __init__(self, choices: Sequence[Choice] = (), hotkeys: Sequence[Hotkey] = ()) -> None:
        self.choices, self.hotkeys = choices, hotkeys

    def trial(self, line: str, pointed: Path) -> Trial:
        """`pointed` is the part of a path that has been followed, up to the focus."""
        typed = line.strip().lower()
        fits = [c for c in self.choices if typed in (c.line.lower(), str(c.number or "-"))]
        fits = fits or [c for c in self.choices if typed and c.line.lower().startswith(typed)]
        return Trial(named=fits[0].path if fits else ())

    def reading(self, line: str, width: int) -> Sequence[Line]:
        """How words that are typed by hand are understood."""
        return ()

    def barred(self, path: Path) -> dict[Key, str]:
        """What cannot come after that part of a path, with the reasons."""
        return {}

    def complete(self, line: str) -> list[str]:
        return [each.line for each in self.choices if each.line.lower().startswith(line.lower())]


class Note(NamedTuple):
    """It stands above the inspector, as a lesson's tip or a result does."""

    title: str
    text: str
    style: str


@dataclass(frozen=True)
class Sight:
    scene: Scene = field(default_factory=Scene)
    panel: Panel = field(default_factory=Panel)
    asked: Asked = field(default_factory=Asked)
    corner: str = ""  # beside the clock
    note: Note | None = None
    advised: Collection[Key] = ()
    explain: Callable[[Card], Sequence[tuple[str, str]]] = lambda card: ()  # its keywords
