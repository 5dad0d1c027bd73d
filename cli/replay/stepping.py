"""The place that a viewer has reached in a recording, and the words that move it."""

from collections.abc import Sequence

from facedown.cli.replay.recording import Recording


class NoSuchTurn(Exception):
    def __init__(self, recording: Recording) -> None:
        last = recording.last_turn
        span = f"give 1 to {last}, or 0 for the set-up" if last else "it has only its set-up, 0"
        super().__init__(f"This match has no such turn: {span}.")


class Stepper:
    def __init__(self, recording: Recording, turns: Sequence[int]) -> None:
        """`turns` gives the turn of each step. The last step is the verdict."""
        self.recording, self.at, self._turns = recording, 0, turns

    @property
    def at_end(self) -> bool:
        return self.at == len(self._turns) - 1

    def move(self, by: int) -> None:
        self.at = min(max(self.at + by, 0), len(self._turns) - 1)

    def to_turn(self, wanted: int) -> None:
        """Raises NoSuchTurn."""
        if not 0 <= wanted <= self.recording.last_turn:
            raise NoSuchTurn(self.recording)
        self.at = next(at for at, turn in enumerate(self._turns) if turn >= wanted)

    def obey(self, line: str) -> bool:
        """False if the line is no way to move. Raises NoSuchTurn."""
        turns = self._turns
        match line.lower().split():
            case [] | ["next" | "n"]:
                self.move(1)
            case ["back" | "b"]:
                self.move(-1)
            case ["turn" | "beat" | "t"]:
                later = (at for at, turn in enumerate(turns) if turn > turns[self.at])
                self.at = next(later, len(turns) - 1)
            case ["back" | "b", "turn" | "beat" | "t"]:  # to this turn's start, or the last's
                self.to_turn(turns[max(self.at - 1, 0)])
            case ["turn" | "beat" | "t", word] | [word] if word.isdecimal() and len(word) < 9:
                self.to_turn(int(word))
            case ["start"]:
                self.at = 0
            case ["end"]:
                self.move(len(turns))
            case _:
                return False
        return True
