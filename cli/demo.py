"""`facedown demo`: two real facedown processes, each with its own key, play over loopback."""

import json
import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from facedown.cli.decks import (
    deck_called,
    named_list,
    require_a_starter,
    require_plain_file,
    starter_called,
)
from facedown.cli.output import emit, say
from facedown.cli.signals import unwinding
from facedown.cli.verdicts import EXIT_CODES, describe, examine_file, json_fields
from facedown.cli.wishes import Wishes
from facedown.engines.game import Game
from facedown.p2p.errors import Trouble

Events = Iterator[dict[str, Any]]


def demo(game: type[Game], wishes: Wishes) -> int:
    network = wishes.loopback()
    named = wishes.cards, wishes.format, wishes.deck, wishes.opponent_deck
    for path in [Path(each) for each in named if each]:
        if not path.is_dir():  # a folder may share a starter deck's name
            require_plain_file(path)  # the two players read it again
    blank = wishes.terms(game, hosted=False).new_game()
    for option, deck in (("--deck", wishes.deck), ("--opponent-deck", wishes.opponent_deck)):
        if deck:
            deck_called(blank, deck)
        else:
            require_a_starter(blank, option)
    ours = _flags(cards=wishes.cards, format=wishes.format)
    theirs = _flags(cards=wishes.cards)
    usual = f"{datetime.now():%Y-%m-%d}-{game.name}-demo-{os.urandom(4).hex()}.fdlog"
    log = wishes.log or wishes.home.folder("logs") / usual
    clock = wishes.clock / 1000 if isinstance(wishes.clock, int) else wishes.clock or "off"
    common = ["--json", "--wait", "5", "--bind", str(network.bind)]
    hosting = ["host", game.name, f"--name={wishes.name or 'North'}", f"--log={log}", *ours]
    hosting += ["--bot", wishes.bot or "random", "--clock", str(clock), "--port", str(network.port)]
    joining = ["--name", "South", "--bot", wishes.opponent, *theirs]

    with ExitStack() as stack:
        stack.enter_context(unwinding())
        # On Windows, a process that was just killed may still hold its files.
        scratch = TemporaryDirectory(prefix="facedown-demo-", ignore_cleanup_errors=True)
        homes = Path(stack.enter_context(scratch))
        hosting += _flags(deck=_portable(blank, wishes.deck, homes / "host.txt"))
        joining += _flags(deck=_portable(blank, wishes.opponent_deck, homes / "guest.txt"))
        host = stack.enter_context(_facedown(homes / "host", [*hosting, *common]))
        invite = next(host)["invite"]
        guest = stack.enter_context(_facedown(homes / "guest", ["join", invite, *joining, *common]))
        next(guest)
        if not wishes.as_json:
            say(f"Two bots in two processes play {game.title} over loopback.\n")
        for event in host:
            if wishes.as_json:
                emit(event)
            elif event["event"] == "game":
                say(event["text"])
            # Both tell the same story, and a pipe that nobody reads would stall the guest.
            if event["event"] == "game":
                next(guest, None)

    report, _ = examine_file(log)
    if wishes.as_json:
        emit({"event": "end", **json_fields(log, report)})
    else:
        say(f"\nThe log, verified:\n{describe(log, report)}")
    return EXIT_CODES[report.verdict]


def _portable(game: Game, deck: str | None, spare: Path) -> str | Path | None:
    """The two players have homes of their own, so a saved deck reaches them as a file."""
    if deck and not starter_called(game, deck) and (saved := named_list(game, deck)):
        spare.write_text(saved[1], encoding="utf-8")
        return spare
    return deck


def _flags(**values: object) -> list[str]:
    return [f"--{name}={value}" for name, value in values.items() if value]


@contextmanager
def _facedown(home: Path, arguments: list[str]) -> Iterator[Events]:
    command = [sys.executable, "-P", "-m", "facedown.cli", *arguments]
    with subprocess.Popen(
        command,
        env={**os.environ, "FACEDOWN_HOME": str(home)},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
    ) as process:
        try:
            yield _events(process)
            process.communicate(timeout=15)
        finally:
            process.kill()


def _events(process: subprocess.Popen[bytes]) -> Events:
    """Its events before the end."""
    assert process.stdout
    for line in process.stdout:
        event = json.loads(line)
        if event["event"] == "error":
            raise Trouble(event["message"])
        if event["event"] == "end":
            return
        yield event
    raise Trouble("One of the demo's two processes stopped early: run the demo again.")
