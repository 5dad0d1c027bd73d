"""Deck lists and settings, at and past each limit."""

from dataclasses import replace
from io import BytesIO
from zipfile import ZipFile

from limits.capped import case, facedown
from tools.fuzz.playing import table_at

from facedown.engines.catalog import GAMES
from facedown.engines.muster.submission import as_move, from_move
from facedown.p2p.storage.home import Home

from support.workbooks import with_part, with_rows, workbook

# Every game but Muster reads its lists with the same code.
KEEPS, MUSTER = BOTH = [GAMES[name].card_reader.built_in() for name in ("keeps", "muster")]


def problems(cards, text):
    data = text if isinstance(text, bytes) else text.encode()
    return " ".join(each.message for each in cards.check_list(data).problems)


def starter(cards):
    return cards.list_text(next(iter(cards.decks)))


def holds(most, cards, text, complaint):
    """`text(count)` is a list with that many. Only one past the limit gets the complaint."""
    assert complaint not in problems(cards, text(most))
    assert complaint in problems(cards, text(most + 1))


@case("engines.decklists.results.MAX_BYTES")
def a_file(most):
    for cards in BOTH:
        text = starter(cards) + f"{'#':9999}\n" * (most // 9999)
        holds(most, cards, lambda size, t=text: t[:size], f"the limit is {most // 10**6} MB")
        assert problems(cards, "1 " * (most // 2))
        code, said = facedown("deck", "check", cards.game, "/dev/zero")
        assert (code, "too big" in said) == (1, True)


@case("engines.file_text.MAX_LINES")
def its_lines(most):
    for cards in BOTH:
        holds(most, cards, lambda count: "\n" * count, f"the limit is {most:,} lines")
        assert "too long" in problems(cards, "\n" * 80 * most)
    assert "unclosed quote" in problems(KEEPS, 'count,name\n"' + "x\n" * (most - 2))


@case("engines.decklists.reader.MAX_LINE_LENGTH")
def one_line(most):
    for cards in BOTH:
        holds(most, cards, lambda length: "#\n" + "#".ljust(length), "line 2 is too long")
        for piece in ("ab,", ",", "\ufdfa"):  # which is 18 letters, once it is folded
            assert "is too long" in problems(cards, piece * 10**6 + "x")


@case("engines.workbook.MAX_UNPACKED")
def a_workbook_unpacked(most):
    plain = workbook([[1, KEEPS.names[0]]])
    room = most - sum(part.file_size for part in ZipFile(BytesIO(plain)).infolist())
    holds(most, KEEPS, lambda n: with_part(plain, "pad", bytes(room + n - most)), "once unpacked")


@case("engines.workbook.MAX_TABS")
def its_tabs(most):
    def book(tabs):
        return workbook([["Deck"]], **{f"Tab {number}": [] for number in range(1, tabs)})

    holds(most, KEEPS, book, "too many tabs")


@case("engines.workbook.MAX_CELLS")
def its_cells(most):
    def sheet(cells):
        rows, rest = divmod(cells, 10_000)
        ends = ["NTP"] * rows + ["A"] * rest  # NTP is column 10,000
        return with_rows("".join(f'<row><c r="{end}{n}"/></row>' for n, end in enumerate(ends, 1)))

    holds(most, KEEPS, sheet, f"{most:,} cells")
    assert f"{most:,} cells" in problems(KEEPS, with_rows('<row r="999999999999"/>'))


@case("engines.decklists.spreadsheets.MAX_COLUMNS")
def columns(most):
    for cards in BOTH:
        row = f"\n1,{cards.names[0]}"
        holds(most, cards, lambda n, r=row: f"count,name{',x' * (n - 2)}{r}", f"{most} columns")
        assert "columns" not in problems(cards, f"count,name{',' * 9000}{row}")


@case("engines.decklists.spreadsheets.MAX_ROW_LINES")
def a_cell_of_many_lines(most):
    def table(lines):
        return "count,name,note\n" + (f'1,{KEEPS.names[0]},"' + "\n" * (lines - 1) + '"\n') * 2

    holds(most, KEEPS, table, "a cell far too long")


@case("engines.decklists.forms.MAX_COUNT")
def a_count(most):
    holds(most, KEEPS, lambda count: f"{count} {KEEPS.names[0]}", f"from 1 to {most}")


@case("engines.decklists.forms._MAX_NOTES")
def notes_after_a_name(most):
    holds(most, KEEPS, lambda count: f"{KEEPS.names[0]}{' (a)' * count} x1", "no card is called")


@case("engines.decklists.results.MAX_PROBLEMS")
def bad_lines(most):
    for cards in BOTH:
        holds(most, cards, lambda count: "1 ?\n" * count, f"more than {most} problems")
    near = "".join(f"1 {KEEPS.names[0]}{number} (a) (b) # c\n" for number in range(20 * most))
    assert f"more than {most} problems" in problems(KEEPS, near)


@case("engines.decklists.results.MAX_IGNORED")
def titles_and_headings(most):
    holds(most, KEEPS, lambda count: "Armies:\n" * count, f"more than {most} headings")


@case("engines.muster.deck_file.reader.MAX_CARDS")
def cards_in_a_muster_file(most):
    holds(most, MUSTER, lambda count: f"Irregulars:\n{count} Oarmaster Brack", f"{most} cards.")


@case("engines.muster.deck_file.reader.MAX_HEADINGS")
def headings_in_a_muster_file(most):
    holds(most, MUSTER, lambda count: "Company:\n" * count, f"may have {most} headings")


@case("engines.muster.groups.MAX_GROUP_NAME")
def a_groups_name(most):
    holds(most, MUSTER, lambda length: f"Company: {'x' * length}", f"may have {most} characters")


@case("engines.muster.submission.MAX_PARTS")
def a_sealed_muster_deck(most):
    decision = table_at(GAMES["muster"], 0).decision()
    deck, power = from_move(move := decision.moves[0])[0], 0

    def objection(parts):
        padded = (*deck.vanguard, *["x"] * (parts - len(move)))
        return decision.question.objection((as_move(replace(deck, vanguard=padded), power),))

    assert "the deck fails" in objection(most)
    assert objection(most + 1) == objection(90_000) == "the choice is not a deck"


@case("cli.settings.MAX_SETTINGS")
def the_settings(most):
    def read(data):
        path.write_bytes(data)
        return facedown("settings")

    path = Home.default().folder() / "settings.toml"
    assert read(b" " * most)[0] == 0
    assert f"is over {most} bytes" in read(b" " * (most + 1))[1]
    assert "words with dots" in read(b"a." * 16_000 + b"a = 1")[1]
    path.unlink()
    path.symlink_to("/dev/zero")
    assert f"is over {most} bytes" in facedown("settings")[1]
