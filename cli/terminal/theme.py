"""The colours of everything that is drawn.

Each is a middle tone from the terminal's 256, so one set reads on dark and on light backgrounds,
and no terminal need be asked which it has. A colour only repeats what words or signs already say.
"""

COLOURS = {
    "red": "#d75f5f",
    "orange": "#d75f00",
    "gold": "#af8700",
    "green": "#5f8700",
    "teal": "#008787",
    "blue": "#0087d7",
    "purple": "#af5fd7",
    "pink": "#d75f87",
    "brown": "#af875f",
    "grey": "#808080",
    "black": "#8787af",
}
# Behind white letters, as on a card's title.
BANDS = {
    "red": "#af0000",
    "orange": "#af5f00",
    "gold": "#878700",
    "green": "#008700",
    "teal": "#008787",
    "blue": "#005faf",
    "purple": "#875faf",
    "pink": "#af005f",
    "brown": "#875f5f",
    "grey": "#585858",
    "black": "#3a3a3a",
}
MINE, THEIRS = "blue", "orange"

STYLES = {
    **COLOURS,
    **{f"on-{name}": f"bg:{band} #ffffff" for name, band in BANDS.items()},
    "mine": f"{COLOURS[MINE]} bold",
    "theirs": f"{COLOURS[THEIRS]} bold",
    "move": "bold",
    "heading": "bold underline",
    "detail": "",
    "faint": COLOURS["grey"],
    "refusal": COLOURS["red"],
    "notice": COLOURS["purple"],
    "warning": f"{COLOURS['purple']} bold",
    "chat": COLOURS["teal"],
    "option": "#00875f bold",
    "preview": "#00875f",
    "focus": "reverse bold",
    "changed": f"{COLOURS['gold']} bold",
    "damage": COLOURS["red"],
    "death": f"{COLOURS['red']} bold",
    "flavour": "italic",
}
