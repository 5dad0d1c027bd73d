"""Makes a chosen move on a Seated table by pointing alone, in the fewest keys."""

from collections import deque
from statistics import median

from facedown.cli.table.pointer import Button
from facedown.engines.move_text import read_picks

from support.tables import Seated

ARROWS = ("right", "left", "down", "up")


def arrows_to(seated, wanted):
    """The shortest run of arrows from the focus to each thing, until one is `wanted`."""
    window, start = seated.table.window, seated.table.focus
    runs, waiting = {start: ()}, deque([start])
    while waiting and wanted not in runs:
        here = waiting.popleft()
        for arrow in ARROWS:
            if (there := window.after_arrow(here, arrow)) not in runs:
                runs[there] = (*runs[here], arrow)
                waiting.append(there)
    return runs


def _next_choice(seated, answer):
    """The choice that gets furthest towards the answer, which may be a shortcut."""
    decision = seated.decision
    shortcuts = [choice for choice in seated.table.sight.asked.choices if not choice.number]
    for choice in sorted(shortcuts, key=lambda choice: -choice.line.count(",")):
        picks = read_picks(decision, choice.line)
        if len(picks) > len(decision.picks) and set(picks) <= set(answer):
            return choice
    move = next(move for move in answer[len(decision.picks) :] + answer if move in decision.moves)
    number = decision.moves.index(move) + 1
    return next(choice for choice in seated.table.sight.asked.choices if choice.number == number)


def point_out(seated, answer):
    table, decision = seated.table, seated.decision
    while seated.decision is decision:
        choice, picks = _next_choice(seated, answer), decision.picks
        ending = [each.line for each in table.sight.asked.hotkeys if "f2" in each.keys]
        if [choice.line] == ending and table.focus != Button(choice.line):
            seated.press("f2", "enter")
        for _ in range(len(choice.path) + 2):
            if decision.picks == picks:
                key = next(k for k, choices in table.window.options.items() if choice in choices)
                for _ in range(200):  # the board may shift as the focus moves
                    if table.focus != key:
                        seated.press(arrows_to(seated, key)[key][0])
                assert table.focus == key
                seated.press("enter")
        assert decision.picks != picks, f"{choice.line} cannot be pointed out:\n{seated.text}"


def keys_per_turn(game, seeds, size=(120, 36)):
    """The median, for a seat that plays as the smart bot would. Its answers out of turn count."""
    counts = []
    for seed in seeds:
        seated, turns = Seated(game, size, seed), {}
        while seated.decision:
            own = [
                e for e in seated.game.events if e.heading and getattr(e, "seat", 0) in (0, None)
            ]
            before = seated.keys
            point_out(seated, seated.advised())
            turns[len(own)] = turns.get(len(own), 0) + seated.keys - before
        counts += [keys for turn, keys in turns.items() if turn]
    return median(counts)
