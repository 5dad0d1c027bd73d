"""Text in a CSV cell that stays text when a spreadsheet opens the file."""

import re

# A spreadsheet that is set to split at semicolons starts a cell after each, in spite of quotes.
_RISKY = r"""(?=[\s"]*[-=+@'\d\uff1d\uff0b\uff0d\uff20])"""
_CELL_START = "(?:^|(?<=;))"


def as_text(cell: str) -> str:
    """An apostrophe stops a spreadsheet from running a cell, or making a number or date of it."""
    return re.sub(_CELL_START + _RISKY, "'", cell)


def from_text(cell: str) -> str:
    return re.sub(f"{_CELL_START}'{_RISKY}", "", cell) if "'" in cell else cell
