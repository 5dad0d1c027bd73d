"""`facedown games`: the open games on the LAN."""

import trio

from facedown.cli.terminal.output import emit, say, warn
from facedown.p2p.errors import NoRoute, UserError
from facedown.p2p.net.lan import open_games
from facedown.p2p.net.network import Network


def list_games(bind: str | None, as_json: bool) -> None:
    network = Network(bind)
    if network.loopback_only:
        warn(f"facedown is bound to {network.bind}, so it does not look on the LAN.")
        return
    try:
        games = trio.run(open_games, network)
    except NoRoute as fault:
        raise UserError(f"Cannot look for games, as {fault}: join with the whole invite.") from None
    for game in games:
        room, title, name = (game.properties.get(key, "?") for key in ("room", "game", "name"))
        if as_json:
            addresses = [str(address) for address in game.addresses]
            emit({"room": room, "game": title, "name": name, "addresses": addresses})
        else:
            say(f"Room {room}: {title}, hosted by {name} at {game.addresses[0]}")
    if games and not as_json:
        say("Ask the host for the code. Then run `facedown join`, and type it when asked.")
    elif not as_json:
        say("No open games were found. Some networks block the search: a whole invite still works.")
