"""Equipping or attaching, when one of the two cards is no longer as it was."""

from app.effects.action import Action
from app.effects.selection import Ref
from app.effects.terms import Position, Zone
from app.effects.verb import Verb
from app.engine.actions import pipeline
from app.engine.actions.proposals import Moving
from app.engine.continuous import in_force
from app.engine.duel.cards import is_face_up
from app.engine.duel.records import BY_RULE
from app.engine.resolving.performance import Performance
from app.engine.situation import Placed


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


def find_no_host(run: Performance, action: Action) -> bool:
    """One that has nothing left to be equipped to goes to the GY."""
    card = _equipping_itself(run, action)
    if card is not None and run.link.targets:
        run.state = pipeline.change(run.state, BY_RULE, Moving(card, Zone.GRAVEYARD))
        run.note("resolve.target", "no_host", card, action)
    return False


def can_host(run: Performance, action: Action, host: Placed) -> bool:
    """A monster that is unaffected can be equipped, but is given no material."""
    shield = action.verb is Verb.ATTACH and in_force.surely(pipeline.protections(run.stand, host))
    if shield:
        run.reasons.append(pipeline.why_spared(shield, True, host))
    return is_face_up(host) and not shield
