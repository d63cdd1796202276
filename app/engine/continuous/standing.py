"""The modifiers that are in their place: those of face-up cards, and those that linger."""

from collections.abc import Iterator

from msgspec.structs import replace

from app.effects.action import Modifier
from app.effects.effect import Effect, EffectKind, KnownCard, Part, per_card
from app.effects.lasting import Duration, Lasting
from app.effects.selection import CardFilter, Ref, is_made_with_this
from app.effects.terms import BACK_ROW, ON_FIELD, Position, Zone
from app.engine.duel.cards import is_face_up
from app.engine.duel.records import InForce
from app.engine.duel.state import State
from app.engine.queries import matching
from app.engine.queries.found import Found
from app.engine.queries.standpoint import Standpoint
from app.engine.situation import Choose, Negated, Placed

# What still applies to a monster that has lost a battle, since it is about its leaving.
_ON_LEAVING = frozenset({Lasting.BANISH_ON_LEAVING, Lasting.GOES_ELSEWHERE, Lasting.DESTROYED_WITH})


@per_card
def lasting_effects(known: KnownCard) -> tuple[Effect, ...]:
    return tuple(
        effect
        for effect in known.reading.effects
        if effect.modifiers or any(clause.part is Part.CONTINUOUS for clause in effect.unread)
    )


def names_one_card(modifier: Modifier) -> bool:
    return modifier.cards is not None and modifier.cards.ref is not None


@per_card
def _effects_by_place(_known: KnownCard) -> dict[tuple[Zone, bool], tuple[Effect, ...]]:
    return {}


def _effects_from(known: KnownCard, zone: Zone, is_equipped: bool) -> tuple[Effect, ...]:
    by_place, place = _effects_by_place(known), (zone, is_equipped)
    if place not in by_place:
        by_place[place] = tuple(it for it in lasting_effects(known) if _works_from(it, known, *place))
    return by_place[place]


def _works_from(effect: Effect, known: KnownCard, zone: Zone, is_equipped: bool) -> bool:
    if effect.kind is EffectKind.ACTIVATION or not effect.zones:
        if effect.label.startswith("P"):
            return zone is Zone.PENDULUM
        return zone is Zone.MONSTER if known.card.is_monster else zone in BACK_ROW
    is_worn = effect.activates and zone in BACK_ROW and is_equipped
    return zone in effect.zones or is_worn or works_as_trap_monster(effect, known, zone)


def works_as_trap_monster(effect: Effect, known: KnownCard | None, zone: Zone) -> bool:
    """A Trap that is summoned takes the effects that it had on the field to the Monster Zone."""
    is_summoned = zone is Zone.MONSTER and known is not None and not known.card.is_monster
    return is_summoned and Zone.SPELL_TRAP in effect.zones


def _is_about_leaving(effect: Effect) -> bool:
    return bool(effect.modifiers) and all(
        modifier.kind in _ON_LEAVING or (modifier.kind is Lasting.BANISH_INSTEAD and names_one_card(modifier))
        for modifier in effect.modifiers
    )


def _not_yet_in_place(state: State) -> set[str]:
    unresolved = state.chain[: state.resolved_from and state.resolved_from - 1]
    voided = [link for link in state.chain if link.negated is Negated.ACTIVATION]
    pending = {link.card.id for link in (*unresolved, *voided) if link.card_activation}
    return pending | {state.attempt.card.id} if state.attempt and state.attempt.card else pending


def basis(state: State) -> tuple[object, ...]:
    """The parts of a state that decide which modifiers are in their place."""
    result = state.attack.result if state.attack else None
    doomed = result.doomed if result else ()
    return (
        state.cards,
        state.lingering,
        state.chain,
        state.resolved_from,
        state.attempt,
        doomed,
        state.doubts,
        state.standing_choices,
        state.clock,
        state.lost,
    )


def standing_effects(state: State) -> list[tuple[Placed, Effect]]:
    """A card's lasting effects apply once it is face-up and its own activation has resolved."""
    return state.shared("standing", _standing_effects, *basis(state))


def _standing_effects(state: State) -> list[tuple[Placed, Effect]]:
    pending = _not_yet_in_place(state) if state.chain or state.attempt else ()
    has_losers = state.attack and state.attack.result
    texts = [*map(state.cards.__getitem__, state.duel.with_lasting_effects), *state.copiers]
    if state.doubts:
        texts += [card for card in state.elsewhere if card.zone is not state.cards[card.id].zone]
    return [
        (card, effect)
        for card in texts
        if card.known and card.position is not Position.SET and card.id not in pending
        for effect in _effects_from(card.known, card.zone, bool(card.equipped_to))
        if not (has_losers and state.is_doomed(card)) or _is_about_leaving(effect)
    ] + list(_left_on_what_they_made(state))


def _left_on_what_they_made(state: State) -> Iterator[tuple[Placed, Effect]]:
    """What a material says of the monster that it was used for holds wherever the material is now."""
    for monster in state.in_zone(Zone.MONSTER):
        for used in [state.cards[card.id] for card in monster.made_of] if monster.made_of else ():
            for effect in lasting_effects(used.known) if used.known and used.zone not in ON_FIELD else ():
                given = [it for it in effect.modifiers if is_made_with_this(it.cards)]
                has_ended = not monster.summoned_this_turn and all(
                    it.duration is Duration.TURN for it in given
                )
                if given and not has_ended and effect.granted_to is None and used.zone not in effect.zones:
                    yield used, effect


def terms_of(card: Placed) -> list[Modifier]:
    """The numbers that a way of summoning it sets: "without Tributing, but its original ATK becomes 1900"."""
    procedures = card.known.reading.procedures if card.known else ()
    return [it for procedure in procedures for it in procedure.modifiers if it.changes_stats]


def _forces_of(state: State, text: Placed, effect: Effect) -> Iterator[InForce]:
    card = state.current(text) or text
    for index, modifier in enumerate(effect.modifiers):
        is_for_its_host = modifier.cards is not None and modifier.cards.ref is Ref.EQUIPPED
        if card.lost_its_terms and modifier in terms_of(card):
            continue
        if not (is_for_its_host and card.zone is not Zone.SPELL_TRAP):
            yield InForce(
                modifier=modifier,
                source=card,
                printed_on=text,
                seat=card.seat,
                key=(card.id, card.life, effect.label, index),
                effect=effect,
                began=card.since,
                sure=card.id not in state.unsettled,
            )


def _as_it_lingers(state: State, force: InForce) -> InForce | None:
    duration = force.modifier.duration
    if duration is Duration.SOURCE:
        source = state.current(force.source)
        return force if source and is_face_up(source) else None
    if duration is not Duration.LATER:
        return force
    if force.ends is None:  # which later time was not read
        return replace(force, sure=False) if state.clock.turn else None
    return force if force.ends.is_now(state.clock) else None


def _as_chosen(force: InForce, choice: Choose | None) -> list[InForce]:
    """An effect that its controller may apply, once the situation says whether they do."""
    if choice is None or not force.modifier.optional:
        return [force]
    return [] if choice.declines else [replace(force, modifier=replace(force.modifier, optional=False))]


def by_kind(state: State) -> dict[Lasting, list[InForce]]:
    standing = standing_effects(state)
    state.duel.effort.spend(len(standing) + (len(state.cards) + len(state.lingering)) // 8)
    forces: dict[Lasting, list[InForce]] = {}
    for each in state.lingering:
        if force := _as_it_lingers(state, each):
            forces.setdefault(force.modifier.kind, []).append(force)
    for card, effect in standing:
        for force in _forces_of(state, card, effect):
            forces.setdefault(force.modifier.kind, []).append(force)
    for kind, alike in forces.items() if state.standing_choices else ():
        forces[kind] = [
            it for each in alike for it in _as_chosen(each, state.standing_choices.get(each.source.id))
        ]
    return forces


def printed_on(card: Placed, kind: Lasting) -> list[InForce]:
    """The card's own modifiers of one kind, whether or not it stands where they apply."""
    return [
        InForce(modifier=modifier, source=card, printed_on=card, seat=card.seat, effect=effect)
        for effect in (lasting_effects(card.known) if card.known else ())
        for modifier in effect.modifiers
        if modifier.kind is kind
    ]


def bearers(giver: Standpoint, holder: CardFilter) -> Found:
    """The cards that have a granted effect. A material gives it only to the monster that it was used for."""
    card, found = giver.card, matching.find(holder, giver)
    if card.attached_to:
        return found.narrowed(lambda it: it.id == card.attached_to)
    if giver.effect is None or Zone.NONE not in giver.effect.zones or card.zone in ON_FIELD:
        return found
    return found.narrowed(lambda it: it.made_of is None or any(used.id == card.id for used in it.made_of))
