"""The released commits, each installed from this repository's history into build/releases/."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from filelock import FileLock

RELEASES = {
    "0.1.0": "e159d06f80254d356e489c227097ec9fd28c1de8",
}
ROOT = Path(__file__).resolve().parents[2]


def installed(commit):
    """The Python of an environment that holds this commit, and its files. Kept for later runs."""
    wanted = ["git", "-C", ROOT, "cat-file", "-e", f"{commit}^{{commit}}"]
    if not shutil.which("git") or subprocess.run(wanted, capture_output=True).returncode:
        pytest.skip(f"needs git, and commit {commit[:7]} in this repository's history")
    folder = ROOT / "build/releases" / commit
    python = folder / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
    stamp, made_for = folder / "installed", f"{sys.version} in {folder}"
    folder.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(folder.with_suffix(".lock")):
        if not (stamp.exists() and stamp.read_text() == made_for):
            _install(commit, folder, python)
            stamp.write_text(made_for)
    return python, folder / "source"


def _install(commit, folder, python):
    _run(sys.executable, "-m", "venv", "--clear", "--without-pip", folder)
    _run("git", "-C", ROOT, "archive", "--output", folder / "source.zip", commit)
    shutil.unpack_archive(folder / "source.zip", folder / "source")
    pip = sys.executable, "-m", "pip", "--python", python
    _run(*pip, "install", "--quiet", "--no-compile", f"{folder / 'source'}[relay]")


def _run(*command):
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
