"""Sixty cards that a model wrote from the rulebooks, without seeing the grammar.

Each row's `meaning` is its writer's. `reading` is what facedown prints for the card, or else
`!` and why it cannot be played. Colours and classes that were left empty have been filled in.
"""

import csv
import re
from pathlib import Path

import pytest

from facedown.engines.cardsets.fields import BadCardSet

from support.sheets import as_csv, read_file, set_of, text_of


def readings(game, rows):
    with pytest.raises(BadCardSet) as refused:
        read_file(game, as_csv(rows))
    faults = re.findall(r'(?m)^row \d+, "(.*?)", \w+: (.*?)(?: Next could.*)?$', str(refused.value))
    found = {name: f"! {why}" for name, why in faults}
    playable = set_of(game, as_csv([row for row in rows if row[0] not in found]))
    return [found.get(name) or text_of(playable, name) for name, *_ in rows[1:]]


@pytest.mark.parametrize("game", ["soldiers", "keeps", "cities"])
@pytest.mark.slow
def test_each_is_read_as_it_was_meant_or_refused(game):
    with (Path(__file__).parent / f"model_written/{game}.csv").open(encoding="utf-8") as file:
        rows = list(csv.reader(file))
    assert readings(game, rows) == [row[-1] for row in rows[1:]]
