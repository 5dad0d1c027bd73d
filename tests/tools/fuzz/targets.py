"""Each target has `seeds()`, the `longest` input worth trying, and `run(data)`.

`run` says whether the input was accepted, and raises only for a finding. Any `words` are
offered to the fuzzer, which cannot see what a regular expression or a set is looking for.
"""

from tools.fuzz import (
    arbiter,
    cards,
    fingerprints,
    leagues,
    logs,
    organiser,
    sheets,
    station,
    typed,
    wire,
)

TARGETS = {
    "frames": wire.Frames,
    "handshake": wire.Handshake,
    "arbiter": arbiter.SeatMessages,
    "stun": wire.StunReplies,
    "invites": typed.Invites,
    "logs": logs.Files,
    "splices": logs.Splices,
    "forfeits": logs.Forfeits,
    "hellos": logs.Hellos,
    "entries": logs.Entries,
    "answers": logs.Answers,
    "league-callers": organiser.CallerMessages,
    "league-files": leagues.Files,
    "league-records": leagues.Records,
    "card-files": cards.SetFiles,
    "card-sets": cards.Sets,
    "card-texts": sheets.Texts,
    "sheets": sheets.Sheets,
    "deck-lists": cards.DeckLists,
    "published-decks": fingerprints.PublishedDecks,
    "moves": typed.Moves,
    "imports": station.Imports,
    "commands": station.Commands,
}
