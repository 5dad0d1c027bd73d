"""A card set with its stored cards and decks. Each kind of game says what a deck is."""

import json
import os
import re
import shlex
import subprocess
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from enum import StrEnum
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar

from facedown.cli.station.parsing import MAX_NAME, Index, key, new_name
from facedown.cli.station.search import Row, SearchIndex
from facedown.cli.station.storage.database import Database
from facedown.cli.station.storage.set_store import Entry, Key, SetStore
from facedown.cli.station.tag_text import tag_comment
from facedown.cli.terminal.styled import Line
from facedown.engines.cardsets.card_set import CardSet
from facedown.engines.decklists import Problem
from facedown.engines.file_text import decode
from facedown.engines.words import typed_name
from facedown.p2p.errors import UserError

if TYPE_CHECKING:
    from facedown.cli.station.drawn_cards import Faces

CARD, PLATOON, DECK, FORMAT = "card", "platoon", "deck", "format"


class Status(StrEnum):
    """Worked out afresh each time, so it is never stale. The best is first."""

    DECK = "Deck"
    PLAN = "Deck Plan"
    DRAFT = "draft"


class Station(ABC):
    groups: ClassVar[tuple[str, ...]] = (DECK,)  # the kinds of thing that a player builds
    has_collection: ClassVar[bool] = False  # whether a deck is limited to a collection

    def __init__(self, card_set: CardSet, database: Database) -> None:
        self.card_set, self.database = card_set, database
        self.faces: Faces | None = None  # at a terminal, where cards are drawn
        self.set_store = SetStore(database, f"{card_set.game}/{typed_name(card_set.name)}")

    @cached_property
    def search_index(self) -> SearchIndex:
        return SearchIndex(self.card_rows())

    @cached_property
    def _cards(self) -> Index[Key]:
        return Index((name, (CARD, name)) for name in self.card_set.names)

    def prepare(self) -> None:
        """Build now what the first search would otherwise wait for."""
        _ = self.search_index.everything, self._cards

    def index(self, kind: str) -> Index[Key]:
        if kind == CARD:
            return self._cards
        return Index((name, (kind, name)) for name in self.set_store.all(kind))

    def exists(self, kind: str, name: str) -> bool:
        return name in (self.card_set.kinds if kind == CARD else self.set_store.all(kind))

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

    def play_command(self, deck: str) -> str:
        verb = "host" if self.has_collection else "practice"
        own = self.card_set is not type(self.card_set).built_in()
        words = ["facedown", verb, self.card_set.game, "--deck", deck]
        words += [*self.play_options(deck), *["--cards", "FILE"] * own]
        return subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)

    def status(self, deck: str) -> Status:
        if not self.body(DECK, deck).get("saved") or self.problems(deck):
            return Status.DRAFT
        return Status.PLAN if self.missing(DECK, deck) else Status.DECK

    def listed_card(self, name: str) -> Row:
        """Its row as a list prints it."""
        return self.search_index.rows[name]

    def play_options(self, deck: str) -> list[str]:
        return []

    def play_problems(self, deck: str) -> Sequence[str]:
        """What keeps a deck from being played as it is meant to be."""
        return self.problems(deck)

    def exported(self, groups: Sequence[Key]) -> str:
        (_, deck), *others = groups
        if others:
            raise UserError("A deck has a file to itself. Export one at a time.")
        marks = tag_comment("the deck", self.set_store.get(DECK, deck))
        return self.deck_text(deck) + self.deck_comments(deck) + marks

    def deck_comments(self, deck: str) -> str:
        """What an export adds to the deck's text, for `read_deck` to find."""
        return ""

    def name_in(self, data: bytes) -> str:
        """What a deck's file calls it, if it says."""
        title = re.match("#\t(.*)", decode(data))
        return title[1] if title else ""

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
    def read_deck(self, deck: str, data: bytes) -> tuple[Sequence[Problem], Sequence[Problem]]:
        """Store a file as a new draft. Gives its bad lines, and those that were ignored."""

    @abstractmethod
    def deck_text(self, deck: str) -> str: ...

    @abstractmethod
    def draw(self, kind: str, name: str, touched: str | None) -> list[Line]:
        """It may fold away all but the part last `touched`. With None, it is drawn in full."""

    @abstractmethod
    def details(self, kind: str, name: str) -> Mapping[str, object]:
        """What --json gives for a group, besides its row and its tags."""
