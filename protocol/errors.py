"""The ways in which bytes from a peer or a file can be wrong, which differ in who is to blame."""

from enum import Enum, auto


class Malformed(Exception):
    """Bytes that do not decode as they should. Who is to blame depends on where they were."""


class Misfit(Exception):
    """A record that does not fit its place. Anyone could have made it so: nobody is blamed."""


class Breach(Enum):
    """The kinds of broken rule. They choose a foul's wording, and are never stored or sent."""

    MALFORMED = auto()
    CHECKPOINT = auto()
    GAME_RULE = auto()  # the game itself objects to a move, a card or a count
    NO_SEAL = auto()
    NO_COIN_SEAL = auto()
    CHANGED_SEAL = auto()
    MISSING_MIX = auto()
    NEEDLESS_MIX = auto()
    FALSE_MIX = auto()
    FALSE_TALLY = auto()
    FALSE_CARD = auto()
    BEYOND_HAND = auto()
    WRONG_STOP = auto()
    LIST_ARMY = auto()
    LIST_SIZE = auto()
    LIST_CARDS = auto()
    FALSE_FINGERPRINT = auto()
    NOT_REGISTERED = auto()


class BrokenRule(Exception):
    """What is wrong inside a record that does fit its place. Its signer is to blame."""

    def __init__(self, code: Breach, rule: str) -> None:
        super().__init__(code, rule)
        self.code, self._rule = code, rule

    def __str__(self) -> str:
        return self._rule


class OwnMistake(Exception):
    """This client was about to sign something wrong. Nothing was stored or sent."""
