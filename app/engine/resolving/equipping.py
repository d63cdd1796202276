"""Equipping or attaching, when one of the two cards is no longer as it was."""

from msgspec.structs import replace

from app.cards.model import Tag
from app.effects.action import Action
from app.effects.selection import Ref
from app.effects.terms import Position, Zone
from app.effects.verb import Verb
from app.engine.actions import pipeline
from app.engine.actions.proposals import Moving
from app.engine.continuous import in_force
from app.engine.duel.cards import has_tag, is_face_up
from app.engine.duel.records import BY_RULE
from app.engine.resolving.performance import Performance
from app.engine.situation import Negated, Placed


def _equipping_itself(run: Performance, action: Action) -> Placed | None:
    """The monster whose effect equips it to another, if it is still where it was."""
    card = run.state.cards[run.link.card.id]
    is_itself = action.verb is Verb.EQUIP and action.cards is not None and action.cards.cards.ref is Ref.THIS
    return (
        card if is_itself and card.life == run.link.life and card.zone in (Zone.MONSTER, Zone.HAND) else None
    )


def is_stranded(run: Performance, action: Action) -> bool:
    """One that has been turned face-down, or taken, stays in its Monster Zone."""
    card = _equipping_itself(run, action)
    return card is not None and (card.position is Position.SET or card.seat != run.link.seat)


def takes_any_host(run: Performance, action: Action) -> bool:
    """Only a Union monster needs its target to be of the right kind still."""
    card = _equipping_itself(run, action)
    return card is not None and not has_tag(card, Tag.UNION)


def find_no_host(run: Performance, action: Action) -> bool:
    """One that has nothing left to be equipped to goes to the GY."""
    card = _equipping_itself(run, action)
    if card is not None and run.link.targets:
        run.state = pipeline.change(run.state, BY_RULE, Moving(card, Zone.GRAVEYARD))
        run.note("resolve.target", "no_host", card, action)
    refs = [each.cards.ref for each in (action.cards, action.onto) if each]
    if action.verb is Verb.EQUIP and refs == [Ref.TARGET, Ref.THIS] and not run.dry:
        for worn in filter(None, map(run.state.current, run.link.targets or ())):
            if worn.zone is not Zone.GRAVEYARD and not pipeline.protections(run.stand, worn):
                run.state = pipeline.change(run.state, BY_RULE, Moving(worn, Zone.GRAVEYARD))
                run.note("resolve.target", "no_host", worn, action)
    return False


def can_host(run: Performance, action: Action, host: Placed) -> bool:
    """A monster that is unaffected can be equipped, but is given no material. Only an Xyz holds any."""
    shield = action.verb is Verb.ATTACH and in_force.surely(pipeline.protections(run.stand, host))
    if shield:
        run.reasons.append(pipeline.why_spared(shield, True, host))
    holds_none = action.verb is Verb.ATTACH and host.known is not None and not has_tag(host, Tag.XYZ)
    return is_face_up(host) and not shield and not holds_none


def equip_though_negated(run: Performance) -> None:
    """An Equip Spell whose effect is negated, but not its activation, is equipped all the same.

    A Continuous card likewise keeps its target.
    """
    link, state = run.link, run.state
    card = state.current(link.card)
    hosts = [it for it in map(state.current, link.targets or ()) if it and it.zone is Zone.MONSTER]
    is_equip = card and link.card_activation and has_tag(card, Tag.EQUIP)
    if card and is_equip and link.negated is not Negated.ACTIVATION and hosts and is_face_up(hosts[0]):
        run.state = state.with_card(replace(card, equipped_to=hosts[0].id))
    elif card and link.card_activation and has_tag(card, Tag.CONTINUOUS):
        run.state = state.with_card(replace(card, linked_to=tuple(host.id for host in hosts)))
