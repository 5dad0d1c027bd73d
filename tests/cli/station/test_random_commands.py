from random import Random

import click
import pytest

from facedown.cli.terminal import tables
from facedown.p2p.errors import UserError

GROUPS = (
    "c1|c2|c3|1a|1c|2b|r1|r2|hero|irregulars|vanguard|deck|reinforcements|1||to|,|vanguard for 2"
)
NAMES = ["A", "漢" * 40, "W" * 40, "Boarders", "hero", "1", "to to"]
FORMS = """add CARD|add CARD , CARD to GROUP|add HELD to GROUP|add GROUP to GROUP|remove HELD
    |remove GROUP , GROUP|remove HELD from GROUP|swap HELD for CARD|swap HELD for HELD|save
    |swap GROUP for GROUP|move HELD to GROUP|move GROUP to GROUP|rename GROUP to NAME|save NAME
    |new NAME from smoke|new platoon NAME|new company NAME|open NAME|delete NAME|copy as NAME
    |suggest GROUP|fill GROUP with power>7|vanguard HELD , CARD for 2|reinforcements GROUP|undo
    |redo|disown HELD|unshare GROUP|purpose GROUP 3|show|check all|decks|platoons|format 3
    |tag HELD with NAME|search HELD|missing|delete GROUP|show NAME|more|add 1|open GROUP"""


def random_line(random, session):
    editor = session.editor()
    choices = {
        "CARD": session.station.card_set.names,
        "HELD": editor.deck().cards or ["Wharf Rat"],
        "GROUP": GROUPS.split("|") + editor.platoon_names(),
        "NAME": NAMES,
    }
    words = random.choice(FORMS.split("|")).split()
    return " ".join(random.choice(choices.get(word, [word])) for word in words)


@pytest.mark.parametrize("seed", range(2))
def test_any_commands_fit_the_screen_and_can_all_be_undone(open_shell, seed):
    shell, random = open_shell(), Random(seed)
    shell("starter", "new A from grand")
    for _ in range(120):
        line, before = random_line(random, shell.session), shell.stored()
        try:
            rows = shell.raw(f"{line} --yes").splitlines()
        except (UserError, click.UsageError):
            assert shell.stored() == before, line
        else:
            assert max(map(tables.cells, rows), default=0) < 80, line
    assert open_shell().stored() == shell.stored()
    for _ in shell.data("history"):
        shell("undo --yes --json")
    assert shell.stored() == {}
