"""The continuous effects of a state, worked out in their fixed order, and the ways to ask about them.

Negation comes first, then properties, then stats. Control is not a layer here: a change of control is a
move, which the pipeline makes and undoes. Everything else is judged on the finished sheet.
"""

from msgspec.structs import replace

from app.effects.effect import Effect
from app.effects.lasting import Lasting
from app.effects.selection import CardFilter, Measure, Ref
from app.engine.continuous import negation, properties, standing, stats
from app.engine.continuous.layer import Layer, is_counted
from app.engine.duel.records import Covering, InForce, Link
from app.engine.duel.sheet import Sheet
from app.engine.duel.state import State
from app.engine.duel.truth import Truth
from app.engine.queries.standpoint import Standpoint
from app.engine.situation import Placed, Seat

Forces = dict[Lasting, list[InForce]]

_FIRST_LAYER = (*negation.KINDS, Lasting.UNAFFECTED)
_SETTLED = (*_FIRST_LAYER, Lasting.REVERSE_GAINS)
_LAYERED = (*_SETTLED, *properties.KINDS, *stats.KINDS)


def _with_later_layers(layer: Layer) -> Layer:
    present = layer.sheet.standing.keys()
    if not present.isdisjoint(properties.KINDS):
        properties.work_out(layer)
    if not present.isdisjoint(stats.KINDS):
        stats.work_out(layer)
    return layer


def _worked_out(state: State, forces: Forces) -> Sheet:
    first = Layer(state, Sheet(forces))
    if forces.keys().isdisjoint(_FIRST_LAYER):
        return _with_later_layers(first).sheet
    negation.work_out(first)
    sheet = _with_later_layers(first).sheet
    if not (sheet.looks or sheet.adjustments):
        return sheet
    # What is negated or unaffected may depend on a Type or an ATK that the later layers changed.
    second = Layer(state, Sheet(forces, looks=sheet.looks, adjustments=sheet.adjustments))
    negation.work_out(second)
    again = second.sheet
    if again.negators == sheet.negators and again.live[Lasting.UNAFFECTED] == sheet.live[Lasting.UNAFFECTED]:
        return sheet
    return _with_later_layers(Layer(state, Sheet(forces, again.live, again.negators))).sheet


def _ask_about_the_moment(forces: Forces) -> bool:
    """If no layer does, the next window or LP change leaves the sheet as it is."""
    return any(_is_timely(force) for kind in _LAYERED for force in forces.get(kind, ()))


def _is_timely(force: InForce) -> bool:
    modifier, effect = force.modifier, force.effect
    if (
        modifier.conditions
        or is_counted(force)
        or (effect and not force.lingers and (effect.conditions or effect.granted_to))
    ):
        return True
    if force.affected is not None and modifier.against is None:
        return False
    is_fixed = modifier.amount is None or modifier.amount.measure is Measure.FIXED
    return not (is_fixed and _is_plain(modifier.cards) and _is_plain(modifier.against))


def _is_plain(cards: CardFilter | None) -> bool:
    if cards is None:
        return True
    asks_more = cards.marks or cards.bounds or cards.likenesses or cards.history or cards.ties
    is_steady = cards.ref in (None, Ref.THIS, Ref.EQUIPPED, Ref.TARGET) and not asks_more
    return is_steady and all(map(_is_plain, (*cards.any_of, *cards.none_of)))


def sheet_of(state: State) -> Sheet:
    sheet: Sheet | None = state.frozen or state.memo.get("sheet")
    if sheet is None:
        sheet = state.memo["sheet"] = _new_sheet(state)
    return sheet


def _survey(state: State) -> tuple[Forces, Sheet | None]:
    """The modifiers in their place, and their layers unless those may change from moment to moment."""
    forces = standing.by_kind(state)
    if forces.keys().isdisjoint(_LAYERED):
        return forces, Sheet(forces)
    return forces, None if _ask_about_the_moment(forces) else _worked_out(state, forces)


def _new_sheet(state: State) -> Sheet:
    if not (state.lingering or state.duel.lasting_kinds):
        return Sheet({})
    attack, basis = state.attack, standing.basis(state)
    forces, layers = state.shared("survey", _survey, *basis)
    if layers is None:
        basis += (state.lp, state.window, state.history, state.uses, state.applications, state.deck_size)
        if attack:
            basis += (attack.attacker, attack.target, attack.stopped, attack.flipped, attack.result)
        layers = state.shared("layers", lambda it: _worked_out(it, forces), *basis)
    live = layers.live
    return replace(layers, live={kind: live[kind] for kind in _SETTLED if kind in live} if live else {})


def _layer(state: State) -> Layer:
    return Layer(state, sheet_of(state))


def standpoint(state: State, card: Placed, effect: Effect | None = None) -> Standpoint:
    return Standpoint(state, sheet_of(state), card, card.seat, effect, declared=card.declared)


def behind(state: State, force: InForce) -> Standpoint:
    return Standpoint.of_force(state, sheet_of(state), force)


def resolving(state: State, link: Link) -> Standpoint:
    return Standpoint.of_link(state, sheet_of(state), link)


def any_stands(state: State, *kinds: Lasting) -> bool:
    """A cheap first look, which judges no conditions."""
    return any(map(state.may_have, kinds)) and not sheet_of(state).standing.keys().isdisjoint(kinds)


def applying(state: State, kind: Lasting) -> list[InForce]:
    """Those of one kind that are not negated, not spent, and whose conditions may hold."""
    if not state.may_have(kind):
        return []
    sheet = sheet_of(state)
    return Layer(state, sheet).applying(kind) if kind in sheet.standing else []


def binding(state: State, kind: Lasting, seat: Seat) -> list[InForce]:
    """Those of one kind whose `party` takes in this seat."""
    if not (forces := applying(state, kind)):
        return []
    return [force for force in forces if behind(state, force).on_side(force.modifier.party, seat)]


def covers(state: State, force: InForce, card: Placed) -> Truth:
    return _layer(state).covers(force, card)


def covered(state: State, force: InForce) -> list[tuple[Placed, Truth]]:
    return _layer(state).covered(force)


def affects(state: State, force: InForce, card: Placed) -> Truth:
    return _layer(state).affects(force, card)


def on_card(state: State, kind: Lasting, card: Placed) -> Covering:
    return _layer(state).on_card(kind, card) if applying(state, kind) else []


def aimed_at(state: State, force: InForce, other: Placed | None, card: Placed | None = None) -> Truth:
    return _layer(state).aimed_at(force, other, card)


def between(state: State, kind: Lasting, card: Placed, other: Placed | None) -> Covering:
    return _layer(state).between(kind, card, other) if applying(state, kind) else []


def shields(stand: Standpoint, kind: Lasting, card: Placed) -> Covering:
    return Layer(stand.state, stand.sheet).shields(stand, kind, card) if kind in stand.sheet.standing else []


def shares_name(state: State, force: InForce, card: Placed) -> Truth:
    return negation.shares_name(_layer(state), force, card)


def surely(covering: Covering) -> InForce | None:
    return next((force for force, truth in covering if truth), None) if covering else None
