"""Card sets at and past each limit."""

from limits.capped import case, facedown, refusal
from tools.fuzz.cards import DECK_GAMES, small_sets

from facedown.engines.cardsets.fields import BadCardSet
from facedown.engines.catalog import GAMES

SOLDIERS, KEEPS, CITIES, MUSTER = (
    GAMES[name].card_reader for name in ("soldiers", "keeps", "cities", "muster")
)
SMALL = {game.card_reader: next(small_sets(game)) for game in DECK_GAMES}


def word(number):
    return "z" + "".join(chr(ord("a") + int(digit)) for digit in str(number))


def holds(most, read):
    """`read(count)` takes that many, and refuses one more by naming the limit."""
    read(most)
    why = refusal(BadCardSet, read, most + 1)
    assert f" {most}" in why.replace(",", ""), why


def holds_in(reader, key, most, **changes):
    """For a list at the top of a set, filled with copies of its first item under new names."""
    items = SMALL[reader][key]

    def copy(number):
        plain = isinstance(items[0], str)
        return word(number) if plain else items[0] | changes | {"name": word(number)}

    def read(count):
        return reader(SMALL[reader] | {key: [*items, *map(copy, range(count - len(items)))]})

    holds(most, read)


def with_card(reader, **changes):
    cards = SMALL[reader]["card"]
    return reader(SMALL[reader] | {"card": [*cards, cards[0] | {"name": "Extra"} | changes]})


def commented(reader, comment):
    return reader.from_toml(reader.built_in_toml() + b"#" + comment)


@case("engines.cardsets.card_set.MAX_SET_BYTES", "engines.muster.card_set.MusterSet.max_bytes")
def a_file(usual, in_muster):
    for reader, most in ((KEEPS, usual), (MUSTER, in_muster)):
        used = len(reader.built_in_toml()) + 1
        holds(most, lambda size, r=reader, used=used: commented(r, b" " * (size - used)))
    assert "far too big" in refusal(BadCardSet, KEEPS.from_toml, b"a = " + b"9" * 10**5)
    for reader in SMALL:
        code, said = facedown("cards", reader.game, "--cards", "/dev/zero")
        assert (code, "the limit for a card set" in said) == (6, True)


@case("engines.cardsets.toml_file.MAX_KEY_PARTS")
def a_dotted_key(most):
    def why(text):
        return refusal(BadCardSet, KEEPS.from_toml, text)

    assert "is missing" in why(b"a." * (most - 1) + b"a = 1")
    for text in (b"a." * most + b"a = 1", b"[" + b"'a' . \"b\" . " * 8000 + b"c]"):
        assert f"over {most} words with dots" in why(text)


@case("engines.cardsets.toml_file.MAX_MARKS")
def dots_and_brackets(most):
    used = sum(map(KEEPS.built_in_toml().count, b".[{"))
    holds(most, lambda count: commented(KEEPS, b"[" * (count - used)))
    for nest in (b"[", b"{a="):
        assert "far too big" in refusal(BadCardSet, KEEPS.from_toml, b"a = " + nest * most)
    tables = b"".join(b"[t%d.a.a.a.a.a.a.a]\n" % number for number in range(most // 4))
    assert "dots and opening brackets" in refusal(BadCardSet, KEEPS.from_toml, tables)


@case("engines.cardsets.card_set.MAX_KINDS", "engines.muster.card_set.MusterSet.max_kinds")
def kinds_of_card(usual, in_muster):
    holds_in(SOLDIERS, "card", usual, ability=[])
    holds_in(MUSTER, "card", in_muster)


@case("engines.cardsets.card_set.MAX_DECKS")
def starter_decks(most):
    for reader in SMALL:
        holds_in(reader, "deck", most)


@case("engines.cardsets.card_set.MAX_CARD_NAME")
def a_cards_name(most):
    for reader in SMALL:
        holds(most, lambda length, reader=reader: with_card(reader, name="x" * length))


@case("engines.deckgames.vocabulary.MAX_PARTS")
def abilities_and_effects(most):
    def read(abilities, effects):
        ability = {"when": "flip", "effects": [{"do": "draw", "amount": 1}] * effects}
        return with_card(SOLDIERS, ability=[ability] * abilities)

    holds(most, lambda count: read(count, most))
    holds(most, lambda count: read(most, count))


@case("engines.soldiers.card_set.MAX_COLOURS")
def colours(most):
    holds_in(SOLDIERS, "colours", most)


@case(*(f"engines.cities.card_set.MAX_{each}" for each in ("ARMIES", "CLASSES")))
def the_words_of_cities(*limits):
    for key, most in zip(("armies", "classes"), limits, strict=True):
        holds_in(CITIES, key, most)


@case("engines.deckgames.card_set.MAX_TOKENS", "engines.deckgames.card_set.MAX_SUBTYPES")
def tokens_and_subtypes(tokens, subtypes):
    holds_in(CITIES, "token", tokens)
    holds(subtypes, lambda n: KEEPS(SMALL[KEEPS] | {"subtypes": [*map(word, range(n))]}, 2))


@case("engines.muster.card_set.MAX_SQUADS", "engines.muster.card_set.MAX_FORMATS")
def squads_and_formats(squads, formats):
    holds_in(MUSTER, "squad", squads)
    holds_in(MUSTER, "format", formats)


@case("engines.muster.groups.MAX_OVERRIDES")
def a_starters_overrides(most):
    def read(count):
        overrides = [{"format": word(number), "vanguard": []} for number in range(count)]
        MUSTER(SMALL[MUSTER] | {"deck": [SMALL[MUSTER]["deck"][0] | {"override": overrides}]})

    holds(most, read)


@case("engines.muster.formats.MAX_FORMAT_BYTES", "engines.muster.formats.MAX_LIMITS")
def a_formats_own_file(size, names):
    top = 'version = 1\nname = "F"\ncommander = 1\nhero = false\nvanguard = 0\nreinforcements = 0\n'

    def read(text):
        GAMES["muster"].format_file_options(text.encode(), None)

    holds(size, lambda length: read(top.ljust(length)))
    holds(names, lambda count: read(f"{top}banned = {['Bosun Tarrow'] * count}"))
