"""Prints how long one seat takes to prove a deck from a large set, and to check that proof.

    python one_seat.py KINDS [ahead]

A script for today's Python or the release's, in a new process so that nothing is cached.
"""

import secrets
import sys
import time

try:
    from facedown.cli.cores import cores
    from facedown.protocol.logfile import FORMAT_1
    from facedown.protocol.proofs import ahead, threads
    from facedown.protocol.proofs.challenges import Place
    from facedown.protocol.steps.slots import Slots
    from facedown.protocol.steps.vault import Vault

    threads.use_cores(cores())
    PLACE = Place(bytes(32), 1, 0, bytes(32), FORMAT_1.tags)
except ImportError:
    from facedown.protocol.challenges import Place
    from facedown.protocol.slots import Slots
    from facedown.protocol.vault import Vault

    PLACE = Place(bytes(32), 1, 0, bytes(32))

from facedown.engines.zones import Face

COPIES = 3


def seconds(kinds, with_time_to_read):
    size, slots = kinds * COPIES, Slots(b"", kinds)
    vault = Vault(slots, secrets.token_bytes)
    if with_time_to_read:
        ahead.begin([size])
        time.sleep(kinds / 400)
    started = time.perf_counter()
    pool = slots.plain([Face(0, kind) for kind in range(kinds) for _ in range(COPIES)])
    sent, _ = vault.mix(PLACE, pool, vault.mixing(size), keep=40)
    slots.check_mix(PLACE, pool, sent)
    return time.perf_counter() - started


if __name__ == "__main__":
    print(seconds(int(sys.argv[1]), "ahead" in sys.argv))
