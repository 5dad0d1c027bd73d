"""Options that several commands share."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import click

from facedown.cli.commands import values
from facedown.cli.commands.time_limit import time_limit
from facedown.cli.terminal.display import DISPLAY

F = TypeVar("F", bound=Callable[..., Any])


def together(*decorators: Callable[[F], F]) -> Callable[[F], F]:
    def apply(command: F) -> F:
        for decorator in reversed(decorators):
            command = decorator(command)
        return command

    return apply


def _go_plain(ctx: click.Context, param: click.Parameter, wanted: bool) -> None:
    DISPLAY.asked_plain |= bool(wanted)


PLAIN_HELP = "Print plain lines with no drawing, as for a screen reader."
plain_option = click.option(
    "--plain", is_flag=True, expose_value=False, callback=_go_plain, help=PLAIN_HELP
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON object a line.")
bind_option = click.option(
    "--bind",
    type=values.ip,
    metavar="ADDRESS",
    envvar="FACEDOWN_BIND",
    show_envvar=True,
    help="Use only this address. On loopback, nothing leaves this machine.",
)
relay_option = click.option(
    "--relay",
    type=values.relay,
    metavar="RELAY",
    help="Also meet at this relay: HOST:PORT, public or off.",
)
relay_only_option = click.option(
    "--relay-only", is_flag=True, help="Use only the relay, and keep your address private."
)
log_option = click.option(
    "--log", type=click.Path(path_type=Path), metavar="FILE", help="Keep the log in this file."
)
wait_option = click.option(
    "--wait",
    type=click.IntRange(0, 10**7),
    metavar="SECONDS",
    help="How long to wait for a player who is gone.",
)
port_option = click.option(
    "--port", type=click.IntRange(0, 65535), metavar="N", help="Listen here. 0 picks one."
)
limit_option = click.option(
    "--limit",
    type=time_limit,
    default="2m",
    show_default=True,
    metavar="TIME",
    help="The time for each move, from 5s to 30d.",
)
serving_options = together(bind_option, port_option, relay_option, relay_only_option)
watching_options = together(
    log_option, wait_option, plain_option, json_option, bind_option, relay_option, relay_only_option
)
network_options = together(
    bind_option,
    port_option,
    relay_option,
    click.option(
        "--stun",
        type=values.stun,
        metavar="SERVER",
        help="Learn your outside address here: HOST:PORT or off.",
    ),
    relay_only_option,
)
seat_options = together(
    click.option(
        "--bot",
        type=values.bot,
        metavar="BOT",
        help="Let a bot play your seat: random, smart or expert.",
    ),
    wait_option,
    plain_option,
    json_option,
)


def arbiter_option(about: str) -> Callable[[F], F]:
    return click.option("--arbiter", type=values.arbiter, metavar="CODE", help=about)


cards_option = click.option(
    "--cards", type=values.existing_file, metavar="FILE", help="Use your own card set."
)
format_option = click.option(
    "--format",
    metavar="NAME|FILE",
    help="The length of Soldiers (blitz, standard or extended), or a Muster Format.",
)
deck_option = click.option(
    "--deck",
    "--fighter",
    "deck",
    metavar="NAME|FILE",
    shell_complete=values.complete_deck,
    help="Your fighter, starter deck or deck list.",
)
match_options = together(
    deck_option,
    cards_option,
    click.option(
        "--name", type=values.name, metavar="NAME", help="The name that your opponent sees."
    ),
    log_option,
    seat_options,
    network_options,
)
clock_option = click.option(
    "--clock",
    type=values.clock,
    metavar="CLOCK",
    help="off, standard, or seconds for each decision.",
)
opponent_options = together(
    click.option(
        "--opponent",
        type=values.bot,
        default="smart",
        metavar="BOT",
        help="The other bot: random, smart or expert.",
    ),
    click.option(
        "--opponent-deck",
        metavar="NAME|FILE",
        shell_complete=values.complete_deck,
        help="The other seat's fighter or deck.",
    ),
)
