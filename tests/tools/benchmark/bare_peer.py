"""The least that a durable, signed move can cost: sign, sync, send over TLS, verify, sync.

    bare_peer.py send|receive FOLDER [PORT]

Both ends use the key and certificate in FOLDER/identity.pem.
"""

import os
import socket
import ssl
import sys
from pathlib import Path

from cryptography.hazmat.primitives.serialization import load_pem_private_key

BODY = 150  # about the size of an entry


def main(role, folder, port=0):
    identity = Path(folder) / "identity.pem"
    key = load_pem_private_key(identity.read_bytes(), None)
    disk = os.open(Path(folder) / role, os.O_CREAT | os.O_WRONLY | os.O_APPEND)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT if port else ssl.PROTOCOL_TLS_SERVER)
    context.check_hostname = False
    context.verify_mode = ssl.CERT_REQUIRED
    context.load_cert_chain(identity)
    context.load_verify_locations(identity)
    if role == "send":
        raw = socket.create_connection(("127.0.0.1", int(port)))
        raw.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        tls = context.wrap_socket(raw)
        for line in sys.stdin.buffer:
            body = line.ljust(BODY)
            record = body + key.sign(body)
            os.write(disk, record)
            os.fsync(disk)
            tls.sendall(record)
        return
    server = socket.create_server(("127.0.0.1", 0))
    print(server.getsockname()[1], flush=True)
    incoming = context.wrap_socket(server.accept()[0], server_side=True).makefile("rb")
    public = key.public_key()
    while record := incoming.read(BODY + 64):
        public.verify(record[BODY:], record[:BODY])
        os.write(disk, record)
        os.fsync(disk)
        print("moved", flush=True)


main(*sys.argv[1:])
