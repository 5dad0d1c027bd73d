"""Verifies one log in a process that has cached nothing.

cold_verify.py record LOG CALLS    writes down every call that it makes to libsodium
cold_verify.py time LOG CALLS      prints its CPU seconds, and those of the calls alone
"""

import pickle
import sys
import time
from pathlib import Path

from nacl import bindings

calls = []


def recording(name, function):
    return lambda *arguments: calls.append((name, arguments)) or function(*arguments)


def main(mode, log, kept):
    if mode == "record":  # before facedown takes any of them by name
        for name in dir(bindings):
            if name.startswith("crypto_") and callable(function := getattr(bindings, name)):
                setattr(bindings, name, recording(name, function))
    from facedown.engines.catalog import GAMES
    from facedown.protocol.verify.verifier import verify

    dict(GAMES)  # importing is start-up, which the whole command's figure holds
    started = time.process_time()
    with Path(log).open("rb") as file:
        assert verify(file.read).countersigned
    ours = time.process_time() - started
    if mode == "record":
        Path(kept).write_bytes(pickle.dumps(calls))
        return
    bare = [(getattr(bindings, name), each) for name, each in pickle.loads(Path(kept).read_bytes())]
    started = time.process_time()
    for function, arguments in bare:
        function(*arguments)
    print(ours, time.process_time() - started)


main(*sys.argv[1:])
