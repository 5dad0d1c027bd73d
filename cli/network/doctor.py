"""`facedown doctor`: tries what hosting would try, and says what works."""

import secrets
from collections.abc import Callable

import trio

from facedown.cli.match_setup.play_options import Wishes
from facedown.cli.terminal.output import EXIT_FAILURE, emit, say, warn
from facedown.p2p.errors import NoRoute, Trouble
from facedown.p2p.net import lan
from facedown.p2p.net.listener import Door, open_door
from facedown.p2p.net.network import DEFAULT_PORT
from facedown.p2p.start.reachability import survey
from facedown.p2p.storage.identity import load_identity
from facedown.p2p.storage.own_keys import lost_key_warning
from facedown.protocol.safe_text import fingerprint

# The check, whether it passed (None if it was not tried), and what was found.
Tell = Callable[[str, bool | None, str], None]


def doctor(wishes: Wishes) -> int:
    def tell(check: str, ok: bool | None, text: str) -> None:
        if wishes.as_json:
            emit({"check": check, "ok": ok, "text": text})
        else:
            say(f"{'skipped' if ok is None else 'ok' if ok else 'FAILED':8}{check}: {text}")

    return 0 if trio.run(_check, wishes, tell) else EXIT_FAILURE


async def _check(wishes: Wishes, tell: Tell) -> bool:
    """False if hosting would fail, or a relay that was asked for does not work."""
    network = wishes.network(needs_relay=True)
    if warning := lost_key_warning(wishes.home):
        warn(warning)
    key = load_identity(wishes.home).public.public_bytes_raw().hex()
    tell("identity", True, f"{wishes.own_name}, key {fingerprint(key)}, in {wishes.home.root}")
    unused = "--relay-only is set" if network.relay_only else f"bound to {network.bind}"
    try:
        async with open_door(network, DEFAULT_PORT) as door:
            addresses = ", ".join(map(str, door.addresses()))
            tell("listening", True if addresses else None, addresses or unused)
            tell("discovery", *(await _see_self(door) if network.uses_lan else (None, unused)))
            reach = await survey(door)
            if not network.uses_lan:
                tell("router", None, unused)
            else:
                found = door.router_fault or f"it forwards {door.forwarded}"
                tell("router", bool(door.forwarded), found)
    except Trouble as trouble:
        tell("listening", False, str(trouble))
        return False
    if network.relay:
        tell("relay", not reach.relay_fault, f"{network.relay}: {reach.relay_fault or 'works'}")
    else:
        tell("relay", None, "none is named by --relay or in the settings")
    tell("reach", reach.extent != "nowhere", reach.text.replace("This invite", "An invite"))
    return not reach.relay_fault


async def _see_self(door: Door) -> tuple[bool, str]:
    probe = secrets.token_hex(8)
    fault: str | None = "this machine did not hear its own announcement"

    def found(sighting: lan.Sighting) -> None:
        nonlocal fault
        if sighting.facts.get("probe") == probe:
            fault = None
            nursery.cancel_scope.cancel()

    with trio.move_on_after(3):
        async with trio.open_nursery() as nursery:
            nursery.start_soon(lan.announce, door.network, door.port, {"probe": probe})
            try:
                await lan.browse(door.network, found)
            except NoRoute as no_route:
                fault = str(no_route)
    if fault:
        return False, f"{fault}, so guests need the whole invite"
    return True, "multicast works on this machine, though the network may still block it"
