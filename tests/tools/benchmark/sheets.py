"""Reading a large sheet of cards in a new process, with nothing cached."""

import csv
import io
import re
import sys
from itertools import cycle

from figure import Figure
from processes import FACEDOWN, wall_milliseconds

from facedown.engines.cardfiles.export import example_sheet

from support.sheets import as_csv
from support.workbooks import workbook

CARDS, RUNS = 1900, 3
CELLS_ALONE = {
    "xlsx": "import openpyxl as o, sys; [*o.load_workbook(sys.argv[1], True).active.values]",
    "csv": "import csv, sys; [*csv.reader(open(sys.argv[1]))]",
}


def many_cards():
    """Keeps' example cards again and again, under new names. It has no deck, so some are made."""
    header, *cards, token = [
        row[:-1] for row in csv.reader(io.StringIO(example_sheet("keeps").decode()))
    ][2:]
    rows = [header, token]
    for number, (name, *cells) in zip(range(CARDS), cycle(cards)):
        own = f"{name} No. {number}"
        rows.append([own, *(re.sub(name, own, cell) for cell in cells)])
    return rows


def sheets(folder):
    rows = many_cards()
    for form, content in (("xlsx", workbook(rows)), ("csv", as_csv(rows).encode())):
        (path := folder / f"cards.{form}").write_bytes(content)
        ours = wall_milliseconds([FACEDOWN, "cards", "keeps", "--check", path, "--json"], RUNS)
        bare = wall_milliseconds([sys.executable, "-c", CELLS_ALONE[form], path], RUNS)
        yield Figure(
            f"Checking {CARDS:,} cards with text, from {form}",
            f"{ours / 1000:.2f} s",
            "under 3 s",
            ours < 3000,
            f"{bare / 1000:.2f} s to start Python and read the cells",
        )
