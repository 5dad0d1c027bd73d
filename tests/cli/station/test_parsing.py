"""Quotes hold words together through every cut that a command makes in its text."""

import pytest

from facedown.cli.station.parsing import after, halves, listed, tokenize


@pytest.mark.parametrize(
    ("line", "tokens"),
    [
        ('add "Road to Ruin" to 1a', ("add", "Road to Ruin", "to", "1a")),
        ('-set:"Far Shores" x', ("-set:Far Shores", "x")),
        ("'a b',\u201cc d\u201d", ("a b,c d",)),
        ("it's  'Verse", ("it's", "", "'Verse")),
    ],
)
def test_a_quoted_phrase_is_one_token(line, tokens):
    assert tokenize(line).tokens == tokens


def test_a_word_inside_a_phrase_neither_joins_nor_leads():
    assert [*halves(tokenize('"Road to Ruin"  TO 1a'), "to")] == [("Road to Ruin", "1a")]
    assert after("deck", tokenize('"deck hand"')) is None
    assert after("deck", tokenize("deck hand")) == "hand"


def test_the_items_of_a_list_keep_their_quotes():
    items = listed(tokenize('"deck hand",deck hand, 2 "deck hand"'), lambda name: False)
    assert [item.tokens for item in items] == [("deck hand",), ("deck", "hand"), ("2", "deck hand")]
