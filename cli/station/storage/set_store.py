"""All that is stored for one card set, held in memory and changed by edits that can be undone."""

import json
import zlib
from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import NamedTuple

from facedown.cli.station.storage.database import Database
from facedown.p2p.errors import UserError

MAX_EDITS = 500  # how far back undo reaches


class Entry(NamedTuple):
    """What is stored about a card, a platoon or a deck. A blank one is not stored."""

    owned: int = 0
    favourite: int = 0
    tags: str = ""  # one to a line
    body: str = ""  # JSON

    @property
    def tag_list(self) -> list[str]:
        return self.tags.split("\n") if self.tags else []


class Opened(NamedTuple):
    """What a station is working on, if anything, and the part of it that was last touched."""

    kind: str = ""
    name: str = ""
    part: str = ""


BLANK = Entry()
Key = tuple[str, str]  # a kind and a name


class SetStore:
    def __init__(self, database: Database, name: str) -> None:
        self._database, self._sql, self._name = database, database.sql, name
        self._entries = defaultdict[str, dict[str, Entry]](dict)
        self._loaded: int | None = None
        self._before: dict[Key, Entry] = {}
        self._undone_or_redone: int | None = None
        self._own: set[int] = set()
        with database.transaction(writing=False):
            self._load()
            self._opened_after = self._sql.execute("SELECT max(id) FROM edit").fetchone()[0] or 0
            query = "SELECT kind, name, part FROM opened WHERE shelf = ?"
            self.last_opened = Opened(*self._sql.execute(query, (name,)).fetchone() or ())

    def all(self, kind: str) -> Mapping[str, Entry]:
        return self._entries[kind]

    def get(self, kind: str, name: str) -> Entry:
        return self._entries[kind].get(name, BLANK)

    def put(self, kind: str, name: str, entry: Entry) -> None:
        """Only while `editing`."""
        self._before.setdefault((kind, name), self.get(kind, name))
        self._hold(kind, name, entry)

    def _hold(self, kind: str, name: str, entry: Entry) -> None:
        if entry == BLANK:
            self._entries[kind].pop(name, None)
        else:
            self._entries[kind][name] = entry

    @property
    def changed(self) -> dict[Key, Entry]:
        """What the edit in progress has replaced."""
        return {key: old for key, old in self._before.items() if old != self.get(*key)}

    def refresh(self) -> None:
        """Take in what other stations have done."""
        with self._database.transaction(writing=False):
            self._load()

    def _load(self) -> None:
        if (version := self._database.pragma("data_version")) == self._loaded:
            return
        entries = defaultdict[str, dict[str, Entry]](dict)
        # Every set is checked, or damage to a row's `shelf` would pass for a missing row.
        for row in self._sql.execute("SELECT * FROM entry"):
            if _checksum(row[:-1]) != row[-1]:
                raise self._database.damaged()
            if row[0] == self._name:
                entries[row[1]][row[2]] = Entry(*row[3:-1])
        self._entries, self._loaded = entries, version

    @contextmanager
    def editing(self, what: str) -> Iterator[None]:
        """All of it is stored or, if anything is raised, none."""
        try:
            with self._database.transaction(writing=True):
                self._load()
                yield
                self._store(what)
        except BaseException:
            for key, old in self._before.items():
                self._hold(*key, old)
            self._loaded = None if self._before else self._loaded  # it may have been committed
            raise
        finally:
            self._before, self._undone_or_redone = {}, None

    def _store(self, what: str) -> None:
        changes = [(*key, old, self.get(*key)) for key, old in self.changed.items()]
        rows = [(self._name, kind, name, *new) for kind, name, _, new in changes if new != BLANK]
        self._sql.executemany(
            "REPLACE INTO entry VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
            [(*row, _checksum(row)) for row in rows],
        )
        self._sql.executemany(
            "DELETE FROM entry WHERE shelf = ? AND kind = ? AND name = ?",
            [(self._name, kind, name) for kind, name, _, new in changes if new == BLANK],
        )
        if not changes or self._undone_or_redone:
            return
        self._sql.executemany(
            "DELETE FROM edit WHERE id = ?", [(edit,) for edit, _ in self._edits(undone=True)]
        )
        packed = zlib.compress(json.dumps(changes).encode(), 1)
        added = self._sql.execute(
            "INSERT INTO edit (shelf, what, undone, changes) VALUES (?, ?, 0, ?)",
            (self._name, what, packed),
        )
        self._own.add(added.lastrowid or 0)
        self._sql.execute(
            "DELETE FROM edit WHERE id IN "
            "(SELECT id FROM edit WHERE shelf = ? ORDER BY id DESC LIMIT -1 OFFSET ?)",
            (self._name, MAX_EDITS),
        )

    def _edits(self, *, undone: bool) -> list[tuple[int, str]]:
        """Latest first, without those that another station made while this one was open."""
        found = self._sql.execute(
            "SELECT id, what FROM edit WHERE shelf = ? AND (undone > 0) = ? "
            "ORDER BY undone DESC, id DESC",
            (self._name, undone),
        )
        return [row for row in found if row[0] <= self._opened_after or row[0] in self._own]

    def history(self) -> list[str]:
        """What undo would take back, in order."""
        with self._database.transaction(writing=False):
            return [what for _, what in self._edits(undone=False)]

    def undo_or_redo(self, *, redo: bool) -> str:
        """Undo or redo one edit, while `editing`, and say which it was."""
        verb = "redo" if redo else "undo"
        if not (edits := self._edits(undone=redo)):
            raise UserError(f"There is nothing to {verb}.")
        self._undone_or_redone, what = edits[0]
        packed = self._sql.execute("SELECT changes FROM edit WHERE id = ?", edits[0][:1]).fetchone()
        try:
            changes = json.loads(zlib.decompress(packed[0]))
        except (zlib.error, TypeError):
            raise self._database.damaged() from None
        for kind, name, old, new in changes:
            expected, wanted = (old, new) if redo else (new, old)
            if self.get(kind, name) != Entry(*expected):
                raise UserError(
                    f'Cannot {verb} "{what}": another station has changed the {kind} {name} since.'
                )
            self.put(kind, name, Entry(*wanted))
        self._sql.execute(
            "UPDATE edit SET undone = ? * (SELECT max(undone) + 1 FROM edit) WHERE id = ?",
            (not redo, self._undone_or_redone),
        )
        return what

    def remember_opened(self, opened: Opened) -> None:
        """Only while `editing`. It is where the next station starts."""
        self._sql.execute("REPLACE INTO opened VALUES (?, ?, ?, ?)", (self._name, *opened))

    def other_sets(self, prefix: str) -> list[str]:
        """Those whose names start so, without it."""
        with self._database.transaction(writing=False):
            query = "SELECT DISTINCT shelf FROM entry WHERE shelf != ?"
            found = self._sql.execute(query, (self._name,))
            return [name.removeprefix(prefix) for (name,) in found if name.startswith(prefix)]


def _checksum(row: tuple[object, ...]) -> int:
    return zlib.crc32("\0".join(map(str, row)).encode())
