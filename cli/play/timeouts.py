"""How long a player or a watcher waits for someone who is gone."""

from facedown.cli.match_setup.play_options import PlayOptions
from facedown.p2p.match.clock import Timeouts

# A program cannot choose to leave, so it waits only briefly for someone who said goodbye.
UNATTENDED = Timeouts(left=15, without_arbiter=120)


def timeouts_for(options: PlayOptions) -> Timeouts:
    if options.wait is not None:
        return Timeouts(options.wait, options.wait, options.wait, options.wait)
    return UNATTENDED if options.as_json or options.bot else Timeouts()
