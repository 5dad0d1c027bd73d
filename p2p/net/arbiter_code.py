"""An arbiter's code: ROOM-four-secret-words-PIN, then optionally @ADDRESS+ADDRESS+relay=RELAY."""

import re
from base64 import b32encode
from dataclasses import dataclass
from typing import ClassVar, Self

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey

from facedown.p2p.addresses import MAX_ADDRESSES, Address
from facedown.p2p.net.public_servers import Relay, read_relay
from facedown.p2p.net.wire_version import WIRE_TAGS

ROOM_DIGITS = 16
_PIN_LETTERS = 26  # 130 bits
_LONGEST = 2000
_RELAY = "relay="
_CODE = re.compile(
    rf"([0-9a-f]{{{ROOM_DIGITS}}})-([a-z]+(?:-[a-z]+){{3}})-([a-z2-7]{{{_PIN_LETTERS}}})"
)


def pin_of(key: Ed25519PublicKey) -> str:
    digest = WIRE_TAGS.hash("arbiter-pin", key.public_bytes_raw())
    return b32encode(digest).decode().lower()[:_PIN_LETTERS]


@dataclass(frozen=True)
class ArbiterCode:
    owner: ClassVar[str] = "arbiter"  # as errors call whoever answers it
    room: str  # public
    words: tuple[str, ...]
    pin: str  # of its key, so that no holder of the code can pose as the arbiter
    addresses: tuple[Address, ...] = ()
    relay: Relay | None = None

    @classmethod
    def read(cls, text: str) -> Self:
        """Raises ValueError."""
        code, _, places = "".join(text.lower().split()).strip("'\"`<>.,").partition("@")
        parts = [part for part in places.split("+") if part]
        if len(text) > _LONGEST or len(parts) > MAX_ADDRESSES + 1:
            raise ValueError("that is too long to be an arbiter's code")
        if not (found := _CODE.fullmatch(code)):
            raise ValueError(
                "that is not an arbiter's code: copy the whole of what `facedown arbiter` printed"
            )
        relays = [read_relay(p.removeprefix(_RELAY)) for p in parts if p.startswith(_RELAY)]
        addresses = tuple(Address.read(part) for part in parts if not part.startswith(_RELAY))
        room, words, pin = found.groups()
        return cls(room, tuple(words.split("-")), pin, addresses, relays[0] if relays else None)

    def __str__(self) -> str:
        code = "-".join((self.room, *self.words, self.pin))
        places = [*map(str, self.addresses), *([f"{_RELAY}{self.relay}"] if self.relay else [])]
        return f"{code}@{'+'.join(places)}" if places else code

    def pins(self, key: Ed25519PublicKey) -> bool:
        return pin_of(key) == self.pin

    @property
    def token(self) -> bytes:
        """Names the arbiter on the wire."""
        return self.relay_token

    @property
    def relay_token(self) -> bytes:
        return WIRE_TAGS.hash("arbiter-room", self.room.encode())

    @property
    def password(self) -> bytes:
        return "-".join(self.words).encode()
