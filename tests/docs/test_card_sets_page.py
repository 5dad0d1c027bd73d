"""Every sentence and sheet on docs/reference/card-sets.md reads as the page says."""

import re
from contextlib import suppress

import pytest

from facedown.engines.cardfiles.layouts import LAYOUTS
from facedown.engines.cardfiles.set_rows import keys_of
from facedown.engines.cardsets.fields import BadCardSet
from facedown.engines.cardtext.words import UnreadableText

from support.card_sets_page import PAGE, SECTIONS
from support.sheets import TYPES, as_csv, card_saying, read_file, set_of


def tables_in(text):
    for table in re.findall(r"(?m)(?:^\|.*\n)+", text):
        header, _, *rows = ([c.strip() for c in row.split("|")[1:-1]] for row in table.splitlines())
        yield header, rows


def sentences():
    """Each with its game, and the timings or verbs that its row is about."""
    for heading, section in SECTIONS.items():
        for header, rows in tables_in(section):
            for row in rows if header[-1] == "In text" else ():
                game = row[1] if header[1] == "Game" else heading
                for text in re.findall("`(.+?)`", row[-1]):
                    yield game.lower(), text, {*re.findall("`(.+?)`", row[0])}


@pytest.mark.slow
def test_every_listed_sentence_is_a_card_with_that_timing_or_verb():
    listed, unread = [*sentences()], []
    for game, text, words in listed:
        abilities = []
        for kind in TYPES[game]:
            with suppress(UnreadableText, BadCardSet):
                abilities += card_saying(game, kind, text).abilities
        used = {word for each in abilities for word in (each.when, *(e.do for e in each.effects))}
        if not abilities or (words and not words & used):
            unread.append(text)
    assert (unread, len(listed) > 100) == ([], True)


def test_the_first_sheet_is_understood_and_refused_as_the_page_says():
    header, rows = next(tables_in(SECTIONS["Your first cards"]))
    sheet = as_csv([header, *rows])
    mine = set_of("keeps", sheet)
    assert "\n".join(["```", *map(str, mine.faces()[-len(rows) :]), "```"]) in PAGE
    assert next(iter(mine.decks)) == "My cards"
    with pytest.raises(BadCardSet) as refused:
        read_file("keeps", sheet.replace("a card", "a crad"))
    assert f"\nmine.xlsx: {refused.value}\n" in PAGE


def test_the_muster_sheet_adds_its_card_squad_and_format():
    (sheet,) = re.findall(r"```csv\n(.*?)```", SECTIONS["Muster"], re.DOTALL)
    mine = set_of("muster", sheet)
    assert (mine.names[-1], mine.squads.all[-1].name) == ("Powder Jack", "Shore Party")
    assert mine.formats["Duel"].banned == ("Wharf Rat", "Kelp Witch")


@pytest.mark.parametrize("layout", LAYOUTS.values(), ids=LAYOUTS)
def test_every_column_and_row_is_on_the_page(layout):
    written = set(re.findall(r"[`\n]#?([\w.]+)[`,]", PAGE))
    assert {*layout.labels().values(), *keys_of(layout)} - written == set()
