"""What reading a list gives back, and the limits on how much of it there can be."""

from typing import NamedTuple

MAX_BYTES = 4_000_000
# Each problem and each heading costs a search for the nearest name.
MAX_PROBLEMS = 100
MAX_IGNORED = 200


class Problem(NamedTuple):
    line: int | None  # None when it concerns the whole file
    message: str

    def located(self, source: object) -> str:
        return f"{source}{f', line {self.line}' if self.line else ''}: {self.message}"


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


class Findings:
    """A list as far as it has been read."""

    def __init__(self, *, collection: bool = False) -> None:
        """A collection may give a count of 0, and is read to its end however many lines are bad."""
        self.collection = collection
        self.least_count = 0 if collection else 1
        self.entries: list[Listed] = []
        self.problems: list[Problem] = []
        self.ignored: list[Problem] = []
        self.rows: dict[int, list[str]] = {}  # in a table, the cells of each entry, by its line

    def report(self, line: int, message: str) -> None:
        if len(self.problems) == MAX_PROBLEMS and not self.collection:
            raise GaveUp(line, f"there are more than {MAX_PROBLEMS} problems")
        self.problems.append(Problem(line, message))

    def ignore(self, line: int, message: str) -> None:
        if len(self.ignored) == MAX_IGNORED:
            raise GaveUp(line, f"there are more than {MAX_IGNORED} headings")
        self.ignored.append(Problem(line, message))
