"""Requests to stop that come from outside the program."""

import signal
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import NoReturn


def endings() -> list[signal.Signals]:
    """The signals that end the whole program. Under nohup, a hang-up is not one."""
    names = ("SIGTERM", "SIGHUP", "SIGBREAK")  # the last is Ctrl-Break on Windows
    found = [getattr(signal, name) for name in names if hasattr(signal, name)]
    return [number for number in found if signal.getsignal(number) != signal.SIG_IGN]


def _exit(number: int, frame: object) -> NoReturn:
    raise SystemExit


@contextmanager
def unwinding() -> Iterator[None]:
    """Turn those signals into SystemExit, so that the terminal and child processes are tidied."""
    with ExitStack() as stack:
        for number in endings():
            stack.callback(signal.signal, number, signal.signal(number, _exit))
        yield


def run_interruptibly(
    main: Callable[[], Awaitable[None]],
    interrupt: Callable[[], None],
    finish: Callable[[], None] = lambda: None,
) -> None:
    """Run `main` under trio, and then `finish`. Ctrl-C and those signals call `interrupt`.

    After one of those signals, the lobby that started us must stop too.
    """
    import trio  # the lobby starts without it

    received: list[int] = []

    async def listen(numbers: AsyncIterator[int]) -> None:
        async for number in numbers:
            received.append(number)
            interrupt()

    async def run() -> None:
        with trio.open_signal_receiver(signal.SIGINT, *endings()) as numbers:
            async with trio.open_nursery() as nursery:
                nursery.start_soon(listen, numbers)
                await main()
                nursery.cancel_scope.cancel()

    try:
        trio.run(run)
        finish()
    finally:
        if received and signal.getsignal(received[-1]) is _exit:
            raise SystemExit
