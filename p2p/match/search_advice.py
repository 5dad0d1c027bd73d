"""Says what stands in the way of finding an opponent, who may be looking for us all along."""

import math
from collections.abc import Callable

import trio

from facedown.p2p.net.network import Network
from facedown.p2p.net.routes import Route
from facedown.p2p.net.routes.relayed import RelayRoute
from facedown.p2p.net.routes.route import QUICK_SECONDS

TRIAL_PAUSE = 120  # seconds between trials of the relays, which cost two connections each
_LOOK_SECONDS = 2


class SearchAdvice:
    def __init__(self, network: Network, saved_relay: str | None) -> None:
        self._network, self._saved_relay = network, saved_relay
        self._next_trial = -math.inf

    async def give(self, routes: list[Route], notice: Callable[[str], None]) -> None:
        """Runs beside one search, and says one thing at most."""
        if relays := [route for route in routes if isinstance(route, RelayRoute)]:
            notice(
                f"No relay can be reached ({await self._until_all_fail(relays)}): "
                "check your connection and wait, "
                "or both leave and run `facedown resume --relay HOST:PORT` with another relay."
            )
        elif self._network.relay_off:
            if self._saved_relay:
                notice(
                    "Relays are off, so this match's relay is not being tried: "
                    f"to use it, run `facedown resume --relay {self._saved_relay}`."
                )
        elif not self._network.loopback_only:
            await trio.sleep(QUICK_SECONDS)
            notice(
                "This match has no relay: if either of you is now on another network, "
                "both leave and run `facedown resume --relay public`."
            )

    async def _until_all_fail(self, relays: list[RelayRoute]) -> str:
        """A relay that has hung is as silent as one where nobody waits, until it is tried out."""
        self._next_trial = max(self._next_trial, trio.current_time() + QUICK_SECONDS)
        while True:
            await trio.sleep(_LOOK_SECONDS)
            is_due = trio.current_time() >= self._next_trial
            if is_due:
                self._next_trial = trio.current_time() + TRIAL_PAUSE
            faults = []
            for relay in relays:
                if not (fault := relay.fault or (await relay.trial_fault() if is_due else None)):
                    break
                faults.append(f"{relay.name}: {fault}")
            else:
                return "; ".join(faults)
