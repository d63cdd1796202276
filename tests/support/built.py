"""Cards whose effects are built by hand, so that the engine is tested apart from the reader."""

from app.effects.action import Action
from app.effects.effect import Effect, EffectKind, KnownCard, Reading
from app.effects.selection import CardFilter, Ref, Selection
from app.effects.span import Span
from app.effects.terms import Zone
from app.effects.verb import Verb
from tests.support.duel import monster, spell

MONSTERS = CardFilter(zones=frozenset({Zone.MONSTER}))
TARGET = Selection(cards=CardFilter(ref=Ref.TARGET))
_SPAN = Span(0, 5)


def doing(*actions, targets=False, **more):
    """A Quick-Play Spell with these steps. With `targets`, it targets one monster."""
    aimed = (Selection(cards=MONSTERS),) if targets else ()
    effect = Effect("1", EffectKind.ACTIVATION, _SPAN, spell_speed=2, actions=actions, targets=aimed, **more)
    return KnownCard(spell("Built.", "quick_play").card, Reading(effects=(effect,)))


def lasting(*modifiers):
    return doing(Action(verb=Verb.APPLY, cards=TARGET, modifiers=modifiers), targets=True)


def having(*modifiers):
    """A monster with these continuous effects."""
    effect = Effect("1", EffectKind.CONTINUOUS, _SPAN, zones=frozenset({Zone.MONSTER}), modifiers=modifiers)
    return KnownCard(monster("Built.").card, Reading(effects=(effect,)))


def shown(ruling):
    return {entry.id: entry for entry in ruling.board}
