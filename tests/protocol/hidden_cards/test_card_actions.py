"""Every action on hidden cards, with the same replies at the open table and over the protocol."""

import pytest

from facedown.engines.move_text import IllegalMove
from facedown.engines.open_table import OpenTable
from facedown.engines.requests import choose, coin, seal, unseal
from facedown.engines.secret_choices import ListRules, Quota
from facedown.engines.zones import Face, Piles
from facedown.protocol.errors import OwnMistake

from support.toy import (
    DECKS,
    HANDS,
    TABLES,
    Find,
    Listing,
    Take,
    Toy,
    ToyPair,
    faces,
    kinds,
    letters,
    one_of,
    payload_of,
    play_both_ways,
)

HAND, DECK, TABLE = HANDS[0], DECKS[0], TABLES[0]
ARMIES = ListRules(
    {"north": kinds("aabbcc"), "south": kinds("abddeef")},
    range(3, 6),
    [Quota(frozenset(kinds("ad")), 2, "soldiers"), Quota(frozenset(kinds("b")), 1, "banners")],
)
LISTS = ["0: coin seal, 1: coin seal"]
LISTS.append(", ".join(f"{seat}: again army mix salt size tallies" for seat in (0, 1)))


async def shuffled(hidden, cards, seat=0):
    await hidden.hide(faces(cards, seat), DECKS[seat])
    await hidden.shuffle(DECKS[seat])


async def shown(hidden, zone, positions=None):
    return letters((await hidden.show({zone: positions}))[zone])


def test_decks_with_armies_sizes_and_quotas():
    async def script(hidden):
        north = Listing(DECKS[0], ARMIES, "north", "baa")
        armies = await hidden.fix_lists(north, Listing(DECKS[1], ARMIES, "south", "fedba"))
        return armies, [*map(hidden.size, DECKS)]

    played = play_both_ways(script)
    assert played.result == (["north", "south"], [3, 5])
    assert [*map(played.holds, DECKS)] == ["aab", "abdef"]
    assert played.steps == LISTS


@pytest.mark.parametrize(
    ("army", "cards", "objection"),
    [
        ("east", "aab", "an army or a size"),
        ("north", "aabbcc", "an army or a size"),
        ("north", "aaab", "more often"),
        ("north", "adb", "more often"),
        ("north", "abc", "fewer than 2 soldiers"),
        ("north", "aac", "fewer than 1 banners"),
    ],
)
def test_what_makes_a_list_illegal(army, cards, objection):
    assert objection in ARMIES.objection(army, kinds(cards))


def test_a_list_may_take_the_whole_pool():
    assert ListRules({"": kinds("aab")}, range(3, 4)).objection("", kinds("aba")) is None


def test_keeps_stay_in_the_order_that_they_were_placed():
    keeps = ListRules({"": kinds("abcde")}, range(3, 4), ordered=True)

    async def script(hidden):
        await hidden.fix_lists(*(Listing(TABLES[s], keeps, "", ["dab", "ecb"][s]) for s in (0, 1)))
        return [await shown(hidden, TABLE, [1]), *[await shown(hidden, zone) for zone in TABLES]]

    played = play_both_ways(script)
    assert played.result == ["a", "db", "ecb"]
    assert payload_of(played.pair.referees[0].steps[1][0])["again"] is None


def test_a_list_from_a_pool_of_one_card_is_not_mixed():
    only = ListRules({"": kinds("c")}, range(1, 2))

    async def script(hidden):
        await hidden.fix_lists(*(Listing(zone, only, "", "c") for zone in TABLES))
        return await shown(hidden, TABLE)

    played = play_both_ways(script)
    assert played.result == "c"
    assert payload_of(played.pair.referees[0].steps[1][0])["mix"] is None


def test_both_seats_draw_on_one_coin_and_a_short_deck_gives_its_all():
    async def script(hidden):
        await shuffled(hidden, "abcd")
        await shuffled(hidden, "ef", 1)
        return await hidden.draw({0: 1, 1: 3}), await hidden.draw({0: 1, 1: 1})

    played = play_both_ways(script)
    assert played.result == ({0: 1, 1: 2}, {0: 1, 1: 0})
    assert played.steps == ["0: mixes, 1: mixes", "coin", "coin"]
    assert sorted(played.holds(HAND) + played.holds(DECK)) == [*"abcd"]


def test_a_draw_runs_from_the_top_through_the_large_bag_to_the_bottom():
    async def script(hidden):
        await shuffled(hidden, "aaa")
        await hidden.hide(faces("bc"), DECK, "top")
        await hidden.hide(faces("def"), DECK, "bottom")
        await hidden.deal([(DECK, TABLE, 7)])
        return await shown(hidden, TABLE)

    played = play_both_ways(script)
    assert (played.result, played.holds(DECK)) == ("cbaaade", "f")
    assert played.steps == ["0: mixes", "coin", "0: cards"]


@pytest.mark.parametrize(("end", "order"), [("top", "baa"), ("bottom", "aab")])
def test_a_card_goes_unseen_from_the_hand_to_either_end(end, order):
    async def script(hidden):
        await shuffled(hidden, "aa")
        await hidden.hide(faces("bc"), HAND)
        question = Take(hidden, HAND, "b", shows=False)
        await hidden.move(HAND, question.positions(await choose(question)), DECK, end)
        await hidden.deal([(DECK, TABLE, 3)])
        return await shown(hidden, TABLE)

    assert play_both_ways(script).result == order


def test_a_draw_that_a_mix_interrupts_flips_another_coin():
    async def script(hidden):
        await shuffled(hidden, "a")
        drawn = await hidden.draw({0: 2})
        await shuffled(hidden, "bb")
        await hidden.draw({0: 2 - drawn[0]})

    played = play_both_ways(script)
    assert (played.holds(HAND), played.steps) == ("ab", ["coin", "0: mixes", "coin"])


def test_no_coin_of_any_kind_opens_while_a_deck_waits_for_its_mix():
    async def script(hidden):
        await shuffled(hidden, "ab", 1)
        await hidden.shuffle(DECKS[1])
        await coin(2)
        await coin(2)

    assert play_both_ways(script).steps == ["1: mixes", "coin", "coin"]


def test_cards_go_face_down_under_a_seal_and_are_shown_or_tallied_later():
    async def script(hidden):
        for seat in (0, 1):
            await hidden.hide(faces("abc", seat), HANDS[seat])
        questions = [Take(hidden, HANDS[s], ["ca", "b"][s], shows=False) for s in (0, 1)]
        for question, answer in zip(questions, await unseal(await seal(*questions)), strict=True):
            await hidden.move(question.zone, question.positions(answer), TABLES[question.seat])
        return await shown(hidden, TABLE), await hidden.claim(TABLES[1], one_of("b"), 1)

    played = play_both_ways(script)
    assert played.result == ("ca", 1)
    assert played.steps == [
        "0: mix seal, 1: mix seal",
        "0: choice salt, 1: choice salt",
        "0: cards",
        "1: tally total",
    ]


def test_a_hand_that_a_seal_names_is_not_mixed_until_it_opens():
    async def script(hidden):
        await hidden.hide(faces("abc"), HAND)
        mine = Take(hidden, HAND, "b", shows=False)
        sealed = await seal(mine, Take(hidden, HANDS[1], "", shows=False))
        await hidden.hide(faces("d"), HAND)
        await hidden.choose(Take(hidden, HAND, ""))
        await hidden.move(HAND, mine.positions((await unseal(sealed))[0]), TABLE)
        await hidden.choose(Take(hidden, HAND, ""))
        return await shown(hidden, TABLE)

    played = play_both_ways(script)
    assert played.result == "b"
    assert (played.steps[1], played.steps[3]) == ("0: cards choice", "0: cards choice mix")


def test_a_seal_that_can_name_no_card_neither_mixes_a_hand_nor_puts_off_its_mix():
    async def script(hidden):
        await hidden.hide(faces("abc"), HAND)
        looking = [Take(hidden, hand, "", shows=False) for hand in HANDS]
        looking[0].takes = frozenset()
        sealed = await seal(*looking)
        await hidden.choose(Take(hidden, HAND, "b"))
        await unseal(sealed)

    assert play_both_ways(script).steps[:2] == ["0: seal, 1: seal", "0: cards choice mix"]


def test_choices_about_empty_hands_take_no_step():
    async def script(hidden):
        await hidden.choose(Take(hidden, HAND, ""))
        await unseal(await seal(*(Take(hidden, hand, "", shows=False) for hand in HANDS)))
        await hidden.draw({0: 1})
        await coin(2)

    assert play_both_ways(script).steps == ["coin"]


def test_a_stale_hand_is_mixed_once_whether_or_not_a_card_is_taken():
    async def script(hidden):
        await hidden.hide(faces("abcd"), HAND)
        await hidden.choose(Take(hidden, HAND, ""))
        _, first = await hidden.choose(Take(hidden, HAND, "c"))
        count = await hidden.claim(HAND, one_of("abc"))
        _, second = await hidden.choose(Take(hidden, HAND, "da"))
        return letters(first), count, letters(second)

    played = play_both_ways(script)
    assert played.result == ("c", 2, "da")
    mixing, plain = "0: cards choice mix", "0: cards choice"
    assert played.steps == [mixing, plain, "0: tally total", mixing]


def test_a_stale_hand_is_mixed_before_it_is_shown_whole():
    async def script(hidden):
        await hidden.hide(faces("abc"), HAND)
        return sorted(await shown(hidden, HAND))

    played = play_both_ways(script)
    assert (played.result, played.steps) == ([*"abc"], ["0: cards mix"])


def test_only_a_hand_goes_stale_and_only_when_a_card_enters_it():
    piles = Piles()
    piles.put(HAND, [])
    piles.put(TABLE, faces("ab"))
    assert not piles.stale


def test_cards_shown_by_position_are_not_mixed_first():
    async def script(hidden):
        await hidden.hide(faces("abc"), HAND)
        return await shown(hidden, HAND, [2, 0])

    played = play_both_ways(script)
    assert (played.result, played.steps) == ("ca", ["0: cards"])


def test_a_stale_hand_is_mixed_before_a_coin_picks_from_it():
    async def script(hidden):
        await hidden.hide(faces("abc"), HAND)
        await hidden.deal([(HAND, TABLE, 1)])
        await hidden.deal([(HAND, TABLE, 1)])
        return await shown(hidden, TABLE)

    played = play_both_ways(script)
    assert sorted(played.result + played.holds(HAND)) == [*"abc"]
    assert played.steps == ["0: mixes", "coin", "coin", "0: cards"]


def test_one_slot_needs_no_mix_and_none_need_no_tally():
    async def script(hidden):
        await shuffled(hidden, "a")
        await hidden.draw({0: 1})
        _, taken = await hidden.choose(Take(hidden, HAND, "a"))
        return letters(taken), await hidden.claim(HAND, one_of("a"))

    played = play_both_ways(script)
    assert (played.result, played.steps) == (("a", 0), ["coin", "0: cards choice"])


def test_reveal_until_stops_at_the_first_wanted_card_and_shuffles_the_rest():
    async def script(hidden):
        await shuffled(hidden, "aabb")
        await hidden.hide(faces("c"), DECK, "top")
        await hidden.hide(faces("d"), DECK, "bottom")
        passed, found = await hidden.reveal_until(0, one_of("bd"))
        await coin(2)
        return letters([*passed, found])

    played = play_both_ways(script)
    assert played.result in ("cb", "cab", "caab")
    assert played.holds(DECK) == "aabcd"
    assert played.steps == ["0: mixes", "coin", "0: cards", "0: mixes", "coin"]
    assert len(payload_of(played.pair.referees[0].steps[4][0])["mixes"][0]) == 32 * (4 * 5 + 9)


def test_reveal_until_shows_the_whole_of_a_deck_without_one():
    async def script(hidden):
        empty = await hidden.reveal_until(0, one_of("b"))
        await shuffled(hidden, "aa")
        return empty, await hidden.reveal_until(0, one_of("b"))

    played = play_both_ways(script)
    assert (played.result, played.holds(DECK)) == ((([], None), (faces("aa"), None)), "aa")


@pytest.mark.parametrize(
    ("deck", "to", "found", "left", "steps"),
    [
        ("abcb", None, Face(0, 1), "abc", ["0: cards mix", "coin"]),
        ("abcb", HAND, True, "abc", ["0: mix tally", "coin"]),
        ("acd", None, False, "acd", ["0: none", "0: mixes", "coin"]),
        ("b", None, Face(0, 1), "", ["0: cards mix", "coin"]),
        ("b", HAND, True, "", ["0: mix tally", "coin"]),
        ("a", HAND, False, "a", ["0: none", "coin"]),
        ("", HAND, False, "", ["coin"]),
    ],
)
def test_a_search(deck, to, found, left, steps):
    async def script(hidden):
        await hidden.hide(faces(deck), DECK)
        result = await hidden.search(Find(0, "b"), to)
        await coin(2)
        return result

    played = play_both_ways(script)
    assert (played.result, played.holds(DECK), played.steps) == (found, left, steps)
    assert played.holds(HAND) == ("b" if found is True else "")


def test_a_search_that_finds_a_card_is_the_mix_that_a_shuffle_made_due():
    async def script(hidden):
        await shuffled(hidden, "abc")
        await hidden.search(Find(0, "b"), None)
        await coin(2)

    assert play_both_ways(script).steps == ["0: cards mix", "coin"]


def test_a_card_that_is_given_twice_is_one_term_of_a_tally():
    async def script(hidden):
        await hidden.hide(faces("bb"), HANDS[1])
        await hidden.hide(faces("b"), HANDS[1])
        return await hidden.claim(HANDS[1], one_of("b"))

    played = play_both_ways(script)
    assert played.result == 3
    assert len(payload_of(played.pair.referees[0].steps[1][1])["tally"]) == 32 * (6 + 1 + 2)


def test_a_card_that_was_given_is_tallied_and_opened_in_the_receivers_hand():
    async def script(hidden):
        await hidden.hide(faces("ab"), HAND)
        await hidden.hide(faces("ac", 1), HANDS[1])
        _, gift = await hidden.choose(Take(hidden, HAND, "b"))
        await hidden.hide(gift, HANDS[1])
        await hidden.choose(Take(hidden, HANDS[1], ""))
        foreign = await hidden.claim(HANDS[1], lambda face: face.owner == 0)
        return foreign, (await hidden.choose(Take(hidden, HANDS[1], "ba")))[1]

    played = play_both_ways(script)
    assert played.result == (1, [Face(0, 1), Face(1, 0)])
    assert len(payload_of(played.pair.referees[0].steps[3][1])["tally"]) == 32 * (6 + 1 + 2)


def test_a_required_count_is_enforced_even_if_the_rules_give_it_no_words():
    async def script(hidden):
        await hidden.hide(faces("ab"), HAND)
        await hidden.claim(HAND, one_of("a"), must_be=0)

    with pytest.raises(IllegalMove, match="must be 0"):
        OpenTable(Toy(script), list)
    with pytest.raises(OwnMistake, match="must be 0"):
        ToyPair(script).play()


async def deal_from_a_sealed_hand(hidden):
    await seal(*(Take(hidden, hand, "", shows=False) for hand in HANDS))
    await hidden.deal([(HAND, TABLE, 1)])


UNSAFE = {
    "deal to the other seat": lambda hidden: hidden.deal([(HAND, HANDS[1], 1)]),
    "move to the other seat": lambda hidden: hidden.move(HAND, [0], HANDS[1]),
    "deal on unmixed": lambda hidden: hidden.deal([(DECK, HAND, 0), (HAND, TABLE, 1)]),
    "show two zones": lambda hidden: hidden.show({HAND: None, TABLE: None}),
    "prove a card in no slots": lambda hidden: hidden.claim(TABLE, one_of("a"), must_be=1),
    "deal from a sealed hand": deal_from_a_sealed_hand,
}


@pytest.mark.parametrize("action", UNSAFE)
def test_rules_cannot_ask_for_what_the_proofs_would_not_cover(action):
    async def script(hidden):
        await hidden.hide(faces("ab"), HAND)
        await UNSAFE[action](hidden)

    with pytest.raises(AssertionError):
        ToyPair(script).play()


@pytest.mark.parametrize(
    ("least", "ordered", "why"),
    [((1, 1), False, "two quotas"), ((0,), False, "for nothing"), ((1,), True, "ordered")],
)
def test_nor_for_quotas_that_witnesses_cannot_prove(least, ordered, why):
    quotas = [Quota(frozenset({0}), each, "soldiers") for each in least]
    with pytest.raises(AssertionError, match=why):
        ListRules({"": kinds("ab")}, range(2, 3), quotas, ordered)
