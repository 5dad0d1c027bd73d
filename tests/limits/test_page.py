"""docs/reference/limits.md says what the code does."""

import pkgutil
import re

from limits.capped import CPU_SECONDS, MEGABYTES
from limits.page import PAGE, ROOT, STATED

from facedown.engines.catalog import GAMES


def test_each_stated_limit_is_the_codes():
    assert {name: pkgutil.resolve_name(f"facedown.{name}") for name in STATED} == STATED


def test_each_limit_that_the_games_share_is_stated():
    """A game's own folder also holds the maximums of its rules, which its page gives."""
    found = {
        ".".join([*path.relative_to(ROOT).with_suffix("").parts, name])
        for layer in ("cli", "engines", "p2p", "protocol")
        for path in (ROOT / layer).rglob("*.py")
        if path.relative_to(ROOT).parts[1] not in GAMES
        for name in re.findall(r"^(_?MAX_\w+) =", path.read_text(encoding="utf-8"), re.MULTILINE)
    }
    assert len(found) > 20
    assert found - STATED.keys() == set()


def test_the_built_in_cards_are_as_small_as_the_page_says():
    prose = " ".join(PAGE.split())
    sizes = re.search(r"each under (\d+) kB, with under (\d+) kinds.*list is under (\d+) kB", prose)
    kilobytes, kinds, list_kilobytes = map(int, sizes.groups())
    for reader in filter(None, (game.card_reader for game in GAMES.values())):
        cards = reader.built_in()
        assert len(reader.built_in_toml()) < 1000 * kilobytes
        assert len(cards.names) < kinds
        assert max(len(cards.list_text(name)) for name in cards.decks) < 1000 * list_kilobytes


def test_the_caps_are_the_stated_ones():
    testing = (ROOT / "docs/develop/testing.md").read_text(encoding="utf-8")
    assert f"{MEGABYTES} MB of new memory or {CPU_SECONDS} s of CPU" in " ".join(testing.split())
