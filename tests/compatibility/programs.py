"""One facedown, a release or today's, as a black box: a command line in, JSON and files out."""

import json
import os
import queue
import re
import subprocess
import threading
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from compatibility import inside

from support.forks import Forked, can_fork

PATIENCE = 300  # seconds before a test gives up; never a speed target


def _environment(home):
    kept = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    return {**kept, "FACEDOWN_HOME": str(home), "FACEDOWN_BIND": "127.0.0.1"}


def new_interpreter(command, home):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    return subprocess.Popen(command, env=_environment(home), **pipes)


class Result(NamedTuple):
    code: int
    text: str

    @property
    def objects(self):
        return [json.loads(line) for line in self.text.splitlines()]


@dataclass
class Program:
    python: Path
    started: list  # the processes to end after the test
    fixtures: Path | None = None  # a release's own tests/fixtures

    def start(self, home, *arguments):
        arguments = [*map(str, arguments)]
        if can_fork(os.environ):
            popen = Forked(arguments, _environment(home), python=self.python)
        else:
            popen = new_interpreter([self.python.with_name("facedown"), *arguments], home)
        self.started.append(Process(popen))
        return self.started[-1]

    def run(self, home, *arguments):
        return self.run_all(home, [arguments])[0]

    def run_all(self, home, commands):
        """Commands that read no input. Relative paths are in the home."""
        lines = json.dumps([[*map(str, arguments)] for arguments in commands])
        parts = re.split(f"{inside.EXIT_MARK}(\\d+)\n", self._inside(home, "run", lines, fork=True))
        pairs = zip(parts[1::2], parts[:-1:2], strict=True)
        return [Result(int(code), text) for code, text in pairs]

    def describe(self, home, what):
        return json.loads(self._inside(home, what).splitlines()[-1])

    def _inside(self, home, *arguments, fork=False):
        home.mkdir(parents=True, exist_ok=True)
        script = (
            f"import os, runpy, sys; os.chdir({str(home)!r}); "
            f"runpy.run_path({inside.__file__!r})[sys.argv[1]](*sys.argv[2:]); sys.exit()"
        )
        if fork and can_fork(os.environ):
            popen = Forked(arguments, _environment(home), script, python=self.python)
        else:
            popen = new_interpreter([self.python, "-P", "-c", script, *arguments], home)
        with popen:
            try:
                output, errors = (each.decode() for each in popen.communicate(timeout=PATIENCE))
            finally:
                popen.kill()
        assert popen.returncode == 0, errors
        assert "Traceback" not in errors, errors
        return output.replace("\r\n", "\n")


class Process:
    def __init__(self, popen):
        self.events = []  # as far as they have been read
        self._popen, self._errors, self._unread = popen, [], queue.Queue()
        self._error_reader = threading.Thread(target=self._pump_errors, daemon=True)
        self._error_reader.start()
        threading.Thread(target=self._pump, daemon=True).start()

    def _pump_errors(self):
        with self._popen.stderr as lines:
            for line in lines:
                self._errors += [line]

    def _pump(self):
        with self._popen.stdout as lines:
            for line in lines:
                self._unread.put(line)
        self._unread.put(None)

    def _read(self):
        try:
            line = self._unread.get(timeout=PATIENCE)
        except queue.Empty:
            raise AssertionError(f"silent after {self.events[-2:]}\n{self.errors}") from None
        if line is None:
            self._unread.put(None)
        elif line.startswith(b"{"):  # without --json, it prints text
            self.events.append(json.loads(line))
        return line

    def next(self, *kinds):
        """Read on to the next event of one of these kinds."""
        while line := self._read():
            if line.startswith(b"{") and self.events[-1].get("event") in kinds:
                return self.events[-1]
        raise AssertionError(f"no {kinds} event after {self.events[-2:]}\n{self.errors}")

    def all(self, kind):
        return [event for event in self.events if event.get("event") == kind]

    @property
    def errors(self):
        return b"".join(self._errors).decode(errors="replace")

    def type(self, line):
        self._popen.stdin.write(f"{line}\n".encode())
        self._popen.stdin.flush()

    def finish(self, code=0):
        """Close its input, and wait for it to exit with this code."""
        self._popen.stdin.close()
        while self._read():
            pass
        self._error_reader.join(PATIENCE)
        assert self._popen.wait(PATIENCE) == code, f"{self.events[-2:]}\n{self.errors}"
        assert "Traceback" not in self.errors

    def stop(self):
        self._popen.terminate()

    def kill(self):
        self._popen.kill()
        self._popen.wait()
        with suppress(BrokenPipeError):
            self._popen.stdin.close()
