"""Fixtures that give a loopback address to dial."""

import socket

import pytest

from facedown.p2p.addresses import Address

from support.processes import Process


@pytest.fixture
def closed_port():
    """A loopback address at which nothing listens."""
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        return Address(*unused.getsockname())


@pytest.fixture(scope="session")
def relay(tmp_path_factory):
    """The address of the real relay, started as a player would start it."""
    arguments = ["relay", "--bind", "127.0.0.1", "--port", 0, "--json"]
    process = Process(arguments, tmp_path_factory.mktemp("relay"))
    try:
        yield Address.read(process.next("listening")["address"])
    finally:
        process.kill()
