"""What is true of a card where it stands: battling, equipped, pointed to."""

from app.cards.model import Tag
from app.effects.selection import Mark
from app.effects.terms import BACK_ROW, ON_FIELD, Period, SummonMethod, Zone
from app.engine.duel import history
from app.engine.duel.cards import is_same
from app.engine.duel.state import State
from app.engine.duel.truth import Truth, all_of, any_of
from app.engine.duel.zones import points_to, share_a_column
from app.engine.queries.standpoint import Standpoint
from app.engine.seating import team_of
from app.engine.situation import Negated, Placed


def bears(card: Placed, mark: Mark, stand: Standpoint) -> Truth:
    state = stand.state
    match mark:
        case Mark.BATTLING | Mark.ATTACKING | Mark.ATTACKING_DIRECTLY | Mark.BEING_ATTACKED:
            return _battles(card, mark, state)
        case Mark.BATTLING_THIS:
            faced = state.cards.get(stand.card.equipped_to or stand.card.id, stand.card)
            return faced.id != card.id and all(_battles(each, Mark.BATTLING, state) for each in (card, faced))
        case Mark.DESTROYED_BY_BATTLE:
            result = state.attack and state.attack.result
            if not result:
                return False if state.attack or card.zone is Zone.MONSTER else None
            return any(lost.id == card.id for lost in result.doomed) if result.certain else None
        case Mark.DECLARED_ATTACK:
            return card.attacks_declared > 0
        case Mark.ATTACKED:
            return card.attacked
        case Mark.SUMMONED_THIS_TURN:
            return card.summoned_this_turn
        case Mark.FLIPPED:
            arrived_face_up = card.since >= 0 and state.arrived.get(card.id) == card.since
            was_turned = card.summoned is SummonMethod.FLIP or (card.since >= 0 and not arrived_face_up)
            return was_turned or (False if arrived_face_up else None)
        case Mark.FLIPPED_BY_ATTACK:
            return _flipped_by_attack(card, state)
        case Mark.MOVED_THIS_TURN:
            return _moved_this_turn(card, state)
        case Mark.ACTIVATED_FROM_HAND:
            return _activated_from_hand(card, state)
        case Mark.JUST_TARGETED:
            return _just_targeted(card, state)
        case Mark.SET_THIS_TURN:
            return card.set_this_turn
        case Mark.FROM_EXTRA_DECK:
            return _came_from_extra_deck(card)
        case Mark.HAS_EQUIP:
            worn = any(each.equipped_to == card.id for each in state.in_zone(Zone.SPELL_TRAP))
            return worn or (False if state.shows_all(BACK_ROW) else None)
        case Mark.IS_EQUIP:
            return card.equipped_to is not None and card.zone in BACK_ROW
        case Mark.EQUIPPED_TO_THIS:
            return card.equipped_to == stand.card.id and card.zone in BACK_ROW
        case Mark.IN_EXTRA_ZONE:
            return card.extra_zone
        case Mark.IN_THIS_COLUMN:
            return _is_in_its_column(card, stand.card, state)
        case Mark.POINTED_TO:
            return points_to(stand.card, card)
        case Mark.LINKED | Mark.CO_LINKED:
            join = all_of if mark is Mark.CO_LINKED else any_of
            others = state.in_zone(Zone.MONSTER)
            linked = any_of(join((points_to(card, other), points_to(other, card))) for other in others)
            return None if linked is False and not state.shows_all((Zone.MONSTER,)) else linked
        case Mark.GEMINI_SUMMONED:
            is_fresh = card.since >= 0 or card.zone is not Zone.MONSTER
            return card.summoned_again or (False if is_fresh else None)
        case Mark.OWNED_BY_OPPONENT:
            return team_of(card.owner) != team_of(stand.seat)
        case _:
            return None


def _is_in_its_column(card: Placed, this: Placed, state: State) -> Truth:
    """A Spell or Trap whose column is not given was not in a zone that another card has held all turn."""
    if card.zone not in ON_FIELD and card.zone is not Zone.HAND:
        return False
    shared = share_a_column(this, card)
    if shared is not None or this.column is not None or this.known is None or this.known.card.is_monster:
        return shared
    row = (it for zone in (Zone.SPELL_TRAP, Zone.PENDULUM) for it in state.in_zone(zone))
    held = (it for it in row if it.seat == this.seat and it.id != this.id and _has_stood_all_turn(it))
    return False if any(it.id == card.id or share_a_column(it, card) for it in held) else None


def _has_stood_all_turn(card: Placed) -> bool:
    return not (card.life or card.set_this_turn or card.moved_this_turn or card.since == -1)


def _battles(card: Placed, mark: Mark, state: State) -> bool:
    attack = state.battle
    if attack is None:
        return False
    attacking = card.id == attack.attacker.id
    attacked = attack.target is not None and card.id == attack.target.id
    if mark is Mark.BATTLING:
        return attacking or attacked
    if mark is Mark.BEING_ATTACKED:
        return attacked
    return attacking and (mark is Mark.ATTACKING or attack.target is None)


def _activated_from_hand(card: Placed, state: State) -> Truth:
    """An earlier activation shows where from only if the situation says so."""
    links = (*(use.link for use in state.uses if use.link), *state.chain)
    origin = next((link.origin for link in reversed(links) if link.card.id == card.id), None)
    return origin is Zone.HAND if origin is Zone.HAND or origin in ON_FIELD else None


def _flipped_by_attack(card: Placed, state: State) -> bool:
    attack = state.attack
    return bool(attack and attack.flipped and attack.target and attack.target.id == card.id)


def _just_targeted(card: Placed, state: State) -> bool:
    done = state.chain[state.resolved_from - 1 : state.resolved_from] if state.resolved_from else ()
    targets = (each for link in done if link.negated is not Negated.ACTIVATION for each in link.targets or ())
    return any(is_same(each, card) for each in targets)


def _moved_this_turn(card: Placed, state: State) -> Truth:
    if card.moved_this_turn is not None:
        return card.moved_this_turn
    return False if history.is_whole(Period.TURN, state, card) else None


def _came_from_extra_deck(card: Placed) -> Truth:
    if card.came_from is not None:
        return card.came_from is Zone.EXTRA
    if card.known is None:
        return False if card.token else None
    printed = card.known.card
    if not printed.lives_in_extra_deck:
        return None if Tag.PENDULUM in printed.tags else False
    return None if card.summoned in (None, SummonMethod.SPECIAL) else True
