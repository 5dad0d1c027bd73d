"""The fullest table of Soldiers."""

from facedown.engines.soldiers.card_set import SoldiersSet

from support.soldiers import Cards, card, core_and, draft_phase

LONG_NAMES = ("Warden of the Nine Windswept Watchtowers", "漢字" * 20)
_CARDS = SoldiersSet.built_in().cards
_ARSENAL = [
    *["Longbow", "Longbow", "War Axe", "Crossbow", "Rations", "Rations"],
    *["Supply Wagon", "Powder Keg", "Training Ground", "War Council"],
]


def fullest_soldiers(names=LONG_NAMES):
    """Seat 0 is to react in the fifth duel of a turn, among soldiers with those two names."""
    card_set = core_and(*(card(name, "soldier", rank=10) for name in names))
    drafts = [*names, *names, "Raider"]
    hand = [*drafts, "Charge", "Charge", *(each.name for each in _CARDS[1::5])]
    cards = Cards(hand, _ARSENAL, survivors=["Scout"] * 10, fallen=["Spy"] * 10, vp=10)
    story = draft_phase(cards, cards, card_set=card_set)
    for name in drafts[:-1]:
        story.draft(name, name).pass_on()
    story.draft(drafts[-1], drafts[-1])
    while story.state.phase == "Draft":
        story.table.answer(story.table.waiting[0].seat, (("pass",),))
    story.me("equip crossbow")
    return story.table
