"""An invite: ROOM-four-secret-words, then optionally @ADDRESS+ADDRESS+relay=ADDRESS.

A room of eight digits stands for the public relays, so that its code is a whole invite.
"""

import re
import secrets
from dataclasses import dataclass
from itertools import takewhile
from typing import Self

from facedown.engines.wording import closest
from facedown.p2p.addresses import MAX_ADDRESSES, Address
from facedown.p2p.net.public_servers import PUBLIC, Relay
from facedown.p2p.net.wire_version import WIRE_TAGS
from facedown.p2p.start.wordlist import WORDS

SECRET_WORDS = 4
PUBLIC_DIGITS = 8
_LAN_DIGITS, _RELAY_DIGITS = 3, 16
MAX_INVITE = 2000
_RELAY = "relay="
_TOO_LONG = "that is too long to be an invite"
_WRAPPING = " \t\r\n\xa0'\"`<>().,!\u2018\u2019\u201c\u201d"


def room_token(room: str) -> bytes:
    """Names the game on the wire. It never depends on the words, or they could be guessed."""
    return WIRE_TAGS.hash("room", room.encode())


def fresh_words() -> tuple[str, ...]:
    return tuple(secrets.choice(WORDS) for _ in range(SECRET_WORDS))


def _room_and_words(code: str) -> list[str]:
    """What is read aloud gets written down with commas, and its digits in groups."""
    parts = re.split("[-,\\s\u2010-\u2015]+", code.strip())
    groups = [*takewhile(str.isdecimal, parts)] or parts[:1]
    return ["".join(groups), *parts[len(groups) :]]


def _check_digits(room: str) -> None:
    """A mistyped room must not pass for one of the LAN's, and be looked for only there."""
    is_whole = re.fullmatch(f"[0-9]{{{PUBLIC_DIGITS}}}|[0-9a-f]{{{_RELAY_DIGITS}}}", room)
    if sum(map(str.isdecimal, room)) > _LAN_DIGITS and not is_whole:
        found = f"has {len(room)}" if room.isdecimal() else f'begins with "{room}"'
        raise ValueError(
            f"a code begins with {PUBLIC_DIGITS} digits and this one {found}, "
            "so check them with the host"
        )


@dataclass(frozen=True)
class Invite:
    room: str  # public
    words: tuple[str, ...]
    addresses: tuple[Address, ...] = ()
    relay: Relay | None = None

    @classmethod
    def fresh(cls, relay: Relay | None) -> Self:
        if relay == PUBLIC:
            room = f"{secrets.randbelow(10**PUBLIC_DIGITS):0{PUBLIC_DIGITS}}"
        elif relay:  # nobody need say this room aloud, so it gets 64 bits to keep strangers apart
            room = secrets.token_hex(_RELAY_DIGITS // 2)
        else:
            room = str(1 + secrets.randbelow(10**_LAN_DIGITS - 1))
        return cls(room, fresh_words(), (), relay)

    @classmethod
    def read(cls, text: str) -> Self:
        """Raises ValueError."""
        if len(text) > MAX_INVITE:
            raise ValueError(_TOO_LONG)
        # Chat programs wrap an invite in quotes and full stops, and people type it with spaces.
        bare = re.sub("^facedown (join|watch) ", "", text.lower().strip(_WRAPPING)).strip(_WRAPPING)
        code, _, places = bare.partition("@")
        room, *words = _room_and_words(code)
        parts = [part for part in "".join(places.split()).split("+") if part]
        if len(parts) > MAX_ADDRESSES + (_RELAY in places):
            raise ValueError(_TOO_LONG)
        if not words or not all(re.fullmatch("[a-z0-9]+", part) for part in (room, *words)):
            raise ValueError("an invite looks like 48210937-amber-otter-piano-storm")
        relays = [Address.read(p.removeprefix(_RELAY)) for p in parts if p.startswith(_RELAY)]
        addresses = tuple(Address.read(part) for part in parts if not part.startswith(_RELAY))
        if relays:
            return cls(room, tuple(words), addresses, relays[0])
        if not addresses:
            _check_digits(room)
        is_public = room.isdecimal() and len(room) == PUBLIC_DIGITS
        return cls(room, tuple(words), addresses, PUBLIC if is_public else None)

    @property
    def code(self) -> str:
        """The part that can be spoken, which is enough on a LAN or with the public relays."""
        return "-".join((self.room, *self.words))

    def __str__(self) -> str:
        named = [f"{_RELAY}{self.relay}"] if isinstance(self.relay, Address) else []
        places = [*map(str, self.addresses), *named]
        return f"{self.code}@{'+'.join(places)}" if places else self.code

    @property
    def password(self) -> bytes:
        return "-".join(self.words).encode()

    def likely_typo(self) -> str:
        """A hint for when the host refuses the words. Empty if they all look right."""
        if len(self.words) != SECRET_WORDS:
            return f" A code has {SECRET_WORDS} words, and this one has {len(self.words)}."
        for word in self.words:
            if word not in WORDS and (near := closest(word, WORDS)):
                return f' Did you mean "{near}" for "{word}"?'
        return ""
