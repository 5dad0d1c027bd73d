"""Installs this checkout with Windows Python under Wine, and plays, resumes and verifies there.

Needs Debian's wine and wine64, and micromamba. Run it with a Python that has facedown installed,
which verifies the same logs on Linux. Everything is kept in FOLDER, so a second run is quicker.
"""

import argparse
import json
import os
import re
import shutil
import subprocess
import sys
import threading
from contextlib import ExitStack, contextmanager
from pathlib import Path

from facedown.engines.catalog import GAMES

ROOT = Path(__file__).parents[2]
TIMEOUT = 1800  # seconds for one command
# Later ones call a function that Wine 8 lacks.
CONSTRAINTS = "cryptography==42.0.0\n"
# Wine 8 answers only one of the two questions that trio asks about a socket.
SITECUSTOMIZE = """\
from trio._core import _io_windows

_ask = _io_windows._get_underlying_socket
_io_windows._get_underlying_socket = lambda sock, which=None: _ask(sock)
"""


def windows_path(path):
    return "Z:" + str(path).replace("/", "\\")


def expect(found, wanted, what):
    if found != wanted:
        sys.exit(f"FAILED: {what} was {found!r}, not {wanted!r}.")


class Wine:
    def __init__(self, folder):
        self.python, self.clone = folder / "python", folder / "clone"
        self.shims, self.results = folder / "shims", folder / "results"
        self.env = {
            **os.environ,
            "WINEPREFIX": str(folder / "prefix"),
            "WINEDEBUG": "-all",
            "WINEDLLOVERRIDES": "mscoree,mshtml=",  # or Wine offers to download them
            "WINEPATH": windows_path(self.shims),
            "PIP_CONSTRAINT": windows_path(self.shims / "constraints.txt"),
            "FACEDOWN_BIND": "127.0.0.1",
        }

    def set_up(self):
        if not (self.python / "python.exe").exists():
            create = ["micromamba", "create", "--yes", "--quiet", "--prefix", self.python]
            source = ["--platform", "win-64", "--override-channels", "--channel", "conda-forge"]
            subprocess.run([*create, *source, "python=3.11"], check=True)
        for folder in (self.shims, self.results):
            shutil.rmtree(folder, ignore_errors=True)
            folder.mkdir()
        (self.shims / "constraints.txt").write_text(CONSTRAINTS)
        (self.shims / "sitecustomize.py").write_text(SITECUSTOMIZE)
        # conda-forge has no `py` launcher.
        (self.shims / "py.bat").write_text(f'@"{windows_path(self.python)}\\python.exe" %*\n')

    def copy_checkout(self):
        """With its uncommitted changes. Only the environment stays from the last run."""
        for old in {*self.clone.glob("*")} - {self.clone / ".venv"}:
            shutil.rmtree(old) if old.is_dir() else old.unlink()
        listing = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"]
        for name in subprocess.check_output(listing, cwd=ROOT, text=True).split("\0"):
            if (ROOT / name).is_file():
                (self.clone / name).parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(ROOT / name, self.clone / name)

    @contextmanager
    def started(self, command, cwd, home="home", shimmed=True):
        """Every stream is a pipe, since Python under Wine dies if one is a Linux file."""
        env = {**self.env, "FACEDOWN_HOME": windows_path(self.results / home)}
        if shimmed:
            env["PYTHONPATH"] = windows_path(self.shims)
        streams = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        with subprocess.Popen(
            ["wine", *command], cwd=cwd, env=env, encoding="utf-8", errors="replace", **streams
        ) as process:
            watchdog = threading.Timer(TIMEOUT, self.stop)
            watchdog.start()
            try:
                yield process
            finally:
                watchdog.cancel()
                process.kill()

    def stop(self):
        """Ends the processes of our own prefix, and no others."""
        subprocess.run(["wineserver", "--kill"], env=self.env)

    def type(self, line):
        """Runs a line in Wine's Command Prompt, in the clone."""
        print(f"> {line}", flush=True)
        (self.shims / "line.bat").write_text(f"@{line}\n")
        needs_trio = not re.match(r"py |\S*pip ", line)  # which is not there until pip has run
        with self.started(["cmd", "/c", "line.bat"], self.clone, shimmed=needs_trio) as process:
            return output_of(process)

    def start_facedown(self, *arguments, home="home"):
        program = windows_path(self.clone / ".venv/Scripts/facedown.exe")
        return self.started([program, *arguments], self.results, home)

    def facedown(self, *arguments):
        print(f"> facedown {' '.join(arguments)}", flush=True)
        with self.start_facedown(*arguments) as process:
            return output_of(process)


def output_of(process, code=0):
    output = process.communicate()[0]
    if process.returncode != code or "Traceback" in output:
        sys.exit(f"{output}\nFAILED: {' '.join(process.args)} exited with {process.returncode}.")
    return output


def objects_in(lines):
    return (json.loads(line) for line in lines if line.startswith("{"))


def readme_commands(word):
    """The lines of the README's Windows block that has this word."""
    blocks = re.findall(r"(?s)```powershell\n(.*?)```", (ROOT / "README.md").read_text("utf-8"))
    return next(block for block in blocks if word in block).splitlines()


def install_and_demo(wine):
    for line in readme_commands("facedown demo"):
        output = wine.type(line)
    expect(".fdlog: valid" in output, True, "a valid log from the README's demo")


def demo_every_game(wine):
    for game in GAMES:
        wine.facedown("demo", game, "--log", f"{game}.fdlog")


def interrupt_and_resume(wine):
    """The host makes two moves from a pipe and is killed. Bots finish the match."""
    print("> facedown host, join, kill the host, resume", flush=True)
    common = ["--json", "--wait", "120"]
    with ExitStack() as stack:

        def start(home, *arguments):
            return stack.enter_context(wine.start_facedown(*arguments, *common, home=home))

        seat = ["--fighter", "cadenza", "--log", "resumed.fdlog", "--clock", "off"]
        host = start("host", "host", "battlecon", "--port", "0", *seat)
        asks = 0
        for event in objects_in(host.stdout):
            if event["event"] == "invite":
                guest = start("guest", "join", event["invite"], "--yes", "--bot", "random")
            elif event["event"] == "ask":
                if (asks := asks + 1) > 2:
                    break
                print(f"#{event['id']}", event["moves"][0], file=host.stdin, flush=True)
        expect(asks, 3, "the number of questions before the kill")
        host.kill()  # the launcher, whose job object takes Python with it
        host.wait()
        with wine.start_facedown("verify", "resumed.fdlog") as unfinished:
            output_of(unfinished, code=3)
        resumed = start("host", "resume", "--bot", "random")
        drain = threading.Thread(target=guest.stdout.read)  # or its pipe would fill
        drain.start()
        output_of(resumed)
        drain.join()
        expect(guest.wait(), 0, "the guest's exit code")


def verify_on_both(wine):
    logs = sorted(path.name for path in wine.results.glob("*.fdlog"))
    expect(len(logs), len(GAMES) + 1, "the number of logs")
    output = wine.facedown("--plain", "verify", "*.fdlog", "--json")
    there = list(objects_in(output.splitlines()))
    expect([each["verdict"] for each in there], ["valid"] * len(logs), "each verdict under Wine")
    print("$ facedown verify *.fdlog --json", flush=True)
    command = [sys.executable, "-P", "-m", "facedown.cli", "verify", *logs, "--json"]
    env = {**os.environ, "FACEDOWN_HOME": str(wine.results / "linux")}
    output = subprocess.check_output(command, cwd=wine.results, env=env, text=True)
    expect(list(objects_in(output.splitlines())), there, "the report on Linux")


def collect_tests(wine):
    *installing, testing = readme_commands("pytest")
    for line in installing:
        wine.type(line)
    print(wine.type(f"{testing} -n 0 --collect-only -q").splitlines()[-1])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, metavar="FOLDER")
    folder = parser.parse_args().folder.resolve()
    if missing := [name for name in ("wine", "wineserver", "micromamba") if not shutil.which(name)]:
        sys.exit(f"Install these first: {', '.join(missing)}.")
    mark = folder / "made-by-wine-script"
    if folder.is_relative_to(ROOT) or (any(folder.glob("*")) and not mark.exists()):
        sys.exit(f"{folder} is in use: name a new folder, outside the checkout.")
    folder.mkdir(parents=True, exist_ok=True)
    mark.touch()
    wine = Wine(folder)
    try:
        wine.set_up()
        wine.copy_checkout()
        install_and_demo(wine)
        demo_every_game(wine)
        interrupt_and_resume(wine)
        verify_on_both(wine)
        collect_tests(wine)
    finally:
        wine.stop()
    print("All passed.")


if __name__ == "__main__":
    main()
