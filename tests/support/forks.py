"""Starts facedown by forking fork_server.py, which saves importing it again.

The result is a child process like any other, with its own streams, signals and exit code. Unlike a
new interpreter, it has every module loaded, and shares its hash seed with the other forks.
"""

import atexit
import ctypes
import json
import os
import socket
import subprocess
import sys
import threading
from functools import cache
from pathlib import Path

from support.thorough import THOROUGH

PR_SET_CHILD_SUBREAPER = 36
READ_AT_START = ("PYTHON", "LANG", "LC_", "TZ")
_asking = threading.Lock()


def _read_at_start(env):
    return {name: value for name, value in env.items() if name.startswith(READ_AT_START)}


_ENV = dict(os.environ)  # before any test has changed it


def can_fork(env):
    """False where only a new interpreter would heed this environment."""
    usual = _read_at_start(env) == _read_at_start(_ENV)
    return usual and sys.platform == "linux" and not THOROUGH


@cache
def _server(python):
    ours, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
    with theirs:
        server = subprocess.Popen(
            [
                python,
                "-P",
                Path(__file__).with_name("fork_server.py"),
                str(theirs.fileno()),
            ],
            env={name: value for name, value in _ENV.items() if name != "PYTHONPATH"},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            pass_fds=[theirs.fileno()],
        )
    atexit.register(server.wait)
    atexit.register(ours.close)
    return ours


def fork(arguments, env, streams, before="", inside=None, python=sys.executable):
    """The id of a new child, with these three descriptors as its standard streams."""
    handles = inside.handles if inside else ()
    request = {"arguments": arguments, "env": env, "before": before, "namespaces": handles}
    data = json.dumps({**request, "cwd": str(Path.cwd())}).encode()
    prctl = ctypes.CDLL(None).prctl
    with _asking:
        server = _server(str(python))
        prctl(PR_SET_CHILD_SUBREAPER, 1)
        try:
            socket.send_fds(server, [data], streams)
            pid, adopted = server.recv(32), server.recv(32)
        finally:
            prctl(PR_SET_CHILD_SUBREAPER, 0)
    assert adopted, "the fork server has stopped"
    return int(pid)


class Forked(subprocess.Popen):
    """A Popen with three pipes. `python` is that of the environment whose facedown is to run."""

    def __init__(self, arguments, env, before="", inside=None, python=sys.executable):
        self._request = arguments, env, before, inside, python
        pipe = subprocess.PIPE
        super().__init__(["facedown", *arguments], stdin=pipe, stdout=pipe, stderr=pipe)

    def _get_handles(self, *options):
        handles = super()._get_handles(*options)
        self._its_ends = handles[0], handles[3], handles[5]
        return handles

    def _execute_child(self, *unused):
        arguments, env, *more = self._request
        self.pid = fork(arguments, env, self._its_ends, *more)
        self._child_created = True
        for descriptor in self._its_ends:
            os.close(descriptor)
