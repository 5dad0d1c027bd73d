"""A starter deck as a card set's tables state it."""

from facedown.engines.cardsets.fields import Fields
from facedown.engines.muster.groups import (
    COMPANIES,
    ENLISTED,
    MAX_GROUP_NAME,
    MAX_OVERRIDES,
    MAX_VANGUARD,
    PLATOONS,
    REINFORCEMENTS,
    Company,
    Deck,
    Irregulars,
    Override,
    Platoon,
    Purpose,
    format_key,
)
from facedown.engines.muster.spellings import Spellings

_PURPOSES = {purpose.lower(): purpose for purpose in Purpose}


def read_deck_table(top: Fields, known: Spellings) -> Deck:
    """Raises BadCardSet. The Chain of Command is left to be checked."""

    def titles(fields: Fields) -> tuple[str, Purpose]:
        name = fields.text("name", MAX_GROUP_NAME) if fields.has("name") else ""
        purpose = fields.word("purpose", _PURPOSES) if fields.has("purpose") else "general"
        return name, _PURPOSES[purpose]

    def officer(fields: Fields, key: str) -> str | None:
        return known.one_of(fields, key, "card") if fields.has(key) else None

    def enlisted(fields: Fields) -> tuple[str, ...]:
        cards = known.all_of(fields, "enlisted", "card", ENLISTED)
        fields.finish()
        return cards

    def platoons(fields: Fields, key: str, most: int) -> tuple[Platoon, ...]:
        return tuple(
            Platoon(*titles(each), officer(each, "leader"), enlisted(each))
            for each in fields.tables(key, most)
        )

    def company(fields: Fields) -> Company:
        below = platoons(fields, "platoon", PLATOONS)
        found = Company(*titles(fields), officer(fields, "commander"), below)
        fields.finish()
        return found

    def choice(fields: Fields, name: str) -> Override:
        extra = platoons(fields, "reinforcements", REINFORCEMENTS)
        vanguard = known.all_of(fields, "vanguard", "card", MAX_VANGUARD)
        fields.finish()
        return Override(
            name,
            extra if fields.has("reinforcements") else None,
            vanguard if fields.has("vanguard") else None,
        )

    name, purpose = titles(top)
    companies = tuple(map(company, top.tables("company", COMPANIES)))
    hero = officer(top, "hero")
    irregulars = Irregulars()
    if top.has("irregulars"):
        fields = top.table("irregulars")
        irregulars = Irregulars(*titles(fields), enlisted(fields))
    overrides = tuple(
        choice(fields, fields.text("format", MAX_GROUP_NAME))
        for fields in top.tables("override", MAX_OVERRIDES)
    )
    if len({format_key(each.format) for each in overrides}) < len(overrides):
        raise top.fault("override", "two are for the same Format. Join them.")
    usual = choice(top, "")
    extra, vanguard = usual.reinforcements or (), usual.vanguard or ()
    return Deck(name, purpose, companies, hero, irregulars, extra, vanguard, overrides)
