"""A league's file, as a dishonest organiser or a player can fill it."""

from io import BytesIO

from limits.capped import case, refusal

from facedown.protocol.errors import Malformed
from facedown.protocol.league.events import Drop, Pairing, Ruling
from facedown.protocol.league.file_format import PREAMBLE, read_records
from facedown.protocol.league.rules import System
from facedown.protocol.league.state import Refused
from facedown.protocol.logfile import frame

from support.leagues import PaperLeague, key


def refused_rules(**rules):
    return refusal(Malformed, lambda: PaperLeague(0, **rules))


@case("protocol.league.rules.MAX_PLAYERS")
def the_field(most):
    cup = PaperLeague(most, system=System.KNOCKOUT, registered_decks=False)
    assert "full" in refusal(Refused, cup.enter, "Zed")
    assert len(cup.pair().league.open_tables) == most // 2
    assert f"to {most}" in refused_rules(players=most + 1)


@case(
    "protocol.league.rules.MAX_ROUNDS",
    "protocol.league.rules.MAX_SERIES",
    "protocol.league.names.MAX_TITLE",
)
def the_rules(rounds, series, title):
    assert PaperLeague(0, rounds=rounds, best_of=series, name="x" * title)
    assert f"to {rounds}" in refused_rules(rounds=rounds + 1)
    assert f"to {series}" in refused_rules(best_of=series + 1)
    assert f"to {title}" in refused_rules(name="x" * (title + 1))


@case("protocol.league.names.MAX_REASON")
def a_reason(most):
    cup = PaperLeague(2, system=System.KNOCKOUT).pair().add(Ruling(1, 1, (key("Bo"),), "x" * most))
    assert f"to {most}" in refusal(Refused, cup.add, Ruling(1, 1, (key("Bo"),), "x" * (most + 1)))


@case("protocol.league.file_format.MAX_EVENT")
def a_record(most):
    cup = PaperLeague(2)
    huge = cup.forged(Pairing(1, ((key("Ada"), key("Bo")),) * (most // 64)))
    assert f"over {most}" in refusal(Refused, cup.league.receive, huge)
    data = PREAMBLE + frame(cup.league.records[0]) + (most + 1).to_bytes(4)
    assert f"over {most}" in refusal(Malformed, list, read_records(BytesIO(data).read))


@case("protocol.league.state.MAX_RECORDS")
def a_file_without_end(most):
    cup = PaperLeague(2)
    cup.league.records += [b""] * (most - 4)  # signing so many would outlast the cap
    cup.add(Drop(key("Ada")))
    assert "file is full" in refusal(Refused, cup.league.receive, cup.forged(Drop(key("Bo"))))
