"""Remembers each report under the hash of the file that it is about, since verifying is slow."""

import hashlib
import json
from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict, replace
from importlib.metadata import version
from pathlib import Path

from facedown.cli.verdicts import examine_file
from facedown.p2p.errors import Trouble
from facedown.p2p.home import Home, write_whole
from facedown.p2p.store import peek
from facedown.protocol.verifier import Report, Verdict, report_on


class KnownVerdicts:
    def __init__(self, home: Home) -> None:
        self._home, self._folder = home, home.root / "verdicts"
        self._used: set[str] = set()
        # Part of each hash, so that another release's verdict is never found.
        self._verifier = version("facedown")

    def verify(self, log: Path) -> Report:
        """Check the log afresh. Raises Trouble."""
        return self._learn("log", log, _examine)

    def on_log(self, log: Path) -> Report | None:
        """None if there is no such file to read."""
        with suppress(Trouble):
            if name := self._name("log", log):
                return self._recall(name) or self.verify(log)
        return None

    def on_journal(self, path: Path) -> Report:
        """Where the match stands by its journal, which proves nothing. Raises Trouble."""
        name = self._name("journal", path)
        return (self._recall(name) if name else None) or self._learn("journal", path, _peek)

    def forget_unused(self) -> None:
        with suppress(OSError):
            for path in self._folder.glob("*.json"):
                if path.name not in self._used:
                    path.unlink()

    def _name(self, kind: str, path: Path) -> str | None:
        with suppress(OSError):
            if path.is_file():  # opening a pipe could block
                with path.open("rb") as file:
                    start = hashlib.sha256(f"{self._verifier} {kind}\n".encode())
                    return f"{hashlib.file_digest(file, lambda: start).hexdigest()}.json"
        return None

    def _recall(self, name: str) -> Report | None:
        self._used.add(name)
        with suppress(OSError, ValueError, TypeError, KeyError, RecursionError):
            stored = (self._folder / name).read_bytes()
            report = Report(**json.loads(stored)["report"])
            if stored == _stored(name, report):
                return replace(report, verdict=Verdict(report.verdict))
        return None

    def _learn(self, kind: str, path: Path, examine: Callable[[Path], Report]) -> Report:
        name, report = self._name(kind, path), examine(path)
        # The file may have changed meanwhile, and a later release may support it.
        if name and name == self._name(kind, path) and report.verdict is not Verdict.UNSUPPORTED:
            self._used.add(name)
            with suppress(Trouble):  # a full or read-only home is only slower
                write_whole(self._home.folder(self._folder.name) / name, _stored(name, report))
        return report


def _examine(log: Path) -> Report:
    return examine_file(log)[0]


def _peek(journal: Path) -> Report:
    return report_on(peek(journal)[1])


def _stored(name: str, report: Report) -> bytes:
    """With a checksum, so that one that is damaged, misplaced or outdated is worked out again."""
    check = hashlib.sha256(json.dumps([name, asdict(report)]).encode()).hexdigest()
    return json.dumps({"report": asdict(report), "check": check}).encode()
