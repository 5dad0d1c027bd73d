"""Checks that facedown and its `test` extra install with no compiler wherever the manual says so.

`pip download --only-binary` alone proves too little. It reads markers as this machine would, and
falls back to an old release with a wheel where `pip install` would compile the newest. So markers
are read here, uv picks the releases that an installer would, and pip fetches a wheel of each.
"""

import argparse
import os
import re
import subprocess
import sys
import tomllib
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from packaging import tags
from packaging.requirements import Requirement
from packaging.utils import parse_wheel_filename

ROOT = Path(__file__).parents[2]
PYTHONS = ("3.11", "3.12", "3.13", "3.14", "3.15")
# Their builds fall back to plain Python, which `builds_with_no_compiler` checks.
COMPILER_OPTIONAL = {"zeroconf", "zope-interface"}


class Platform(NamedTuple):
    target: str  # uv's name for it
    tags: tuple[str, ...]  # pip's
    markers: dict[str, str]
    macos: str = ""
    prefer_binary: bool = False


def markers(sys_platform, system, machine, release, version):
    return {
        "os_name": "nt" if system == "Windows" else "posix",
        "sys_platform": sys_platform,
        "platform_system": system,
        "platform_machine": machine,
        "platform_release": release,
        "platform_version": version,
    }


def linux(machine):
    names = [f"manylinux_2_{glibc}_{machine}" for glibc in range(28, 4, -1)]
    names.append(f"manylinux2014_{machine}")
    found = markers("linux", "Linux", machine, "6.1.0-13-generic", "#1 SMP")
    return Platform(f"{machine}-manylinux_2_28", tuple(names), found)


def macos(version, darwin, machine):
    target = f"{machine.replace('arm64', 'aarch64')}-apple-darwin"
    kernel = f"Darwin Kernel Version {darwin}.6.0: root:xnu"
    found = markers("darwin", "Darwin", machine, f"{darwin}.6.0", kernel)
    names = tags.mac_platforms((version, 0), machine)
    return Platform(target, tuple(names), found, macos=f"{version}.0")


def windows(processor, tag, machine, **more):
    found = markers("win32", "Windows", machine, "10", "10.0.19045")
    return Platform(f"{processor}-pc-windows-msvc", (tag,), found, **more)


PLATFORMS = {
    "linux-x86_64": linux("x86_64"),
    "linux-arm64": linux("aarch64"),
    **{
        f"macos-{version}-{machine}": macos(version, darwin, machine)
        for version, darwin in ((11, 20), (12, 21), (13, 22))  # later ones take the wheels of 13
        for machine in ("x86_64", "arm64")
    },
    "windows-x86_64": windows("x86_64", "win_amd64", "AMD64"),
    "windows-arm64": windows("aarch64", "win_arm64", "ARM64"),
    "windows-x86": windows("i686", "win32", "x86"),
    # No marker tells a 32-bit Python from a 64-bit one, so the README passes --prefer-binary.
    "windows-x86-on-x86_64": windows("i686", "win32", "AMD64", prefer_binary=True),
}


def requirements(platform, python, extra=None):
    """What pyproject.toml asks for there, with no markers left."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    environment = {
        **platform.markers,
        "implementation_name": "cpython",
        "platform_python_implementation": "CPython",
        "python_version": python,
        "python_full_version": f"{python}.0",
    }
    lines = project["optional-dependencies"][extra] if extra else project["dependencies"]
    for each in map(Requirement, lines):
        if each.name == project["name"]:
            for other in each.extras:
                yield from requirements(platform, python, other)
        elif not each.marker or each.marker.evaluate(environment):
            each.marker = None
            yield each


def run(module, *arguments, lines=(), **variables):
    return subprocess.run(
        [sys.executable, "-m", module, *map(str, arguments)],
        input="\n".join(map(str, lines)),
        env={**os.environ, **variables},
        capture_output=True,
        text=True,
    )


def chosen_releases(platform, python, wanted):
    options = ["--python-platform", platform.target, "--python-version", python]
    options += ["--no-header", "--no-annotate"]
    if platform.prefer_binary:  # uv has no such option, and only cryptography needs it
        options.append("--only-binary=cryptography")
    variables = {"MACOSX_DEPLOYMENT_TARGET": platform.macos} if platform.macos else {}
    done = run("uv", "pip", "compile", "-", *options, lines=wanted, **variables)
    if done.returncode:
        sys.exit(f"uv could not choose the releases:\n{done.stderr}")
    return done.stdout.split()


def fetched(platform, python, folder):
    """The releases whose wheel, fetched for an earlier platform, suits this one too."""
    version = tuple(map(int, python.split(".")))
    abi = "cp{}{}".format(*version)
    suits = {
        *tags.cpython_tags(version, [abi], platform.tags),
        *tags.compatible_tags(version, abi, platform.tags),
    }
    wheels = (parse_wheel_filename(path.name) for path in Path(folder).iterdir())
    return {f"{name}=={release}" for name, release, _, its_tags in wheels if its_tags & suits}


def without_wheels(platform, python, pins, folder):
    options = ["--no-deps", "--only-binary=:all:", "--python-version", python, "--dest", folder]
    options += [f"--platform={tag}" for tag in platform.tags]
    left, missing = {*pins} - fetched(platform, python, folder), []
    while left and (done := run("pip", "download", *options, *sorted(left))).returncode:
        if not (found := re.search(r"No matching distribution found for (\S+)", done.stderr)):
            sys.exit(f"pip could not download the wheels:\n{done.stderr}")
        missing.append(found[1])
        left.remove(found[1])
    return missing


@cache
def builds_with_no_compiler(pin):
    name = Requirement(pin).name
    if name not in COMPILER_OPTIONAL:
        return False
    with TemporaryDirectory() as folder:
        options = ["--no-deps", "--no-cache-dir", "--no-binary", name, "--wheel-dir", folder]
        return not run("pip", "wheel", *options, pin, CC="no-compiler").returncode


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--platform", action="append", choices=PLATFORMS, help="default: all")
    parser.add_argument("--python", action="append", choices=PYTHONS, help="default: all")
    asked = parser.parse_args()
    failures = 0
    with TemporaryDirectory() as folder:
        for name in asked.platform or PLATFORMS:
            for python in asked.python or PYTHONS:
                platform = PLATFORMS[name]
                wanted = [*requirements(platform, python), *requirements(platform, python, "test")]
                pins = chosen_releases(platform, python, wanted)
                missing = without_wheels(platform, python, pins, folder)
                compiled = [pin for pin in missing if not builds_with_no_compiler(pin)]
                verdict = f"{len(pins) - len(missing)} wheels"
                if compiled:
                    verdict = f"NEEDS A COMPILER for {', '.join(compiled)}"
                elif missing:
                    verdict += f", and {', '.join(missing)} as plain Python"
                print(f"{name:22} {python}  {verdict}", flush=True)
                failures += bool(compiled)
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
