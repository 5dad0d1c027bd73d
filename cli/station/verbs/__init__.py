"""The commands that every game has, in the runs that `help` lists them in."""

from facedown.cli.station.verbs import browse, decks, tags

FINDING = (browse.search, browse.more, browse.show, browse.decks)
KEEPING = (decks.open_, decks.save, decks.close, decks.copy, decks.delete)
TAGGING = (tags.tag, tags.untag, tags.tags, tags.favourite, tags.unfavourite)
OTHER = (decks.undo, decks.redo, decks.history, browse.help_)
