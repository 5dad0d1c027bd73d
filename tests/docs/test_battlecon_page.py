"""docs/games/battlecon.md says what the engine does."""

import re
from pathlib import Path

import pytest

from facedown.engines.battlecon import rules
from facedown.engines.battlecon.fighters import KITS
from facedown.engines.battlecon.shared_cards import BASES, SWITCH

PAGE = (Path(__file__).parents[2] / "docs" / "games/battlecon.md").read_text(encoding="utf-8")

CARDS = {"Shared cards": [*((base, "base") for base in BASES), (SWITCH, "style")]} | {
    kit.name: [
        *((style, "style") for style in kit.styles),
        (kit.base, "base"),
        *((finisher, "finisher") for finisher in kit.finishers),
    ]
    for kit in KITS.values()
}


def table_under(heading):
    section = PAGE.split(f"\n### {heading}\n")[1].split("\n#")[0]
    rows = [line.split("|")[1:-1] for line in section.splitlines() if line.startswith("|")]
    return [[cell.strip() for cell in row] for row in rows[2:]]


def read_range(text):
    if text in ("none", "X"):
        return None if text == "none" else text
    ends = text.split("~")
    return int(ends[0]), int(ends[-1])


def read_row(name, kind, span, power, priority, guard, effects):
    soak = re.search(r"Soak (\d+)\.", effects)
    return (
        (name, kind, read_range(span), None if power == "none" else int(power)),
        (int(priority), int(guard), int(soak[1]) if soak else 0, "Stun immunity." in effects),
        re.findall(r"\*\*(.+?):\*\*", effects),
    )


@pytest.mark.parametrize("heading", CARDS)
def test_the_card_tables_have_the_engines_figures_and_triggers(heading):
    assert [read_row(*row) for row in table_under(heading)] == [
        (
            (card.name, kind, card.range, card.power),
            (card.priority, card.guard, card.soak, card.stun_immunity),
            [effect.trigger.value for effect in card.effects],
        )
        for card, kind in CARDS[heading]
    ]


def test_the_sections_name_the_rules_functions_in_their_order():
    named = re.findall(r"\w+", " ".join(re.findall(r"^#.*\n\n(`.*`)$", PAGE, re.MULTILINE)))
    assert (named[0], named[-1]) == ("set_up", "time_out")
    lines = [getattr(rules, name).__code__.co_firstlineno for name in named]
    assert lines == sorted(lines)
