"""Keeps in three turns of yours: mana and armies, a block and a Reaction, and the siege."""

from facedown.cli.learn.lesson import PUPIL, TUTOR, Lesson, Tip, stack
from facedown.engines.keeps.cards import Card
from facedown.engines.keeps.choices.combat import AttackChoice
from facedown.engines.keeps.choices.play import PlayChoice
from facedown.engines.keeps.game import Keeps
from facedown.engines.keeps.state import KEEP_HEALTH, Army, Side


class ShortSiege(Keeps):
    async def turn(self) -> None:
        if self.state.phase == "Set-up":
            await self._set_up(self.state.sides[PUPIL], self.state.sides[TUTOR])
            self.state.phase = "Draw"
        await super().turn()

    def _card(self, name: str) -> Card:
        return self.state.cards[self.card_set.kinds[name]]

    async def _set_up(self, me: Side, tutor: Side) -> None:
        state, card = self.state, self._card
        hand = ["Caravan Guard", "Fire Volley", "Red Drake", "Siege Ram"]
        await stack(me, self.card_set, "Warhost", hand, ["Battle Fury", "War Captain", "Outrider"])
        hand = ["Canopy Archer", "Sapling", "Earth Giant"]
        await stack(tutor, self.card_set, "Wildwood", hand, ["Elder Oak", "Thorn Hedge"])
        for side, keeps in (
            (me, ["Siege Tower", "Armoury", "Treasury"]),
            (tutor, ["Living Rampart", "Watchtower", "Heartwood Hall"]),
        ):
            await state.hidden.hide(side.faces(map(card, keeps)), side.face_down)
        # With the first resource, enough for an army and the Reaction.
        needed = card("Caravan Guard").price + card("Battle Fury").price
        me.resources = [card("Greatsword")] * (needed - 1)
        tutor.resources = [card("Wild Growth")] * card("Canopy Archer").price
        tutor.armies.append(Army(tutor, card("Treeguard"), 1, state.new_id()))
        tutor.keeps[0].damage = KEEP_HEALTH - card("Caravan Guard").attack
        tutor.keeps[1].damage = KEEP_HEALTH - card("War Captain").attack - card("Outrider").attack

    def building(self, since: int = 1) -> bool:
        """Whether it is the pupil's own Build phase, in that turn or a later one."""
        state = self.state
        mine = state.active.seat == PUPIL and state.phase == "Build" and not state.pending
        return mine and state.turn >= since

    @property
    def mana(self) -> int:
        return sum(self.state.sides[PUPIL].mana)


LESSON = Lesson(
    ShortSiege,
    opening=(
        "Each player has three Keeps, one in each lane, and {the bar on a Keep is its|"
        "the three numbers after Keeps are their|the number in [brackets] is a Keep's} health. "
        "Destroy two of the Tutor's to win. Two of them are already crumbling. In each turn you "
        "draw, then attack, then build."
    ),
    tips=(
        Tip(
            "Mana pays for everything. Once a turn, any card in your hand can become a resource, "
            "which gives 1 mana of its colour every turn. Pick one that you can spare{, and then "
            '"play as a resource"||}.',
            "resource red drake",
        ),
        Tip(
            "A cost of {2|[2]|[2]} is any 2 mana, and {1W|[1W]|[1W]} is any 1 and 1 Weapons. The "
            "{other figures|figures after it|figures after it} are attack/health. An army fights "
            "only in its own lane: {pick it, and then the lane where it will ||}face the "
            "Treeguard.",
            "play caravan guard lane 1",
        ),
        Tip(
            "A new army can block at once, and attack in your next turn. Mana that you leave "
            "unspent{ (●)||} can pay for a Reaction{|, marked !,|, marked !,} in the Tutor's turn. "
            "Keep the rest{, and end the turn with F2||}.",
            "end",
            PlayChoice,
            lambda game: game.building() and game.state.turn == 1 and game.mana < 2,
        ),
        Tip(
            "You are attacked{: ▼ marks the attacker||: > marks the attacker}. You are stopped "
            "whenever you could answer with a Reaction. Hold it until you have chosen your blocks.",
            "pass",
            PlayChoice,
            lambda game: game.state.phase == "Attack" and game.state.active.seat == TUTOR,
        ),
        Tip(
            "An attacker that nobody blocks damages your Keep. If you block it, the two armies "
            "strike each other at the same moment.{ Pick your blocker, and the board shows what "
            "each would have left.||}",
            "block treeguard with caravan guard, done",
        ),
        Tip(
            "An army dies when its damage reaches its health, and their Treeguard would just "
            "survive. This is the moment for your Reaction.{ Point at it to see who would die.||}",
            "play battle fury, target caravan guard",
            when=lambda game: game.state.turn == 2 and any(a.blocker for a in game.state.attacks),
        ),
        Tip(
            "Attacks come before you build. Damage stays on armies and Keeps from turn to turn"
            "{, and their figures show the health that is left||, and 3/3-2 means 2 damage so far}"
            ". Nothing guards lane 1, so bring that Keep down.",
            "attack caravan guard, done",
            when=lambda game: not game.state.sides[TUTOR].in_lane(1),
        ),
        Tip(
            "An army that attacked is exhausted{ (~)|} until your next turn: it cannot block, and "
            "can be attacked. Now build. Play a resource every turn, while you can spare a card.",
            "resource siege ram",
            when=lambda game: any(army.exhausted for army in game.state.sides[PUPIL].armies),
        ),
        Tip(
            "A Tactic works once, in your own Build phase. Clear the way in lane 2{: pick the "
            "card, and then its target||}.",
            "play fire volley, target their canopy archer",
        ),
        Tip(
            "Armies never change lanes, so the next Keep needs an army of its own.",
            "play war captain lane 2",
            when=lambda game: game.building(3),
        ),
        Tip(
            "Your mana is spent. It all comes back at the start of your next turn.",
            "end",
            PlayChoice,
            lambda game: game.building(3) and not game.mana,
        ),
        Tip(
            "{Pick your attacker, and then done. Once you have several, one button sends|"
            'To save typing, "attack all" sends|To save typing, "attack all" sends} every army '
            "that has a Keep in front of it.",
            "attack all, done",
            AttackChoice,
            lambda game: game.state.turn >= 5,
        ),
        Tip(
            "Your Keeps are cards too, face down until you pay for them: "
            "{point at one to read it|look 1 reads lane 1's|yours are in (round brackets)}. "
            "Armoury makes every army in its lane hit harder.",
            "activate armoury",
            when=lambda game: game.building(5),
        ),
        Tip(
            "Keywords bend the rules. Flying can be blocked only by Flying or Reach, a Wall never "
            "attacks, and an army with Haste may attack as it arrives.",
            "play outrider lane 2",
        ),
        Tip(
            "Haste gives it an attack of its own, right now.",
            "attack outrider, done",
            when=lambda game: game.state.phase == "Build",
        ),
    ),
    script={2: ["play canopy archer lane 2"], 4: ["play thorn hedge lane 3"]},
    habits=["attack all, done"],
    closing=(
        f"A whole match starts with no resources, and every Keep at {KEEP_HEALTH}. You first "
        "choose a deck, and the lane for each of your Keeps."
    ),
)
