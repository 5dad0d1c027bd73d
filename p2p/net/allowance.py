"""How often one run may connect to a public relay, whatever the network or a stranger does."""

import math

import trio

from facedown.p2p.addresses import Address

# Together they come to under 60 in any ten minutes.
MAX_BURST = 11
REFILL_SECONDS = 12.5


class Allowance:
    def __init__(self) -> None:
        self._repaid_at: dict[Address, float] = {}  # when each relay's burst will be whole again

    async def take(self, relay: Address) -> None:
        """Wait until one more connection is allowed."""
        while True:
            now = trio.current_time()
            repaid_at = max(self._repaid_at.get(relay, -math.inf), now)
            allowed_at = repaid_at - (MAX_BURST - 1) * REFILL_SECONDS
            if allowed_at <= now:
                self._repaid_at[relay] = repaid_at + REFILL_SECONDS
                return
            await trio.sleep_until(allowed_at)

    def give_back(self, relay: Address) -> None:
        self._repaid_at[relay] -= REFILL_SECONDS
