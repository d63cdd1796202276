"""The modifiers that apply now, and the cards that they cover."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from msgspec.structs import replace

from app.effects.action import Modifier
from app.effects.effect import Effect, EffectKind, KnownCard, Part, Topic, Unread
from app.effects.lasting import Duration, Lasting
from app.effects.selection import CardFilter, Mark, Measure, Ref
from app.effects.terms import BACK_ROW, ON_FIELD, Party, Position, Zone
from app.engine.board import conditions, matching
from app.engine.board.standpoint import Standpoint
from app.engine.board.state import InForce, State, is_face_up
from app.engine.board.truth import Truth, any_of, both, opposite
from app.engine.reasons import because, because_of
from app.engine.ruling import Reason
from app.engine.seating import team_of
from app.engine.situation import Negated, Placed, Seat, Team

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
        Lasting.ADD_TRAITS,
        Lasting.CANNOT_DECLARE_ATTACK,
        Lasting.CANNOT_ATTACK_DIRECTLY,
        Lasting.CAN_ONLY_ATTACK,
        Lasting.MUST_ATTACK,
        Lasting.POSITION_LOCKED,
        Lasting.FORCED_POSITION,
        Lasting.CANNOT_BE_MATERIAL,
        Lasting.BANISH_ON_LEAVING,
    }
)
_NONE: dict[Lasting, list[InForce]] = {}
_SUPERLATIVES = frozenset({Mark.HIGHEST_ATK, Mark.LOWEST_ATK, Mark.HIGHEST_DEF})
# What still applies to a monster that has lost a battle, since it is about its leaving.
_ON_LEAVING = frozenset({Lasting.BANISH_ON_LEAVING, Lasting.GOES_ELSEWHERE, Lasting.DESTROYED_WITH})


@lru_cache(maxsize=640)
def lasting_effects(known: KnownCard) -> tuple[Effect, ...]:
    return tuple(effect for effect in known.reading.effects if effect.modifiers or _unread_lasting(effect))


def _unread_lasting(effect: Effect) -> list[Unread]:
    return [clause for clause in effect.unread if clause.part is Part.CONTINUOUS]


def _works_from(effect: Effect, card: Placed) -> bool:
    if effect.kind is EffectKind.ACTIVATION or not effect.zones:
        is_pendulum = effect.label.startswith("P")
        is_monster = card.known is not None and card.known.card.is_monster
        homes = {Zone.PENDULUM} if is_pendulum else {Zone.MONSTER} if is_monster else BACK_ROW
        return card.zone in homes
    return card.zone in effect.zones or (
        effect.activates and card.zone in BACK_ROW and bool(card.equipped_to)
    )


def _is_about_leaving(effect: Effect) -> bool:
    return bool(effect.modifiers) and all(
        modifier.kind in _ON_LEAVING
        or (modifier.kind is Lasting.BANISH_INSTEAD and _names_one_card(modifier))
        for modifier in effect.modifiers
    )


def _names_one_card(modifier: Modifier) -> bool:
    return modifier.cards is not None and modifier.cards.ref is not None


def _unresolved_cards(state: State) -> set[str]:
    unresolved = state.chain[: state.resolved_from and state.resolved_from - 1]
    voided = [link for link in state.chain if link.negated is Negated.ACTIVATION]
    return {link.card.id for link in (*unresolved, *voided) if link.card_activation}


def _standing_effects(state: State) -> list[tuple[Placed, Effect]]:
    """A card's lasting effects apply once it is face-up and its own activation has resolved."""
    standing: list[tuple[Placed, Effect]] | None = state.memo.get("standing")
    if standing is None:
        pending = _unresolved_cards(state) if state.chain else set()
        if state.attempt and state.attempt.card:
            pending.add(state.attempt.card.id)
        standing = state.memo["standing"] = [
            (card, effect)
            for card in map(state.cards.__getitem__, state.duel.with_lasting_effects)
            if card.known
            for effect in lasting_effects(card.known)
            if card.position is not Position.SET and _works_from(effect, card)
            if card.id not in pending and (not state.is_doomed(card) or _is_about_leaving(effect))
        ]
    return standing


def _by_kind(state: State) -> dict[Lasting, list[InForce]]:
    if not (state.duel.with_lasting_effects or state.lingering):
        return _NONE
    by_kind: dict[Lasting, list[InForce]] | None = state.memo.get("by_kind")
    if by_kind is None:
        by_kind = state.memo["by_kind"] = {}
        state.duel.effort.spend(
            len(_standing_effects(state)) + (len(state.cards) + len(state.lingering)) // 8
        )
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


def printed_on(card: Placed, kind: Lasting) -> list[InForce]:
    """The card's own modifiers of one kind, whether or not it stands where they apply."""
    return [
        InForce(modifier=modifier, source=card, printed_on=card, seat=card.seat, key=(), effect=effect)
        for effect in (lasting_effects(card.known) if card.known else ())
        for modifier in effect.modifiers
        if modifier.kind is kind
    ]


def any_stands(state: State, kinds: Iterable[Lasting]) -> bool:
    """A cheap first look, which judges no conditions."""
    return not _by_kind(state).keys().isdisjoint(kinds)


def may_change(state: State, kind: Lasting, measure: Measure) -> bool:
    return any(measure in force.modifier.stats for force in _by_kind(state).get(kind, ()))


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
    state.duel.effort.spend()
    modifier, effect = force.modifier, force.effect
    if force.lingers:
        source = state.current(force.source)
        if modifier.duration is Duration.LATER:
            return
        if modifier.duration is Duration.SOURCE and not (source and is_face_up(source)):
            return
    elif force.source.zone is Zone.MONSTER and _is_for_its_host(force):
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


def _is_for_its_host(force: InForce) -> bool:
    cards = force.modifier.cards
    return cards is not None and cards.ref is Ref.EQUIPPED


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
    state.duel.effort.spend()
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
    truth = both(sure, _fits(modifier.cards, card, stand))
    if truth is not False and modifier.kind in _DONE_TO_CARDS and modifier.party is Party.ANY:
        truth = both(truth, affects(state, force, card))
    return truth


def affects(state: State, force: InForce, card: Placed) -> Truth:
    """False if the card is unaffected by the effect behind the modifier."""
    if card.id == force.source.id or force.effect is None or not _by_kind(state).get(Lasting.UNAFFECTED):
        return True
    stand = Standpoint.of_force(state, force)
    return opposite(any_of(truth for _, truth in shields(stand, Lasting.UNAFFECTED, card)))


def _fits(wanted: CardFilter, card: Placed, stand: Standpoint, *, anywhere: bool = False) -> Truth:
    """ "The monster with the highest ATK" can be told only among its rivals."""
    if wanted.none_of and (best := [it for it in wanted.none_of if not it.marks.isdisjoint(_SUPERLATIVES)]):
        rest = replace(wanted, none_of=tuple(it for it in wanted.none_of if it not in best))
        spared = any_of(_fits(it, card, stand) for it in best)
        return both(_fits(rest, card, stand, anywhere=anywhere), opposite(spared))
    truth = matching.fits(wanted, card, stand, anywhere=anywhere, peek=anywhere)
    if truth is False or wanted.marks.isdisjoint(_SUPERLATIVES):
        return truth
    found = matching.find(wanted, stand)
    return any(each.id == card.id for each in found.listed) and (truth if found.sure else None)


def on_card(state: State, kind: Lasting, card: Placed) -> list[tuple[InForce, Truth]]:
    """The modifiers of one kind that cover the card, or may."""
    if kind not in _by_kind(state):
        return []
    forces = applying(state, kind)
    return [(force, truth) for force in forces if (truth := covers(state, force, card)) is not False]


def aimed_at(state: State, force: InForce, other: Placed | None, card: Placed | None = None) -> Truth:
    """Whether the other card involved fits the modifier's `against`."""
    against: CardFilter | None = force.modifier.against
    if against is None:
        return True
    stand = replace(Standpoint.of_force(state, force), affected=card)
    return other is not None and _fits(against, other, stand, anywhere=True)


def between(state: State, kind: Lasting, card: Placed, other: Placed | None) -> list[tuple[InForce, Truth]]:
    """The modifiers that cover the card in its dealings with the other one, or may."""
    pairs = (
        (force, both(truth, aimed_at(state, force, other, card)))
        for force, truth in on_card(state, kind, card)
    )
    return [(force, truth) for force, truth in pairs if truth is not False]


def shields(stand: Standpoint, kind: Lasting, card: Placed) -> list[tuple[InForce, Truth]]:
    """What protects the card from the effect that this standpoint belongs to."""
    activated = stand.effect is not None and stand.effect.activates
    return [
        (force, shielded)
        for force, truth in between(stand.state, kind, card, stand.card)
        if (activated or not force.modifier.activated_only)
        and (kind is not Lasting.UNAFFECTED or force.source.id != stand.card.id)
        and (shielded := both(truth, not force.modifier.untargeted_only or _spares(stand, card))) is not False
    ]


def _spares(stand: Standpoint, card: Placed) -> Truth:
    """Whether the effect does not target the card."""
    if stand.targets:
        return all(each.id != card.id for each in stand.targets)
    return None if stand.effect and stand.effect.targets else True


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
    copied = [because_of(force, rule, "unread_card") for force in applying(state, Lasting.COPIES_EFFECTS)]
    return copied + [
        because(rule, "unread_card", None, clause.span, card)
        for card, effect in _standing_effects(state)
        for clause in _unread_lasting(effect)
        if not topics.isdisjoint(clause.topics) and not is_negated(state, card)
    ]


def has_unread(state: State, topics: frozenset[Topic], team: Team) -> bool:
    """Whether a face-up card of this team has an unread clause that might bear on these topics."""
    return any(
        not topics.isdisjoint(clause.topics) and not is_negated(state, card)
        for card, effect in _standing_effects(state)
        if team_of(card.seat) == team
        for clause in _unread_lasting(effect)
    )


def banishers(state: State, card: Placed) -> list[InForce]:
    """What would banish the card instead of letting it go to the GY."""
    return [force for force in applying(state, Lasting.BANISH_INSTEAD) if _banishes(state, force, card)]


def _banishes(state: State, force: InForce, card: Placed) -> Truth:
    modifier, stand = force.modifier, Standpoint.of_force(state, force)
    if not force.sure or not stand.on_side(modifier.party, card.owner):
        return False
    if force.affected is not None:
        return covers(state, force, card)
    if force.source.id == card.id and not _names_one_card(modifier) and not force.lingers:
        return False
    if modifier.against is not None:
        attack = state.attack
        battlers = (attack.attacker, attack.target) if attack else ()
        if not any(aimed_at(state, force, rival) for rival in battlers if rival and rival.id != card.id):
            return False
    fits = modifier.cards is None or matching.fits(modifier.cards, card, stand, peek=True)
    return fits and (card.zone not in ON_FIELD or affects(state, force, card) is not False)


def binding(state: State, kind: Lasting, seat: Seat) -> list[InForce]:
    """The modifiers of one kind whose `party` takes in this seat."""
    if kind not in _by_kind(state):
        return []
    forces = applying(state, kind)
    return [
        force for force in forces if Standpoint.of_force(state, force).on_side(force.modifier.party, seat)
    ]
