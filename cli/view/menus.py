"""The numbered list of moves, laid out in the rows that there are."""

from collections.abc import Collection
from itertools import groupby, zip_longest

from facedown.cli.terminal.styled import NARROWEST, Line, clipped, flowed, plain, wrapped
from facedown.engines.decision import Decision

Entry = tuple[int, str, str]  # a move's number, text and detail
_STUB = 20  # letters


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


def _shortened(detail: str, width: int) -> str:
    """The first few letters of a sentence say nothing, so they are left out."""
    text = clipped(detail, width)
    whole, stop, stub = text.rpartition(". ")
    return f"{whole}. ..." if text != detail and stop and len(stub) < _STUB else text


def _a_row_each(entries: list[Entry], width: int) -> list[Line]:
    return [
        [("move", label), ("detail", _shortened(detail, width - 1 - len(label)))]
        for label, detail in _labelled(entries)
    ]


def _side_by_side(entries: list[Entry]) -> list[Line]:
    """Two columns, with every detail whole."""
    down = -(-len(entries) // 2)
    left, right = _labelled(entries[:down]), _labelled(entries[down:])
    column = max(len(detail) for _, detail in left) + 2
    return [
        [("move", label), ("detail", detail.ljust(column)), ("move", other), ("detail", its)]
        for (label, detail), (other, its) in zip_longest(left, right, fillvalue=("", ""))
    ]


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


def listed_menu(decision: Decision, width: int, height: int) -> list[Line]:
    """Typing a move or its number shows its detail in full, so details are the first to go."""
    entries = _entries(decision)
    if len(lines := _in_full(entries, width)) <= height:
        return lines
    labels = [label for label, _ in _labelled(entries)]
    if 0 < height < len(labels) <= 2 * height:
        lines = _side_by_side(entries)
        if all(len(plain(row)) < width for row in lines):
            return lines
    if len(labels) > height and (across := (width - 1) // len(labels[0])) > 1:
        down = -(-len(labels) // across)
        return [[("move", label) for label in labels[at::down]] for at in range(down)]
    return _a_row_each(entries, width)


def tight_menu(
    decision: Decision, width: int, height: int, spare: int, terse: Collection[str]
) -> list[Line]:
    """For a game with many moves. It leaves `spare` rows if it can, and never passes `height`.

    Moves whose verb is `terse` need no detail.
    """
    entries = _entries(decision)
    pairs = zip(entries, decision.moves, strict=True)
    runs = [
        (bare, [entry for entry, _ in run])
        for bare, run in groupby(pairs, lambda p: p[1][0] in terse)
    ]
    for layout in (_in_full, _a_row_each):
        lines = [
            row for bare, run in runs for row in (_run_together if bare else layout)(run, width)
        ]
        if len(lines) <= height - spare:
            return lines
    lines, height = _run_together(entries, width), max(height, 2)
    if len(lines) > height:
        lines[height - 1 :] = [[("detail", f" There are {len(entries)} in all: type moves.")]]
    return lines
