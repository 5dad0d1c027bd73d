"""Bounds how often a peer or a stranger can make something happen."""

import trio


class RateLimit:
    """Allows a burst at once, and then one a second."""

    def __init__(self, burst: int) -> None:
        self.dropped = 0
        self._burst, self._allowance = burst, float(burst)
        self._then = trio.current_time()

    def allows(self) -> bool:
        now = trio.current_time()
        self._allowance, self._then = min(self._allowance + now - self._then, self._burst), now
        if self._allowance < 1:
            self.dropped += 1
            return False
        self._allowance -= 1
        return True
