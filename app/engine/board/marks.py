"""What is true of a card where it stands: battling, equipped, pointed to."""

from app.cards.model import Tag
from app.effects.selection import Mark
from app.effects.terms import BACK_ROW, SummonMethod, Zone
from app.engine.board.standpoint import Standpoint
from app.engine.board.state import State
from app.engine.board.truth import Truth, all_of, any_of
from app.engine.seating import team_of
from app.engine.situation import Negated, Placed

_LAST_COLUMN = 5
_STEPS = {
    "top_left": (-1, 1),
    "top": (0, 1),
    "top_right": (1, 1),
    "left": (-1, 0),
    "right": (1, 0),
    "bottom_left": (-1, -1),
    "bottom": (0, -1),
    "bottom_right": (1, -1),
}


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
                return False if state.attack else None
            return any(lost.id == card.id for lost in result.doomed) if result.certain else None
        case Mark.DECLARED_ATTACK:
            return card.attacks_declared > 0
        case Mark.ATTACKED:
            return card.attacked
        case Mark.SUMMONED_THIS_TURN:
            return card.summoned_this_turn
        case Mark.FLIPPED:
            return _flipped_by_attack(card, state) or card.summoned is SummonMethod.FLIP or None
        case Mark.FLIPPED_BY_ATTACK:
            return _flipped_by_attack(card, state)
        case Mark.MOVED_THIS_TURN:
            return card.id in state.arrived or None
        case Mark.ACTIVATED_FROM_HAND:
            origins = [link.origin for link in state.chain if link.card.id == card.id]
            return origins[0] is Zone.HAND if origins else None
        case Mark.JUST_TARGETED:
            return _just_targeted(card, state)
        case Mark.SET_THIS_TURN:
            return card.set_this_turn
        case Mark.FROM_EXTRA_DECK:
            return _came_from_extra_deck(card)
        case Mark.HAS_EQUIP:
            worn = any(each.equipped_to == card.id for each in state.in_zone(Zone.SPELL_TRAP))
            return worn or (False if state.duel.complete else None)
        case Mark.IS_EQUIP:
            return card.equipped_to is not None and card.zone in BACK_ROW
        case Mark.EQUIPPED_TO_THIS:
            return card.equipped_to == stand.card.id and card.zone in BACK_ROW
        case Mark.IN_EXTRA_ZONE:
            return card.extra_zone
        case Mark.IN_THIS_COLUMN:
            here, there = _column(stand.card), _column(card)
            return None if here is None or there is None else here == there
        case Mark.POINTED_TO:
            return points_to(stand.card, card)
        case Mark.LINKED | Mark.CO_LINKED:
            join = all_of if mark is Mark.CO_LINKED else any_of
            others = state.in_zone(Zone.MONSTER)
            linked = any_of(join((points_to(card, other), points_to(other, card))) for other in others)
            return None if linked is False and not state.duel.complete else linked
        case Mark.OWNED_BY_OPPONENT:
            return team_of(card.owner) != team_of(stand.seat)
        case _:
            return None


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


def _flipped_by_attack(card: Placed, state: State) -> bool:
    attack = state.attack
    return bool(attack and attack.flipped and attack.target and attack.target.id == card.id)


def _just_targeted(card: Placed, state: State) -> bool:
    done = state.chain[state.resolved_from - 1 : state.resolved_from] if state.resolved_from else ()
    targets = (each for link in done if link.negated is not Negated.ACTIVATION for each in link.targets or ())
    return any(each.id == card.id and each.life == card.life for each in targets)


def _came_from_extra_deck(card: Placed) -> Truth:
    if card.known is None:
        return False if card.token else None
    printed = card.known.card
    if not printed.lives_in_extra_deck:
        return None if Tag.PENDULUM in printed.tags else False
    return None if card.summoned in (None, SummonMethod.SPECIAL) else True


def _column(card: Placed) -> int | None:
    """Counted from team 1's left."""
    if card.column is None:
        return None
    return card.column if team_of(card.seat) == "1" else _LAST_COLUMN + 1 - card.column


def points_to(link: Placed, card: Placed) -> Truth:
    if link.id == card.id or link.zone is not Zone.MONSTER or card.zone is not Zone.MONSTER:
        return False
    if link.known is None:
        return False if link.token else None
    arrows = [_STEPS[arrow] for arrow in link.known.card.link_arrows]
    if not arrows:
        return False
    same_side = team_of(link.seat) == team_of(card.seat)
    row = 1 if card.extra_zone else 0 if same_side else 2
    rise = row - (1 if link.extra_zone else 0)
    if link.column is None or card.column is None:
        return None if any(up == rise for _, up in arrows) else False
    column = card.column if same_side else _LAST_COLUMN + 1 - card.column
    return (column - link.column, rise) in arrows
