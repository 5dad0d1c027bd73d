from contextlib import asynccontextmanager

import pytest
import trio

from facedown.p2p.arbiter import uptime

from support.arbiters import Operator, connect_all, open_arbiter, scripted_seats


class Court:
    """An arbiter that can be restarted, and whose clock can be put forward."""

    def __init__(self, folder, nursery):
        self.folder, self.nursery, self.operator = folder, nursery, Operator()

    @asynccontextmanager
    async def open(self, **options):
        options = {"overseer": self.operator} | options
        async with open_arbiter(self.folder / "home", **options) as up:
            self.code, self.service, self.listener = up.code, up.service, up.listener
            yield self

    def seats(self, terms=None, term=None, **options):
        term = term or self.service.term
        return scripted_seats(self.folder, term, self.nursery, terms, **options)

    async def match(self, terms=None):
        return await connect_all(self.code, self.seats(terms))

    def pass_time(self, seconds):
        """Only the arbiter's clock moves, so that no heartbeat is missed."""
        self.service.uptime._seconds += seconds  # noqa: SLF001
        self.service._wake_all()  # noqa: SLF001

    def log(self, seat):
        return self.service.store.log(seat.header.match)


@pytest.fixture
async def closed_court(tmp_path, monkeypatch):
    monkeypatch.setattr(uptime, "_STALL_SECONDS", 600)  # a busy machine is no outage
    async with trio.open_nursery() as nursery:
        yield Court(tmp_path, nursery)
        nursery.cancel_scope.cancel()


@pytest.fixture
async def court(closed_court):
    async with closed_court.open() as court:
        yield court
