"""Runs a function in a child process that the system stops if it takes too much."""

import os
import pkgutil
import re
import threading
import traceback
from pathlib import Path

from support.processes import Process

MEGABYTES = 64  # beyond what the process holds once its modules are loaded
CPU_SECONDS = 20  # far above any of them: it catches what would never end, and is no speed target


def run_capped(name, home):
    """`name` is like "limits.files:files_without_end". The function takes no arguments."""
    tests = str(Path(__file__).parents[1])
    before = (
        f"import sys; sys.path.insert(0, {tests!r}); import limits.capped as c; c.child({name!r})"
    )
    process = Process([], home, before=before)
    try:
        code = process.finish()
    finally:
        process.kill()
    return code, process.stdout


def child(name):
    import resource

    code = 1
    try:
        function = pkgutil.resolve_name(name)
        threading.stack_size(2**20)  # stacks count as data
        held = 1024 * int(re.search(r"VmData:\s*(\d+)", Path("/proc/self/status").read_text())[1])
        resource.setrlimit(resource.RLIMIT_DATA, (held + MEGABYTES * 2**20,) * 2)
        resource.setrlimit(resource.RLIMIT_CPU, (CPU_SECONDS,) * 2)
        function()
        code = 0
    except BaseException:
        print(traceback.format_exc(), flush=True)
    os._exit(code)
