"""Card sets: what is refused, in what words, and how two sets are compared."""

import copy
import datetime
from random import Random

import pytest

from facedown.engines.cardsets.fields import BadCardSet
from facedown.engines.soldiers.card_set import SoldiersSet
from facedown.protocol.encoding import pack, unpack

from support.deck_games import ability
from support.random_soldiers import random_card, random_set, set_of
from support.soldiers import boost, card

DRAW = {"do": "draw", "amount": 1}
CORE = SoldiersSet.built_in()


def plain(count=14):
    return [card(f"Recruit {number}", "soldier", rank=1) for number in range(count)]


def refusal(data):
    with pytest.raises(BadCardSet) as refused:
        SoldiersSet.from_toml(data) if isinstance(data, bytes) else SoldiersSet(data)
    return str(refused.value)


def soldier(*abilities, **fields):
    return card("Odd", "soldier", *abilities, **{"rank": 1} | fields)


def item(*abilities):
    return card("Odd", "item", *abilities, supply=1)


def on_flip(**effect):
    return soldier(ability("flip", effect))


@pytest.mark.parametrize(
    ("odd", "field", "reason"),
    [
        (card("Odd", "solider"), "type", 'Did you mean "soldier"?'),
        (card("Odd", []), "type", "at least one"),
        (card("Odd", ["soldier", "item"]), "type", "cannot also be a static"),
        ({"name": "Odd"}, "type", "it is missing"),
        (card("Odd", "soldier"), "rank", "it is missing"),
        (card("Odd", "soldier", rnak=1), "rank", 'Is "rnak" a misspelling of it?'),
        (card("Odd", "equipment"), "cost", "it is missing"),
        (card("Odd", "item"), "supply", "it is missing"),
        (card("Odd", "enhancement", rank=1), "rank", "no such field here"),
        (soldier(rank="4"), "rank", "a whole number from 0 to 99, without quotes"),
        (soldier(rank=True), "rank", "a whole number"),
        (soldier(rank=-1), "rank", "a whole number"),
        (soldier(rank=100), "rank", "a whole number"),
        (soldier(colour="mauve"), "colour", "The choices are: red, vp, tribeless."),
        (soldier(colour=3), "colour", "text in double quotes"),
        (soldier(keywords=["flying"]), "keywords", '"flying" is not known here'),
        (card("Odd", "equipment", cost=0, keywords="bodyguard"), "keywords", "not known here"),
        (card("Odd", "enhancement", keywords="anti-clash"), "keywords", "not known here"),
        (soldier(ability={"when": "flip"}), "ability", "a list of tables"),
        (soldier(*[ability("flip", DRAW)] * 9), "ability", "there are 9, and the limit is 8"),
        (card("Odd", "counter attack"), "ability", 'when = "played"'),
        (card("Odd", "counter attack", abilty=[]), "abilty", 'Did you mean "ability"?'),
        (soldier(ability("played", DRAW)), "when", "not known here"),
        (soldier(ability("activated", DRAW, pitch=1)), "when", "not known here"),
        (item(ability("transpose", DRAW)), "when", "not known here"),
        (item(ability("activated", DRAW)), "when", "must cost supply or a pitch"),
        (item(ability("activated", DRAW, supply=0, pitch=0)), "when", "must cost supply or a"),
        (item(ability("activated", DRAW, suply=1)), "suply", 'Did you mean "supply"?'),
        (card("Odd", "enhancement", ability("activated", DRAW, supply=1)), "supply", "no such"),
        (item(ability("flip", DRAW, pitch=1)), "pitch", "no such field here"),
        (soldier(ability("flip", DRAW, **{"if": "it rains"})), "if", "not known here"),
        (soldier({"when": "flip"}), "effects", "it is missing"),
        (soldier(ability("flip")), "effects", "at least one"),
        (soldier(ability("flip", *[DRAW] * 9)), "effects", "the limit is 8"),
        (soldier(ability("always", DRAW)), "do", "only rank and vp"),
        (soldier(ability("always", boost(1, "target soldier"))), "target", "not known here"),
        (soldier(ability("transpose", boost(1, "this"))), "target", "not known here"),
        (item(ability("flip", boost(1, "this"))), "target", "not known here"),
        (on_flip(do="explode"), "do", "not known here"),
        (on_flip(do="vp", amount=1, target="this"), "do", 'needs when = "always"'),
        (on_flip(do="forced clash"), "do", "must be paid for"),
        (on_flip(do="anti-clash"), "do", "must be paid for"),
        (soldier(ability("you draft", DRAW)), "when", "not known here"),
        (card("Odd", "equipment", cost=10), "cost", "from 0 to 9"),
        (card("Odd", "item", supply=100), "supply", "from 0 to 99"),
        (item(ability("activated", DRAW, pitch=10)), "pitch", "from 0 to 9"),
        (on_flip(**DRAW, per="card in your hand"), "per", "no such field here"),
        (
            soldier(ability("played", boost(1, "this")), type=["soldier", "counter attack"]),
            "target",
            "not known here",
        ),
        (
            soldier(
                ability("played", DRAW),
                ability("transpose", DRAW),
                type=["soldier", "counter attack"],
            ),
            "ability",
            'when = "played"',
        ),
        (on_flip(do="draw"), "amount", "it is missing"),
        (on_flip(do="draw", amount=0), "amount", "from 1 to 9"),
        (on_flip(**DRAW, target="this"), "target", "no such field here"),
        (on_flip(**boost(1, "attached soldier")), "target", "not known here"),
        (on_flip(**boost(1, "target item")), "target", "must be one of soldier"),
        (on_flip(**boost(1), per="day"), "per", "not known here"),
        (on_flip(do="supply", amount=1, target="your soldier"), "target", "not known here"),
        (on_flip(do="search", find="mauve soldier"), "find", '"mauve" is not known here'),
    ],
)
def test_a_fault_names_the_card_and_the_field(odd, field, reason):
    message = refusal(set_of([*plain(), odd]))
    assert message.startswith('card "Odd"')
    assert f'field "{field}": ' in message
    assert reason in message


def test_a_fault_in_an_effect_says_which():
    odd = soldier(ability("flip", DRAW), ability("you win", DRAW, DRAW, {"do": "draw"}))
    message = 'card "Odd", ability 2, effects 3, field "amount": it is missing.'
    assert refusal(set_of([*plain(), odd])) == message


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("", "printable"),
        ("x" * 41, "printable"),
        ("Red\x1b[31m", "printable"),
        ("Left\u202eRight", "printable"),
        ("Re\u200bcruit 1", "printable"),
        ("(),", "cannot be typed"),
        ("\ufdfa" * 40, "cannot be typed"),  # each is typed as eighteen characters
        ("RÉCRUIT  #1", 'the earlier card "Recruit 1"'),
        ("Their Recruit 1", 'could mean this card or "Recruit 1"'),
        ("Recruit 1 (b)", 'could mean this card or "Recruit 1"'),
        ("Wagon 2", 'could mean this card or "Wagon"'),
    ],
)
def test_a_name_must_be_typed_as_no_other_card_is(name, reason):
    wagon = card("Wagon", "item", *[ability("activated", DRAW, supply=1)] * 2, supply=1)
    message = refusal(set_of([*plain(), wagon, card(name, "soldier", rank=1)]))
    assert 'field "name": ' in message
    assert reason in message
    assert message.isprintable()


@pytest.mark.parametrize("word", ["item", "tribeless", "static", "your", "target", "other"])
def test_a_word_of_the_vocabulary_cannot_be_a_colour(word):
    assert "cannot be a colour's name" in refusal(set_of(plain()) | {"colours": ["red", word]})


def deck(**counts):
    return [{"name": "Mine", "cards": set_of(plain())["deck"][0]["cards"] | counts}]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"version": 2}, 'field "version": this facedown reads only version 1.'),
        ({"game": "keeps"}, 'field "game": "keeps" is not known here.'),
        ({"colours": ["enemy"]}, 'field "colours": "enemy" cannot be a colour\'s name.'),
        ({"colours": ["sky blue"]}, 'field "colours": "sky blue" cannot be'),
        ({"colours": list("abcdefghijklm")}, 'field "colours": it may hold at most 12.'),
        ({"colours": [], "colors": ["red"]}, 'field "colors": there is no such field here.'),
        ({"card": [7]}, "card 1: it must be a table of fields."),
        ({"card": [{}]}, 'card 1, field "name": it is missing.'),
        ({"deck": []}, 'field "deck": a set needs at least one'),
        ({"deck": deck() * 2}, 'deck "Mine", field "name": it is typed in the same way'),
        ({"deck": deck() * 25}, 'field "deck": there are 25, and the limit is 24.'),
        ({"deck": deck(Recruit=1)}, 'deck "Mine", cards, field "Recruit": no card has that name.'),
        ({"deck": deck(**{"Recruit 0": 4})}, 'deck "Mine", cards, field "Recruit 0": it must be'),
        ({"deck": deck(**{"Recruit 0": 2})}, 'deck "Mine", field "cards": the deck has 39 cards'),
    ],
)
def test_a_fault_outside_the_cards_says_where(change, message):
    assert refusal(set_of(plain()) | change).startswith(message)


def test_a_deck_may_spell_a_name_as_a_player_could_type_it_but_list_it_only_once():
    data = set_of([card("Émile's Guard", "soldier", rank=1), *plain(13)])
    counts = data["deck"][0]["cards"]
    counts["e\u0301mile\u2019s  guard"] = counts.pop("Émile's Guard")
    assert SoldiersSet(data).decks["Done, (a)"].counts["Émile's Guard"] == 3
    counts["EMILES GUARD"] = 1
    assert "twice" in refusal(data)


def test_a_starter_deck_needs_fifteen_soldiers():
    walls = [card(f"Wall {number}", "enhancement") for number in range(9)]
    assert "13 soldiers, and needs at least 15" in refusal(set_of(walls + plain(5)))
    assert SoldiersSet(set_of(plain(5) + walls)).decks


def test_2048_kinds_are_accepted_and_one_more_is_refused_before_any_is_read():
    assert len(SoldiersSet(set_of(plain(2048))).cards) == 2048
    too_many = set_of(plain()) | {"card": [None] * 2049}
    assert refusal(too_many) == 'field "card": there are 2049, and the limit is 2048.'


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (b"#" * (2 * 2**20 + 1), "over 2097152 bytes"),
        (b"version = 1\nname = Core\n", "line 2"),
        (b"a = " + b"[" * 5000, "not valid TOML"),
        (b"a = " + b"9" * 5000, "not valid TOML"),
        (bytes(range(256)), "not valid TOML"),
        ("a = 1\nname = \u201cCore\u201d".encode(), "curly quotes"),
        ("name =\xa0'Core'".encode(), "no-break space"),
        (b"", 'field "version": it is missing'),
    ],
    ids=["huge", "unquoted", "deep", "long number", "binary", "curly", "no-break", "empty"],
)
def test_a_file_that_is_no_card_set_is_refused(data, reason):
    assert reason in refusal(data)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_saved_on_windows_reads_the_same(encoding):
    text = SoldiersSet.built_in_toml().decode().replace("Raider", "Raïder").replace("\n", "\r\n")
    assert SoldiersSet.from_toml(text.encode(encoding)).names == ["Raïder", *CORE.names[1:]]


WRONG = [None, True, -1, 2**70, 1.0, "", "soldier", b"x", [], [[]], [{}], ["x"], {}, {"x": 1}]
WRONG.append(datetime.date(2000, 1, 1))


def places(data):
    """Every container in the data, with each of its keys."""
    for key in list(data) if isinstance(data, dict) else range(len(data)):
        yield data, key
        if isinstance(data[key], dict | list):
            yield from places(data[key])


@pytest.mark.slow
def test_any_value_of_any_wrong_type_is_refused_or_makes_a_set_that_can_be_sent():
    fetch = {"do": "search", "find": "red soldier"}
    use = ability("activated", boost(1) | {"per": "card in your hand"}, fetch, supply=1, pitch=1)
    full = card("Odd", ["item", "equipment"], use | {"if": "in a clash"}, cost=1, supply=1)
    data = set_of([*plain(), full | {"keywords": ["anti-clash"]}])
    data["deck"][0]["about"] = "Plain."
    skipped = {
        id(each) for each in (*data["card"][1:14], *(c["ability"] for c in data["card"][1:14]))
    }
    accepted = []
    for holder, key in list(places(data)):
        if id(holder) in skipped or str(key).startswith("Recruit 1"):
            continue
        right = holder[key]
        for holder[key] in WRONG:
            try:
                sent = SoldiersSet(data)
            except BadCardSet:
                continue
            assert SoldiersSet(unpack(pack(data))).faces() == sent.faces()
            accepted.append((key, holder[key]))
        holder[key] = right
    assert {repr(value) for _, value in accepted} == {"[]", "'soldier'", "-1"}
    assert [key for key, value in accepted if value == -1] == ["amount"]


def test_a_set_from_a_log_is_the_set_from_the_file():
    received = SoldiersSet(unpack(pack(CORE.data)))
    assert (received.faces(), received.decks) == (CORE.faces(), CORE.decks)
    assert received.differences(CORE) == []


def meaning(card):
    figures = (card.rank, card.price, card.supply)
    return card.types, card.colour, figures, card.keywords, repr(card.abilities)


@pytest.mark.slow
def test_cards_that_differ_in_any_one_field_have_different_faces():
    random = Random(1)
    donors = [random_card(random, "Odd") for _ in range(45)]
    values = {}
    for holder, key in places(donors):
        values.setdefault(key, []).append(holder[key])
    meanings = {}
    for donor in donors:
        for holder, key in [each for each in places(donor) if isinstance(each[1], str)]:
            right, holder[key] = holder[key], random.choice(values[key])
            try:
                read = SoldiersSet(set_of([*plain(), donor]))
            except BadCardSet:
                continue
            finally:
                holder[key] = right
            face, meant = repr(read.faces()[-1]), meaning(read.cards[-1])
            assert meanings.setdefault(face, meant) == meant
    assert len(meanings) > 200


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("Raider", "Rank 6."),
        ("Desperado", "Rank 4. If you trail in VP, this has +2 rank."),
        ("Feint", "Enemy soldier gets -3 rank, then draw 1 card."),
        ("Wight", "Rank 2. This has +1 rank for each soldier in your fallen pile."),
        ("Tower Shield", "Equip: free. Attached soldier has Anti-clash. Attached soldier has +2"),
        ("Supply Wagon", "Spend 1 supply and pitch 1: draw 2 cards."),
    ],
)
def test_a_cards_text_is_made_from_its_data(name, text):
    assert text in CORE.faces()[CORE.kinds[name]].text


def test_differences_lists_new_changed_and_missing_cards_and_decks():
    ours, theirs = set_of(plain(15)), set_of([*plain(), soldier()])
    theirs["card"][0] |= {"rank": 9, "colour": "tribeless"}
    ours["deck"] += [*deck(), deck()[0] | {"name": "Old"}]
    theirs["deck"] += [*deck(**{"Recruit 0": 2, "Odd": 1}), deck()[0] | {"name": "Fresh"}]
    assert SoldiersSet(theirs).differences(SoldiersSet(ours)) == [
        "New: Odd (soldier, red): Rank 1.",
        "Changed: Recruit 0 (soldier, tribeless): Rank 9. Yours: Recruit 0 (soldier, red): Rank 1."
        " Differs in: traits, colour, rank.",
        "Missing: Recruit 14",
        "Changed deck: Mine",
        "New deck: Fresh",
        "Missing deck: Old",
    ]


def test_the_sets_name_and_the_descriptions_make_no_difference():
    ours = random_set(Random(1))
    theirs = copy.deepcopy(ours) | {"name": "Renamed"}
    theirs["deck"][0]["about"] = "New words."
    assert SoldiersSet(theirs).differences(SoldiersSet(ours)) == []


def test_another_first_deck_is_a_difference_because_it_is_the_default():
    theirs = SoldiersSet({**CORE.data, "deck": CORE.data["deck"][::-1]})
    assert theirs.differences(CORE) == ["Default deck: Gallows"]
