"""Takes up a saved match again."""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, closing
from pathlib import Path

from facedown.p2p.addresses import Address
from facedown.p2p.errors import UserError, rolled_back
from facedown.p2p.match.reconnector import Reconnector, Seated
from facedown.p2p.net.arbiter_code import ArbiterCode
from facedown.p2p.net.listener import listening
from facedown.p2p.net.network import NEEDS_RELAY, Network
from facedown.p2p.net.public_servers import read_relay
from facedown.p2p.storage.home import Home, is_log_name
from facedown.p2p.storage.journal import DISCARDED, SHORT_ID, journals
from facedown.p2p.storage.match_info import match_info_in
from facedown.p2p.storage.saved_match import SavedMatch, is_running, peek
from facedown.protocol.records import public_key


def find_match(home: Home, wanted: str | None) -> Path:
    """The journal named by a match id, the start of one or a log's path. By default the latest."""
    found = _latest(home) if wanted is None else journals_named(home, wanted)
    # Both seats of a match may share this home, with one of them running.
    return next((path for path in found if not is_running(home, path)), found[0])


def journals_named(home: Home, wanted: str) -> list[Path]:
    """This home's seats at one match. A discarded one is found only if no other fits."""
    found = _named(journals(home), wanted) or _named(journals(home, DISCARDED), wanted)
    if not found:
        raise UserError(f"No saved match is called {wanted!a}: `facedown matches` lists them.")
    if len({path.stem[:SHORT_ID] for path in found}) > 1:
        raise UserError(f"Several matches begin with {wanted!a}: give more of the id.")
    return found


def _named(paths: Sequence[Path], wanted: str) -> list[Path]:
    found, name = [path for path in paths if wanted and _is_named(path, wanted)], Path(wanted).name
    # A log that was written again after its match is known only by its name.
    return found or [path for path in paths if is_log_name(name) and path.stem in name]


def _latest(home: Home) -> list[Path]:
    """A match that has its result, or can never go on, must not hide an older one."""
    found = [path for path in journals(home) if _is_open(path)]
    if not found:
        raise UserError("There is no unfinished match: `facedown matches` lists them all.")
    to_sign = filter(_lacks_a_signature, found)
    latest = next(filter(_has_play_left, found), None) or next(to_sign, found[0])
    return [path for path in found if path.stem[:SHORT_ID] == latest.stem[:SHORT_ID]]


def _is_open(path: Path) -> bool:
    try:
        info = match_info_in(path)
    except UserError:
        return True  # so that the player hears what is wrong with it
    return not info.settled


def _has_play_left(path: Path) -> bool:
    try:
        info, referee = peek(path)
    except UserError:
        return True
    return not (info.rolled_back or referee.result)


def _lacks_a_signature(path: Path) -> bool:
    info, referee = peek(path)
    return not (info.rolled_back or referee.foul or referee.both_closed)


def _is_named(path: Path, wanted: str) -> bool:
    if path.stem.startswith(wanted.lower()):
        return True
    try:
        info = match_info_in(path)
        if info.log_path.resolve() == Path(wanted).resolve():
            return True
    except (UserError, OSError, RuntimeError):  # the last is for a loop of links
        return False
    same_start = path.stem[:SHORT_ID] == wanted.lower()[:SHORT_ID]
    return same_start and info.header().match.hex().startswith(wanted.lower())


@asynccontextmanager
async def resuming(
    home: Home,
    path: Path,
    network: Network,
    at: Sequence[Address] = (),
    arbiter: ArbiterCode | None = None,  # its new code, if it has moved
) -> AsyncIterator[Seated]:
    """The match's own relay is used, unless `network.relay` names one to take its place."""
    with closing(SavedMatch(home, path)) as saved:
        info = saved.info
        if info.rolled_back:
            raise rolled_back("Your opponent")
        if arbiter:
            term = saved.referee.header.terms.arbiter
            if not (term and arbiter.pins(public_key(term.key))):
                whose = "has another key than this match's" if term else "is not in this match"
                raise UserError(f"That arbiter {whose}: leave out --arbiter.")
            saved.note_arbiter(code=str(arbiter))
        network = network.privately() if info.relay_only else network
        if not network.relay and info.relay:
            network = network.meeting_at(read_relay(info.relay))
        if info.relay_only and network.relay_off:
            raise UserError(
                f"This match uses only its relay, and relays are off: add --relay {info.relay}."
            )
        if network.relay_only and not network.relays and not info.arbiter:
            raise UserError(NEEDS_RELAY)
        if network.relay_only and at:
            raise UserError("This match uses only its relay, so --at is not used: try --relay.")
        # The old port comes first, since it is the one that the opponent knows.
        async with listening(network, info.port) as listener:
            if not info.settled:
                relay = str(network.relay) if network.relay else info.relay
                saved.note_afresh(port=listener.port, relay=relay, relay_only=network.relay_only)
            reconnector = Reconnector(listener, saved)
            reconnector.try_also(at)
            yield Seated(saved, reconnector)
