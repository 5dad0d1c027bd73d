"""One board for each game."""

from facedown.cli.boards.battlecon import BattleCONBoard
from facedown.cli.boards.board import Board
from facedown.cli.boards.muster import MusterBoard
from facedown.cli.boards.soldiers import SoldiersBoard

BOARDS: dict[str, type[Board]] = {
    "battlecon": BattleCONBoard,
    "soldiers": SoldiersBoard,
    "muster": MusterBoard,
}
