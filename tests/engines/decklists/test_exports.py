"""What chats, other programs and spreadsheets make of a deck gives that same deck."""

from datetime import date

import pytest

from facedown.cli.station.collection_file import read_collection
from facedown.engines.catalog import GAMES

from support.workbooks import with_part, with_rows, workbook

CARDS = GAMES["soldiers"].card_reader.built_in()
DECK = dict(CARDS.decks["Vanguard"].counts)


def each(form):
    return "".join(form.format(n=n, name=name) + "\n" for name, n in DECK.items())


COCKATRICE = '<cockatrice_deck><zone name="main">\n' + each('<card number="{n}" name="{name}"/>')
OCTGN = '<deck><section name="Main">\n' + each('<card qty="{n}" id="7">{name}</card>')
MTGO = '<?xml version="1.0" encoding="utf-16"?>\n<Deck>\n' + each(
    '<Cards CatID="1" Quantity="{n}" Sideboard="false" Name="{name}" />'
)
ROWS = [[n, name] for name, n in DECK.items()]
EXPORTS = {
    "dashes": "## Main\n" + each("- {n} {name}"),
    "stars": "**Main**\n" + each("* {n}x {name}") + "---\n",
    "bullets": each("\u2022 {name} x{n}"),
    "checklist": each("- [x] {n} **{name}**"),
    "quoted": each("> {n} [[{name}]]"),
    "fenced": "```text\n" + each("{n} {name}") + "```\n",
    "markdown table": "| Qty | Card |\n|---:|---|\n" + each("| {n} | {name} |"),
    "forge": "[metadata]\nName=Red\nDeck Type=constructed\n[Main]\n" + each("{n} {name}|AAA|1"),
    "forge foils": each("{n} {name}+|AAA") + "[Sideboard]\n",
    "xmage": "NAME:Red\n" + each("{n} [AAA:12] {name}") + "LAYOUT MAIN:(1,1)(NONE,false,50)\n",
    "workstation": "// Deck file\n" + each("    {n} [AAA] {name}"),
    "workstation without sets": each("{n} [] {name}"),
    "archidekt": each("{n}x {name} (aaa) 1 [Front Line,Cheap]"),
    "archidekt labels": each("{n}x {name} (aaa) 1 *F* [Front{{top}}] ^Have,#37d67a^"),
    "arena": "About\nName Red 2\n\nDeck\n" + each("{n} {name} (AAA) 3"),
    "cockatrice": COCKATRICE + '</zone><zone name="side"/></cockatrice_deck>',
    "octgn": OCTGN + "</section></deck>",
    "xml on one line": "\n" + OCTGN.replace("\n", " " * 700) + "</section></deck>",
    "mtgo": MTGO + "</Deck>",
    "mtgo in utf-16": (MTGO + "</Deck>").encode("utf-16"),
    "shop": "title,edition,foil,quantity\n" + each("{name},AAA,0,{n}"),
    "title beside name": "title,name,amount,count\n" + each("Sir,{name},9,{n}"),
    "none sideboarded": "Card Name,Quantity,Sideboarded\n" + each("{name},{n},No"),
    "xlsx": workbook([["Red, rush"], [], ["Qty", "Name", "Worth"], *([*r, "=1+1"] for r in ROWS)]),
    "xlsx without a header": workbook(ROWS),
    "xlsx in one column": workbook([[f"{n} {name}"] for n, name in ROWS]),
    "xlsx with decimals": workbook([["Name", "Count"], *([name, n * 1.0] for n, name in ROWS)]),
    "xlsx after an empty sheet": workbook([], Deck=ROWS),
}


def as_bytes(text):
    return text if isinstance(text, bytes) else text.encode()


def problems(text):
    return [tuple(problem) for problem in CARDS.check_list(as_bytes(text)).problems]


@pytest.mark.parametrize("form", EXPORTS)
def test_an_export_gives_the_deck_and_the_collection(form):
    checked = CARDS.check_list(as_bytes(EXPORTS[form]))
    assert (checked.problems, checked.counts) == ([], DECK)
    owned = read_collection(as_bytes(EXPORTS[form]), CARDS.names)
    assert owned.problems == []
    assert {name: entry.owned for name, entry in owned.cards.items()} == DECK


@pytest.mark.parametrize(
    "text",
    [
        "Name,Qty,Sideboarded\n" + each("{name},{n},No") + "Raider,1,Yes",
        COCKATRICE + '</zone><zone name="side"><card name="Raider"/></zone></cockatrice_deck>',
        OCTGN + '</section><section name="Sideboard"><card qty="1">Raider</card></section></deck>',
        MTGO + '<Cards Quantity="1" Sideboard="true" Name="Raider"/></Deck>',
        each("{n} {name}") + "1x Raider (aaa) 1 [Maybeboard{noDeck},Cheap]",
        each("- {n} {name}") + "**Sideboard**\n- 1 Raider",
    ],
    ids=["column", "cockatrice", "octgn", "mtgo", "archidekt", "markdown"],
)
def test_a_sideboard_never_joins_the_deck(text):
    [(_, message)] = problems(text)
    assert "not part of the list" in message


def test_too_many_cards_after_a_blank_line_may_be_a_sideboard():
    spare = next(name for name in CARDS.names if name not in DECK)
    assert problems(each("{n} {name}") + f"\n2 {spare}\n\n") == [
        (18, "the cards after this blank line may be a sideboard. If so, delete them."),
        (None, "the deck has 42 cards, and needs exactly 40."),
    ]
    assert len(problems(f"2 {spare}\n\n" + each("{n} {name}"))) == 1


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ('<!DOCTYPE deck [<!ENTITY a "Raider">]><deck><card>&a;</card></deck>', 1, "document type"),
        ('<?xml version="1.0"?>\n<!DOCTYPE deck SYSTEM "x.dtd">\n<deck/>', 2, "document type"),
        ("\n<deck>\n<card>&a;</card></deck>", 3, "bad XML: undefined entity"),
        (OCTGN, 18, "bad XML"),
        ('<deck>\n<card qty="3">Raidr</card></deck>', 2, 'Did you mean "Raider"?'),
        ('<deck><card qty="-3">Raider</card></deck>', 1, "must be a whole number"),
        ('<deck><card qty="3"/></deck>', 1, "no name"),
        ("Main\n- 3 Raidr", 2, 'no card is called "Raidr". Did you mean "Raider"?'),
        ("-3 Raider", 1, "must be a whole number"),
        ("Main\nRaider [2 foil]", 2, "no card is called"),
        (workbook([["Qty", "Name"], [], ["=1+2", "Raider"]]), 3, '"=1+2" is a formula'),
        (workbook([["Qty", "Name"], [3, "=A1"]]), 2, '"=A1" is a formula'),
        (workbook([["Qty", "Name"], [date(2020, 1, 2), "Raider"]]), 2, "has become a date"),
        (workbook([]), None, "workbook is empty"),
        (workbook(ROWS)[:900], None, "damaged"),
        (with_part(workbook(ROWS), "xl/workbook.xml", "<"), None, "damaged"),
        (with_rows("", '<!DOCTYPE w [<!ENTITY a "a">]>'), None, "damaged"),
        (b"\xd0\xcf\x11\xe0" + bytes(600), None, "xls workbook, or has a password"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "",
)
def test_what_cannot_be_read_is_named(text, line, cause):
    assert problems(text)[0][0] == line
    assert cause in problems(text)[0][1]


@pytest.mark.parametrize(
    ("above", "below"),
    [
        ([["Deck"], []], []),
        ([["Qty", "Card"]], [["=SUM(A2:A30)", "Total"]]),
        ([["Qty", "Card"]], [["```"]]),
    ],
)
def test_a_workbook_may_have_a_title_above_its_cards_or_a_total_below(above, below):
    checked = CARDS.check_list(workbook([*above, *([n, name] for name, n in DECK.items()), *below]))
    assert (checked.counts, checked.problems) == (DECK, [])


def test_a_second_sheet_is_not_dropped_silently():
    checked = CARDS.check_list(workbook(ROWS, Spares=[[1, "Raider"]]))
    assert checked.counts == DECK
    assert [each.message for each in checked.ignored] == [
        'read only the tab "Sheet", and not "Spares"'
    ]
