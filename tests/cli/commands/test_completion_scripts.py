"""The completion scripts, each in its own real shell."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from facedown.cli import main

pytestmark = pytest.mark.slow

BASH = """eval "$(facedown completion bash)"
COMP_WORDS=(facedown practice ke); COMP_CWORD=2
$(complete -p facedown | sed 's/.*-F \\([^ ]*\\).*/\\1/') facedown; echo "${COMPREPLY[@]}" """
# Outside its line editor zsh cannot add matches, so the two functions that would are stood in for.
ZSH = """compdef() { completer=$1 }; compadd() { print -l ${(P)@[-1]} }
eval "$(facedown completion zsh)"
words=(facedown practice ke); CURRENT=3; $completer"""
FISH = "facedown completion fish | source; complete -C 'facedown practice ke'"


@pytest.mark.parametrize(
    ("shell", "script"), [("bash", BASH), ("zsh", ZSH), ("fish", FISH)], ids=lambda each: each[:4]
)
def test_the_script_completes_a_game(shell, script, tmp_path):
    if not shutil.which(shell):
        pytest.skip(f"needs {shell}")
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    env = {**os.environ, "PATH": path, "HOME": str(tmp_path)}
    done = subprocess.run(
        [shell, "-c", script], env=env, capture_output=True, text=True, timeout=60
    )
    assert done.stdout.split() == ["keeps"], done.stderr


@pytest.mark.parametrize(
    ("line", "offered"),
    [
        ("pr", ["practice"]),
        ("practice m", []),
        ("host m", ["muster"]),
        ("host keeps --bot r", ["random"]),
        ("host cities --deck d", ["dark-horde"]),
        ("host battlecon --fighter k", ["kimbhe", "karin", "khadath"]),
        ("host keeps --rela", ["--relay", "--relay-only"]),
        ("settings b", ["bell"]),
    ],
)
def test_what_is_offered(line, offered):
    from click.shell_completion import ShellComplete

    *before, last = line.split()
    completer = ShellComplete(main.facedown, {}, "facedown", "")
    assert [each.value for each in completer.get_completions(before, last)] == offered


def test_a_completed_deck_name_is_accepted(run):
    assert run("deck", "show", "cities", "dark-horde", "--json").objects[0]["name"] == "Dark Horde"
