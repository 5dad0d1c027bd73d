"""Every card of the built-in set, where it applies and where it does not."""

import re
from collections import Counter
from pathlib import Path

import pytest

from facedown.engines.soldiers.card_set import SoldiersSet

from support.soldiers import SPARE, Cards, arsenal_phase, draft_phase, duel

CORE = SoldiersSet.built_in()
# Soldiers of rank 6 with no text.
RED, BLUE, GREEN, BLACK = "Raider", "Harbour Guard", "Forester", "Black Knight"


def ranks(mine, theirs, *lines):
    """The ranks compared in the first duel, after I have typed those lines."""
    match = duel(mine, theirs)
    match.me(*lines)
    return match.pass_on().compared[0]


def second_duel(name, arsenal=()):
    match = duel(Cards([RED, name], arsenal), [RED, RED]).pass_on()
    return match.draft(name, RED).pass_on().compared[1]


def drawn(mine, theirs, arsenal=()):
    """The cards that I draw in the turn, beyond the one at its end."""
    match = duel(Cards([mine, "Longbow"], arsenal), theirs).pass_on()
    return match.me.hand.count(SPARE) - (match.state.turn - 1)


@pytest.mark.parametrize(
    ("mine", "theirs", "expected"),
    [
        (RED, BLUE, (6, 6)),
        (GREEN, BLACK, (6, 6)),
        ("Mercenary", "Sentinel", (5, 5)),
        ("Firebrand", GREEN, (6, 6)),
        ("Firebrand", BLUE, (4, 6)),
        ("Shieldmaiden", RED, (7, 6)),
        ("Shieldmaiden", GREEN, (5, 6)),
        ("Ranger", BLUE, (7, 6)),
        ("Ranger", "Mercenary", (7, 5)),
        ("Ranger", RED, (5, 6)),
        ("Cutthroat", RED, (5, 5)),
        ("Desperado", Cards([RED], vp=1), (6, 6)),
        ("Desperado", RED, (4, 6)),
        (Cards(["Desperado"], vp=1), RED, (4, 6)),
        (["Tactician", RED, RED, RED], [RED, RED], (6, 6)),
        ("Tactician", [RED, RED], (3, 6)),
        (Cards(["Engineer"], ["Longbow", "Rations"]), RED, (5, 6)),
        ("Engineer", Cards([RED], ["Longbow"]), (3, 6)),
        (Cards(["Wight"], fallen=[RED, RED, "Charge"], survivors=[RED]), RED, (4, 6)),
        ("Wight", Cards([RED], fallen=[RED]), (2, 6)),
        (Cards([RED], ["War Drums"] * 2), RED, (8, 6)),
        (Cards(["Mercenary"], ["War Drums"]), RED, (6, 6)),
        (Cards([BLUE], ["War Drums"]), RED, (6, 6)),
        (Cards([BLACK], ["Dread Banner"]), RED, (6, 5)),
        (Cards([RED], ["Dread Banner"]), BLACK, (6, 6)),
        ("Skirmisher", "Illusionist", (3, 4)),  # drafted, so neither is transposed
        ("Spy", "Squire", (2, 3)),
        ("Glory Seeker", "Scout", (4, 3)),
        ("Archivist", "Smith", (5, 3)),
        ("Grave Robber", "Informer", (4, 5)),
        ("Field Medic", RED, (3, 6)),
    ],
)
def test_ranks_with_no_action(mine, theirs, expected):
    assert ranks(mine, theirs) == expected


@pytest.mark.parametrize(
    ("name", "arsenal", "alone", "in_a_clash"),
    [
        ("Duellist", [], 5, 8),
        ("Old Oak Warden", [], 7, 5),
        ("Drummer", [], 4, 6),
        ("Mercenary", ["Reserves"], 5, 6),
    ],
)
def test_ranks_that_change_in_a_clash(name, arsenal, alone, in_a_clash):
    assert ranks(Cards([name], arsenal), RED) == (alone, 6)
    assert second_duel(name, arsenal) == (in_a_clash, 6)


@pytest.mark.parametrize(
    ("soldier", "name", "target", "expected", "draws"),
    [
        (RED, "Firebrand", None, (8, 6), 0),
        (RED, "Skirmisher", None, (9, 6), 0),
        (RED, "Illusionist", None, (6, 3), 0),
        (RED, "Poisoner", None, (6, 4), 0),
        (RED, "Spy", "their raider", (6, 2), 0),
        (RED, "Spy", "raider", (2, 6), 0),
        (RED, "Charge", "raider", (10, 6), 0),
        (RED, "Backstab", None, (6, 2), 0),
        (RED, "Feint", None, (6, 3), 1),
        (RED, "Rally", "raider", (8, 6), 1),
        (RED, "Ambush", None, (8, 6), 0),
        (GREEN, "Ambush", None, (10, 6), 0),
    ],
)
def test_cards_played_for_rank(soldier, name, target, expected, draws):
    match = duel([soldier, name, "Charge"], RED)
    match.me(f"play {name}", *[f"target {target}"] * bool(target))
    assert ((match.me.rank, match.they.rank), match.me.hand.count(SPARE)) == (expected, draws)


def test_a_squire_is_a_bodyguard_or_is_transposed():
    match = duel([RED, "Squire", "Charge"], RED)
    match.me("pass", "play squire")
    assert (match.me.rank, match.me.hand) == (8, ["Charge", SPARE])


def test_the_bodyguards():
    guards = ["Sentinel", "Shieldmaiden", "Royal Guard", "Squire", "Field Medic"]
    match = duel([RED, *(card.name for card in CORE.cards)], RED)
    assert match.me.moves == [f"swap {name.lower()}" for name in guards] + ["pass"]


@pytest.mark.parametrize(
    ("soldier", "name", "lines", "expected"),
    [
        (RED, "War Axe", ["equip war axe, pitch raider"], (10, 6)),
        (RED, "Longbow", ["equip longbow, pitch raider"], (9, 6)),
        (RED, "Tower Shield", ["equip tower shield"], (8, 6)),
        (RED, "Cursed Blade", ["equip cursed blade"], (9, 6)),
        (RED, "Crossbow", ["equip crossbow"], (6, 6)),
        (RED, "Crossbow", ["equip crossbow", *["use crossbow"] * 3], (12, 6)),
        (RED, "Powder Keg", ["use powder keg"] * 2, (6, 2)),
        (RED, "War Council", ["use war council, pitch raider"] * 2, (6, 4)),
        (RED, "Rations", ["use rations"], (7, 6)),
        (RED, "Training Ground", ["use training ground, pitch raider"] * 2, (10, 6)),
        (RED, "Supply Wagon", ["use supply wagon #1"], (7, 6)),
        ("Veteran", "Crossbow", ["equip crossbow"], (7, 6)),
    ],
)
def test_statics_change_ranks_only_when_equipped_or_used(soldier, name, lines, expected):
    mine = Cards([soldier, RED, RED], [name])
    assert ranks(mine, RED, *lines) == expected
    assert ranks(mine, RED) == (5 if soldier == "Veteran" else 6, 6)


@pytest.mark.parametrize(
    ("name", "arsenal", "on_a_win", "on_a_loss", "on_a_tie"),
    [
        ("Scout", [], 1, 1, 1),
        ("Warlord", [], 1, 0, 0),
        ("Forager", [], 0, 2, 0),
        ("Drummer", [], 0, 0, 1),
        (RED, ["War Council"], 0, 1, 0),
        (RED, ["Reserves"], 0, 0, 1),
    ],
)
def test_cards_that_draw(name, arsenal, on_a_win, on_a_loss, on_a_tie):
    equal = {"Scout": "Skirmisher", "Forager": "Illusionist", "Drummer": "Illusionist"}
    enemies = ("Wight", "Berserker", equal.get(name, RED))
    assert [drawn(name, enemy, arsenal) for enemy in enemies] == [on_a_win, on_a_loss, on_a_tie]


def test_an_envoy_turns_a_tie_into_a_stalemate():
    match = duel("Envoy", "Envoy").pass_on()
    assert (match.state.turn, match.vp, match.me.survivors) == (2, (0, 0), ["Envoy"])


def test_a_plague_cart_arrives_with_2_supply():
    assert duel(Cards([RED, "Charge"], ["Plague Cart"]), RED).me.piece("Plague Cart").supply == 2


def test_a_signal_lantern_draws_twice():
    match = duel(Cards([RED, "Charge"], ["Signal Lantern"]), RED)
    match.me("use signal lantern", "use signal lantern")
    assert (match.me.hand, match.me.moves) == (["Charge", SPARE, SPARE], ["play charge", "pass"])


def test_a_supply_wagon_draws_as_it_flips_and_can_trade_a_card_for_two():
    match = arsenal_phase([RED, "Supply Wagon", "Charge"], RED)
    match.me("add supply wagon, done")
    match.draft(RED, RED).me("use supply wagon #2, pitch forester")
    assert (match.me.hand, match.me.survivors) == (["Charge", SPARE, SPARE], [SPARE])
    assert match.me.moves == ["play charge", "pass"]


@pytest.mark.parametrize(
    ("mine", "theirs", "vp"),
    [
        ("Glory Seeker", "Wight", (2, 0)),
        ("Glory Seeker", RED, (0, 1)),
        ("Martyr", RED, (0, 0)),
        ("Martyr", "Wight", (1, 0)),
        ("Martyr", Cards(["Glory Seeker"], ["War Drums"] * 2), (0, 1)),
    ],
)
def test_soldiers_that_change_the_vp(mine, theirs, vp):
    assert duel(mine, theirs).vp == vp


def test_two_martyrs_take_no_more_than_the_active_enemys_one_vp():
    match = duel(["Martyr"] * 2, ["Mercenary", RED]).draft("Martyr", RED)
    assert match.vp == (0, 1)


@pytest.mark.parametrize(("enemy", "vp"), [("Wight", (2, 0)), ("Berserker", (0, 1))])
def test_a_champions_laurel_adds_a_vp_to_a_win(enemy, vp):
    mine = Cards([RED, RED, RED], ["Champion's Laurel"])
    match = duel(mine, enemy)
    match.me("equip champion's laurel, pitch raider, pitch raider")
    assert match.vp == vp
    assert duel(mine, "Wight").pass_on().vp == (1, 0)


def test_a_berserker_wins_and_falls():
    match = duel("Berserker", RED)
    assert (match.compared, match.vp, match.me.fallen) == ([(8, 6)], (1, 0), ["Berserker"])


def test_a_poisoner_marks_an_enemy_if_there_is_one():
    assert duel("Poisoner", RED).they.fallen == [RED]
    match = draft_phase("Poisoner", RED).draft("Poisoner", None)
    match.me("flip")
    assert (match.they.fallen, match.me.survivors) == ([], ["Poisoner"])


def test_a_sapper_destroys_one_enemy_static_and_never_its_own():
    match = duel(Cards(["Sapper"], ["Longbow"]), Cards([BLUE], ["War Axe", "War Drums"]))
    assert match.me.moves == ["target their war axe", "target their war drums"]
    match.me("target their war axe")
    assert match.they.arsenal == ["War Drums"]
    assert duel(Cards(["Sapper"], ["Longbow"]), RED).me.arsenal == ["Longbow"]


def test_a_night_raid_destroys_a_static_and_forces_a_discard():
    match = duel(["Wight", "Night Raid"], Cards([BLUE, RED, GREEN], ["War Drums"]))
    match.me("play night raid")
    match.they("discard raider")
    assert match.they.fallen == [RED, "War Drums"]


def test_an_informer_makes_the_enemy_discard_a_card_of_their_choice_if_they_have_one():
    match = duel("Informer", [RED, "Longbow", BLUE])
    assert match.they.moves == ["discard harbour guard", "discard longbow"]
    match.they("discard longbow")
    assert match.they.fallen == ["Longbow"]
    assert duel("Informer", RED).they.fallen == []


@pytest.mark.parametrize(
    ("name", "returns_against", "stays_against"),
    [("Royal Guard", "Wight", "Berserker"), ("Revenant", "Berserker", "Wight")],
)
def test_soldiers_that_come_back(name, returns_against, stays_against):
    match = duel(name, returns_against)
    assert (match.me.hand, sum(match.vp)) == ([name], 1)
    assert name not in duel(name, stays_against).me.hand


@pytest.mark.parametrize(
    ("line", "enemy", "kept"),
    [("equip cursed blade", RED, 0), ("equip cursed blade", "Skirmisher", 1), ("pass", RED, 1)],
)
def test_a_cursed_blade_is_lost_with_a_duel_in_which_it_was_carried(line, enemy, kept):
    match = duel(Cards(["Wight"], ["Cursed Blade"]), enemy)
    match.me(line)
    assert match.me.arsenal == ["Cursed Blade"] * kept


def test_a_revenant_that_leaves_first_saves_its_cursed_blade():
    for first, arsenal in (("revenant", ["Cursed Blade"]), ("cursed blade", [])):
        match = duel(Cards(["Revenant"], ["Cursed Blade"]), Cards(["Berserker"], ["War Drums"] * 2))
        match.me("equip cursed blade", f"first {first}")
        assert (match.me.arsenal, match.me.hand) == (arsenal, ["Revenant"])


@pytest.mark.parametrize(
    ("name", "pile", "wanted"),
    [
        ("Archivist", "deck", ["Charge", "Rout"]),
        ("Smith", "deck", ["Longbow", "Crossbow"]),
        ("Grave Robber", "fallen", [RED, "Mercenary"]),
        ("Field Medic", "fallen", ["Charge", "Rout"]),
    ],
)
def test_soldiers_that_fetch_a_card(name, pile, wanted):
    cards = [RED, "Charge", "Longbow", "Rations", "Mercenary", "Rout", "Crossbow"]
    match = duel(Cards([name], **{pile: cards}), [RED, "Charge"])
    assert match.me.moves == [f"take {each.lower()}" for each in wanted]
    match.me(f"take {wanted[1]}")
    assert match.me.hand == [wanted[1]]
    assert getattr(match.me, pile) == [each for each in cards if each != wanted[1]]
    assert f"Me takes {wanted[1]} into the hand." in match.told
    for nothing in (["Rations"], []):
        assert duel(Cards([name], **{pile: nothing}), [RED, "Charge"]).me.hand == []


def test_a_field_medic_falls_so_that_it_cannot_fetch_a_parley_for_ever():
    match = duel(Cards(["Field Medic"], fallen=["Parley"]), RED)
    match.me("play parley")
    assert (match.vp, sorted(match.me.fallen)) == ((0, 0), ["Field Medic", "Parley"])


def test_a_plague_cart_brings_back_black_and_tribeless_soldiers():
    fallen = [RED, BLACK, "Backstab", "Mercenary"]
    match = duel(Cards([RED], ["Plague Cart"], fallen=fallen), RED)
    match.me("use plague cart", "take mercenary", "use plague cart")
    assert (match.me.hand, match.me.fallen) == (["Mercenary", BLACK], [RED, "Backstab"])


def test_a_quartermaster_supplies_only_its_own_sides_item():
    match = duel(Cards(["Quartermaster"], ["Rations", "Longbow"]), Cards([RED], ["Rations"]))
    assert (match.me.piece("Rations").supply, match.they.piece("Rations").supply) == (5, 3)
    assert "Quartermaster does nothing: it has no target." in duel("Quartermaster", RED).told


@pytest.mark.parametrize(
    ("name", "soldier", "ending"),
    [
        ("Blood Feud", "Wight", "A Forced Clash! The next duel takes all."),
        ("Parley", "Wight", "Stalemate: Anti-clash stops the clash."),
        ("Envoy", RED, "Stalemate: Anti-clash stops the clash."),
        ("Envoy", "Wight", "They wins the duel and earns 1 VP, making it 1 to 0."),
    ],
)
def test_cards_played_for_a_keyword_draw_one(name, soldier, ending):
    match = duel([soldier, name], RED)
    match.me(f"play {name}")
    assert (match.me.hand, ending in match.told) == ([SPARE], True)


def test_a_rout_sends_the_enemy_back_only_for_a_player_who_trails():
    match = duel(["Wight", "Rout"], Cards([RED], vp=1))
    match.me("play rout")
    assert (match.vp, match.they.hand) == ((1, 1), [RED])
    assert duel(["Wight", "Rout"], RED).vp == (0, 1)


def test_no_card_is_left_out_of_this_file():
    named = set(re.findall('"([^"\n]+)"', Path(__file__).read_text(encoding="utf-8")))
    assert [name for name in CORE.names if name not in named] == []


def test_the_set_has_sixty_kinds_in_four_colours_and_tribeless():
    assert len(CORE.cards) >= 60
    assert {card.colour for card in CORE.cards} == {"red", "blue", "green", "black", "tribeless"}


def deck_cards(deck):
    return [CORE.cards[CORE.kinds[name]] for name in Counter(deck.counts).elements()]


def test_four_starter_decks_each_have_24_soldiers_and_a_colour_of_their_own():
    decks = [deck_cards(deck) for deck in CORE.decks.values()]
    assert [len(deck) for deck in decks] == [40] * 4
    assert min(sum(card.is_soldier for card in deck) for deck in decks) >= 24
    assert len({Counter(card.colour for card in deck).most_common(1)[0][0] for deck in decks}) == 4


@pytest.mark.parametrize(
    ("kind", "text"),
    [
        ("soldier", "Transpose"),
        ("soldier", "Bodyguard"),
        ("soldier", "Forced Clash"),
        ("soldier", "Anti-clash"),
        ("soldier", "On Flip"),
        ("soldier", "is green"),
        ("soldier", "VP if victorious"),
        ("counter attack", "Destroy"),
        ("equipment", "Equip: pitch"),
        ("item", "Spend 1 supply"),
        ("item equipment", "Supply"),
        ("enhancement", "has +1 rank"),
        ("enhancement", "When you"),
        ("enhancement", "Pitch 1:"),
    ],
)
def test_between_them_the_starter_decks_use_every_mechanism(kind, text):
    used = {name for deck in CORE.decks.values() for name in deck.counts}
    assert any(f.name in used and f.type == kind and text in f.text for f in CORE.faces())
