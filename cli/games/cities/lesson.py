"""Cities in three turns of yours: the grid, a defence, a spell, worn-down walls and a group."""

from facedown.cli.learn.lesson import PUPIL, TUTOR, Lesson, Tip, stack
from facedown.engines.cities import battlefield
from facedown.engines.cities.cards import Card
from facedown.engines.cities.choices.action import ActionChoice
from facedown.engines.cities.game import Cities
from facedown.engines.cities.state import LIVES, City
from facedown.engines.cities.stats import city_defense, current_stats

TO_TAKE = 3  # lives


class ShortWar(Cities):
    async def turn(self) -> None:
        if self.state.phase == "Set-up":
            await self._set_up(self.state.sides[PUPIL], self.state.sides[TUTOR])
            self.state.phase = "Draw"
        await super().turn()

    def _card(self, name: str) -> Card:
        return self.state.cards[self.card_set.kinds[name]]

    async def _set_up(self, me: City, tutor: City) -> None:
        me.army, tutor.army, tutor.lives = "Empire", "Nord", TO_TAKE
        hand = ["Imperial Knight", "Squire", "Knight Commander"]
        await stack(me, self.card_set, me.army, hand, ["Fireball", "Light Cleric"])
        await stack(tutor, self.card_set, tutor.army, ["Stockade", "Iron Gate", "Jarl"], [])
        # With two turns of collecting, enough for all four cards.
        me.treasury["gold"] = sum(self._card(name).price for name in [*hand, "Fireball"]) - 2
        tutor.treasury["gold"] = 1
        for city, name, square in (
            (me, "Pikeman", "b4"),
            (me, "Hedge Wizard", "a1"),
            (tutor, "Fjord Raider", "b4"),
        ):
            await battlefield.enter(city, city, self._card(name), city.slots[square])
            city.cards[-1].new = False

    def margin(self, square: str) -> int:
        """How far the attack from that slot of the pupil's is above the enemy city's defense."""
        me, tutor = self.state.sides
        return current_stats(me.slots[square])[0] - city_defense(tutor)


LESSON = Lesson(
    ShortWar,
    opening=(
        "Each player has a city, guarded by units on a grid. {Yours is the lower one, and its|Its|"
        "Yours is below the line, and its}"
        " slots are named like chess squares: your Pikeman is at b4. Rows 3 and 4 attack, and rows "
        f"1 and 2 defend. Take the Tutor's last {TO_TAKE} lives to win."
    ),
    tips=(
        Tip(
            "Each turn you collect 1 gold or 1 blood, and keep whatever you do not spend. The "
            "costs in your hand are all in gold: {2g|[2g]|[2g]} is 2 gold.",
            "collect gold",
        ),
        Tip(
            "A unit's figures are attack/defense. An attack that is higher than the city's "
            "defense takes one life, however much higher it is. Their defense is 0."
            "{ To attack, pick your unit, and then their city at the top.||}",
            "attack with b4",
            when=lambda game: not city_defense(game.state.sides[TUTOR]),
        ),
        Tip(
            "A unit that acts is occupied{ (~)|} until your next turn. Now recruit another "
            "attacker. It cannot attack in the turn that it arrives"
            "{: pick the card, and then its square||, which * shows}.",
            "play imperial knight c4",
            when=lambda game: game.state.sides[PUPIL].slots["b4"].cards,
        ),
        Tip(
            "They have an attacker too. Only a unit in row 1 or 2 can defend, from any column.",
            "play squire b2",
        ),
        Tip(
            "A unit's action can also be to move one slot, or to use an ability. "
            "{Pick a unit|Type order and a slot|Type order and a slot} to see what it can do. "
            "For now, save your gold.",
            "end",
            ActionChoice,
            lambda game: game.state.turn == 1,
        ),
        Tip(
            "Defend, or the attack falls on your city. The two units strike together, and each "
            "dies only if the other's attack is higher than its defense."
            "{ Point at your Squire to see how it would end.||}",
            "defend b2",
        ),
        Tip(
            "They have built a structure, {in their Environment zone|behind their grid|behind "
            "their grid}. Each one adds to a city's defense.",
            "collect gold",
            when=lambda game: city_defense(game.state.sides[TUTOR]),
        ),
        Tip(
            "An attack that is too weak is not wasted: it wears that defense down for the rest of "
            "the turn. So send the weak in first.",
            "attack with b4",
            when=lambda game: game.margin("b4") <= 0,
        ),
        Tip(
            "Their defense is down, so the next blow takes a life.",
            "attack with c4",
            when=lambda game: game.state.sides[TUTOR].lowered and game.margin("c4") > 0,
        ),
        Tip(
            "A spell needs a wizard to cast it, who is then occupied. A unit that is killed "
            "leaves a corpse{|| (x)}, which blocks its slot until another unit carries it away.",
            "play fireball, with a1, target their b4",
        ),
        Tip(
            "An officer can share a slot with units of its class. They form a group, which adds "
            "up its figures and attacks as one.",
            "play knight commander c4",
            when=lambda game: game.state.turn > 1 and game.state.sides[PUPIL].slots["c4"].cards,
        ),
        Tip(
            "A group with a new member must wait a turn to attack. "
            "{Point at c4 to see|look c4 shows|look c4 shows} who is in it.",
            "end",
            ActionChoice,
            lambda game: game.state.turn == 3 and game.state.sides[PUPIL].slots["c4"].cards[1:],
        ),
        Tip(
            "A card that says Instant, like the Light Cleric in your hand, can act in the "
            "enemy's turn. You are stopped whenever you could answer an attack or a spell.",
            "collect gold",
            when=lambda game: game.state.turn == 5,
        ),
        Tip(
            "Your group strikes as one, so it can get over walls that a single unit cannot.",
            "attack with c4",
            when=lambda game: (
                game.state.sides[PUPIL].slots["c4"].cards[1:] and game.margin("c4") > 0
            ),
        ),
    ),
    script={2: ["play stockade"], 4: ["play iron gate"]},
    habits=["collect gold", "attack with b4"],
    closing=(
        f"A whole match starts with an empty grid and {LIVES} lives each. You first choose a "
        "deck, and the Dark Horde's is the one that pays in blood."
    ),
)
