"""Completes and previews a move while it is being typed."""

from collections.abc import Collection, Mapping
from contextlib import suppress
from functools import lru_cache
from os.path import commonprefix

from facedown.cli.terminal.styled import Line, clipped, wrapped
from facedown.cli.view.commands import COMMANDS, command_in
from facedown.engines.decision import Decision
from facedown.engines.move_text import MAX_LINE, BadMove, read_picks
from facedown.engines.questions import Answer
from facedown.engines.words import words_of


def completions(
    decision: Decision | None, line: str, commands: Collection[str] = COMMANDS
) -> list[str]:
    """Whole lines that `line` could become: legal moves first, then commands."""
    earlier, comma, last = line.rpartition(",")
    typed = " ".join(words_of(last)) + " " * (last.endswith(" ") and bool(last.strip()))
    found = []
    if decision:
        try:
            picks = read_picks(decision, earlier) if comma else decision.picks
        except BadMove:
            return []
        texts = Decision(decision.question, decision.sealed, picks).texts
        fits = [text for text in texts if _runs_in(typed, text)]
        fits = fits or [text for text in texts if _scattered_in(typed, text)]
        found = [f"{earlier}, {text}" if comma else text for text in fits]
    return found + [name for name in commands if typed and not comma and name.startswith(typed)]


def _runs_in(typed: str, text: str) -> bool:
    words = words_of(text)
    return any(" ".join(words[skip:]).startswith(typed) for skip in range(len(words)))


def _scattered_in(typed: str, text: str) -> bool:
    """As "resource drake" is in "resource red drake"."""
    rest = iter(words_of(text))
    return all(any(word.startswith(start) for word in rest) for start in typed.split())


def picks_in(decision: Decision, line: str) -> Answer | None:
    """The picks that the line makes, if it reads as a move."""
    return _picks_in(decision, decision.picks, line)


@lru_cache(maxsize=8)
def _picks_in(decision: Decision, picks: Answer, line: str) -> Answer | None:
    """Each key asks more than once, and a refusal on a full board is slow to word."""
    word = line.strip().lower()
    verbs = {decision.question.text(move).partition(" ")[0] for move in decision.moves}
    if word.isalpha() and word not in verbs and any(verb.startswith(word) for verb in verbs):
        return None  # a verb that is still being typed
    with suppress(BadMove):
        return read_picks(decision, line)
    return None


def _on_enter(decision: Decision, line: str) -> str | None:
    """What Enter would do, or None if the line is not yet a move."""
    if (after := picks_in(decision, line)) is None:
        return None
    question = decision.question
    before = decision.picks
    added = after[: len(before)] == before
    picks = after[len(before) :] if added else tuple(pick for pick in after if pick not in before)
    if not picks:
        return f"So far: {', '.join(map(question.text, after)) or 'nothing'}"
    # A payment is what most needs seeing before Enter. Otherwise it is the last pick.
    telling = [pick for pick in picks if question.bare(pick) != pick] or reversed(picks)
    detail = next(filter(None, map(question.detail, telling)), "")
    made = ", ".join(map(question.text, picks))
    return f"{made}: {detail}" if detail else made


def preview(
    decision: Decision | None, line: str, width: int, commands: Mapping[str, str] = COMMANDS
) -> list[Line]:
    """How the line is read so far."""
    if command := command_in(line):
        return wrapped(commands.get(command, ""), width, "detail", "  ")
    if decision and (text := _on_enter(decision, line)):
        return wrapped(text, width, "mine", "  ")
    if not (options := completions(decision, line, commands)):
        return []
    # The words that all share are shown once, which leaves room for those that differ.
    shared = commonprefix(options).rfind(" ") + 1  # noqa: RUF071
    text = " | ".join([options[0], *(option[shared:] for option in options[1:])])
    return [[("detail", clipped(text, width - 1))]]


def picks_so_far(decision: Decision, line: str) -> Answer:
    """The decision's picks, with those of a half-typed line that are whole and legal."""
    line = line[:MAX_LINE]
    while line:
        with suppress(BadMove):
            return read_picks(decision, line)
        line = line.rpartition(",")[0]
    return decision.picks
