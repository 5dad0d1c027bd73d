"""Pending cards, Counter, and the windows in which Reactions are played."""

from support.deck_games import ME, THEM
from support.keeps import keeps_table


def moments(table):
    """Each window of this turn, in which everyone passes."""
    seen = []
    while table.state.turn == 1:
        if table.decision.question.window:
            seen.append((table.asked, table.prompt.partition(":")[0]))
        table.play("pass")
    return seen


def test_a_tactic_waits_for_its_players_build_phase():
    table = keeps_table(["Grunt"], their_hand=["Fire Volley", "Ogre", "Brace"])
    table.play("attack grunt, done")
    assert table.moves == ["play brace", "pass"]
    for line in ("play fire volley", "play ogre", "resource ogre", "activate keep 1"):
        assert "only a Reaction can be played outside your own Build" in table.refusal(line)


def test_a_reaction_can_be_played_in_every_phase_of_the_opponents_turn():
    table = keeps_table(["Ogre"], their_hand=["Brace"] * 7, stops="all")
    phases = []
    while table.state.turn == 1:
        phase, line = table.state.phase, "pass"
        if "play brace" in table.moves and phase not in phases:
            phases.append(phase)
            line = "brace ogre"
        elif "attack ogre" in table.moves:
            line = "attack ogre, done"
        elif "activate armoury" in table.moves:
            phases.append(phase)  # which has a window only when a card is played
        table.play(line)
    assert phases == ["Draw", "Upkeep", "Attack", "Block", "Damage", "Build", "End"]
    assert table.graveyard(THEM) == ["Brace"] * 6


def test_the_last_card_played_resolves_first():
    table = keeps_table([], ["Grunt"], hand=["Fire Volley"], their_hand=["Brace"])
    assert table.play("fire volley at grunt", "brace grunt").stats("Grunt") == "2/5-3"


def test_a_pending_card_goes_to_the_other_player_first_and_resolves_on_two_passes():
    table = keeps_table(hand=["Grunt"], their_hand=["Boulder"], stops="all").build("grunt 1")
    assert (table.asked, table.armies(ME)) == (THEM, [])
    assert (table.play("pass").asked, table.armies(ME)) == (ME, [])
    assert table.play("pass").armies(ME) == ["Grunt"]


def test_after_a_card_resolves_the_one_beneath_may_be_answered_again():
    table = keeps_table(["Ogre"], hand=["Grunt"], their_hand=["Slay", "Counterspell"])
    table.build("grunt 1", "slay ogre")
    assert (table.asked, table.prompt) == (THEM, "Grunt is pending: play a Reaction, or pass.")
    assert table.play("counterspell").graveyard(ME) == ["Ogre", "Grunt"]


def test_a_countered_card_is_buried_unresolved_and_not_refunded():
    table = keeps_table(hand=["Dark Pact"], mana="PPP", their_hand=["Counterspell"])
    table.play("play dark pact", "play counterspell")
    assert (table.hand(ME), table.graveyard(ME)) == (["Boulder"], ["Dark Pact"])
    assert len(table.mana(ME)) == 1


def test_a_counter_that_is_countered_lets_the_card_through():
    table = keeps_table(hand=["Ogre", "Counterspell"], their_hand=["Counterspell"])
    table.play("ogre 2", "counterspell", "counterspell their counterspell")
    assert table.armies(ME) == ["Ogre"]
    assert table.graveyard(ME) == table.graveyard(THEM) == ["Counterspell"]


def test_a_counter_needs_a_pending_card():
    table = keeps_table(hand=["Counterspell"])
    assert "there is no pending card to aim it at" in table.refusal("play counterspell")


def test_a_card_fizzles_once_its_target_has_left():
    table = keeps_table([], ["Grunt"], hand=["Fire Volley"], their_hand=["Unsummon"])
    table.play("fire volley grunt", "unsummon grunt")
    assert "Fire Volley does nothing: its target is gone." in table.told
    assert (table.hand(THEM), table.graveyard(ME)) == (["Grunt"], ["Fire Volley"])


def test_a_card_does_nothing_if_any_one_of_its_targets_is_gone():
    table = keeps_table(["Ogre"], ["Grunt"], hand=["Swap Blows"], their_hand=["Slay"])
    assert table.build("swap blows ogre grunt", "slay ogre").stats("Grunt") == "2/2"


def test_a_card_whose_target_no_longer_fits_does_nothing():
    table = keeps_table([], ["Grunt ~", "Ogre"], hand=["Ambush"], their_hand=["Rouse"])
    assert "the card needs a target exhausted army" in table.refusal("ambush their ogre")
    assert table.play("ambush grunt", "rouse grunt").armies(THEM) == ["Grunt", "Ogre"]
    assert "Ambush does nothing: its target no longer fits." in table.told


def test_a_resource_and_a_keep_cannot_be_answered():
    table = keeps_table(hand=["Ogre"], their_hand=["Shell"], stops="all").build()
    for line in ("resource ogre", "activate armoury"):
        assert (table.play(line).asked, table.decision.question.window) == (ME, None)


def test_only_leftover_mana_pays_in_the_opponents_turn():
    table = keeps_table([], ["Grunt"], hand=["Slay", "Fence"], mana="G").play("fence 2", "end")
    assert table.play("attack grunt, done").keeps(ME) == [13, 15, 15]
    assert "Slay" in table.hand(ME)


def test_with_no_attackers_there_are_no_windows_of_combat():
    seen = moments(keeps_table(["Grunt"], stops="all"))
    assert seen == [(ME, "After the draw"), (ME, "After Upkeep"), (ME, "The turn is ending")]


def test_a_window_opens_whatever_the_hand_holds():
    bluffing, armed = (keeps_table(their_hand=[x], stops="all") for x in ("Boulder", "Shell"))
    assert moments(bluffing) == moments(armed)
    assert (THEM, "After Upkeep") in moments(keeps_table(their_hand=["Boulder"], stops="all"))


def test_a_window_is_skipped_when_a_player_visibly_cannot_react():
    def windows(hand, mana):
        table = keeps_table(their_hand=hand, their_mana=mana, stops="all")
        return sum(seat == THEM for seat, _ in moments(table))

    assert windows([], "KKKK") == windows(["Shell"], "") == 0
    assert windows(["Boulder"], "W") == windows(["Boulder"], "T") == 3
