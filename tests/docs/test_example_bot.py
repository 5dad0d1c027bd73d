"""The program in docs/guide/bots.md plays every game."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from facedown.engines.catalog import GAMES

from support.thorough import THOROUGH

PAGE = (Path(__file__).parents[2] / "docs" / "guide/bots.md").read_text(encoding="utf-8")
(PROGRAM,) = re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL)
PICKS = 10**6 if THOROUGH else 8
# Stands before the real command, and resigns after so many picks, since whole matches are slow.
IMPATIENT = f"""#!/bin/sh
n=0
while read -r line; do
    n=$((n + 1))
    if [ $n -gt {PICKS} ]; then echo resign; break; fi
    printf '%s\\n' "$line"
done | {{ "{sys.executable}" -m facedown.cli "$@"; }}
"""


@pytest.mark.skipif(sys.platform == "win32", reason="needs a POSIX shell")
@pytest.mark.parametrize("name", [name for name, game in GAMES.items() if game.has_play])
@pytest.mark.slow
def test_the_example_plays(name, tmp_path):
    (tmp_path / "facedown").write_text(IMPATIENT)
    (tmp_path / "facedown").chmod(0o755)
    env = {"PATH": f"{tmp_path}:{os.environ['PATH']}", "FACEDOWN_HOME": str(tmp_path / "home")}
    command = [sys.executable, "-c", PROGRAM, "practice", name, "--opponent", "random"]
    done = subprocess.run(
        command, env=os.environ | env, capture_output=True, text=True, timeout=600, check=False
    )
    assert (done.returncode, done.stderr) == (0, "")
    assert ("wins" if THOROUGH else "wins by resignation") in done.stdout
