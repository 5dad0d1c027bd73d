"""Imports facedown once, and then forks a process for each request. forks.py starts it.

Importing is most of what a short facedown process costs. This is a script, and imports nothing
from the tests.
"""

import atexit
import ctypes
import gc
import importlib
import json
import os
import pkgutil
import signal
import socket
import sys
from pathlib import Path

LAYERS = ("cli", "engines", "p2p", "protocol")
LIBRARIES = ("platformdirs", "prompt_toolkit.input.vt100", "zeroconf")
LIBC = ctypes.CDLL(None, use_errno=True)
PR_SET_PDEATHSIG = 1


def preload():
    for layer in LAYERS:
        package = importlib.import_module(f"facedown.{layer}")
        for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
            if not module.name.endswith(".__main__"):
                importlib.import_module(module.name)
    for name in LIBRARIES:
        importlib.import_module(name)
    gc.freeze()  # or each process would copy every page as it collects
    gc.set_threshold(50_000)


def forget_modules():
    """The interpreter still shuts down as usual, but spends no 50 ms taking each module apart."""
    names = sys.modules.keys() - {"builtins", "sys"}
    kept = [sys.modules.pop(name) for name in names]
    ctypes.pythonapi.Py_IncRef(ctypes.py_object(kept))


def serve(channel):
    """Returns only in a new process, with its request and its streams."""
    while True:
        data, streams, _, _ = socket.recv_fds(channel, 2**20, 3)
        if not data:
            os._exit(0)
        gate, bar = os.pipe()
        # Forked twice, so that whoever asked adopts the orphan and can wait for it.
        if not (middle := os.fork()):
            if pid := os.fork():
                channel.send(str(pid).encode())
                os._exit(0)
            channel.close()
            os.close(bar)
            os.read(gate, 1)  # until the adoption
            os.close(gate)
            return json.loads(data), streams
        os.waitpid(middle, 0)
        for descriptor in (gate, bar, *streams):
            os.close(descriptor)
        channel.send(b"adopted")


def take_streams(streams):
    if os.isatty(streams[0]):
        os.login_tty(os.dup(streams[0]))
    for number, name in enumerate(("stdin", "stdout", "stderr")):
        os.dup2(streams[number], number)
        os.close(streams[number])
        # As Python opens them at its start.
        old, mode = getattr(sys, name), "w" if number else "r"
        buffering = 1 if number == 2 or os.isatty(number) else -1
        new = os.fdopen(number, mode, buffering, old.encoding, old.errors, "\n", closefd=False)
        setattr(sys, name, new)
        setattr(sys, f"__{name}__", new)


def take_place(request):
    LIBC.prctl(PR_SET_PDEATHSIG, signal.SIGKILL)
    for handle in request["namespaces"]:
        with Path(handle).open() as namespace:
            if LIBC.setns(namespace.fileno(), 0):
                raise OSError(ctypes.get_errno(), f"could not enter {handle}")
    os.chdir(request["cwd"])
    os.environ.clear()
    os.environ.update(request["env"])
    sys.argv = ["facedown", *request["arguments"]]


def main():
    atexit.register(forget_modules)  # first, so that it runs last
    preload()
    request, streams = serve(socket.socket(fileno=int(sys.argv[1])))
    take_streams(streams)
    take_place(request)
    exec(request["before"], {})
    importlib.import_module("facedown.cli.__main__")


if __name__ == "__main__":  # a worker that `verify` spawns imports this again
    main()
