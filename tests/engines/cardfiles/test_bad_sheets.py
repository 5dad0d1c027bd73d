"""A sheet that cannot be read names each row at fault, and the cause."""

from datetime import date

import pytest

from facedown.engines.cardsets.fields import BadCardSet
from facedown.engines.catalog import GAMES
from facedown.engines.wording import closest

from support.sheets import as_csv, read_file
from support.workbooks import workbook

HEADER = "name,type,colour,cost,attack,health,text"


def refusal(content, game="keeps", suffix=".csv"):
    with pytest.raises(BadCardSet) as refused:
        read_file(game, content, suffix)
    return str(refused.value)


def test_every_bad_row_is_reported_at_once_and_no_good_one():
    rows = [
        ["#version", 2],
        HEADER.split(","),
        ["Good", "tactic", "gold", 1, None, None, "Create a Broken token."],
        ["Typo", "tactic", "gold", 1, None, None, "Drwa a card."],
        ["Sum", "army", "gold", 1, "=1+1", 1],
        ["Dated", "army", "gold", 1, 1, date(2024, 3, 2)],
        ["Odd", "armie", "gold", 1, 1, 1],
        ["Dear", "army", "gold", "2Z", 1, 1],
        ["Weak", "army", "gold", 1, 1],
        ["Armed", "tactic", "gold", 1, 3, None, "Draw a card."],
        ["Blank", "tactic", "gold", 1],
        ["Greedy", "tactic", "gold", 1, None, None, "Draw 12 cards."],
        ["good", "army", "gold", 1, 1, 1],
        ["Broken", "token", "gold", None, "two", 1],
        [None, "army", "gold", 1, 1, 1],
    ]
    expected = [
        "13 things to put right:",
        "row 1, #version: this facedown reads only version 1.",
        'row 4, "Typo", text: reading stopped at "Drwa a card". Did you mean "draw"? Next could',
        'row 5, "Sum", attack: it is a formula.',
        'row 6, "Dated", health: it has become a date.',
        'row 7, "Odd", type: "armie" is not known here.',
        'row 8, "Dear", cost: "2Z" is not a cost.',
        'row 9, "Weak", health: it is missing.',
        'row 10, "Armed", attack: this type of card has none.',
        'row 11, "Blank", text: say in one ability what playing it does.',
        'row 12, "Greedy", text: the rules cannot play its number: it must be a whole number from',
        'row 13, "good", name: row 3 has the same.',
        'row 14, "Broken", attack: it must be a whole number from 0 to 99.',
        "row 15, name: it is missing.",
    ]
    lines = refusal(workbook(rows)).split("\n")
    assert [line[: len(start)] for line, start in zip(lines, expected, strict=True)] == expected


@pytest.mark.parametrize(
    ("sheet", "why"),
    [
        ("", "no row names the columns"),
        ("\0\1\2" * 9, "it is not a text file"),
        (HEADER, "it has no cards"),
        ("name,colour,cost\nA,gold,1", 'row 1: there is no "type" column.'),
        (HEADER.replace("text", "txet"), 'no "text" column. Is "txet" a misspelling of it?'),
        (f"{HEADER},deck: A,deck: a", 'the columns "deck: A" and "deck: a" mean the same'),
        (f"#deck,A\n#deck,a\n{HEADER}", "row 2, #deck: an earlier row has the same name."),
        pytest.param(f"[[card]]\nnumber = 0x{'f' * 5000}", "far too big", id="a huge number"),
        (f"{HEADER},color", 'the columns "colour" and "color" mean the same'),
        (f"#game,cities\n{HEADER}\nA,army,gold,1,1,1,", 'row 1, #game: this sheet is for "cities"'),
        (
            f"#nmae,Mine\n{HEADER}\nA,army,gold,1,1,1,",
            'row 1: no row is "nmae". Did you mean "name"',
        ),
        (f'{HEADER}\nA,army,gold,1,1,1,"Flying\nB,army,gold,1,1,1,', "row 2: it has a stray or"),
        (f"{HEADER}\nA,army,gold,1,1,1,Flying, Haste", 'row 2, "A": it has too many cells'),
        (f"{HEADER},flavour\nA,army,gold,1,1,1,Flying, Haste,", "it has too many cells"),
        (f"{HEADER}\nA,army,gold,1,1,1,#NAME?", "the spreadsheet made #NAME? of it"),
        (f"{HEADER}\nA,army,gold,1,1,1,2/2.", 'it disagrees with the card\'s own "attack"'),
        (f"{HEADER}\nTheir Shade,army,gold,1,1,1,", 'row 2, "Their Shade", name: "their shade" in'),
        (f"{HEADER},subtypes\nA,army,gold,1,1,1,,Enemy", 'row 2, "A", subtypes: '),
        (f"{HEADER},deck: D\nA,army,gold,1,1,1,,4", 'row 2, "A", deck "D": "4" is not a count.'),
        (f"{HEADER},deck: D\nA,army,gold,1,1,1,,3", 'deck "D": the deck has 3 cards, and needs 40'),
    ],
)
def test_a_fault_is_named_with_its_row(sheet, why):
    assert why in refusal(sheet)


def test_a_word_that_no_set_may_have_does_not_hide_the_other_faults():
    rows = "name,type,subtypes,cost,attack,defense,class\n"
    rows += "A,unit,Undead,1 gold,1,1,spy\nB,unit,,1 gold,1,1,"
    _, first, second = refusal(rows, "cities").split("\n")
    assert first.endswith('It is a class, so move it to "class".')
    assert second == 'row 3, "B", class: it is missing.'


def test_a_bad_muster_row_says_what_it_takes():
    columns = as_csv(
        [["name", "rank", "verse", "role", "weapon", "offense", "defense", "health", "power"]]
    )
    assert refusal(
        f"#squad,Pair,Medic\n#deck.company,A\n{columns}A,Hero,V,R,W,1,1,1,x", "muster"
    ) == (
        "3 things to put right:\n"
        'row 1, #squad: "Medic" must begin with one of "role:", "weapon:", "card:".\n'
        "row 2, #deck.company: it must follow a #deck row.\n"
        'row 4, "A", power: it must be a whole number from 0 to 9999.'
    )


def test_a_file_that_is_no_sheet_is_still_judged_as_toml():
    assert "it is not valid TOML" in refusal("name, and more", suffix=".txt")


def test_a_field_that_only_looks_like_another_gets_no_suggestion():
    reader = GAMES["keeps"].card_reader
    with pytest.raises(BadCardSet, match=r"no such field here\. The choices are"):
        reader.from_toml(
            reader.built_in_toml().replace(b"attack = 2", b"rarity = 1\nattack = 2", 1)
        )


@pytest.mark.parametrize(
    ("typed", "choice", "is_suggested"),
    [
        ("rarity", "ability", False),
        ("artist", "attack", False),
        ("haste", "waste disposal", False),
        ("notes", "tokens", False),
        ("abilty", "ability", True),
        ("flop", "flip", True),
        ("naem", "name", True),
        ("keyword", "keywords", True),
        ("bersekrer", "berserker", True),
    ],
)
def test_only_a_slip_is_near(typed, choice, is_suggested):
    assert closest(typed, [choice]) == (choice if is_suggested else None)
