from typing import NamedTuple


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
