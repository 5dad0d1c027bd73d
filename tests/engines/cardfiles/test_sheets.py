"""A sheet gives the same set however it was saved, and says what it left out."""

import csv
import io
import tomllib
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from facedown.engines.cardfiles.export import example_sheet, write_sheet
from facedown.engines.cardsets.fields import BadCardSet
from facedown.engines.catalog import GAMES
from facedown.protocol.encoding import pack

from support.sheets import as_csv, read_file, set_of, text_of
from support.workbooks import workbook

KEEPS, SOLDIERS, CITIES, MUSTER = (
    GAMES[name].card_reader for name in ("keeps", "soldiers", "cities", "muster")
)
HEADER = ["name", "type", "colour", "cost", "attack", "health", "text"]
HAWK = ["Fire Hawk", "army", "weapons", "1WW", 2, 2, "Flying. When this arrives, draw a card."]
HAWK_PRINTS = "Cost 1WW. 2/2. Flying. When this arrives: draw 1 card."
# A whole set that is quick to read: three Keeps, and a deck of fourteen armies.
SMALL = [
    [*HEADER, "deck: Mine"],
    [*HAWK, 3],
    *([f"Éclair {n}", "army", "gold", 2, 2, n, "", 3] for n in range(1, 14)),
    *([f"Fort {n}", "keep", "gold", 1, "", "", "", 1] for n in range(3)),
]
FORMS = {
    "a workbook": workbook(SMALL),
    "semicolons in Windows-1252": as_csv(SMALL, delimiter=";").encode("cp1252"),
    "tabs in UTF-16": as_csv(SMALL, delimiter="\t").encode("utf-16"),
    "a stated separator": "sep=:\r" + as_csv(SMALL, delimiter=":", lineterminator="\r"),
    "a title, comments and empty rows": "\ufeffMy cards,,\n,,\n# a note\n"
    + as_csv([*SMALL[:3], [], ["", ""], ["// more"], SMALL[0], *SMALL[3:]]),
    "columns in another order": as_csv([row[::-1] for row in SMALL]),
    "other labels": as_csv(
        [["Card Name", "TYPE", "Color", "Mana_cost", "ATK", "Defense", "Rules text", "Deck:Mine"]]
    )
    + as_csv(SMALL[1:]),
    "padding": as_csv([["", *(f" {cell} " for cell in row), "", ""] for row in SMALL]),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_of_a_table_is_the_same_set(form):
    found = read_file("keeps", FORMS[form], suffix="")
    assert (found.data, found.warnings) == (read_file("keeps", as_csv(SMALL)).data, [])
    assert text_of(KEEPS(found.data), "Fire Hawk") == HAWK_PRINTS


@pytest.mark.parametrize("delimiter", ",;")
def test_a_row_for_the_whole_set_may_be_typed_by_hand(delimiter):
    above = "#name: Ours\n# name, type and so on\n#deck,Mine,Quick, and cheap.\n"
    mine = set_of("keeps", above + as_csv(SMALL, delimiter=delimiter))
    assert (mine.name, mine.decks["Mine"].about) == ("Ours", "Quick, and cheap.")


def with_row(**cells):
    header = [*SMALL[0], *(key for key in cells if key not in HEADER)]
    row = dict(zip(HEADER, HAWK, strict=True)) | {"name": "New"} | cells
    return as_csv([header, *SMALL[1:], [row.get(key, "") for key in header]])


@pytest.mark.parametrize(
    ("cells", "prints"),
    [
        ({"cost": "{1}{w}{w}"}, HAWK_PRINTS),
        ({"cost": "2 Weapons + 1"}, HAWK_PRINTS),
        ({"cost": "'1WW", "attack": "2.0", "colour": "Red"}, HAWK_PRINTS),
        ({"type": "\uff41rmy.", "health": "2.00E+00"}, HAWK_PRINTS),
        ({"type": "Army \u2014 Weapons", "colour": ""}, HAWK_PRINTS),
        ({"cost": "", "attack": "-", "health": "", "text": HAWK_PRINTS}, HAWK_PRINTS),
        ({"keywords": "Flying", "text": "When this arrives,\ndraw a card"}, HAWK_PRINTS),
        ({"cost": "free", "type": "Army - Elf", "text": ""}, "Cost 0. 2/2. Subtype: Elf."),
        ({"type": "Keep", "attack": 0, "health": 15, "text": ""}, "Cost 1WW."),
    ],
)
def test_a_cell_may_be_written_as_the_card_prints_it(cells, prints):
    assert text_of(set_of("keeps", with_row(**cells)), "New") == prints


def test_what_is_left_out_gets_a_note_and_only_a_real_slip_gets_a_suggestion():
    header = [*SMALL[0], "Price", "artsit", "Qty"]
    rows = [header, ["Armies"], *SMALL[1:], ["Total", *[""] * 6, "=SUM(H2:H19)"]]
    assert read_file("keeps", workbook([["Read me"]], Cards=rows, Notes=[["x"]])).warnings == [
        'The tab "Sheet" is ignored: no row names the columns of cards.',
        'The column "Price" is ignored.',
        'The column "artsit" is ignored. Did you mean "artist"?',
        'The column "Qty" is ignored. For a deck\'s counts, name it "deck: NAME".',
        'The tab "Notes" is ignored: no row names the columns of cards.',
        'Row 2, "Armies", is taken as a heading or a sum.',
        'Row 20, "Total", is taken as a heading or a sum.',
    ]


def test_cards_may_be_spread_over_tabs_with_columns_of_their_own():
    armies = [
        ["name", "type", "colour", "cost", "attack", "health"],
        ["Imp", "army", "gold", 1, 1, 1],
    ]
    tactics = [["Text", "Card", "Type", "Color", "Cost", "Owned"]]
    tactics.append(["Draw a card.", "Plot", "tactic", "gold", 1, 2])
    found = read_file(
        "keeps", workbook(armies, Tactics=tactics, Wanted=[["name", "type"], ["Elf"]])
    )
    assert found.typed == ["Imp", "Plot"]
    assert found.warnings == [
        'The column "Owned" of "Tactics" is ignored.',
        'The tab "Wanted" is ignored: row 1 of "Wanted": there is no "colour" column.',
    ]
    with pytest.raises(BadCardSet) as refused:
        read_file("keeps", workbook(armies, Again=armies))
    assert str(refused.value).startswith('row 2 of "Again", "Imp", name: row 2 of "Sheet" has the')


def test_attack_and_health_may_share_a_column_as_on_the_card():
    rows = [["Name", "Type", "Colour", "Cost", "Attack / Defense", "Says"]]
    sheet = as_csv([*rows, ["Imp", "army", "gold", "1", "2 / 3", "Flying"]])
    assert text_of(set_of("keeps", sheet), "Imp") == "Cost 1. 2/3."
    assert read_file("keeps", sheet).warnings == [
        'The column "Says" is ignored. If it has what the cards say, name it "text".'
    ]


def test_a_deck_may_be_spread_over_tabs():
    header, *cards = csv.reader(io.StringIO(example_sheet("keeps").decode().split("\n", 2)[2]))
    tabs = workbook([header, *cards[:9]], More=[[*header[:-1], "DECK: warband"], *cards[9:]])
    whole = set_of("keeps", example_sheet("keeps")).decks["Warband"].counts
    assert [deck.counts for deck in set_of("keeps", tabs).decks.values()] == [whole]


def test_brackets_that_were_skipped_are_named_unless_they_explain_a_keyword():
    text = "Flying (It flies.) When this dies, draw a card (from the top)."
    assert read_file("keeps", with_row(text=text)).warnings == [
        f'Row {len(SMALL) + 1}, "New", text: "(from the top)" is skipped as a reminder.'
    ]


def test_a_cards_printing_stays_out_of_the_set():
    printing = {
        "rarity": "rare",
        "flavour": "It burns.",
        "set": "One",
        "number": "7",
        "artist": "Jo",
    }
    found = read_file("keeps", with_row(**printing))
    assert (found.printings, found.data) == ({"New": printing}, read_file("keeps", with_row()).data)


@pytest.mark.slow
@settings(max_examples=15, derandomize=True, database=None, deadline=None)
@given(st.text("=+-@'\";, 1/aé", min_size=1, max_size=8).map(lambda t: " ".join(f"{t}z".split())))
def test_exported_text_is_never_a_formula_and_reads_back(text):
    data = read_file("keeps", as_csv(SMALL)).data
    data["card"].append(data["card"][1] | {"name": text})
    sheet = write_sheet(KEEPS(data | {"name": text}), {text: {"flavour": text}})
    for delimiter in ",;":
        rows = csv.reader(io.StringIO(sheet.decode("utf-8-sig")), delimiter=delimiter)
        assert not [cell for row in rows for cell in row if cell.strip()[:1] in (*"=+-@",)]
    found = read_file("keeps", sheet)
    assert (found.data["name"], found.printings) == (text, {text: {"flavour": text}})


def test_a_sheet_with_no_deck_adds_to_the_built_in_set_and_offers_its_cards_first():
    rows = [HEADER, HAWK, ["berserker", *HAWK[1:]], ["Hall", "keep", "weapons", "W", "", "", ""]]
    mine, built_in = set_of("keeps", as_csv(rows)), KEEPS.built_in()
    assert mine.names == [
        *(n.replace("Berserker", "berserker") for n in built_in.names),
        "Fire Hawk",
        "Hall",
    ]
    assert text_of(mine, "berserker") == HAWK_PRINTS
    assert (mine.name, mine.rules_version) == (built_in.name, 1)
    assert list(mine.decks) == ["My cards", *built_in.decks]
    counts = mine.decks["My cards"].counts
    assert (counts["Fire Hawk"], counts["Hall"]) == (3, 1)
    colours = {face.name: face.extra["colour"] for face in mine.faces()}
    assert Counter(map(colours.get, Counter(counts).elements())).most_common(1)[0][0] == "Weapons"


@pytest.mark.parametrize("game", ["soldiers", "keeps", "cities"])
@pytest.mark.slow
def test_an_example_without_its_deck_still_puts_every_card_in_one(game):
    rows = [row[:-1] for row in csv.reader(io.StringIO(example_sheet(game).decode()))][2:]
    mine = set_of(game, as_csv(rows))
    new = {*mine.names} - {*GAMES[game].card_reader.built_in().names}
    made = [deck.counts for name, deck in mine.decks.items() if name.startswith("My cards")]
    assert (len(new) > 15, new.difference(*made), len(made) <= 3) == (True, set(), True)


def test_a_starter_that_a_replaced_card_makes_illegal_is_left_out():
    found = read_file("keeps", as_csv([HEADER, ["Armoury", *HAWK[1:]]]))
    (warning,) = found.warnings
    assert "this starter is left out" in warning
    assert len(found.data["deck"]) == len(KEEPS.built_in().decks) - 1


def test_the_sets_words_come_from_its_cards_unless_a_row_declares_them():
    rows = "name,type,color,rank\nImp,Soldier,Purple,3\nElf,soldier,colourless,3\n"
    assert set_of("soldiers", rows).colours == [*SOLDIERS.built_in().colours, "purple"]
    with pytest.raises(BadCardSet, match='row 3, "Imp", colour: "purple" is not known'):
        read_file("soldiers", f"#colours,pink\n{rows}")
    with pytest.raises(BadCardSet, match=r'"gren" is new\. Did you mean "green"'):
        read_file("soldiers", rows.replace("Purple", "gren"))


def test_cities_takes_a_cost_in_words_or_in_columns():
    rows = "name,type,army,cost,gold,attack,defense,class\n"
    rows += "A,unit,Independent,1G 2B,,1,2,Knight Officer\nB,unit,Atlantis,,3,1,2,diver/wizard\n"
    mine = set_of("cities", rows)
    assert text_of(mine, "A") == "Costs 1 gold and 2 blood. 1/2 knight officer."
    assert text_of(mine, "B") == "Costs 3 gold. 1/2 diver wizard."
    assert mine.decks["My cards"].counts["B"] == 3


def test_a_muster_deck_in_a_column_is_put_in_ranks():
    ranks = ["Commander", *["Leader"] * 3, *["Enlisted"] * 23]
    rows = [["name", "rank", "verse", "role", "weapon", "offense", "defense", "health", "power"]]
    rows += [[f"Card {n}", rank, "V", "R", "W", 1, 1, 1, 1, 1] for n, rank in enumerate(ranks)]
    rows[0].append("deck: All")
    mine = set_of("muster", as_csv(rows))
    (company,) = mine.starters["All"].companies
    assert (company.commander, company.platoons[2].leader) == ("Card 0", "Card 3")
    assert mine.starters["All"].irregulars.enlisted == ("Card 25", "Card 26")
    assert list(mine.offered) == ["All"]


@pytest.mark.parametrize("reader", [KEEPS, SOLDIERS, CITIES, MUSTER])
def test_a_toml_set_with_no_text_packs_to_the_bytes_that_it_always_did(reader):
    toml = reader.built_in_toml()
    assert pack(read_file(reader.game, toml, "").data) == pack(tomllib.loads(toml.decode()))


def test_a_toml_card_may_have_a_text_and_a_printing():
    card = (
        b'[[card]]\nname = "Hawk"\ntype = "army"\ncolour = "gold"\nrarity = "rare"\ntext = "%s"\n'
    )
    toml = KEEPS.built_in_toml() + card % HAWK_PRINTS.encode()
    found = read_file("keeps", toml, ".toml")
    assert text_of(KEEPS(found.data), "Hawk") == HAWK_PRINTS
    assert (found.typed, found.printings) == (["Hawk"], {"Hawk": {"rarity": "rare"}})
    with pytest.raises(BadCardSet, match='card "Hawk", field "text": reading stopped at "Zap"'):
        read_file("keeps", KEEPS.built_in_toml() + card % b"Zap.", ".toml")
