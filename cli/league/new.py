"""`league new`: from the organiser's options to a folder with signed rules in it."""

import shlex
from dataclasses import dataclass
from pathlib import Path

import click

from facedown.cli.league.wording import decks_text, format_text
from facedown.cli.match_setup.deck_lookup import offered_game
from facedown.cli.terminal.output import emit, say
from facedown.engines.game import Game
from facedown.p2p.league.folder import create_league, own_home
from facedown.p2p.storage.home import Home
from facedown.protocol.header import Terms
from facedown.protocol.league.file_format import Key
from facedown.protocol.league.names import MAX_TITLE, tidied
from facedown.protocol.league.rules import MAX_PLAYERS, MAX_ROUNDS, Rules, System


@dataclass(frozen=True)
class LeagueOptions:
    name: str | None
    system: str
    rounds: int | None
    best_of: int
    format: str | None
    cards: Path | None
    limit: int
    round_time: int | None
    decks: str
    players: int | None

    def objection(self) -> str | None:
        if self.name is not None and not 1 <= len(tidied(self.name)) <= MAX_TITLE:
            return f"--name takes 1 to {MAX_TITLE} characters."
        if self.rounds is not None and self.system != System.SWISS:
            return f"--rounds is for a Swiss. A {self.system} has as many as its players need."
        if self.rounds is not None and not 1 <= self.rounds <= MAX_ROUNDS:
            return f"--rounds takes 1 to {MAX_ROUNDS}."
        if self.players is not None and not 2 <= self.players <= MAX_PLAYERS:
            return f"--players takes 2 to {MAX_PLAYERS}."
        return None


def new_league(folder: Path, game: type[Game], chosen: LeagueOptions, as_json: bool) -> None:
    if not game.has_play:
        raise click.UsageError(f"{game.title} only checks decks, so it has no leagues.")
    if objection := chosen.objection():
        raise click.UsageError(objection)
    offered, game_options = offered_game(game, chosen.cards, chosen.format)
    named = tidied(chosen.name or folder.resolve().name[:MAX_TITLE]) or f"{game.title} league"

    def rules_for(key: Key) -> Rules:
        return Rules(
            key,
            named,
            Terms.of(offered, game_options, "off"),  # the arbiter keeps the time
            chosen.limit,
            System(chosen.system),
            chosen.rounds,
            chosen.best_of,
            chosen.round_time,
            registered_decks=chosen.decks == "registered",
            players=chosen.players,
        )

    home = Home.default()
    league = create_league(home, folder, rules_for)
    rules = league.rules
    if as_json:
        made = {"folder": str(folder), "league": league.id.hex(), "key": rules.key.hex()}
        emit({**made, "name": rules.name, "game": game.name})
        return
    say(f'Made "{rules.name}" in {folder}: {format_text(rules)}.\n{decks_text(rules)}')
    say(f"That folder holds no secret. The league's key is in {own_home(home, rules.nonce).root}.")
    say(f"Next: facedown league run {shlex.quote(str(folder))}")
