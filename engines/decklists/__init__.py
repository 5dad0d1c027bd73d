"""Card lists as players write them: one reader and one writer for every game."""

from facedown.engines.decklists.reader import MAX_BYTES, read_list
from facedown.engines.decklists.results import CardList, Listed, Problem
from facedown.engines.decklists.writer import write_list
from facedown.engines.file_text import decode, fold

__all__ = [
    "MAX_BYTES",
    "CardList",
    "Listed",
    "Problem",
    "decode",
    "fold",
    "read_list",
    "write_list",
]
