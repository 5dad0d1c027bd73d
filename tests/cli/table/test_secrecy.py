"""The table shows only what its seat knows, and looking changes nothing."""

import pytest

from facedown.engines.zones import HAND

from support.tables import PLAYED, Seated


def every_look(seated, most=10):
    """The screen with the focus on each of some options, and one pick further."""
    looks = [seated.text]
    for key in [*seated.table.window.options][:most]:
        spot = seated.rect_of(key)
        looks.append(seated.point("hover", spot.x, spot.y).text)
    return looks


@pytest.mark.slow
@pytest.mark.parametrize("game", ["soldiers", "keeps", "cities"])
def test_no_card_that_only_the_opponent_knows_is_ever_named(game):
    seated, checked = Seated(game, (200, 55), seed=3), 0
    seated.take((seated.decision.moves[0],))
    own = {face.kind for faces in seated.secrets.cards.values() for face in faces}
    while seated.decision and len(seated.sent) < 12:
        state = seated.game.state
        known = own | {face.kind for face in state.hidden.seen}
        held = {face.kind for face in seated.open.secrets(1).cards.get(HAND, ())}
        public = " ".join(state.cards[kind].name + state.cards[kind].text for kind in known)
        names = {name for kind in held - known if (name := state.cards[kind].name) not in public}
        looks = "\n".join(every_look(seated, 4))
        assert [name for name in names if name in looks] == []
        checked += len(names)
        seated.take(seated.advised())
    assert checked > 10


def test_the_opponents_sealed_attack_makes_no_difference_to_any_preview():
    def looks(their_pick):
        seated = Seated("battlecon", (120, 36), seat=1)
        seated.play_until(lambda each: "Choose your attack" in each.decision.prompt)
        (style, base), theirs = their_pick, seated.game.state.fighters[0]
        attack = (
            "attack",
            theirs.in_hand(theirs.styles)[style].id,
            theirs.in_hand(theirs.bases)[base].id,
        )
        assert seated.open.sealed[0]
        seated.open.sealed[0] = (attack,)
        seated.take(())
        return every_look(seated.press("right", "enter"), 3)

    assert looks((0, 0)) == looks((1, 2))


@pytest.mark.slow
@pytest.mark.parametrize("game", PLAYED)
def test_a_match_with_every_preview_looked_at_is_the_same_match(game):
    def look(seated):
        every_look(seated, 3)
        return len(seated.sent) > 10

    looked = Seated(game).play_until(look)
    plain = Seated(game).play_until(lambda seated: len(seated.sent) > 10)
    assert (looked.game.summary(), looked.game.events) == (plain.game.summary(), plain.game.events)


def test_what_has_happened_is_not_drawn_until_the_match_says_that_it_is_stored():
    seated = Seated("keeps").play_until(lambda each: "end the turn" in each.text)
    before, decision = seated.text, seated.decision
    decision.pick(("done",))
    seated.open.answer(0, decision.picks)
    seated.game.state.sides[0].keeps[0].damage = 7
    assert seated.type("end").text.splitlines()[1:15] == before.splitlines()[1:15]
