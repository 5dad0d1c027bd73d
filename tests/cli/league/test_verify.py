"""`league verify` passes an honest folder, and names each way of cheating in one."""

import shutil
from dataclasses import replace

import pytest

from facedown.cli.league import verify
from facedown.cli.logs.verify import batch
from facedown.p2p.league.folder import log_path
from facedown.p2p.league.stored_file import file_of
from facedown.protocol.header import Fingerprints, Registered
from facedown.protocol.league.events import (
    Admission,
    Drop,
    How,
    NoShow,
    Pairing,
    Place,
    Result,
    Ruling,
)
from facedown.protocol.league.rules import System
from facedown.protocol.league.state import League
from facedown.protocol.records import evidence
from facedown.protocol.signer import sign_forfeit

from support.forgery import twin_of
from support.leagues import FolderLeague, PaperLeague, fingerprinted, is_set_up, key

FIRST = Place(1, 1, 1)


@pytest.fixture
def cup(tmp_path):
    """Paired, for the first of two rounds."""
    with FolderLeague(tmp_path, 2, rounds=2) as made:
        yield made.pair()


@pytest.fixture
def caught(run, cup):
    def caught(code, reason, *others, folder=cup.folder):
        result = run("league", "verify", folder, *others, "--json")
        (report,) = result.objects
        assert (result.code, report["standings"]) == (code, [])
        assert reason in " ".join(report["problems"])

    return caught


def saved(path, data):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(data)
    return path


def resigned(match, seat=1):
    match.play(is_set_up).resign(seat)
    return match.play()


def record_unchecked(cup, match, place=FIRST):
    """As an organiser would whose client checks no terms."""
    saved(log_path(cup.folder, place), match.log())
    cup.add(Admission(place, match.header.match))
    cup.add(replace(Result.of(match.referees[0]), place=place))


@pytest.mark.parametrize("system", System)
@pytest.mark.slow
def test_a_league_with_every_kind_of_result_is_valid(run, tmp_path, system):
    with FolderLeague(tmp_path, 7, system=system, best_of=3) as cup:
        first, second, third = cup.pair().league.open_tables
        cup.game(first, cup.names_at(first)[0], How.FORFEIT)
        cup.game(second, cup.names_at(second)[1], How.FOUL)
        cup.add(NoShow(third.place, third.players[:1])).finish_round().pair()
        assert run("league", "verify", cup.folder).code == 3
        first, second, *_ = cup.league.open_tables
        cup.stored.keep_log(cup.begin(first).play(is_set_up).referees[0])
        cup.add(Drop(first.players[0]))
        cup.add(Ruling(2, second.number, second.players[:1], "Took advice")).finish()
    result = run("league", "verify", cup.folder, cup.stored.path)
    assert result.code == 0
    assert "one legal fighter. That leaves aside 1 game lost by a foul and 1 table" in result.told


@pytest.mark.parametrize("game", ["soldiers", "keeps", "cities"])
@pytest.mark.slow
def test_each_player_kept_to_one_secret_deck(run, tmp_path, game):
    with FolderLeague(tmp_path, 2, game=game) as cup:
        result = run("league", "verify", cup.finish().folder)
    assert result.code == 0
    assert "Each player kept to one legal deck, without showing its list." in result.told
    assert "No game proves" not in result.told


@pytest.mark.slow
def test_workers_give_the_same_report(run, cup, monkeypatch, tmp_path):
    copy = saved(tmp_path / "copy.fdlog", cup.finish().latest.log())
    alone = run("league", "verify", cup.folder, copy, "--json")
    monkeypatch.setattr(batch, "workers_for", lambda paths: 2)
    assert run("league", "verify", cup.folder, copy, "--json") == alone
    assert (alone.code, alone.objects[0]["games"]) == (0, 2)


@pytest.mark.slow
def test_a_changed_deck(caught, tmp_path):
    with FolderLeague(tmp_path / "keeps", 2, game="keeps") as cup:
        terms, game = cup.pair().league.terms(FIRST), cup.league.rules.game
        named = terms.fingerprints.named[0], fingerprinted(game, "another deck").point
        match = cup.match(FIRST, terms=replace(terms, fingerprints=Fingerprints(named)))
        match.resign(0)
        record_unchecked(cup, match.play())
    guest = cup.league.name_of(terms.league.keys[1])
    caught(1, f"{guest} has changed deck since entering", folder=cup.folder)


def test_a_changed_fighter(caught, cup):
    terms = cup.league.terms(FIRST)
    host, guest = terms.registered.choices
    other = next(each for each in cup.league.rules.game.decks().values() if each != host)
    match = cup.match(FIRST, terms=replace(terms, registered=Registered((other, guest))))
    record_unchecked(cup, resigned(match))
    caught(1, "has changed fighter since entering")


def test_a_game_played_again(caught, cup, tmp_path):
    again = resigned(cup.finish().match(FIRST, seed=1)).log()
    caught(1, "game 1 was played twice", saved(tmp_path / "lost.fdlog", again))
    saved(log_path(cup.folder, FIRST), again)
    caught(1, "should be the log of round 1, table 1, game 1, but is that of another match")


def test_a_hello_that_was_answered_twice_is_no_game(run, cup, tmp_path):
    match = cup.finish().match(FIRST, seed=1)
    match.act(1)
    result = run("league", "verify", cup.folder, saved(tmp_path / "try.fdlog", match.log(1)))
    assert (result.code, "never began" in result.told) == (0, True)


def test_a_log_from_another_round(caught, cup):
    shutil.copy(log_path(cup.finish().folder, FIRST), log_path(cup.folder, Place(2, 1, 1)))
    caught(4, "log of round 2, table 1, game 1, but is that of round 1, table 1, game 1")


def test_a_log_from_another_round_that_the_organiser_admits(caught, cup):
    again = resigned(cup.match(FIRST, seed=1))
    record_unchecked(cup.finish_round().pair(), again, Place(2, 1, 1))
    caught(1, "admitted as round 2, table 1, game 1, but the match was played as round 1")


def test_a_log_or_a_file_from_another_league(caught, cup, tmp_path):
    with FolderLeague(tmp_path / "other", 2) as other:
        log = log_path(other.finish().folder, FIRST)
    cup.finish()
    caught(4, "is another league's file", other.stored.path)
    shutil.copy(log, log_path(cup.folder, FIRST))
    caught(4, "the match is from another league")


def test_a_log_left_out_cut_short_or_altered(caught, cup):
    log = log_path(cup.finish().folder, FIRST)
    whole = log.read_bytes()
    log.write_bytes(cup.match(FIRST).play(is_set_up).log())
    caught(4, "stops before the result")
    log.write_bytes(whole[:-1] + bytes([whole[-1] ^ 1]))
    caught(4, "is damaged")
    log.unlink()
    caught(4, "The log of round 1, table 1, game 1 is left out.")


def test_a_result_left_out_by_dropping_its_winner(caught, run, cup, tmp_path):
    match = resigned(cup.begin(cup.table_of("Bo")), seat=1)
    log = saved(tmp_path / "won.fdlog", match.log())
    assert run("league", "verify", cup.folder, log).code == 3
    cup.add(Drop(match.header.terms.league.keys[0]))
    caught(1, "leaves out the result of round 1, table 1, game 1", log)


def test_a_damaged_log_of_a_ruled_table_stands_for_no_other_game(caught, cup):
    ruled = cup.finish_round().latest.log()
    cup.add(Ruling(1, 1, (key("Bo"),), "Took advice")).pair()
    made_up = Place(2, 1, 1)
    cup.add(Admission(made_up, bytes(32))).add(Result(made_up, key("Bo"), How.PLAYED, bytes(32)))
    saved(log_path(cup.folder, made_up), ruled + b"junk")
    caught(4, "log of round 2, table 1, game 1, but is that of round 1, table 1, game 1")


def test_a_result_needs_its_own_log_though_another_copy_gives_that_winner(caught, cup):
    match = cup.begin(cup.table_of("Bo"))
    resigned(early := cup.match(FIRST), seat=0)
    match.act(0)
    sign_forfeit(match.referees[0], cup.key, [])
    saved(log_path(cup.folder, FIRST), match.log(0))
    saved(log_path(cup.folder, FIRST).with_stem("copy"), early.log())
    cup.add(replace(Result.of(early.referees[0]), digest=bytes(32)))
    caught(1, "does not have the ending recorded")


def test_a_log_in_a_later_format(caught, cup):
    log = log_path(cup.finish().folder, FIRST)
    log.write_bytes(b"facedown-log\n\0\xff")
    caught(5, "needs a newer facedown")


@pytest.mark.parametrize("lie", ["winner", "how", "digest"])
def test_a_false_result(caught, cup, lie):
    match = resigned(cup.begin(cup.table_of("Bo")), seat=1)
    saved(log_path(cup.folder, FIRST), match.log())
    lies = {"winner": match.header.terms.league.keys[1], "how": How.FOUL, "digest": bytes(32)}
    cup.add(replace(Result.of(match.referees[0]), **{lie: lies[lie]}))
    caught(1, "shows otherwise" if lie == "winner" else "does not have the ending recorded")


def test_a_changed_pairing(caught, tmp_path):
    with FolderLeague(tmp_path / "four") as cup:
        (a, b), (c, d) = cup.league.next_pairing().tables
        forged = cup.forged(Pairing(1, ((a, c), (b, d))))
    cup.stored.path.write_bytes(file_of([*cup.league.records, forged]))
    caught(1, "at record 6: the pairings of round 1 do not follow", folder=cup.folder)


@pytest.mark.parametrize("cores", [1, pytest.param(2, marks=pytest.mark.slow)])
def test_the_first_false_pairing_is_named_before_any_later_fault(
    caught, tmp_path, monkeypatch, cores
):
    monkeypatch.setattr(verify, "cores", lambda: cores)
    monkeypatch.setattr(verify, "WORTH_WORKERS", 0)
    paper = PaperLeague(4, rounds=3).pair().finish_round()
    with paper.league.trusting_pairings():
        for number in (2, 3):
            tables = tuple(table.players for table in paper.league.rounds[0])
            paper.add(Pairing(number, tables)).finish_round()
    file = saved(tmp_path / "paper/league.fdleague", file_of(paper.league.records) + b"junk")
    caught(1, "at record 11: the pairings of round 2 do not follow", folder=file.parent)


def test_two_versions_of_the_file_and_one_cut_short(caught, run, cup, tmp_path):
    before = [*cup.league.records]
    other = file_of([*before, cup.forged(Drop(key("Ada")))])
    whole = saved(tmp_path / "mine/league.fdleague", file_of(cup.finish().league.records))
    assert run("league", "verify", cup.folder, saved(tmp_path / "old", file_of(before))).code == 0
    caught(1, "signed two versions of the file", saved(tmp_path / "other", other))
    cup.stored.path.write_bytes(file_of(before))
    caught(1, "The folder's file stops at record 4", whole.parent)


def test_an_edited_name(caught, cup):
    cup.stored.path.write_bytes(cup.stored.path.read_bytes().replace(b"\xa3Ada", b"\xa3Eve"))
    caught(4, "at record 2: the organiser's signature is wrong")
    entry, first = cup.league.players[key("Ada")], cup.league.records[0]
    cup.league = League(first)
    cup.stored.path.write_bytes(file_of([first, cup.forged(replace(entry, name="Eve"))]))
    caught(1, "the entry of Eve is not signed by its key")


def test_a_later_format(caught, cup):
    cup.stored.path.write_bytes(b"facedown-league\n\0\2")
    caught(5, "needs a newer facedown")


def test_later_evidence_needs_a_ruling_and_then_the_league_is_valid(caught, run, cup):
    match, table = cup.finish_round().latest, cup.table_of("Ada")
    cup.finish()
    referee, seat = match.referees[0], table.seats(1).index(key("Ada"))
    entry = referee.steps[0][seat]
    referee.receive(evidence(entry, twin_of(match, entry)))
    cup.stored.keep_log(referee)
    caught(1, "Ada fouled at step 1")
    cup.add(Ruling(1, 1, (key("Ada"),), "Signed two histories"))
    result = run("league", "verify", cup.folder, "--json")
    (report,) = result.objects
    assert (result.code, [row["points"] for row in report["standings"]]) == (0, [3, 3])
    assert "A ruling has decided round 1, table 1." in report["notes"][0]


def test_a_loser_cannot_dispute_a_league_by_fouling_afterwards(run, cup):
    match, table = cup.finish().latest, cup.table_of("Bo")
    entry = match.referees[0].steps[0][table.seats(1).index(key("Bo"))]
    match.referees[0].receive(evidence(entry, twin_of(match, entry)))
    cup.stored.keep_log(match.referees[0])
    result = run("league", "verify", cup.folder)
    assert (result.code, "That changes no standing." in result.told) == (0, True)


def test_a_forfeit_that_its_winner_played_past(caught, cup, tmp_path):
    cup.game(cup.table_of("Ada"), "Ada", How.FORFEIT)
    later = cup.match(FIRST)
    later.act(cup.table_of("Ada").seats(1).index(key("Ada")))
    later.play(lambda referee: len(referee.steps) > 2)
    caught(1, "a win for Ada by forfeit", saved(tmp_path / "later.fdlog", later.log()))


def test_a_page_that_is_not_the_files_is_pointed_out(run, cup):
    assert run("league", "standings", cup.finish().folder, "--html").code == 0
    assert "index.html" not in run("league", "verify", cup.folder).told
    page = cup.folder / "index.html"
    page.write_bytes(page.read_bytes().replace(b">Ada<", b">Eve<"))
    result = run("league", "verify", cup.folder)
    assert (result.code, "index.html is not the page" in result.told) == (0, True)


def test_players_whom_the_organiser_took_out_between_games_are_pointed_out(run, tmp_path):
    with FolderLeague(tmp_path / "three", 3, rounds=2) as cup:
        cup.add(Drop(key("Cy"))).pair().finish_round().add(Drop(key("Ada")))
    result = run("league", "verify", cup.folder)
    assert (result.code, "rest on the organiser's word" in result.told) == (0, True)
    assert "The standings leave out 1 entry, dropped before being paired." in result.told


def test_a_deck_that_no_game_proves_is_pointed_out(run, tmp_path):
    with FolderLeague(tmp_path / "keeps", 2, game="keeps") as cup:
        cup.pair().game(cup.table_of("Bo"), "Bo", How.FORFEIT)
    assert 'No game proves the deck of "Ada" or "Bo".' in run("league", "verify", cup.folder).told


def test_names_that_look_alike_are_given_with_their_keys(run, tmp_path):
    paper = PaperLeague(1)
    paper.league.receive(paper.forged(paper.registration("ADA")))
    file = saved(tmp_path / "paper/league.fdleague", file_of(paper.league.records))
    assert f'"ADA" ({key("ADA").hex()[:4]}-' in run("league", "verify", file.parent).told
