"""An invite: ROOM-four-secret-words, then optionally @ADDRESS+ADDRESS+relay=ADDRESS."""

import re
import secrets
from dataclasses import dataclass
from typing import Self

from facedown.engines.wording import closest
from facedown.p2p.addresses import MAX_ADDRESSES, Address
from facedown.p2p.net.wire_version import WIRE_TAGS
from facedown.p2p.start.wordlist import WORDS

SECRET_WORDS = 4
MAX_INVITE = 2000
_RELAY = "relay="
_TOO_LONG = "that is too long to be an invite"
_WRAPPING = " \t\r\n\xa0'\"`<>().,!\u2018\u2019\u201c\u201d"


def room_token(room: str) -> bytes:
    """Names the game on the wire. It never depends on the words, or they could be guessed."""
    return WIRE_TAGS.hash("room", room.encode())


@dataclass(frozen=True)
class Invite:
    room: str  # public
    words: tuple[str, ...]
    addresses: tuple[Address, ...] = ()
    relay: Address | None = None

    @classmethod
    def fresh(cls, relay: Address | None) -> Self:
        # On a relay the room is all that keeps strangers apart, so it gets 64 bits.
        room = secrets.token_hex(8) if relay else str(1 + secrets.randbelow(999))
        return cls(room, tuple(secrets.choice(WORDS) for _ in range(SECRET_WORDS)), (), relay)

    @classmethod
    def read(cls, text: str) -> Self:
        """Raises ValueError."""
        if len(text) > MAX_INVITE:
            raise ValueError(_TOO_LONG)
        # Chat programs wrap an invite in quotes and full stops, and people type it with spaces.
        bare = text.lower().strip(_WRAPPING).removeprefix("facedown join ").strip(_WRAPPING)
        code, _, places = bare.partition("@")
        room, *words = re.split("[-\\s\u2010-\u2015]+", code.strip())
        parts = [part for part in "".join(places.split()).split("+") if part]
        if len(parts) > MAX_ADDRESSES + (_RELAY in places):
            raise ValueError(_TOO_LONG)
        if not words or not all(re.fullmatch("[a-z0-9]+", part) for part in (room, *words)):
            raise ValueError("an invite looks like 7-amber-otter-piano-storm@192.168.1.5:4747")
        relays = [Address.read(p.removeprefix(_RELAY)) for p in parts if p.startswith(_RELAY)]
        addresses = tuple(Address.read(part) for part in parts if not part.startswith(_RELAY))
        return cls(room, tuple(words), addresses, relays[0] if relays else None)

    @property
    def code(self) -> str:
        """The part that can be spoken, which is enough on a LAN."""
        return "-".join((self.room, *self.words))

    def __str__(self) -> str:
        places = [*map(str, self.addresses), *([f"{_RELAY}{self.relay}"] if self.relay else [])]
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
