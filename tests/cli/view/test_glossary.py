import pytest

from facedown.cli.view.glossary import all_terms, goal, terms_in
from facedown.engines.catalog import GAMES
from facedown.engines.keeps.cards import KEYWORDS as KEEPS_KEYWORDS
from facedown.engines.soldiers.card_text import KEYWORDS as SOLDIERS_KEYWORDS


def blank(name, **options):
    return GAMES[name](GAMES[name].default_options() | options)


@pytest.mark.parametrize(
    ("game", "text", "words"),
    [
        ("keeps", "Cost 1WW. 3/2. Flying. Barkskin 2.", ["Cost 1WW", "Flying", "Barkskin"]),
        ("keeps", "It outreaches the stonewall.", []),
        ("soldiers", "This duel has Anti-clash.", ["Anti-clash"]),
        ("soldiers", "Forced Clash. If in a clash, it wins.", ["Forced Clash", "Clash"]),
        ("cities", "Costs 2 gold. Ignores environments.", ["Costs 2 gold", "Hardy"]),
        ("cities", "Costs nothing. Unoccupy this.", ["Occupied"]),
        ("battlecon", "When hit: soak 1 until the end.", ["When hit", "Soak"]),
        ("battlecon", "Stun immunity. Hit: push 2.", ["Hit", "Stun immunity", "Push"]),
        ("muster", "Brine 'Verse. Power 7.", ["'Verse", "Power"]),
    ],
)
def test_a_text_gives_only_the_words_that_it_uses(game, text, words):
    assert [term.word for term in terms_in(blank(game), text)] == words


@pytest.mark.parametrize(
    ("cost", "meaning"),
    [
        ("12WW", "Pay 2 Weapons and 12 mana of any colour."),
        ("PG", "Pay 1 Power and 1 Gold mana."),
        ("0", "Free."),
    ],
)
def test_a_keeps_cost_is_spelled_out(cost, meaning):
    assert terms_in(blank("keeps"), f"Cost {cost}.") == [(f"Cost {cost}", meaning)]


@pytest.mark.parametrize(
    ("game", "keywords"), [("keeps", KEEPS_KEYWORDS), ("soldiers", SOLDIERS_KEYWORDS.values())]
)
def test_every_keyword_of_the_rules_is_explained(game, keywords):
    for keyword in keywords:
        assert [term.word.lower() for term in terms_in(blank(game), keyword)] == [keyword.lower()]


@pytest.mark.parametrize("game", GAMES)
def test_meanings_and_goals_are_short_plain_sentences(game):
    sentences = [goal(blank(game)), *(term.meaning for term in all_terms(blank(game)))]
    assert len(sentences) > 5
    for sentence in sentences:
        assert sentence.endswith(".")
        assert len(sentence) < 130
        assert not {*sentence} & {*"*`[|"}


def test_the_goal_follows_the_format():
    assert "first to 8 victory points" in goal(blank("soldiers", format="blitz"))
