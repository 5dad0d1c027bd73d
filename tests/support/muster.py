"""A Muster set whose names say what each card is, and legal groups made from it."""

from facedown.engines.muster.card_set import MusterSet
from facedown.engines.muster.groups import Company, Deck, Irregulars, Platoon


def card(name, verse="Red", rank="Enlisted", role="Grunt", weapon="Club", power=6, **more):
    stats = {"offense": 1, "defense": 1, "health": 1, "power": power}
    return dict(name=name, verse=verse, rank=rank, role=role, weapon=weapon, **stats, **more)


def platoon(number, verse="Red"):
    enlisted = tuple(f"{verse} {7 * number + at}" for at in range(7))
    return Platoon(leader=f"{verse} Leader {number}", enlisted=enlisted)


def company(number, verse="Red"):
    platoons = tuple(platoon(3 * number + at, verse) for at in range(3))
    return Company(commander=f"{verse} Commander {number}", platoons=platoons)


def set_data(cards=(), squads=()):
    usual = []
    for verse in ("Red", "Blue"):
        usual += [card(f"{verse} {number}", verse) for number in range(63)]
        usual += [card(f"{verse} Leader {number}", verse, "Leader") for number in range(9)]
        usual += [card(f"{verse} Commander {number}", verse, "Commander") for number in range(3)]
        usual += [card(f"{verse} Hero", verse, "Hero")]
    first = company(0)
    platoons = [{"leader": p.leader, "enlisted": p.enlisted} for p in first.platoons]
    return {
        "version": 1,
        "game": "muster",
        "name": "Barracks",
        "card": [*usual, *cards],
        "squad": list(squads),
        "format": [
            {"name": "Plain", "commander": 1, "hero": False, "vanguard": 0, "reinforcements": 0}
        ],
        "deck": [
            {"name": "Reds", "company": [{"commander": first.commander, "platoon": platoons}]}
        ],
    }


BARRACKS = MusterSet(
    set_data(
        [
            card("Rifle Medic", role="Medic", weapon="Rifle"),
            card("Club Medic", role="Medic"),
            card("Rifleman", weapon="Rifle"),
            card("Medic Leader", rank="Leader", role="Medic"),
            card("Red Twin", set="Reprint"),
            card("Veteran", power=8),
            card("Ilráhe's Guard"),
        ],
        [{"name": "Escort", "places": [{"role": "Medic"}, {"weapon": "Rifle"}]}],
    )
)
LONE = Deck("Lone", companies=(company(0),))
FULL = Deck(
    "Full",
    companies=(company(0), company(0, "Blue"), company(1)),
    hero="Blue Hero",
    irregulars=Irregulars(enlisted=platoon(8).enlisted),
    reinforcements=(platoon(6), platoon(6, "Blue")),
    vanguard=("Red 0", "Blue 0", "Blue Hero"),
)
