"""`facedown simulate`: bots at the open table."""

import secrets
from hashlib import sha256
from pathlib import Path

import click

from facedown.cli.match_setup.deck_lookup import deck_called, offered_game, starter_called
from facedown.cli.simulate.games import Played, Simulation
from facedown.cli.simulate.report import percent, stats_lines
from facedown.cli.simulate.stats import Stats
from facedown.cli.terminal.output import emit, say
from facedown.cli.terminal.progress import progress
from facedown.cli.terminal.signals import unwinding
from facedown.cli.workers import Workers
from facedown.engines.bots import smart_bot_of
from facedown.engines.game import Game, Unsupported
from facedown.engines.wording import counted


class Totals:
    def __init__(self, simulation: Simulation, blank: Game) -> None:
        self._simulation = simulation
        decks = [name for name, _ in simulation.fixed or simulation.starters]
        self._stats, self._digest = Stats(blank, simulation.bots, decks), sha256()
        self._wins, self._decisions, self._seconds = [0, 0], 0, 0.0
        self.games = 0

    def add(self, played: Played) -> None:
        self._stats.add(played.decks, played.counted, played.outcome)
        self._digest.update(played.story)
        self._decisions += played.decisions
        self._seconds += played.seconds
        if played.outcome.winner is not None:
            self._wins[played.outcome.winner] += 1
        self.games += 1

    def report(self, as_json: bool) -> None:
        run, games, wins, digest = (
            self._simulation,
            self.games,
            self._wins,
            self._digest.hexdigest(),
        )
        decisions, seconds, draws = self._decisions, self._seconds, games - sum(wins)
        if as_json:
            figures = {"games": games, "decisions": decisions, "seconds": seconds, "wins": wins}
            ending = {"draws": draws, "digest": digest, "seed": run.seed}
            emit({**figures, **ending, **self._stats.figures()})
            return
        effort = f", at {run.effort:.0%} effort" * (run.effort != 1)
        say(f"{counted(games, 'game')} of {run.game.title}, seed {run.seed}{effort}.")
        for seat, bot in enumerate(run.bots):
            who = f"{bot} with {run.fixed[seat][0]}" if run.fixed else bot
            won = f"{counted(wins[seat], 'win')} ({percent(wins[seat], games)})"
            say(f"  Seat {seat}, {who}: {won}")
        say(f"  Draws: {draws}")
        say("\n".join(["", *stats_lines(self._stats), ""]))
        say(f"{decisions} decisions in {seconds:.2f} s of CPU. Digest {digest[:16]}.")


@unwinding()
def simulate(
    game: type[Game],
    games: int,
    seed: int | None,
    bots: tuple[str, str],
    decks: tuple[str, str] | None,
    cards: Path | None,
    format: str | None,  # noqa: A002
    as_json: bool,
    jobs: int | None = None,
    effort: int | None = None,
) -> None:
    if effort and "expert" not in bots:
        raise click.UsageError("Only the expert has an effort: add --bots expert,expert.")
    if set(bots) != {"random"}:
        try:
            smart_bot_of(game)
        except Unsupported as missing:
            raise click.UsageError(f"{missing}. Use --bots random,random.") from None
    blank, options = offered_game(game, cards, format)
    simulation = Simulation(
        game,
        options,
        blank.card_set and blank.card_set.data,
        blank.rules_version,
        bots,
        (effort or 100) / 100,
        list(blank.decks().items()),
        [(starter_called(blank, name) or name, deck_called(blank, name)) for name in decks or ()],
        secrets.randbelow(10**9) if seed is None else seed,
    )
    totals, count = Totals(simulation, blank), min(jobs or 1, games)
    # Seeds that were noted before there were jobs or an expert must still play the same games.
    is_chained = jobs is None and "expert" not in bots
    try:
        with Workers(count, "playing games", "Use fewer --jobs.") as workers:
            each = (
                simulation.chained(games) if is_chained else simulation.apart(games, workers, count)
            )
            with progress("Playing", each, games) as results:
                for played in results:
                    totals.add(played)
    except KeyboardInterrupt:
        if totals.games and not as_json:  # a program would take it for the whole run
            say(f"Stopped at {totals.games:,} of {games:,} games.")
            totals.report(as_json)
        raise
    totals.report(as_json)
