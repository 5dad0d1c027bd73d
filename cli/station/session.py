"""What lasts between commands: the verbs on offer, the open deck and the last numbered list."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, ClassVar, Literal, NamedTuple

import click

from facedown.cli.station.parsing import Tokens, after, either, listed, numbers_in, pick
from facedown.cli.station.reply import Reply
from facedown.cli.station.station import DECK, PLATOON, Station
from facedown.cli.station.storage.set_store import Key, Opened
from facedown.cli.terminal.styled import Line
from facedown.engines.wording import closest, quoted
from facedown.p2p.errors import UserError

Action = Callable[[Any, Tokens], Reply]  # given the session and the rest of the line
Section = Literal["Collect", "Find", "Decks", "Build", "Formats", "Tags", "Files", "Other"]


class Verb(NamedTuple):
    """A command of the station, which is the same in its shell and after `facedown station`."""

    name: str
    section: Section  # its heading in `help`
    usage: str  # its capitals also say what Tab offers
    help: list[str]  # a line in brief, then any further paragraphs
    action: Action
    edits: bool
    aliases: tuple[str, ...]


def verb(
    section: Section, usage: str, *aliases: str, edits: bool = False
) -> Callable[[Action], Verb]:
    def made(action: Action) -> Verb:
        paragraphs = [" ".join(part.split()) for part in (action.__doc__ or "").split("\n\n")]
        return Verb(usage.split()[0], section, usage, paragraphs, action, edits, aliases)

    return made


class Unconfirmed(Exception):
    """The command goes ahead only once the player has agreed to these warnings."""

    def __init__(self, warnings: Sequence[str]) -> None:
        self.warnings = warnings


class Session:
    quick_start: ClassVar[str]

    def __init__(self, station: Station, verbs: Sequence[Verb]) -> None:
        self.station, self.verbs = station, verbs
        self.opened = self.opened_before = station.set_store.last_opened
        self.in_shell = False
        self.pinned = False  # to a deck by --deck, which leaves the one last opened as it is
        self.page: int | None = None  # how many rows of a list to show at once
        self.numbered: list[Key] = []  # the last list, whose rows can be named by number
        self.shown = 0  # how much of that list has been shown
        self.suggested_for = Tokens()  # the group that those rows would join
        self.warned_of = ""  # the open deck, once the player has agreed to demote it
        # These are set afresh for each command.
        self.wants_json = self.agrees_to_all = False
        self.agreed: set[str] = set()

    def verb_called(self, word: str) -> Verb:
        word = word.lower()
        found = [each for each in self.verbs if word in (each.name, *each.aliases)]
        found = found or [each for each in self.verbs if each.name.startswith(word)]
        if len(found) == 1:
            return found[0]
        near = " or ".join(v.name for v in found) or closest(word, [v.name for v in self.verbs])
        hint = f" Did you mean {near}?" if near else ""
        raise click.UsageError(
            f"The station has no command {quoted(word)}.{hint} `help` lists them."
        )

    def confirm(self, warnings: Sequence[str]) -> None:
        if not (self.agrees_to_all or self.agreed.issuperset(warnings)):
            raise Unconfirmed(warnings)

    @property
    def has_open(self) -> bool:
        return self.station.exists(*self.opened[:2])

    def find(self, text: Tokens, *kinds: str) -> Key:
        """By name, by its kind and name, by its number in the last list or by its label."""
        indexes = [self.station.index(kind) for kind in kinds]
        if not any(index.exactly(text) for index in indexes):
            if found := self.by_number(text):
                if found[0] not in kinds or not self.station.exists(*found):
                    raise UserError(f"Number {text} in the last list is not a {either(kinds)}.")
                return found
            if PLATOON in kinds and len(text) == len("1a") and (found := self.by_label(text)):
                return found
            for kind in kinds:
                if (rest := after(kind, text)) is not None and (rest or kind == self.opened.kind):
                    return self.find(rest, kind) if rest else self.current()
        return pick(text, either(kinds), *indexes, label=" ".join)

    def by_number(self, text: str) -> Key | None:
        if not (text.isascii() and text.isdecimal() and len(text) < 9):
            return None
        if not self.in_shell:
            raise UserError("A number stands for a row only inside the station. Give the name.")
        if not 1 <= int(text) <= len(self.numbered):
            raise UserError(f"The last list has no number {text}. Search, or give the name.")
        return self.numbered[int(text) - 1]

    def items(self, text: Tokens, *kinds: str) -> list[Tokens]:
        """A list of names or numbers, taken apart."""
        indexes = [self.station.index(kind) for kind in kinds]
        if not text.strip(", "):
            raise UserError(f"Say which {either(kinds)}.")
        if self.in_shell and (numbers := numbers_in(text)):
            return numbers
        return listed(text, lambda part: any(index.exactly(part) for index in indexes))

    def find_all(self, text: Tokens, *kinds: str) -> list[Key]:
        return [self.find(item, *kinds) for item in self.items(text, *kinds)]

    def current(self) -> Key:
        if not self.has_open:
            raise UserError("No deck is open. Start one with `new NAME`, or type `open NAME`.")
        return self.opened[:2]

    def deck_name(self, text: Tokens | None = None) -> str:
        """The deck that the text names, or else the open one."""
        kind, name = self.find(text, DECK) if text else self.current()
        if kind != DECK:
            raise UserError(f"That is for decks, and the {kind} {name} is open. Open a deck first.")
        return name

    def open(self, kind: str, name: str) -> None:
        self.opened_before, self.opened = self.opened, Opened(kind, name)

    def draw_open(self) -> list[Line]:
        return self.station.draw(*self.current(), self.opened.part)

    def renamed(self, kind: str, old: str, new: str | None) -> None:
        self.station.renamed(kind, old, new)
        if kind == PLATOON and self.opened.part == old:
            self.opened = self.opened._replace(part=new or "")

    def by_label(self, text: str) -> Key | None:
        """The platoon that the open deck's tree labels so."""
        return None

    def choices(self, kind: str) -> Iterable[str]:
        """What Tab offers for a capitalised word of a usage that only this game has."""
        return ()
