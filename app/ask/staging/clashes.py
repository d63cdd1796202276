"""Staging the attack that an effect is waiting for."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from app.ask.staging.stage import Stage, is_this_card, narrowed, seat_of
from app.ask.story import across
from app.effects.condition import AllOf, AnyOf, Condition, Exists
from app.effects.effect import Effect
from app.effects.happening import Happening
from app.effects.selection import CardFilter, Mark, Ref
from app.effects.terms import WINDOWS, Party, Position, Window, Zone
from app.effects.trigger import Trigger
from app.engine.situation import CardId, Placed, Seat

_FEEBLE = 100
_MARGIN = 500
_ORDINARY_ATK = 1500
_ATTACKING = frozenset({Mark.ATTACKING, Mark.ATTACKING_DIRECTLY})
_IN_BATTLE = _ATTACKING | {Mark.BATTLING, Mark.BEING_ATTACKED}
_BATTLERS = frozenset({Ref.ATTACKER, Ref.ATTACK_TARGET, Ref.YOUR_BATTLER, Ref.THEIR_BATTLER})

USUAL_WINDOWS = {
    Happening.ATTACK_DECLARED: Window.DECLARATION,
    Happening.TARGETED_FOR_ATTACK: Window.DECLARATION,
    Happening.BATTLES: Window.START,
    Happening.WOULD_TAKE_BATTLE_DAMAGE: Window.DURING,
    Happening.BATTLE_DAMAGE: Window.AFTER,
    Happening.DESTROYS_BY_BATTLE: Window.END,
}


@dataclass
class Clash:
    """An attack by `seat`, in the words of the effect's own filters."""

    seat: Seat
    attacker: CardFilter | None = None
    defender: CardFilter | None = None
    direct: bool = False  # where nothing stands in the way
    attacker_wins: bool = False
    window: Window = Window.DECLARATION


def clash_for(trigger: Trigger, effect: Effect, holder: Seat) -> Clash:
    subject, other = trigger.subject, trigger.other
    window = first_window(effect) or USUAL_WINDOWS.get(trigger.happening, Window.END)
    may_be_direct = bool(trigger.direct) or (trigger.direct is None and other is None)
    match trigger.happening:
        case Happening.ATTACK_DECLARED:
            seat = _side(subject, holder) or across(_side(other, holder) or _side_by_turn(effect, holder))
            return Clash(seat, subject, other, may_be_direct, window=window)
        case Happening.BATTLE_DAMAGE | Happening.WOULD_TAKE_BATTLE_DAMAGE:
            victim = _side(other, holder) or across(_side(subject, holder) or across(holder))
            return Clash(
                across(seat_of(trigger.party, holder, victim)), subject, other, may_be_direct, True, window
            )
        case Happening.BATTLES | Happening.DESTROYS_BY_BATTLE:
            seat = _side(subject, holder) or across(_side(other, holder) or across(holder))
            wins = trigger.happening is Happening.DESTROYS_BY_BATTLE
            is_attacked = Mark.BEING_ATTACKED in narrowed(subject).marks or narrowed(other).marks & _ATTACKING
            if is_attacked or seat_of(effect.timing.turn, holder, seat) != seat:
                return Clash(across(seat), other, subject, window=window)
            return Clash(seat, subject, other, bool(trigger.direct), wins, window)
    # The subject is attacked; if it is to be flipped or destroyed, by something stronger.
    seat = across(_side(subject, holder) or across(_side(other, holder) or across(holder)))
    if trigger.happening is Happening.FLIPPED:
        window = Window.AFTER
    loses = trigger.happening is not Happening.TARGETED_FOR_ATTACK
    return Clash(seat, other or trigger.by_card, subject, attacker_wins=loses, window=window)


def clash_named_by(effect: Effect, holder: Seat, window: Window | None) -> Clash | None:
    """For an effect with no trigger, whose timing, conditions or targets speak of a battle."""
    battlers = list(filter(points_at_a_battler, map(narrowed, _filters(effect))))
    window = window or first_window(effect)
    if not battlers and not window:
        return None
    clash = Clash(seat_of(effect.timing.turn, holder, holder), window=window or Window.BATTLE_STEP)
    for wanted in battlers:
        if wanted.marks & _ATTACKING or wanted.ref is Ref.ATTACKER:
            clash.seat = _side(wanted, holder) or across(holder)
            clash.direct = Mark.ATTACKING_DIRECTLY in wanted.marks
        elif Mark.BEING_ATTACKED in wanted.marks or wanted.ref is Ref.ATTACK_TARGET:
            clash.seat = across(_side(wanted, holder) or holder)
    for wanted in battlers:
        is_attacker = wanted.ref is Ref.ATTACKER or wanted.marks & _ATTACKING
        if is_attacker or (
            wanted.ref is not Ref.ATTACK_TARGET and (_side(wanted, holder) or holder) == clash.seat
        ):
            clash.attacker = clash.attacker or wanted
        else:
            clash.defender = clash.defender or wanted
    return clash


def points_at_a_battler(wanted: CardFilter) -> bool:
    return bool(wanted.marks & _IN_BATTLE) or wanted.ref in _BATTLERS


def first_window(effect: Effect) -> Window | None:
    """Of "the start of the Damage Step until damage calculation", players use the later."""
    if effect.timing.windows == {Window.START, Window.BEFORE}:
        return Window.BEFORE
    return next((window for window in WINDOWS if window in effect.timing.windows), None)


def stage_clash(stage: Stage, clash: Clash, this: CardId) -> None:
    """An attack that the question itself described is kept, and only its unknown numbers are filled in."""
    if (
        not stage.attack
        and stage.turn_player not in (None, clash.seat)
        and not (clash.attacker or clash.defender)
    ):
        clash = replace(clash, seat=across(clash.seat))
    if not stage.attack:
        attacker = _battler(stage, clash, clash.attacker, clash.seat, this)
        defending = across(clash.seat)
        is_direct = clash.direct and not stage.is_defended(defending)
        stage.declare(
            attacker, None if is_direct else _battler(stage, clash, clash.defender, defending, this)
        )
    if clash.attacker_wins:
        let_attacker_win(stage)
    stage.go_to(clash.window)


def let_attacker_win(stage: Stage) -> None:
    assert stage.attack
    attacker = stage.cards[stage.attack.attacker]
    defender = stage.cards[stage.attack.target] if stage.attack.target else None
    wall = _fighting_value(defender) if defender else None
    if (strength := _fighting_value(attacker)) is None:
        strength = _ORDINARY_ATK if wall is None else wall + _MARGIN
        stage.change(attacker.id, atk=strength)
    elif strength == 0 and not defender and attacker.id not in stage.spoken_of:
        stage.change(attacker.id, atk=_MARGIN)
    if defender and wall is None:
        # One that nobody spoke of must not win because the attacker was weakened.
        margin = _MARGIN if defender.id in stage.spoken_of else max(strength - _FEEBLE, _MARGIN)
        stage.set_fighting_value(defender.id, max(strength - margin, 0))


def let_attacker_lose(stage: Stage) -> None:
    assert stage.attack
    if stage.attack.target is None:
        return
    attacker, defender = stage.cards[stage.attack.attacker], stage.cards[stage.attack.target]
    wall = _fighting_value(defender)
    if (strength := _fighting_value(attacker)) is None:
        strength = _ORDINARY_ATK if wall is None else max(wall - _MARGIN, 0)
        stage.change(attacker.id, atk=strength)
    if wall is None:
        stage.set_fighting_value(defender.id, strength + _MARGIN)


def could_be_lost(stage: Stage) -> bool:
    """Nothing is weaker than a defender with 0."""
    target = stage.attack.target if stage.attack else None
    return target is not None and _fighting_value(stage.cards[target]) != 0


def lacks_figures(stage: Stage) -> bool:
    battlers = (stage.attack.attacker, stage.attack.target) if stage.attack else ()
    return any(_fighting_value(stage.cards[each]) is None for each in battlers if each)


def _fighting_value(card: Placed) -> int | None:
    printed = card.known.card if card.known else None
    if card.position in (Position.ATTACK, Position.FACE_UP) or card.zone is not Zone.MONSTER:
        return card.atk if card.atk is not None or not printed else printed.atk
    return card.defense if card.defense is not None or not printed else printed.defense


def _battler(stage: Stage, clash: Clash, wanted: CardFilter | None, seat: Seat, this: CardId) -> CardId:
    card = stage.cards[this]
    is_free = narrowed(wanted) == CardFilter(party=narrowed(wanted).party)
    if card.seat == seat:
        if card.equipped_to:
            return card.equipped_to
        if card.zone is Zone.MONSTER and (is_this_card(wanted) or is_free):
            return this
    # A rival that the question names is the one battled, unless this card's own battle must end one way.
    described = (
        each
        for each in stage.monsters_of(seat)
        if stage.cards[each].traits.attribute or stage.cards[each].traits.type
    )
    if (told := next(described, None)) and (
        seat != clash.seat or stage.cards[told].position is Position.ATTACK
    ):
        return told
    able = (
        each
        for each in stage.monsters_of(seat)
        if seat != clash.seat or stage.cards[each].position is Position.ATTACK
    )
    rivals = list(able) if card.seat != seat else []
    if rivals and is_free and not (clash.attacker_wins and card.zone is Zone.MONSTER):
        return rivals[0]
    return stage.prop(wanted, seat, Zone.MONSTER)


def _side(wanted: CardFilter | None, holder: Seat) -> Seat | None:
    ref, party = narrowed(wanted).ref, narrowed(wanted).party
    if is_this_card(wanted) or ref in (Ref.EQUIPPED, Ref.YOUR_BATTLER) or party is Party.YOU:
        return holder
    return across(holder) if ref is Ref.THEIR_BATTLER or party is Party.OPPONENT else None


def _side_by_turn(effect: Effect, holder: Seat) -> Seat:
    """Who is attacked."""
    return across(holder) if effect.timing.turn is Party.YOU else holder


def _filters(effect: Effect) -> Iterator[CardFilter]:
    yield from (needed.cards for needed in conditions_in(effect.conditions) if isinstance(needed, Exists))
    yield from (target.cards for target in effect.targets)
    yield from (action.cards.cards for action in effect.actions[:1] if action.cards)


def conditions_in(conditions: tuple[Condition, ...]) -> Iterator[Condition]:
    """Conditions that together are enough: all of an "and", the first of an "or"."""
    for condition in conditions:
        if isinstance(condition, AllOf):
            yield from conditions_in(condition.conditions)
        elif isinstance(condition, AnyOf):
            yield from conditions_in(condition.conditions[:1])
        else:
            yield condition
