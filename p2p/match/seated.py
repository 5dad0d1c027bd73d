"""A seat at a match, which hosting, joining and resuming all lead to."""

from dataclasses import dataclass

from facedown.engines.questions import Seat
from facedown.p2p.match.reconnector import Reconnector
from facedown.p2p.net.link import Link
from facedown.p2p.net.message_kinds import HelloMessage, Message
from facedown.p2p.storage.saved_match import SavedMatch
from facedown.protocol.encoding import typed
from facedown.protocol.errors import Malformed
from facedown.protocol.header import Hello


@dataclass(frozen=True)
class Seated:
    saved: SavedMatch
    reconnector: Reconnector


def read_hello(link: Link, message: Message, seat: Seat) -> Hello:
    """The hello in a message, if it is signed with the key that TLS proved. Raises Malformed."""
    hello = Hello.read(typed(message, HelloMessage, "the hello").record, seat)
    if hello.key != link.peer:
        raise Malformed("the hello is signed with a different key from the connection's")
    return hello
