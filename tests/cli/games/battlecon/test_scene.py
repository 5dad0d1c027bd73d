"""BattleCON at the full-screen table."""

import re
from random import Random

import pytest

from facedown.cli.games.battlecon.layouts import space_key
from facedown.cli.scene.parts import Box, parts_in
from facedown.cli.view.board import board_for
from facedown.cli.view.scene_builder import builder_for
from facedown.engines.battlecon.effects import EffectChoice, EffectOrder
from facedown.engines.battlecon.events import Recycled
from facedown.engines.battlecon.fighters import KITS
from facedown.engines.decision import Decision
from facedown.engines.game import Outcome, Secrets
from facedown.engines.questions import DONE, PASS

from support.battlecon import NAMES, arrange
from support.tables import Seated, open_table

DISCARDS = (
    (("trance", "grasp"), ("focused", "drive")),
    (("battery", "grasp"), ("clockwork", "drive")),
)


def duel(size=(80, 24), **arranged):
    return Seated(arrange("hikaru", "cadenza", discards=DISCARDS, **arranged).open_table, size)


def row_with(seated, word):
    return next(row for row in seated.text.splitlines() if word in row)


def click(seated, word):
    """On the lowest that is on the board."""
    rows = seated.text.splitlines()[:-4]
    y = max(y for y, row in enumerate(rows) if word in row)
    return seated.point("click", rows[y].index(word), y)


def spaces_marked(seated, word):
    feet = (re.findall("[╰┗](.*?)[╯┛]", row) for row in seated.text.splitlines())
    spaces = next(row for row in feet if len(row) >= 7)
    return [space for space, foot in enumerate(spaces[:7], 1) if word in foot]


def test_both_hands_are_read_without_pointing_at_80_by_24():
    seated = duel()
    assert "+2~4" in row_with(seated, "Grapnel")
    assert "Hit: pull up to 3." in row_with(seated, "Grapnel")
    assert "Before: +1 power for each damage taken this beat." in row_with(seated, "Press")
    assert re.search(r"Sweeping +· -1 \+3 +· +Reveal: the opponent", seated.text)


def test_a_style_shows_each_bases_figures_and_whether_it_reaches():
    seated = click(duel(tokens=(0, None)), "Sweeping")
    assert re.search(r"Strike +1 +3 +6 +5 short by 1", seated.text)
    assert re.search(r"Shot +1~4 +2 +5 +2 in range", seated.text)
    assert re.search(r"Palm Strike +1 +1 +8 +0 can reach", seated.text)


def test_a_pair_shows_its_figures_its_effects_and_the_spaces_that_it_can_hit():
    seated = click(duel((200, 55)), "Sweeping").press("left", "right")
    assert seated.line == "attack sweeping strike"
    assert "Range 1, power 3, priority 6, guard 5." in seated.text
    assert "Hits if you ante Water" in seated.text
    assert (spaces_marked(seated, "hit"), spaces_marked(seated, "ante")) == ([2, 4], [1, 5])
    assert "Now faster than 20 of their 20 pairs" in seated.text


def test_discards_say_when_they_return():
    assert re.search(r"next beat +Focused +Drive +in two +Trance +Grasp", duel((120, 36)).text)
    assert "Back next beat:" in click(duel(), "discards").text


def test_a_token_is_anted_by_pointing_and_changes_the_sealed_attack_first():
    seated = duel().type("attack sweeping strike").press("enter")
    assert spaces_marked(seated, "hit") == [2, 4]
    seated.point("hover", *seated.rect_of(("offer", KITS["hikaru"].tokens[2]))[:2])
    assert "Range 0~2, power 3" in seated.text
    assert spaces_marked(seated, "hit") == [1, 2, 4, 5]
    click(seated, "Water").press("f2", "enter")
    assert seated.sent[-1] == (("ante", "water"), DONE)


def test_a_move_is_picked_by_its_space_beside_both_revealed_attacks():
    played = arrange("hikaru", "cadenza", discards=((("trance", "grasp"), ()), DISCARDS[1]))
    seated = Seated(played.attack("focused drive", "mechanical shot").open_table, (120, 36))
    assert re.search(r"You: Focused Drive.*Bo: Mechanical Shot.*\n│first +││second", seated.text)
    assert spaces_marked(seated, "hit") == [4, 6]
    seated.point("click", *seated.rect_of(space_key(6))[:2])
    assert seated.line == "advance 2"
    assert "Ada's Focused Drive hits." in seated.text
    assert "forecast" in seated.text
    assert seated.press("enter").game.state.fighters[0].space == 6


def test_a_clash_offers_the_bases_that_are_left_with_the_same_style():
    played = arrange("hikaru", "cadenza", discards=DISCARDS).attack("switch shot", "switch shot")
    seated = Seated(played.open_table)
    assert seated.text.count("clashed") == 2
    assert re.search(r"Palm Strike +1 +2 +5 +0 can reach", seated.text)
    assert click(seated, "Palm Strike").line == "base palm strike"


def test_a_finisher_says_when_it_is_ready_and_is_picked_alone():
    assert "ready" not in duel().text
    seated = click(duel(life=(5, 20), force=(5, 2)), "finisher ready")
    assert seated.line == "finisher wrath of elements"
    assert "Once revealed: power 10" in " ".join(seated.words)


def test_the_set_up_is_pointed_out_and_marks_each_pile():
    seated = Seated("battlecon", (120, 36)).press("down")
    assert "Has 3 Iron Body tokens" in seated.text
    seated.press("enter")
    for name in ("Clockwork", "Press ", "Grapnel"):
        rows = seated.text.splitlines()[:-4]
        y = next(y for y, row in reversed([*enumerate(rows)]) if row[1:].startswith(name))
        seated.point("click", 2, y)
    assert re.search(r"Clockwork .* discard 1", seated.text)
    assert re.search(r"Grapnel .* discard 2", seated.text)


def test_the_same_fighter_on_both_sides_is_told_apart_without_colour():
    seated = Seated(arrange("karin", "karin", discards=(((), ()),) * 2, markers=(2, 6)).open_table)
    seated.size = (120, 36)
    assert re.search(r"▌You .*▌Bo ", seated.text)
    assert "Jager on 2" in row_with(seated, " You  ")


def test_a_fight_that_needs_no_choice_is_still_played_out_with_both_attacks():
    played = arrange("hikaru", "cadenza", discards=DISCARDS, spaces=(3, 4))
    builder = builder_for(board_for("battlecon")(played.game, 0, NAMES))
    builder.steps(played.game.events, Secrets())
    told = len(played.game.events)
    news = played.attack("switch strike", "switch shot", "pass", "pass", "pass").game.events[told:]
    steps = builder.steps(news, Secrets())
    assert sum(count for count, _ in steps) == len(news)
    lives = [tuple(s.cards["fighter", seat].bar.value for seat in (0, 1)) for _, s in steps]
    assert [*dict.fromkeys(lives)] == [(20, 20), (20, 16)]
    titles = {part.title for part in parts_in(steps[0][1].layouts[0]) if isinstance(part, Box)}
    assert {"You: Switch Strike", "Bo: Switch Shot"} <= titles
    assert steps[-1][1].turn == "Beat 2 of 15"
    assert builder.played(news[-2]).facts == (
        "You: Switch Strike, first, hit for 4.",
        "Bo: Switch Shot, second, no attack: stunned.",
    )


@pytest.mark.parametrize(
    ("theirs", "picks", "why"),
    [("switch dodge", ["advance 2"], "it was dodged"), ("switch shot", [], "out of range")],
)
def test_the_last_beat_says_why_an_attack_missed(theirs, picks, why):
    played = arrange("hikaru", "cadenza", discards=DISCARDS, spaces=(3, 4 if picks else 7))
    game = played.attack("geomantic burst" if not picks else "geomantic shot", theirs).game
    table = played.open_table
    while not any(isinstance(event, Recycled) for event in game.events):
        decision = table.decision()
        wanted = [m for m in decision.moves if decision.question.text(m) in picks]
        table.answer(decision.question.seat, ((wanted or decision.moves[-1:])[0],))
    recycled = next(event for event in game.events if isinstance(event, Recycled))
    facts = builder_for(board_for("battlecon")(game, 0, NAMES)).played(recycled).facts
    assert f"missed: {why}" in next(fact for fact in facts if fact.startswith("You"))


def test_the_set_up_explains_its_figures_and_its_discards_at_80_by_24():
    seated = Seated("battlecon").press("down", "enter")
    assert "(range, power, priority, guard)" in seated.text
    assert "Any choice will do." in seated.text


def test_a_long_status_keeps_to_its_row_at_80_by_24():
    played = arrange("cadenza", "hikaru", discards=DISCARDS[::-1])
    played.game.state.fighters[0].attack.priority = 3
    assert re.search(r"You .* pri \+3 +your hand", Seated(played.open_table).text)


def test_what_is_put_away_is_counted_and_switch_is_no_base():
    seated = duel()
    assert re.search(r"Switch style +Strike.* 1 finisher +4 discards", seated.text)
    assert re.search(r"You .* 4 tokens +1 finisher +4 discards", seated.text)
    seated.type("attack sweeping strike").press("enter")
    assert "Finisher: Wrath of Elements." in " ".join(click(seated, "your hand").words)


@pytest.mark.parametrize(("fighter", "seed"), [("karin", 2), ("hikaru", 3), ("rukyuk", 7)])
@pytest.mark.slow
def test_in_a_whole_match_all_fits_80_by_24_and_what_is_foreseen_happens(fighter, seed):
    table, random = open_table("battlecon", seed), Random(seed)
    table.answer(1, (("fighter", random.choice([*KITS])),))
    table.answer(0, (("fighter", fighter),))
    seated = Seated(table, names=("A" * 40, "宽" * 20), opponent="random", seed=seed)
    game, builder = seated.game, seated.view.builder
    watcher = builder_for(board_for("battlecon")(game, 1, NAMES, watching=True, hand=False))
    while decision := seated.decision:
        question, picks, told = decision.question, seated.at_random(random), len(game.events)
        summary = game.summary()
        assert not re.search(r"\+\d+ more", seated.text), seated.text
        on_table = {spot.key for spot in seated.table.window.spots}
        for move in {*decision.moves} - {PASS, DONE}:
            path = builder.path(decision, move)
            assert {*path} <= on_table if path else move[0] == "spend", (move, seated.text)
        foreseen = builder.preview(seated.secrets, Decision(question, decision.sealed, picks))
        assert watcher.scene(Secrets()).layouts
        assert (game.summary(), len(game.events)) == (summary, told)
        seated.take(picks)
        if isinstance(question, EffectChoice | EffectOrder) and foreseen[0].endswith("."):
            news = [e for e in game.events[told:] if not isinstance(e, Outcome)]
            assert [e.text(builder.board.names) for e in news[: len(foreseen)]] == foreseen
