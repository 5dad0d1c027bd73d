"""Sheets of cards, and the texts in them, at and past each limit."""

from limits.capped import case, refusal

from facedown.engines.cardsets.fields import BadCardSet

from support.sheets import read_file
from support.workbooks import with_part, with_rows, workbook

HEADER = "name,type,colour,cost,attack,health,text,flavour\n"


def one_card(text, flavour=""):
    return read_file("keeps", f'{HEADER}A,army,gold,1,1,1,"{text}",{flavour}')


def why(content):
    return refusal(BadCardSet, read_file, "keeps", content)


@case("engines.cardtext.reader.MAX_TEXT")
def a_cards_text(most):
    one_card("Flying".ljust(most - 1) + ".")
    assert f"over {most} characters" in refusal(BadCardSet, one_card, "Flying".ljust(most) + ".")
    # Each of these has many readings, or nests deeply, and then fails.
    for start, part in (("", "Flying\n"), ("Destroy ", "gold "), ("", "1 "), ("", "("), ("", "a ")):
        text = (start + part * most)[: most - 4] + " zap"
        assert "reading stopped" in refusal(BadCardSet, one_card, text)
    many = (
        "When this dies" + " or dies" * (most // 20) + ", " + "draw 1, " * (most // 20) + "draw 1"
    )
    assert "limit is 8" in refusal(BadCardSet, one_card, many)


@case("engines.cardfiles.drafts.MAX_PRINTING")
def a_cards_flavour(most):
    one_card("", "x" * most)
    assert f"up to {most} characters" in refusal(BadCardSet, one_card, "", "x" * (most + 1))


@case()
def a_sheet_of_any_size():
    assert "the limit is 2,048" in why(HEADER + "A,army,gold,1,1,1,Zap,\n" * 40_000)
    assert "50,000 lines" in why(HEADER + "\n" * 10**6)
    assert "100 columns" in why(HEADER.strip() + ",x" * 10**5)
    assert "no row names the columns" in why("," * 2_000_000)
    assert "too big once unpacked" in why(with_part(workbook([]), "xl/more.xml", b" " * 20_000_001))
    cell = f'<row><c t="inlineStr"><is><t>{"x" * 30_000}</t></is></c></row>'
    assert "no row names the columns" in why(with_rows(cell * 100))
    names = (f'<c t="inlineStr"><is><t>{name}</t></is></c>' for name in HEADER.strip().split(","))
    assert "its text is over" in why(with_rows(f"<row>{''.join(names)}</row>{cell * 100}"))
