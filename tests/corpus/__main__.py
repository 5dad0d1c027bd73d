"""Records the corpus for the newest version of a game's rules. Needs the `dev` extra.

    python tests/corpus GAME [--seeds 300] [--folder FOLDER]

It never replaces a file.
"""

import argparse
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from corpus.replayer import FOLDER, corpus_path, rules_in_catalog


def main():
    newest = dict(rules_in_catalog())
    parser = argparse.ArgumentParser("python tests/corpus", description=__doc__.splitlines()[0])
    parser.add_argument("game", choices=newest)
    parser.add_argument("--seeds", type=int, default=300, help="how many matches to choose from")
    parser.add_argument("--folder", type=Path, default=FOLDER, help="another, for a trial")
    arguments = parser.parse_args()
    name = arguments.game
    path = arguments.folder / corpus_path(name, newest[name]).name
    if path.exists():
        sys.exit(f"{path} exists, and is never rewritten. Changed rules need a new rules version.")
    if not path.parent.is_dir():
        sys.exit(f"There is no folder {path.parent}.")

    from corpus.recorder import Recorder, file_text  # only recording needs `coverage`

    corpus = Recorder(name, newest[name]).record(arguments.seeds)
    with path.open("xb") as file:
        file.write(file_text(corpus).encode("ascii"))
    print(f"{path}: {len(corpus['cases'])} cases, {path.stat().st_size} bytes.")


main()
