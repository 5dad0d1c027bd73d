"""docs/games/soldiers.md and docs/reference/card-sets.md say what the engine does."""

import re
import tomllib
from collections import Counter
from pathlib import Path

import pytest

from facedown.engines.cardsets.fields import BadCardSet, Fields
from facedown.engines.soldiers import cards as c
from facedown.engines.soldiers.card_set import MAX_PARTS, SoldiersSet
from facedown.engines.soldiers.card_text import KEYWORDS
from facedown.engines.soldiers.game import TARGETS
from facedown.engines.soldiers.verbs import VERBS

from support import card_sets_page
from support.soldiers import Cards, arsenal_phase, draft_phase, duel, new_match

DOCS = Path(__file__).parents[2] / "docs"
RULES = (DOCS / "games/soldiers.md").read_text(encoding="utf-8")
SETS = card_sets_page.without("Keeps", "Cities", "Muster")
EXAMPLES = re.findall(r"```toml\n(.*?)```", SETS, re.DOTALL)
CORE = SoldiersSet.built_in()


def exported_and(*examples):
    return SoldiersSet.from_toml(SoldiersSet.built_in_toml() + "\n".join(examples).encode())


def with_every_example():
    return exported_and(*(example for example in EXAMPLES if example.startswith("[[")))


def rows_under(page, heading):
    section = page.split(f"# {heading}\n")[1].split("\n#")[0]
    rows = [line.split("|")[1:-1] for line in section.splitlines() if line.startswith("|")]
    return [[cell.strip() for cell in row] for row in rows[2:]]


def test_each_example_card_reads_as_the_page_says():
    promised = [each.split("# Reads: ")[1] for each in EXAMPLES if each.startswith("[[card]]")]
    texts = [face.text for face in with_every_example().faces()[len(CORE.cards) :]]
    assert texts == [text.replace("\n#", "").strip() for text in promised]
    assert len(texts) == 3


def test_the_example_top_of_a_file_is_sound():
    (top,) = [example for example in EXAMPLES if example.startswith("version")]
    rest = {key: CORE.data[key] for key in ("card", "deck")}
    assert SoldiersSet(tomllib.loads(top) | rest).name == "My cards"


def test_the_example_fault_is_the_real_one():
    with pytest.raises(BadCardSet) as refused:
        exported_and(next(each for each in EXAMPLES if "Pike" in each).replace('"flip"', '"flop"'))
    assert f"\nmine.toml: {refused.value}\n" in SETS


def test_the_guest_is_shown_what_the_page_says():
    assert "\n".join(["```", *with_every_example().differences(CORE), "```"]) in SETS


def test_every_word_of_the_vocabulary_is_on_the_page(monkeypatch):
    words = {*c.TYPES, *c.When, *VERBS, *KEYWORDS}
    words |= {value for name, value in vars(c).items() if name.isupper() and type(value) is str}
    has = Fields.has
    monkeypatch.setattr(Fields, "has", lambda self, key: words.add(key) or has(self, key))
    SoldiersSet(CORE.data)  # adds every field that the reader looks for
    assert {"per", "find", "about"} <= words
    written = set(re.findall(r"`([^`\n]+)`", SETS) + re.findall(r"^\[*(\w+)(?:]]| = )", SETS, re.M))
    assert words - set(CORE.names) - written == set()


def test_the_limits_are_the_readers():
    """tests/limits checks those that limits.md states."""
    stated = f"up to {MAX_PARTS} abilities, and an ability has up to {MAX_PARTS} effects"
    assert stated in " ".join(SETS.split())


def test_the_formats_and_starter_decks_are_the_engines():
    formats = {row[0].split("`")[1]: int(row[1]) for row in rows_under(RULES, "Soldiers")}
    assert formats == TARGETS
    decks = []
    for name, deck in CORE.decks.items():
        cards = [CORE.cards[CORE.kinds[each]] for each in Counter(deck.counts).elements()]
        ((colour, _),) = Counter(card.colour for card in cards).most_common(1)
        decks.append([name, colour, str(sum(card.is_soldier for card in cards))])
    assert [row[:3] for row in rows_under(RULES, "Starter decks")] == decks
    assert f"has {len(CORE.cards)} cards" in RULES


def after(match, mine=(), theirs=()):
    match.they(*theirs)
    match.me(*mine)
    return match


DECISIONS = {
    "Deck": new_match,
    "Opening hand": lambda: after(new_match(), ["deck vanguard"], ["deck gallows"]),
    "Arsenal": lambda: arsenal_phase(Cards(["Longbow"], ["Rations"]), "Raider"),
    "Draft": lambda: draft_phase("Raider", "Raider"),
    "Against a bluff": lambda: draft_phase("Raider", "Raider").draft("Raider", None),
    "Bodyguard": lambda: duel(["Raider", "Sentinel"], "Raider"),
    "Reaction": lambda: duel(Cards(["Wight", "Charge", "Scout"], ["Rations", "Longbow"]), "Raider"),
    "Target": lambda: after(duel(["Raider", "Charge"], "Raider"), ["play charge"]),
    "Order of effects": lambda: duel(Cards(["Scout"], ["Dread Banner"]), "Raider"),
    "Discard": lambda: duel(["Raider", "Scout"], "Informer"),
    "Card from your deck or fallen pile": lambda: duel(
        Cards(["Archivist"], deck=["Charge"]), "Spy"
    ),
    "After a bluff": lambda: draft_phase("Charge", "Raider").draft(None, None),
    "Empty hand": lambda: duel("Raider", "Wight"),
}


@pytest.mark.parametrize(("decision", "examples", "seconds"), rows_under(RULES, "What you type"))
def test_each_example_move_is_accepted_and_timed_as_the_page_says(decision, examples, seconds):
    for line in re.findall("`(.+?)`", examples):
        match = DECISIONS[decision]()
        if "bottom" in line:
            after(match, ["mulligan"], ["keep"])
        assert match.me.decision().question.seconds == int(seconds)
        match.me(line)
