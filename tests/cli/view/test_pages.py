"""`rules`, `history` and `moves`, which answer without leaving the match."""

import re
from random import Random

import pytest

from facedown.cli.terminal.styled import plain
from facedown.cli.view import rules_page
from facedown.cli.view.board import board_for
from facedown.cli.view.pages import Pages
from facedown.cli.view.rules_page import RulesPage
from facedown.engines.catalog import GAMES
from facedown.engines.open_table import OpenTable, seeded_coins

PLAYED = [name for name, game in GAMES.items() if game.has_play]


def after(name, answers):
    table, random = (
        OpenTable(GAMES[name](GAMES[name].default_options()), seeded_coins(Random(1))),
        Random(1),
    )
    for _ in range(answers):
        decision = table.decision()
        while decision.moves:
            decision.pick(random.choice(decision.moves))
        table.answer(decision.question.seat, decision.picks)
    return table


def page(table, line):
    decision = table.decision()
    seat = decision.question.seat
    board = board_for(table.game.name)(table.game, seat, ["Ada", "Bo"])
    return [*map(plain, Pages(board, table.secrets(seat), decision, 80).page_for(line))]


@pytest.mark.parametrize("name", GAMES)
def test_every_topic_answers_in_plain_text_that_fits(name):
    rules = RulesPage(name)
    assert len(rules.topics) > 3
    for topic in rules.topics:
        lines = [*map(plain, rules.about(topic.upper(), 80))]
        assert topic in lines
        assert not re.search(r"\*\*|\]\(", " ".join(lines))


@pytest.mark.parametrize("width", range(21, 50))
def test_a_number_that_ends_a_sentence_never_begins_an_item(width, tmp_path, monkeypatch):
    (tmp_path / "games").mkdir()
    (tmp_path / "games" / "any.md").write_text(
        "# Any\n## A turn\n1. Discard down to the hand limit of\n   7. Then heal\n   2. Rest.\n"
        "2. Pass.\n\nYou start with\n5. It is all you get.\n"
    )
    monkeypatch.setattr(rules_page, "files", lambda package: tmp_path)
    lines = [*map(plain, RulesPage("any").about("turn", width))]
    assert re.findall(r"(?m)^ *([0-9])\.", "\n".join(lines)) == ["1", "2"]
    assert "limit of 7. Then heal 2. Rest. 2. Pass." in " ".join(" ".join(lines).split())


@pytest.mark.parametrize(
    ("name", "topic", "words"),
    [
        ("battlecon", "stuns", "exceeds their guard"),
        ("soldiers", "setup", "mulligan"),
        ("soldiers", "bodyguards", "exchange your soldier"),
        ("soldiers", "mulliagn", 'Did you mean "mulligan"?'),
        ("keeps", "barkskin", "counter"),
        ("keeps", "blocks", "one ready army"),
        ("cities", "corpse", "carried away"),
        ("muster", "squad", "Enlisted"),
    ],
)
def test_a_word_finds_its_rule(run, name, topic, words):
    assert words in run("rules", name, topic).told


def test_rules_and_cards_answer_in_a_match_and_the_question_stays_open(run):
    lines = ["rules", "rules stun", "help clash", "card dodge", "history", "cadenza", "resign"]
    told = run("practice", "battlecon", lines=lines).told
    for words in ("The topics are: Set-up", "exceeds their guard", "set their base aside"):
        assert words in told
    assert "Dodge (base)" in told
    assert "wins by resignation" in told


@pytest.mark.parametrize("name", PLAYED)
def test_the_help_fits_one_screen_and_moves_lists_them_all(name):
    table = after(name, 12)
    assert len(page(table, "help")) <= 21
    listed = "\n".join(page(table, "moves"))
    assert all(f"{n:2}) {text}" in listed for n, text in enumerate(table.decision().texts, 1))


def test_history_tells_everything_and_names_only_cards_that_were_shown():
    table = after("keeps", 40)
    told = " ".join(" ".join(page(table, "history")).split())
    assert "Turn 1," in told
    for side, name in zip(table.game.state.sides, ["Ada", "Bo"], strict=True):
        seen = re.search(f"Cards seen of {name}'s: (.*?)\\.", told)[1].split(", ")
        public = [*side.resources, *side.graveyard, *(piece.card for piece in side.in_play)]
        story = told.partition("Cards seen")[0]
        assert {card.name for card in public if card.kind >= 0} <= set(seen)
        assert all(card in story for card in seen)
