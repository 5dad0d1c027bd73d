"""What the organiser keeps of a round outside the signed file: its clocks, and the hellos."""

from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from facedown.engines.questions import SEATS, Seat
from facedown.p2p.errors import UserError, from_newer_release, reading
from facedown.p2p.league.game_call import GameCall
from facedown.p2p.storage.home import Home, files_in, is_file, write_whole
from facedown.protocol.encoding import pack, typed, unpack
from facedown.protocol.errors import Malformed
from facedown.protocol.header import Hello
from facedown.protocol.league.events import Place
from facedown.protocol.league.state import League
from facedown.protocol.records import Record

_VERSION = 1


def _milliseconds(seconds: float | None) -> int | None:
    return None if seconds is None else round(1000 * seconds)


class RoundNotes:
    """Times are on the arbiter's uptime. Its methods block, and may raise UserError."""

    def __init__(self, home: Home, league: League) -> None:
        self._path, self._hellos, self._league = home.root / "round", home.folder("hellos"), league
        self.round, self.began = 0, 0.0
        self.is_paused = False
        self.calls: dict[Place, GameCall] = {}
        self._saved = b""
        if is_file(self._path):
            with reading(self._path):
                self._saved = self._path.read_bytes()
            try:
                self._read(typed(unpack(self._saved), dict, "the notes"))
            except (Malformed, LookupError, TypeError, ValueError):
                raise UserError(
                    f"{self._path} is damaged: move it away. No result is in it, and the round's "
                    "clocks will start again."
                ) from None

    def _read(self, found: Mapping[str, Any]) -> None:
        if found["version"] > _VERSION:
            raise from_newer_release(self._path)
        self.round, self.began = typed(found["round"], int, "the round"), found["began"] / 1000
        self.is_paused = found["paused"] is True
        due = {table.place: table for table in self._league.open_tables}
        for each in found["calls"]:
            place, times, hellos, came, presented = each
            if table := due.get(place := Place(*place)):
                since = [None if t is None else t / 1000 for t in (times[0], times[1])]
                with suppress(OSError, Malformed):  # without its hellos, it is called afresh
                    signed = [self._read_hello(place, seat) for seat in SEATS[:hellos]]
                    keys = table.seats(place.game)
                    self.calls[place] = GameCall(place, keys, since, signed, {*came}, {*presented})

    def _hello_file(self, place: Place, seat: Seat) -> Path:
        return self._hellos / "-".join(map(str, (*place, seat)))

    def _read_hello(self, place: Place, seat: Seat) -> Record:
        return Hello.read(Record.decode(self._hello_file(place, seat).read_bytes()), seat).record

    def add_hello(self, call: GameCall, hello: Record, now: float) -> None:
        """If it cannot be stored, nothing has changed. A host's holds the whole card set."""
        before = {"hellos": [*call.hellos], "since": [*call.since], "came": {*call.came}}
        write_whole(self._hello_file(call.place, len(call.hellos)), hello.encode())
        call.add_hello(hello, now)
        try:
            self.save()
        except UserError:
            vars(call).update(before)
            raise

    def save(self) -> None:
        calls = [
            [[*c.place], [*map(_milliseconds, c.since)], len(c.hellos), [*c.came], [*c.presented]]
            for c in self.calls.values()
        ]
        notes = {"round": self.round, "began": _milliseconds(self.began), "paused": self.is_paused}
        if (data := pack({"version": _VERSION, **notes, "calls": calls})) == self._saved:
            return
        write_whole(self._path, data)
        self._saved = data
        wanted = {self._hello_file(place, seat).name for place in self.calls for seat in SEATS}
        for path in files_in(self._hellos, lambda name: name not in wanted):
            with suppress(OSError):
                path.unlink()
