"""What the terminal can show, and how its player wants it shown."""

from __future__ import annotations

import codecs
import os
import sys
import unicodedata
from typing import TYPE_CHECKING, TextIO

if TYPE_CHECKING:
    from facedown.cli.settings import Settings

NEAREST = "facedown-nearest"  # an error handler for encoding: "Ilrahe" is better than "Ilr?he"
_PUNCTUATION = dict(zip("\u2018\u2019\u201c\u201d\u2013\u2014", "''\"\"--", strict=True))
# What the table is drawn with. Signs that mean different things stay different.
_PUNCTUATION |= zip("╭╮╰╯─│┏┓┗┛━┃╔╗╚╝═║┄┆", "++++-|######****=!.:", strict=True)
_PUNCTUATION |= zip("▄▀├└█»■□▒▌●○►◄▲▼✓†·★→←↑↓", "##++#)#-%|Oo><^v+x.@><^v", strict=True)


def _nearest(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    parts = unicodedata.normalize("NFKD", error.object[error.start : error.end])
    bare = [part for part in parts if not unicodedata.combining(part)]
    return "".join(c if c.isascii() else _PUNCTUATION.get(c, "?") for c in bare), error.end


codecs.register_error(NEAREST, _nearest)


def _is_terminal(*streams: TextIO | None) -> bool:
    return all(stream and stream.isatty() for stream in streams)


class Display:
    def __init__(self) -> None:
        self.begin(plain=False)

    def begin(self, *, plain: bool) -> None:
        """For each command, since one in the lobby may have changed the settings."""
        self.asked_plain = plain
        self._settings: Settings | None = None

    @property
    def _wanted(self) -> Settings:
        from facedown.cli.settings import Settings, load_settings
        from facedown.p2p.errors import UserError
        from facedown.p2p.storage.home import Home

        try:
            self._settings = self._settings or load_settings(Home.default())
        except UserError:  # it must not stop `verify`. The commands that need the file report it
            self._settings = Settings()
        return self._settings

    @property
    def plain(self) -> bool:
        """Lines only, with nothing drawn, for a screen reader."""
        return self.asked_plain or self._wanted.plain

    @property
    def has_person(self) -> bool:
        return _is_terminal(sys.stdin, sys.stdout)

    @property
    def draws(self) -> bool:
        able = self.has_person and os.environ.get("TERM") not in ("dumb", "unknown")
        return able and not self.plain

    @property
    def has_colour(self) -> bool:
        return self._wanted.colour and self.draws and not os.environ.get("NO_COLOR")

    @property
    def has_mouse(self) -> bool:
        return self._wanted.mouse

    @property
    def is_paced(self) -> bool:
        return self._wanted.pace

    @property
    def rings(self) -> bool:
        return self._wanted.bell and _is_terminal(sys.stdout)

    def fit(self, text: str) -> str:
        """Python writes UTF-8 even in the C locale, whose terminal may not read it."""
        if text.isascii():
            return text
        locale = os.environ.get("LC_ALL") or os.environ.get("LANG")
        narrow = self._wanted.ascii or (locale in ("C", "POSIX") and _is_terminal(sys.stdout))
        encoding = "ascii" if narrow else getattr(sys.stdout, "encoding", None) or "utf-8"
        return text.encode(encoding, NEAREST).decode(encoding)


DISPLAY = Display()
