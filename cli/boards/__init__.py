"""One board for each game."""

from facedown.cli.boards.board import Board
from facedown.engines.lazy import Lazy

BOARDS = Lazy[str, type[Board]](
    {
        "battlecon": "facedown.cli.boards.battlecon.BattleCONBoard",
        "soldiers": "facedown.cli.boards.soldiers.SoldiersBoard",
        "keeps": "facedown.cli.boards.keeps.KeepsBoard",
        "cities": "facedown.cli.boards.cities.CitiesBoard",
        "muster": "facedown.cli.boards.muster.MusterBoard",
    }
)
