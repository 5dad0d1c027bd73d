"""All that the page's script is told of a match. `match.js` reads it."""

from collections.abc import Iterator

from facedown.cli.logs.verdicts import deck_power
from facedown.cli.replay.page.frames import frames_of
from facedown.cli.replay.recording import Recording
from facedown.cli.view.glossary import all_terms, goal, pieces, terms_in
from facedown.protocol.safe_text import printable
from facedown.protocol.verify.verifier import Verdict

Change = tuple[list[str | int], object]  # where in the view, and the new value


def match_data(recording: Recording, turn: int) -> dict[str, object]:
    game, foul = recording.game, recording.foul
    frames: list[object] = []
    decks = [{**deck, "shown_power": deck_power(deck)} for deck in game.opened_decks()]
    seen, story, before = {*_texts(decks)}, "", None
    for frame in frames_of(recording):
        changes, before = [*_changes(before, frame.view, [])], frame.view
        seen.update(text for _, value in changes for text in _texts(value))
        story += "\n".join([*_texts(frame.words), ""])
        frames.append([frame.turn, frame.step, frame.kind, frame.words, changes])

    terms = {term: place for place, term in enumerate(all_terms(game))}
    glossary_size = len(terms)  # the costs come after
    cards = [
        {
            **card.extra,
            "name": card.name,
            "type": card.type,
            "text": printable(card.text),
            "terms": [terms.setdefault(term, len(terms)) for term in terms_in(game, card.text)],
        }
        for card in [*game.cards(), *pieces(game)]
        if card.name in seen or card.name in story
    ]
    return {
        "names": recording.names,
        "seat": recording.seat,
        "hand": bool(recording.hand),
        "options": printable(game.describe_options()),
        "goal": goal(game),
        "turn": turn,
        "cards": cards,
        "terms": [*terms],
        "glossary_size": glossary_size,
        "decks": decks,
        "frames": frames,
        "foul": foul and {"seat": foul.seat, "step": foul.step, "rule": printable(foul.rule)},
        "ending": _ending(recording),
    }


def _ending(recording: Recording) -> dict[str, object]:
    """For the banner, which puts the winner's name, if there is one, before the headline."""
    report = recording.report
    headline, detail = "wins", report.reason
    if report.verdict is Verdict.DAMAGED:
        headline, detail = "No result", recording.extent()
    elif report.verdict is Verdict.UNFINISHED:
        headline = "Unfinished"
    elif report.winner is None:
        headline = "A draw" if recording.game.has_play else "All in order"
    elif foul := recording.foul:
        detail = f"{recording.names[foul.seat]} fouled at step {foul.step}."
    else:
        how = detail.removeprefix(f"{recording.names[report.winner]} wins ")
        detail = how[0].upper() + how[1:]
    return {
        "verdict": report.verdict,
        "winner": report.winner,
        "headline": headline,
        "detail": detail,
    }


def _changes(old: object, new: object, where: list[str | int]) -> Iterator[Change]:
    """Most of a view stays as it was, so a frame holds only the rest."""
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
