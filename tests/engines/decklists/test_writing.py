"""What is written reads back the same."""

import random

import pytest

from facedown.engines.decklists.reader import read_list
from facedown.engines.decklists.writer import write_list

PIECES = [
    *("3", "x3", "x", "(3)", "(SET) 1", "[Main]", "*F*", "#", "//", ":", ",", ";", '"', "'", "\\"),
    *("Orc", "orc", "Órc", "Deck", "Sideboard", "Count", "Name", "sep=", "兵", " ", " ", " "),
    *("\t", "\n", "\r", "\0", "\x1a", "\x7f", "\u00a0", "\u2028", "\ufeff", "\ufffd"),
]


def test_a_written_list_is_a_title_and_a_line_for_each_card():
    text = write_list("Green rush", {"Treeguard": 3, "Orc": 0, "Ilráhe": 1})
    assert text == "#\tGreen rush\n3\tTreeguard\n1\tIlráhe\n"


@pytest.mark.parametrize("count", [-1, 10_000])
def test_a_count_that_would_not_read_back_is_not_written(count):
    with pytest.raises(ValueError, match="cannot hold"):
        write_list("", {"Orc": count})


def test_awkward_names_and_titles_read_back():
    rng = random.Random(4)

    def awkward():
        return "".join(rng.choices(PIECES, k=rng.randint(0, 5)))

    for _ in range(1500):
        title = awkward()
        counts = {awkward(): rng.choice([1, 3, 9999]) for _ in range(rng.randint(0, 8))}
        text = write_list(title, counts)
        # The set also holds cards that are named like the written lines.
        lookalikes = [line.replace("\t", gap) for line in text.split("\n") for gap in " \t"]
        found = read_list(text.encode(), [*lookalikes, *counts])
        assert (found.problems, found.ignored) == ([], []), text
        assert [(entry.name, entry.count) for entry in found.entries] == list(counts.items())
