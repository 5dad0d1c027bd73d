"""Runs a module's cases in a child process that the system stops if one takes too much."""

import importlib
import inspect
import io
import os
import re
import threading
import time
import traceback
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path

import trio
import trio.testing
from limits.page import STATED

from facedown.cli.main import run

from support.processes import Process

MEGABYTES = 64  # beyond what the process holds once its modules are loaded
CPU_SECONDS = 10  # far above any case: it catches what would never end, and is no speed target


def case(*limits):
    """The function is given the page's figure for each limit, and must go past it."""

    def mark(function):
        function.limits = limits
        return function

    return mark


def cases_in(module):
    found = vars(importlib.import_module(f"limits.{module}")).values()
    return [each for each in found if inspect.isfunction(each) and hasattr(each, "limits")]


def without_waiting(function):
    """For an async case. Time jumps whenever every task is waiting."""
    function.jumps = True
    return function


def call(function, figures):
    if not inspect.iscoroutinefunction(function):
        return function(*figures)
    clock = trio.testing.MockClock(autojump_threshold=0) if hasattr(function, "jumps") else None
    return trio.run(function, *figures, clock=clock)


def refusal(kind, read, *arguments):
    try:
        read(*arguments)
    except kind as fault:
        return str(fault)
    raise AssertionError("it was accepted")


def facedown(*arguments):
    """The exit code, and all that was printed on one line."""
    with redirect_stdout(io.TextIOWrapper(io.BytesIO(), "utf-8")) as out, redirect_stderr(out):
        code = run([*map(str, arguments)])
    out.seek(0)
    said = " ".join(out.read().split())
    assert "a fault of its own" not in said, said
    return code, said


def run_capped(module, home):
    """The exit code and the output, which ends with the case that failed."""
    tests = str(Path(__file__).parents[1])
    start = f"import sys; sys.path.insert(0, {tests!r}); import limits.capped as c"
    process = Process([], home, before=f"{start}; c.child({module!r})")
    try:
        code = process.finish()
    finally:
        process.kill()
    return code, process.stdout


def child(module):
    import resource

    code = 1
    try:
        cases = cases_in(module)
        threading.stack_size(2**20)  # stacks count as data
        held = 1024 * int(re.search(r"VmData:\s*(\d+)", Path("/proc/self/status").read_text())[1])
        resource.setrlimit(resource.RLIMIT_DATA, (held + MEGABYTES * 2**20,) * 2)
        for function in cases:
            print(function.__name__, flush=True)
            until = int(time.process_time()) + CPU_SECONDS
            resource.setrlimit(resource.RLIMIT_CPU, (until, resource.RLIM_INFINITY))
            call(function, [STATED[name] for name in function.limits])
        code = 0
    except BaseException:
        print(traceback.format_exc(), flush=True)
    os._exit(code)
