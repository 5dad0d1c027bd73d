"""`facedown relay`: runs magic-wormhole's transit relay. We write no server of our own."""

from typing import Any

from facedown.cli.terminal.output import emit, say
from facedown.p2p.errors import UserError


def serve(bind: str, port: int, as_json: bool) -> None:
    try:
        from twisted.internet import error, protocol, reactor
        from wormhole_transit_relay import increase_rlimits, transit_server, usage
    except ImportError:
        raise UserError(
            'The relay is an optional extra: in facedown\'s folder, run pip install ".[relay]".'
        ) from None
    # Its own service listens in the background and would only log a port in use.
    loop: Any = reactor
    factory: Any = protocol.ServerFactory()
    factory.protocol = transit_server.TransitConnection
    factory.log_requests = False
    factory.transit = transit_server.Transit(
        usage.create_usage_tracker(blur_usage=None, log_file=None, usage_db=None), loop.seconds
    )
    increase_rlimits.increase_rlimits()
    try:
        address = f"{bind}:{loop.listenTCP(port, factory, interface=bind).getHost().port}"
    except error.CannotListenError as fault:
        raise UserError(
            f"Cannot listen on {bind}:{port} ({fault.socketError.strerror}): "
            "change --bind or --port."
        ) from None
    if as_json:
        loop.callWhenRunning(emit, {"event": "listening", "address": address})
    else:
        loop.callWhenRunning(say, f"Relay listening on {address}. Ctrl-C stops it.")
    loop.run()
