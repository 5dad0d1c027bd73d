"""Text in an owner's own words is the card that facedown would print, or else is refused."""

import pytest

from facedown.engines.cardtext.words import UnreadableText

from support.sheets import card_saying, said, understood

# A line of GAME TYPE, and then pairs of lines: what is typed, and how its abilities print.
READ = r"""
keeps keep
All your armies on this lane gain +2 attack.
    Each friendly army in this lane has +2/+0.
Enemy armies on this lane get -1 defense.
    Each enemy army in this lane has +0/-1.
Draw two additional cards during your Upkeep phase.
    In your Upkeep: draw 2 cards.
Heal your armies on this lane for 2.
    In your Upkeep: heal each friendly army in this lane for 2.
Gain 2 extra red mana at the start of your turn.
    In your Upkeep: gain 2 Weapons mana this turn.
When you activate this Keep, draw a card. Armies you play cost 1 less.
    When activated: draw 1 card. Your armies cost 1 less.
Whenever an enemy army enters this lane, deal 1 damage to it.
    When an enemy army in this lane arrives: deal 1 damage to it.

keeps reaction
Counter - prevent the effect of a played card.
    Counter target pending card.
Counter a Tactic that costs 3 or less.
    Counter target tactic pending card costing 3 or less.
Target army gets +2/+2 and gains Flying until end of turn. Draw a card.
    Target army gets +2/+2 until the end of the turn, then it gains Flying until the end of the turn, then draw 1 card.
Give one of your armies +1 attack and +2 health permanently.
    Target friendly army gets +1/+2 permanently.
Ready all armies you control. They get +1/+0 this turn.
    Ready each friendly army, then each friendly army gets +1/+0 until the end of the turn.

keeps tactic
DEAL TWO DAMAGE TO AN ARMY
    Deal 2 damage to target army.
Deal 2 damage to an army\nand 1 damage to each other army in its lane.
    Deal 2 damage to target army, then deal 1 damage to each other army in that lane.
Cultivate 2. (Put the top two cards of your deck into your resources.) Draw a card.
    Cultivate 2, then draw 1 card.
Choose one —\n• Destroy all armies with Flying.\n• Heal a Keep you control for 4.
    Choose one: destroy each flying army; or heal target friendly Keep for 4.
Draw a card or add 2 Gold mana.
    Choose one: draw 1 card; or gain 2 Gold mana this turn.
Search your deck for a Goblin card, reveal it, and put it into your hand. Then shuffle.
    Search your deck for one Goblin card, show it and take it.
Deal damage to an army equal to the number of Elves you control.
    Deal 1 damage to target army for each friendly Elf army.
Draw X cards, where X is the number of armies in your graveyard.
    Draw 1 card for each army in your graveyard.
Draw a card. If you control a Goblin, draw another card.
    Draw 1 card, then draw 1 card if you control 1 or more Goblin armies.
If you control more than two armies, draw a card. Cultivate 1.
    Draw 1 card if you control 3 or more armies, then Cultivate 1.
Look at the top three cards of your deck. Put one of them into your hand and the others into your graveyard.
    Look at the top 3 cards of your deck, put 1 into your hand and the rest into your graveyard.
Sacrifice an army. If you do, return up to two Elves from your graveyard to your hand.
    Destroy target friendly army, then you may return one Elf card from your graveyard to your hand. If you do, you may return one Elf card from your graveyard to your hand.
Return all enemy armies to their owners' hands.
    Return each enemy army to its owner's hand.
Choose an enemy army. It gets -2/-2 this turn. Exhaust it.
    Target enemy army gets -2/-2 until the end of the turn, then exhaust it.
Return two Elves with cost less than 4 from your graveyard to your hand.
    Return one Elf card costing 3 or less from your graveyard to your hand, then return one Elf card costing 3 or less from your graveyard to your hand.
Equip a friendly army: +2/+0 and Flying.
    Equip target friendly army with +2/+0, then it gains Flying permanently.
Choose one:\n1. Add {G}{G}.\n2. Fully heal each army and Keep.
    Choose one: gain 2 Gold mana this turn; or heal each army or Keep for 99.

keeps army
Gets +2 attack during your turn.
    If it is your turn, this has +2/+0.
Whenever you play a Tactic or a Reaction, draw a card.
    When you play a tactic: draw 1 card. When you play a reaction: draw 1 card.
When Aldric enters the battlefield, it deals 2 damage to each enemy army in its lane.
    When this arrives: deal 2 damage to each enemy army in this lane.
Whenever this army arrives or attacks, it gets +1/+0 until end of turn.
    When this arrives: this gets +1/+0 until the end of the turn. When this attacks: this gets +1/+0 until the end of the turn.
When ~ dies, create two 1/1 Recruits.
    When this dies: create 2 Recruit tokens.
When this arrives, draw a card. Other Goblins you control get +1/+0 and have Reach.
    When this arrives: draw 1 card. Each other friendly Goblin army has +1/+0, and each other friendly Goblin army has Reach.
When this arrives, you may discard a card. If you do, draw two cards. Cultivate 1.
    When this arrives: you may discard 1 card. If you do, draw 2 cards. When this arrives: Cultivate 1.
This gets +2/+0 as long as your hand is empty.
    If there are no cards in your hand, this has +2/+0.
{2}{W}, {T}: Draw a card.
    2W, exhaust this: draw 1 card.

soldiers soldier
On flip, if the enemy soldier is red, it gets -2 rank.
    On Flip: if enemy soldier is red, enemy soldier gets -2 rank.
On Flip: draw a card.\nThis soldier gets +1 rank for each card in your hand.
    On Flip: draw 1 card. This has +1 rank for each card in your hand.
During a clash, Aldric has +2 rank.
    If in a clash, this has +2 rank.
When this soldier wins a duel, your opponent discards a card.
    When you win a duel: the opponent discards 1 card.
On Flip: destroy an enemy equipment or item.
    On Flip: choose one: destroy target enemy equipment; or destroy target enemy item.

soldiers item
Remove 1 supply and pitch a card: A soldier you control gets +1 rank this turn.
    Spend 1 supply and pitch 1: target friendly soldier gets +1 rank.

cities unit
Action (1 gold): Other Knights you control get +1 attack until end of turn.
    Action, for 1 gold: each other friendly knight unit gets +1/+0 until the end of the turn.
Action, sacrifice this: Steal 2 blood from your opponent.
    Action: sacrifice this, then take up to 2 blood from the opponent.
When this unit attacks, the enemy city gets -2 defense this turn.
    When this attacks: lower the enemy city's defense by 2 this turn.
When this enters, gain 1 gold and 2 blood.
    When this enters: gain 1 gold, then gain 2 blood.

cities environment
At the start of each player's turn, that player draws a card.
    For both players, as your turn begins: draw 1 card.
All Dark Horde units get +1/+0.
    Each dark horde unit has +1/+0.
"""  # noqa: E501

# Each of these is near a card that can be played, and would be misread as it.
REFUSED = r"""
keeps tactic
Each enemy army gets -1/-1.
    say how long it lasts
Deal 1 damage to two target armies.
    reading stopped at "two target armies"
Destroy target armies.
    picks one target
Discard a card at random.
    reading stopped at "random"
Each player draws a card.
    reading stopped at "player draws a card"
Draw a card (only during your turn).
    These brackets seem to hold a rule
Exhaust an army until end of turn.
    cannot last for only a turn
Return an army to your hand.
    its owner's hand
Search your deck for a card and take it unseen.
    always shows
Search your deck for an army.
    a search takes its card
You may draw a card. Cultivate 1.
    put "you may" in the last sentence
Choose one: draw a card; or Cultivate 1. Draw a card.
    nothing can follow a choice
Cultivate 1 and draw a card if you control a Goblin.
    unclear how much "if" covers
Cultivate 1. If your hand is empty, draw a card and Cultivate 1.
    can cover one effect here
Destroy an army. Create a Recruit. It gains Flying permanently.
    unclear which card "it" is
Destroy an exhausted Flying army.
    one adjective
Create a 2/2 Recruit token.
    is not a 2/2
Create 2 Recriut tokens.
    Did you mean "recruit"?
Create 2 Dragon tokens.
    no token called "Dragon"
Destroy target Dragon.
    No card has the subtype "Dragon"
An army gets +1/+1 until end of trun.
    stopped at "trun". Did you mean "turn"? Next could come: "the turn".
Deal 2 damage to target army and Keep.
    picks one target
Exhaust up to one army and draw a card.
    put the effect with "up to" last
Create a Recruit token with Flying.
    does not have Flying
Draw a card for each army you play.
    write "control" and not "play"
Choose an army. Draw a card.
    say at once what happens to "it"
Deal 2 damage to
    the text ends too soon. Next could come:

keeps army
Leads from the front.
    move it to "flavour"
Draw a card.
    does not say when this happens
When this arrives, deal 2 damage to the enemy Keep.
    which keep is meant
When this dies, return it to its owner's hand.
    has left play
When this arrives, if you control 3 armies, draw a card.
    Next could come: "or more"
When this arrives, if you control another army, it gets +1/+1 permanently.
    unclear which card "it" is
When this arrives, if your hand is empty, draw a card. Cultivate 1.
    whether "if" covers the next sentence
When this attacks, draw a card. This gets +1/+0.
    goes on from the one before
Whenever you play a Tactic, draw a card. (Once per turn.)
    These brackets seem to hold a rule
Tactics cost 1 less.
    say whose cards
Whenever this Keep is activated, draw a card.
    the card is not one
When this dies, return another army from your graveyard to your hand.
    cannot tell "another" card
When this dies, deal 2 damage to an army (and its Keep).
    These brackets seem to hold a rule
When this dies, destroy an army (you control).
    These brackets seem to hold a rule
When this dies, draw two cards (your opponent draws too).
    These brackets seem to hold a rule
When this arrives, draw a card (this cannot block).
    These brackets seem to hold a rule
Haste (but it can't attack Keeps)
    These brackets seem to hold a rule
When this arrives, deal 1 damage to an army. Deal 1 damage to another army.
    not an earlier target
When this dies, draw a card and gain 1 Gold mana for each army you control.
    how much "for each" multiplies
When this dies, deal 2 damage to an enemy army or a Keep.
    what describes the card after "or"
When this dies, exhaust an army you control to draw a card.
    only a card that is ready
Discard a card: draw a card.
    can cost only mana
When this dies, each player draws a card.
    "player draws a card". Next could come
This costs 1 less for each Goblin you control.
    but not its own

keeps keep
Heal a Keep for 5.
    does not say when this happens

soldiers soldier
On Flip: this gets +1 rank permanently.
    cannot be made permanent
On Flip: draw a card. This gets +1 rank for each card in your hand.
    goes on from the one before

cities environment
At the start of your turn, gain 1 gold.
    acts for both players

cities event
Search your deck for a unit, reveal it and put it into your hand.
    never shows
Lower the enemy city's defense by 2.
    say how long it lasts
An enemy unit stays occupied.
    only a modification keeps
The enemy city loses 2 life.
    1 life at a time
"""


def cases(table):
    for block in table.strip().split("\n\n"):
        heading, *lines = block.split("\n")
        for typed, result in zip(lines[::2], lines[1::2], strict=True):
            yield *heading.split(" ", 1), typed.replace(r"\n", "\n"), result.strip()


@pytest.mark.parametrize(("game", "kind", "typed", "printed"), [*cases(READ)])
def test_a_rewording_is_the_card_that_prints_so(game, kind, typed, printed):
    assert " ".join(each.text for each in card_saying(game, kind, typed).abilities) == printed


@pytest.mark.parametrize(("game", "kind", "typed", "why"), [*cases(REFUSED)])
def test_what_could_be_misread_is_refused_with_the_reason(game, kind, typed, why):
    with pytest.raises(UnreadableText) as refused:
        said(game, kind, typed)
    assert why in str(refused.value)


def test_the_owner_is_told_that_drafting_a_soldier_is_not_playing_it():
    (doubt,) = understood("soldiers", "enhancement", "When you play a soldier, draw a card.").doubts
    assert "only by Transpose" in doubt


def test_other_after_a_target_is_read_as_printed_and_its_owner_is_told():
    text = "When this arrives: deal 2 damage to target {}army, then exhaust each other {}army."
    assert understood("keeps", "army", text.format("", "")).doubts == [
        '"other" leaves out this card, and not the earlier target.'
    ]
    assert understood("keeps", "army", text.format("enemy ", "friendly ")).doubts == []


@pytest.mark.parametrize(
    ("game", "kind", "typed", "fields"),
    [
        ("keeps", "army", "Flying, haste and Reach", {"keywords": ["flying", "haste", "reach"]}),
        (
            "keeps",
            "army",
            "Wall (It cannot attack.) Barkskin 2",
            {"keywords": ["wall"], "barkskin": 2},
        ),
        ("keeps", "army", "This army has Rebirth.", {"keywords": ["rebirth"]}),
        ("keeps", "army", "(It has no abilities.)", {}),
        ("soldiers", "equipment", "Equipped soldier has Anti-Clash.", {"keywords": ["anti-clash"]}),
        ("cities", "ritual", "Unique. Requires 3 units.", {"keywords": ["unique"], "units": 3}),
        ("cities", "modification", "Attach to an enemy unit.", {"on": "target enemy unit"}),
    ],
)
def test_keywords_and_figures_in_a_text_are_the_cards_own(game, kind, typed, fields):
    assert said(game, kind, typed) == fields
