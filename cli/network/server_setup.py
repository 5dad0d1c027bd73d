"""What an arbiter and a league both do to start serving: open files, and consent to relays."""

import sys
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial

import click
import trio

from facedown.cli.match_setup.play_options import PlayOptions
from facedown.cli.settings import save_setting
from facedown.cli.terminal.display import DISPLAY
from facedown.cli.terminal.output import say
from facedown.p2p.arbiter.serving import Serving
from facedown.p2p.errors import UserError
from facedown.p2p.net.network import Network
from facedown.p2p.net.public_servers import PUBLIC_RELAYS
from facedown.p2p.net.relay_visitors import MAX_PUBLIC_WATCHERS

_FILES_WANTED = 4096  # two for each match that is awake, and one for each connection


def reach_text(up: Serving) -> str:
    return up.reachability.text.replace("This invite", "This code").replace("you play", "it runs")


def allow_more_files() -> None:
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        most = _FILES_WANTED if hard == resource.RLIM_INFINITY else min(hard, _FILES_WANTED)
        with suppress(OSError, ValueError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, most), hard))


async def ask_about_public_relays(options: PlayOptions) -> bool:
    """And keep the answer, as a host does."""
    say(
        "Only your LAN can reach this machine. Public relays "
        f"({', '.join(relay.host for relay in PUBLIC_RELAYS)}) can carry up to "
        f"{MAX_PUBLIC_WATCHERS} players and watchers from anywhere. Others run them, and they see "
        "your address and the players', but cannot read or change a match."
    )
    try:
        ask = partial(click.confirm, "Use them, now and whenever you host?")
        answer = await trio.to_thread.run_sync(ask, abandon_on_cancel=True)
    except click.Abort:
        return False
    try:
        save_setting(options.home, "public", answer)
    except UserError as error:
        say(f"Your answer holds for this run only. {error}")
    return answer


def network_and_consent(
    options: PlayOptions,
) -> tuple[Network, Callable[[], Awaitable[bool]] | None]:
    """And how to ask about the public relays, if a person has yet to decide."""
    is_person = not options.as_json and DISPLAY.has_person
    network = options.network(needs_relay=True, in_person=is_person)
    is_decided = network.relay_off or options.settings.public is not None
    asks = is_person and not is_decided
    return network, partial(ask_about_public_relays, options) if asks else None
