"""Writes a recording as one HTML file. Its script draws each moment from the game's `view`."""

import base64
import hashlib
import json
import os
import re
from functools import partial
from html import escape
from importlib.resources import files
from pathlib import Path
from string import Template

from facedown.cli.replay.page.match_data import match_data
from facedown.cli.replay.recording import Recording
from facedown.cli.view.glossary import goal
from facedown.p2p.errors import UserError, writing

_OPENING = b"<!doctype html>\n<!-- facedown replay, format "  # how page.html begins
_STYLES = ("theme.css", "page.css", "board.css")
_BEFORE_GAME = ("match.js", "parts.js", "cards.js")
_AFTER_GAME = ("motion.js", "board.js", "story.js", "chart.js", "reader.js", "page.js")


def write_page(recording: Recording, turn: int, path: Path) -> None:
    with writing(path):
        if path.exists() and path.samefile(recording.path):
            raise UserError(f"{path} is the log itself: give --html another name.")
        if path.is_file():
            with path.open("rb") as file:
                if file.read(len(_OPENING)) not in (b"", _OPENING):
                    advice = "give --html another name"
                    raise UserError(f"{path} is not a replay page and is left as it is: {advice}.")
        page = _page(recording, turn).encode()
        opener = partial(os.open, mode=0o600 if recording.hand else 0o666)
        with open(path, "wb", opener=opener) as out:
            out.write(page)


def page_part(name: str, package: str = __name__) -> str:
    part = files(package) / name
    return part.read_text(encoding="utf-8") if part.is_file() else ""


def _shared(names: tuple[str, ...]) -> str:
    """Without indentation and whole-line comments, which would be a sixth of the page."""
    return re.sub(r"(?m)^(\s*//.*\n|\s+)", "", "".join(map(page_part, names)))


def allowed_source(code: str) -> str:
    """What a content security policy calls this script or style."""
    return f"'sha256-{base64.b64encode(hashlib.sha256(code.encode()).digest()).decode()}'"


def script_for(game: str) -> str:
    """The files share one scope, so the linter reads them joined too."""
    drawing = page_part("page.js", f"facedown.cli.games.{game}") or page_part("any_game.js")
    return f'"use strict";\n{_shared(_BEFORE_GAME)}{drawing}{_shared(_AFTER_GAME)}'


def _page(recording: Recording, turn: int) -> str:
    game = f"facedown.cli.games.{recording.game.name}"
    style = _shared(_STYLES) + page_part("page.css", game)
    script = script_for(recording.game.name)
    data = json.dumps(match_data(recording, turn), separators=(",", ":"))
    reason, *details = map(escape, recording.verdict())
    return Template(page_part("page.html")).substitute(
        policy=f"default-src 'none'; script-src {allowed_source(script)}; "
        f"style-src {allowed_source(style)}; base-uri 'none'; form-action 'none'",
        title=escape(recording.title),
        game=escape(recording.game.title),
        goal=escape(goal(recording.game)),
        host=escape(recording.names[0]),
        guest=escape(recording.names[1]),
        verdict=recording.report.verdict,
        reason=reason,
        details="".join(f"<li>{line}</li>" for line in details),
        style=style,
        script=script,
        data=data.replace("<", "\\u003c"),  # so that no text can close or comment out its element
    )
