"""One board for each game."""

from facedown.cli.boards.battlecon import BattleCONBoard
from facedown.cli.boards.board import Board
from facedown.cli.boards.cities import CitiesBoard
from facedown.cli.boards.keeps import KeepsBoard
from facedown.cli.boards.muster import MusterBoard
from facedown.cli.boards.soldiers import SoldiersBoard

BOARDS: dict[str, type[Board]] = {
    "battlecon": BattleCONBoard,
    "soldiers": SoldiersBoard,
    "keeps": KeepsBoard,
    "cities": CitiesBoard,
    "muster": MusterBoard,
}
