"""Fuzzes the parsers with atheris, one target at a time. Needs the `fuzz` extra.

    python tests/tools/fuzz [--seconds 60] [TARGET...]

Exits 1 at a finding, whose input is left in build/fuzz/. `--replay FILE TARGET` runs it again.
"""

import argparse
import os
import re
import subprocess
import sys
from pathlib import Path

import atheris

KEPT = Path(__file__).parents[3] / "build/fuzz"
os.environ["FACEDOWN_HOME"] = str(KEPT / "home")
sys.path[0] = str(Path(__file__).parents[2])

with atheris.instrument_imports(include=["facedown"]):
    from tools.fuzz.targets import TARGETS


def dictionary(words, seeds):
    """In libFuzzer's format, with the words of the seeds too."""
    found = {word for seed in seeds for word in re.findall(rb"[A-Za-z][a-z]{2,20}", seed[1:])}
    spelled = (word.hex(" ").replace(" ", r"\x") for word in {*map(str.encode, words), *found})
    return "".join(f'"\\x{word}"\n' for word in sorted(spelled))


def fuzz(name, seconds):
    """Never returns: libFuzzer ends the process."""
    target, corpus = TARGETS[name](), KEPT / name
    corpus.mkdir(parents=True, exist_ok=True)
    seeds = [*target.seeds()]
    for number, seed in enumerate(seeds):
        (corpus / f"seed-{number}").write_bytes(seed)
    flags = {
        "max_total_time": seconds,
        "max_len": target.longest,
        "len_control": 0,  # it would grow inputs too slowly for the slow targets
        "timeout": 20,
        "rss_limit_mb": 1024,
        "artifact_prefix": f"{corpus}-",
    }
    if hasattr(target, "words"):
        flags["dict"] = corpus.with_suffix(".dict")
        flags["dict"].write_text(dictionary(target.words, seeds))

    def run(data):
        target.run(data)

    atheris.Setup([name, str(corpus), *(f"-{k}={v}" for k, v in flags.items())], run)
    atheris.Fuzz()


def main():
    parser = argparse.ArgumentParser(description=__doc__.split("\n")[0])
    parser.add_argument("targets", nargs="*", help=", ".join(TARGETS))
    parser.add_argument("--seconds", type=int, default=60, help="for each target")
    parser.add_argument("--replay", type=Path, metavar="FILE")
    options = parser.parse_args()
    names = options.targets or list(TARGETS)
    if set(names) - set(TARGETS) or (options.replay and len(names) > 1):
        parser.error(f"name {'one' if options.replay else 'any'} of: {', '.join(TARGETS)}")
    if options.replay:
        print("Accepted." if TARGETS[names[0]]().run(options.replay.read_bytes()) else "Refused.")
        return 0
    if len(names) == 1:
        fuzz(names[0], options.seconds)
    command = [sys.executable, __file__, f"--seconds={options.seconds}"]
    failed = [name for name in names if subprocess.run([*command, name]).returncode]
    print(f"Findings in: {', '.join(failed)}." if failed else "No findings.")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
