"""Remembers each report under the hash of the file that it is about, since verifying is slow."""

import hashlib
import json
import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict, replace
from importlib.metadata import version
from io import BufferedReader, BytesIO
from pathlib import Path

from facedown.cli.logs.verdicts import examine_file
from facedown.p2p.errors import UserError
from facedown.p2p.storage.home import Home, files_in, is_file, write_whole
from facedown.p2p.storage.saved_match import peek
from facedown.protocol.verify.verifier import Report, Verdict, report_on, verify

_NAME = re.compile(r"[0-9a-f]{64}\.json")


class KnownVerdicts:
    def __init__(self, home: Home) -> None:
        self._home, self._folder = home, home.root / "verdicts"
        self._used: set[str] = set()
        # Part of each hash, so that another release's verdict is never found.
        self._verifier = version("facedown")

    def verify(self, log: bytes) -> Report:
        """Check a log afresh."""
        report = verify(BytesIO(log).read)
        self._keep(self._name_of("log", BytesIO(log)), report)
        return report

    def on_log(self, log: Path) -> Report | None:
        """None if there is no such file to read."""
        with suppress(UserError):
            if name := self._name("log", log):
                return self._recall(name) or self._learn("log", log, lambda: examine_file(log)[0])
        return None

    def on_journal(self, path: Path) -> Report:
        """Where the match stands by its journal, which proves nothing. Raises UserError."""
        if (name := self._name("journal", path)) and (report := self._recall(name)):
            return report
        return self._learn("journal", path, lambda: report_on(peek(path)[1]))

    def forget_unused(self) -> None:
        for path in files_in(self._folder, _NAME.fullmatch):
            if path.name not in self._used:
                with suppress(OSError):
                    path.unlink()

    def _name(self, kind: str, path: Path) -> str | None:
        if is_file(path):  # opening a pipe could block
            with suppress(OSError), path.open("rb") as file:
                return self._name_of(kind, file)
        return None

    def _name_of(self, kind: str, file: BufferedReader | BytesIO) -> str:
        start = hashlib.sha256(f"{self._verifier} {kind}\n".encode())
        return f"{hashlib.file_digest(file, lambda: start).hexdigest()}.json"

    def _recall(self, name: str) -> Report | None:
        self._used.add(name)
        if not is_file(self._folder / name):
            return None
        with suppress(OSError, ValueError, TypeError, KeyError, RecursionError):
            stored = (self._folder / name).read_bytes()
            report = Report(**json.loads(stored)["report"])
            if stored == _stored(name, report):
                return replace(report, verdict=Verdict(report.verdict))
        return None

    def _learn(self, kind: str, path: Path, examine: Callable[[], Report]) -> Report:
        name, report = self._name(kind, path), examine()
        if name and name == self._name(kind, path):  # the file may have changed meanwhile
            self._keep(name, report)
        return report

    def _keep(self, name: str, report: Report) -> None:
        if report.verdict is not Verdict.UNSUPPORTED:  # a later release may support it
            self._used.add(name)
            with suppress(UserError):  # a full or read-only home is only slower
                write_whole(self._home.folder(self._folder.name) / name, _stored(name, report))


def _stored(name: str, report: Report) -> bytes:
    """With a checksum, so that one that is damaged, misplaced or outdated is worked out again."""
    check = hashlib.sha256(json.dumps([name, asdict(report)]).encode()).hexdigest()
    return json.dumps({"report": asdict(report), "check": check}).encode()
