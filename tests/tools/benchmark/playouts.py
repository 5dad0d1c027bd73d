"""Random playouts beside three other libraries', and the bots' slowest answers."""

from functools import partial
from random import Random
from statistics import median

from cpu_work import PLAYED, chess_game, rate
from figure import Figure
from tools.strength import REAL_MS, Timed

from facedown.engines.bots import BOTS, RandomBot, smart_bot_of
from facedown.engines.game import Unsupported
from facedown.engines.open_table import OpenTable, seeded_coins

ROUNDS, SECONDS = 21, 0.15
SMART_GAMES, EXPERT_GAMES = 10, 2


def open_table(game, random):
    return OpenTable(game(game.default_options()), seeded_coins(random))


def our_game(game, random):
    return open_table(game, random).play_out([RandomBot(random)] * 2)


def gin_rummy(random):
    import pyspiel

    game = pyspiel.load_game("gin_rummy")

    def play():
        state, decisions = game.new_initial_state(), 0
        while not state.is_terminal():
            decisions += not state.is_chance_node()  # every deal is uniform, and is no decision
            state.apply_action(random.choice(state.legal_actions()))
        return decisions

    return play


def uno(random):
    """The game itself, without the environment that encodes each state for a learner."""
    import rlcard

    game = rlcard.make("uno", {"seed": 1}).game

    def play():
        (state, _), decisions = game.init_game(), 0
        while not game.is_over():
            state, _ = game.step(random.choice(state["legal_actions"]))
            decisions += 1
        return decisions

    return play


def playouts(folder):
    random = Random(1)
    others = {}
    for name, library in (("OpenSpiel's gin_rummy", gin_rummy), ("RLCard's uno", uno)):
        try:
            others[name] = library(random)
        except ImportError as error:
            reason = f"{error.name} is not installed; the bench extra has it"
            yield Figure(f"Playouts beside {name}", reason, "none", None)
    rates = {name: median(rate(play, SECONDS) for _ in range(7)) for name, play in others.items()}
    beside = "".join(f", {name} at {each:,.0f}/s" for name, each in rates.items())
    for game in PLAYED:
        # The machine's speed drifts, so each round is compared with the one just before it.
        both = partial(chess_game, random), partial(our_game, game, random)
        rounds = [[rate(play, SECONDS) for play in both] for _ in range(ROUNDS)]
        chess, ours = map(median, zip(*rounds, strict=True))
        ratio = median(ours / chess for chess, ours in rounds)
        measured = f"{ours:,.0f} decisions/s, {ratio:.2f} times python-chess"
        reference = f"python-chess at {chess:,.0f}/s{beside}"
        yield Figure(f"{game.title} playouts", measured, "at least 1.5", ratio >= 1.5, reference)


def best_bot(game):
    try:
        smart_bot_of(game)
    except Unsupported:
        return "random"
    return "smart"


def smart_bots(folder):
    for game in PLAYED:
        if best_bot(game) != "smart":
            what = f"The smart bot's slowest answer in {game.title}"
            yield Figure(what, "the game has no smart bot", "under 1 s", None)
            continue
        for name, games, most in (("smart", SMART_GAMES, 1), ("expert", EXPERT_GAMES, 2)):
            bot = Timed(BOTS[name](random := Random(1)))
            for _ in range(games):
                open_table(game, random).play_out([bot] * 2)
            timed = [ms for ms in bot.answers if name == "smart" or ms >= REAL_MS]
            what, slowest = f"The {name} bot's slowest answer in {game.title}", max(timed)
            usual = f"{median(timed):.2f} ms for the median of {len(timed):,}"
            usual += " that it searched" * (name == "expert")
            yield Figure(what, f"{slowest:.0f} ms", f"under {most} s", slowest < 1000 * most, usual)
