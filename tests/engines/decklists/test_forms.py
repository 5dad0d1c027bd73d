"""Every way of writing a list gives the same cards as a clean file."""

import pytest

from facedown.engines.decklists.reader import read_list
from facedown.engines.file_text import decode, fold

NAMES = ["Treeguard", "Berserker", "Ilráhe", "King's Hall", "Kaelen, the Bold"]
AWKWARD = [
    *("Bears", "3 Bears", "X Wing", "Wing", "Agent", "Agent (7)", "Agent x2", "#1 Fan"),
    *("Fire", "Fire // Ice", "Unit #9", "[Redacted]", "Deck", "Knight (Red)", "1999", "Halt:"),
]


def cards(text, names=NAMES):
    found = read_list(text if isinstance(text, bytes) else text.encode(), names)
    assert found.problems == []
    return [(entry.name, entry.count) for entry in found.entries]


@pytest.mark.parametrize(
    "note",
    [
        *("", " (SET) 123", " (M21)", " [SET]", " *F*", " #tag", " (2XM) 12a *F* #ramp #!draw"),
        *(" // was x2", " # maybe (2)", " # " + "long " * 200),
    ],
    ids=lambda note: note[:20],
)
@pytest.mark.parametrize(
    "form", ["3 {}", "3x {}", "3X {}", "3 x {}", "x3 {}", "{} x3", "{} (3)", "3\t{}", "{}\t3"]
)
def test_each_form_of_count_with_each_note(form, note):
    assert cards(form.format("Treeguard") + note) == [("Treeguard", 3)]


def test_a_count_may_follow_the_notes():
    assert cards("Treeguard [SET] x3\nBerserker (SET) 12 x2") == [
        ("Treeguard", 3),
        ("Berserker", 2),
    ]


def test_a_bare_name_is_one_card_and_each_line_keeps_its_number():
    found = read_list(b"Treeguard\n\n2 Berserker\n2 treeguard\n", iter(NAMES))
    assert found == ([(1, "Treeguard", 1), (3, "Berserker", 2), (4, "Treeguard", 2)], [], [])


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("TREEGUARD", "Treeguard"),
        ("Tréeguard", "Treeguard"),
        ("Ilrahe", "Ilráhe"),
        ("ILRA\u0301HE", "Ilráhe"),
        ("King\u2019s Hall", "King's Hall"),
        ("King\u00b4s\u00a0Hall", "King's Hall"),
        ("  king's    hall ", "King's Hall"),
    ],
)
def test_spellings_of_one_name(typed, name):
    assert fold(typed) == fold(name)
    assert cards(f"2\u00a0{typed}") == [(name, 2)]


@pytest.mark.parametrize("name", AWKWARD)
def test_the_whole_line_is_tried_as_a_name_first(name):
    assert cards(f"{name}\n2 {name}\n{name} x4 #tag", AWKWARD) == [(name, 1), (name, 2), (name, 4)]


def test_the_title_and_headings_are_reported_and_comments_are_not():
    text = "Green rush\n# a note\n// more\nDeck\n[Main]\nKeeps:\nKing's Hall\nArmies (24)\n3 Ilrahe"
    assert read_list(text.encode(), NAMES) == (
        [(7, "King's Hall", 1), (9, "Ilráhe", 3)],
        [],
        [
            (1, 'took "Green rush" as the title'),
            (4, 'took "Deck" as a heading'),
            (5, 'took "[Main]" as a heading'),
            (6, 'took "Keeps:" as a heading'),
            (8, 'took "Armies (24)" as a heading'),
        ],
    )


def test_any_word_is_a_heading_when_its_total_adds_up():
    text = "Heavies (5)\n3 Treeguard\n2 Berserker\n\nCastles (1)\nKing's Hall"
    assert cards(text) == [("Treeguard", 3), ("Berserker", 2), ("King's Hall", 1)]


def test_an_empty_sideboard_is_only_a_heading():
    assert cards("3 Treeguard\nSideboard\n") == [("Treeguard", 3)]


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_encodings_and_line_ends(encoding, end):
    text = "2 Ilráhe\n1 King\u2019s Hall\n"
    data = text.replace("\n", end).encode(encoding)
    assert decode(data) == text
    assert cards(data) == [("Ilráhe", 2), ("King's Hall", 1)]


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_unmarked_utf_16_in_another_script(encoding):
    assert cards("2 一騎当千の兵\n".encode(encoding), ["一騎当千の兵"]) == [("一騎当千の兵", 2)]


def test_a_file_may_mix_utf_8_and_windows_lines():
    data = "2 Ilráhe\n".encode() + "1 Ilráhe\n".encode("cp1252")
    assert cards(data) == [("Ilráhe", 2), ("Ilráhe", 1)]


@pytest.mark.parametrize("delimiter", ",;\t")
@pytest.mark.parametrize(
    "table",
    [
        'Count|Name\n3|Treeguard\n1|"Kaelen, the Bold"',
        'Card|Qty\nTreeguard|3.0\n|\n\n"Kaelen, the Bold"|1\n',
        'Tradelist Count|CARD NAME|Set|quantity\n9|Treeguard|A|3\n0|"Kaelen, the Bold"|B|1',
        'sep=|\nCount|Name\n3|Treeguard\n# a note\n1|"Kaelen, the Bold"',
        'My cards|\nSaved in May|\n|\nCount|Name\n3|Treeguard\n1|"Kaelen, the Bold"',
        '#|Name|Count|Note\n1|Treeguard|3|"two\nlines"\n2|"Kaelen, the Bold"|1',
        'Count|Name\n3|\'Treeguard\nCount|Name\n1|"Kaelen, the Bold [SET]"',
    ],
)
def test_tables_are_read_by_their_header(table, delimiter):
    assert cards(table.replace("|", delimiter)) == [("Treeguard", 3), ("Kaelen, the Bold", 1)]


def test_a_large_collection_is_read_whole():
    names = [f"Card number {n}" for n in range(15_000)]
    rows = "".join(f"2,{name.upper()},Near Mint\n" for name in names)
    assert cards("Count,Name,Condition\n" + rows, names) == [(name, 2) for name in names]
