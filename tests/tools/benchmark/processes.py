"""Start-up time, memory and idle CPU of real processes. The last two read Linux's /proc."""

import os
import subprocess
import sys
import time
from pathlib import Path
from statistics import median

import pexpect
from figure import Figure

from facedown.cli.lobby.menu import RECENT
from facedown.cli.settings import save_setting
from facedown.p2p.storage.home import Home
from facedown.p2p.storage.journal import journals

from support.processes import COMMAND, Process

IDLE_SECONDS = 15
FACEDOWN = Path(sys.executable).with_name("facedown")
LIBRARIES = "click, prompt_toolkit"


def wall_milliseconds(command, times=21):
    def once():
        started = time.perf_counter()
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
        return 1000 * (time.perf_counter() - started)

    return median(once() for _ in range(times))


def start_up(folder):
    ours = wall_milliseconds([FACEDOWN, "--help"])
    bare = wall_milliseconds([sys.executable, "-c", "import click"])
    reference = f"{bare:.0f} ms to start Python and import click"
    yield Figure("`facedown --help`", f"{ours:.0f} ms", "under 150 ms", ours < 150, reference)
    yield first_screen("an empty home")
    save_matches(Home.default())
    save_setting(Home.default(), "name", "Ada")
    yield first_screen(f"{RECENT} saved matches of Soldiers")


def milliseconds_until(text, *command):
    started = time.perf_counter()
    with pexpect.spawn(str(command[0]), [*command[1:]], env=os.environ | {"TERM": "xterm"}) as run:
        run.expect_exact(text)
        return 1000 * (time.perf_counter() - started)


def first_screen(home):
    imports = [sys.executable, "-c", f"import {LIBRARIES}; print('imported')"]
    rounds = [
        (milliseconds_until("Enter", FACEDOWN), milliseconds_until("imported", *imports))
        for _ in range(11)
    ]
    ours, bare = map(median, zip(*rounds, strict=True))
    return Figure(
        f"The first screen, with {home}",
        f"{ours:.0f} ms, {ours / bare:.2f} times the reference",
        "at most 1.5",
        ours / bare <= 1.5,
        f"{bare:.0f} ms to import {LIBRARIES}",
    )


def save_matches(home):
    """One whole match between bots, copied until the lobby has as many as it looks at."""
    playing = ["soldiers", "--bot", "random", "--json", "--port", 0]
    host = Process(["host", *playing], home.root)
    invite = host.next("invite")["invite"]
    guest = Process(["join", invite, "--bot", "random", "--json"], home.root.with_name("guest"))
    assert (host.finish(), guest.finish()) == (0, 0)
    (journal,) = journals(home)
    for number in range(1, RECENT):
        journal.with_stem(f"{number:012}-host").write_bytes(journal.read_bytes())


def cpu_seconds(pid):
    tasks = Path(f"/proc/{pid}/task").iterdir()
    return sum(int((task / "schedstat").read_text().split()[0]) for task in tasks) / 1e9


def peak_megabytes(pid):
    status = Path(f"/proc/{pid}/status").read_text()
    return int(status.split("VmHWM:")[1].split()[0]) * 1024 / 1e6


def drain(shell, seconds):
    shell.expect([pexpect.TIMEOUT, pexpect.EOF], timeout=seconds)


def footprint(folder):
    """The full shell in a pseudo-terminal, with its countdown running, against a bot."""
    if sys.platform != "linux":
        yield Figure("Memory and idle CPU", "needs Linux", "see docs/develop/speed.md", None)
        return
    bot = Process(["host", "battlecon", "--bot", "random", "--json", "--port", 0], folder / "bot")
    arguments = ["join", bot.next("invite")["invite"], "--yes", "--fighter", "karin"]
    options = {"env": os.environ | {"TERM": "xterm"}, "dimensions": (55, 200)}
    shell = pexpect.spawn(COMMAND[0], COMMAND[1:] + arguments, **options)
    try:
        shell.expect("Howling")
        shell.send("switch grasp dual burst lunar cross\r")
        drain(shell, 3)
        pids = {"shell": shell.pid, "--json": bot.popen.pid}
        before = {name: cpu_seconds(pid) for name, pid in pids.items()}
        drain(shell, IDLE_SECONDS)
        idle = {n: 100 * (cpu_seconds(pid) - before[n]) / IDLE_SECONDS for n, pid in pids.items()}
        for _ in range(2000):
            if bot.popen.poll() is not None:
                break
            shell.send("1\r")
            drain(shell, 0.05)
        drain(shell, 1)
        peak = peak_megabytes(shell.pid)
        assert bot.next("end")["verdict"] == "valid"
    finally:
        shell.close(force=True)
        bot.kill()
    yield Figure(
        "An idle match on the table",
        f"{idle['shell']:.2f}% of a core",
        "under 2%, and under 1% with --json",
        idle["shell"] < 2 and idle["--json"] < 1,
        f"{idle['--json']:.2f}% with --json",
    )
    yield Figure("A whole match on the table", f"{peak:.0f} MB at most", "under 100 MB", peak < 100)
