"""The commands that help two players reach each other."""

from typing import Any

import click

from facedown.cli.commands import options, values


@click.command()
@options.bind_option
@options.json_option
def games(bind: str | None, as_json: bool) -> None:
    """List the open games on your LAN."""
    from facedown.cli.network.lan_games import list_games

    list_games(bind, as_json)


@click.command()
@options.network_options
@options.json_option
def doctor(**chosen: Any) -> int:
    """Check how far an invite from here would reach."""
    from facedown.cli.match_setup.play_options import PlayOptions
    from facedown.cli.network import doctor

    return doctor.doctor(PlayOptions(**chosen))


@click.command()
@click.option(
    "--bind",
    type=values.ip,
    metavar="ADDRESS",
    envvar="FACEDOWN_BIND",
    required=True,
    help="Listen on this address: 0.0.0.0 for all of IPv4, or :: for IPv6.",
)
@click.option("--port", type=click.IntRange(0, 65535), metavar="N", default=4001, show_default=True)
@options.json_option
def relay(bind: str, port: int, as_json: bool) -> None:
    """Run a relay for players who cannot connect.

    It is magic-wormhole's transit relay, and needs the `relay` extra.
    """
    from facedown.cli.network.relay_server import serve

    serve(bind, port, as_json)


@click.command()
@options.limit_option
@click.option("--new-code", is_flag=True, help="Withdraw the old code. Matches begun go on.")
@options.serving_options
@options.json_option
def arbiter(limit: int, new_code: bool, **chosen: Any) -> None:
    """Run an arbiter, who settles walk-outs.

    It keeps the moves of matches that name it, and signs a forfeit if a player stops.
    """
    from facedown.cli.match_setup.play_options import PlayOptions
    from facedown.cli.network import arbiter

    arbiter.arbiter(limit, new_code, PlayOptions(**chosen))


COMMANDS = (games, doctor, relay, arbiter)
