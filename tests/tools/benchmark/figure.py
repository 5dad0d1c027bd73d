from typing import NamedTuple

MARKDOWN_HEAD = "| What | Measured | Reference | Target |\n|---|---|---|---|"


class Figure(NamedTuple):
    what: str
    measured: str
    target: str
    met: bool | None  # None if it could not be measured here
    reference: str = ""

    def __str__(self):
        state = {True: "met", False: "MISSED", None: "skipped"}[self.met]
        beside = f" (beside {self.reference})" if self.reference else ""
        return f"{state:8}{self.what}: {self.measured}{beside}. Target: {self.target}."

    def markdown(self):
        state = {True: "", False: ": **missed**", None: ": skipped"}[self.met]
        return f"| {self.what} | {self.measured}{state} | {self.reference} | {self.target} |"
