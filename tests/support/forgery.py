"""What a modified client, or someone editing a file, can do to a `Pair`'s match."""

from dataclasses import replace
from functools import cache

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from facedown.engines.battlecon.choices import AnteChoice
from facedown.engines.requests import Choose, Coin, Seal, Unseal
from facedown.protocol.encoding import pack
from facedown.protocol.header import Arbiter
from facedown.protocol.logfile import FORMAT_1
from facedown.protocol.records import Envelope, Kind, Record
from facedown.protocol.verify.verifier import report_on

from support.pair import Pair, log_of, terms_for, verify_bytes

ALICE, BOB = 0, 1
ARBITER = Ed25519PrivateKey.from_private_bytes(b"an arbiter's key".ljust(32))
ARBITER_KEY = ARBITER.public_key().public_bytes_raw()


def with_arbiter(terms=None, limit=120_000):
    return replace(terms or terms_for(), arbiter=Arbiter(ARBITER_KEY, limit))


def at_seal(referee):
    return referee.game.state.beat > 0 and isinstance(referee.lockstep.request, Seal)


def at_opening(referee):
    return referee.game.state.beat > 0 and isinstance(referee.lockstep.request, Unseal)


def at_coin(referee):
    return isinstance(referee.lockstep.request, Coin)


def at_ante(seat):
    def reached(referee):
        request = referee.lockstep.request
        return isinstance(request, Choose) and isinstance(
            referee.lockstep.question(seat), AnteChoice
        )

    return reached


def at_step(number):
    return lambda referee: referee.lockstep.step == number


def at_result(referee):
    return referee.result is not None


@cache
def finished(seed=0):
    """A whole match, shared between tests: read it and do not change it."""
    return Pair(seed).play()


def before_the_last_step(seed):
    return Pair(seed).play(until=at_step(len(finished(seed).referees[0].steps)))


@cache
def seed_where(ending):
    """The first seed whose match satisfies `ending(seats asked by the last step, winner)`."""
    for seed in range(100):
        referee = finished(seed).referees[0]
        if ending(list(referee.steps[-1]), referee.result.winner):
            return seed
    raise AssertionError("no such match")


def the_winner_moves_last(asked, winner):
    return asked == [winner]


def the_loser_moves_last(asked, winner):
    return asked == [1 - winner]


def both_move_last(asked, winner):
    return len(asked) == 2


def forge(pair, signer, contents, kind=Kind.ENTRY, **changes):
    """A record that the seat's own referee never saw. Its envelope fits but for `changes`."""
    envelope = replace(pair.referees[signer].envelope(signer, contents), **changes)
    return Record.sign(kind, envelope.encode(), pair.keys[signer], FORMAT_1.tags)


def entry(pair, signer, payload, **changes):
    checkpoint = pair.referees[signer].lockstep.checkpoint
    return forge(pair, signer, pack([checkpoint, payload]), **changes)


def forfeit_against(seat, referee, key=ARBITER, **changes):
    """Whether or not the seat is late. Its envelope fits the next step but for `changes`."""
    place = referee.lockstep.place(seat)
    envelope = Envelope(referee.header.match, len(referee.steps) + 1, seat, place.digest, b"")
    return Record.sign(Kind.FORFEIT, replace(envelope, **changes).encode(), key, FORMAT_1.tags)


def twin_of(pair, record):
    """A second entry for the same seat and step."""
    envelope = Envelope.decode(record.body)
    body = replace(envelope, contents=envelope.contents + b"!").encode()
    return Record.sign(Kind.ENTRY, body, pair.keys[envelope.seat], FORMAT_1.tags)


def judged(pair, seat, record):
    """The report after the seat receives the record. Its saved log must say the same."""
    assert pair.referees[seat].receive(record)
    report = verify_bytes(pair.log(seat))
    assert report == report_on(pair.referees[seat])
    return report


def verify_records(records):
    return verify_bytes(log_of(records))


def blame(report):
    return report.verdict, report.offender, report.winner
