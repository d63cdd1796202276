"""The first layer: which cards are unaffected, and whose effects are negated.

A card that is negated negates nothing, so the negators are settled in the order of their dependencies.
Of two that would negate each other, the one that applied first wins.
"""

from msgspec.structs import replace

from app.effects.lasting import Lasting
from app.effects.terms import ON_FIELD
from app.engine.continuous.layer import Layer, as_sure_as
from app.engine.duel.cards import is_face_up, printed_name
from app.engine.duel.records import Covering, InForce
from app.engine.duel.sheet import Identity
from app.engine.duel.timestamps import began_before
from app.engine.duel.truth import Truth, any_of, both, opposite
from app.engine.queries import matching
from app.engine.situation import Placed

KINDS = (Lasting.NEGATED, Lasting.NEGATE_SAME_NAME)


def shares_name(layer: Layer, force: InForce, card: Placed) -> Truth:
    """Whether the card has the original name that a "cards with the same name" negation is about."""
    wanted = force.modifier.cards
    named = force.affected
    if named is None and wanted and wanted.names:
        return both(force.truth, printed_name(card) in wanted.names)
    if named is None and wanted and not force.lingers:
        named = tuple(matching.find(wanted, layer.behind(force), peek=True).sure)
    if named is None or any(each.known is None for each in named):
        return None
    return both(force.truth, card.known is not None and printed_name(card) in map(printed_name, named))


def _negates(layer: Layer, force: InForce, card: Placed) -> Truth:
    if force.modifier.kind is Lasting.NEGATED:
        return is_face_up(card) and layer.covers(force, card)
    named = card.zone in ON_FIELD and shares_name(layer, force, card)
    return named is not False and both(named, layer.affects(force, card))


def _threats(layer: Layer, negators: list[InForce]) -> list[dict[int, Truth]]:
    """For each negator, by index, those that would switch it off."""

    def silences(first: InForce, second: InForce) -> Truth:
        is_exposed = not second.lingers and first.source.id != second.source.id
        return is_exposed and _negates(layer, replace(first, sure=True), second.source)

    def overrides(rival: InForce, force: InForce) -> Truth:
        truth = silences(rival, force)
        if truth is False:
            return False
        return both(truth, any_of((opposite(silences(force, rival)), began_before(rival, force))))

    return [
        {
            index: truth
            for index, rival in enumerate(negators)
            if (truth := overrides(rival, force)) is not False
        }
        for force in negators
    ]


def _survivors(layer: Layer, negators: list[InForce]) -> list[InForce]:
    """Each negator is settled once one that threatens it stands, or all have fallen. The rest are unsure."""
    if len(negators) < 2:
        return negators
    threats = _threats(layer, negators)
    stands: list[Truth] = [None] * len(negators)
    for _ in negators:
        before = stands
        stands = [
            both(force.truth, opposite(any_of(both(truth, before[rival]) for rival, truth in rivals.items())))
            for force, rivals in zip(negators, threats, strict=True)
        ]
        if stands == before:
            break
    return [as_sure_as(it, truth) for it, truth in zip(negators, stands, strict=True) if truth is not False]


def _negated_cards(layer: Layer, negators: list[InForce]) -> dict[Identity, Covering]:
    negated: dict[Identity, Covering] = {}
    on_field = [card for zone in sorted(ON_FIELD) for card in layer.state.in_zone(zone)]
    for force in negators:
        is_fixed = force.affected is not None and force.modifier.kind is Lasting.NEGATED
        pool = filter(None, map(layer.state.current, force.affected or ())) if is_fixed else on_field
        for card in pool:
            if (truth := _negates(layer, force, card)) is not False:
                negated.setdefault((card.id, card.life), []).append((force, truth))
    return negated


def work_out(layer: Layer) -> None:
    """A card's own immunity holds against a negator, until another that it does not cover negates it."""
    sheet = layer.sheet
    shields = sheet.live[Lasting.UNAFFECTED] = layer.candidates(Lasting.UNAFFECTED)
    negators = [force for kind in KINDS for force in layer.candidates(kind)]
    if not negators:
        return
    while True:
        standing = _survivors(layer, negators)
        sheet.negators = _negated_cards(layer, standing)
        left = layer.unnegated(shields)
        if left == shields:
            break
        shields = sheet.live[Lasting.UNAFFECTED] = left
    for kind in KINDS:
        sheet.live[kind] = [force for force in standing if force.modifier.kind is kind]
