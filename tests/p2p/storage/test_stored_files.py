"""What `resume` makes of files that are torn, missing, damaged, old or moved."""

import shutil
import stat
import sys
from contextlib import closing

import pytest

from facedown.p2p.errors import UserError
from facedown.p2p.storage.home import Home
from facedown.p2p.storage.journal import Journal
from facedown.p2p.storage.saved_match import SavedMatch, peek

from support.live import until


@pytest.fixture
async def paused(room):
    await room.begin()
    await room.play_a_little()
    await room.leave()
    return room


def reopen(person):
    SavedMatch(person.home, person.journal).close()


@pytest.mark.slow
async def test_a_half_written_last_append_is_cut_off_wherever_it_stops(paused):
    path = paused.alice.journal
    sound = path.read_bytes()
    with closing(Journal(path)) as journal:
        journal.append([{"settled": True}])
    last = path.read_bytes()[len(sound) :]
    for size in range(len(last)):
        for tail in (last[:size], last[:size].ljust(len(last), b"\0")):
            path.write_bytes(sound + tail)
            Journal(path).close()
            assert path.read_bytes() == sound
    path.write_bytes(sound + last[:-1])
    paused.resume(*paused.both)
    await paused.play_out()


async def test_a_torn_or_deleted_log_is_rebuilt(paused):
    alice = paused.alice
    sound = alice.log.read_bytes()
    for torn in (sound[:-7], sound[:20], b"", bytes(len(sound)), sound + b"\0\0\1"):
        alice.log.write_bytes(torn)
        reopen(alice)
        assert alice.log.read_bytes() == sound
    shutil.rmtree(alice.log.parent)
    reopen(alice)
    assert alice.log.read_bytes() == sound


async def test_another_file_in_the_logs_place_is_left_alone(paused):
    first, sound = paused.alice.log, paused.alice.log.read_bytes()
    first.write_text("my thesis")
    reopen(paused.alice)
    assert paused.alice.log == first.with_stem(f"{first.stem}-2")
    assert (first.read_text(), paused.alice.log.read_bytes()) == ("my thesis", sound)


async def test_a_journal_damaged_in_the_middle_is_refused_and_not_cut(paused):
    alice = paused.alice
    path, log = alice.journal, alice.log
    sound, logged = path.read_bytes(), log.read_bytes()
    for at in range(0, len(sound) // 2, 41):
        spoiled = sound[:at] + bytes([sound[at] ^ 1]) + sound[at + 1 :]
        path.write_bytes(spoiled)
        with pytest.raises(UserError, match=r"is damaged.*start a new match"):
            reopen(alice)
        assert (path.read_bytes(), log.read_bytes()) == (spoiled, logged)


async def test_a_journal_from_a_later_release_is_not_called_damaged(paused):
    path = paused.alice.journal
    sound = path.read_bytes()
    with closing(Journal(path)) as journal:
        journal.append([{"novelty": 1}])
    for newer in (path.read_bytes(), sound.replace(b"journal\n\0\2", b"journal\n\0\3")):
        path.write_bytes(newer)
        with pytest.raises(UserError, match="newer facedown"):
            reopen(paused.alice)


async def play_on_after_a_backup(room):
    """Returns Alice's journal and log as they were before her last move."""
    alice, bob = await room.begin()
    backup = alice.journal.read_bytes(), alice.log.read_bytes()
    await alice.move()
    await until(lambda: bob.match.referee.waiting_for == [1])
    await room.leave()
    return backup


async def test_a_restored_backup_is_caught_by_the_opponents_copy_and_signs_nothing(room):
    alice, bob = room.both
    journal, log = await play_on_after_a_backup(room)
    alice.journal.write_bytes(journal)
    alice.log.write_bytes(log)
    alice.automatic = True
    room.resume(alice, bob)
    await alice.stopped()
    assert "Your opponent holds a move of yours" in alice.error
    assert list(peek(alice.journal)[1].entries()) == []
    await bob.leave()
    assert bob.report.verdict == "unfinished"
    room.resume(alice)  # it remembers, even if the opponent would now hide it
    await alice.stopped()
    assert "restored from an older one" in alice.error


async def test_a_restored_journal_is_caught_by_the_log_which_it_must_not_overwrite(room):
    alice = room.alice
    journal, _ = await play_on_after_a_backup(room)
    newest = alice.journal.read_bytes(), alice.log.read_bytes()
    alice.journal.write_bytes(journal)
    with pytest.raises(UserError, match=r"The log .* holds a move of yours"):
        reopen(alice)
    assert alice.log.read_bytes() == newest[1]
    alice.journal.write_bytes(newest[0])
    room.resume(*room.both)
    await room.play_out()


async def test_a_backup_that_lacks_only_the_opponents_moves_catches_up(room):
    alice, bob = await room.begin()
    backup = alice.journal.read_bytes()
    await bob.move()
    await room.at_rest()
    await room.leave()
    alice.journal.write_bytes(backup)
    room.resume(alice, bob)
    await room.play_out()


async def test_a_moved_home_takes_its_log_along(paused, tmp_path):
    alice, old = paused.alice, paused.alice.home.root
    alice.home = Home(old.rename(tmp_path / "elsewhere"))
    paused.resume(*paused.both)
    await paused.play_out()
    assert alice.log.parent == tmp_path / "elsewhere" / "logs"
    assert not old.exists()


async def test_a_log_whose_folder_cannot_be_made_here_comes_home(room, tmp_path):
    room.alice.named_log = tmp_path / "laptop" / "games" / "match.fdlog"
    alice, _ = await room.begin()
    await room.leave()
    assert alice.log == alice.named_log
    shutil.rmtree(tmp_path / "laptop")
    (tmp_path / "laptop").touch()
    room.resume(*room.both)
    await room.play_out()
    assert alice.log.parent == alice.home.root / "logs"


async def test_a_match_needs_the_key_that_began_it(paused):
    home = paused.alice.home
    key = home.key_file().read_bytes()
    home.key_file().unlink()
    with pytest.raises(
        UserError, match=r"key that played this match is no longer in .*: restore it"
    ):
        reopen(paused.alice)
    assert list(home.root.glob("*.pem")) == []
    home.key_file().write_text("junk")
    with pytest.raises(UserError, match=r"identity\.pem is damaged.*A new key cannot continue"):
        reopen(paused.alice)
    assert list(home.root.glob("*.pem")) == [home.key_file()]
    home.key_file(spare=True).write_bytes(key)
    reopen(paused.alice)
    home.key_file().unlink()
    reopen(paused.alice)
    assert list(home.root.glob("*.pem")) == [home.key_file(spare=True)]


async def test_secrets_stay_out_of_the_log(room):
    alice, _ = await room.begin()
    await alice.move()
    with closing(Journal(shutil.copy(alice.journal, alice.home.root / "copy"))) as journal:
        openings = journal.notes[-1]["openings"]
    log = alice.log.read_bytes()
    assert alice.match.saved.own[0].encode() in log
    for secret in (alice.match.saved.info.secret, openings["seal"]["salt"]):
        assert secret not in log


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no file modes")
async def test_only_the_owner_can_read_files_with_secrets(paused):
    alice = paused.alice
    private = [
        alice.home.root,
        alice.journal.parent,
        alice.journal,
        alice.home.root / "identity.pem",
    ]
    assert [stat.S_IMODE(path.stat().st_mode) for path in private] == [0o700, 0o700, 0o600, 0o600]
    alice.journal.chmod(0o644)  # as a careless copy leaves it
    reopen(alice)
    assert stat.S_IMODE(alice.journal.stat().st_mode) == 0o600
