"""The built-in set, reading a player's own set or deck, and the pages that describe them."""

import re
from collections import Counter
from pathlib import Path

import pytest

from facedown.cli.games.keeps.board import KeepsBoard
from facedown.cli.terminal.styled import plain
from facedown.engines.cardsets.fields import BadCardSet
from facedown.engines.keeps import cards as c
from facedown.engines.keeps.card_set import KeepsSet
from facedown.engines.keeps.mana import COLOURS
from facedown.engines.keeps.verbs import VERBS

from support.card_sets_page import SECTIONS
from support.deck_games import ME, ability
from support.keeps import army, core_and, keeps_table, spell

CORE = KeepsSet.built_in()
RULES = (Path(__file__).parents[3] / "docs/games/keeps.md").read_text(encoding="utf-8")
SETS = SECTIONS["Keeps"]
EFFECTS = [(card, a.when, e) for card in CORE.cards for a in card.abilities for e in a.effects]


@pytest.mark.parametrize(
    ("kind", "colour", "text"),
    [
        ("keep", "Weapons", "Each friendly army in this lane has +1/+0."),
        ("keep", "Knowledge", "In your Upkeep: draw 1 card."),
        ("keep", "Lands", "Each friendly army in this lane has +0/+1."),
        ("keep", "Faith", "In your Upkeep: heal each army in this lane for 1."),
        ("keep", "Power", "Each enemy army in this lane has -1/+0."),
        ("keep", "Gold", "In your Upkeep: gain 1 Gold mana this turn."),
        ("army", "Weapons", "Cost 1WW. 4/3."),
        ("army", "Weapons", "2/1."),
        ("army", "Weapons", "3/2."),
        ("army", "Lands", "2/4."),
        ("army", "Lands", "5/5."),
        ("army", "Gold", "2/2."),
        ("tactic", "Weapons", "Deal 3 damage to target army."),
        ("tactic", "Power", "Draw 2 cards."),
        ("tactic", "Lands", "Heal target Keep for 3."),
        ("reaction", "Knowledge", "Deal 2 damage to target army."),
        ("reaction", "Knowledge", "Counter target pending card."),
    ],
)
def test_the_set_has_each_card_that_the_rulebook_shows(kind, colour, text):
    cards = [card for card in CORE.cards if (card.type, COLOURS[card.colour]) == (kind, colour)]
    assert any(text in (card.does, card.text) for card in cards)


def test_the_set_has_twelve_cards_of_each_colour_twelve_keeps_and_every_word():
    kinds = Counter("keep" if card.type == "keep" else card.colour for card in CORE.cards)
    assert [*kinds.values()] == [12] * 7
    assert {word for card in CORE.cards for word in card.keywords} == {*c.KEYWORDS}
    assert {effect.do for _, _, effect in EFFECTS} == {do for do in VERBS if VERBS[do].since == 1}
    assert {when for _, when, _ in EFFECTS} == {*c.When} - {c.When.PAID, c.When.BLOCKS}


def test_each_starter_has_its_own_colour_and_every_card_is_in_one():
    colours = [
        {CORE.cards[CORE.kinds[name]].colour for name in deck.counts} - {COLOURS.index("Gold")}
        for deck in CORE.decks.values()
    ]
    assert colours == [{0}, {1}, {2}, {3}, {4}]
    assert {name for deck in CORE.decks.values() for name in deck.counts} == {*CORE.names}


def test_the_set_allows_no_endless_loop():
    """Every play costs mana, and nothing that makes mana can do so twice in a turn."""
    assert all(card.price for card in CORE.cards)
    makers = [(card, when) for card, when, effect in EFFECTS if effect.do == "mana"]
    assert all(when == "upkeep" or card.type == "tactic" for card, when in makers)
    taken_back = [effect.find for _, _, effect in EFFECTS if effect.do == "recover"]
    assert not any(sort.fits(card) for sort in taken_back for card, at in makers if at == "played")


DRAW = {"do": "draw", "amount": 1}


def hitting(target):
    return {"do": "damage", "amount": 1, "target": target}


@pytest.mark.parametrize(
    ("card", "field", "message"),
    [
        (army("X", 1, 0), "health", "from 1 to 99"),
        (army("X", 1, 1, "flyng"), "keywords", 'Did you mean "flying"?'),
        (army("X", 1, 1, colour="red"), "colour", "The choices are: weapons, power"),
        (army("X", 1, 1, cost={"wepons": 1}), "wepons", 'Did you mean "weapons"?'),
        (army("X", 1, 1, cost={"any": 13}), "any", "from 0 to 12"),
        (army("X", 1, 1, ability=[ability("played", DRAW)]), "when", "not known here"),
        (army("X", 1, 1, ability=[ability("always", DRAW)]), "do", "only boost and grant"),
        (spell("X", "tactic", DRAW, attack=1), "attack", "no such field"),
        (spell("X", "tactic", DRAW, ability=[]), "ability", "exactly one"),
        (spell("X", "tactic", hitting("each army in this lane")), "target", "stays in play"),
        (spell("X", "tactic", hitting("target pending card")), "target", "must be one of"),
        (spell("X", "tactic", hitting("it")), "target", "not known here"),
        (army("Paying Guest", 1, 1), "name", "starts the payment"),
        (army("Keep 2", 1, 1), "name", "would read as a lane or a Keep"),
        (army("Their Shade", 1, 1), "name", 'could mean this card or "Shade"'),
    ],
)
def test_a_fault_names_its_card_and_field(card, field, message):
    with pytest.raises(BadCardSet) as refused:
        KeepsSet(core_and(card))
    assert str(refused.value).startswith(f'card "{card["name"]}"')
    assert f'field "{field}"' in str(refused.value)
    assert message in str(refused.value)


@pytest.mark.parametrize("name", CORE.decks)
def test_a_starter_that_is_shown_reads_back(name):
    found = CORE.check_list(CORE.list_text(name).encode())
    assert (found.problems, found.counts) == ([], CORE.decks[name].counts)
    assert found.summary == f"{sum(found.counts.values()) - 3} cards and 3 Keeps"


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"Berserker": 4}, "4 copies of Berserker, and a deck may hold 3."),
        ({"Berserker": 0}, "the deck has 37 cards, and needs 40 to 60."),
        (dict.fromkeys(CORE.names[14:21], 3), "the deck has 61 cards, and needs 40 to 60."),
        ({"Treasury": 0}, "the list has 2 Keeps, and needs exactly 3 besides its deck."),
        ({"Treasury": 0, "Armoury": 2}, "2 copies of Armoury, and a deck's Keeps must all differ."),
    ],
)
def test_an_illegal_deck_says_why(change, message):
    counts = {**CORE.decks["Warhost"].counts, **change}
    text = "".join(f"{count} {name}\n" for name, count in counts.items() if count)
    assert [problem.message for problem in CORE.check_list(text.encode()).problems] == [message]


def test_each_example_card_reads_as_its_page_says():
    examples = re.findall(r"```toml\n(.*?)```", SETS, re.DOTALL)
    cards = KeepsSet.from_toml(KeepsSet.built_in_toml() + "\n".join(examples).encode()).cards
    assert [card.text for card in cards[-2:]] == re.findall("# Reads: (.*)", SETS)


def test_every_word_of_the_vocabulary_is_on_its_page():
    words = {*c.TYPES, *c.When, *VERBS, *c.KEYWORDS, *c.STATES, *c.COLOUR_WORDS, c.PENDING}
    assert words - {*re.findall(r"`([^`\n]+)`", SETS)} == set()


def test_the_rules_page_shows_the_real_board_and_starters():
    table = keeps_table(
        ["Berserker", "Ironbark Bear @2"],
        ["Shade @3 ~", "Treeguard -3"],
        hand=["Arcane Bolt"],
        deck=["Mercenary"] * 20,
        mana="WWG",
        their_mana="LT",
        their_keeps=["Sanctuary * -4", "Treasury -15"],
    )
    rows = KeepsBoard(table.game, ME, ("Ada", "Bo")).draw(table.open.secrets(ME), 80)
    assert "\n".join(["```", *(plain(row).rstrip() for row in rows), "```"]) in RULES
    assert all(
        f"| {name} | {deck.about.split('.')[0]} |" in RULES for name, deck in CORE.decks.items()
    )


def test_a_long_list_blames_each_card_once():
    found = CORE.check_list(b"1 Armoury\n1 Berserker\n" * 500)
    assert found.problems[:2] == [
        (3, "500 copies of Armoury, and a deck's Keeps must all differ."),
        (8, "500 copies of Berserker, and a deck may hold 3."),
    ]
    assert [problem.line for problem in found.problems[2:]] == [None, None]
