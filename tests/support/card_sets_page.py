"""docs/reference/card-sets.md, cut into what all games share and each game's own section."""

import re
from pathlib import Path

PAGE = (Path(__file__).parents[2] / "docs/reference/card-sets.md").read_text(encoding="utf-8")
SECTIONS = {section.partition("\n")[0]: section for section in re.split(r"(?m)^## ", PAGE)}


def without(*headings):
    assert set(headings) <= SECTIONS.keys()
    return "## ".join(text for heading, text in SECTIONS.items() if heading not in headings)
