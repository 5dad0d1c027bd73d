"""A request to leave, such as Ctrl-C, which outlasts the wait or the game that it stops."""

from collections.abc import Callable


class Leaving:
    def __init__(self) -> None:
        self.is_requested = False
        self._stop: Callable[[], None] = lambda: None

    def request(self) -> None:
        self.is_requested = True
        self._stop()

    def stops_with(self, stop: Callable[[], None]) -> None:
        """How to stop what is now under way. If a request came earlier, it is stopped at once."""
        self._stop = stop
        if self.is_requested:
            stop()
