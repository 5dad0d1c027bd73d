"""Card lists as players write them: one reader and one writer for every game.

Every card set imports this, so it leaves out `reader` and `writer`, which are slow to import.
"""

from facedown.engines.decklists.results import MAX_BYTES, CardList, Listed, Problem

__all__ = ["MAX_BYTES", "CardList", "Listed", "Problem"]
