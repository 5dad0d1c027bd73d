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


def relays_in(relay: Relay) -> tuple[Address, ...]:
    """A public relay is known however its name is spelt, so that it is always spared."""
    if not isinstance(relay, Address):
        return PUBLIC_RELAYS
    plain = Address(relay.host.lower().removesuffix("."), relay.port)
    return (plain if plain in PUBLIC_RELAYS else relay,)


def read_relay(text: str) -> Relay:
    """Raises ValueError."""
    return PUBLIC if text.strip().lower() == PUBLIC else Address.read(text)
