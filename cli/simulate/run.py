"""`facedown simulate`: bots at the open table."""

import secrets
import time
from hashlib import sha256
from pathlib import Path
from random import Random

import click

from facedown.cli.match_setup.deck_lookup import deck_called, offered_game, starter_called
from facedown.cli.simulate.report import percent, stats_lines
from facedown.cli.simulate.stats import Stats
from facedown.cli.terminal.output import emit, say
from facedown.engines.bots import BOTS, smart_bot_of
from facedown.engines.game import Game, Unsupported
from facedown.engines.open_table import OpenTable, seeded_coins
from facedown.engines.wording import counted


def simulate(
    game: type[Game],
    games: int,
    seed: int | None,
    bots: tuple[str, str],
    decks: tuple[str, str] | None,
    cards: Path | None,
    format: str | None,  # noqa: A002
    as_json: bool,
) -> None:
    if "smart" in bots:
        try:
            smart_bot_of(game)
        except Unsupported as missing:
            raise click.UsageError(f"{missing}. Use --bots random,random.") from None
    seed = secrets.randbelow(10**9) if seed is None else seed
    random = Random(str(seed))  # as a number, a seed and its negative would be the same
    players = [BOTS[name](Random(random.getrandbits(64))) for name in bots]
    blank, options = offered_game(game, cards, format)
    starters = list(blank.decks().items())
    fixed = [
        (starter_called(blank, name) or name, deck_called(blank, name)) for name in decks or ()
    ]
    stats = Stats(blank, bots, [name for name, _ in fixed or starters])
    wins, decisions, seconds, digest = [0, 0], 0, 0.0, sha256()
    for _ in range(games):
        chosen = fixed or [random.choice(starters) for _ in bots]
        started = time.process_time()
        table = OpenTable(game(options, blank.card_set, blank.rules_version), seeded_coins(random))
        decisions += table.play_out(players, [answer for _, answer in chosen])
        seconds += time.process_time() - started
        digest.update(repr(table.game.events).encode())
        assert table.outcome
        stats.add([name for name, _ in chosen], table.game.events, table.outcome)
        if table.outcome.winner is not None:
            wins[table.outcome.winner] += 1
    draws = games - sum(wins)
    if as_json:
        figures = {"games": games, "decisions": decisions, "seconds": seconds, "wins": wins}
        ending = {"draws": draws, "digest": digest.hexdigest(), "seed": seed}
        emit({**figures, **ending, **stats.figures()})
        return
    say(f"{counted(games, 'game')} of {game.title}, seed {seed}.")
    for seat, bot in enumerate(bots):
        who = f"{bot} with {fixed[seat][0]}" if fixed else bot
        say(f"  Seat {seat}, {who}: {counted(wins[seat], 'win')} ({percent(wins[seat], games)})")
    say(f"  Draws: {draws}")
    say("\n".join(["", *stats_lines(stats), ""]))
    say(f"{decisions} decisions in {seconds:.2f} s of CPU. Digest {digest.hexdigest()[:16]}.")
