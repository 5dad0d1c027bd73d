"""Arrows, Enter and the mouse, in every game."""

from random import Random

import pytest

from facedown.cli.table.pointer import Button, in_reading_order
from facedown.cli.table.sight import Asked, Choice

from support.pointing import ARROWS, keys_per_turn, point_out
from support.tables import PLAYED, Seated, fullest
from support.thorough import sampled

KEYS = (*ARROWS, "enter", "escape", "backspace", "pageup", "f1", "f2", "f3", "f4", "f5")


def building():
    return Seated("keeps", (120, 36)).play_until(lambda seated: "end the turn" in seated.text)


@pytest.mark.slow
@pytest.mark.parametrize("game", PLAYED)
def test_any_legal_move_can_be_pointed_out_in_the_smallest_window(game):
    for seed in sampled(range(20), 2):
        seated, random = Seated(game, seed=seed, opponent="random"), Random(seed)
        while seated.decision and len(seated.sent) < 50:
            answer = seated.at_random(random)
            point_out(seated, answer)
            assert sorted(seated.sent[-1], key=repr) == sorted(answer, key=repr)


@pytest.mark.slow
@pytest.mark.parametrize("game", ["keeps", "cities"])
def test_a_typical_turn_takes_under_20_keys(game):
    assert keys_per_turn(game, sampled(range(10), 1)) < 20


@pytest.mark.slow
@pytest.mark.parametrize("game", PLAYED)
def test_no_single_key_or_click_sends_a_move(game):
    seated, random = Seated(game), Random(2)
    while seated.decision and len(seated.sent) < 6:
        sent, picks = len(seated.sent), seated.decision.picks
        spots = [spot.rect for spot in seated.table.window.spots + seated.table.window.labels]
        for act in [*KEYS, *random.sample(spots, min(len(spots), 8))]:
            seated.press(act) if act in KEYS else seated.point("click", act.x, act.y)
            assert len(seated.sent) == sent, act
            seated.table.page = None
            seated.table.suggest("")
            seated.take(picks)
        seated.take(seated.advised())


@pytest.mark.slow
@pytest.mark.parametrize("game", PLAYED)
def test_any_run_of_keys_and_clicks_is_taken_without_a_fault(game):
    random = Random(game)
    seated = Seated(game, opponent="random").play_until(lambda seated: len(seated.sent) > 1)
    for _ in range(300):
        if random.random() < 0.05:
            seated.size = random.choice([(80, 24), (97, 31), (130, 26), (84, 60), (30, 5)])
        if random.random() < 0.6:
            seated.press(random.choice((*ARROWS, "enter", "enter", "enter", "escape", "f2")))
        else:
            action = random.choice(["click", "hover", "right click", "scroll up"])
            seated.point(action, *map(random.randrange, seated.size))
        seated.draw()
    assert len(seated.sent) > 3


def test_f2_fills_in_the_line_and_enter_sends_it():
    seated = building().press("f2")
    assert (seated.line, "Enter send" in seated.text) == ("end", True)
    assert seated.press("enter").sent[-1] == (("done",),)


def test_a_second_click_on_the_same_thing_sends_it():
    seated = building()
    sent, end = len(seated.sent), seated.rect_of(Button("end"))
    seated.point("click", end.x, end.y)
    assert (seated.line, len(seated.sent)) == ("end", sent)
    seated.point("click", end.x + 1, end.y)
    assert seated.sent[sent:] == [(("done",),)]


def test_escape_takes_back_a_pick_and_then_clears_the_line():
    seated = Seated("keeps").play_until(lambda seated: "face down" in seated.text)
    seated.press("right", "enter")
    assert (len(seated.decision.picks), seated.line.startswith("place ")) == (1, True)
    assert (seated.press("escape").decision.picks, seated.line) == ((), "")


def test_a_hint_takes_the_place_of_what_was_pointed_at():
    seated = building().press("right", "f3")
    sent, hinted = len(seated.sent), seated.line
    question = seated.decision.question
    seated.press("enter")
    assert ", ".join(map(question.text, seated.sent[sent])) == hinted


def test_a_card_that_is_being_typed_is_read_out():
    seated = building()
    card = seated.game.state.card(seated.secrets.cards["hand"][-1])
    before = seated.text.count(card.name)
    assert seated.type(f"resource {card.typed[:-1]}").text.count(card.name) > before


def test_a_card_that_cannot_be_played_gives_the_reason():
    seated = building()
    dearest = max(seated.secrets.cards["hand"], key=lambda face: seated.game.state.card(face).price)
    card = seated.rect_of(("hand", dearest))
    assert "Not now: this needs" in seated.point("hover", card.x + 1, card.y).text


def test_a_click_that_was_taken_back_does_not_count_as_the_first_of_two():
    seated = building()
    sent, end = len(seated.sent), seated.rect_of(Button("end"))
    for action in ("click", "right click", "click"):
        seated.point(action, end.x, end.y)
    assert (seated.line, len(seated.sent)) == ("end", sent)


def test_the_enter_that_closes_a_page_sends_nothing():
    seated = building()
    sent = len(seated.sent)
    assert "Esc close" in seated.press("f2", "f1").text
    assert (seated.press("enter").table.page, len(seated.sent)) == (None, sent)


def test_a_double_click_on_enter_picks_and_does_not_send(monkeypatch):
    monkeypatch.setattr("time.monotonic", lambda: 1000.0)
    seated = building().press("right")
    sent = len(seated.sent)
    for _ in range(2):
        seated.point("click", 2, seated.size[1] - 1)
    assert ("Enter send" in seated.text, len(seated.sent)) == (True, sent)


def test_enter_completes_a_half_typed_move_and_sends_it_only_the_second_time():
    seated = building()
    sent, card = len(seated.sent), seated.game.state.card(seated.secrets.cards["hand"][-1])
    assert (
        seated.type(f"resource {card.typed[:-1]}").press("enter").line == f"resource {card.typed}"
    )
    assert (len(seated.sent), len(seated.press("enter").sent)) == (sent, sent + 1)


def test_the_first_arrow_goes_to_the_hand_and_the_next_ones_keep_to_rows_with_options():
    seated = fullest("cities").press("right")
    assert seated.table.focus[0] == "hand"
    window = seated.table.window
    last = [spot.key for spot in in_reading_order(window.spots) if spot.key in window.options][-1]
    assert window.after_arrow(last, "right") in window.options


def test_a_menu_completes_a_name_whatever_its_capitals():
    asked = Asked([Choice("Warhost", (0,)), Choice("Wildwood", (1,))])
    assert (asked.complete("war"), asked.complete("Wi")) == (["Warhost"], ["Wildwood"])
    assert asked.trial("wild", ()).named == (1,)
