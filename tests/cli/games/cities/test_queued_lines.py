"""Lines that answer several questions: attack all, and the slots of several tokens."""

import pytest

from facedown.cli.play.queued_lines import QueuedLines

from support.cities import cities_table

THREE = {"a4": "Brute", "b4": "Guard", "c3": "Footman", "a1": "Footman"}


class Player:
    """Types for seat 0. The opponent gives the replies in order, and then passes."""

    def __init__(self, table):
        self.table, self.queued = table, QueuedLines()

    def type(self, line, *replies):
        table, replies = self.table, [*replies]
        table.answer(0, self.queued.read(table.game, table.decision(), line))
        while table.waiting:
            decision = table.decision()
            if table.asked:
                table.answer(1, self._reply(decision, replies))
            elif decision.pass_if_idle() or self.queued.answers(table.game, decision):
                table.answer(0, decision.picks)
            else:
                break
        return self.queued.take_notice()

    def _reply(self, decision, replies):
        return QueuedLines().read(self.table.game, decision, replies.pop(0) if replies else "pass")


def attacks(table):
    return [line.split()[1] for line in table.told if line.endswith(" attacks.")]


@pytest.mark.parametrize("line", ["attack all", "Attack with all", "all attack"])
def test_attack_all_sends_the_weakest_first_and_leaves_out_those_that_cannot(line):
    table = cities_table(THREE, {"e1": "Wall"}, hand=["Footman"]).play("play footman d4")
    assert not any("all" in move.split() for move in table.moves)
    assert Player(table).type(line) == ""
    assert attacks(table) == ["Guard", "Footman", "Brute"]
    assert (table.they.lives, table.moves[-1]) == (4, "end")


def test_it_goes_on_past_a_defender():
    table = cities_table(THREE, {"a2": "Brute"})
    assert Player(table).type("attack all", "defend a2") == ""
    assert (table.me.corpses("b4"), table.they.lives) == (["Guard"], 3)


def test_it_stops_when_the_opponent_uses_an_instant():
    table = cities_table(THREE, {"a4": "Sniper"})
    notice = Player(table).type("attack all", "a4 use their a1")
    assert notice == (
        "Stopped, since your opponent has played something. Not done: c3 attack, a4 attack."
    )
    assert attacks(table) == ["Guard"]


def test_it_stops_for_good_when_the_player_is_asked_something_else():
    table = cities_table(THREE | {"b1": "Sniper"}, {"a2": "Guard"})
    player = Player(table)
    assert player.type("attack all", "defend a2").endswith("Not done: c3 attack, a4 attack.")
    assert table.prompt.startswith("The defender is named")
    assert player.type("pass") == ""
    assert attacks(table) == ["Guard"]


def test_what_is_left_when_a_game_ends_is_not_played_in_the_next():
    player = Player(cities_table(THREE, lives=(5, 1)))
    player.type("attack all")
    assert player.table.outcome.winner == 0
    rematch = cities_table(THREE)
    assert not player.queued.answers(rematch.game, rematch.decision())


def test_attack_all_is_refused_when_nothing_can():
    assert "Nothing of yours can attack now" in cities_table({"a1": "Brute"}).refusal("attack all")


@pytest.mark.parametrize(
    "lines",
    [
        ["play ten more nearby", "a4, c4, d4, a1"],
        ["play ten more nearby", "to a4 and c4", "d4 a1"],
        ["play ten more nearby, a4, c4, d4, a1"],
    ],
)
def test_one_line_places_several_tokens(lines):
    table = cities_table(hand=["Ten More Nearby"])
    player = Player(table)
    assert [player.type(line) for line in lines] == [""] * len(lines)
    assert [piece.slot.square for piece in table.me.city.cards] == ["a4", "c4", "d4", "a1"]


def test_a_units_own_slot_comes_before_its_tokens():
    table = cities_table(hand=["Great Chief Snagg"])
    Player(table).type("play snagg, b2, a4, b4")
    assert [table.me.at(square) for square in ("b2", "a4", "b4")] == [
        ["Great Chief Snagg"],
        ["Goblin"],
        ["Goblin"],
    ]


def test_the_last_free_slot_may_be_named_although_it_is_not_asked_for():
    full = {column + row: "Guard" for column in "abcd" for row in "1234"}
    del full["a4"], full["b4"]
    table = cities_table(full, hand=["Muster"]).play("play muster")
    assert Player(table).type("b4, a4") == ""
    assert table.me.at("a4") == table.me.at("b4") == ["Goblin"]


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("a4, a4", '"to a4" is not allowed: each token needs a free slot of its own'),
        ("a4, b2", '"to b2" is not allowed'),
        ("a4, e1", '"to e1" is not allowed'),
        ("a4, b4, c4", "That is 3 slots for 2 tokens."),
    ],
)
def test_a_bad_list_of_slots_is_refused_whole(line, reason):
    table = cities_table({"b2": "Guard"}, hand=["Muster"])
    assert reason in table.refusal(f"play muster, {line}")
    assert reason in table.play("play muster").refusal(line)


def test_with_one_free_slot_a_card_is_played_and_its_token_needs_no_line():
    full = {column + row: "Guard" for column in "abcd" for row in "1234"}
    del full["a4"]
    table = cities_table(full, hand=["Muster"])
    assert Player(table).type("play muster, a4") == ""
    assert table.me.at("a4") == ["Goblin"]


def can_attack(view):
    slots = view["sides"][view["seat"]]["slots"]
    return [
        square
        for square, slot in slots.items()
        if square[0] != "e" and square[1] in "34" and slot["cards"]
        if not any(card["occupied"] or card["new"] for card in slot["cards"])
    ]


def building_up(moves):
    wanted = ("play", "to a4", "to b4", "to c4", "to d4", "to a3", "to b3", "end", "pass", "")
    return next(move for start in wanted for move in moves if move.startswith(start))


@pytest.mark.slow
def test_a_program_is_not_asked_between_the_attacks(facedown):
    decks = ("--deck", "goblin-clans", "--opponent-deck", "nord")
    player = facedown("practice", "cities", "--json", "--opponent", "random", *decks)
    while "end" not in (ask := player.next("ask"))["moves"] or len(can_attack(ask["view"])) < 2:
        player.type(building_up(ask["moves"]))
    player.type("attack all")
    after = player.next("ask", "end")
    left = can_attack(after["view"]) if "view" in after else []
    player.finish()
    assert not left or "Stopped, since" in player.stderr
