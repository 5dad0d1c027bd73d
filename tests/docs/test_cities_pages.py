"""docs/games/cities.md and docs/reference/card-sets.md say what the engine does."""

import re
from pathlib import Path

from facedown.engines.cities import cards as c
from facedown.engines.cities.card_set import CitiesSet
from facedown.engines.cities.verbs import VERBS
from facedown.engines.decision import Decision
from facedown.engines.move_text import read_picks

from support.card_sets_page import SECTIONS
from support.cities import cities_table

DOCS = Path(__file__).parents[2] / "docs"
RULES = (DOCS / "games/cities.md").read_text(encoding="utf-8")
CARDS = SECTIONS["Cities"]


def test_each_example_card_reads_as_the_page_says():
    examples = re.findall(r"```toml\n(\[\[card.*?)```", CARDS, re.DOTALL)
    card_set = CitiesSet.from_toml(CitiesSet.built_in_toml() + "\n".join(examples).encode())
    promised = [each.split("# Reads: ")[1].replace("\n#", "").strip() for each in examples]
    assert [card.text for card in card_set.cards[-2:]] == promised


def test_every_word_of_the_vocabulary_is_on_the_page():
    words = {*c.TYPES, *c.When, *VERBS, *c.RANKS, *c.STATES, *c.RESOURCES, c.MODIFIED}
    assert words - set(re.findall(r"`([^`\n]+)`", CARDS)) == set()


def test_every_line_that_the_page_shows_is_a_whole_move():
    mine = {"a1": "Hedge Wizard", "b1": "Light Cleric", "a3": "Pikeman", "d4": "x Pikeman"}
    mine["b3"] = ["Free Captain", "Squire"]
    hand = ["Pikeman", "Stockade", "Fireball", "Dawn Judgement", "Sprout"]
    question = cities_table(mine, {"b2": "Militia"}, hand=hand).waiting[0]
    rows = re.findall(r"(?m)^\| (`.*?) \|", RULES.split("## What you type")[1].split("\n## ")[0])
    _collect, *lines = re.findall("`(.*?)`", " ".join(rows))
    assert len(lines) > 10
    for line in lines:
        assert question.objection(read_picks(Decision(question, None), line)) is None
