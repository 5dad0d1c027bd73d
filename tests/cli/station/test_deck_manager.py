"""Building Muster decks."""

from fractions import Fraction
from pathlib import Path

import pytest

from facedown.cli.station.saved_decks import saved_deck_names, saved_deck_text
from facedown.cli.terminal import tables
from facedown.engines.muster.card_set import MusterSet
from facedown.engines.muster.checker import check_format
from facedown.engines.muster.deck_file.reader import read_deck
from facedown.p2p.errors import UserError
from facedown.p2p.storage.home import Home

SET = MusterSet.built_in()


def submitted(name):
    return read_deck(saved_deck_text(Home.default(), SET, name).encode(), SET.cards).deck


def platoons(shell, company=0):
    return [each["name"] for each in shell.show()["companies"][company]["platoons"]]


@pytest.mark.parametrize("wanted", SET.formats)
@pytest.mark.slow
def test_fill_builds_a_deck_that_passes_each_format_from_the_starter_cards(shell, wanted):
    shell("starter", "new Mine", f"format {wanted}", "fill", "save")
    assert check_format(submitted("mine"), SET.formats[wanted], SET).passed
    assert shell.show()["status"] == "Deck"


def test_fill_keeps_the_players_picks_and_says_when_cards_run_out(shell):
    shell("search verse:brine -rank:commander", "own results", "new Mine", "add wharf rat")
    assert "as far as your cards go" in shell("fill")
    assert shell.show("alpha")["enlisted"][0] == "Wharf Rat"
    assert [card["rank"] for card in shell.data("suggest any")] == ["Commander"] * 3
    shell("fill with any", "save")
    assert shell.show()["status"] == "Deck Plan"
    assert shell.names("missing") == [shell.show()["companies"][0]["commander"]]


def test_suggestions_are_legal_and_taken_by_number(shell):
    shell("own everything", "new platoon Sick Bay", "add kelp witch, lime keeper")
    offered = shell.data("suggest")
    assert {card["verse"] for card in offered} == {"Brine"}
    # A third Medic would form a Field Hospital.
    assert [c for c in offered if (c["role"], c["rank"]) == ("Medic", "Enlisted")] == []
    for _ in range(6):
        shell("suggest", "add 1")
    assert shell.show()["status"] == "legal"
    assert "complete already" in shell.refuses("suggest")


def test_a_suggestion_goes_to_the_group_that_it_was_for(raiders):
    raiders("suggest irregulars", "add 1", "suggest r1", "add 1 --yes")
    deck = raiders.show()
    assert len(deck["irregulars"]["enlisted"]) == len(deck["reinforcements"]) == 1


def test_each_card_goes_where_its_rank_belongs_and_deck_power_follows(shell):
    names = ["Captain Marrowgale", "Bosun Tarrow", "Wharf Rat", "Quartermaster Pell"]
    drawn = shell("new Mine", f"add {', '.join(names)}", "add last sysop")
    company = shell.show()["companies"][0]
    assert (company["commander"], shell.show()["hero"]) == (names[0], "The Last Sysop")
    assert [(p["leader"], p["enlisted"]) for p in company["platoons"]] == [
        (names[1], [names[2]]),
        (names[3], []),
    ]
    assert f"Deck Power {sum(SET.cards[name].power for name in names)}." in drawn
    assert "no place for it" in shell.refuses("add admiral saltonby to 1a")
    assert "already" in shell.refuses("add wharf rat")


def test_every_group_has_a_name_and_a_purpose_from_the_menu(raiders):
    raiders("rename c1 to Road to Ruin", "rename 1a Storm", "rename irregulars to Strays")
    raiders(
        "rename to Ours", "purpose road to ruin anti vehicle", "purpose strays 9", "purpose def"
    )
    assert "4. Anti-Vehicle" in raiders("purpose storm", ask=lambda question: "7")
    deck = raiders.show()
    groups = [deck, deck["companies"][0], deck["companies"][0]["platoons"][0], deck["irregulars"]]
    assert [(each["name"], each["purpose"]) for each in groups] == [
        ("Ours", "Defenders"),
        ("Road to Ruin", "Anti-Vehicle"),
        ("Storm", "Scouts"),
        ("Strays", "Reserve"),
    ]
    assert "The choices are: General" in raiders.refuses("purpose 1a cooking")


def test_a_card_in_two_platoons_is_flagged_on_both_only_when_they_meet(raiders):
    raiders("close", "new platoon Spare", "add kelp witch", "open mine")
    assert "!" not in raiders("show")
    drawn = raiders("add spare to reinforcements --yes", "show")
    assert drawn.count("!Kelp Witch") == 2
    assert drawn.count("Kelp Witch is also in") == 2
    red = [text for line in raiders.reply.lines for style, text in line if style == tables.BAD]
    assert " ".join(red).count("!Kelp Witch") == 2
    assert "`Kelp Witch from Spare`" in raiders.refuses("remove kelp witch")


def test_an_edit_to_a_shared_platoon_warns_before_it_makes_drafts(raiders):
    raiders("new Other", "add boarders")
    assert '"Mine" would become a draft' in raiders.refuses("remove topdeck marine")
    with pytest.raises(UserError, match="Nothing was changed"):
        raiders("remove topdeck marine", ask=lambda question: "")
    assert "Warning" in raiders("remove topdeck marine", ask=lambda question: "y")
    assert raiders.show("mine")["status"] == "draft"
    with pytest.raises(UserError, match="is a draft"):
        submitted("Mine")
    raiders("undo", "unshare", "remove topdeck marine")
    assert raiders.show("mine")["status"] == "Deck"


def test_removing_an_owned_card_warns_before_it_makes_plans(raiders):
    raiders("copy as Twin")
    refusal = raiders.refuses("disown bosun tarrow")
    assert refusal.count("would become a Deck Plan. You would lack Bosun Tarrow") == 2
    raiders("disown bosun tarrow --yes")
    assert saved_deck_names(Home.default(), SET) == []
    with pytest.raises(UserError, match=r"Deck Plan.*Bosun Tarrow"):
        submitted("Mine")
    raiders("own missing")
    assert saved_deck_names(Home.default(), SET) == ["Mine", "Twin"]
    assert "Deck Plan" in raiders.refuses("disown bosun tarrow")


def test_the_open_deck_is_warned_of_once_while_it_is_being_edited(raiders):
    raiders("remove pearl diver --yes", "add pearl diver", "remove kelp witch", "add kelp witch")
    assert "draft" in raiders.refuses("delete boarders")
    raiders("save")
    assert "draft" in raiders.refuses("remove kelp witch")


def test_a_broken_deck_is_not_saved_but_is_kept(shell):
    assert "kept as a draft" in shell("new", "add wharf rat", "save Half")
    assert shell.reply.code == 1
    assert [(each["name"], each["status"]) for each in shell.data("decks")] == [("Half", "draft")]


def test_no_deck_takes_a_starters_name_or_anothers(raiders):
    for line in ("new BRINE  raiders", "save brine, raiders", "rename to Brine Raiders"):
        assert "starter deck Brine Raiders" in raiders.refuses(line)
    assert "The deck Mine" in raiders.refuses("new mìne")


def test_reinforcements_and_vanguard_are_set_for_each_format(raiders):
    raiders("close", "new platoon Reserve", "fill with verse:thorn", "open mine")
    assert "Skirmish needs 1 Platoon" in raiders("check in skirmish")
    assert raiders.reply.code == 1
    raiders("reinforcements reserve for skirmish", "vanguard kelp, pearl for skirmish")
    usual, own = raiders.data("check")[0], raiders.data("check mine in skirmish")[0]
    assert (usual["vanguard"][0], usual["reinforcements"]) == ("Bosun Tarrow", [])
    assert (own["vanguard"], len(own["reinforcements"])) == (["Kelp Witch", "Pearl Diver"], 8)
    total = sum(SET.cards[name].power for name in own["main"] + own["reinforcements"])
    assert Fraction(own["exact_power"]) == Fraction(total * 25, 33)
    raiders("vanguard usual for skirmish", "reinforcements usual for skirmish")
    assert raiders.show()["overrides"] == []


def test_a_players_own_format_is_checked_and_remembered(raiders):
    text = 'version = 1\nname = "Cup"\ncommander = 1\nhero = false\nvanguard = 0\n'
    Path("cup.toml").write_text(text + 'reinforcements = 0\nbanned = ["Kelp Witch"]')
    assert "Cup bans Kelp Witch" in raiders("check in cup.toml")
    raiders("format cup.toml")
    Path("cup.toml").write_text(text)
    assert "reinforcements" in raiders.refuses("format cup.toml")
    assert "does not pass its Format" in raiders("save")
    raiders("remove kelp witch --yes")
    assert "Kelp Witch" not in raiders.names("suggest")
    raiders("format commander 1")
    assert "Kelp Witch" in raiders.names("suggest")


def test_things_are_swapped_moved_and_removed(shell):
    shell("new Big from grand alliance")
    first, second = platoons(shell), platoons(shell, 1)
    shell("swap 1a for 1c", "move c2 to c1")
    assert (platoons(shell), platoons(shell, 1)) == (second, first[::-1])
    shell("move 1a to c3", "remove c1, hero, irregulars")
    assert (platoons(shell, 1)[-1], shell.show()["hero"]) == (second[0], None)
    shell("swap riot clone for cutlass nan", "remove alley ronin", "move nan to irregulars")
    deck = shell.show()
    assert deck["vanguard"][:3] == ["Handler Zero", "Cutlass Nan", "Doctor Reboot"]
    assert deck["irregulars"]["enlisted"] == ["Cutlass Nan"]
    assert len(shell.data("platoons")) == 11


def test_a_full_force_fits_a_screen_of_80_by_24(shell):
    shell("starter", "new Mine", "format commander 3 hero", "fill")
    rows = shell.raw("fill irregulars").splitlines()
    assert "99 cards" in rows[1]
    assert len(rows) < 24


def test_a_label_from_the_tree_names_its_platoon_in_any_command(raiders):
    raiders("tag 1a with fast", "tag 1B with slow", "favourite 1c", "copy 1a as Spare")
    assert raiders.names("platoons tag:fast,slow") == ["Boarders", "Gun Deck", "Spare"]
    assert raiders.names("platoons favourite") == [raiders.show("1c")["name"]] == ["Longboats"]
    assert 'No deck, platoon or card is called "3c"' in raiders.refuses("show 3c")


def test_a_platoon_that_stands_alone_is_checked_and_saved(shell):
    assert "no Leader" in shell("starter", "new platoon", "check")
    assert shell.reply.code == 1
    assert shell("fill", "save Loners", "check") == "Loners is a legal platoon."


def test_a_platoon_that_stands_twice_is_one_problem_and_is_told_once(raiders):
    raiders("new Twice", "add boarders")
    drawn = raiders("add boarders to 1c")
    assert "Added Boarders to 1b" in drawn
    assert drawn.count("are also in") == 2
    checked = raiders("check all")
    assert checked.count("a card only once") == 1
    assert "fails Skirmish, with 2 of the problems above:" in checked


def test_a_company_is_not_called_complete_until_its_platoons_are(raiders):
    assert "(Attackers, Complete)" in raiders("show")
    assert "Complete" not in raiders("remove kelp witch --yes")


def test_undoing_a_new_deck_goes_back_to_the_one_that_was_open(raiders):
    raiders("new Other", "undo")
    assert raiders.show()["name"] == "Mine"


def test_a_joining_word_is_not_taken_for_a_name(raiders):
    assert "Say which tag" in raiders.refuses("tag kelp witch with")
    assert "`copy boarders as NAME`" in raiders.refuses("new platoon from boarders")


def test_a_format_from_a_file_is_played_and_deleted_by_name(open_shell, run, monkeypatch, tmp_path):
    monkeypatch.setenv("FACEDOWN_HOME", str(tmp_path / "home"))
    rules = "commander = 1\nhero = false\nvanguard = 0\nreinforcements = 0\nmax_power = 130"
    (tmp_path / "cup.toml").write_text(f'version = 1\nname = "Friday Cup"\n{rules}')
    shell = open_shell()
    saved = shell("starter", "new Mine from brine", "format cup.toml", "save")
    assert "--format 'Friday Cup'" in saved
    code, listed = run("deck", "list", "muster", "--format", "friday-cup")
    assert (code, "Mine" in listed, "Grand Alliance" in listed) == (0, True, False)
    assert "Friday Cup, is not stored" in shell("delete friday cup", "show")
    assert run("deck", "list", "muster", "--format", "friday-cup")[0] == 2


def test_suggestions_for_a_company_keep_to_its_own_verse(raiders):
    raiders("new Mixed", "add boarders", "add handler zero to 2a", "fill 2a")
    assert {card["verse"] for card in raiders.data("suggest c2")} == {"Neon"}
    assert {card["verse"] for card in raiders.data("suggest c1")} == {"Brine"}
    assert len({card["verse"] for card in raiders.data("suggest reinforcements")}) > 1


def test_a_full_group_is_not_blamed_on_the_collection(raiders):
    for line in ("fill", "fill 1a", "fill c1", "suggest c1"):
        assert "no empty place" in (refusal := raiders.refuses(line))
        assert "Get more cards" not in refusal


def test_a_copy_of_a_numbered_platoon_takes_the_next_number(raiders):
    raiders("copy as Two", "unshare 1a")
    assert "now has Boarders 3 to itself" in raiders("copy as Three", "unshare 1a")


@pytest.mark.parametrize("label", ["1a", "r1"])
def test_a_platoon_goes_to_a_label_that_has_spaces_round_it(shell, label):
    shell("new platoon Zed", "new Mine")
    assert f"Added Zed to {label}." in shell(f'add platoon Zed to " {label} "')
    assert shell.show(label)["name"] == "Zed"
