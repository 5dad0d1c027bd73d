"""The closed vocabulary that a Cities card is made of."""

from dataclasses import dataclass
from enum import StrEnum

from facedown.engines.deckgames import cards
from facedown.engines.deckgames.cards import ALWAYS, PLAYED, Ability, Target

UNIT, STRUCTURE, ENVIRONMENT = "unit", "structure", "environment"
SPELL, RITUAL, EVENT, MODIFICATION = "spell", "ritual", "event", "modification"
TYPES = (UNIT, STRUCTURE, ENVIRONMENT, SPELL, RITUAL, EVENT, MODIFICATION)
GROUP, CORPSE = "group", "corpse"
MODIFIED = "modified card"

GOLD = "gold"
RESOURCES = (GOLD, "blood")
WIZARD, CLERIC = "wizard", "cleric"
RANKS = ("officer", "general", "ruler")
UNIQUE, HARDY, INSTANT, TOKEN, INDEPENDENT = "unique", "hardy", "instant", "token", "independent"
OFFENSE, DEFENSE = "offense", "defense"
OCCUPIED, UNOCCUPIED, FIGHTING = "occupied", "unoccupied", "fighting"
STATES = (OFFENSE, DEFENSE, OCCUPIED, UNOCCUPIED, FIGHTING)


class When(StrEnum):
    PLAYED = PLAYED
    ALWAYS = ALWAYS
    ENTERS = "enters"
    ACTION = "action"
    INSTANT_ACTION = "instant action"
    ATTACKS = "attacks"
    KILLED = "killed"
    DIES = "dies"
    TURN_BEGINS = "turn begins"
    TURN_ENDS = "turn ends"


@dataclass(eq=False)
class Card(cards.Card):
    type: str
    army: str | None  # None for an independent
    cost: dict[str, int]
    attack: int = 0
    defense: int = 0
    classes: tuple[str, ...] = ()
    rank: str | None = None  # a unit with one can guide a group
    casters: int = 0  # how many units a spell or a ritual occupies
    played: Ability = Ability(PLAYED, ())  # noqa: RUF009  # for a modification, only its target

    def __post_init__(self) -> None:
        super().__post_init__()
        self.unique, self.instant = UNIQUE in self.traits, INSTANT in self.traits
        self.class_set = frozenset(self.classes)
        self.is_caster = WIZARD in self.classes or CLERIC in self.classes
        self.actions = [a for a in self.abilities if a.when in (When.ACTION, When.INSTANT_ACTION)]
        self.has_instant_action = When.INSTANT_ACTION in self.by_trigger
        # Its passives: those on each card that fits, and those on "this" or the "modified card".
        self.auras = [(e.target, a, e) for a, e in self.passives if isinstance(e.target, Target)]
        self.fixed = [(a, e) for a, e in self.passives if not isinstance(e.target, Target)]
        self.does = ""  # its text without the cost
        leader = f"a {'unique ' * self.unique}{WIZARD if self.type == SPELL else CLERIC}"
        self.cast_by = (
            leader if self.casters == 1 else f"{self.casters} units, one of them {leader}"
        )

    def can_lead(self, cast: "Card") -> bool:
        """Whether this unit is the wizard that a spell needs, or the cleric that a ritual does."""
        needed = WIZARD if cast.type == SPELL else CLERIC
        return needed in self.classes and (self.unique or not cast.unique)
