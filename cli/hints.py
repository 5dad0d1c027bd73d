"""Completes and previews a move while it is being typed."""

from collections.abc import Iterable

from facedown.engines.decision import Decision
from facedown.engines.move_text import BadMove, read_picks, words_of


def completions(decision: Decision | None, line: str, commands: Iterable[str]) -> list[str]:
    """Whole lines that `line` could become: legal moves first, then commands."""
    earlier, comma, last = line.rpartition(",")
    typed = " ".join(words_of(last)) + " " * (last.endswith(" ") and bool(last.strip()))
    found = []
    if decision:
        try:
            picks = read_picks(decision, earlier) if comma else decision.picks
        except BadMove:
            return []
        for text in Decision(decision.question, decision.sealed, picks).texts:
            words = words_of(text)
            if any(" ".join(words[skip:]).startswith(typed) for skip in range(len(words))):
                found.append(f"{earlier}, {text}" if comma else text)
    return found + [name for name in commands if typed and not comma and name.startswith(typed)]


def preview(decision: Decision, line: str) -> str | None:
    """What Enter would do, or None if the line is not yet a move."""
    try:
        picks = read_picks(decision, line)[len(decision.picks) :]
    except BadMove:
        return None
    question = decision.question
    detail = next(filter(None, map(question.detail, reversed(picks))), "")
    made = ", ".join(map(question.text, picks))
    return f"{made}: {detail}" if detail else made
