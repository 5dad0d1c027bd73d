"""A proof is the same on any number of cores, and with its masks made ahead."""

import threading
from random import Random

import pytest

from facedown.engines.zones import Face
from facedown.protocol.errors import BrokenRule, Malformed
from facedown.protocol.logfile import FORMAT_1
from facedown.protocol.proofs import ahead, batch_check, group, threads
from facedown.protocol.proofs.challenges import Place
from facedown.protocol.proofs.mix import check_mix
from facedown.protocol.steps.slots import Slots
from facedown.protocol.steps.vault import Vault

from support.processes import PATIENCE

PLACE = Place(bytes(32), 1, 0, bytes(32), FORMAT_1.tags)
SIZE = 11


@pytest.fixture(autouse=True)
def _small_work_counts(monkeypatch):
    monkeypatch.setattr(threads, "_LEAST_SHARE", 2)
    monkeypatch.setattr(threads, "_threads", 3)
    monkeypatch.setattr(ahead, "_WORTH_IT", SIZE)
    monkeypatch.setattr(ahead, "_under_way", {})
    monkeypatch.setattr(batch_check, "remembered", set())


def mixed():
    vault = Vault(Slots(b"", SIZE), Random(1).randbytes)
    inputs = vault.slots.plain([Face(0, kind) for kind in range(SIZE)])
    return inputs, *vault.mix(PLACE, inputs, vault.mixing(SIZE))


def test_the_bytes_do_not_depend_on_the_cores():
    inputs, sent, outputs = mixed()
    assert check_mix(PLACE, inputs, sent) == outputs
    threads.use_cores(1)
    assert mixed()[1] == sent


@pytest.mark.parametrize("slot", [0, 5, SIZE - 1])
def test_a_fault_is_found_in_whichever_share_it_lies(slot):
    inputs, sent, _ = mixed()
    before, after = sent[: 32 * slot], sent[32 * (slot + 1) :]
    with pytest.raises(BrokenRule):
        check_mix(PLACE, inputs, before + group.times_base(7) + after)
    with pytest.raises(Malformed, match="outside the group"):
        check_mix(PLACE, inputs, before + bytes(32) + after)


def test_every_multiplication_is_counted_on_its_own_thread():
    seen, together = [], threading.Barrier(3, timeout=PATIENCE)

    def count():
        if (thread := threading.current_thread()) not in seen:
            together.wait()  # or the first could take every share
        seen.append(thread)

    earlier = group.on_multiply.set(count)
    group.combine(range(1, 10), [group.generator(1)] * 9, 0)
    group.on_multiply.reset(earlier)
    assert (len(seen), len({*seen})) == (9, 3)


def test_the_work_is_done_where_no_thread_can_start(monkeypatch):
    def refuse(thread):
        raise RuntimeError("can't start new thread")

    monkeypatch.setattr(threading.Thread, "start", refuse)
    ahead.begin([SIZE])
    inputs, sent, outputs = mixed()
    assert check_mix(PLACE, inputs, sent) == outputs


def test_masks_made_ahead_are_used_once():
    plain = mixed()[1]
    ahead.begin([SIZE])
    inputs, sent, outputs = mixed()
    assert sent != plain
    assert check_mix(PLACE, inputs, sent) == outputs
    assert mixed()[1] == plain


def test_no_masks_are_made_before_the_army_is_known():
    ahead.begin([SIZE - 1, SIZE])
    assert ahead.take_masks(SIZE) is None


def test_each_player_has_one_set_of_masks():
    for player in ("bot", "person", "person"):
        ahead.begin([SIZE], player)
    first, second, third = (ahead.take_masks(SIZE) for _ in range(3))
    assert first.d != second.d
    assert third is None


def test_a_player_who_leaves_does_not_wait_for_the_masks(monkeypatch):
    def leave():
        raise KeyboardInterrupt

    may_finish = threading.Event()
    monkeypatch.setattr(ahead, "generators", lambda size: may_finish.wait(5))
    ahead.begin([SIZE])
    earlier = group.on_multiply.set(leave)
    try:
        with pytest.raises(KeyboardInterrupt):
            ahead.take_masks(SIZE)
    finally:
        group.on_multiply.reset(earlier)
        may_finish.set()
    assert ahead.take_masks(SIZE) is None
