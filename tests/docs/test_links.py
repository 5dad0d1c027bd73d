"""Every link in the manual leads somewhere, and every page can be reached from the README."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]


def prose(page):
    return re.sub(r"(?ms)^ *```.*?^ *```", "", page.read_text(encoding="utf-8"))


def anchors(page):
    """As GitHub makes them. A repeated heading gets a number, so only the first can be linked."""
    headings = re.findall(r"(?m)^#+ (.*)", prose(page))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links(page):
    """The file and the anchor of each link that stays inside the repository."""
    for target in re.findall(r"\]\(([^)]*)\)", re.sub(r"`[^`]*`", "", prose(page))):
        if not target.startswith("https://"):
            path, _, anchor = target.partition("#")
            yield (page.parent / path).resolve() if path else page, anchor


def broken_links(page):
    return [
        (file.name, anchor)
        for file, anchor in links(page)
        if not file.exists() or (anchor and anchor not in anchors(file))
    ]


def listed_in(index):
    """What a README links to, and what the READMEs among those link to."""
    linked = {file for file, _ in links(index)}
    indexes = [file for file in linked if file.name == "README.md" and file.exists()]
    return linked | {file for each in indexes for file, _ in links(each)}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_every_link_leads_to_a_file_and_a_heading(page):
    assert broken_links(page) == []


def test_every_page_is_in_the_readme_or_in_an_index_that_it_links_to():
    assert ROOT / "docs/guide/playing.md" in PAGES
    assert {page.resolve() for page in PAGES[1:]} - listed_in(PAGES[0]) == set()


def test_a_link_from_an_ordinary_page_does_not_list_a_page(tmp_path):
    root = tmp_path.resolve()
    (root / "part").mkdir()
    (root / "README.md").write_text("[index](part/README.md), [page](page.md)")
    (root / "part/README.md").write_text("[listed](listed.md)")
    (root / "page.md").write_text("[stray](stray.md)")
    names = {file.name for file in listed_in(root / "README.md")}
    assert names == {"README.md", "page.md", "listed.md"}


def test_a_missing_file_or_heading_is_found(tmp_path):
    page = tmp_path / "page.md"
    lines = [
        "# Keeps' `view`",
        "```\n# A comment\n```",
        "[sound](#keeps-view), [`no heading`](page.md#a-comment), [no\nfile](gone.md)",
    ]
    page.write_text("\n".join(lines), encoding="utf-8")
    assert broken_links(page) == [("page.md", "a-comment"), ("gone.md", "")]
