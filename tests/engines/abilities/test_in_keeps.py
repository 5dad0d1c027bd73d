"""The kinds of ability that came with version 2 of the rules, in Keeps."""

from itertools import product
from random import Random

import pytest

from facedown.engines.bots import BOTS
from facedown.engines.decision import finish
from facedown.engines.keeps import verbs
from facedown.engines.keeps.damage import arrive
from facedown.engines.keeps.mana import COLOURLESS, part_for, plus, why_inexact
from facedown.engines.move_text import IllegalMove

from support.deck_games import ME, THEM, ability, effect, names_in
from support.keeps import KEEPS, army, keeps_table, plain_and, pool, spell

DRAW = effect("draw", amount=1)
PING = effect("damage", "target army", amount=1)
GOBLIN = {"subtypes": ["Goblin"]}
THREE_ARMIES = {"count": "friendly army", "least": 3}
FALCONRY = [
    ability("always", effect("grant", "each other friendly army", keyword="flying")),
    ability("arrives", DRAW, of="flying army"),
]
ONE_GOLD = (0, 0, 0, 0, 0, 1, 0)


def having(name, when, *effects, **fields):
    return army(name, 1, 3, ability=[ability(when, *effects, **fields)])


def tactic(name, *effects, **fields):
    return spell(name, "tactic", *effects, **fields)


IDLE = {
    "Mend": effect("heal", "each army", amount=1),
    "Rob": effect("discard", amount=1),
    "Glut": effect("draw", amount=2),
    "Plant": effect("cultivate", amount=1),
    "Scry": effect("look", amount=2, take=1),
    "Seek": effect("search", find="army"),
    "Draft": effect("token", amount=1, token="Recruit"),
}
REWARD = effect("damage", "each enemy keep", amount=1)


def choice(when, *options):
    return [{"when": when, "choose": [{"effects": [each]} for each in options]}]


SET = plain_and(
    having("Adept", "played", effect("boost", "this", attack=1), of="friendly tactic"),
    having("Spy", "played", DRAW, of="enemy card"),
    having("Mourner", "dies", DRAW, of="other friendly army"),
    having("Drummer", "arrives", effect("boost", "it", attack=2), of="other friendly army"),
    having(
        "Archer Post", "attacks", effect("damage", "it", amount=2), of="enemy army in this lane"
    ),
    having("Captain", "arrives", DRAW, **{"if": THREE_ARMIES}),
    having("Hermit", "always", effect("boost", "this", health=1, per="card in your hand")),
    having("Sentry", "always", effect("boost", "this", attack=3), **{"if": "it is your turn"}),
    having("Bouncer", "arrives", effect("withdraw", "target enemy army", optional=True), DRAW),
    army("Scout", 1, 1, ability=choice("arrives", DRAW, effect("destroy", "target enemy army"))),
    having("Scribe", "always", effect("cost", amount=-1, find="tactic")),
    having("Herald", "always", effect("cost", amount=-1, find="reaction")),
    having("Taxman", "always", effect("cost", amount=2, find="army", whose="enemy")),
    having("Gunner", "paid", PING, cost={"weapons": 1, "any": 1}, exhaust=True),
    having(
        "Zealot",
        "paid",
        effect("damage", "target army", amount="x"),
        cost={"x": True},
        sacrifice=True,
    ),
    having("Brood", "dies", effect("token", amount=1, token="Wisp"), of="friendly token army"),
    army("Sneak", 1, 1, **GOBLIN),
    having("Chief", "always", effect("boost", "each other friendly goblin", attack=1, health=1))
    | GOBLIN,
    having("Barracks", "upkeep", effect("token", amount=1, token="Recruit")),
    having("Nest", "arrives", effect("token", amount=4, token="Recruit", lane="this")),
    having("Warden", "blocks", effect("boost", "this", attack=5)),
    tactic("Spur", effect("grant", "target army", keyword="haste")),
    tactic("Volley", PING | {"per": "friendly army"}),
    tactic("Study", DRAW, DRAW | {"if": THREE_ARMIES}),
    tactic("Purge", effect("destroy", "each army")),
    tactic("Fork", ability=choice("played", effect("draw", amount=2), PING | {"amount": 2})),
    tactic("Blaze", PING | {"amount": "x"}, cost={"x": True, "weapons": 1}),
    tactic("Peek", effect("look", amount=3, take=1)),
    tactic("Augur", effect("look", amount=3, take=0, rest="top")),
    tactic("Sift", effect("look", amount=3, take=1, rest="graveyard")),
    tactic("Levy", effect("token", amount=2, token="Recruit")),
    tactic("Haunt", effect("token", amount=1, token="Wisp")),
    tactic("Rummage", effect("discard own", amount=1, optional=True), DRAW),
    tactic("Call", effect("search", find="goblin")),
    having("Clerk", "played", effect("exhaust", "this", optional=True), DRAW, of="friendly tactic"),
    having("Foreman", "arrives", effect("exhaust", "target friendly army", optional=True), DRAW),
    tactic("Bargain", DRAW | {"optional": True, "if": THREE_ARMIES}, DRAW),
    having("Bard", "dies", DRAW, of="friendly attacking army"),
    army("Falconer", 1, 3, ability=FALCONRY),
    tactic("Dispel", effect("damage", "target token army or keep", amount=1)),
    having("Plague", "always", effect("boost", "each enemy token army", health=-1)),
    tactic("Swarm", *[effect("token", amount=9, token="Recruit", per="card in your deck")] * 2),
    spell("Muster", "reaction", effect("token", amount=9, token="Recruit")),
    *(tactic(name, each | {"optional": True}, REWARD) for name, each in IDLE.items()),
    subtypes=["Goblin"],
    token=[
        {"name": "Recruit", "colour": "gold", "attack": 1, "health": 1},
        {"name": "Wisp", "colour": "gold", "attack": 1, "health": 1}
        | {"ability": [ability("arrives", effect("destroy", "this"))]},
    ],
)
ACTIVE = [f"{name} *" for name in KEEPS]
TOP = ["Boulder", "Grunt", "Ogre", "Hawk", "Archer"]  # the turn's draw takes the first


def table_with(mine=(), theirs=(), **more):
    return keeps_table(mine, theirs, card_set=SET, **more)


def drawn(table, seat=ME):
    """Besides the turn's own card."""
    return table.hand(seat).count("Boulder") - (seat == ME)


def deck(table):
    return names_in(table.open, table.state.sides[ME].deck)


def advice(table):
    picks = finish(BOTS["smart"](Random(0)), table.game, table.decision)
    return ", ".join(map(table.decision.question.text, picks))


def test_a_card_sees_its_players_tactics_and_not_their_armies():
    table = table_with(["Adept"], ["Adept", "Spy"], hand=["Sow", "Grunt"])
    table.build("play sow", "play grunt 1")
    assert (table.stats("Adept", ME), table.stats("Adept", THEM)) == ("2/3", "1/3")
    assert drawn(table, THEM) == 2


def test_a_card_that_dies_with_others_sees_them_all_die_and_nothing_later():
    table = table_with(["Grunt", "Mourner", "Ogre"], ["Hawk"], hand=["Purge", "Grunt", "Slay"])
    assert drawn(table.build("play purge")) == 2
    assert drawn(table.build("play grunt 1", "play slay grunt")) == 2


def test_it_is_the_card_that_set_the_ability_off():
    table = table_with(["Drummer"], hand=["Grunt"]).build("play grunt 2")
    assert (table.stats("Grunt"), table.stats("Drummer")) == ("4/2", "1/3")


def test_a_card_can_watch_only_its_own_lane():
    table = table_with(["Grunt", "Hawk @2"], ["Archer Post"]).until(1, "Attack")
    table.play("attack all", "done")
    assert (table.armies(ME), table.graveyard(ME)) == (["Hawk"], ["Grunt"])


def test_watchers_that_loop_hit_the_bound_on_actions():
    table = table_with(["Brood @3"], hand=["Haunt"]).build("play haunt")
    while table.decision:
        table.send(("lane", 1))
    assert (table.outcome.winner, table.outcome.ending) == (None, "action limit")


def test_the_bot_looks_only_a_little_way_into_a_loop(monkeypatch):
    table = table_with(["Brood @3"], hand=["Haunt"]).build("play haunt")
    arrivals = []
    monkeypatch.setattr(verbs, "arrive", lambda token: arrivals.append(token) or arrive(token))
    assert advice(table).startswith("lane")
    assert 0 < len(arrivals) < 100


@pytest.mark.parametrize(("others", "draws"), [(["Grunt"], 0), (["Grunt", "Ogre"], 1)])
def test_a_condition_is_tested_as_the_ability_resolves(others, draws):
    assert drawn(table_with(others, ["Hawk"], hand=["Captain"]).build("play captain 2")) == draws


@pytest.mark.parametrize(("armies", "draws"), [(2, 1), (3, 2)])
def test_a_condition_on_one_effect_spares_the_others(armies, draws):
    assert drawn(table_with(["Grunt"] * armies, hand=["Study"]).build("play study")) == draws


def test_a_lasting_bonus_follows_its_condition():
    table = table_with(["Sentry"], ["Sentry"]).build()
    assert (table.stats("Sentry", ME), table.stats("Sentry", THEM)) == ("4/3", "1/3")
    table.until(2)
    assert (table.stats("Sentry", ME), table.stats("Sentry", THEM)) == ("1/3", "4/3")


def test_an_army_dies_as_soon_as_what_it_counts_runs_short():
    table = table_with(["Hermit -3"], hand=["Grunt"]).build("resource grunt")
    assert table.stats("Hermit") == "1/4-3"
    assert table_with(["Hermit -3"]).build("resource boulder").graveyard(ME) == ["Hermit"]


@pytest.mark.parametrize(("mine", "left"), [([], "4/6"), (["Grunt", "Hawk @3"], "4/6-2")])
def test_an_amount_is_multiplied_by_its_count(mine, left):
    assert (
        table_with(mine, ["Ogre"], hand=["Volley"]).build("play volley ogre").stats("Ogre") == left
    )


def test_an_option_is_picked_as_the_card_is_played_and_then_its_targets():
    table = table_with([], ["Ogre"], hand=["Fork", "Fork"]).build("play fork 2 ogre", "play fork 1")
    assert (table.stats("Ogre"), drawn(table)) == ("4/6-2", 2)
    assert "plays Fork (deal 2 damage to target army), targeting Bo's Ogre" in table.told


def test_an_option_with_no_target_cannot_be_picked():
    table = table_with(hand=["Fork", "Scout"]).build()
    assert "there is no army to aim it at" in table.refusal("play fork choose 2")
    assert drawn(table.play("play scout 1")) == 1


def test_an_ability_that_is_set_off_asks_for_its_option():
    table = table_with([], ["Ogre"], hand=["Scout"]).build("play scout 1")
    assert (table.moves, advice(table)) == (["choose 1", "choose 2"], "choose 2")
    assert table.play("choose 2").graveyard(THEM) == ["Ogre"]


@pytest.mark.parametrize(("lines", "draws"), [(["no"], 0), (["yes", "their ogre"], 1)])
def test_declining_an_effect_skips_its_aiming_and_all_that_follows(lines, draws):
    table = table_with([], ["Ogre", "Grunt"], hand=["Bouncer"]).build("play bouncer 1", *lines)
    assert (drawn(table), table.hand(THEM)) == (draws, ["Ogre"] * draws)


def test_a_player_can_discard_to_draw():
    table = table_with(hand=["Rummage", "Ogre"]).build("play rummage", "yes", "discard ogre")
    assert (table.graveyard(ME), drawn(table)) == (["Ogre", "Rummage"], 1)


@pytest.mark.parametrize("line", ["play blaze 3 ogre", "blaze x=3 ogre", "play blaze, x 3, ogre"])
def test_x_is_paid_in_any_colour(line):
    table = table_with([], ["Ogre"], hand=["Blaze"], mana="WGLLL").build(line)
    assert (table.stats("Ogre"), len(table.mana(ME))) == ("4/6-3", 1)


def test_paying_names_the_mana_for_x_too():
    table = table_with([], ["Ogre"], hand=["Blaze"], mana="WGLLL").build()
    assert "more than" in table.refusal("play blaze 2 ogre paying wlll")
    assert table.play("play blaze 3 ogre paying wgll").mana(ME) == "L"


def test_every_exact_payment_for_a_cost_with_x_can_be_split():
    for payment in product(range(5), [0], range(3), [0], [0], range(5), range(2)):
        for cost, more in product([pool("WT"), pool("GT"), pool("WGTT")], range(4)):
            if not why_inexact(payment, plus(cost, COLOURLESS, more)):
                part = part_for(payment, cost, more)
                assert (why_inexact(part, cost), sum(payment) - sum(part)) == (None, more)


@pytest.mark.parametrize(("mana", "most"), [("WGG", 2), ("W" * 40, 20)])
def test_x_is_at_least_one_and_bounded(mana, most):
    table = table_with([], ["Ogre"], hand=["Blaze"], mana=mana).build("play blaze")
    for x in (0, most + 1):
        assert f"X can be from 1 to {most}" in table.refusal(f"x {x}")


@pytest.mark.parametrize(
    ("x", "rule"),
    [
        (("x", 3, *ONE_GOLD), "does not pay for"),
        (("x", 1, *ONE_GOLD), "is more than"),
        (("x", 2, 1, 0, 0, 0, 0, 0, 0), "takes 1 Weapons and you have 0"),
        (("x", 2), "not an amount of each kind"),
    ],
)
def test_a_false_payment_for_x_is_refused(x, rule):
    table = table_with([], ["Ogre"], hand=["Blaze"], mana="WGGG").build("play blaze")
    with pytest.raises(IllegalMove, match=rule):
        table.send(*table.decision.picks, x, ("target", table.army("Ogre").id))


def test_the_bot_pays_just_enough_x_to_kill():
    table = table_with([], ["Ogre -2"], hand=["Blaze"], mana="W" * 9, keeps=ACTIVE).build(
        "resource boulder"
    )
    assert advice(table) == "play blaze, x 4, target their ogre"


def test_looking_takes_one_and_puts_the_rest_under_the_deck_in_the_order_given():
    table = table_with(hand=["Peek"], deck=TOP).build("play peek")
    assert table.game.view(ME, table.open.secrets(ME))["looking"] == ["Grunt", "Hawk", "Ogre"]
    assert "looking" not in table.game.view(THEM, table.open.secrets(THEM))
    table.play("take ogre, put hawk")
    assert (table.hand(ME), deck(table)) == (["Boulder", "Ogre"], ["Archer", "Hawk", "Grunt"])
    assert "Ogre" not in table.told


def test_cards_put_back_on_top_are_drawn_in_the_order_given():
    table = table_with(hand=["Augur"], deck=TOP).build("play augur", "hawk, grunt")
    assert deck(table) == ["Hawk", "Grunt", "Ogre", "Archer"]


def test_a_lone_card_is_shown_to_its_player_before_it_goes_back():
    assert table_with(hand=["Augur"], deck=TOP[:2]).build("play augur").moves == ["put grunt"]


def test_done_leaves_the_order_of_the_rest_as_listed():
    table = table_with(hand=["Peek"], deck=TOP).build("play peek", "hawk", "done")
    assert deck(table) == ["Archer", "Grunt", "Ogre"]


def test_the_rest_can_go_to_the_graveyard():
    table = table_with(hand=["Sift"], deck=TOP).build("play sift", "take ogre")
    assert (table.graveyard(ME), deck(table)) == (["Grunt", "Hawk", "Sift"], ["Archer"])


@pytest.mark.parametrize("left", [0, 1])
def test_a_short_deck_gives_what_it_has_unasked(left):
    table = table_with(hand=["Peek"], deck=TOP[: 1 + left]).build("play peek")
    assert (table.hand(ME), table.state.phase, table.outcome) == (TOP[: 1 + left], "Build", None)


@pytest.mark.parametrize(
    "picks",
    [
        [("take", 0), ("take", 1)],
        [("take", 0), ("put", 0)],
        [("take", 3), ("put", 0)],
        [("take", 0)],
    ],
)
def test_a_look_takes_no_more_than_it_may_and_orders_all_the_rest(picks):
    with pytest.raises(IllegalMove):
        table_with(hand=["Peek"], deck=TOP).build("play peek").send(*picks)


def test_a_cost_falls_only_in_its_part_of_any_colour():
    table = table_with(["Scribe"] * 3, ["Ogre"], hand=["Sow", "Blaze", "Grunt"], mana="G").build()
    assert "needs 1 Weapons" in table.refusal("play blaze")
    assert table.play("play sow").mana(ME) == "G"
    assert table.play("play grunt 1").mana(ME) == ""


def test_the_opponents_card_can_raise_a_cost():
    table = table_with(["Taxman"], ["Taxman"], hand=["Grunt"], mana="GGGG").build("play grunt 1")
    assert table.mana(ME) == "G"


def test_a_window_opens_for_a_reaction_that_has_become_free():
    table = table_with(["Ogre"], ["Herald"], their_hand=["Slay"], their_mana="", stops="all")
    while table.asked != THEM:
        table.play("pass")
    assert table.play("play slay ogre").until(1, "Build").graveyard(ME) == ["Ogre"]


def test_each_token_goes_in_a_lane_of_its_players_choice_and_leaves_no_card():
    table = table_with(hand=["Levy", "Purge"]).build("play levy", "lane 3", "lane 1")
    assert [each.lane for each in table.state.sides[ME].armies] == [3, 1]
    assert table.play("play purge").graveyard(ME) == ["Levy", "Purge"]


def test_tokens_can_be_made_in_their_makers_lane():
    table = table_with(hand=["Nest"]).build("play nest 2")
    assert [each.lane for each in table.state.sides[ME].armies] == [2] * 4


def test_a_new_army_that_gains_haste_gets_one_chance_to_attack():
    table = table_with(hand=["Grunt", "Spur", "Spur"]).build("play grunt 1", "play spur grunt")
    assert table.moves[0].startswith("attack grunt")
    assert table.play("done", "play spur grunt").moves[-1] == "end"


def test_a_blockers_ability_comes_before_the_damage():
    table = table_with(["Ogre"], ["Warden"]).until(1, "Attack").play("attack ogre", "done")
    assert table.play("block ogre with warden", "done").build().graveyard(ME) == ["Ogre"]


def test_a_token_never_goes_to_a_hand():
    table = table_with([], ["Barracks"], hand=["Bouncer"], mana="G").until(2, "Upkeep")
    table.play("lane 1").until(3, "Build").play("play bouncer 1", "yes", "their recruit")
    assert (table.armies(THEM), set(table.hand(THEM))) == (["Barracks"], {"Boulder"})


def test_a_token_cannot_attack_in_the_turn_of_its_making():
    table = table_with(["Barracks"]).play("lane 2").until(1, "Attack")
    assert not [move for move in table.moves if "recruit" in move]


def test_tokens_stop_at_full_lanes_and_leave_room_for_a_pending_army():
    table = table_with(["Grunt @2"] * 4 + ["Grunt @3"] * 4, hand=["Ogre", "Muster"], stops="all")
    table.build("play ogre 1", "play muster")
    while table.state.pending:
        table.play("pass")
    assert table.armies(ME)[8:] == ["Recruit"] * 3 + ["Ogre"]


def test_a_paid_ability_takes_its_mana_and_exhausts_the_army():
    table = table_with(["Gunner"], ["Ogre"], mana="WGG").build("use gunner their ogre")
    assert (table.stats("Ogre"), table.mana(ME)) == ("4/6-1", "G")
    assert "already exhausted" in table.refusal("use gunner")


def test_a_new_army_cannot_be_exhausted_for_a_cost():
    table = table_with(hand=["Gunner"]).build("play gunner 1")
    assert "in its first turn" in table.refusal("use gunner")


def test_a_paid_ability_can_cost_x_and_its_army():
    table = table_with(["Zealot", "Mourner"], ["Ogre"], mana="GGG").build("use zealot x 3 ogre")
    assert (table.stats("Ogre"), table.graveyard(ME), drawn(table)) == ("4/6-3", ["Zealot"], 1)


def test_the_bot_uses_a_paid_ability_that_kills():
    table = table_with(["Gunner @2"], ["Ogre -5"], keeps=ACTIVE).build("resource boulder")
    assert advice(table) == "use gunner, target their ogre"


def test_a_subtype_narrows_a_target_and_a_search():
    table = table_with(["Chief", "Sneak", "Grunt"], ["Sneak"], hand=["Call"], deck=[*TOP, "Sneak"])
    figures = [table.stats(name, ME) for name in ("Chief", "Sneak", "Grunt")]
    assert (figures, table.stats("Sneak", THEM)) == (["1/3", "2/2", "2/2"], "1/1")
    assert table.build("play call").moves == ["take sneak"]


def test_nothing_follows_an_optional_discard_from_an_empty_hand():
    table = table_with(hand=["Rummage"]).build("resource boulder", "play rummage")
    assert (table.hand(ME), table.moves[-1]) == ([], "end")
    assert "The optional effect of Rummage does nothing" in table.told


@pytest.mark.parametrize("name", IDLE)
def test_an_optional_effect_that_would_do_nothing_is_not_offered(name):
    full = [f"Grunt @{lane}" for lane in (1, 2, 3)] * 4
    table = table_with(full, hand=[name], deck=["Boulder"]).build(f"play {name}")
    assert f"The optional effect of {name} does nothing" in table.told
    assert [keep.damage for keep in table.state.sides[THEM].keeps] == [0, 0, 0]


@pytest.mark.parametrize("name", IDLE)
def test_an_optional_effect_that_would_do_something_is_offered(name):
    table = table_with(["Ogre"], hand=[name], their_hand=["Boulder"]).build()
    table.state.sides[ME].armies[0].damage = 1
    assert table.play(f"play {name}").moves == ["yes", "no"]


def test_an_army_is_exhausted_only_once_for_an_optional_effect():
    table = table_with(["Clerk"], hand=["Sow", "Sow"]).build("play sow", "yes", "play sow")
    assert (drawn(table), table.moves[-1]) == (1, "end")


def test_an_optional_effect_is_aimed_only_where_it_would_do_something():
    table = table_with(["Clerk", "Grunt", "Ogre"], hand=["Sow", "Foreman"])
    table.build("play sow", "yes", "play foreman 2", "yes")
    assert table.moves == ["target grunt", "target ogre", "target foreman"]


def test_nothing_follows_an_optional_effect_whose_condition_fails():
    assert drawn(table_with(hand=["Bargain"]).build("play bargain")) == 0


def test_a_card_says_what_depends_on_its_optional_effect():
    assert SET.cards[SET.kinds["Rummage"]].does == "You may discard 1 card. If you do, draw 1 card."


def test_an_army_that_dies_in_its_attack_is_seen_as_attacking():
    table = table_with(["Grunt", "Bard @2"], ["Ogre"]).until(1, "Attack")
    table.play("attack grunt", "done", "block grunt with ogre", "done").build()
    assert (table.graveyard(ME), drawn(table)) == (["Grunt"], 1)


def test_an_army_arrives_with_the_keywords_that_other_cards_give_it():
    assert drawn(table_with(["Falconer"], hand=["Grunt"]).build("play grunt 1")) == 1


def test_a_face_down_keep_is_no_token():
    table = table_with(hand=["Dispel"]).build()
    assert "there is no token army or keep" in table.refusal("play dispel")


def test_tokens_that_die_as_they_arrive_count_towards_the_bound_on_actions():
    table = table_with([], ["Plague"], hand=["Swarm"], deck=["Boulder"] * 20).build()
    table.state.actions = 900
    table.play("play swarm")
    while table.decision and table.decision.moves[0][0] == "lane":
        table.send(("lane", 1))
    assert (table.told.count("creates"), table.outcome.ending) == (99, "action limit")


@pytest.mark.parametrize("paying", ["", " paying wg"])
def test_a_discount_comes_off_the_whole_of_x(paying):
    table = table_with(["Scribe"] * 3, ["Ogre"], hand=["Blaze"], mana="WG").build()
    assert "X can be from 1 to 4" in table.refusal("play blaze x 5")
    table.play(f"play blaze x 4 their ogre{paying}")
    assert (table.stats("Ogre"), table.mana(ME)) == ("4/6-4", "")
