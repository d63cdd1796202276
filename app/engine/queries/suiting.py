"""Whether a card suits another's text: as its Equip Card, as its host, or as its new target."""

from collections.abc import Callable

from msgspec.structs import replace

from app.cards.model import Tag
from app.effects.action import Action
from app.effects.effect import Effect, EffectKind, Option, Part
from app.effects.lasting import Lasting
from app.effects.selection import CardFilter, Ref
from app.effects.verb import Verb
from app.engine.duel.cards import has_tag
from app.engine.duel.truth import Truth, any_of, both
from app.engine.queries.standpoint import Standpoint
from app.engine.situation import Placed

Fits = Callable[[CardFilter, Placed, Standpoint], Truth]


def _equips_itself(step: Action) -> bool:
    is_itself = step.cards is not None and step.cards.cards.ref is Ref.THIS
    return (step.verb is Verb.EQUIP and is_itself) or any(map(_equips_itself, step.alternatives))


def _hosts_of(card: Placed) -> CardFilter | None:
    """What an Equip Spell or a Union monster could target to equip itself; None if that is not known."""
    if card.known is None or not (has_tag(card, Tag.EQUIP) or has_tag(card, Tag.UNION)):
        return None
    effects = [it for it in card.known.reading.effects if it.activates and not it.unread]
    effects = [it for it in effects if has_tag(card, Tag.UNION) or it.kind is EffectKind.ACTIVATION]
    ways: list[Effect | Option] = [*effects, *(option for it in effects for option in it.options)]
    wanted = [it.cards for way in ways if any(map(_equips_itself, way.actions)) for it in way.targets]
    return wanted[0] if len(wanted) == 1 else None


def can_equip(card: Placed, host: Placed, stand: Standpoint, fits: Fits) -> Truth:
    wanted = _hosts_of(card)
    return None if wanted is None else fits(wanted, host, replace(stand, card=card))


def is_appropriate(card: Placed, stand: Standpoint, fits: Fits) -> Truth:
    """ "Equip 1 appropriate Union monster to it" is one that could equip itself to that monster."""
    steps = stand.effect.actions if stand.effect else ()
    refs = [it.onto.cards.ref for it in steps if it.verb is Verb.EQUIP and it.onto]
    hosts = stand.referents(refs[0]) if refs and refs[0] else None
    if not hosts or len(hosts) > 1 or hosts[0].id == card.id:
        return None
    return can_equip(card, hosts[0], stand, fits)


def is_legal_target(card: Placed, stand: Standpoint, fits: Fits) -> Truth:
    """For the link that is answered. What protects it from that link is not looked into."""
    link = stand.answered
    if link is None or link.card.known is None or any(it.part is Part.TARGET for it in link.effect.unread):
        return None
    if card.id == link.card.id and link.card_activation:
        return False
    theirs = replace(Standpoint.of_link(stand.state, stand.sheet, link), resolving=False)
    fitting = (
        any_of(fits(it.cards, card, theirs) for it in link.effect.targets) if link.effect.targets else None
    )
    return both(fitting, Lasting.UNTARGETABLE not in stand.sheet.standing or None)
