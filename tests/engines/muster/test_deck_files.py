"""A deck as text: it reads back the same, in any of the forms that players write."""

import re
from dataclasses import replace
from random import Random

import pytest

from facedown.engines.muster.deck_file.reader import read_deck
from facedown.engines.muster.deck_file.writer import write_deck
from facedown.engines.muster.groups import Company, Deck, Irregulars, Override, Platoon, Purpose

from support.muster import BARRACKS, FULL, LONE, platoon

DECK = replace(FULL, irregulars=Irregulars(enlisted=("Ilráhe's Guard",)))
TEXT = write_deck(DECK)
ODD_NAMES = ["", "7", "A (B)", "a # b", "x // y", 'say "hi"', "Hero:", "é, ü;", "[x]", "\\", "“q”"]


def read(text):
    return read_deck(text if isinstance(text, bytes) else text.encode(), BARRACKS.cards)


def each_card(form):
    return re.sub(r"(?m)^ +(?:\w+: )?((?:Red|Blue|Ilr).*)$", form, TEXT)


def test_any_draft_reads_back_the_same():
    random = Random(1)

    def titles():
        return random.choice(ODD_NAMES), random.choice(list(Purpose))

    def officer():
        return random.choice([None, random.choice(BARRACKS.names)])

    def several(make):
        return tuple(make() for _ in range(random.randrange(4)))

    def cards():
        # A Leader among the Enlisted would be read as leading them.
        return several(lambda: random.choice([n for n in BARRACKS.names if "Leader" not in n]))

    def platoons():
        return several(lambda: Platoon(*titles(), officer(), cards()))

    for _ in range(100):
        overrides = tuple(
            random.choice([Override(name, platoons()), Override(name, None, cards())])
            for name in random.sample(["Cup 2", "A: B", "x # y"], random.randrange(3))
        )
        companies = several(lambda: Company(*titles(), officer(), platoons()))
        irregulars = Irregulars(*titles(), cards())
        deck = Deck(*titles(), companies, officer(), irregulars, platoons(), cards(), overrides)
        found = read_deck(write_deck(deck).encode(), BARRACKS.cards)
        assert (found.deck, found.problems, found.ignored) == (deck, [], [])


FORMS = {
    "bare": each_card(r"\1"),
    "counts": each_card(r"1x \1"),
    "counts after": each_card(r"\1 (1)"),
    "tabs": each_card("1\t\\1"),
    "notes": each_card(r"1 \1 (SET) 12 *F* #tag"),
    "comments": TEXT.replace("\n", " // note\n# more\n"),
    "title": "Muster deck 2\n" + TEXT,
    "no version": TEXT.partition("\n")[2],
    "spelling": TEXT.replace("Ilráhe's Guard", "ILRAHE\u2019S\xa0 guard").replace("Plat", "pLAT"),
    "brackets": re.sub(r"(?m)^ *(Company|Platoon|Irregulars|Vanguard):$", r"[\1]", TEXT),
    "totals": TEXT.replace("Platoon:", "Platoon 1 (8)").replace("Hero: ", "Hero\n"),
    "implied platoon": TEXT.replace("Reinforcements:\n  Platoon:", "Reinforcements"),
    "UTF-16": TEXT.replace("\n", "\r\n").encode("utf-16"),
    "BOM": TEXT.replace("\n", "\r").encode("utf-8-sig"),
    "Windows-1252": TEXT.encode("cp1252"),
}


@pytest.mark.parametrize("form", FORMS)
def test_each_form_gives_the_same_deck(form):
    found = read(FORMS[form])
    assert (found.problems, found.deck) == ([], DECK)


@pytest.mark.parametrize("between", ",;\t")
def test_a_spreadsheet_names_groups_in_a_column_or_in_rows_of_their_own(between):
    (company,) = LONE.companies
    groups = [("Company", [company.commander])]
    groups += [(f"Platoon {at}", each.cards) for at, each in enumerate(company.platoons, 1)]
    column = [(name, "1", group) for group, cards in groups for name in cards]
    rows = [r for group, cards in groups for r in [(group, "", ""), *((c, "1", "") for c in cards)]]
    for body in (column, rows):
        found = read("\n".join(map(between.join, [("Card", "Qty", "Group"), *body])))
        assert (found.problems, found.deck.companies) == ([], LONE.companies)


def test_a_misspelt_row_still_opens_its_group():
    found = read("Group,Name,Count\nCompany,Red Comander 0,1\nPlatoon,Red 0,1\nTroop,Red 1,1")
    assert [line for line, _ in found.problems] == [2, 4]


def test_every_bad_line_is_reported_with_its_number_and_the_nearest_name():
    lines = [
        ("Red 0", "Red 0 is in no group"),
        ("Platoon: Lost", 'goes under a "Company:"'),
        ("Company: First (Atackers)", 'Did you mean "Attackers"?'),
        ("Red 1", "is in no Platoon"),
        ("Red Commander 0", None),
        ("Commander: Red Commander 1", "already has a Commander"),
        ("Platoon: " + "x" * 41, "may have 40 characters"),
        ("Vetrean", 'Did you mean "Veteran"?'),
        ("0 Veteran", "must be a whole number"),
        ("Leader: Red Leeder 0", 'Did you mean "Red Leader 0"?'),
        ("Platon: Second", "no card is called"),
        ("Irregulars for Cup:", "only Reinforcements and a Vanguard"),
        ("Leader: Red Leader 0", "leads nothing here"),
        ("Hero: Red Hero", None),
        ("Blue Hero", "already has a Hero"),
    ]
    found = dict(read("\n".join(line for line, _ in lines)).problems)
    expected = {number: words for number, (_, words) in enumerate(lines, 1) if words}
    assert found.keys() == expected.keys()
    assert [number for number, words in expected.items() if words not in found[number]] == []


def test_a_violation_is_reported_at_its_card_or_else_at_its_group():
    text = write_deck(LONE).replace("Red 3\n", "Blue 3\n").replace("    Red 9\n", "")
    lines = text.split("\n")
    places = [line for line, _ in BARRACKS.check_list(text.encode()).problems]
    assert places == [lines.index("    Blue 3") + 1, lines.index("    Leader: Red Leader 1")]


def test_a_count_above_one_is_a_duplicate():
    text = write_deck(LONE).replace("Red 3\n    Red 4\n", "2 Red 3\n")
    found = BARRACKS.check_list(text.encode())
    ((_, message),) = found.problems
    assert ("Red 3 is in it twice" in message, found.counts["Red 3"]) == (True, 2)


def test_an_override_for_a_format_that_the_set_lacks_is_pointed_out():
    deck = replace(LONE, overrides=(Override("Plane", (platoon(4),)), Override("plain", ())))
    found = BARRACKS.check_list(write_deck(deck).encode())
    assert found.problems == []
    assert ['"Plane"' in message for _, message in found.ignored] == [True]


@pytest.mark.parametrize(
    ("data", "complaint"),
    [
        (TEXT.replace("version 1", "version 2").encode(), "reads only version 1"),
        (b"", "empty"),
        (b"\x89PNG\0\0\x01", "not a text file"),
        (b"x" * 4_000_001, "too big"),
        (b"\n" * 50_002, "too long"),
        (b"Company\n" * 1001, "1000 headings"),
        (b"Irregulars\n9999 Veteran", "2000 cards"),
    ],
    ids=range(7),
)
def test_a_file_that_cannot_be_a_deck_gets_one_complaint(data, complaint):
    ((_, message),) = BARRACKS.check_list(data).problems
    assert complaint in message
