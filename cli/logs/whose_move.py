"""Where it is the player's move, in matches that go on at an arbiter while they are away."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING

from facedown.cli.terminal.durations import time_in_words
from facedown.p2p.storage.home import Home
from facedown.p2p.storage.match_info import MatchInfo

if TYPE_CHECKING:
    from facedown.p2p.net.network import Network
    from facedown.p2p.start.ask_arbiter import AtArbiter

_WORDS = {
    "yours": "your move",
    "theirs": "their move",
    "late": "they are late: resume to claim",
    "unsent": "the arbiter lacks your move: resume to send it",
    "over": "over: resume for the result",
    "unknown": "the arbiter cannot be reached",
}


def at_arbiters(unfinished: Mapping[Path, MatchInfo]) -> dict[Path, "AtArbiter"]:
    """By journal. A match that is being played is left out, and so is one with no arbiter."""
    admitted = {
        path: info
        for path, info in unfinished.items()
        if info.arbiter and info.arbiter.token and not (info.settled or info.rolled_back)
    }
    if not admitted:  # so the slow imports are not needed
        return {}
    from facedown.p2p.start.ask_arbiter import ask_arbiters
    from facedown.p2p.storage.saved_match import is_running

    idle = [path for path, info in admitted.items() if not is_running(Home(info.root), path)]
    return ask_arbiters(idle, own_network())


def own_network() -> "Network":
    """For a command that has no options about it."""
    from facedown.cli.match_setup.play_options import PlayOptions
    from facedown.p2p.addresses import as_ip

    bind = as_ip(os.environ.get("FACEDOWN_BIND", "").strip().strip("[]"))
    return PlayOptions(bind=str(bind) if bind else None).network()


def in_words(found: "AtArbiter") -> str:
    if found.seconds is None:
        return _WORDS[found.turn]
    left = f"{time_in_words(found.seconds)} left" if found.seconds else "past the limit"
    return f"{_WORDS[found.turn]} ({left})"
