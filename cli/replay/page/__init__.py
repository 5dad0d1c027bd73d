"""Writes a recording as one HTML file. Its script draws each step from the game's `view`."""

import base64
import hashlib
import json
import os
from collections.abc import Iterator
from functools import partial
from html import escape
from importlib.resources import files
from pathlib import Path
from string import Template

from facedown.cli.logs.verdicts import deck_power
from facedown.cli.replay.recording import Recording
from facedown.p2p.errors import UserError, writing
from facedown.protocol.safe_text import printable

_OPENING = b"<!doctype html>\n<!-- facedown replay, format "  # how page.html begins

Change = tuple[list[str | int], object]  # where in the view, and the new value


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


def _part(name: str, package: str = __name__) -> str:
    part = files(package) / name
    return part.read_text(encoding="utf-8") if part.is_file() else ""


def _allowed(code: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(code.encode()).digest()).decode()}'"


def _page(recording: Recording, turn: int) -> str:
    game = f"facedown.cli.games.{recording.game.name}"
    style = _part("page.css") + _part("page.css", game)
    drawing = _part("page.js", game) or _part("any_game.js")
    script = "".join([_part("parts.js"), drawing, _part("chart.js"), _part("page.js")])
    data = json.dumps(_data(recording, turn), separators=(",", ":"))
    reason, *details = map(escape, recording.verdict())
    return Template(_part("page.html")).substitute(
        policy=f"default-src 'none'; script-src {_allowed(script)}; style-src {_allowed(style)}; "
        "base-uri 'none'; form-action 'none'",
        title=escape(recording.title),
        game=escape(recording.game.title),
        host=escape(recording.names[0]),
        guest=escape(recording.names[1]),
        verdict=recording.report.verdict,
        reason=reason,
        details="".join(f"<li>{line}</li>" for line in details),
        style=style,
        script=script,
        data=data.replace("<", "\\u003c"),  # so that no text can close or comment out its element
    )


def _data(recording: Recording, turn: int) -> dict[str, object]:
    steps: list[object] = []
    before: object = None
    seen: set[str] = set()
    for moment in recording.moments():
        view = json.loads(json.dumps(recording.view(moment)))  # a copy, with lists for tuples
        changes, before = [*_changes(before, view, [])], view
        seen.update(text for _, value in changes for text in _texts(value))
        events = [[text, int(is_heading)] for text, is_heading in moment.events]
        steps.append([moment.turn, moment.when, events, changes])
    decks = [{**deck, "shown_power": deck_power(deck)} for deck in recording.game.opened_decks()]
    seen.update(_texts(decks))
    cards = [
        {**card.extra, "name": card.name, "type": card.type, "text": printable(card.text)}
        for card in recording.game.cards()
        if card.name in seen
    ]
    return {
        "names": recording.names,
        "seat": recording.seat,
        "hand": bool(recording.hand),
        "options": printable(recording.game.describe_options()),
        "turn": turn,
        "cards": cards,
        "decks": decks,
        "steps": steps,
    }


def _changes(old: object, new: object, where: list[str | int]) -> Iterator[Change]:
    """Most of a view stays as it was, so a step holds only the rest."""
    if old == new:
        return
    if isinstance(old, dict) and isinstance(new, dict):
        gone = {key: None for key, value in old.items() if key not in new}
        for key, value in (new | gone).items():
            yield from _changes(old.get(key, ...), value, [*where, key])
    elif isinstance(old, list) and isinstance(new, list) and len(old) <= len(new):
        for at, value in enumerate(new):
            yield from _changes(old[at] if at < len(old) else ..., value, [*where, at])
    else:
        yield where, new


def _texts(data: object) -> Iterator[str]:
    if isinstance(data, str):
        yield data
    elif isinstance(data, list | dict):
        for each in data.values() if isinstance(data, dict) else data:
            yield from _texts(each)
