"""The honest players of a demo: ordinary facedown processes, each with a scratch home."""

import json
import os
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from facedown.cli.match_setup.deck_lookup import named_list, starter_called
from facedown.cli.match_setup.play_options import PlayOptions
from facedown.cli.terminal.signals import unwinding
from facedown.engines.game import Game
from facedown.p2p.errors import UserError

Events = Iterator[dict[str, Any]]
HOST, GUEST = "North", "South"


def deck_argument(game: Game, deck: str | None, spare: Path) -> str | Path | None:
    """The two players have homes of their own, so a saved deck reaches them as a file."""
    if deck and not starter_called(game, deck) and (saved := named_list(game, deck)):
        spare.write_text(saved[1], encoding="utf-8")
        return spare
    return deck


def flags(**values: object) -> list[str]:
    return [f"--{name}={value}" for name, value in values.items() if value]


@contextmanager
def scratch_folder() -> Iterator[Path]:
    # On Windows, a process that was just killed may still hold its files.
    with unwinding(), TemporaryDirectory(prefix="facedown-demo-", ignore_cleanup_errors=True) as it:
        yield Path(it)


@dataclass(frozen=True)
class Bot:
    events: Events
    kill: Callable[[], None]
    notices: Path


def hosting(
    blank: Game, options: PlayOptions, log: Path, homes: Path
) -> AbstractContextManager[Bot]:
    clock = options.clock / 1000 if isinstance(options.clock, int) else options.clock or "off"
    deck = deck_argument(blank, options.deck, homes / "host.txt")
    arguments = ["host", blank.name, "--port", str(options.loopback().port)]
    arguments += flags(name=options.name or HOST, log=log, bot=options.bot or "smart", clock=clock)
    arguments += flags(cards=options.cards, format=options.format, deck=deck)
    arguments += flags(arbiter=options.arbiter)
    arguments += ["--fingerprint"] * options.fingerprint
    return running(homes / "host", options, arguments)


@contextmanager
def running(
    home: Path, options: PlayOptions, arguments: list[str], invite: str = ""
) -> Iterator[Bot]:
    """An invite goes through a pipe, since other users can read a command's arguments."""
    common = ["--json", "--wait", "5", "--bind", str(options.loopback().bind)]
    notices = home.with_suffix(".notices")
    with (
        notices.open("wb") as stderr,
        subprocess.Popen(
            [sys.executable, "-P", "-m", "facedown.cli", *arguments, *common],
            env={**os.environ, "FACEDOWN_HOME": str(home)},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=stderr,
        ) as process,
    ):
        try:
            assert process.stdin
            with suppress(OSError):  # it has stopped already, which its events will say
                os.write(process.stdin.fileno(), f"{invite}\n".encode())
            yield Bot(_events(process), process.kill, notices)
            process.communicate(timeout=15)
        finally:
            process.kill()


def _events(process: subprocess.Popen[bytes]) -> Events:
    """Its events before the end."""
    assert process.stdout
    for line in process.stdout:
        event = json.loads(line)
        if event["event"] == "error":
            raise UserError(event["message"])
        if event["event"] == "end":
            return
        yield event
    raise UserError("One of the demo's two processes stopped early: run the demo again.")
