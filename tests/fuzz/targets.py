"""Each target has `seeds()`, the `longest` input worth trying, and `run(data)`.

`run` says whether the input was accepted, and raises only for a finding.
"""

from fuzz import cards, logs, typed, wire

TARGETS = {
    "frames": wire.Frames,
    "handshake": wire.Handshake,
    "invites": typed.Invites,
    "logs": logs.Files,
    "hellos": logs.Hellos,
    "entries": logs.Entries,
    "card-files": cards.SetFiles,
    "card-sets": cards.Sets,
    "deck-lists": cards.DeckLists,
    "moves": typed.Moves,
}
