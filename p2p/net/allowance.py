"""How often one run may connect to a public relay, whatever the network or a stranger does."""

import math
from dataclasses import dataclass, field, replace
from typing import Self

import trio

from facedown.p2p.addresses import Address

# Together they come to under 60 in any ten minutes.
MAX_BURST = 11
REFILL_SECONDS = 12.5
QUEUE_SECONDS = 30  # that a newcomer waits at a public relay for one who has run out
KEPT_DIALS = 4  # that a code for many callers leaves, so that a match can always reconnect


@dataclass(frozen=True, eq=False)
class Allowance:
    _repaid_at: dict[Address, float] = field(default_factory=dict)  # when a burst is whole again
    _kept: int = 0

    def keeping(self, connections: int) -> Self:
        """The same allowance, for a use that must leave that many connections to the others."""
        return replace(self, _kept=connections)

    async def take(self, relay: Address) -> None:
        """Wait until one more connection is allowed."""
        while True:
            now = trio.current_time()
            repaid_at = max(self._repaid_at.get(relay, -math.inf), now)
            allowed_at = repaid_at - (MAX_BURST - 1 - self._kept) * REFILL_SECONDS
            if allowed_at <= now:
                self._repaid_at[relay] = repaid_at + REFILL_SECONDS
                return
            await trio.sleep_until(allowed_at)

    def give_back(self, relay: Address) -> None:
        self._repaid_at[relay] -= REFILL_SECONDS
