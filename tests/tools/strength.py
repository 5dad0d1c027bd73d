"""Plays the expert against another bot, and reports its share of wins and its time to answer.

    python tests/tools/strength.py cities --games 200 --out cities.jsonl

Games come in pairs with the same coins and the same deck in each seat, and the bots swap seats.
Each result is appended to --out, so a run that is stopped goes on where it was.
"""

import argparse
import json
import time
from math import sqrt
from pathlib import Path
from random import Random
from statistics import median

from facedown.engines.bots import BOTS, new_bot
from facedown.engines.catalog import GAMES
from facedown.engines.open_table import OpenTable, seeded_coins

REAL_MS = 20  # an answer that took less, at full effort, was not searched


class Timed:
    """Adds up the CPU time of a bot's picks into whole answers, in ms."""

    def __init__(self, bot):
        self._bot, self.answers = bot, []

    def pick(self, game, decision):
        if not decision.picks:
            self.answers.append(0)
        started = time.process_time()
        move = self._bot.pick(game, decision)
        self.answers[-1] += 1000 * (time.process_time() - started)
        return move


def play(settings, number):
    kind, (pair, seat) = GAMES[settings["game"]], divmod(number, 2)
    game, seed = kind(kind.default_options()), f"{settings['seed']} {pair}"
    random, starters = Random(seed), game.decks()
    decks = [random.choice(list(starters)) for _ in range(2)]
    expert = Timed(new_bot("expert", Random(f"{seed} {seat}"), settings["effort"]))
    other = new_bot(settings["against"], Random(f"{seed} {1 - seat}"))
    table = OpenTable(game, seeded_coins(random))
    table.play_out([other, expert] if seat else [expert, other], [*map(starters.get, decks)])
    return {
        "settings": settings,
        "number": number,
        "seat": seat,
        "decks": decks,
        "result": {seat: "won", None: "drawn"}.get(table.outcome.winner, "lost"),
        "how": table.outcome.how,
        "ms": [round(each, 1) for each in expert.answers],
    }


def wilson(wins, games):
    """The 95% interval."""
    z = 1.96
    middle, spread = wins + z * z / 2, z * sqrt(wins * (games - wins) / games + z * z / 4)
    return (middle - spread) / (games + z * z), (middle + spread) / (games + z * z)


def report(results):
    games, settings = len(results), results[0]["settings"]
    wins, draws = (sum(each["result"] == word for each in results) for word in ("won", "drawn"))
    low, high = wilson(wins, games)
    times = [ms for each in results for ms in each["ms"]]
    real = [ms for ms in times if ms >= REAL_MS * min(settings["effort"], 1)] or [0]
    return (
        f"{settings['game']}: the expert won {wins} of {games} against {settings['against']} "
        f"({wins / games:.1%}, 95% interval {low:.1%} to {high:.1%}), and drew {draws}.\n"
        f"{len(real)} of {len(times)} answers were searched: median {median(real):.0f} ms, "
        f"slowest {max(times):.0f} ms. {sum(times) / games / 1000:.1f} s of CPU a game."
    )


def stored(path):
    """A last line that was cut short is dropped."""
    data = path.read_bytes() if path.exists() else b""
    whole = data[: data.rfind(b"\n") + 1]
    results = [*map(json.loads, whole.splitlines())]
    return results, len(whole)


def main(arguments=None):
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("game", choices=[name for name in GAMES if GAMES[name].has_play])
    parser.add_argument("--games", type=int, default=200, help="0 only reports on --out")
    parser.add_argument("--effort", type=float, default=1.0)
    parser.add_argument("--seed", type=int, default=2000)
    parser.add_argument("--against", choices=BOTS, default="smart")
    parser.add_argument("--out", type=Path)
    asked = parser.parse_args(arguments)
    settings = {name: getattr(asked, name) for name in ("game", "effort", "seed", "against")}
    results, size = stored(asked.out) if asked.out else ([], 0)
    if results and asked.games and results[0]["settings"] != settings:
        parser.error(f"{asked.out} holds a run with other settings: {results[0]['settings']}")
    for number in range(len(results), asked.games):
        results.append(play(settings, number))
        if asked.out:
            with asked.out.open("ab") as file:
                file.truncate(size)
                size += file.write(json.dumps(results[-1]).encode() + b"\n")
    print(report(results) if results else "No games have been played.")


if __name__ == "__main__":
    main()
