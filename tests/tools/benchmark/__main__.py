"""Prints each speed figure beside its target, and a reference measured in the same run.

    python tests/tools/benchmark [--markdown] [PART...]

Exits 1 if a target is missed. docs/develop/speed.md describes the method.
"""

import os
import sys
import tempfile
from pathlib import Path

sys.path.insert(1, str(Path(__file__).parents[2]))

import against_release
import arbiter_load
import full_boards
import hidden_cards
import keystrokes
import latency
import leagues
import many_logs
import networks
import playouts
import processes
import relay_cost
import round_trip
import sheets
import station
import table_input
import two_homes
import verifying
import watchers
from figure import MARKDOWN_HEAD

from facedown.protocol.proofs import batch_check

PARTS = {
    "playouts": playouts.playouts,
    "playouts-release": against_release.playouts,
    "full-boards": full_boards.playouts,
    "bots": playouts.smart_bots,
    "verify": verifying.verifying,
    "verify-release": against_release.verifying,
    "many-logs": many_logs.many_logs,
    "long-match": many_logs.long_match,
    "leagues": leagues.leagues,
    "proofs": hidden_cards.proofs,
    "large-sets": against_release.large_sets,
    "set-up": hidden_cards.set_up,
    "draws": hidden_cards.draw_steps,
    "start-up": processes.start_up,
    "keystrokes": keystrokes.keystrokes,
    "table": table_input.table_input,
    "footprint": processes.footprint,
    "latency": latency.move_latency,
    "round-trip": round_trip.round_trip,
    "watchers": watchers.with_a_crowd,
    "catching-up": watchers.catching_up,
    "arbiter": arbiter_load.arbiter_load,
    "station": station.duty_station,
    "sheets": sheets.sheets,
    "lan": networks.lan,
    "internet": two_homes.internet,
    "relay-cost": relay_cost.relay_cost,
}


def main(arguments):
    markdown, names = "--markdown" in arguments, [a for a in arguments if a != "--markdown"]
    if unknown := [name for name in names if name not in PARTS]:
        print(f"There is no part called {unknown[0]}. The parts are: {', '.join(PARTS)}.")
        return 2
    os.environ["FACEDOWN_BIND"] = "127.0.0.1"
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed program is compiled only once
    batch_check.MOST_REMEMBERED = 0  # or a match played here would be verified for nothing
    missed = False
    if markdown:
        print(MARKDOWN_HEAD)
    for name in names or PARTS:
        with tempfile.TemporaryDirectory() as folder:
            os.environ["FACEDOWN_HOME"] = f"{folder}/home"
            for figure in PARTS[name](Path(folder)):
                print(figure.markdown() if markdown else figure, flush=True)
                missed |= figure.met is False
    return int(missed)


sys.exit(main(sys.argv[1:]))
