"""A keystroke's preview and completion, where a game offers the most to choose from."""

from functools import partial
from itertools import islice
from random import Random

from cpu_work import PLAYED, cpu_milliseconds
from figure import Figure
from playouts import open_table

from facedown.cli.view import autocomplete
from facedown.engines.decision import Decision
from facedown.engines.move_text import MAX_LINE
from facedown.engines.open_table import seeded_coins
from facedown.engines.questions import DONE, PASS

from support import cities

SEEDS = 20


def fullest_cities(random):
    return cities.fullest_table(seeded_coins(random), active=random.randrange(2))


def decisions(new_table, seed):
    """Each decision of a match, with a long answer to it and the size of each menu on the way."""
    random = Random(seed)
    table = new_table(random)
    while table.waiting:
        decision, menus = table.decision(), []
        trial = Decision(decision.question, decision.sealed)
        while trial.moves:
            menus.append(len(trial.moves))
            active = [move for move in trial.moves if move not in (DONE, PASS)]
            trial.pick(random.choice(active if active and random.random() < 0.95 else trial.moves))
        if menus:
            yield decision, trial.picks, menus
        table.answer(decision.question.seat, trial.picks)


def keystroke(decision, typed):
    autocomplete.preview(decision, typed, 80)
    autocomplete.completions(decision, typed)


def worst_keystroke(decision, picks):
    """The line is typed to its end, and then once more with a slip in its last pick."""
    line = ", ".join(map(decision.question.text, picks))[: MAX_LINE - 1]
    typed = [*(line[:end] for end in range(1, len(line) + 1)), f"{line[:-2]}q{line[-2:]}"]
    return max(cpu_milliseconds(partial(keystroke, decision, each), 1) for each in typed), len(line)


def keystrokes(folder):
    for game in PLAYED:
        new_table = fullest_cities if game.name == "cities" else partial(open_table, game)
        seen = [
            (menus, seed, number)
            for seed in range(SEEDS)
            for number, (_, _, menus) in enumerate(decisions(new_table, seed))
        ]
        results = []
        for measure in (max, sum, len):  # the widest menu, the most to read, the most picks
            menus, seed, number = max(seen, key=lambda each, by=measure: by(each[0]))
            decision, picks, _ = next(islice(decisions(new_table, seed), number, None))
            results.append((*worst_keystroke(decision, picks), max(menus)))
        worst, length, widest = max(results)
        yield Figure(
            f"The slowest keystroke in {game.title}",
            f"{worst:.1f} ms",
            "under 30 ms",
            worst < 30,
            f"a line of {length} characters, among {widest} moves",
        )
