"""Choosing targets for a staged activation."""

from app.ask.staging import clashes
from app.ask.staging.stage import Stage, narrowed, seat_of
from app.ask.story import across
from app.effects.effect import Effect
from app.effects.lasting import Lasting
from app.effects.selection import CardFilter
from app.effects.terms import ON_FIELD, Position, Zone
from app.effects.verb import Verb
from app.engine.situation import CardId, Seat, Summon

_WEAKENING = frozenset({Lasting.NEGATED, Lasting.CANNOT_ATTACK, Lasting.BECOME_ORIGINAL, Lasting.SCALE})
_HARMFUL = frozenset(
    {Verb.DESTROY, Verb.BANISH, Verb.SEND, Verb.RETURN_TO_DECK, Verb.CHANGE_POSITION, Verb.TAKE_CONTROL}
)


def choose_targets(
    stage: Stage, card: CardId, effect: Effect, wish: CardId | None = None
) -> tuple[CardId, ...] | None:
    """The wished-for card and props; None leaves the choice open, where the rules make it themselves."""
    holder = stage.cards[card].seat
    chosen = [wish] if wish and effect.targets else []
    for selection in effect.targets[len(chosen) :]:
        wanted = narrowed(selection.cards)
        if clashes.points_at_a_battler(wanted) or wanted.ref or selection.least > 3:
            return None
        seat = target_seat(effect, wanted, holder)
        if stage.has_no_room_for(wanted, seat):
            return None
        chosen += [stage.prop(wanted, seat) for _ in range(max(selection.least, 1))]
    if wish and effect.targets and (more := effect.targets[0].least - 1) > 0:
        if stage.has_no_room_for(narrowed(effect.targets[0].cards), stage.cards[wish].seat):
            return None
        chosen[1:1] = [
            stage.prop(effect.targets[0].cards, stage.cards[wish].seat) for _ in range(min(more, 4))
        ]
    return tuple(chosen) or None


def target_seat(effect: Effect, wanted: CardFilter, holder: Seat) -> Seat:
    return seat_of(wanted.party, holder, across(holder) if is_hostile(effect, wanted) else holder)


def is_hostile(effect: Effect, wanted: CardFilter) -> bool:
    """Whether a player would aim it at the other side's card."""
    on_field = not wanted.zones or not wanted.zones.isdisjoint(ON_FIELD)
    verbs = {action.verb for action in effect.actions}
    lasting = [each for action in effect.actions for each in action.modifiers]
    weakens = any(each.kind in _WEAKENING or (each.amount and each.amount.value < 0) for each in lasting)
    return bool(verbs & _HARMFUL) or weakens or (on_field and Verb.ADD_TO_HAND in verbs)


def may_be_aimed_at(stage: Stage, card: CardId, wanted: CardFilter, side: Seat) -> bool:
    """Going by its side, kind and place alone. The rest is for the engine to say."""
    placed = stage.cards[card]
    kind = placed.known.card.kind if placed.known else placed.traits.kind
    is_in_use = any(link.card == card for link in stage.open_chain)
    zones = {placed.zone}
    if is_in_use:  # It may have been played from the hand, or have left as its own cost.
        zones |= {Zone.GRAVEYARD} if placed.known and placed.known.card.is_monster else {Zone.SPELL_TRAP}
    happened = [one for event in stage.events for one in (event, *(getattr(event, "results", None) or ()))]
    if any(isinstance(event, Summon) and event.card == card for event in happened):
        zones = {Zone.MONSTER}
    is_hidden = placed.position is Position.SET and not is_in_use
    is_narrow = wanted.archetypes or wanted.names or wanted.ref
    return (
        across(placed.seat) == across(side)
        and not is_narrow
        and (not wanted.kinds or kind in wanted.kinds)
        and not zones.isdisjoint(wanted.zones or ON_FIELD)
        and wanted.face_up in (None, not is_hidden)
    )
