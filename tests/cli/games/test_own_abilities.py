"""How the kinds of ability that only a player's own cards have are shown and pointed at."""

import pytest

from facedown.cli.games.keeps.forecast import forecast
from facedown.cli.play.auto_pass import AutoPass
from facedown.cli.table.pointer import Button
from facedown.cli.terminal.styled import plain
from facedown.cli.view.board import board_for
from facedown.cli.view.glossary import terms_in
from facedown.cli.view.scene_builder import builder_for
from facedown.engines.cities.card_set import CitiesSet
from facedown.engines.game import Secrets
from facedown.engines.move_text import read_picks
from facedown.engines.soldiers.card_set import SoldiersSet

from support import cities, soldiers
from support.card_clicks import read
from support.deck_games import ME, THEM, ability, built_in_and, effect
from support.keeps import army, keeps_table, plain_and, spell
from support.tables import NAMES, Seated

DRAW, PING = effect("draw", amount=1), effect("damage", "target army", amount=1)
OPTIONS = [{"effects": [each]} for each in (PING, DRAW, DRAW | {"amount": 2})]
PER_RESOURCE = effect("boost", "this", attack=1, per="card in your resources")
KEEPS = plain_and(
    army("Scribe", 1, 3, ability=[ability("always", effect("cost", amount=-1, find="tactic"))]),
    army("Gunner", 1, 3, ability=[ability("paid", PING, exhaust=True)], subtypes=["Goblin"]),
    army("Farmer", 1, 3, ability=[ability("always", PER_RESOURCE)]),
    spell("Blaze", "tactic", PING | {"amount": "x"}, cost={"x": True, "weapons": 1}),
    spell("Fork", "tactic", ability=[{"when": "played", "choose": OPTIONS}]),
    spell("Peek", "tactic", effect("look", amount=3, take=1)),
    spell("Levy", "tactic", effect("token", amount=1, token="Recruit")),
    subtypes=["Goblin"],
    token=[{"name": "Recruit", "colour": "gold", "attack": 1, "health": 1}],
)
TOP = ["Boulder", "Oak", "Ogre", "Hawk", "Archer"]  # the turn's draw takes the first


def keeps(*armies, **more):
    return keeps_table(*armies, card_set=KEEPS, **more)


def pointed(seated, key):
    seated.table.point_at(key)
    return seated.press("enter")


def key_of(seated, name):
    return next(card.key for card in seated.table.sight.scene.cards.values() if card.name == name)


def printed(game, seat, secrets, **options):
    board = board_for(game.name)(game, seat, NAMES, **options)
    return [
        " ".join(" ".join(map(plain, draw(secrets, 80))).split())
        for draw in (board.draw, board.spoken)
    ]


def test_cards_that_are_looked_at_are_taken_and_ordered_by_pointing():
    table = keeps(hand=["Peek"], deck=TOP).build("play peek")
    seated = Seated(table.open)
    assert "Top of your deck" in seated.text
    assert "Boulder" in seated.table.sight.scene.cards["hand", ME].text
    pointed(seated.press("right"), key_of(seated, "Ogre"))
    assert "to hand" in seated.text
    pointed(seated, Button("done"))
    assert table.hand(ME) == ["Boulder", "Ogre"]


@pytest.mark.parametrize("is_watcher", [False, True])
def test_everyone_else_sees_only_their_backs(is_watcher):
    table = keeps(hand=["Peek"], deck=TOP).build("play peek")
    seat, secrets = (ME, Secrets()) if is_watcher else (THEM, table.open.secrets(THEM))
    options = {"watching": is_watcher, "hand": not is_watcher}
    board = board_for("keeps")(table.game, seat, NAMES, **options)
    cards = builder_for(board).scene(secrets).cards.values()
    assert [card.is_face_down for card in cards if card.name == "Hidden"] == [True] * 3
    assert {card.name for card in cards}.isdisjoint(TOP[1:])
    assert table.game.view(seat, secrets)["looker"] == {"seat": ME, "cards": 3}
    for text in printed(table.game, seat, secrets, **options):
        assert "deck: 3 hidden cards." in text
    for text in printed(table.game, ME, table.open.secrets(ME)):
        assert "Top of your deck: Hawk [1] 2/2 Fly, Oak [1] 3/4 Bark2, Ogre [1] 4/6." in text


def test_a_changed_cost_is_shown_beside_the_usual_one():
    table = keeps(["Scribe"], hand=["Blaze", "Peek", "Grunt"]).build()
    seated = Seated(table.open)
    assert "cost XW-1 usually XW" in " ".join(read(seated, "Blaze").split())
    for text in printed(table.game, ME, seated.secrets):
        assert "Grunt [1] 2/2, Peek [0, usually 1], Blaze [XW-1, usually XW]" in text


def test_all_of_a_discount_is_shown_to_come_off_x():
    table = keeps(["Scribe", "Scribe", "Scribe"], hand=["Blaze"]).build()
    assert "cost XW-3 usually XW" in " ".join(read(Seated(table.open), "Blaze").split())


def test_x_is_a_button_whose_forecast_counts_it_and_stays_on_the_pending_card():
    table = keeps([], ["Ogre"], hand=["Blaze"], their_hand=["Slay"], mana="WWWW").build()
    seated = Seated(table.open)
    assert "X=3]" in pointed(seated.press("right"), key_of(seated, "Blaze")).text
    assert (
        "Their Ogre: 4/6 → 4/3."
        in seated.type("blaze x 3 their ogre").table.sight.asked.trial(seated.line, ()).preview
    )
    table.play("blaze x 3 their ogre")
    assert "X=3" in Seated(table.open, (120, 36), seat=THEM).text
    assert "Blaze with X = 3" in printed(table.game, THEM, table.open.secrets(THEM))[0]


def test_options_show_their_words_and_no_number_that_would_pick_another():
    table = keeps(hand=["Fork"]).build("play fork")  # the first option has no target
    seated = Seated(table.open)
    seated.take(table.decision.picks)
    assert "[1 Draw 1 card] [2 Draw 2 cards]" in seated.text
    assert "Choose 2: Draw 1 card." in table.prompt


def test_a_paid_ability_is_pointed_at_and_says_why_it_cannot_be_used_again():
    table = keeps(["Gunner"], ["Ogre"]).until(3).build()
    seated = Seated(table.open, (120, 36))
    pointed(pointed(seated.press("right"), key_of(seated, "Gunner")), key_of(seated, "Ogre"))
    assert table.stats("Ogre") == "4/6-1"
    about = " ".join(read(seated, "Gunner").split())
    assert "Goblin" in about
    assert "Not now: it is already" in about


def test_a_token_is_placed_by_its_lane_and_has_no_cost():
    table = keeps(hand=["Levy"]).build("play levy")
    seated = Seated(table.open, (120, 36))
    assert "Token army" in seated.text
    pointed(seated.press("right"), ("lane", 2))
    assert table.army("Recruit").lane == 2
    assert "cost" not in seated.table.sight.scene.cards[key_of(seated, "Recruit")].facts[0]
    assert seated.view.builder.printed("Recruit").figures == "1/1"


def test_a_forecast_stops_at_an_unknown_card_that_could_be_counted():
    table = keeps(["Farmer"], hand=["Sow"]).build()
    table.decision.set_picks(read_picks(table.decision, "play sow"))
    fates, rehearsal = forecast(table.state, table.decision)
    assert (fates, rehearsal.turns_up) == ({}, True)


@pytest.mark.parametrize(("discount", "left"), [(1, 8), (2, 9)])
def test_cities_says_what_x_and_a_discount_leave(discount, left):
    cheaper = effect("cost", amount=-discount, resource="gold", find="event")
    horde = cities.played("Horde", "event", DRAW | {"amount": "x"}, cost={"gold": "x"})
    data = cities.set_data(cities.unit("Mason", 1, 1, ability("always", cheaper)), horde)
    table = cities.cities_table({"a1": "Mason"}, hand=["Horde"], card_set=CitiesSet(data, 2))
    seated = Seated(table, (120, 36)).type("play horde x 3")
    assert f"X-{discount}g" in seated.text
    assert (
        f"Paying leaves {left} gold." in seated.table.sight.asked.trial(seated.line, ()).preview[0]
    )
    assert table.play("play horde x 3").state.sides[ME].treasury["gold"] == left


def soldiers_duel(mine):
    options = [{"effects": [each]} for each in (DRAW, soldiers.boost(5))]
    cheaper = effect("cost", amount=-1, find="equipment")
    cards = [
        soldiers.card("Pawn", "soldier", rank=2),
        soldiers.card(
            "Duelist", "soldier", ability("activated", soldiers.boost(3), pitch=1), rank=2
        ),
        soldiers.card("Smithy", "enhancement", ability("always", cheaper)),
        soldiers.card("Pike", "equipment", cost=2),
        soldiers.card("Dodge", "counter attack", {"when": "played", "choose": options}),
    ]
    card_set = SoldiersSet(built_in_and(SoldiersSet, *cards), 2)
    return soldiers.duel(mine, [soldiers.SPARE], card_set=card_set, idle_passes=True)


def test_a_soldiers_paid_ability_stops_the_automatic_pass():
    story = soldiers_duel(["Duelist", "Pawn"])
    assert not AutoPass().passes(story.game, story.me.decision())
    assert story.me.decision().texts == ["use duelist", "pass"]


def test_soldiers_shows_a_cheaper_equipment_and_foretells_an_option():
    story = soldiers_duel(soldiers.Cards(["Pawn", "Dodge"], ["Smithy", "Pike"]))
    assert "Pike [now pitch 1]" in printed(story.game, ME, story.table.secrets(ME))[0]
    story.me("play dodge")
    seated = Seated(story.table, (120, 36)).type("choose 2")
    assert "now pitch 1" in seated.text
    assert "Your rank: 2 → 7." in seated.text


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Cost XW. This gets -X/+0.", ["Cost XW", "X"]),
        ("Choose one: you may create 1 Imp token; or draw.", ["Choose one", "You may", "Token"]),
        ("The token pays for 1 mana, once.", []),
        ("Subtype: Imp. Sacrifice this: look at the top card.", ["Sacrifice", "Look", "Subtype"]),
    ],
)
def test_the_glossary_knows_their_words(text, words):
    assert [term.word for term in terms_in(keeps().game, text)] == words
