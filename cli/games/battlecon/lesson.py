"""BattleCON in four beats: priority and stun, guard, a clash and a dodge, and a finisher."""

from facedown.cli.learn.lesson import PUPIL, TUTOR, Lesson, Tip
from facedown.engines.battlecon.choices import AnteChoice, AttackChoice
from facedown.engines.battlecon.fighters import KITS
from facedown.engines.battlecon.game import BattleCON
from facedown.engines.battlecon.rules import LOW_LIFE, new_fighter
from facedown.engines.battlecon.state import BEATS, CENTRE, OVERLOAD_COST, STARTING_LIFE, Fighter


def _ready(me: Fighter, space: int, life: int, *discards: str) -> None:
    cards = tuple(map(me.card, discards))
    me.space, me.life, me.finisher = space, life, me.kit.finishers[0]
    me.discard_1, me.discard_2 = cards[:2], cards[2:]


class ShortDuel(BattleCON):
    async def turn(self) -> None:
        state, kits = self.state, [KITS["hikaru"], KITS["cadenza"]]
        if not state.fighters:
            state.set_fighters(new_fighter(state, PUPIL, kits), new_fighter(state, TUTOR, kits))
            _ready(state.fighters[PUPIL], CENTRE - 1, 10, "geomantic", "dodge", "switch", "grasp")
            _ready(state.fighters[TUTOR], CENTRE + 1, 14, "battery", "burst", "grapnel", "grasp")
        await super().turn()

    @property
    def distance(self) -> int:
        return self.state.fighters[PUPIL].distance

    @property
    def is_dodging(self) -> bool:
        return bool(self.state.resolving) and self.state.source == "Dodge"


LESSON = Lesson(
    ShortDuel,
    opening=(
        "Two fighters stand on a row of seven spaces. In each beat, both players choose an attack "
        "in secret, and then the attacks are shown together. There is no luck, only guessing what "
        "the other will do. You are {Hikaru, on space 3|Hikaru|[Hikaru]}. "
        "Take all of Cadenza's life to win."
    ),
    tips=(
        Tip(
            "{Pick a style, then a base: their figures add up, and the spaces that they can hit "
            "light up.|An attack is a style with a base. Its figures are the two cards' added up."
            "|An attack is a style (a column) with a base (a row). Its figures are "
            "range/power/priority/guard.} Higher priority goes first, and "
            "Drive runs in before it strikes."
            "{|| Type any number, without Enter, to read that attack.}",
            "attack focused drive",
            when=lambda game: game.state.beat == 1,
        ),
        Tip(
            "Your attack is sealed. Before it is shown you may ante: spend something, in the "
            "open, to make it better. Hikaru has four elements, and Fire adds power."
            "{ Point at it, and watch your figures.||}",
            "ante fire, done",
        ),
        Tip(
            "Antes go back and forth until both players pass. The three overloads cost "
            f"{OVERLOAD_COST} Force each, but save yours: it also pays for your finisher.",
            "pass",
        ),
        Tip(
            "An attack hits only if the distance is within its range, and range 1 is the next "
            "space. Damage above a fighter's guard stuns them, and they lose their attack. So "
            "step up and hit first.{ Pick the space beside Cadenza.||}",
            "advance 1",
            when=lambda game: game.distance == 2,
        ),
        Tip(
            "The cards that you played sit in the discards for two beats, so each player can see "
            "what the other cannot do. "
            "Cadenza will be faster this time. Strike has high guard, "
            "so you can take the blow and still hit back.",
            "attack trance strike",
            when=lambda game: game.state.beat == 2 and game.distance <= 2,
        ),
        Tip(
            "An ante is gone once it is spent, so keep yours for a beat that needs it.",
            "pass",
            AnteChoice,
            lambda game: game.state.beat == 2 and game.distance <= 2,
        ),
        Tip(
            "Range counts for both of you: whoever is out of reach cannot be hit. Burst steps "
            "back as the beat starts and fires from there, which beats an attack of range 1."
            "{ Each base says whether it reaches.||}",
            "attack sweeping burst",
            when=lambda game: game.state.beat == 3,
        ),
        Tip(
            f"You gain 1 Force a beat, or 2 once your life is {LOW_LIFE} or less. When your Force "
            "reaches your life you can play your finisher, so keep saving.",
            "pass",
            AnteChoice,
            lambda game: game.state.beat >= 3 and game.state.fighters[PUPIL].finisher,
        ),
        Tip(
            "Equal priority is a clash: both players keep their style and choose a new base. "
            "Dodge deals no damage, but it can make any attack miss.",
            "base dodge",
        ),
        Tip(
            "A dodge works only if you move past the other fighter. Their space is not counted, "
            "so advancing 1 puts you just behind Cadenza.{ Pick that space.||}",
            "advance 1",
            when=lambda game: game.distance == 1 and game.is_dodging,
        ),
        Tip(
            "Your Force has reached your life, so your finisher is ready. It is a whole attack in "
            "one card, played once a match. This one uses every element that you hold."
            "{ Pick it in place of a style.||}",
            "finisher wrath of elements",
            AttackChoice,
            lambda game: game.distance == 1,
        ),
    ),
    script={
        1: ["attack mechanical shot"],
        2: ["attack switch drive"],
        3: ["attack hydraulic grasp", "base strike"],
        4: ["attack battery shot"],
    },
    habits=["advance 1"],
    closing=(
        f"A whole match starts at {STARTING_LIFE} life, and whoever has more after beat {BEATS} "
        f"wins. You first choose one of {len(KITS)} fighters, the cards that start in your "
        "discards, and a finisher."
    ),
)
