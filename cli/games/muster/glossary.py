"""The point of a muster, and the words on its cards."""

from facedown.cli.view.glossary import Glossary
from facedown.engines.game import Game


class MusterGlossary(Glossary):
    tables = ("The chain of command",)

    def goal(self, game: Game) -> str:
        return "Both players open their decks, and each must be legal in the Format. Nobody wins."


GLOSSARY = MusterGlossary
