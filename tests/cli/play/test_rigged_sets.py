"""A host's card set is the guest's own only if the rules would read the two alike."""

import copy
from dataclasses import replace
from random import Random

import pytest

from facedown.cli.demo.cheats.rigged_cards import rigged_set
from facedown.cli.match_setup.play_options import PlayOptions
from facedown.cli.play.frontend import Frontend
from facedown.cli.play.review_terms import review
from facedown.engines.catalog import GAMES
from facedown.engines.game import Unsupported
from facedown.engines.muster.formats import Format
from facedown.p2p.errors import UserError
from facedown.protocol.encoding import pack

from support.mutations import parts_of
from support.pair import terms_for

READERS = {name: game.card_reader for name, game in GAMES.items() if game.card_reader}
CITIES = READERS["cities"].built_in()


def changes(game, edit):
    reader = READERS[game]
    data = copy.deepcopy(reader.built_in().data)
    edit(data)
    return reader(data).differences(reader.built_in())


def named(tables, name):
    return next(table for table in tables if table["name"] == name)


def test_a_card_that_prints_the_same_is_shown_by_its_data():
    rigged = type(CITIES).from_toml(rigged_set())
    assert rigged.faces() == CITIES.faces()
    new_class, card = rigged.differences(CITIES)
    assert new_class == 'New class: "wizard cleric ruler"'
    assert card.startswith("Changed: Queen Ysolde prints the same as yours, but differs in ")
    assert card.endswith(
        'classes: ["wizard cleric ruler"] (yours: ["wizard", "cleric"]); '
        'rank: none (yours: "ruler").'
    )


def test_a_change_that_prints_does_not_cover_one_that_does_not():
    both = rigged_set().replace(
        b'defense = 4\nclass = "wizard c', b'defense = 5\nclass = "wizard c'
    )
    _, card = type(CITIES).from_toml(both).differences(CITIES)
    assert card.endswith("Differs in: traits, defense, classes, rank.")


def test_a_token_is_compared_by_its_data_too():
    def with_goblin(**fields):
        data = copy.deepcopy(CITIES.data)
        data["classes"].append("warrior officer")
        named(data["token"], "Goblin").update(fields)
        return type(CITIES)(data)

    theirs, ours = with_goblin(**{"class": "warrior officer"}), with_goblin(rank="officer")
    (change,) = theirs.differences(ours)
    assert change.startswith("Changed: Goblin prints the same as yours")


def test_a_name_that_looks_like_another_is_spelled_out():
    reader = READERS["soldiers"]
    text = reader.built_in_toml().decode().replace("\nRaider =", '\n"Raider" =')
    theirs = reader.from_toml(text.replace('"Raider"', '"R\u0430ider"').encode())
    new, missing, *_ = theirs.differences(reader.built_in())
    assert new.endswith('(spelled "R\\u0430ider")')
    assert missing == "Missing: Raider"


@pytest.mark.parametrize(
    ("game", "key", "shown"),
    [
        ("soldiers", "card", "The cards are in another order: "),
        ("keeps", "card", "The cards are in another order: "),
        ("cities", "card", "The cards are in another order: "),
        ("cities", "armies", "The armies are in another order: Elven Realm comes before Goblin-"),
        ("muster", "deck", "The decks are in another order: "),
    ],
)
def test_an_order_that_bears_on_play_is_a_difference(game, key, shown):
    (change,) = changes(game, lambda data: data[key].insert(-1, data[key].pop()))
    assert change.startswith(shown)


def test_musters_formats_are_compared():
    def edit(data):
        named(data["format"], "Skirmish")["max_power"] = 131
        named(data["format"], "Commander 2")["name"] = "Commander Two"
        data["format"].reverse()

    changed, new, *rest = changes("muster", edit)
    assert changed.startswith('Changed Format "Skirmish": ')
    assert "at most 131. Yours: " in changed
    assert new.startswith('New Format "Commander Two": Commander 2, ')
    assert rest == ["Missing Format: Commander 2", "Default Format: First Levy"]


def test_a_format_that_takes_a_usual_name_says_that_it_is_not_that_one():
    muster = GAMES["muster"]
    usual = muster.default_options()
    assert "not the card set's own" not in muster(usual).describe_options()
    other = {"format": usual["format"] | {"name": "commander-1", "banned": ["Bosun Tarrow"]}}
    assert (
        'Tarrow. That is not the card set\'s own "Commander 1"' in muster(other).describe_options()
    )


def test_the_order_of_a_formats_bans_makes_no_difference():
    assert Format("Own", 1, banned=("A", "B")).judges_like(Format("Own", 1, banned=("B", "A")))


def test_formats_that_differ_are_never_described_alike():
    limits = [{"banned": ("A", "B")}, {"banned": ("A, B",)}, {"banned": ('"A', 'B"')}]
    limits += [{"sets": ("A",), "banned": ("B",)}, {"sets": ("A. Banned: B",)}]
    assert len({Format("Own", 1, **each).describe() for each in limits}) == len(limits)


@pytest.mark.parametrize("game", READERS)
def test_layout_and_defaults_make_no_difference(game):
    def edit(data):
        for _, part in [*parts_of(data)]:
            if isinstance(part, dict):
                part.update({key: part.pop(key) for key in [*part][::-1]})
        for key in ("colours", "classes", "token", "squad", *["card"] * (game == "muster")):
            data.get(key, []).reverse()
        data.get("classes", []).append("Wizard")
        for card in data["card"]:
            if game == "muster":
                card.setdefault("set", data["name"])
            else:
                card.setdefault("ability", [])
                card.get("keywords", []).reverse()
            if game == "keeps":
                card["cost"].setdefault("any", 0)

    assert changes(game, edit) == []


def contents(value):
    """All that a reader made, found without knowing any of its fields."""
    if hasattr(value, "_asdict"):
        return contents(value._asdict())
    if isinstance(value, dict):
        return {key: contents(each) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return [*map(contents, value)]
    if isinstance(value, str | int | frozenset | range | None):
        return value
    if callable(value):
        return None
    names = getattr(value, "__dict__", None) or type(value).__slots__
    return {name: contents(getattr(value, name)) for name in names if name not in DERIVED}


# Worked out on first use, or only for reading the file.
DERIVED = {
    "data",
    "deck_rules",
    "offered",
    "_typed",
    "_vocabulary",
    "_conditions",
    "spellings",
    "verb",
}


def as_played(card_set):
    """Without what docs/reference/card-sets.md says is not compared, or is in no order."""
    found = contents(card_set)
    del found["name"]
    for deck in found["decks"].values():
        del deck["about"]
    for key in {"colours", "_classes"} & found.keys():
        found[key].sort()
    for token in found.get("tokens", {}).values():
        del token["kind"]
    if card_set.game == "muster":
        del found["names"], found["kinds"]
        for card in found["cards"].values():
            card.pop("places", None)
        found["squads"] = {squad["name"]: squad for squad in found["squads"]["all"]}
    return found


def mutants(data, random):
    """Every field in turn, whichever table it is in, gets near misses and other tables' values."""
    places = {}
    for path, part in parts_of(data):
        shape = tuple("*" if isinstance(key, int) else key for key in path)
        shape = (*shape[:3], "*") if shape[2:3] == ("cards",) and len(shape) > 3 else shape
        places.setdefault(shape, []).append((path, part))
    del places[()]
    for alike in places.values():
        (*way, last), old = random.choice(alike)
        twin = parent = copy.copy(data)
        for key in way:
            parent[key] = parent = copy.copy(parent[key])
        options = [other for _, other in random.choices(alike, k=3) if other != old]
        if isinstance(old, int):
            options += [not old] if isinstance(old, bool) else [old + 1, old - 1]
        elif isinstance(old, str):
            options += [old.upper(), f"{old}s", old.replace("a", "\u0430")]
        elif isinstance(old, list):
            options += [old[::-1], old[1:]]
        if random.random() < 0.2 or not options:
            del parent[last]
        else:
            parent[last] = random.choice(options)
        yield (*way, last), twin


@pytest.mark.parametrize("seed", [0, *(pytest.param(n, marks=pytest.mark.slow) for n in (1, 2, 3))])
@pytest.mark.parametrize("game", READERS)
@pytest.mark.slow
async def test_any_field_that_reads_differently_is_shown_and_refused(game, seed):
    ours, usual, refused = READERS[game].built_in(), terms_for(game), 0
    expected = as_played(ours)
    for path, data in mutants(ours.data, Random(seed)):
        terms = replace(usual, cards=pack(data))
        try:
            theirs = terms.new_game().card_set
        except Unsupported:
            continue
        if as_played(theirs) != expected:
            with pytest.raises(UserError, match=r"not yours:\n(New|Changed|Missing|Default|The) ?"):
                await review(PlayOptions(yes=True), Frontend(None), "Ada", terms)
            refused += 1
        elif theirs.differences(ours):  # dictionaries are equal in any order
            assert path[-1] in ("card", "deck", "format"), path
    assert refused >= 5
