"""What busy matches and sleeping ones cost one `facedown arbiter`. It reads Linux's /proc."""

import os
import sys
import time
from contextlib import contextmanager
from random import Random
from statistics import median

import trio
from figure import Figure
from processes import peak_megabytes

from facedown.p2p.arbiter.held_match import Kept, Use
from facedown.p2p.arbiter.match_store import Marks, MatchFiles, MatchStore, StoredMatch
from facedown.p2p.net.arbiter_messages import Stored
from facedown.p2p.net.message_kinds import RecordMessage
from facedown.protocol.header import Arbiter

from support.arbiters import connect_all, scripted_seats
from support.pair import terms_for
from support.processes import Process

GAMES = ["keeps", "soldiers"] * 2 + ["battlecon", "cities"] * 30
STEPS, STEP_SECONDS = 15, 2
STAGES = 20  # each match is already up to this many steps in, so that not all are shuffling at once
SLEEPING, IDLE_SECONDS, LIMIT = 1000, 10, 3 * 24 * 3600


def cpu_seconds(pid):
    """Linux's clock for a process, which also counts the threads that have ended."""
    return time.clock_gettime(~pid << 3 | 2)


@contextmanager
def arbiter_on_one_core(home):
    process = Process(["arbiter", "--json", "--port", 0, "--limit", f"{LIMIT}s"], home, fresh=True)
    try:
        os.sched_setaffinity(process.popen.pid, [max(os.sched_getaffinity(0))])
        listening = process.next("listening")
        term = Arbiter(bytes.fromhex(listening["key"]), 1000 * LIMIT)
        yield process.popen.pid, listening, term
    finally:
        process.kill()


def first_steps(folder, term, game, count, random):
    """Signed beforehand, so that the players' own work is not on the machine meanwhile."""
    seats = scripted_seats(folder, term, None, terms_for(game))
    referee = seats[0].referee
    with seats[0].referee.trusting_proofs(), seats[1].referee.trusting_proofs():
        while len(referee.steps) < count:
            for seat, other in (seats, reversed(seats)):
                if record := seat.sign(random.choice):
                    other.take(record)
    return referee.header, referee.steps[:count]


async def carry(folder, pid, code, term):
    """The wait for each step to be stored and passed on, and the arbiter's share of its core."""

    async def drain(seat):
        while True:
            seat.stored = (await seat.next(Stored)).count
            seat.news.set()

    async def play(seats, steps, start):
        sent = seats[0].stored
        for number, step in enumerate(steps):
            await trio.sleep_until(due := start + number * STEP_SECONDS)
            sent += len(step)
            for seat in seats:  # each sends every record that it holds, as a player does
                for record in step.values():
                    seat.link.post(RecordMessage(record))
            for seat in seats:
                while seat.stored < sent:
                    seat.news = trio.Event()
                    await seat.news.wait()
            waits.append(trio.current_time() - due)

    random, waits, matches = Random(1), [], []
    scripts = [
        first_steps(folder, term, game, STEPS + n % STAGES, random) for n, game in enumerate(GAMES)
    ]
    async with trio.open_nursery() as background:
        for header, steps in scripts:
            seats = await connect_all(code, scripted_seats(folder, term, background, header=header))
            matches.append((seats, steps[-STEPS:]))
            earlier = [record for step in steps[:-STEPS] for record in step.values()]
            for seat in seats:
                seat.stored, seat.news, seat.take = len(earlier), trio.Event(), lambda record: None
            for seat in seats:
                await seat.send(*earlier)
                background.start_soon(drain, seat)
        began, used = trio.current_time(), cpu_seconds(pid)
        async with trio.open_nursery() as nursery:
            for seats, steps in matches:
                nursery.start_soon(play, seats, steps, began + random.random() * STEP_SECONDS)
        share = (cpu_seconds(pid) - used) / (trio.current_time() - began)
        background.cancel_scope.cancel()
    return sorted(waits), share


def put_to_sleep(folder, home, term):
    """Each has one seat's first entry, so that the other's clock is running."""
    store = MatchStore(home / "arbiter")
    for _ in range(SLEEPING):
        alice, _ = scripted_seats(folder, term, None)
        MatchFiles.create(store, alice.header, Marks(0, LIMIT))
        store.matches[alice.header.match] = StoredMatch()
        files = MatchFiles(store, alice.header.match)
        kept = files.held.take(alice.sign(), 0)
        assert kept == Kept(alice.held[0], Use.TAKEN, 0)
        files.append(kept, late=1)
        files.close()


def idle(pid):
    """Percent of a core, and megabytes."""
    time.sleep(1)
    used = cpu_seconds(pid)
    time.sleep(IDLE_SECONDS)
    return 100 * (cpu_seconds(pid) - used) / IDLE_SECONDS, peak_megabytes(pid)


def arbiter_load(folder):
    if sys.platform != "linux":
        yield Figure("An arbiter's load", "needs Linux", "see docs/develop/speed.md", None)
        return
    with arbiter_on_one_core(folder / "busy") as (pid, listening, term):
        waits, share = trio.run(carry, folder, pid, listening["arbiter"], term)
        peak = peak_megabytes(pid)
    what = f"An arbiter with {len(GAMES)} matches at a move every {STEP_SECONDS} s"
    slow = waits[len(waits) * 99 // 100]
    yield Figure(
        what,
        f"{share:.0%} of one core, and {peak:.0f} MB",
        f"under 300 MB, with 99% of moves stored within {STEP_SECONDS} s",
        peak < 300 and slow < STEP_SECONDS,
        f"{1000 * median(waits):.0f} ms to store the median move, and {1000 * slow:.0f} ms at 99%",
    )
    with arbiter_on_one_core(folder / "asleep") as (pid, _, term):
        empty, empty_peak = idle(pid)
    put_to_sleep(folder, folder / "asleep", term)
    with arbiter_on_one_core(folder / "asleep") as (pid, listening, _):
        assert listening["matches"] == SLEEPING
        full, full_peak = idle(pid)
    yield Figure(
        f"An arbiter with {SLEEPING:,} sleeping matches",
        f"{full:.2f}% of a core, and {full_peak:.0f} MB",
        "within 0.1% of a core of the reference",
        full < empty + 0.1,
        f"{empty:.2f}% and {empty_peak:.0f} MB with none",
    )
