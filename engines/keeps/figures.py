"""What each army's attack, health and keywords add up to."""

from facedown.engines.deckgames.cards import THIS, Effect
from facedown.engines.deckgames.targets import candidates
from facedown.engines.keeps.state import Army, Siege


def refresh(siege: Siege) -> None:
    """Called after anything that could change a figure, so that reading one costs nothing."""
    for side in siege.sides:
        for army in side.armies:
            card = army.card
            army.attack, army.health = card.attack + army.counters, card.health + army.counters
            army.keywords = card.keywords
            for effect in army.boosts:
                _add(army, effect)
            for _, effect in army.equipment:
                _add(army, effect)
    for side in siege.sides:
        for source in (*side.keeps, *side.armies):
            for _, effect in () if source.gone else source.card.passives:
                itself = effect.target == THIS
                for each in [source] if itself else candidates(effect.target, side, source):
                    assert isinstance(each, Army)
                    _add(each, effect)
    for side in siege.sides:
        for army in side.armies:
            if army.attack < 0:
                army.attack = 0


def _add(army: Army, effect: Effect) -> None:
    army.attack += effect.attack
    army.health += effect.defense
    if effect.word:
        army.keywords |= {effect.word.lower()}
