"""The lists of saved matches: those to resume or discard, and those to replay or verify."""

from datetime import datetime
from functools import partial

from facedown.cli.lobby.game_lists import COLOURS, game_preview
from facedown.cli.lobby.menu import RECENT
from facedown.cli.lobby.rows import Preview, Row, RowList, saying
from facedown.cli.lobby.your_move import WHOSE_MOVE
from facedown.cli.logs.open_matches import about, latest_matches, open_matches
from facedown.cli.logs.verdict_cache import KnownVerdicts
from facedown.engines.catalog import GAMES
from facedown.engines.game import Unsupported
from facedown.p2p.storage.home import Home
from facedown.p2p.storage.match_info import MatchInfo
from facedown.protocol.errors import Malformed
from facedown.protocol.safe_text import printable


def matches(command: str) -> RowList:
    unsettled, is_to_finish = open_matches(RECENT), command in ("resume", "discard")
    if not is_to_finish:
        infos, none = latest_matches(RECENT), "You have played no match yet."
    else:
        infos = {
            key: each.info
            for key, each in unsettled.items()
            if command == "discard" or not each.info.rolled_back
        }
        none = "None of your latest matches is unfinished."
    rows = []
    for key, info in infos.items():
        is_over = key not in unsettled or unsettled[key].has_ended
        state = "over" * is_over if is_to_finish else "unfinished" * (not is_over)
        state = "an old copy" if info.rolled_back else WHOSE_MOVE.about(key) or state
        rows.append(_row(f"{command} {key}", info, state))
    record = saying("Each result is taken from a log that verifies.")
    every = Row("All matches", "With your record.", "matches", "grey", preview=record)
    question = f"Which match would you like to {command}?" if rows else none
    return RowList(command.title(), question, [*rows, every], has_banner=not rows)


def _row(line: str, info: MatchInfo, state: str) -> Row:
    began = f"{datetime.fromtimestamp(info.started):%d %b %H:%M}"
    try:
        header = info.header()
    except (Malformed, Unsupported):
        return Row("A match", about(info), line, "grey", began)
    game, opponent = header.terms.game, printable(header.hellos[1 - info.seat].name)
    text = ", ".join(filter(None, [f"against {opponent}", state]))
    return Row(
        GAMES[game].title,
        text,
        line,
        COLOURS[game],
        began,
        None,
        partial(_preview, game, text, info),
    )


def _preview(game: str, text: str, info: MatchInfo) -> Preview:
    facts = [f"{text[0].upper()}{text[1:]}."]
    facts += [f"Game {info.number}, in a best of {info.best_of}."] * (info.best_of > 1)
    if report := KnownVerdicts(Home(info.root)).on_log(info.log_path):
        facts.append(report.reason)
    return game_preview(game)._replace(facts=facts)
