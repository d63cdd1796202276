"""The modifiers that are in their place: those of face-up cards, and those that linger."""

from collections.abc import Iterator
from functools import lru_cache

from msgspec.structs import replace

from app.effects.action import Modifier
from app.effects.effect import Effect, EffectKind, KnownCard, Part
from app.effects.lasting import Duration, Lasting
from app.effects.selection import Ref
from app.effects.terms import BACK_ROW, Position, Zone
from app.engine.duel.cards import is_face_up
from app.engine.duel.records import InForce
from app.engine.duel.state import State
from app.engine.situation import Negated, Placed

# What still applies to a monster that has lost a battle, since it is about its leaving.
_ON_LEAVING = frozenset({Lasting.BANISH_ON_LEAVING, Lasting.GOES_ELSEWHERE, Lasting.DESTROYED_WITH})


@lru_cache(maxsize=640)
def lasting_effects(known: KnownCard) -> tuple[Effect, ...]:
    return tuple(
        effect
        for effect in known.reading.effects
        if effect.modifiers or any(clause.part is Part.CONTINUOUS for clause in effect.unread)
    )


def names_one_card(modifier: Modifier) -> bool:
    return modifier.cards is not None and modifier.cards.ref is not None


def _works_from(effect: Effect, card: Placed) -> bool:
    if effect.kind is EffectKind.ACTIVATION or not effect.zones:
        if effect.label.startswith("P"):
            return card.zone is Zone.PENDULUM
        is_monster = card.known is not None and card.known.card.is_monster
        return card.zone is Zone.MONSTER if is_monster else card.zone in BACK_ROW
    is_worn = effect.activates and card.zone in BACK_ROW and bool(card.equipped_to)
    return card.zone in effect.zones or is_worn or works_as_trap_monster(effect, card)


def works_as_trap_monster(effect: Effect, card: Placed) -> bool:
    """A Trap that is summoned takes the effects that it had on the field to the Monster Zone."""
    is_summoned = card.zone is Zone.MONSTER and card.known is not None and not card.known.card.is_monster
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


def standing_effects(state: State) -> list[tuple[Placed, Effect]]:
    """A card's lasting effects apply once it is face-up and its own activation has resolved."""
    standing: list[tuple[Placed, Effect]] | None = state.memo.get("standing")
    if standing is None:
        pending = _not_yet_in_place(state)
        texts = [*map(state.cards.__getitem__, state.duel.with_lasting_effects), *state.copiers]
        if state.doubts:
            texts += [card for card in state.elsewhere if card.zone is not state.cards[card.id].zone]
        standing = state.memo["standing"] = [
            (card, effect)
            for card in texts
            if card.known and card.position is not Position.SET
            for effect in lasting_effects(card.known)
            if _works_from(effect, card)
            if card.id not in pending and (not state.is_doomed(card) or _is_about_leaving(effect))
        ]
    return standing


def _forces_of(state: State, text: Placed, effect: Effect) -> Iterator[InForce]:
    card = state.current(text) or text
    for index, modifier in enumerate(effect.modifiers):
        is_for_its_host = modifier.cards is not None and modifier.cards.ref is Ref.EQUIPPED
        if not (is_for_its_host and card.zone is Zone.MONSTER):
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
    return forces


def printed_on(card: Placed, kind: Lasting) -> list[InForce]:
    """The card's own modifiers of one kind, whether or not it stands where they apply."""
    return [
        InForce(modifier=modifier, source=card, printed_on=card, seat=card.seat, effect=effect)
        for effect in (lasting_effects(card.known) if card.known else ())
        for modifier in effect.modifiers
        if modifier.kind is kind
    ]
