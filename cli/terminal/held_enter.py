"""Keeps an Enter that is held down from picking a move and then sending it.

A terminal reports no release. A held key comes again after a pause, and then in a quick run. So a
second Enter sends only if it stands clear of any other, on both sides.
"""

import asyncio
import math
from collections.abc import Callable

PAUSE_SECONDS, REPEAT_SECONDS = 1.0, 0.1  # each a little over what keyboards are usually set to


class HeldEnter:
    """It lives on the screen's thread."""

    def __init__(self) -> None:
        self._pressed_at = -math.inf
        self._waiting: asyncio.TimerHandle | None = None

    def press(self, enter: Callable[[], None], *, is_doubtful: bool) -> None:
        """Calls `enter` now, in a moment, or never.

        It `is_doubtful` if it follows another Enter, and would send a move.
        """
        loop = asyncio.get_running_loop()
        gap, self._pressed_at = loop.time() - self._pressed_at, loop.time()
        if self._waiting:
            self._waiting.cancel()
        if not is_doubtful or gap >= PAUSE_SECONDS:
            enter()
        elif gap >= REPEAT_SECONDS:
            self._waiting = loop.call_later(REPEAT_SECONDS, enter)
