"""Other people's servers, which are used only when a player chooses them."""

from typing import Final, Literal

from facedown.p2p.addresses import Address

PUBLIC: Final = "public"
PUBLIC_RELAYS = (
    Address("transit.magic-wormhole.io", 4001),
    Address("relay.mw.leastauthority.com", 4001),
)
PUBLIC_STUN = Address("stun.cloudflare.com", 3478)

Relay = Address | Literal["public"]  # one relay, or all the public ones


def read_relay(text: str) -> Relay:
    """Raises ValueError."""
    return PUBLIC if text.strip().lower() == PUBLIC else Address.read(text)
