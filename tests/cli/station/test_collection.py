"""Owning, searching and tagging."""

import pytest

from facedown.engines.muster.card_set import MusterSet

CARDS = MusterSet.built_in().cards


def test_the_starter_cards_are_taken_once(shell):
    shell("own 3 bosun tarrow", "starter", "starter")
    starters = {name for deck in MusterSet.built_in().starters.values() for name in deck.cards}
    owned = {card["name"]: card["owned"] for card in shell.data("search owned")}
    assert owned == dict.fromkeys(starters, 1) | {"Bosun Tarrow": 3}


@pytest.mark.parametrize(
    ("typed", "owned"),
    [
        ("wharf rat, KELP WITCH", {"Wharf Rat": 1, "Kelp Witch": 1}),
        ('"Wharf Rat" "Kelp Witch"', {"Wharf Rat": 1, "Kelp Witch": 1}),
        ("wharf rat kelp witch", {"Wharf Rat": 1, "Kelp Witch": 1}),
        ("2 wharf rat, kelp w x3", {"Wharf Rat": 2, "Kelp Witch": 3}),
        ("crow\u2019s nest, crows nest kit", {"Crow's Nest Kit": 2}),
    ],
)
def test_cards_are_named_as_players_type_them(shell, typed, owned):
    shell(f"own {typed}")
    assert {card["name"]: card["owned"] for card in shell.data("search owned")} == owned


def test_one_bad_name_refuses_the_whole_command(shell):
    assert 'Did you mean "Kelp Witch"?' in shell.refuses("own wharf rat, kelp wicth")
    assert "Fox Changeling, Foxglove Brewer" in shell.refuses("own fox")
    assert "from 1 to 9999" in shell.refuses("own -1 wharf rat")
    assert "from 1 to 9999" in shell.refuses("own 10000 wharf rat")
    assert "how many" in shell.refuses("own all wharf rat")
    shell("own 9999 wharf rat")
    assert "at most 9999" in shell.refuses("own wharf rat")


def test_cards_are_removed(shell):
    shell("own 3 wharf rat, 2 kelp witch", "disown wharf rat, all kelp witch")
    assert [(c["name"], c["owned"]) for c in shell.data("search owned")] == [("Wharf Rat", 2)]
    assert "You own 2 of Wharf Rat" in shell.refuses("disown 3 wharf rat")
    assert "You own 2 of Wharf Rat" in shell.refuses("disown 9999 wharf rat")


@pytest.mark.parametrize(
    ("query", "passes"),
    [
        ("name:RAT", lambda c: "rat" in c.name.lower()),
        ('text:"with cannon"', lambda c: c.weapon == "Cannon"),
        ("medic neon", lambda c: (c.role, c.verse) == ("Medic", "Neon")),
        ("'verse:brine rank:lead", lambda c: (c.verse, c.rank) == ("Brine", "Leader")),
        ("role:medic,scout -weapon:bow", lambda c: c.role in "Medic Scout" and c.weapon != "Bow"),
        ("power:3-5 offense>=4", lambda c: 3 <= c.power <= 5 and c.offense >= 4),
        ("health:5.. defence<4", lambda c: c.health >= 5 and c.defense < 4),
        ('power=2 set:"far shores"', lambda c: (c.power, c.set) == (2, "Far Shores")),
        ("owned", lambda c: c.name in ("Wharf Rat", "Kelp Witch")),
        ("unowned", lambda c: c.name not in ("Wharf Rat", "Kelp Witch")),
        ("owned>1", lambda c: c.name == "Wharf Rat"),
        ("tag:FAST", lambda c: c.name == "Kelp Witch"),
        ("favourite", lambda c: c.name == "Reef Runner"),
    ],
)
def test_a_search_finds_exactly_the_cards_that_pass(shell, query, passes):
    shell("own 2 wharf rat, kelp witch", "tag kelp witch fast", "fav reef runner")
    expected = [name for name, card in CARDS.items() if passes(card)]
    assert expected
    assert shell.names(f"search {query}") == expected


def test_a_bad_query_says_what_would_work(shell):
    assert "The choices are: name, rank" in shell.refuses("search colour:red")
    assert "power:2-5" in shell.refuses("search power:lots")
    assert "role:WORD" in shell.refuses("search role>3")
    assert 'Did you mean "Wharf Rat"?' in shell("search wharf rta")


def test_a_long_list_is_paged_and_its_rows_are_named_by_number(shell):
    powers = [card["power"] for card in shell.data("search sort:power")]
    assert powers == sorted(powers, reverse=True)
    shell.session.page = 2
    assert "other 214" in shell("search")
    assert "3 Barnacle Joss" in shell("more")
    shell("own 1 3")
    assert shell.names("search owned") == ["Cutlass Nan", "Barnacle Joss"]


def test_cards_platoons_and_decks_are_tagged_and_searched(raiders):
    raiders("tag wharf rat, boarders, mine with Fast, old", "untag boarders old", "fav gun deck")
    assert raiders.names("platoons tag:fast") == ["Boarders"]
    assert raiders.names("platoons favourite") == ["Gun Deck"]
    assert raiders.names("platoons card:pearl purpose:scouts") == ["Longboats"]
    assert raiders.names("decks tag:old size:25") == ["Mine"]
    assert raiders.names("decks status:plan") == []
    raiders("tag kelp witch rare", "rename boarders to Storm", "unfavourite gun deck")
    assert raiders("tags") == "FAST (3) old (2) rare (1)"
    assert raiders.names("platoons favourite") == []


@pytest.mark.parametrize("text", ["%", "_", "f_st", "'; drop table entry; --", ".*", "a\\", "[a]"])
def test_tags_and_names_stay_text_in_queries(shell, text):
    shell("tag wharf rat with fast", f'tag kelp witch with "{text}"', "new Fast", f'new "x{text}"')
    assert shell.names(f'search tag:"{text}"') == ["Kelp Witch"]
    assert shell.names(f'search name:"{text}"') == []
    assert shell.names(f'decks name:"{text}"') == [f"x{text}"]


@pytest.mark.parametrize("text", ["a\x1b[2Jb", "a\u202eb", "a\x9bb", "a\udcffb", "x" * 41])
def test_a_name_that_could_steer_a_terminal_is_refused(raiders, text):
    for command in ("new", "new platoon", "rename c1 to", "tag mine with", "save"):
        assert "characters" in raiders.refuses(f"{command} {text}")


@pytest.mark.parametrize("typed", ["""'#"x y"' #fast""", '#"x y" #fast', """'#fast #"x y"'"""])
def test_tags_can_be_typed_as_they_are_shown(shell, typed):
    shell(f"tag wharf rat with {typed}")
    assert shell.show("wharf rat")["tags"] == ["fast", "x y"]
    assert '#fast #"x y"' in shell("show wharf rat")
