"""What each army's attack, health and keywords add up to."""

from facedown.engines.deckgames.cards import Effect, Target
from facedown.engines.deckgames.counting import passive
from facedown.engines.deckgames.targets import candidates
from facedown.engines.keeps.state import Army, State


def refresh(state: State) -> None:
    """Called after anything that could change them, so that reading one costs nothing."""
    first, second = state.sides
    armies, vary = first.armies + second.armies, state.card_set.passives_vary
    for army in armies:
        card = army.card
        army.attack, army.health = card.attack + army.counters, card.health + army.counters
        army.keywords = card.keywords
        for boost in army.boosts:
            _add(army, boost)
    for source in (*first.keeps, *second.keeps, *armies):
        if source.card.passives and not source.gone:
            for ability, written in source.card.passives:
                effect = passive(ability, written, source.side, source) if vary else written
                if not effect:
                    continue
                others = isinstance(effect.target, Target)
                for each in candidates(effect.target, source.side, source) if others else [source]:
                    assert isinstance(each, Army)
                    _add(each, effect)
    for army in armies:
        if army.attack < 0:
            army.attack = 0


def _add(army: Army, effect: Effect) -> None:
    army.attack += effect.attack
    army.health += effect.defense
    if effect.word:
        army.keywords |= {effect.word.lower()}
