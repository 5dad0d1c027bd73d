"""Where a token goes."""

from collections.abc import Sequence

from facedown.engines.deckgames.choices import Menu
from facedown.engines.keeps.cards import LANES, Card
from facedown.engines.keeps.state import Side
from facedown.engines.questions import Answer, Barred, Move


class LaneChoice(Menu):
    def __init__(self, side: Side, token: Card, allowed: Sequence[int]) -> None:
        self.token = token
        lanes: list[Move] = [("lane", lane) for lane in allowed]
        prompt = f"Which lane for the {token.name} token?"
        super().__init__(side, prompt, lanes, lambda move: (f"lane {move[1]}", ""))

    def barred(self, picks: Answer, sealed: Answer | None) -> Barred:
        for lane in LANES:
            if ("lane", lane) not in self.options:
                yield ("lane", lane), f"lane {lane} has no room for another army"
