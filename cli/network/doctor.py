"""`facedown doctor`: tries what hosting would try, and says what works."""

import secrets

import trio

from facedown.cli.match_setup.play_options import PlayOptions
from facedown.cli.terminal.output import EXIT_FAILURE, emit, say, warn
from facedown.cli.terminal.stdin import STDIN
from facedown.p2p.errors import NoRoute, UserError
from facedown.p2p.net import lan, stun
from facedown.p2p.net.listener import Listener, listening
from facedown.p2p.net.network import DEFAULT_PORT, Network
from facedown.p2p.net.routes import check_reachability
from facedown.p2p.storage.identity import load_identity, lost_key_warning
from facedown.protocol.safe_text import fingerprint

_NO_RELAY = "none is in use. To try the public ones, add --relay public"
_DIRECT = "A relayed match can go direct, if the other player's router allows it too."
_RELAYED = (
    "Expect a match to stay relayed, unless the other player has no NAT or a forwarded port, "
    "or you both have IPv6."
)
_NO_STUN = (
    "A relayed match works, but may stay relayed. "
    "Try another server with --stun: one that speaks TCP works even where UDP is blocked."
)
_CHANGES_PORTS = ("changes-ports", "changes-ports-or-symmetric")
_NAT: dict[stun.NatKind, tuple[str, str]] = {
    "open": ("You have no NAT, though there may be a firewall.", _DIRECT),
    "keeps-ports": ("Your NAT keeps ports.", _DIRECT),
    "changes-ports": ("Your NAT changes ports, alike for every destination.", _DIRECT),
    "symmetric": ("Your NAT is symmetric: each destination sees another port.", _RELAYED),
    "changes-ports-or-symmetric": (
        "Your NAT changes ports, and this server cannot show whether it is symmetric.",
        "A relayed match can go direct if it is not, and may otherwise stay relayed.",
    ),
}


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
    unused = _why_unused(network)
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
    tell("nat", *await _examine_nat(network))
    text = reachability.text.replace("This invite", "An invite")
    tell("reach", reachability.extent != "nowhere", text)
    return relay_works is not False


async def _examine_nat(network: Network) -> tuple[bool | None, str]:
    if not network.stun:
        if network.relay_only or network.loopback_only:
            return None, _why_unused(network)
        if network.stun_off:
            return None, "STUN is off, so a relayed match is less likely to go direct"
        return None, "no STUN server is in use. To ask one, add --relay public or --stun HOST:PORT"
    try:
        report = await stun.examine_nat(network, network.stun)
    except NoRoute as fault:
        return False, f"{network.stun}: {fault}. {_NO_STUN}"
    kind, meaning = _NAT[report.kind]
    if report.kind in _CHANGES_PORTS and not report.over_tcp:
        meaning = _RELAYED + " A STUN server that also speaks TCP might help (--stun)."
    return True, f"{network.stun} sees you as {report.outside.host}. {kind} {meaning}"


def _why_unused(network: Network) -> str:
    return "--relay-only is set" if network.relay_only else f"bound to {network.bind}"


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
