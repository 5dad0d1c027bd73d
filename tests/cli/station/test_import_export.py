import csv
import io
import re
from pathlib import Path

import pytest

from facedown.engines.keeps.card_set import KeepsSet
from facedown.engines.muster.card_set import MusterSet

from support.workbooks import workbook

ODD = [
    "=SUM(A1)",
    "@Home",
    "+1",
    "-Minus",
    "'Tis",
    "3 Wharf Rat",
    "Unit #7",
    "A;=B",
    'Jo "Ace", Jr',
]
TAGS = ["=1+1", "two words", "12", "'quoted", "a;=b", "#x", "é漢", 'say"', "@a", "back\\"]


def with_cards(names):
    data = MusterSet.built_in().data
    return MusterSet(data | {"card": data["card"] + [data["card"][0] | {"name": n} for n in names]})


def owned(shell):
    return {card["name"]: card["owned"] for card in shell.data("search owned")}


@pytest.mark.parametrize("file", ["cards.csv", "cards.txt"])
def test_export_then_import_gives_the_same_data(open_shell, file):
    card_set = with_cards([*ODD, "Ilráhe"])
    first, second = open_shell(card_set), open_shell(card_set, home="other")
    first("search", "tag results with all", "starter", "own 9999 cutlass nan", "fav holystone")
    for name, tag in zip([*ODD, "ilrahe"], TAGS, strict=True):
        first(f"own {name}", f"tag {name} with {tag}, plain")
    first("search -owned rank:enlisted", "tag results with wanted", f"export {file}")
    second(f"import {file}", f"import {file}")
    assert second.stored() == first.stored()
    assert second.show("Unit #7")["tags"] == ["all", "plain", "é漢"]
    assert second.show("holystone")["favourite"]


def test_more_cards_that_are_only_tagged_than_the_list_reader_allows_problems(open_shell):
    first, second = open_shell(), open_shell(home="other")
    first("search", "tag results with wanted", "export all.csv")
    second("import all.csv")
    assert len(second.stored()) == 216
    assert second.stored() == first.stored()


def test_no_exported_cell_is_a_formula_however_a_spreadsheet_splits_it(open_shell):
    shell = open_shell(with_cards(ODD))
    for name, tag in zip(ODD, TAGS, strict=False):
        shell(f"tag {name} with {tag}")
    shell("export cards.csv")
    text = Path("cards.csv").read_text(encoding="utf-8-sig")
    for delimiter in ",;\t":
        cells = [cell for row in csv.reader(io.StringIO(text), delimiter=delimiter) for cell in row]
        assert [cell for cell in cells if re.match(r"\s*[-=+@]", cell)] == []


@pytest.mark.parametrize(
    "data",
    [
        b"Mine\r\n\r\n[Main]\r\n2x wharf  rat (FL) 12 *F*\r\nCrow\x92s Nest Kit\r\nWharf Rat (1)",
        "// mine\rx3 Wharf Rat # buy more\rCROW'S NEST KIT #12\r0 Kelp Witch".encode("utf-16"),
        b"sep=;\nMine\nTradelist Count;Card Name;Qty\n9;Wharf Rat;3\n;;\n9;Crow's Nest Kit;1\n",
        b"\xef\xbb\xbfName\tQuantity\nWharf Rat\t3\nCrow's Nest Kit\t1\nKelp Witch\t0.0\n",
    ],
)
def test_every_form_of_list_gives_the_same_cards(shell, data):
    Path("my list").write_bytes(data)
    shell("import my list")
    assert owned(shell) == {"Crow's Nest Kit": 1, "Wharf Rat": 3}
    assert shell.data("tags") == []


def test_an_import_sets_counts_and_keeps_the_rest_unless_it_is_more(shell):
    shell("own 5 wharf rat, kelp witch", "tag wharf rat old")
    Path("new.txt").write_text("2 Wharf Rat #Fast")
    assert "1 to fewer copies" in shell("import new.txt")
    assert owned(shell) == {"Wharf Rat": 2, "Kelp Witch": 1}
    assert shell.show("wharf rat")["tags"] == ["fast", "old"]
    shell("import more new.txt")
    assert owned(shell)["Wharf Rat"] == 4
    shell("undo", "undo")
    assert owned(shell)["Wharf Rat"] == 5


@pytest.mark.parametrize(
    ("head", "row"), [("# mine", "1 {}"), ("# mine", "{}"), ("Qty,Card", "1,{}")]
)
def test_an_import_with_bad_lines_lists_them_all_and_applies_none(shell, head, row):
    names = ["Wharf Rat" if n % 3 == 0 else f"Zz{n}" for n in range(400)]
    Path("bad").write_text("\n".join([head, *map(row.format, names)]))
    listed = re.findall(r'line (\d+): no card is called "(\w+)"', shell.refuses("import bad"))
    assert listed == [(str(n), name) for n, name in enumerate(names, 2) if name != "Wharf Rat"]


def test_bad_counts_tags_and_favourites_are_bad_lines(shell):
    rows = [
        "Count,Name,Tags,Favourite",
        "1,Wharf Rta,,",
        "1.5,Kelp Witch,,",
        "1,Reef Runner,,perhaps",
    ]
    rows += [f"1,Pearl Diver,{'x' * 41},", "9999,Wharf Rat,,", "1,Wharf Rat,,"]
    Path("bad.csv").write_text("\n".join(rows))
    refusal = shell.refuses("import bad.csv")
    assert re.findall(r"line (\d+)", refusal) == ["2", "3", "4", "5", "7"]
    assert 'Did you mean "Wharf Rat"?' in refusal


@pytest.mark.parametrize(
    ("data", "words"),
    [(b"", "lists no cards"), (b"\0\1\2" * 9, "not a text file"), (b"\n" * 50_002, "too long")],
    ids=["empty", "binary", "long"],
)
def test_what_is_no_list_is_refused(shell, data, words):
    Path("file").write_bytes(data)
    assert words in shell.refuses("import file")
    assert "Cannot read" in shell.refuses("import absent.txt")
    assert "not an ordinary file" in shell.refuses("import .")


def test_an_export_replaces_a_file_only_when_told_to(raiders):
    Path("mine.txt").write_text("notes")
    assert "would be replaced" in raiders.refuses("export mine.txt")
    assert Path("mine.txt").read_text() == "notes"
    raiders("export mine.txt --yes")
    assert "1\tBosun Tarrow\n" in Path("mine.txt").read_text()
    assert "own files" in raiders.refuses("export home/station.sqlite --yes")


def test_a_deck_goes_through_its_text_file_unchanged(open_shell, run):
    first, second = open_shell(), open_shell(home="other")
    first("new Big from grand alliance", "format 3", "save", "tag with a b, c", "fav")
    first("rename 2a to Wall: #1", "tag wall: #1 with x", "fav marines", "export deck to Big.txt")
    second("import deck Big.txt")
    assert second.stored() == first.stored()
    assert run("deck", "check", "muster", "Big.txt", "--format", "commander 3 hero")[0] == 0
    Path("Big.txt").write_text(Path("Big.txt").read_text().replace("Riot Clone", "Riot Clown"))
    assert second.refuses("import deck Big.txt").count('Did you mean "Riot Clone"') == 3


def test_platoons_go_through_a_file_with_no_deck(raiders, open_shell):
    raiders("close", "new platoon Odd (Lot)", "add wharf rat", "purpose scouts", "tag with a, b c")
    raiders("export platoons all.txt", "export odd to one.txt", "export mine to deck.txt")
    other = open_shell(home="other")
    assert "Imported 1 platoon: Odd (Lot)" in other("starter", "import platoon one.txt")
    other("import platoons all.txt", "import platoons deck.txt")
    assert other.data("platoons") == [each | {"decks": 0} for each in raiders.data("platoons")]
    assert "`import platoons all.txt`" in other.refuses("import all.txt")
    Path("bad.txt").write_text("Platoon: New\nWharf Rat\nKelp Wich")
    assert "line 3: no card" in other.refuses("import platoons bad.txt")


def test_a_name_after_export_is_not_taken_for_the_collections_file(raiders):
    assert raiders("export mine").startswith("Muster deck, version 1 Deck: Mine")
    assert raiders("export 1a").startswith("Muster platoons, version 1 Platoon: Boarders")
    assert "Did you mean" in raiders.refuses("export platoon boarderz")
    assert 'is called "nobody"' in raiders.refuses("export nobody to out.txt")
    raiders("disown kelp witch --yes", "export missing to buy.csv")
    assert "Imported 1 card" in raiders("import more buy.csv")
    assert raiders.show()["status"] == "Deck"
    assert {path.name for path in Path().iterdir()} == {"home", "buy.csv"}


@pytest.mark.parametrize(
    ("card_set", "starter"), [(MusterSet, "brine raiders"), (KeepsSet, "warhost")]
)
def test_a_deck_keeps_its_name_in_its_file_unless_that_is_taken(open_shell, card_set, starter):
    first, second = (open_shell(card_set.built_in(), home) for home in ("home", "other"))
    first(f"new Plan: B from {starter}", "export deck to out.txt")
    second("import deck out.txt", "import deck out.txt")
    assert second.names("decks") == ["out", "Plan: B"]


def test_a_spreadsheet_may_write_its_marks_as_people_do(shell):
    Path("a.csv").write_text(
        "Card,Qty,Tags,Fav\nWharf Rat,1,#fast #Cheap,★\nKelp Witch,,,", "utf-8"
    )
    assert 'line 3: "Kelp Witch" has no count. Put 0 for none' in shell.refuses("import a.csv")
    Path("a.csv").write_text(Path("a.csv").read_text("utf-8").replace(",,,", ",0,,"), "utf-8")
    shell("import a.csv")
    rat = shell.show("wharf rat")
    assert (rat["tags"], rat["favourite"]) == (["cheap", "fast"], True)
    assert "ends in .txt or .csv" in shell.refuses("export a.xlsx")


def test_a_tag_is_refused_that_would_make_its_export_unreadable(shell):
    assert "could not be read" in shell.refuses("tag Wharf Rat with caf\ufffd")


def test_a_collection_is_imported_from_a_workbook(shell, tmp_path):
    name = shell.station.card_set.names[0]
    rows = [["Count", "Name", "Favourite", "Tags"], [3, name, "yes", "fast, cheap"]]
    (tmp_path / "mine.xlsx").write_bytes(workbook(rows))
    assert "Imported 1 card" in shell("import mine.xlsx")
    card = shell.show(name)
    assert (card["owned"], card["favourite"], card["tags"]) == (3, True, ["cheap", "fast"])
