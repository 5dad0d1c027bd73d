"""A league on disk loses nothing that was synced, and never signs a second version."""

import errno
import shutil
import sys

import pytest

from facedown.p2p.errors import UserError
from facedown.p2p.league import stored_file
from facedown.p2p.league.folder import LeagueFolder, create_league, log_path
from facedown.p2p.league.player_copy import PlayerCopy
from facedown.p2p.league.stored_file import read_league, read_sound_part
from facedown.p2p.storage.home import Home
from facedown.p2p.storage.identity import load_identity
from facedown.protocol.league.events import Drop, Place
from facedown.protocol.league.state import Refused, TwoVersions
from facedown.protocol.logfile import frame

from support.leagues import FolderLeague, PaperLeague, is_set_up, key, rules_for


@pytest.fixture
def cup(tmp_path):
    with FolderLeague(tmp_path, 2) as made:
        yield made


def test_the_key_is_the_leagues_own_and_is_not_in_the_folder(cup):
    cup.finish()
    assert load_identity(cup.home).public.public_bytes_raw() != cup.league.rules.key
    files = [path for path in cup.folder.rglob("*") if path.is_file()]
    names = sorted(path.relative_to(cup.folder).as_posix() for path in files)
    assert names == ["league.fdleague", "logs/round-01/table-01-game-1.fdlog"]
    if sys.platform != "win32":
        assert {path.stat().st_mode & 0o44 for path in files} == {cup.folder.stat().st_mode & 0o44}


def test_a_torn_append_is_cut_wherever_it_stops(cup):
    whole, torn = cup.stored.path.read_bytes(), frame(cup.forged(Drop(key("Bo"))))
    cup.stored.close()
    for size in (1, 4, 70, len(torn) - 1):
        for tail in (torn[:size], torn[:size].ljust(len(torn), b"\0"), bytes(size)):
            cup.stored.path.write_bytes(whole + tail)
            assert read_league(cup.stored.path).records == cup.league.records
    with LeagueFolder(cup.home, cup.folder) as again:
        again.append(Drop(key("Ada")))
    league, fault = read_sound_part(cup.stored.path)
    assert ([*league.players], fault) == ([key("Bo")], None)


@pytest.mark.parametrize("offset", [-2, 10, 100])
def test_damage_before_the_last_record_is_reported_and_not_cut(cup, offset):
    data = bytearray(cup.stored.path.read_bytes())
    data[data.index(cup.league.records[1]) + offset] ^= 0x10
    cup.stored.close()
    cup.stored.path.write_bytes(data)
    with pytest.raises(UserError, match="damaged at record 2"):
        LeagueFolder(cup.home, cup.folder)
    assert cup.stored.path.read_bytes() == data


def test_a_full_disk_changes_nothing_and_the_next_append_works(cup, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(stored_file, "sync_file", full)
        with pytest.raises(UserError, match="disk is full"):
            cup.enter("A name that is longer than the next")
    assert len(cup.league.players) == 2
    league, fault = read_sound_part(cup.enter("Cy").stored.path)
    assert (league.records, fault) == (cup.league.records, None)


def test_no_copy_of_a_running_league_opens_and_no_old_one_ever_does(cup, tmp_path):
    backup = shutil.copytree(cup.folder, tmp_path / "backup")
    with pytest.raises(UserError, match="open in another facedown"):
        LeagueFolder(cup.home, backup)
    cup.enter("Cy").stored.close()
    with pytest.raises(UserError, match="older copy"):
        LeagueFolder(cup.home, backup)
    shutil.copy(cup.stored.path, backup)
    LeagueFolder(cup.home, backup).close()


def test_another_home_cannot_run_it_and_no_league_is_made_over_one(cup, tmp_path):
    with pytest.raises(UserError, match='key that signs "Winter Cup" is not in'):
        LeagueFolder(Home(tmp_path / "other"), cup.folder)
    with pytest.raises(UserError, match="already holds a league"):
        create_league(cup.home, cup.folder, rules_for)
    with pytest.raises(UserError, match="holds your keys"):
        create_league(cup.home, tmp_path, rules_for)


def test_a_result_needs_the_admitted_match_to_have_ended(cup):
    match, other = cup.pair().begin(cup.table_of("Bo")), cup.match(Place(1, 1, 1), seed=1)
    other.resign(0)
    for wrong, reason in ((match, "has not ended"), (other, "awaits no result")):
        with pytest.raises(Refused, match=reason):
            cup.stored.record_result(wrong.referees[0])
    assert not (cup.folder / "logs").exists()


def test_a_results_log_gains_its_closings_and_is_never_replaced_by_another_ending(cup):
    place = Place(1, 1, 1)
    match, twin = cup.pair().begin(cup.table_of("Bo")).play(is_set_up), cup.match(place)
    match.resign(0)
    cup.stored.record_result(match.referees[0])
    assert cup.stored.keep_log(match.play().referees[0]) == log_path(cup.folder, place)
    twin.play(is_set_up).resign(1)
    assert cup.stored.keep_log(twin.play().referees[0]).read_bytes() == twin.log()
    assert log_path(cup.folder, place).read_bytes() == match.log()


def test_a_players_copy_keeps_what_follows_and_the_evidence_of_what_does_not(tmp_path):
    home, records = Home(tmp_path), PaperLeague(3).league.records
    fork = PaperLeague(1).enter("Zed").league.records[-1]
    with PlayerCopy(home, records[0]) as copy:
        for record in records:
            copy.league.receive(record)
        with pytest.raises(TwoVersions):
            copy.league.receive(fork)
        copy.sync()
        assert type(read_sound_part(copy.keep_evidence(fork))[1]) is TwoVersions
        with pytest.raises(UserError, match="open in another facedown"):
            PlayerCopy(home, records[0])
    assert [*home.root.glob("leagues/*/league.fdleague")] == [copy.path]
    with PlayerCopy(home, records[0]) as again:
        assert again.league.records == records
