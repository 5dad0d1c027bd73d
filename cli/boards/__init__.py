"""One board for each game."""

from facedown.cli.boards.battlecon import BattleCONBoard
from facedown.cli.boards.board import Board

BOARDS: dict[str, type[Board]] = {"battlecon": BattleCONBoard}
