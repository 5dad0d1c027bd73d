"""`deck`, `cards` and `simulate` for Soldiers, with the built-in set and a player's own."""

import pytest

from support.small_set import counts, deck_list, small_set

STARTERS = ["Vanguard", "Bulwark", "Armoury", "Gallows"]


def test_deck_list_names_the_starters_of_the_set_in_use(run, small):
    def names(*options):
        return [deck["name"] for deck in run("deck", "list", *options, "--json").objects]

    assert names("soldiers") == STARTERS
    assert names("soldiers", "--cards", small) == ["Levy", "Lance"]
    nine = "Alexian Cadenza Hikaru Karin Khadath Kimbhe Luc Mikhail Rukyuk"
    assert sorted(names("battlecon")) == nine.split()
    assert run("deck", "list", "soldiers").out.startswith("Vanguard  Red.")


@pytest.mark.parametrize("name", STARTERS)
def test_a_shown_deck_passes_the_check_and_plays_as_the_starter_does(run, write, name):
    file = write("deck.txt", run("deck", "show", "soldiers", name.lower()).out)
    checked = run("deck", "check", "soldiers", file, "--json")
    (shown,) = run("deck", "show", "soldiers", name, "--json").objects
    assert checked.code == 0
    assert checked.objects == [
        {"legal": True, "cards": shown["cards"], "problems": [], "ignored": []}
    ]
    assert run("deck", "check", "soldiers", file).out == f"{file} is legal: 40 cards.\n"

    def digest(deck):
        options = ("--games", 1, "--seed", 1, "--decks", f"{deck},{deck}", "--json")
        return run("simulate", "soldiers", *options).objects[0]["digest"]

    assert digest(file) == digest(name)


def test_deck_show_suggests_the_nearest_name(run):
    shown = run("deck", "show", "soldiers", "vangard")
    assert (shown.code, shown.out) == (2, "")
    assert 'Did you mean "Vanguard"?' in shown.err


def test_deck_check_gives_every_problem_with_its_line(run, write):
    file = write("deck.txt", "# mine\n3 Raider\n2 Berserkr\n1 raider\n\n4 Charge\n")
    checked = run("deck", "check", "soldiers", file, "--json")
    (report,) = checked.objects
    assert (checked.code, report["legal"]) == (1, False)
    assert report["cards"] == {"Raider": 4, "Charge": 4}
    assert [(problem["line"], problem["message"]) for problem in report["problems"]] == [
        (3, 'no card is called "Berserkr". Did you mean "Berserker"?'),
        (4, "4 copies of Raider, and a deck may hold 3."),
        (6, "4 copies of Charge, and a deck may hold 3."),
        (None, "the deck has 8 cards, and needs exactly 40."),
        (None, "the deck has 4 soldiers, and needs at least 15."),
    ]
    told = run("deck", "check", "soldiers", file)
    assert told.code == 1
    assert f'{file}, line 3: no card is called "Berserkr".' in told.out
    assert told.out.endswith(f"{file} is not legal: 8 cards.\n")


@pytest.mark.parametrize("data", [b"", b"\x00\x01\x02\xff" * 50])
def test_a_file_that_is_no_list_is_an_illegal_deck(run, tmp_path, data):
    (tmp_path / "deck").write_bytes(data)
    checked = run("deck", "check", "soldiers", tmp_path / "deck", "--json")
    (report,) = checked.objects
    assert (checked.code, report["legal"], report["cards"]) == (1, False, {})
    assert report["problems"]


def test_a_list_is_checked_against_the_set_in_use(run, small, knights):
    (report,) = run("deck", "check", "soldiers", knights, "--cards", small, "--json").objects
    assert (report["legal"], report["cards"]) == (True, counts("Knight"))
    assert run("deck", "check", "soldiers", knights).code == 1
    assert run("deck", "check", "soldiers", knights.with_name("missing.txt")).code == 2


@pytest.mark.parametrize("command", ["host", "practice", "demo"])
def test_an_illegal_deck_is_refused_before_anything_is_signed(run, home, write, small, command):
    file = write("deck.txt", deck_list("Knight") + "1 Knight A\n1 Peasent B\n")
    refused = run(command, "soldiers", "--cards", small, "--deck", file, "--port", 0, "--json")
    assert refused.code == 6
    assert [event["event"] for event in refused.objects] == ["error"]
    assert f"{file}, line 15: 4 copies of Knight A" in refused.err
    assert f'{file}, line 16: no card is called "Peasent B"' in refused.err
    assert list(home.iterdir()) == []  # not even a key to sign with


def test_cards_lists_and_searches_the_set_in_use(run, small):
    cards = {card["name"]: card for card in run("cards", "soldiers", "--json").objects}
    assert cards["Raider"] == {
        "name": "Raider",
        "type": "soldier",
        "text": "Rank 6.",
        "colour": "red",
    }
    assert run("cards", "soldiers", "war", "axe").out.startswith("War Axe (equipment, red): Equip")
    found = run("cards", "soldiers", "anti-clash", "--cards", small, "--json").objects
    assert [card["name"] for card in found] == list(counts("Knight"))


def test_the_exported_set_passes_the_check(run, write):
    file = write("core.toml", run("cards", "soldiers", "--export").out)
    checked = run("cards", "soldiers", "--check", file, "--json")
    size = len(run("cards", "soldiers", "--json").objects)
    assert checked.code == 0
    assert checked.objects == [{"name": "Core", "cards": size, "decks": STARTERS}]


@pytest.mark.parametrize(
    "command", [("cards", "soldiers", "--check"), ("host", "soldiers", "--port", 0, "--cards")]
)
def test_a_bad_set_names_the_file_the_card_and_the_field(run, write, command):
    file = write("bad.toml", small_set().replace("rank = 2", 'rank = "two"', 1))
    refused = run(*command, file)
    assert (refused.code, refused.out) == (6, "")
    assert refused.err.startswith(f'{file}: card "Peasant A"')
    assert "rank" in refused.err


def test_a_set_may_have_2048_kinds_and_no_more(run, write):
    def check(kinds):
        return run("cards", "soldiers", "--check", write("big.toml", small_set(kinds - 28)))

    assert "with 2048 cards" in check(2048).out
    refused = check(2049)
    assert refused.code == 6
    assert "big.toml" in refused.err
    assert "2048" in refused.err


def test_a_set_over_the_size_limit_is_refused(run, write):
    refused = run("cards", "soldiers", "--check", write("big.toml", small_set() + "#" * 2**21))
    assert refused.code == 6
    assert "the limit for a card set" in refused.err


@pytest.mark.parametrize("command", ["host", "practice", "demo", "simulate"])
def test_battlecon_takes_no_card_set_and_no_format(run, small, command):
    cards = run(command, "battlecon", "--cards", small)
    length = run(command, "battlecon", "--format", "blitz")
    assert (cards.code, length.code) == (2, 2)
    assert "BattleCON has no card sets" in cards.err
    assert 'BattleCON has no format called "blitz"' in length.err


def test_an_unknown_format_lists_the_known_ones(run):
    refused = run("host", "soldiers", "--format", "long")
    assert refused.code == 2
    assert "blitz, standard, extended" in refused.err


def test_simulate_takes_decks_a_set_and_a_format(run, small, knights):
    def simulate(decks, length):
        options = ("--games", 3, "--seed", 1, "--cards", small, "--format", length, "--json")
        return run("simulate", "soldiers", "--decks", decks, *options).objects[0]

    blitz, extended = simulate(f"levy,{knights}", "blitz"), simulate("lance,levy", "Extended")
    assert (blitz["wins"], extended["wins"]) == ([0, 3], [3, 0])
    assert extended["decisions"] > 1.5 * blitz["decisions"]
