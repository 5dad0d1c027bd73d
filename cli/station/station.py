"""One open station: a card set, what is stored for it, and the reply to the current command."""

import json
import os
import re
import shlex
import subprocess
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from enum import StrEnum
from functools import cached_property
from typing import Any, ClassVar, NamedTuple

from facedown.cli.station.parsing import MAX_NAME, Index, after, either, key, listed, new_name, pick
from facedown.cli.station.search import Catalogue, Row
from facedown.cli.station.storage.database import Database
from facedown.cli.station.storage.set_store import Entry, Key, Opened, SetStore
from facedown.cli.terminal import tables
from facedown.cli.terminal.output import EXIT_ILLEGAL
from facedown.cli.terminal.styled import Line
from facedown.engines.cardsets.card_set import CardSet
from facedown.engines.decklists import Problem, decode
from facedown.engines.words import typed_name
from facedown.p2p.errors import UserError

CARD, PLATOON, DECK, FORMAT = "card", "platoon", "deck", "format"


class Standing(StrEnum):
    """Worked out afresh each time, so it is never stale. The best is first."""

    DECK = "Deck"
    PLAN = "Deck Plan"
    DRAFT = "draft"


class Menu(NamedTuple):
    """A list has been shown, and the player's pick from it would finish this command."""

    command: str
    question: str


class Unconfirmed(Exception):
    """The command goes ahead only once the player has agreed to these warnings."""

    def __init__(self, warnings: Sequence[str]) -> None:
        self.warnings = warnings


class Station(ABC):
    groups: ClassVar[tuple[str, ...]] = (DECK,)  # the kinds of thing that a player builds
    has_collection: ClassVar[bool] = False  # whether a deck is limited to a collection

    def __init__(self, card_set: CardSet, database: Database) -> None:
        self.card_set, self.database = card_set, database
        self.set_store = SetStore(database, f"{card_set.game}/{typed_name(card_set.name)}")
        self.opened = self.opened_before = self.set_store.last_opened
        self.in_shell = self.wants_json = False
        self.pinned = False  # to a deck by --deck, which leaves the one last opened as it is
        self.page: int | None = None  # how many rows of a list to show at once
        self.numbered: list[Key] = []  # the last list, whose rows can be named by number
        self.shown = 0  # how much of that list has been shown
        self.suggested_for = ""  # the group that those rows would join
        self.warned_of = ""  # the open deck, once the player has agreed to demote it
        self.agreed: set[str] = set()
        self.agrees_to_all = False
        self.begin_reply()

    def begin_reply(self) -> None:
        self.lines: list[Line] = []
        self.objects: list[Mapping[str, object]] | None = None  # for --json
        self.file: bytes | None = None  # to print as it is
        self.redraws: bool | None = None  # by default, if the open group has changed
        self.opened_now: Mapping[str, object] | None = None  # for --json, after an edit
        self.menu: Menu | None = None
        self.code = 0

    def tell(self, text: str, style: str = "") -> None:
        self.lines += tables.prose(text, style)

    def tell_legality(self, name: str, problems: Sequence[str], legal: str = "legal") -> None:
        self.objects = [{"name": name, "legal": not problems, "problems": problems}]
        self.lines += tables.violations(problems)
        self.tell(f"{name} is {'not ' * bool(problems)}{legal}.")
        self.code = EXIT_ILLEGAL if problems else 0

    def tell_ignored(self, ignored: Iterable[Problem]) -> None:
        for line, note in ignored:
            self.tell(f"Line {line}: {note}.", tables.DIM)

    def confirm(self, warnings: Sequence[str]) -> None:
        if not (self.agrees_to_all or self.agreed.issuperset(warnings)):
            raise Unconfirmed(warnings)

    @cached_property
    def catalogue(self) -> Catalogue:
        return Catalogue(self.card_rows())

    @cached_property
    def _cards(self) -> Index[Key]:
        return Index((name, (CARD, name)) for name in self.card_set.names)

    def prepare(self) -> None:
        """Build now what the first search would otherwise wait for."""
        _ = self.catalogue.everything, self._cards

    def index(self, kind: str) -> Index[Key]:
        if kind == CARD:
            return self._cards
        return Index((name, (kind, name)) for name in self.set_store.all(kind))

    def find(self, text: str, *kinds: str) -> Key:
        """By name, by its kind and name, by its number in the last list or by its label."""
        indexes = [self.index(kind) for kind in kinds]
        if not any(index.exactly(text) for index in indexes):
            if found := self.by_number(text):
                if found[0] not in kinds or not self.exists(*found):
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

    def items(self, text: str, *kinds: str) -> list[str]:
        """A list of names or numbers, taken apart."""
        indexes = [self.index(kind) for kind in kinds]
        if not text.strip(", "):
            raise UserError(f"Say which {either(kinds)}.")
        if text.replace(",", " ").replace(" ", "").isdecimal() and self.in_shell:
            return text.replace(",", " ").split()
        return listed(text, lambda part: any(index.exactly(part) for index in indexes))

    def find_all(self, text: str, *kinds: str) -> list[Key]:
        return [self.find(item, *kinds) for item in self.items(text, *kinds)]

    def exists(self, kind: str, name: str) -> bool:
        return name in (self.card_set.kinds if kind == CARD else self.set_store.all(kind))

    def current(self) -> Key:
        if not self.exists(*self.opened[:2]):
            raise UserError("No deck is open. Start one with `new NAME`, or type `open NAME`.")
        return self.opened[:2]

    def deck_name(self, text: str = "") -> str:
        """The deck that the text names, or else the open one."""
        kind, name = self.find(text, DECK) if text else self.current()
        if kind != DECK:
            raise UserError(f"That is for decks, and the {kind} {name} is open. Open a deck first.")
        return name

    def open(self, kind: str, name: str) -> None:
        self.opened_before, self.opened = self.opened, Opened(kind, name)

    def body(self, kind: str, name: str) -> dict[str, Any]:
        return dict(json.loads(self.set_store.get(kind, name).body or "{}"))

    def store(self, kind: str, name: str, /, **body: object) -> None:
        text = json.dumps(self.body(kind, name) | body, sort_keys=True)
        self.set_store.put(kind, name, self.set_store.get(kind, name)._replace(body=text))

    def _holder(self, kind: str, name: str) -> str | None:
        """What has the name already, even by the looser spelling that --deck takes."""
        starters = {each: "starter deck" for each in self.card_set.decks if kind == DECK}
        wanted = key(name), typed_name(name)
        for other, what in (dict.fromkeys(self.set_store.all(kind), kind) | starters).items():
            if key(other) == wanted[0] or typed_name(other) == wanted[1]:
                return f"The {what} {other}"
        return None

    def free_name(self, kind: str, text: str) -> str:
        name = new_name(text, f"{kind}'s name")
        if holder := self._holder(kind, name):
            raise UserError(f"{holder} has that name already. Pick another.")
        return name

    def spare_name(self, kind: str, wanted: str) -> str:
        """The name or, if it is taken, with the next free number at its end."""
        name, number = wanted[:MAX_NAME].strip(), 1
        if numbered := re.fullmatch("(.+) ([1-9][0-9]?)", name):
            wanted, number = numbered[1], int(numbered[2])
        while self._holder(kind, name):
            number += 1
            name = f"{wanted[: MAX_NAME - 6].strip()} {number}"
        return name

    def missing(self, kind: str, name: str) -> list[str]:
        if not self.has_collection:
            return []
        return [
            card for card in self.cards_in(kind, name) if not self.set_store.get(CARD, card).owned
        ]

    def strays(self) -> dict[str, Entry]:
        """What is stored about cards that the set has lost. It is kept in case they come back."""
        return {
            n: entry for n, entry in self.set_store.all(CARD).items() if not self.exists(CARD, n)
        }

    def holding(self, kind: str, card: str) -> list[str]:
        return [name for name in self.set_store.all(kind) if card in self.cards_in(kind, name)]

    def play_command(self, deck: str) -> str:
        verb = "host" if self.has_collection else "practice"
        own = self.card_set is not type(self.card_set).built_in()
        words = ["facedown", verb, self.card_set.game, "--deck", deck]
        words += [*self.play_options(deck), *["--cards", "FILE"] * own]
        return subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)

    def standing(self, deck: str) -> Standing:
        if not self.body(DECK, deck).get("saved") or self.problems(deck):
            return Standing.DRAFT
        return Standing.PLAN if self.missing(DECK, deck) else Standing.DECK

    def by_label(self, text: str) -> Key | None:
        """The platoon that the open deck's tree labels so."""
        return None

    def play_options(self, deck: str) -> list[str]:
        return []

    def play_problems(self, deck: str) -> Sequence[str]:
        """What keeps a deck from being played as it is meant to be."""
        return self.problems(deck)

    def deck_comments(self, deck: str) -> str:
        """What an export adds to the deck's text, for `read_deck` to find."""
        return ""

    def name_in(self, data: bytes) -> str:
        """What a deck's file calls it, if it says."""
        title = re.match("#\t(.*)", decode(data))
        return title[1] if title else ""

    def choices(self, kind: str) -> Iterable[str]:
        """What Tab offers for a capitalised word of a usage that only this game has."""
        return ()

    def renamed(self, kind: str, old: str, new: str | None) -> None:  # noqa: B027
        """Mend whatever refers to a group that has been renamed or, with None, deleted."""

    def require_whole(self) -> None:  # noqa: B027
        """Raises UserError if anything refers to a group that is gone."""

    @abstractmethod
    def card_rows(self) -> Iterable[Row]: ...

    @abstractmethod
    def card_columns(self) -> Mapping[str, str]:
        """The fields that a list of cards shows after the name, with their headings."""

    @abstractmethod
    def group_row(self, kind: str, name: str) -> Row:
        """The fields that a list of decks or platoons shows."""

    @abstractmethod
    def cards_in(self, kind: str, name: str) -> Sequence[str]: ...

    @abstractmethod
    def problems(self, deck: str) -> Sequence[str]:
        """What keeps a deck from being saved."""

    @abstractmethod
    def start(self, deck: str, starter: str | None) -> None:
        """Store a new draft."""

    @abstractmethod
    def read_deck(self, deck: str, data: bytes) -> Sequence[Problem]:
        """Store a file as a new draft, or else give its bad lines."""

    @abstractmethod
    def deck_text(self, deck: str) -> str: ...

    @abstractmethod
    def draw(self, kind: str, name: str, *, in_full: bool) -> list[Line]: ...

    @abstractmethod
    def details(self, kind: str, name: str) -> Mapping[str, object]:
        """What --json gives for a group, besides its row and its tags."""
