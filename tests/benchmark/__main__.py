"""Prints each speed figure beside its target, and a reference measured in the same run.

    python tests/benchmark [PART...]

Exits 1 if a target is missed. docs/speed.md describes the method.
"""

import os
import sys
import tempfile
from pathlib import Path

sys.path.insert(1, str(Path(__file__).parent.parent))

import cpu_work
import hidden_cards
import latency
import networks
import processes
import station

PARTS = {
    "playouts": cpu_work.playouts,
    "verify": cpu_work.verifying,
    "proofs": hidden_cards.proofs,
    "deck-match": hidden_cards.deck_match,
    "start-up": processes.start_up,
    "footprint": processes.footprint,
    "latency": latency.move_latency,
    "station": station.duty_station,
    "lan": networks.lan,
}


def main(names):
    if unknown := [name for name in names if name not in PARTS]:
        print(f"There is no part called {unknown[0]}. The parts are: {', '.join(PARTS)}.")
        return 2
    os.environ["FACEDOWN_BIND"] = "127.0.0.1"
    missed = False
    for name in names or PARTS:
        with tempfile.TemporaryDirectory() as folder:
            os.environ["FACEDOWN_HOME"] = f"{folder}/home"
            for figure in PARTS[name](Path(folder)):
                print(figure, flush=True)
                missed |= figure.met is False
    return int(missed)


sys.exit(main(sys.argv[1:]))
