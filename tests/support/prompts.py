"""A prompt at which somebody always types the same line."""

from facedown.cli.play.game_prompt import GamePrompt
from facedown.cli.terminal.console import Typed


class Replying(GamePrompt):
    def __init__(self, reply):
        super().__init__()
        self.reply = reply

    async def next_line(self, question):
        return Typed(self.reply, question)
