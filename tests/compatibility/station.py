"""Lines for the station, which between them use every command."""

STARTERS = {"soldiers": "Vanguard", "keeps": "Warhost", "cities": "Nord"}
_CARDS = {"soldiers": "Raider", "keeps": "Berserker", "cities": "Pikeman"}
_MARKS = """
    tag deck Mine with fast, café
    favourite deck Mine
    tag card {card} with found
    favourite card {card}
    new Sketch
"""

# These fill a station, and each succeeds.
EDITS = {
    "muster": f"""
        starter
        own 2 Big Agnes
        new Mine
        format commander 3 hero
        fill
        fill irregulars
        rename c1 to Spearhead
        purpose 1a anti-vehicle
        format commander 1
        save
        new Plan
        fill
        fill irregulars with unowned
        save
        close
        new platoon Loners
        fill
        close
        {_MARKS.format(card="Big Agnes")}
        add bosun tarrow, swivel gunner
        vanguard bosun tarrow for skirmish
        own 3 swivel gunner
        undo
    """,
    **{
        game: f"new Mine from {starter}\nsave\n{_MARKS.format(card=_CARDS[game])}"
        for game, starter in STARTERS.items()
    },
}

_ANY_GAME = """
    help
    search
    more
    decks
    open Mine
    show
    check
    copy as Other
    open Other
    rename to Renamed
    export Renamed to deck.txt
    import deck deck.txt as Imported
    untag deck Mine with fast
    unfavourite deck Mine
    tags
    delete Renamed
    undo
    redo
    history
    close
    check Sketch
    open Nothing Like It
"""
_MUSTER = """
    platoons
    show platoon Loners
    show card Big Agnes
    missing Plan
    formats
    check Mine in all
    open Imported
    copy as Twin
    open Twin
    unshare
    open Sketch
    suggest 1a
    swap swivel gunner for Big Agnes
    move Big Agnes to irregulars
    remove Big Agnes
    reinforcements Loners
    disown Big Agnes
    export csv
"""

# These follow the edits.
USES = {
    "muster": _ANY_GAME + _MUSTER,
    **dict.fromkeys(STARTERS, _ANY_GAME),
}
USES["keeps"] += "open Sketch\nadd 2 berserker\nswap berserker for footsoldiers\nremove berserker"


def commands(game, lines):
    return [["station", game, line.strip(), "--yes"] for line in lines.split("\n") if line.strip()]
