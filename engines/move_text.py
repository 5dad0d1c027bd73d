"""Reads the line that a player typed as one or more picks."""

import re
from collections.abc import Iterable

from facedown.engines.decision import Decision
from facedown.engines.questions import Answer, Move, Question
from facedown.engines.words import Words, words_of

MAX_LINE = 500


class BadMove(Exception):
    """The line makes no move. The message gives the reason and the nearest legal moves."""


class UnreadableMove(BadMove):
    pass


class IllegalMove(BadMove):
    pass


class AmbiguousMove(BadMove):
    pass


def read_picks(decision: Decision, line: str) -> Answer:
    """The decision's picks with the line's added. The decision itself is left as it was."""
    if len(line) > MAX_LINE:
        raise UnreadableMove(f"That line is over {MAX_LINE} characters, so it is not a move.")
    question, clause = decision.question, list[str]()
    line = question.lines_in(decision.picks, line)[0]
    if question.clause:
        line, *clause = re.split(rf"(?i)\b{question.clause}\b", line, maxsplit=1)
    parts = [words for part in re.split("[,;]", line) if (words := words_of(part))]
    if not parts and not clause:
        raise UnreadableMove("An empty line makes no move.")
    trial = Decision(question, decision.sealed, decision.picks)
    for words in parts:
        while words:
            words = _read_one(decision, trial, words)
    while len(trial.moves) == 1 and question.implies(trial.moves[0]):
        trial.pick(trial.moves[0])
    if clause:
        return question.amended(trial.picks, words_of(re.sub("[,;+]", " ", clause[0])))
    return trial.picks


def _read_one(shown: Decision, trial: Decision, words: Words) -> Words:
    """Makes the pick that the words begin with, and returns the rest of them."""
    if not trial.moves:
        made = ", ".join(map(trial.question.text, trial.picks[len(shown.picks) :]))
        raise UnreadableMove(f'"{made}" is a whole move, so "{" ".join(words)}" cannot follow it.')
    picks, words = trial.question.shorthand(trial.picks, words)
    if picks != trial.picks or not words:
        trial.set_picks(picks)
        return words
    # After a pick on the same line, a number may be a lane's, and then it is no menu number.
    later = trial.picks != shown.picks and _named(trial.question, trial.moves, words[:1])[1]
    if words[0].isdecimal() and not later:
        move, used = _numbered(shown, trial, int(words[0])), 1
    else:
        move, used = _first_move(trial, words)
    trial.pick(move)
    return words[used:]


def _numbered(shown: Decision, trial: Decision, number: int) -> Move:
    """A number refers to the list that the player saw, even after an earlier pick on its line."""
    count = len(shown.moves)
    if not 1 <= number <= count:
        raise UnreadableMove(f"There is no move {number}: the moves run from 1 to {count}.")
    move = shown.moves[number - 1]
    if move not in trial.moves:
        text = shown.question.text(move)
        raise IllegalMove(
            f'In the list shown, {number} is "{text}", which cannot come next: name the later '
            f"picks, or give each a line. {_nearest(trial, words_of(text))}"
        )
    return move


def _first_move(trial: Decision, words: Words) -> tuple[Move, int]:
    """The move that the longest run of leading words names, and that run's length."""
    question, typed = trial.question, " ".join(words)
    for move in trial.moves:
        if words_of(question.text(move)) == words:  # as a program, or Tab, would give it
            return move, len(words)
    used, legal = _named(question, trial.moves, words)
    if not legal:
        used, legal = _partly_named(question, trial.moves, words)
    rules = dict(question.barred(trial.picks, trial.sealed))
    barred_used, barred = _named(question, rules, words)
    if not barred:  # even if a legal move shares its first words, as in "their a3" and "their b3"
        barred_used, barred = _partly_named(question, rules, words)
    if barred_used > used:
        reason = f'"{question.text(barred[0])}" is not allowed: {rules[barred[0]]}.'
        raise IllegalMove(f"{reason} {_nearest(trial, words)}")
    if len(legal) == 1:
        return legal[0], used
    fits = [text for text in trial.texts if set(words) <= set(words_of(text))]
    fits = fits or [*map(question.text, legal)]
    if len(fits) > 1:
        more = f" and {len(fits) - 5} more" if len(fits) > 5 else ""
        raise AmbiguousMove(f'"{typed}" fits several moves: {", ".join(fits[:5])}{more}.')
    raise UnreadableMove(f'"{typed}" is not a move here. {_nearest(trial, words)}')


def _named(question: Question, moves: Iterable[Move], words: Words) -> tuple[int, list[Move]]:
    """A move is named by its words in any order, with or without its verb."""
    longest, found = 0, list[Move]()
    for move in moves:
        full = words_of(question.text(move))
        for form in (full,) if move[0] in question.said else (full, full[1:]):
            if form and len(form) >= longest and sorted(words[: len(form)]) == sorted(form):
                found = [*found, move] if len(form) == longest else [move]
                longest = len(form)
    return longest, found


def _partly_named(
    question: Question, moves: Iterable[Move], words: Words
) -> tuple[int, list[Move]]:
    """By some of their words, in order. Unless "their" is typed, one's own cards come first."""
    texts = {move: words_of(question.text(move)) for move in moves if move[0] in question.loose}
    longest, found = 0, list[Move]()
    for count in range(1, len(words) + 1):
        if not (fits := [m for m, text in texts.items() if _runs_through(words[:count], text)]):
            break
        longest, found = count, [move for move in fits if "their" not in texts[move]] or fits
    return longest, found


def _runs_through(words: Words, text: Words) -> bool:
    rest = iter(text)
    return all(word in rest for word in words)


def _nearest(trial: Decision, words: Words) -> str:
    typed = " ".join(words)
    from difflib import SequenceMatcher

    texts = sorted(trial.texts, key=lambda text: -SequenceMatcher(None, typed, text).ratio())
    return f"Nearest legal moves: {', '.join(texts[:3])}."
