"""The numbered list of moves, in printed lines."""

from collections.abc import Collection
from itertools import groupby

from facedown.cli.terminal.styled import NARROWEST, Line, flowed, wrapped
from facedown.engines.decision import Decision

Entry = tuple[int, str, str]  # a move's number, text and detail


def _entries(decision: Decision) -> list[Entry]:
    pairs = enumerate(zip(decision.texts, decision.moves, strict=True), 1)
    return [(number, text, decision.question.detail(move)) for number, (text, move) in pairs]


def _labelled(entries: list[Entry]) -> list[tuple[str, str]]:
    column = max(len(text) for _, text, _ in entries)
    return [(f"{number:2}) {text:{column}}  ", detail) for number, text, detail in entries]


def _in_full(entries: list[Entry], width: int) -> list[Line]:
    lines: list[Line] = []
    for label, detail in _labelled(entries):
        fits = width - len(label) > NARROWEST
        first, *rest = wrapped(detail * fits, width - len(label), "detail") or [[]]
        lines += [[("move", label), *first], *([("", " " * len(label)), *row] for row in rest)]
    return lines


def _run_together(entries: list[Entry], width: int) -> list[Line]:
    """A verb that several moves share is said once, and OR marks where it stops applying."""
    items, shared = [], False
    for verb, run in groupby(entries, lambda entry: entry[1].partition(" ")[0]):
        moves = [(number, text) for number, text, _ in run]
        # "1) 1  2) 2" would be no clearer for being short.
        alone = len(moves) == 1 or moves[0][1].removeprefix(verb).strip().isdecimal()
        if alone:
            first, *rest = [f"{number}) {text}" for number, text in moves]
            items += ["OR " * shared + first, *rest]
        else:
            named = [f"{number}) {text.removeprefix(verb).strip()}" for number, text in moves]
            items += [f"{verb.upper()} {named[0]}", *named[1:]]
        shared = not alone
    return [[("", " "), *row] for row in flowed(items, " ", width - 1, "move")]


def listed_menu(decision: Decision, width: int, terse: Collection[str] = ()) -> list[Line]:
    """Moves whose verb is `terse` need no detail, and share rows."""
    pairs = zip(_entries(decision), decision.moves, strict=True)
    return [
        row
        for is_terse, run in groupby(pairs, lambda pair: pair[1][0] in terse)
        for row in (_run_together if is_terse else _in_full)([entry for entry, _ in run], width)
    ]
