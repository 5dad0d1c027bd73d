"""A watcher's connection to one table of a running league."""

import pytest

from facedown.p2p.league.messages import WatchTable
from facedown.p2p.net.arbiter_messages import TurnedAway
from facedown.p2p.net.message_kinds import Bye, HelloMessage, Over, RecordMessage, Watchers
from facedown.p2p.watch.messages import Follow

from support.processes import PATIENCE

KINDS = (TurnedAway, Watchers, HelloMessage, RecordMessage, Over, Bye)


async def ask_for(hall, number):
    link = await hall.player("Eve").dial(hall.watch_code)
    await link.send(WatchTable(1, number))
    return link, await link.receive(PATIENCE, only=KINDS)


async def games_sent(link):
    games = [set()]
    while not isinstance(message := await link.receive(PATIENCE, only=KINDS), Bye):
        if isinstance(message, Over):
            games.append(set())
        elif isinstance(message, HelloMessage | RecordMessage):
            games[-1].add(message.record)
    await link.close()
    return games[:-1]


@pytest.mark.slow
async def test_a_watcher_gets_the_series_from_the_game_at_which_it_came(hall):
    async with hall.open(players=3, best_of=3):
        players = await hall.entered("Ada", "Bo", "Cy")
        await hall.until(lambda: hall.league.rounds)
        hall.organiser.pause()
        number = hall.league.open_tables[0].number
        for other, said in [(3 - number, "no game was played"), (9, "has no table 9")]:
            link, answer = await ask_for(hall, other)
            await link.close()
            assert said in answer.reason
        early, answer = await ask_for(hall, number)
        assert answer == Watchers(1)
        await early.send(Follow())
        games = [await hall.game(players, number, loser) for loser in (1, 0)]
        logs = [{*seats[0].referee.records()} for seats in games]
        assert await games_sent(early) == logs
        late, _ = await ask_for(hall, number)
        await late.send(Follow())
        assert await games_sent(late) == logs[1:]
