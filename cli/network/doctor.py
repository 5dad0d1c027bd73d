"""`facedown doctor`: tries what hosting would try, and says what works."""

import secrets

import trio

from facedown.cli.match_setup.play_options import PlayOptions
from facedown.cli.terminal.output import EXIT_FAILURE, emit, say, warn
from facedown.cli.terminal.stdin import STDIN
from facedown.p2p.errors import NoRoute, UserError
from facedown.p2p.net import lan
from facedown.p2p.net.listener import Listener, listening
from facedown.p2p.net.network import DEFAULT_PORT
from facedown.p2p.net.routes import check_reachability
from facedown.p2p.storage.identity import load_identity, lost_key_warning
from facedown.protocol.safe_text import fingerprint

_NO_RELAY = "none is in use. To try the public ones, add --relay public"


def doctor(options: PlayOptions) -> int:
    return 0 if trio.run(_check, options) else EXIT_FAILURE


async def _check(options: PlayOptions) -> bool:
    """False if hosting would fail, or no relay that was asked for works."""

    def tell(check: str, ok: bool | None, text: str) -> None:
        if options.as_json:
            emit({"check": check, "ok": ok, "text": text})
        else:
            say(f"{'skipped' if ok is None else 'ok' if ok else 'FAILED':8}{check}: {text}")

    in_person = not options.as_json and STDIN.is_terminal
    network = options.network(needs_relay=True, in_person=in_person)
    if warning := lost_key_warning(options.home):
        warn(warning)
    key = load_identity(options.home).public.public_bytes_raw().hex()
    tell("identity", True, f"{options.own_name}, key {fingerprint(key)}, in {options.home.root}")
    unused = "--relay-only is set" if network.relay_only else f"bound to {network.bind}"
    try:
        async with listening(network, DEFAULT_PORT) as listener:
            addresses = ", ".join(map(str, listener.addresses()))
            tell("listening", True if addresses else None, addresses or unused)
            tell("discovery", *(await _see_self(listener) if network.uses_lan else (None, unused)))
            reachability = await check_reachability(listener, thorough=True)
            if not network.uses_lan:
                tell("router", None, unused)
            else:
                found = listener.router_fault or f"it forwards {listener.forwarded}"
                tell("router", bool(listener.forwarded), found)
    except UserError as error:
        tell("listening", False, str(error))
        return False
    tried = [f"{at}: {fault or 'works'}" for at, fault in reachability.relays.items()]
    relay_works = not all(reachability.relays.values()) if tried else None
    tell("relay", relay_works, "; ".join(tried) or _NO_RELAY)
    text = reachability.text.replace("This invite", "An invite")
    tell("reach", reachability.extent != "nowhere", text)
    return relay_works is not False


async def _see_self(listener: Listener) -> tuple[bool, str]:
    probe = secrets.token_hex(8)
    fault: str | None = "this machine did not hear its own announcement"

    def found(sighting: lan.Sighting) -> None:
        nonlocal fault
        if sighting.properties.get("probe") == probe:
            fault = None
            nursery.cancel_scope.cancel()

    with trio.move_on_after(3):
        async with trio.open_nursery() as nursery:
            nursery.start_soon(lan.announce, listener.network, listener.port, {"probe": probe})
            try:
                await lan.browse(listener.network, found)
            except NoRoute as no_route:
                fault = str(no_route)
    if fault:
        return False, f"{fault}, so guests need the whole invite"
    return True, "multicast works on this machine, though the network may still block it"
