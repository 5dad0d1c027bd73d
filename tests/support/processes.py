"""Real facedown processes. Use the `facedown` fixture, which ends those that a test leaves."""

import json
import os
import queue
import subprocess
import sys
import threading

COMMAND = [sys.executable, "-P", "-m", "facedown.cli"]
PATIENCE = 60  # seconds before a test gives up; never a speed target


class Process:
    def __init__(self, arguments, home, prefix=(), env=None):
        """`prefix` goes before the command, and None in `env` removes a variable."""
        merged = {**os.environ, "FACEDOWN_HOME": str(home), **(env or {})}
        self.home = home
        self.lines = []  # standard output, as far as it has been read
        self.errors = []
        self.popen = subprocess.Popen(
            [*prefix, *COMMAND, *map(str, arguments)],
            env={name: value for name, value in merged.items() if value is not None},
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
