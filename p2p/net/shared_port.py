"""One local port that several sockets use at once, as asking by STUN and then punching needs."""

import socket
from contextlib import ExitStack, suppress

import trio

from facedown.p2p.addresses import Address


class SharedPort(ExitStack):
    """A fresh port on one of our addresses. Leaving it closes the sockets that it keeps."""

    def __init__(self, host: str) -> None:
        """Raises OSError."""
        super().__init__()
        self.family = socket.AF_INET6 if ":" in host else socket.AF_INET
        self._host, self.number = host, 0
        self._holder = self.enter_context(self.socket())
        self.number = self._holder.getsockname()[1]

    def socket(self, kind: int = socket.SOCK_STREAM) -> trio.socket.SocketType:
        """A new socket that is bound to the port. Raises OSError."""
        made = socket.socket(self.family, kind)
        try:
            made.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            if reuse_port := getattr(socket, "SO_REUSEPORT", None):  # Windows has none
                with suppress(OSError):
                    made.setsockopt(socket.SOL_SOCKET, reuse_port, 1)
            made.bind((self._host, self.number))
        except OSError:
            made.close()
            raise
        return trio.socket.from_stdlib_socket(made)

    async def connect(self, address: Address) -> trio.SocketStream:
        """Raises OSError."""
        with ExitStack() as unless_connected:
            made = unless_connected.enter_context(self.socket())
            await made.connect(address)
            stream = trio.SocketStream(made)
            unless_connected.pop_all()
        return stream

    def listen(self) -> trio.SocketListener:
        """Raises OSError."""
        self._holder.listen()
        return trio.SocketListener(self._holder)
