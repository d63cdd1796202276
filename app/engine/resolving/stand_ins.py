"""Cards that a step surely brings, though the situation does not name them."""

from app.cards.model import CardKind
from app.effects.action import Action
from app.effects.selection import CardFilter, Measure, Selection
from app.effects.terms import Zone
from app.effects.verb import Verb
from app.engine.actions.proposals import (
    DESTINATIONS,
)
from app.engine.duel.cards import stand_in
from app.engine.duel.looks import fixed_number, makes_token
from app.engine.resolving.choosing import Taken
from app.engine.resolving.performance import Performance
from app.engine.resolving.proposing import SUMMONS
from app.engine.situation import Placed, Traits

_MOST_STAND_INS = 12


def _described(wanted: CardFilter, action: Action) -> Traits:
    def only(values: frozenset[str]) -> str | None:
        return min(values) if len(values) == 1 else None

    kinds = {CardKind.MONSTER} if action.verb in SUMMONS else wanted.kinds
    is_exact = all(bound.relation == "=" for bound in wanted.bounds)
    return Traits(
        kind=min(kinds) if len(kinds) == 1 else None,
        attribute=only(wanted.attributes),
        type=only(wanted.types),
        level=fixed_number(wanted, Measure.LEVEL) if is_exact else None,
        archetype=only(wanted.archetypes),
    )


def make_stand_ins(run: Performance, action: Action, selection: Selection, count: int) -> list[Placed]:
    """Cards surely come, even where the situation does not say which. Listed Tokens are used first."""
    wanted, is_token = selection.cards, makes_token(action)
    zones = wanted.zones if len(wanted.zones) == 1 and not is_token else frozenset({Zone.NONE})
    cards = [it for it in run.state.in_zone(Zone.NONE) if is_token and it.token and not it.life][:count]
    # A Token belongs to the player whose effect makes it, on whichever field it comes.
    for seat in (run.link.seat,) if is_token else run.stand.seats_of(wanted.party):
        for _ in range(min(count, _MOST_STAND_INS) - (len(cards) if is_token else 0)):
            made = stand_in(seat, min(zones), _described(wanted, action), token=is_token)
            run.state, card = run.state.with_stand_in(made)
            cards.append(card)
    return cards


def needs_stand_ins(action: Action, selection: Selection, taken: Taken) -> bool:
    if not taken.count:
        return False
    wanted = selection.cards
    is_hidden = bool(wanted.zones) and wanted.zones <= {Zone.DECK, Zone.EXTRA}
    return action.verb in (Verb.SPECIAL_SUMMON, Verb.NORMAL_SUMMON) or (
        is_hidden and action.verb in (*DESTINATIONS, Verb.SET, Verb.PLACE, Verb.EQUIP)
    )
