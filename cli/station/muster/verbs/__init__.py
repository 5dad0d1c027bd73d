"""The commands that only Muster has, and the list of all that it offers."""

from facedown.cli.station.muster.verbs import formats, groups, import_platoons
from facedown.cli.station.muster.verbs.add_remove import add, move, remove, swap
from facedown.cli.station.muster.verbs.suggest_fill import fill, suggest
from facedown.cli.station.verbs import (
    FINDING,
    KEEPING,
    OTHER,
    TAGGING,
    browse,
    collection,
    import_export,
)

VERBS = (
    *(collection.starter, collection.own, collection.disown, collection.missing),
    *(*FINDING, browse.platoons),
    *(groups.new, *KEEPING, groups.rename, groups.purpose, groups.unshare),
    *(fill, suggest, add, remove, swap, move),
    *(formats.formats, formats.format_, formats.check, formats.vanguard, formats.reinforcements),
    *(*TAGGING, import_platoons.import_, import_export.export, *OTHER),
)
