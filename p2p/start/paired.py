"""Takes a seat at a match that needs no invite: two signed hellos and an arbiter are enough."""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, closing

from facedown.engines.questions import Seat
from facedown.p2p.addresses import Address
from facedown.p2p.match.reconnector import Reconnector, Seated
from facedown.p2p.net.listener import listening
from facedown.p2p.start.profile import Profile
from facedown.protocol.header import Header


@asynccontextmanager
async def paired(
    profile: Profile, header: Header, seat: Seat, secret: bytes, at: Sequence[Address] = ()
) -> AsyncIterator[Seated]:
    """`profile.arbiter` is the code of the arbiter in the terms, through which play can begin.

    Both seats give one `secret`, by which they also look for each other. `at` is the opponent's.
    """
    profile.check()
    async with listening(profile.network, usual_port=0) as listener:
        network = listener.network
        addresses = [] if network.relay_only else [*map(str, at)]
        saved = profile.save_new(
            header, seat, secret, network, port=listener.port, addresses=addresses
        )
        with closing(saved):
            yield Seated(saved, Reconnector(listener, saved))
