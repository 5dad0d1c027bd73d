"""Soldiers in five turns: a duel, a counter attack, the arsenal and a clash, a swap, a bluff."""

from facedown.cli.learn.lesson import PUPIL, TUTOR, Lesson, Tip, stack
from facedown.engines.soldiers.choices import ArsenalChoice, ReactionChoice
from facedown.engines.soldiers.game import TARGETS, Soldiers
from facedown.engines.soldiers.stats import rank

TARGET = TARGETS["standard"]
TO_GO = 6  # VP


class ShortBattle(Soldiers):
    async def turn(self) -> None:
        state = self.state
        if state.phase == "Set-up":
            hand = ["Raider", "Mercenary", "Mercenary", "Scout", "Sapper", "Drummer"]
            draws = ["Charge", "War Axe", "Sentinel", "Raider"]
            await stack(state.sides[PUPIL], self.card_set, "Vanguard", hand, draws)
            hand = ["Forager", "Forager", "Quartermaster", "Ambush", "Mercenary", "Forester"]
            await stack(state.sides[TUTOR], self.card_set, "Armoury", hand, ["Quartermaster"])
            for side in state.sides:
                side.vp = TARGET - TO_GO
            state.phase = "Arsenal"
        await super().turn()

    @property
    def lead(self) -> int | None:
        """In rank, while both players have a soldier in the duel."""
        mine, theirs = (side.soldier for side in self.state.sides)
        return rank(mine) - rank(theirs) if mine and theirs else None


LESSON = Lesson(
    ShortBattle,
    opening=(
        "Each turn, both players put a soldier face down, and the higher rank wins the duel and a "
        f"victory point (VP). Tricks from the hand can change the ranks. The first to {TARGET} VP "
        f"wins, and today you both start at {TARGET - TO_GO}."
    ),
    tips=(
        Tip(
            "To draft is to put a soldier face down. {Each soldier in your hand shows|The number "
            "after each name in your hand is|The number after each name in your hand is} its rank. "
            "Both soldiers flip together, so start with your best.",
            "draft raider",
        ),
        Tip(
            "A winner goes to the survivors, to be shuffled back when the deck runs out, and a "
            "loser to the fallen. You draw only one card a turn, so you cannot always lead with "
            "your best.",
            "draft mercenary",
            when=lambda game: game.state.turn > 1,
        ),
        Tip(
            "After the flip come Reactions, and the lower rank acts first. You are behind now, so "
            "answer with a counter attack.{ The line between the soldiers has both ranks.||}",
            "play charge",
            when=lambda game: (game.lead or 0) < 0,
        ),
        Tip(
            "A target can be on either side, so take care. Yours is the one {below the line, and "
            'pointing at it shows the new rank|without "their"|without "their"}.',
            "target mercenary",
        ),
        Tip(
            "Equipment, items and enhancements go in your arsenal at the start of a turn. Unlike "
            "a counter attack, they stay there to be used again.",
            "add war axe",
        ),
        Tip(
            "Keep drafting. At any time, {point at a card or a pile to read it|card NAME reads any "
            "card|card NAME reads any card}, and {type ||}rules TOPIC {for ||}any rule.",
            "draft mercenary",
            when=lambda game: game.state.turn > 2,
        ),
        Tip(
            "The ranks are equal. If they stay so there is a clash: you both draft again, and "
            "whoever wins scores for every duel of the turn. Raise the stakes.",
            "pass",
            ReactionChoice,
            lambda game: game.lead == 0,
        ),
        Tip(
            "This duel is worth 2 VP. Some soldiers have abilities, and Drummer's is made for a "
            "clash.",
            "draft drummer",
            when=lambda game: len(game.state.sides[PUPIL].front) == 2,
        ),
        Tip(
            "Now use the arsenal. Equipment goes on your soldier for this turn, and you pay by "
            "pitching: a card from your hand goes to your survivors.{ Pick the axe, and then that "
            "card.||}",
            "equip war axe, pitch sapper",
            when=lambda game: game.lead is not None and game.lead <= 0,
        ),
        Tip(
            "Your arsenal stays from turn to turn. There is no need to destroy any of it.",
            "pass",
            ArsenalChoice,
            lambda game: game.state.sides[PUPIL].arsenal,
        ),
        Tip(
            "With a Bodyguard in hand, such as Sentinel, you can risk a weak soldier.",
            "draft scout",
            when=lambda game: game.state.turn == 4,
        ),
        Tip(
            "A Bodyguard can step in once you have seen the enemy. Your first soldier goes back "
            "to your hand.",
            "swap sentinel",
        ),
        Tip(
            "You are ahead, so pass and keep your cards. An empty hand wins few duels.",
            "pass",
            ReactionChoice,
            lambda game: (game.lead or 0) > 0,
        ),
        Tip(
            "Arsenal choices are secret too, and both players' are shown together.",
            "pass",
            ArsenalChoice,
            lambda game: game.state.turn == 5,
        ),
        Tip(
            "To bluff is to draft nobody. It gives away 1 VP, but saves a soldier for a better "
            "turn. You need only one more VP, so draft.",
            "draft raider",
            when=lambda game: game.state.sides[PUPIL].vp == TARGET - 1,
        ),
        Tip(
            "The Tutor bluffed, so the VP is yours either way. Flip your soldier for its "
            "abilities, or take it back unseen to use again.",
            "take back",
        ),
    ),
    script={
        1: ["draft forager"],
        2: ["draft quartermaster", "play ambush"],
        3: ["draft mercenary", "draft forester"],
        4: ["draft forager"],
        5: ["bluff"],
    },
    closing=(
        "A whole match starts at 0 VP. You first choose a deck, and may mulligan a poor hand for "
        "one with a card fewer."
    ),
)
