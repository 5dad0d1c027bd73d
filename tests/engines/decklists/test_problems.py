"""No line is dropped in silence, and no guess is applied."""

import random

import pytest

from facedown.engines.decklists import MAX_BYTES
from facedown.engines.decklists.reader import read_list

NAMES = ["Treeguard", "Berserker", "Orc", "Kaelen, the Bold", "Knight", "Knight (Red)", "#1 Fan"]
TREEGAURD = 'no card is called "Treegaurd". Did you mean "Treeguard"?'


def read(text, names=NAMES):
    return read_list(text.encode(), names)


def test_every_bad_line_is_reported_at_once():
    found = read("2 Orc\n3x Treegaurd (SET) 12\n\nZzyzx\nBerserker\n")
    assert found.problems == [(2, TREEGAURD), (4, 'no card is called "Zzyzx".')]
    assert found.entries == [(1, "Orc", 2), (5, "Berserker", 1)]


@pytest.mark.parametrize(
    ("line", "meant"),
    [
        ("Treegaurd", "Treeguard"),
        ("Treegaurd (2)", "Treeguard"),
        ("Treegaurd (SET) 123 *F*", "Treeguard"),
        ("Treegaurd:", "Treeguard"),
        ("[Treeguard]", "Treeguard"),
        ("3,Treeguard", "Treeguard"),
        ("Ork", "Orc"),
        ("Orc, 12", "Orc"),
        ("Kaelen", "Kaelen, the Bold"),
        ("#1 Fna", "#1 Fan"),
        ("2 Knight (Rde)", "Knight (Red)"),
        ("2 Treeguard (3)", "Treeguard"),
    ],
)
def test_a_near_miss_is_never_a_title_a_heading_a_comment_or_a_card(line, meant):
    found = read(f"{line}\n2 Berserker")
    [(number, message)] = found.problems
    assert number == 1
    assert message.endswith(f'Did you mean "{meant}"?')
    assert (found.entries, found.ignored) == ([(2, "Berserker", 2)], [])


@pytest.mark.parametrize("line", ["3 Zzyzx", "Zzyzx x3", "Zzyzx (3)", "Zzyzx (2)", "Zzyzx\t3"])
def test_a_first_line_with_a_count_is_not_a_title(line):
    assert read(f"{line}\nOrc (2)").problems == [(1, 'no card is called "Zzyzx".')]


def test_a_heading_is_not_blamed_for_a_slip_under_it():
    assert read("Heavies (5)\n3 Treegaurd\n2 Orc").problems == [(2, TREEGAURD)]


@pytest.mark.parametrize("count", ["0", "-1", "1.5", "1/2", "1.000", "10000", "9" * 30])
@pytest.mark.parametrize("form", ["{} Orc", "Orc x{}", "Orc ({})", "Qty;Name\n{};Orc"])
def test_a_bad_count(form, count):
    found = read(form.format(count))
    message = f'the count "{count}" must be a whole number from 1 to 9999'
    assert found == ([], [(form.count("\n") + 1, message)], [])


@pytest.mark.parametrize(
    "heading", ["Sideboard", "SIDEBOARD (3):", "[Maybeboard]", "Sideboard cards:", "// Sideboard"]
)
def test_cards_in_a_sideboard_are_refused(heading):
    found = read(f"2 Orc\n{heading}\nSpells:\n2 Knight\n1 Orc\nDeck\nBerserker")
    message = f'cards under "{heading}" are not part of the list. Move them into it or delete them'
    assert found.problems == [(2, message)]
    assert found.entries == [(1, "Orc", 2), (7, "Berserker", 1)]


def test_names_that_differ_only_by_an_accent_must_be_spelt_exactly():
    found = read("Rosé\nRose\nrose", ["Rose", "Rosé"])
    assert found.entries == [(1, "Rosé", 1), (2, "Rose", 1)]
    assert found.problems == [(3, '"rose" could be "Rose" or "Rosé". Spell it exactly')]


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("3,Treegaurd,main", TREEGAURD),
        (",Orc,main", "has no count"),
        ("3", "no card name"),
        ("1,Kaelen, the Bold,main", "more cells than the header"),
        ('1,"Orc,main', "unclosed quote"),
        ("1,Orc,sideboard", "not part of the list"),
    ],
)
def test_a_bad_row_is_reported_and_the_next_is_read(row, cause):
    found = read(f'Count,Name,Board\n1,Orc,"two\nlines"\n{row}\n2,Knight,main')
    [(number, message)] = found.problems
    assert number == 4
    assert cause in message
    assert found.entries == [(2, "Orc", 1), (5, "Knight", 2)]


@pytest.mark.parametrize("header", ["Tradelist Count,Name", "Count,Name,Qty"])
def test_a_table_needs_one_count_column(header):
    message = 'the table needs exactly one "Count", "Quantity" or "Qty" column'
    assert read(f"{header}\n3,Orc") == ([], [(1, message)], [])


def test_a_table_needs_a_name_column():
    message = 'the table needs exactly one "Name", "Card" or "Card Name" column'
    assert read("Count,Set\n3,AB\n2,CD") == ([], [(1, message)], [])


def test_a_title_like_half_a_header_does_not_make_a_table():
    assert read("Name, rank and number\n2 Orc")[:2] == ([(2, "Orc", 2)], [])


@pytest.mark.parametrize("start", ["", "2 ", "Count,Name\n2,"])
def test_the_players_text_is_clipped_and_made_safe(start):
    [(_, message)] = read(start + "\x1b[2J" + "z" * 5000).problems
    assert message.isprintable()
    assert len(message) < 100


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not a text file"),
        (b"PK\x03\x04\x14\0\x06\0\x08\0\0\0", "not an xlsx workbook"),
        (random.Random(1).randbytes(4096), "not a text file"),
        (bytes(64), "not a text file"),
        (b"#" * (MAX_BYTES + 1), "4 MB"),
        (b"Orc\n" * 50_001, "50,000 lines"),
    ],
    ids=["png", "zip", "random", "zeros", "big", "long"],
)
def test_a_file_that_is_no_list_is_one_problem(data, cause):
    entries, [(line, message)], ignored = read_list(data, NAMES)
    assert (entries, line, ignored) == ([], None, [])
    assert cause in message


def test_a_file_at_the_limits_is_read():
    assert read(("Orc\n" + f"{'#':9999}\n" * 400)[:MAX_BYTES]) == ([(1, "Orc", 1)], [], [])
    assert len(read("Orc\n" * 50_000).entries) == 50_000


def test_the_last_problem_says_where_reading_stopped():
    problems = read("2 Treegaurd\n" * 5000).problems
    assert problems[:-1] == [(line, TREEGAURD) for line in range(1, 101)]
    assert problems[-1] == (
        101,
        "there are more than 100 problems, so the list was not read from this line on",
    )


def test_endless_headings_are_a_problem():
    [(line, message)] = read("Stuff:\n" * 5000).problems
    assert line == 201
    assert "more than 200 headings" in message


def test_a_table_without_a_header_is_told_so_and_its_first_row_is_no_title():
    found = read("Orc,3,Core set,in the red binder\nBerserker,2,Core set,")
    assert [(line, "needs a header" in text) for line, text in found.problems] == [
        (1, True),
        (2, True),
    ]


def test_a_stray_zero_does_not_make_a_list_utf_16():
    [(line, message)] = read_list(b"3 Orc\n\0" + b"2 Berserker\n" * 3 + b"\n", NAMES).problems[:1]
    assert (line, "not a text file" in message) == (None, True)
