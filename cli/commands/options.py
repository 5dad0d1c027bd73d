"""Options and argument types that several commands share."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

from facedown.cli.display import DISPLAY

if TYPE_CHECKING:
    from click.shell_completion import CompletionItem

    from facedown.engines.game import Game
    from facedown.p2p.addresses import Address
    from facedown.protocol.header import Clock

F = TypeVar("F", bound=Callable[..., Any])


def together(*decorators: Callable[[F], F]) -> Callable[[F], F]:
    def apply(command: F) -> F:
        for decorator in reversed(decorators):
            command = decorator(command)
        return command

    return apply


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


def _games() -> dict[str, type[Game]]:
    from facedown.engines.catalog import GAMES

    return GAMES


def _bots() -> Iterable[str]:
    from facedown.engines.bots import BOTS

    return BOTS


def _complete_deck(ctx: click.Context, param: click.Parameter, start: str) -> list[CompletionItem]:
    """The starters that fit what is typed, or else a file."""
    from click.shell_completion import CompletionItem

    from facedown.engines.words import typed_name

    found = ctx.params.get("game") or next((_games()[a] for a in ctx.args if a in _games()), None)
    names = map(typed_name, found(found.default_options()).decks()) if found else ()
    escaped = [name.replace(" ", "-") for name in names]
    return _completions(escaped, start) or [CompletionItem(start, "file")]


def _go_plain(ctx: click.Context, param: click.Parameter, wanted: bool) -> None:
    DISPLAY.asked_plain |= bool(wanted)


# click turns the ValueError that each of these raises into a usage error.


def _game(text: str) -> type[Game]:
    from facedown.engines.catalog import GAMES

    if text.lower() not in GAMES:
        raise ValueError(f"there is no game called {text!a}. The games are: {', '.join(GAMES)}.")
    return GAMES[text.lower()]


def _played_game(text: str) -> type[Game]:
    """For a command that needs something to play."""
    if not (found := _game(text)).has_play:
        raise ValueError(
            f"{found.title} only checks decks, so there is nothing for a bot to play. Try "
            f"`facedown demo {found.name}`, or `facedown deck check {found.name} FILE`."
        )
    return found


def _bot(text: str) -> str:
    from facedown.engines.bots import BOTS

    if text.lower() not in BOTS:
        raise ValueError(f"there is no bot called {text!a}. The bots are: {', '.join(BOTS)}.")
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
    from facedown.protocol.header import MAX_NAME
    from facedown.protocol.text import printable

    if not 1 <= len(text.strip()) <= MAX_NAME:
        raise ValueError(f"a name has 1 to {MAX_NAME} characters.")
    return printable(text.strip())


def ip(text: str) -> str:
    from facedown.p2p.addresses import as_ip

    found = as_ip(text.strip().removeprefix("[").removesuffix("]"))
    if found is None:
        raise ValueError(f"{text!a} is not an IP address, such as 127.0.0.1 or ::1.")
    return str(found)


def address(text: str) -> Address:
    from facedown.p2p.addresses import Address

    return Address.read(text)


game, bot = Named(_game, _games), Named(_bot, _bots)
played_game = Named(
    _played_game, lambda: [name for name, each in _games().items() if each.has_play]
)

PLAIN_HELP = "Print plain lines with no drawing, as for a screen reader."
plain_option = click.option(
    "--plain", is_flag=True, expose_value=False, callback=_go_plain, help=PLAIN_HELP
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON object a line.")
bind_option = click.option(
    "--bind",
    type=ip,
    metavar="ADDRESS",
    envvar="FACEDOWN_BIND",
    show_envvar=True,
    help="Use only this address. On loopback, nothing leaves this machine.",
)
network_options = together(
    bind_option,
    click.option(
        "--port", type=click.IntRange(0, 65535), metavar="N", help="Listen here. 0 picks one."
    ),
    click.option("--relay", type=address, metavar="HOST:PORT", help="Also meet at this relay."),
    click.option(
        "--relay-only", is_flag=True, help="Use only the relay, and keep your address private."
    ),
)
seat_options = together(
    click.option(
        "--bot", type=bot, metavar="BOT", help="Let a bot play your seat: smart or random."
    ),
    click.option(
        "--wait",
        type=click.IntRange(0, 10**7),
        metavar="SECONDS",
        help="How long to wait for an opponent who is gone.",
    ),
    plain_option,
    json_option,
)
cards_option = click.option(
    "--cards",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    metavar="FILE",
    help="Use your own card set.",
)
format_option = click.option(
    "--format",
    metavar="NAME|FILE",
    help="The length of Soldiers (blitz, standard or extended), or a Muster Format.",
)
new_match_options = together(
    click.option(
        "--deck",
        "--fighter",
        "deck",
        metavar="NAME|FILE",
        shell_complete=_complete_deck,
        help="Your fighter, starter deck or deck list.",
    ),
    cards_option,
    click.option("--name", type=name, metavar="NAME", help="The name that your opponent sees."),
    click.option(
        "--log", type=click.Path(path_type=Path), metavar="FILE", help="Keep the log in this file."
    ),
)
clock_option = click.option(
    "--clock", type=clock, metavar="CLOCK", help="off, standard, or seconds for each decision."
)
opponent_options = together(
    click.option(
        "--opponent",
        type=bot,
        metavar="BOT",
        default="smart",
        help="The other bot: smart or random.",
    ),
    click.option(
        "--opponent-deck",
        metavar="NAME|FILE",
        shell_complete=_complete_deck,
        help="The other seat's fighter or deck.",
    ),
)
