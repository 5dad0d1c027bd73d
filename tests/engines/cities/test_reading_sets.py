"""Card sets and deck lists that players write."""

import pytest

from facedown.cli import main
from facedown.engines.cardsets.fields import BadCardSet
from facedown.engines.cities.card_set import CitiesSet

from support.cities import card, played, unit
from support.deck_games import ability, effect

CORE = CitiesSet.built_in()
FILLERS = [unit(f"Filler {number}", 1, 1) for number in range(14)]
DECK = {each["name"]: 3 for each in FILLERS} | {"Filler 0": 1}
GAIN = effect("gain", amount=1, resource="gold")


def small_set(*cards, **top):
    data = {"version": 1, "game": "cities", "name": "Mine", "armies": ["Red"], "classes": "warrior"}
    return CitiesSet(
        {**data, "card": [*FILLERS, *cards], "deck": [{"name": "D", "cards": DECK}], **top}
    )


def odd_unit(*abilities, **fields):
    return unit("Odd", 1, 1, *abilities) | fields


@pytest.mark.parametrize(
    ("odd", "field", "words"),
    [
        (odd_unit(type="unti"), "type", 'Did you mean "unit"'),
        (odd_unit(army="Blue"), "army", "not known"),
        (odd_unit(cost={}), "cost", "must cost something"),
        (odd_unit(cost={"gould": 1}), "gould", 'Did you mean "gold"'),
        (odd_unit(cost={"gold": -1}), "gold", "from 0 to 99"),
        (odd_unit(attack="3"), "attack", "without quotes"),
        (odd_unit(defence=3), "defence", 'Did you mean "defense"'),
        (odd_unit(**{"class": []}), "class", "at least one"),
        (odd_unit(**{"class": "wizzard"}), "class", 'Did you mean "wizard"'),
        (odd_unit(rank="captain"), "rank", "officer, general, ruler"),
        (odd_unit(keywords=["instant"]), "keywords", "not known"),
        (odd_unit(ability("played", GAIN)), "when", "not known"),
        (odd_unit(ability("enters", GAIN, cost={"gold": 1})), "cost", "no such field"),
        (odd_unit(ability("always", GAIN)), "do", "only boost and occupy"),
        (odd_unit(ability("always", effect("occupy", "each unit"))), "effects", "modified card"),
        (
            odd_unit(ability("always", effect("boost", "each group", attack=1))),
            "effects",
            "not on groups",
        ),
        (odd_unit(ability("action", effect("sacrifice", "target unit"))), "effects", "friendly"),
        (odd_unit(ability("action", effect("kill", "target structure"))), "target", "unit, group"),
        (odd_unit(ability("action", effect("token", amount=1, token="Imp"))), "token", "not known"),
        (card("Odd", "spell"), "ability", "exactly one"),
        (card("Odd", "structure"), "defense", "missing"),
        (card("Odd", "modification", on="each unit"), "on", "one card"),
        (played("Odd", "ritual", GAIN), "units", "missing"),
        (played("Odd", "event", GAIN, cost={"blood": 1}), "cost", "only gold"),
        (
            played("Odd", "spell", effect("fight", "target unit")),
            "effects",
            "only a unit can fight",
        ),
    ],
)
def test_a_fault_names_its_card_and_field(odd, field, words):
    with pytest.raises(BadCardSet, match=f'^card "Odd".* field "{field}": .*{words}'):
        small_set(odd)


@pytest.mark.parametrize(
    ("top", "message"),
    [
        ({"armies": []}, 'field "armies": a set needs at least one'),
        ({"armies": ["Red", "RED"]}, 'field "armies": "red" is used twice'),
        ({"classes": ["warrior", "enemy"]}, 'field "classes": "enemy" is used twice, or cannot'),
        (
            {"token": [{"name": "Imp", "attack": 1, "class": "warrior"}]},
            'token "Imp", field "defense"',
        ),
    ],
)
def test_a_fault_at_the_top_of_the_file_names_its_field(top, message):
    with pytest.raises(BadCardSet, match=message):
        small_set(**top)


@pytest.mark.parametrize("spelt", ["Ilráhe", "ilrahe", "Ilra\u0301he"])
def test_an_army_is_read_with_or_without_its_accent(spelt):
    odd = odd_unit(ability("enters", effect("search", find=f"{spelt} unit")), army=spelt)
    card = small_set(odd, armies=["Ilra\u0301he"]).cards[-1]
    assert card.army == "Ilráhe"
    assert card.abilities[0].effects[0].find.fits(card)


def test_a_boost_to_a_group_says_that_it_goes_to_each_unit():
    assert (
        "Each unit of target friendly group gets +0/+3" in CORE.cards[CORE.kinds["Frost Ward"]].text
    )


@pytest.mark.parametrize("name", [*CORE.decks, "ilrahe", "ILRÁHE", "Ilra\u0301he"])
def test_deck_show_reads_back(name, capsys):
    assert main.run(["deck", "show", "cities", name]) == 0
    checked = CORE.check_list(capsys.readouterr().out.encode())
    assert (checked.problems, checked.counts) == (
        [],
        CORE.decks.get(name, CORE.decks["Ilráhe"]).counts,
    )


@pytest.mark.parametrize(
    ("new", "problem"),
    [
        ("3 Huscarl", "Huscarl belongs to Nord, and this is a deck of Empire."),
        ("3 Squire", "6 copies of Squire"),
        ("2 Pikeman", "the deck has 39 cards, and needs exactly 40."),
        ("3 Goblin", 'no card is called "Goblin"'),
    ],
)
def test_an_illegal_deck_is_told_why(new, problem):
    text = CORE.list_text("Empire").replace("3\tPikeman", new)
    assert problem in " ".join(each.message for each in CORE.check_list(text.encode()).problems)


def test_a_deck_of_independents_alone_declares_the_first_army():
    assert CORE.declared([CORE.kinds["Militia"]])[0] == "Empire"


def test_a_card_of_another_army_is_blamed_once():
    found = CitiesSet.built_in().check_list(b"3 Squire\n1 Huscarl\n1 Huscarl\n")
    assert [problem.line for problem in found.problems] == [2, None]
