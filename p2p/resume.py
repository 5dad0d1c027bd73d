"""Takes up a saved match again."""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, closing
from dataclasses import replace
from pathlib import Path

from facedown.p2p.addresses import Address
from facedown.p2p.door import open_door
from facedown.p2p.errors import Trouble, rolled_back
from facedown.p2p.facts import facts_in, journals
from facedown.p2p.home import Home
from facedown.p2p.line import Line
from facedown.p2p.network import Network
from facedown.p2p.seating import Seated
from facedown.p2p.store import SHORT_ID, SavedMatch, is_running, peek


def find_match(home: Home, wanted: str | None) -> Path:
    """The journal named by a match id, the start of one or a log's path. By default the latest."""
    paths = journals(home)
    if wanted is None:
        found = [path for path in paths if _is_open(path)]
        if not found:
            raise Trouble("There is no unfinished match: `facedown matches` lists them all.")
        latest = next((path for path in found if _has_more_to_come(path)), found[0])
        # Both seats of a match may share this home, with one of them running.
        found = [path for path in found if path.stem[:SHORT_ID] == latest.stem[:SHORT_ID]]
    else:
        found = [path for path in paths if wanted and _is_named(path, wanted)]
        if not found:
            raise Trouble(f"No saved match is called {wanted!a}: `facedown matches` lists them.")
        if len({path.stem[:SHORT_ID] for path in found}) > 1:
            raise Trouble(f"Several matches begin with {wanted!a}: give more of the id.")
    return next((path for path in found if not is_running(home, path)), found[0])


def _is_open(path: Path) -> bool:
    try:
        facts = facts_in(path)
    except Trouble:
        return True  # so that the player hears what is wrong with it
    return not facts.settled


def _has_more_to_come(path: Path) -> bool:
    """A match that lacks only a goodbye, or can never go on, must not hide an older one."""
    try:
        facts, referee = peek(path)
    except Trouble:
        return True
    return not (facts.rolled_back or referee.foul or len(referee.closings) == 2)


def _is_named(path: Path, wanted: str) -> bool:
    if path.stem.startswith(wanted.lower()):
        return True
    try:
        facts = facts_in(path)
        if facts.log_path.resolve() == Path(wanted).resolve():
            return True
    except (Trouble, OSError):
        return False
    same_start = path.stem[:SHORT_ID] == wanted.lower()[:SHORT_ID]
    return same_start and facts.header().match.hex().startswith(wanted.lower())


@asynccontextmanager
async def resuming(
    home: Home, path: Path, network: Network, at: Sequence[Address] = ()
) -> AsyncIterator[Seated]:
    with closing(SavedMatch(home, path)) as saved:
        facts = saved.facts
        if facts.rolled_back:
            raise rolled_back("Your opponent")
        relay = network.relay or (Address.read(facts.relay) if facts.relay else None)
        network = replace(network, relay=relay, relay_only=network.relay_only or facts.relay_only)
        if network.relay_only and not relay:
            raise Trouble("--relay-only needs a relay: name one with --relay HOST:PORT.")
        if network.relay_only and at:
            raise Trouble("This match uses only its relay, so --at is not used: try --relay.")
        # The old port comes first, since it is the one that the opponent knows.
        async with open_door(network, facts.port) as door:
            if not facts.settled:
                saved.note(port=door.port, relay=str(relay) if relay else None)
            line = Line(door, saved)
            line.try_also(at)
            yield Seated(saved, line)
