"""A file or folder that the manual names is there."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def paths_in(page):
    return re.findall(
        r"`((?:cli|engines|p2p|protocol|tests|docs)/[\w./-]*)`", page.read_text("utf-8")
    )


def test_the_architecture_names_many():
    assert len(paths_in(ROOT / "docs/develop/architecture.md")) > 40


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_every_path_exists(page):
    named = [re.sub("GAME|NAME", "keeps", path) for path in paths_in(page)]
    assert [path for path in named if not (ROOT / path).exists() and "bids" not in path] == []
