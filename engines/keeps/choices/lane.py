"""Where a token goes."""

from collections.abc import Sequence

from facedown.engines.deckgames.choices import Menu
from facedown.engines.keeps.cards import LANES, PENDING, Card
from facedown.engines.keeps.state import LANE_ROOM, Side
from facedown.engines.questions import Answer, Barred, Move


class LaneChoice(Menu):
    def __init__(self, side: Side, token: Card, allowed: Sequence[int]) -> None:
        self.token = token
        taken = [piece.lane for piece in (*side.armies, *side.pieces(PENDING))]  # or promised
        lanes: list[Move] = [("lane", lane) for lane in allowed if taken.count(lane) < LANE_ROOM]
        prompt = f"Which lane for the {token.name} token?"
        super().__init__(side, prompt, lanes, lambda move: (f"lane {move[1]}", ""))

    def barred(self, picks: Answer, sealed: Answer | None) -> Barred:
        for lane in LANES:
            if ("lane", lane) not in self.options:
                yield ("lane", lane), f"lane {lane} has no room for another army"
