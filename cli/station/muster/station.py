"""The station for Muster: stored platoons and decks, as the Format Checker takes them."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import asdict, replace
from functools import lru_cache
from operator import attrgetter

from facedown.cli.station.muster.card_totals import power_of, verse_of
from facedown.cli.station.muster.group_labels import named_places, platoons_by_label
from facedown.cli.station.muster.stored_deck import Force, replaced
from facedown.cli.station.muster.tree import draw_deck, draw_platoon
from facedown.cli.station.parsing import some
from facedown.cli.station.search import Row
from facedown.cli.station.station import DECK, FORMAT, PLATOON, Station
from facedown.cli.station.storage.database import Database
from facedown.cli.station.storage.set_store import Key
from facedown.cli.station.tags import tag_comment, with_commented_tags
from facedown.cli.terminal import tables
from facedown.cli.terminal.styled import Line
from facedown.engines.cardsets.card_set import CardSet
from facedown.engines.cardsets.fields import BadCardSet, Fields
from facedown.engines.decklists import Problem, decode
from facedown.engines.muster.card_set import MusterSet
from facedown.engines.muster.chain import check_chain, check_platoon
from facedown.engines.muster.checker import check_format, field
from facedown.engines.muster.deck_file.reader import read_deck
from facedown.engines.muster.deck_file.writer import write_deck
from facedown.engines.muster.formats import Format
from facedown.engines.muster.groups import MAX_GROUP_NAME, MAX_VANGUARD, Platoon, Purpose
from facedown.engines.wording import one_line
from facedown.p2p.errors import UserError

_BUILT_FOR = "# Built for "
_NUMBERS = {"offense": "Off", "defense": "Def", "health": "HP", "power": "Pow"}
_WORDS = {"rank": "Rank", "verse": "'Verse", "role": "Role", "weapon": "Weapon"}


class MusterStation(Station):
    groups = (DECK, PLATOON)
    has_collection = True

    def __init__(self, card_set: CardSet, database: Database) -> None:
        super().__init__(card_set, database)
        assert isinstance(card_set, MusterSet)
        self.roster = card_set
        # Each edit asks after every saved deck, and leaves nearly all as they were.
        self._chain = lru_cache(4096)(lambda deck: check_chain(deck, card_set))

    def card_rows(self) -> Iterable[Row]:
        fields = ("name", *_WORDS, *_NUMBERS, "set", "text")
        values = attrgetter(*fields)
        return (dict(zip(fields, values(card), strict=True)) for card in self.roster.cards.values())

    def card_columns(self) -> Mapping[str, str]:
        return _WORDS | _NUMBERS

    def platoon(self, name: str) -> Platoon:
        return _platoon(name, self.set_store.get(PLATOON, name).body)

    def force(self, deck: str | None = None) -> Force:
        """By default the open deck, or none if it is not a deck that is open."""
        if deck is None:
            deck = self.opened.name if self.opened.kind == DECK else ""
            deck *= self.exists(DECK, deck)
        body = self.body(DECK, deck)
        return Force(deck, body, self.platoon, self.set_store.all(PLATOON), self._format_called)

    @contextmanager
    def changing(self) -> Iterator[Force]:
        force = self.force()
        yield force
        self.keep(force)

    def keep(self, force: Force) -> None:
        lists = [platoon.enlisted for platoon in force.edited.values()]
        for each in (*lists, *force.platoon_lists(), force.irregulars.members):
            if len(each) > MAX_VANGUARD:
                raise UserError(f"Even a draft's groups hold at most {MAX_VANGUARD}.")
        if force.name:
            self.store(DECK, force.name, **force.body())
        if force.touched is not None:
            self.opened = self.opened._replace(part=force.touched)
        for name, platoon in force.edited.items():
            if self.exists(PLATOON, name) and platoon != self.platoon(name):
                others = [deck for deck in self.decks_with(name) if deck != force.name]
                if others:
                    self.tell(f"{name} is shared, so this changes {some(others)} too.", tables.NOTE)
                    if force.name:
                        self.tell("To keep them apart: `undo`, then `unshare`.", tables.DIM)
            self._store_platoon(platoon)

    def _store_platoon(self, platoon: Platoon) -> None:
        body = asdict(platoon)
        self.store(PLATOON, body.pop("name"), **body)

    def decks_with(self, platoon: str) -> list[str]:
        spelled = json.dumps(platoon)
        likely = [name for name, entry in self.set_store.all(DECK).items() if spelled in entry.body]
        return [deck for deck in likely if platoon in self.force(deck).platoon_names()]

    def formats(self) -> dict[str, Format]:
        """The set's, and then those that the player brought and that still suit the set."""
        formats = dict(self.roster.formats)
        for name in self.set_store.all(FORMAT):
            with suppress(BadCardSet):
                fields = Fields(self.body(FORMAT, name), "")
                formats.setdefault(name, Format.read(fields, self.roster.spellings))
        return formats

    def _format_called(self, name: str) -> Format:
        return self.formats().get(name, self.roster.default_format)

    def cards_in(self, kind: str, name: str) -> Sequence[str]:
        return self.force(name).deck().cards if kind == DECK else self.platoon(name).cards

    def problems(self, deck: str) -> Sequence[str]:
        return [violation.message for violation in self._chain(self.force(deck).deck())]

    def play_options(self, deck: str) -> list[str]:
        wanted = self.force(deck).built_for
        return [] if wanted is self.roster.default_format else ["--format", wanted.name]

    def play_problems(self, deck: str) -> Sequence[str]:
        force = self.force(deck)
        found = check_format(force.deck(), force.built_for, self.roster)
        return [violation.message for violation in found.violations]

    def group_row(self, kind: str, name: str) -> Row:
        cards = self.cards_in(kind, name)
        if kind == DECK:
            force = self.force(name)
            wanted = force.built_for
            power = round(field(force.deck(), wanted, self.roster).power)
            row = {"name": name, "status": self.standing(name), "purpose": force.purpose}
            return {**row, "size": len(cards), "format": wanted.name, "power": power}
        platoon = self.platoon(name)
        return {
            "name": name,
            "status": "! draft" if check_platoon(platoon, self.roster) else "legal",
            "purpose": platoon.purpose,
            "verse": verse_of(cards, self.roster),
            "size": len(cards),
            "power": power_of(cards, self.roster),
            "decks": len(self.decks_with(name)),
        }

    def details(self, kind: str, name: str) -> Mapping[str, object]:
        missing = {"missing": self.missing(kind, name)}
        if kind == PLATOON:
            problems = [each.message for each in check_platoon(self.platoon(name), self.roster)]
            return {**asdict(self.platoon(name)), **missing, "problems": problems}
        force = self.force(name)
        power = field(force.deck(), force.built_for, self.roster).power
        exact = {"exact_power": str(power), "problems": self.play_problems(name)}
        return {**asdict(force.deck()), **missing, **exact}

    def start(self, deck: str, starter: str | None) -> None:
        force = self.force(deck)
        if starter:
            force.copy_from(self.roster.starters[starter], self._file)
        self.keep(force)

    def _file(self, platoon: Platoon) -> str:
        """A platoon that the player has already is shared, and one of its name is left alone."""
        if not (self.exists(PLATOON, platoon.name) and self.platoon(platoon.name) == platoon):
            name = self.spare_name(PLATOON, platoon.name) if platoon.name else ""
            platoon = replace(platoon, name=name or self.force("").new_platoon())
            self._store_platoon(platoon)
        return platoon.name

    def file_with_tags(self, platoon: Platoon, text: str) -> str:
        """For a platoon that was read from this text."""
        name = self._file(platoon)
        entry = with_commented_tags(self.set_store.get(PLATOON, name), f'"{platoon.name}"', text)
        self.set_store.put(PLATOON, name, entry)
        return name

    def name_in(self, data: bytes) -> str:
        return read_deck(data, self.roster.cards).deck.name

    def read_deck(self, deck: str, data: bytes) -> Sequence[Problem]:
        found, force = read_deck(data, self.roster.cards), self.force(deck)
        text = decode(data)
        if not (found.problems or found.deck.cards):
            return [Problem(None, "it lists no cards.")]
        if not found.problems:
            force.copy_from(found.deck, lambda platoon: self.file_with_tags(platoon, text))
            if built_for := re.search(f"^{_BUILT_FOR}(.*)", text, re.MULTILINE):
                force.format = one_line(built_for[1])[:MAX_GROUP_NAME]
            self.keep(force)
            self.tell_ignored(found.ignored)
        return found.problems

    def deck_text(self, deck: str) -> str:
        return write_deck(self.force(deck).deck())

    def deck_comments(self, deck: str) -> str:
        force = self.force(deck)
        built_for = f"{_BUILT_FOR}{force.format}\n" * bool(force.format)
        return built_for + self.platoon_comments(force.platoon_names())

    def platoon_comments(self, names: Iterable[str]) -> str:
        return "".join(
            tag_comment(f'"{name}"', self.set_store.get(PLATOON, name)) for name in names
        )

    def by_label(self, text: str) -> Key | None:
        name = platoons_by_label(self.force()).get(text.lower()) if text else None
        return (PLATOON, name) if name else None

    def choices(self, kind: str) -> Iterable[str]:
        if kind == "GROUP":
            force = self.force()
            return [name for name, _ in named_places(force)] or self.set_store.all(PLATOON)
        return self.formats() if kind == "FORMAT" else list(Purpose) * (kind == "PURPOSE")

    def renamed(self, kind: str, old: str, new: str | None) -> None:
        for deck in self.decks_with(old) if kind == PLATOON else ():
            force = self.force(deck)
            for names in force.platoon_lists():
                names[:] = replaced(names, old, new)
            self.keep(force)
        if kind == PLATOON and self.opened.part == old:
            self.opened = self.opened._replace(part=new or "")

    def require_whole(self) -> None:
        for deck in self.set_store.all(DECK):
            for name in self.force(deck).platoon_names():
                if not self.exists(PLATOON, name):
                    raise UserError(
                        f"That would leave {deck} without its platoon {name}, "
                        "since another station has been at work. Nothing was changed."
                    )

    def draw(self, kind: str, name: str, *, in_full: bool) -> list[Line]:
        missing = set(self.missing(kind, name))
        if kind == PLATOON:
            return draw_platoon(self.platoon(name), self.roster, missing, self.decks_with(name))
        force = self.force(name)
        touched = None if in_full else self.opened.part
        saved = bool(self.body(DECK, name).get("saved"))
        wanted, standing = force.built_for, self.standing(name)
        lines = draw_deck(force.deck(), wanted, self.roster, standing, saved, missing, touched)
        if force.format not in ("", wanted.name):
            lost = f"Its own Format, {force.format}, is not stored or does not suit these cards."
            lines += tables.violation(f"{lost} See `help format`.")
        return lines


@lru_cache(4096)
def _platoon(name: str, text: str) -> Platoon:
    if not text:
        return Platoon(name)
    body = json.loads(text)
    return Platoon(name, Purpose(body["purpose"]), body["leader"], tuple(body["enlisted"]))
