"""What reading a list gives back, and the limits on how much of it there can be."""

from typing import NamedTuple

# Each problem and each heading costs a search for the nearest name.
MAX_PROBLEMS = 100
MAX_IGNORED = 200


class Problem(NamedTuple):
    line: int | None  # None when it concerns the whole file
    message: str


class Listed(NamedTuple):
    line: int
    name: str
    count: int  # type: ignore[assignment]  # hides tuple.count


class CardList(NamedTuple):
    entries: list[Listed]  # one for each line, so a name may come more than once
    problems: list[Problem]
    ignored: list[Problem]  # lines taken as a title or a heading


class BadLine(Exception):
    """Why one line cannot be read, in words for the player."""


class GaveUp(Exception):
    """Reading stops here, with this as the last problem."""

    def __init__(self, line: int, reason: str) -> None:
        self.problem = Problem(line, f"{reason}, so the list was not read from this line on")


def report(found: CardList, line: int, message: str) -> None:
    if len(found.problems) == MAX_PROBLEMS:
        raise GaveUp(line, f"there are more than {MAX_PROBLEMS} problems")
    found.problems.append(Problem(line, message))


def ignore(found: CardList, line: int, message: str) -> None:
    if len(found.ignored) == MAX_IGNORED:
        raise GaveUp(line, f"there are more than {MAX_IGNORED} headings")
    found.ignored.append(Problem(line, message))
