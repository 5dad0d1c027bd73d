"""Reads the values of options and arguments, and completes them in the player's own shell.

click turns a ValueError into a usage error.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

if TYPE_CHECKING:
    from click.shell_completion import CompletionItem

    from facedown.cli.settings import RelayChoice, StunChoice
    from facedown.engines.game import Game
    from facedown.p2p.addresses import Address
    from facedown.p2p.net.arbiter_code import ArbiterCode
    from facedown.protocol.header import Clock


class Named(click.ParamType):  # type: ignore[type-arg]  # generic only in the newest click
    """A word from a list, which Tab can complete."""

    name = "name"

    def __init__(self, read: Callable[[str], Any], names: Callable[[], Iterable[str]]) -> None:
        self._read, self._names = read, names

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        try:
            return self._read(value) if isinstance(value, str) else value
        except ValueError as fault:
            self.fail(str(fault), param, ctx)

    def shell_complete(
        self, ctx: click.Context, param: click.Parameter, incomplete: str
    ) -> list[CompletionItem]:
        return _completions(self._names(), incomplete)


def _completions(names: Iterable[str], start: str) -> list[CompletionItem]:
    from click.shell_completion import CompletionItem

    return [CompletionItem(name) for name in names if name.startswith(start.lower())]


def complete_match(ctx: click.Context, param: click.Parameter, start: str) -> list[CompletionItem]:
    """The ids of the matches that can be resumed or discarded."""
    from facedown.cli.logs.open_matches import open_matches

    return _completions(open_matches(), start)


def complete_deck(ctx: click.Context, param: click.Parameter, start: str) -> list[CompletionItem]:
    """The starters that fit what is typed, or else a file."""
    from click.shell_completion import CompletionItem

    from facedown.engines.words import typed_name

    found = ctx.params.get("game") or next(filter(None, map(_games().get, ctx.args)), None)
    names = map(typed_name, found(found.default_options()).decks()) if found else ()
    escaped = [name.replace(" ", "-") for name in names]
    return _completions(escaped, start) or [CompletionItem(start, "file")]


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


def _relay(text: str) -> RelayChoice:
    from facedown.cli.settings import read_relay_choice

    return read_relay_choice(text)


def _stun(text: str) -> StunChoice:
    from facedown.cli.settings import read_stun_choice

    return read_stun_choice(text)


def arbiter(text: str) -> ArbiterCode:
    from facedown.cli.commands.code_kinds import league_or_arbiter_use
    from facedown.p2p.net.arbiter_code import ArbiterCode

    try:
        return ArbiterCode.read(text)
    except ValueError as fault:
        raise ValueError(league_or_arbiter_use(text) or fault) from None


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
relay, stun = Named(_relay, lambda: ["public", "off"]), Named(_stun, lambda: ["off"])
played_game = Named(
    _played_game, lambda: [name for name, each in _games().items() if each.has_play]
)
