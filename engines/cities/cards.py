"""The closed vocabulary that a Cities card is made of."""

from dataclasses import dataclass
from enum import StrEnum

from facedown.engines.deckgames import cards
from facedown.engines.deckgames.cards import ALWAYS, PLAYED, Ability, Target
from facedown.engines.deckgames.vocabulary import HAND_VERBS, SEARCH, Verb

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


class Do(StrEnum):
    GAIN = "gain"
    STEAL = "steal"
    TOKEN = "token"
    BREACH = "breach"
    SACK = "sack"
    RESTORE = "restore"
    GIFT_CARD = "gift card"
    DEMAND_CARD = "demand card"
    STRIKE = "strike"
    FIGHT = "fight"
    KILL = "kill"
    DESTROY = "destroy"
    BANISH = "banish"
    SACRIFICE = "sacrifice"
    FLEE = "flee"
    CARRY = "carry"
    BOOST = "boost"
    OCCUPY = "occupy"
    UNOCCUPY = "unoccupy"
    GIFT = "gift"
    TAKE = "take"


_FIGHTERS, _ACTORS = (UNIT, GROUP), (UNIT, GROUP, STRUCTURE)
_STANDING = (*_ACTORS, ENVIRONMENT, MODIFICATION)
VERBS: dict[str, Verb] = {
    **HAND_VERBS,
    SEARCH: Verb("search your deck for one {find}, and take it unseen", finds=True),
    Do.GAIN: Verb("gain {amount} {word}", (1, 9), word="resource"),
    Do.STEAL: Verb("take up to {amount} {word} from the opponent", (1, 9), word="resource"),
    Do.TOKEN: Verb("create {amount} {word} token{s}", (1, 9), word="token"),
    Do.BREACH: Verb("lower the enemy city's defense by {amount} this turn", (1, 99)),
    Do.SACK: Verb("the enemy city loses 1 life"),
    Do.RESTORE: Verb("your city regains 1 lost life"),
    Do.GIFT_CARD: Verb("gift {cards} from your hand to the opponent", (1, 9)),
    Do.DEMAND_CARD: Verb("the opponent gifts you {cards} from their hand", (1, 9)),
    Do.STRIKE: Verb("strike {target} with attack {amount}", (1, 99), _FIGHTERS),
    Do.FIGHT: Verb("this fights {target}", targets=_FIGHTERS),
    Do.KILL: Verb("kill {target}", targets=_FIGHTERS),
    Do.DESTROY: Verb("destroy {target}", targets=_STANDING),
    Do.BANISH: Verb("banish {target}", targets=(*_STANDING, CORPSE)),
    Do.SACRIFICE: Verb("sacrifice {target}", targets=_FIGHTERS),
    Do.FLEE: Verb("{target} flees", targets=_FIGHTERS),
    Do.CARRY: Verb("put {target} into the graveyard", targets=[CORPSE]),
    Do.BOOST: Verb(
        "{target} gets {stats} {until}", targets=_ACTORS, stats=True, always="{target} has {stats}"
    ),
    Do.OCCUPY: Verb("occupy {target}", targets=_ACTORS, always="{target} stays occupied"),
    Do.UNOCCUPY: Verb("unoccupy {target}", targets=_ACTORS),
    Do.GIFT: Verb("gift {target} to the opponent", targets=(UNIT, STRUCTURE, ENVIRONMENT)),
    Do.TAKE: Verb("take control of {target}", targets=(UNIT, STRUCTURE, ENVIRONMENT)),
}


@dataclass(eq=False)
class Card(cards.Card):
    """A token's kind is below 0, since it is in no deck."""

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
        self.is_token = self.kind < 0
        self.class_set = frozenset(self.classes)
        self.is_caster = WIZARD in self.classes or CLERIC in self.classes
        self.actions = [a for a in self.abilities if a.when in (When.ACTION, When.INSTANT_ACTION)]
        self.has_instant_action = When.INSTANT_ACTION in self.by_trigger
        # Its passives: those on each card that fits, and those on "this" or the "modified card".
        self.auras = [(e.target, e) for _, e in self.passives if isinstance(e.target, Target)]
        self.fixed = [e for _, e in self.passives if not isinstance(e.target, Target)]
        self.does = ""  # its text without the cost

    def can_lead(self, cast: "Card") -> bool:
        """Whether this unit is the wizard that a spell needs, or the cleric that a ritual does."""
        needed = WIZARD if cast.type == SPELL else CLERIC
        return needed in self.classes and (self.unique or not cast.unique)
