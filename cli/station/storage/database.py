"""The station's SQLite file: its schema, its transactions, and the files that it will not touch."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

from facedown.p2p.errors import UserError
from facedown.p2p.storage.home import Home

FILE_NAME = "station.sqlite"
SCHEMA_VERSION = 1
APPLICATION_ID = int.from_bytes(b"FDst")
BUSY_SECONDS = 10.0

# SQLite notices damage to its pages but not to the text in them, hence the checksums.
_TABLES = (
    """CREATE TABLE entry (
    shelf TEXT NOT NULL,
    kind TEXT NOT NULL,
    name TEXT NOT NULL,
    owned INTEGER NOT NULL,
    favourite INTEGER NOT NULL,
    tags TEXT NOT NULL,
    body TEXT NOT NULL,
    checksum INTEGER NOT NULL,
    PRIMARY KEY (shelf, kind, name)
) WITHOUT ROWID""",
    """CREATE TABLE edit (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    shelf TEXT NOT NULL,
    what TEXT NOT NULL,
    undone INTEGER NOT NULL,
    changes BLOB NOT NULL
)""",
    """CREATE TABLE opened (
    shelf TEXT PRIMARY KEY,
    kind TEXT NOT NULL,
    name TEXT NOT NULL,
    part TEXT NOT NULL
) WITHOUT ROWID""",
)


class Database:
    def __init__(self, home: Home) -> None:
        """Makes the file if there is none. Raises UserError for one that is not ours to change."""
        self.path = home.folder() / FILE_NAME
        self._check_header()
        with self._explained():
            self.sql = sqlite3.connect(self.path, timeout=BUSY_SECONDS, isolation_level=None)
        try:
            self._prepare()
        except BaseException:
            self.close()
            raise

    @staticmethod
    def exists(home: Home) -> bool:
        path = home.root / FILE_NAME
        return path.exists() and path.stat().st_size > 0

    def close(self) -> None:
        self.sql.close()

    @contextmanager
    def transaction(self, *, writing: bool) -> Iterator[None]:
        with self._explained():
            # A writer locks before it reads, so it never builds on what another has replaced.
            self.sql.execute("BEGIN IMMEDIATE" if writing else "BEGIN")
            try:
                if (version := self.pragma("user_version")) > SCHEMA_VERSION:
                    raise self._newer(version)
                yield
                self.sql.commit()
            finally:
                self.sql.rollback()

    def pragma(self, name: str) -> int:
        return int(self.sql.execute(f"PRAGMA {name}").fetchone()[0])

    def damaged(self) -> UserError:
        return self._refused(
            "is damaged", "Restore it from a backup, or move it away to start anew"
        )

    def _newer(self, version: int) -> UserError:
        versions = f"its version is {version}, and this one reads {SCHEMA_VERSION}"
        return self._refused(f"is from a newer facedown ({versions})", "Upgrade facedown")

    def _refused(self, why: str, remedy: str) -> UserError:
        return UserError(f"{self.path} {why}, and was left as it is. {remedy}.")

    def _check_header(self) -> None:
        """By its bytes, since SQLite may rewrite a file that it merely opens."""
        if not self.path.exists():
            return
        foreign = self._refused("is not a Duty Station's database", "Move it away to start anew")
        if not self.path.is_file():
            raise foreign
        with self.path.open("rb") as file:
            header = file.read(100)
        if not header:
            return
        if header[:16] != b"SQLite format 3\0" or int.from_bytes(header[68:72]) != APPLICATION_ID:
            raise foreign
        if (version := int.from_bytes(header[60:64])) > SCHEMA_VERSION:
            raise self._newer(version)
        if header[18] == 2:  # its true version may be in a write-ahead log
            remedy = "Upgrade facedown, or set the file's journal_mode back to delete"
            raise self._refused("was switched to WAL by another program or release", remedy)

    def _prepare(self) -> None:
        with self._explained():
            self.sql.execute("PRAGMA synchronous = EXTRA")
            self.sql.execute("PRAGMA fullfsync = ON")
            new = not self.pragma("application_id")
        with self.transaction(writing=new):
            if not self.pragma("application_id"):  # another station may have been quicker
                self.sql.execute(f"PRAGMA application_id = {APPLICATION_ID}")
                self.sql.execute(f"PRAGMA user_version = {SCHEMA_VERSION}")
                for table in _TABLES:
                    self.sql.execute(table)
            schema = {text for (text,) in self.sql.execute("SELECT sql FROM sqlite_master")}
            sound = self.sql.execute("PRAGMA integrity_check(1)").fetchone() == ("ok",)
            if not (sound and schema >= set(_TABLES) and self.pragma("user_version") > 0):
                raise self.damaged()

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except UnicodeDecodeError:  # SQLite's complaint quoted the damage
            raise self.damaged() from None
        except sqlite3.DatabaseError as error:
            match getattr(error, "sqlite_errorcode", 0) & 0xFF:
                case sqlite3.SQLITE_BUSY:
                    why = "another program has it locked: close that and try again"
                case sqlite3.SQLITE_FULL:
                    why = "the disk is full: free some space and try again"
                case sqlite3.SQLITE_IOERR:
                    why = "the disk failed or is full: check it and try again"
                case sqlite3.SQLITE_READONLY | sqlite3.SQLITE_CANTOPEN | sqlite3.SQLITE_PERM:
                    why = "it cannot be written: check its permissions and its folder's"
                case _ if isinstance(error, sqlite3.ProgrammingError):
                    raise
                case _:
                    raise self.damaged() from None
            raise UserError(f"Nothing was changed in {self.path}, because {why}.") from None
