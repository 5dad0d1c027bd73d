"""The station for Muster: stored platoons and decks, as the Format Checker takes them."""

import json
import re
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import asdict, replace
from functools import lru_cache
from operator import attrgetter

from facedown.cli.station.muster.editor import DeckEditor, replaced
from facedown.cli.station.muster.tree import draw_deck, draw_platoon
from facedown.cli.station.search import Row
from facedown.cli.station.station import DECK, FORMAT, PLATOON, Station
from facedown.cli.station.storage.database import Database
from facedown.cli.station.storage.set_store import Key
from facedown.cli.station.tag_text import tag_comment, with_commented_tags
from facedown.cli.terminal import tables
from facedown.cli.terminal.styled import Line
from facedown.engines.cardsets.fields import BadCardSet, Fields
from facedown.engines.decklists import Problem
from facedown.engines.file_text import decode
from facedown.engines.muster.card_set import MusterSet
from facedown.engines.muster.chain import check_chain, check_platoon, power_of, verse_of
from facedown.engines.muster.checker import check_format, field
from facedown.engines.muster.deck_file.reader import MAX_CARDS, MAX_HEADINGS, read_deck
from facedown.engines.muster.deck_file.writer import write_deck, write_platoons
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
    card_set: MusterSet

    def __init__(self, card_set: MusterSet, database: Database) -> None:
        super().__init__(card_set, database)
        # Each edit asks after every saved deck, and leaves nearly all as they were.
        self._chain = lru_cache(4096)(lambda deck: check_chain(deck, card_set))

    def card_rows(self) -> Iterable[Row]:
        fields = ("name", *_WORDS, *_NUMBERS, "set", "text")
        values = attrgetter(*fields)
        return (
            dict(zip(fields, values(card), strict=True)) for card in self.card_set.cards.values()
        )

    def card_columns(self) -> Mapping[str, str]:
        return _WORDS | _NUMBERS

    def platoon(self, name: str) -> Platoon:
        return _platoon(name, self.set_store.get(PLATOON, name).body)

    def editor(self, deck: str) -> DeckEditor:
        body, taken = self.body(DECK, deck), self.set_store.all(PLATOON)
        return DeckEditor(deck, body, self.card_set, self.platoon, taken, self._format_called)

    def keep(self, editor: DeckEditor) -> None:
        lists = [platoon.enlisted for platoon in editor.edited.values()]
        for each in (*lists, *editor.platoon_lists(), editor.irregulars.members):
            if len(each) > MAX_VANGUARD:
                raise UserError(f"Even a draft's groups hold at most {MAX_VANGUARD}.")
        if editor.name:
            self.store(DECK, editor.name, **editor.body())
        for platoon in editor.edited.values():
            self._store_platoon(platoon)

    def _store_platoon(self, platoon: Platoon) -> None:
        body = asdict(platoon)
        self.store(PLATOON, body.pop("name"), **body)

    def decks_with(self, platoon: str) -> list[str]:
        spelled = json.dumps(platoon)
        likely = [name for name, entry in self.set_store.all(DECK).items() if spelled in entry.body]
        return [deck for deck in likely if platoon in self.editor(deck).platoon_names()]

    def formats(self) -> dict[str, Format]:
        """The set's, and then those that the player brought and that still suit the set."""
        formats = dict(self.card_set.formats)
        for name in self.set_store.all(FORMAT):
            with suppress(BadCardSet):
                fields = Fields(self.body(FORMAT, name), "")
                formats.setdefault(name, Format.read(fields, self.card_set.spellings))
        return formats

    def _format_called(self, name: str) -> Format:
        return self.formats().get(name, self.card_set.default_format)

    def cards_in(self, kind: str, name: str) -> Sequence[str]:
        return self.editor(name).deck().cards if kind == DECK else self.platoon(name).cards

    def problems(self, deck: str) -> Sequence[str]:
        return [violation.message for violation in self._chain(self.editor(deck).deck())]

    def play_options(self, deck: str) -> list[str]:
        wanted = self.editor(deck).built_for
        return [] if wanted is self.card_set.default_format else ["--format", wanted.name]

    def play_problems(self, deck: str) -> Sequence[str]:
        editor = self.editor(deck)
        found = check_format(editor.deck(), editor.built_for, self.card_set)
        return [violation.message for violation in found.violations]

    def group_row(self, kind: str, name: str) -> Row:
        cards = self.cards_in(kind, name)
        if kind == DECK:
            editor = self.editor(name)
            wanted = editor.built_for
            power = round(field(editor.deck(), wanted, self.card_set).power)
            row = {"name": name, "status": self.status(name), "purpose": editor.purpose}
            return {**row, "size": len(cards), "format": wanted.name, "power": power}
        platoon = self.platoon(name)
        return {
            "name": name,
            "status": "! draft" if check_platoon(platoon, self.card_set) else "legal",
            "purpose": platoon.purpose,
            "verse": verse_of(cards, self.card_set),
            "size": len(cards),
            "power": power_of(cards, self.card_set),
            "decks": len(self.decks_with(name)),
        }

    def details(self, kind: str, name: str) -> Mapping[str, object]:
        missing = {"missing": self.missing(kind, name)}
        if kind == PLATOON:
            problems = [each.message for each in check_platoon(self.platoon(name), self.card_set)]
            return {**asdict(self.platoon(name)), **missing, "problems": problems}
        editor = self.editor(name)
        power = field(editor.deck(), editor.built_for, self.card_set).power
        exact = {"exact_power": str(power), "problems": self.play_problems(name)}
        return {**asdict(editor.deck()), **missing, **exact}

    def start(self, deck: str, starter: str | None) -> None:
        editor = self.editor(deck)
        if starter:
            editor.copy_from(self.card_set.starters[starter], self._adopt)
        self.keep(editor)

    def _adopt(self, platoon: Platoon) -> str:
        """A platoon that the player has already is shared, and one of its name is left alone."""
        if not (self.exists(PLATOON, platoon.name) and self.platoon(platoon.name) == platoon):
            name = self.spare_name(PLATOON, platoon.name) if platoon.name else ""
            platoon = replace(platoon, name=name or self.editor("").new_platoon())
            self._store_platoon(platoon)
        return platoon.name

    def adopt_with_tags(self, platoon: Platoon, text: str) -> str:
        """For a platoon that was read from this text."""
        name = self._adopt(platoon)
        entry = with_commented_tags(self.set_store.get(PLATOON, name), f'"{platoon.name}"', text)
        self.set_store.put(PLATOON, name, entry)
        return name

    def name_in(self, data: bytes) -> str:
        return read_deck(data, self.card_set.cards).deck.name

    def read_deck(self, deck: str, data: bytes) -> tuple[Sequence[Problem], Sequence[Problem]]:
        found, editor, text = read_deck(data, self.card_set.cards), self.editor(deck), decode(data)
        if found.problems or not found.deck.cards:
            return found.problems or [Problem(None, "it lists no cards.")], []
        editor.copy_from(found.deck, lambda platoon: self.adopt_with_tags(platoon, text))
        if built_for := re.search(f"^{_BUILT_FOR}(.*)", text, re.MULTILINE):
            editor.format = one_line(built_for[1])[:MAX_GROUP_NAME]
        self.keep(editor)
        return [], found.ignored

    def exported(self, groups: Sequence[Key]) -> str:
        if any(kind != PLATOON for kind, _ in groups):
            return super().exported(groups)
        platoons = [self.platoon(name) for _, name in groups]
        headings = sum(1 + bool(platoon.leader) for platoon in platoons)
        if sum(len(platoon.cards) for platoon in platoons) > MAX_CARDS or headings > MAX_HEADINGS:
            raise UserError(f"One file cannot hold those {len(groups):,} platoons. Name fewer.")
        return write_platoons(platoons) + self._platoon_comments(name for _, name in groups)

    def deck_text(self, deck: str) -> str:
        return write_deck(self.editor(deck).deck())

    def deck_comments(self, deck: str) -> str:
        editor = self.editor(deck)
        built_for = f"{_BUILT_FOR}{editor.format}\n" * bool(editor.format)
        return built_for + self._platoon_comments(editor.platoon_names())

    def _platoon_comments(self, names: Iterable[str]) -> str:
        return "".join(
            tag_comment(f'"{name}"', self.set_store.get(PLATOON, name)) for name in names
        )

    def renamed(self, kind: str, old: str, new: str | None) -> None:
        for deck in self.decks_with(old) if kind == PLATOON else ():
            editor = self.editor(deck)
            for names in editor.platoon_lists():
                names[:] = replaced(names, old, new)
            self.keep(editor)

    def require_whole(self) -> None:
        for deck in self.set_store.all(DECK):
            for name in self.editor(deck).platoon_names():
                if not self.exists(PLATOON, name):
                    raise UserError(
                        f"That would leave {deck} without its platoon {name}, "
                        "since another station has been at work. Nothing was changed."
                    )

    def draw(self, kind: str, name: str, touched: str | None) -> list[Line]:
        missing = set(self.missing(kind, name))
        if kind == PLATOON:
            return draw_platoon(self.platoon(name), self.card_set, missing, self.decks_with(name))
        editor = self.editor(name)
        saved = bool(self.body(DECK, name).get("saved"))
        wanted, status = editor.built_for, self.status(name)
        lines = draw_deck(editor.deck(), wanted, self.card_set, status, saved, missing, touched)
        if editor.format not in ("", wanted.name):
            lost = f"Its own Format, {editor.format}, is not stored or does not suit these cards."
            lines += tables.violations([f"{lost} See `help format`."])
        return lines


@lru_cache(4096)
def _platoon(name: str, text: str) -> Platoon:
    if not text:
        return Platoon(name)
    body = json.loads(text)
    return Platoon(name, Purpose(body["purpose"]), body["leader"], tuple(body["enlisted"]))
