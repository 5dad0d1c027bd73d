"""Reads the values of options and arguments. click turns a ValueError into a usage error."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING

import click

from facedown.cli.commands.completion import Named

if TYPE_CHECKING:
    from facedown.engines.game import Game
    from facedown.p2p.addresses import Address
    from facedown.protocol.header import Clock


def _games() -> Mapping[str, type[Game]]:
    from facedown.engines.catalog import GAMES

    return GAMES


def _bots() -> Iterable[str]:
    from facedown.engines.bots import BOTS

    return BOTS


def _game(text: str) -> type[Game]:
    if text.lower() not in (games := _games()):
        raise ValueError(f"there is no game called {text!a}. The games are: {', '.join(games)}.")
    return games[text.lower()]


def _played_game(text: str) -> type[Game]:
    """For a command that needs something to play."""
    if not (found := _game(text)).has_play:
        raise ValueError(
            f"{found.title} only checks decks, so there is nothing for a bot to play. Try "
            f"`facedown demo {found.name}`, or `facedown deck check {found.name} FILE`."
        )
    return found


def _bot(text: str) -> str:
    if text.lower() not in _bots():
        raise ValueError(f"there is no bot called {text!a}. The bots are: {', '.join(_bots())}.")
    return text.lower()


def clock(text: str) -> Clock:
    from facedown.protocol.header import MAX_CLOCK

    if text.lower() == "off":
        return "off"
    if text.lower() == "standard":
        return "standard"
    try:
        milliseconds = round(float(text) * 1000)
    except (ValueError, OverflowError):
        milliseconds = 0
    if not 0 < milliseconds <= MAX_CLOCK:
        raise ValueError(f"use off, standard, or seconds above 0 and up to {MAX_CLOCK // 1000}.")
    return milliseconds


def name(text: str) -> str:
    from facedown.cli.settings import read_name

    return read_name(text)


def ip(text: str) -> str:
    from facedown.p2p.addresses import as_ip

    found = as_ip(text.strip().removeprefix("[").removesuffix("]"))
    if found is None:
        raise ValueError(f"{text!a} is not an IP address, such as 127.0.0.1 or ::1.")
    return str(found)


def address(text: str) -> Address:
    from facedown.p2p.addresses import Address

    return Address.read(text)


def best_of(text: str) -> int:
    from facedown.p2p.net.message_kinds import MAX_BEST_OF

    if not (text.isdecimal() and len(text) < 10 and 1 <= int(text) <= MAX_BEST_OF):
        raise ValueError(f"a series is the best of 1 to {MAX_BEST_OF} games.")
    return int(text)


def pair(text: str) -> tuple[str, str]:
    first, _, second = (part.strip() for part in text.partition(","))
    if not first or not second or "," in second:
        raise ValueError("give two names with a comma between them.")
    return first, second


def bot_pair(text: str) -> tuple[str, str]:
    first, second = map(_bot, pair(text))
    return first, second


existing_file = click.Path(exists=True, dir_okay=False, path_type=Path)
game, bot = Named(_game, _games), Named(_bot, _bots)
played_game = Named(
    _played_game, lambda: [name for name, each in _games().items() if each.has_play]
)
