"""Real facedown processes. Use the `facedown` fixture, which ends those that a test leaves."""

import json
import os
import queue
import subprocess
import sys
import threading

from support.forks import Forked, can_fork

COMMAND = [sys.executable, "-P", "-m", "facedown.cli"]
PATIENCE = 60  # seconds before a test gives up; never a speed target


def command_after(before):
    """A new interpreter, which runs this Python and then facedown."""
    if not before:
        return COMMAND
    return [sys.executable, "-P", "-c", f"{before}\nimport facedown.cli.__main__"]


class Process:
    def __init__(self, arguments, home, prefix=(), env=None, before="", fresh=False, inside=None):
        """None in `env` removes a variable. `before` is Python that the process runs first, and
        `inside` its network namespace. It is forked where it can be (see forks.py), unless it is
        to be `fresh` or has a `prefix` to go before its command.
        """
        merged = {**os.environ, "FACEDOWN_HOME": str(home), **(env or {})}
        env = {name: str(value) for name, value in merged.items() if value is not None}
        arguments = [*map(str, arguments)]
        self.home = home
        self.lines = []  # standard output, as far as it has been read
        self.errors = []
        if can_fork(env) and not (fresh or prefix):
            self.popen = Forked(arguments, env, before, inside)
        else:
            self.popen = subprocess.Popen(
                [*(inside.prefix if inside else ()), *prefix, *command_after(before), *arguments],
                env=env,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
            )
        self._unread = queue.Queue()
        self._readers = [
            threading.Thread(target=self._pump, args=pair, daemon=True)
            for pair in ((self.popen.stdout, self._unread.put), (self.popen.stderr, self._complain))
        ]
        for reader in self._readers:
            reader.start()

    @staticmethod
    def _pump(stream, take):
        with stream:
            for line in stream:
                take(line.decode().rstrip("\r\n"))
        take(None)

    def _complain(self, line):
        if line is not None:
            self.errors.append(line)

    @property
    def stdout(self):
        return "\n".join(self.lines)

    @property
    def stderr(self):
        return "\n".join(self.errors)

    @property
    def events(self):
        return [json.loads(line) for line in self.lines]

    def line(self):
        """The next line of standard output, or None at its end."""
        line = self._unread.get(timeout=PATIENCE)
        if line is None:
            self._unread.put(None)
        else:
            self.lines.append(line)
        return line

    def next(self, *kinds):
        """Read on to the next `--json` event of one of these kinds."""
        while (line := self.line()) is not None:
            if (event := json.loads(line)).get("event") in kinds:
                return event
        raise AssertionError(f"no {kinds} event in:\n{self.stdout}\n{self.stderr}")

    def type(self, *lines):
        self.popen.stdin.write("".join(f"{line}\n" for line in lines).encode())
        self.popen.stdin.flush()

    def finish(self):
        """Close standard input, read the rest and return the exit code."""
        self._close_input()
        while self.line() is not None:
            pass
        code = self.popen.wait(PATIENCE)
        for reader in self._readers:
            reader.join(PATIENCE)
        assert "Traceback" not in self.stderr
        return code

    def _close_input(self):
        try:
            self.popen.stdin.close()
        except BrokenPipeError:
            return

    def kill(self):
        self.popen.kill()
        self.popen.wait()
        self._close_input()
        for reader in self._readers:
            reader.join(PATIENCE)
