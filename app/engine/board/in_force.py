"""The modifiers that apply now, and the cards that they cover."""

from collections.abc import Iterator
from functools import lru_cache

from msgspec.structs import replace

from app.effects.effect import Effect, EffectKind, KnownCard, Part, Topic, Unread
from app.effects.modifier import Duration, Lasting
from app.effects.selection import CardFilter
from app.effects.terms import BACK_ROW, ON_FIELD, Position, Zone
from app.engine.board import conditions, matching
from app.engine.board.standpoint import Standpoint
from app.engine.board.state import InForce, State, is_face_up
from app.engine.board.truth import Truth, any_of, both, opposite
from app.engine.reasons import because
from app.engine.ruling import Reason
from app.engine.situation import Negated, Placed, Seat

# What is done to a card, as against to a player, so that an unaffected card escapes it.
_DONE_TO_CARDS = frozenset(
    {
        Lasting.GAIN,
        Lasting.BECOME,
        Lasting.BECOME_ORIGINAL,
        Lasting.SCALE,
        Lasting.SWAP_STATS,
        Lasting.NEGATED,
        Lasting.CANNOT_ATTACK,
        Lasting.BATTLE_INDESTRUCTIBLE,
        Lasting.DIRECT_ATTACK,
        Lasting.EFFECT_INDESTRUCTIBLE,
        Lasting.PIERCING,
        Lasting.CHANGE_TRAITS,
        Lasting.ATTACKS_PER_TURN,
    }
)


@lru_cache(maxsize=8192)
def _lasting_effects(known: KnownCard) -> tuple[Effect, ...]:
    return tuple(effect for effect in known.reading.effects if effect.modifiers or _unread_lasting(effect))


def _unread_lasting(effect: Effect) -> list[Unread]:
    return [clause for clause in effect.unread if clause.part is Part.CONTINUOUS]


def _works_from(effect: Effect, card: Placed) -> bool:
    if effect.kind is EffectKind.ACTIVATION or not effect.zones:
        is_pendulum = effect.label.startswith("P")
        is_monster = card.known is not None and card.known.card.is_monster
        homes = {Zone.PENDULUM} if is_pendulum else {Zone.MONSTER} if is_monster else BACK_ROW
        return card.zone in homes
    return card.zone in effect.zones


def _standing_effects(state: State) -> list[tuple[Placed, Effect]]:
    """A card's lasting effects apply once it is face-up and its own activation has resolved."""
    standing: list[tuple[Placed, Effect]] | None = state.memo.get("standing")
    if standing is None:
        unresolved = state.chain[: state.resolved_from and state.resolved_from - 1]
        voided = (link for link in state.chain if link.negated is Negated.ACTIVATION)
        pending = {link.card.id for link in (*unresolved, *voided) if link.card_activation}
        if state.attempt and state.attempt.card:
            pending.add(state.attempt.card.id)
        standing = state.memo["standing"] = [
            (card, effect)
            for card in state.cards.values()
            if card.known
            for effect in _lasting_effects(card.known)
            if card.position is not Position.SET and _works_from(effect, card)
            if card.id not in pending and not state.is_doomed(card)
        ]
    return standing


def _by_kind(state: State) -> dict[Lasting, list[InForce]]:
    by_kind: dict[Lasting, list[InForce]] | None = state.memo.get("by_kind")
    if by_kind is None:
        by_kind = state.memo["by_kind"] = {}
        for force in state.lingering:
            by_kind.setdefault(force.modifier.kind, []).append(force)
        for card, effect in _standing_effects(state):
            for index, modifier in enumerate(effect.modifiers):
                key = (card.id, card.life, effect.label, index)
                force = InForce(
                    modifier=modifier, source=card, printed_on=card, seat=card.seat, key=key, effect=effect
                )
                by_kind.setdefault(modifier.kind, []).append(force)
    return by_kind


def holders(state: State, card: Placed, effect: Effect) -> list[Placed]:
    """The cards that have this effect of that card: itself, or those that it is granted to."""
    if effect.granted_to is None:
        return [card]
    return matching.find(effect.granted_to, Standpoint(state, card, card.seat, effect)).sure


def applying(state: State, kind: Lasting) -> list[InForce]:
    """Those of one kind that are not negated and whose conditions may hold."""
    candidates = _by_kind(state).get(kind)
    if not candidates:
        return []
    if kind not in state.memo:
        # A condition may ask about this very kind; it then sees only what lingers.
        state.memo[kind] = [force for force in candidates if force.lingers]
        found = [live for force in candidates for live in _if_it_applies(state, force)]
        state.memo[kind] = _without_outranked(state, found) if kind is Lasting.NEGATED else found
    forces: list[InForce] = state.memo[kind]
    return forces


def _if_it_applies(state: State, force: InForce) -> Iterator[InForce]:
    modifier, effect = force.modifier, force.effect
    if force.lingers:
        source = state.current(force.source)
        if modifier.duration is Duration.SOURCE and not (source and is_face_up(source)):
            return
    forces = [force]
    if effect and effect.granted_to and not force.lingers:
        bearers = holders(state, force.source, effect)
        forces = [replace(force, source=card, seat=card.seat, key=(*force.key, card.id)) for card in bearers]
    for each in forces:
        stand = Standpoint.of_force(state, each)
        truth = conditions.all_hold(modifier.conditions, stand)
        if not each.lingers:
            truth = both(truth, opposite(is_negated(state, each.source)))
            if effect and not effect.activates:
                truth = both(truth, conditions.all_hold(effect.conditions, stand))
        if truth is not False:
            yield each if truth else replace(each, sure=False)


def _without_outranked(state: State, negators: list[InForce]) -> list[InForce]:
    """A negating card that is itself negated does nothing; of two such, the earlier one wins."""

    def silences(first: InForce, second: InForce) -> bool:
        return first.source.id != second.source.id and covers(state, first, second.source) is True

    def earlier(first: InForce, second: InForce) -> bool:
        return state.arrived.get(first.source.id, -1) < state.arrived.get(second.source.id, -1)

    def outranked(force: InForce) -> bool:
        return not force.lingers and any(
            silences(rival, force) and (not silences(force, rival) or earlier(rival, force))
            for rival in negators
        )

    return [force for force in negators if not outranked(force)]


def covers(state: State, force: InForce, card: Placed) -> Truth:
    """Whether the card is among the modifier's `cards`."""
    modifier = force.modifier
    if (card.id, card.life, modifier.kind) in state.lost:
        return False
    sure = True if force.sure else None
    if force.affected is not None:
        return (
            sure if any(each.id == card.id and each.life == card.life for each in force.affected) else False
        )
    if modifier.cards is None:
        return sure
    if modifier.cards.ref is None and card.zone not in matching.zones_of(modifier.cards):
        return False
    stand = Standpoint.of_force(state, force)
    truth = both(sure, matching.fits(modifier.cards, card, stand))
    if truth is not False and modifier.kind in _DONE_TO_CARDS and card.id != force.source.id:
        truth = both(truth, opposite(any_of(truth for _, truth in shields(stand, Lasting.UNAFFECTED, card))))
    return truth


def on_card(state: State, kind: Lasting, card: Placed) -> list[tuple[InForce, Truth]]:
    """The modifiers of one kind that cover the card, or may."""
    forces = applying(state, kind)
    return [(force, truth) for force in forces if (truth := covers(state, force, card)) is not False]


def aimed_at(state: State, force: InForce, other: Placed | None) -> Truth:
    """Whether the other card involved fits the modifier's `against`."""
    against: CardFilter | None = force.modifier.against
    if against is None:
        return True
    stand = Standpoint.of_force(state, force)
    return other is not None and matching.fits(against, other, stand, anywhere=True, peek=True)


def between(state: State, kind: Lasting, card: Placed, other: Placed | None) -> list[tuple[InForce, Truth]]:
    """The modifiers that cover the card in its dealings with the other one, or may."""
    pairs = (
        (force, both(truth, aimed_at(state, force, other))) for force, truth in on_card(state, kind, card)
    )
    return [(force, truth) for force, truth in pairs if truth is not False]


def shields(stand: Standpoint, kind: Lasting, card: Placed) -> list[tuple[InForce, Truth]]:
    """What protects the card from the effect that this standpoint belongs to."""
    activated = stand.effect is not None and stand.effect.activates
    return [
        (force, truth)
        for force, truth in between(stand.state, kind, card, stand.card)
        if (activated or not force.modifier.activated_only)
        and (kind is not Lasting.UNAFFECTED or force.source.id != stand.card.id)
    ]


def negators(state: State, card: Placed) -> list[tuple[InForce, Truth]]:
    found = on_card(state, Lasting.NEGATED, card) if is_face_up(card) else []
    for force in applying(state, Lasting.NEGATE_SAME_NAME):
        if card.zone in ON_FIELD and shares_name(force, card):
            found.append((force, True))
    return found


def shares_name(force: InForce, card: Placed) -> bool:
    named = force.modifier.cards.names if force.modifier.cards else frozenset()
    names = named.union(each.known.card.name for each in force.affected or () if each.known)
    return card.known is not None and card.known.card.name in names


def is_negated(state: State, card: Placed) -> Truth:
    return any_of(truth for _, truth in negators(state, card))


def unread_on_board(state: State, topics: frozenset[Topic], rule: str) -> list[Reason]:
    """A reason for each face-up card's unread clause that might bear on these topics."""
    return [
        because(rule, "unread_card", None, clause.span, card)
        for card, effect in _standing_effects(state)
        for clause in _unread_lasting(effect)
        if not topics.isdisjoint(clause.topics) and not is_negated(state, card)
    ]


def banishers(state: State, card: Placed) -> list[InForce]:
    """What would banish the card instead of letting it go to the GY."""
    return [
        force
        for force in applying(state, Lasting.BANISH_INSTEAD)
        if force.sure and (force.source.id != card.id or _names_itself(force))
        if force.modifier.cards is None
        or matching.fits(force.modifier.cards, card, Standpoint.of_force(state, force), peek=True)
    ]


def _names_itself(force: InForce) -> bool:
    return force.modifier.cards is not None and force.modifier.cards.ref is not None


def binding(state: State, kind: Lasting, seat: Seat) -> list[InForce]:
    """The modifiers of one kind whose `party` takes in this seat."""
    forces = applying(state, kind)
    return [
        force for force in forces if Standpoint.of_force(state, force).on_side(force.modifier.party, seat)
    ]
