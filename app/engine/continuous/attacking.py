"""Whether a monster may attack, and what it may be aimed at."""

from collections.abc import Iterator

from msgspec import Struct

from app.effects.effect import Topic
from app.effects.happening import Happening
from app.effects.lasting import Lasting
from app.effects.selection import THIS_CARD
from app.effects.terms import Party, Period, Phase, Position, Step, Zone
from app.engine.continuous import in_force, unread
from app.engine.duel import history
from app.engine.duel.cards import is_listed, is_same
from app.engine.duel.reasons import because, because_of
from app.engine.duel.records import Covering, InForce
from app.engine.duel.state import State
from app.engine.duel.truth import both, opposite
from app.engine.queries import matching
from app.engine.ruling import Reason
from app.engine.seating import other_team, team_of
from app.engine.situation import Placed

ATTACK_TOPICS = frozenset({Topic.ATTACK})
_WAIVABLE = ("monsters_in_the_way", "already_attacked", "spent")


class Choices(Struct, frozen=True):
    targets: list[Placed]
    direct: bool

    @property
    def listed_ids(self) -> list[str]:
        return [card.id for card in self.targets if is_listed(card.id)]


def _on_attacker(state: State, kind: Lasting, attacker: Placed) -> Covering:
    bound = in_force.binding(state, kind, attacker.seat)
    return [pair for pair in in_force.on_card(state, kind, attacker) if pair[0] in bound] if bound else []


def defenders(state: State, attacker: Placed) -> list[Placed]:
    return state.monsters_of(other_team(team_of(attacker.seat)))


def cannot_attack(state: State, attacker: Placed) -> Reason | None:
    """What bars every attack by this monster, declared already or not."""
    if attacker.position is not Position.ATTACK:
        in_defense = in_force.on_card(state, Lasting.ATTACK_IN_DEFENSE, attacker)
        if attacker.position is Position.SET or not in_defense:
            return because("attack.declare", "not_in_attack_position", attacker)
    bans = _on_attacker(state, Lasting.CANNOT_ATTACK, attacker)
    ban = in_force.surely([(force, truth) for force, truth in bans if force.modifier.against is None])
    return because_of(ban, "attack.declare", "cannot_attack", attacker) if ban else None


def _attacks_on(state: State, attacker: Placed, target: Placed) -> int:
    """Those that it has declared on that monster this turn."""
    return sum(
        Happening.ATTACK_DECLARED in each.happenings
        and each.turn == state.clock.turn
        and (each.card.id, each.life, each.other.id, each.other.life)
        == (attacker.id, attacker.life, target.id, target.life)
        for each in state.history
        if each.card and each.other
    )


def _has_attacked_otherwise(state: State, force: InForce, attacker: Placed) -> bool:
    """Further attacks on monsters are lost by a direct attack, or by a battle with one of another kind."""
    wanted, is_on_all = force.modifier.against, force.modifier.kind is Lasting.ATTACK_ALL
    fought = (it for it in history.battles_in(Period.TURN, state, attacker) if it.beat >= 0)
    rivals = [it.other for it in fought if it.card and is_same(it.card, attacker)]
    if None in rivals:
        return wanted is not None or is_on_all
    return is_on_all and any(in_force.aimed_at(state, force, rival) is False for rival in rivals)


def _attacks_allowed(
    state: State, attacker: Placed, target: Placed | None, *, is_declared: bool = False
) -> int:
    allowed = 1
    for force, _ in in_force.between(state, Lasting.ATTACKS_PER_TURN, attacker, target):
        if _has_attacked_otherwise(state, force, attacker):
            continue
        stand = in_force.behind(state, force)
        times = matching.value_of(force.modifier.amount, stand).exactly if force.modifier.amount else None
        allowed = max(allowed, attacker.attacks_declared + 1 if times is None else times)
    for force, _ in in_force.between(state, Lasting.ATTACK_ALL, attacker, target) if target else ():
        if _has_attacked_otherwise(state, force, attacker):
            continue
        if target and (is_declared or force.modifier.amount or not _attacks_on(state, attacker, target)):
            allowed = attacker.attacks_declared + 1  # "Once each"
    return allowed


def is_within_its_attacks(state: State, attacker: Placed, target: Placed | None) -> bool:
    """For an attack that has been declared, and so is counted already."""
    return attacker.attacks_declared <= _attacks_allowed(state, attacker, target, is_declared=True)


def is_one_too_many(state: State, attacker: Placed, target: Placed | None) -> bool:
    """A further attack needs what allows it until the Damage Step, and for any new target."""
    is_further = state.battle is not None and state.battle.is_further
    return is_further and not is_within_its_attacks(state, attacker, target)


def _no_more_attackers(state: State, attacker: Placed) -> InForce | None:
    """A ban on the whole Battle Phase, or on a second monster attacking in it."""
    for force in in_force.binding(state, Lasting.SKIP, attacker.seat):
        if force.sure and Phase.BATTLE in force.modifier.phases:
            return force
    others = (card for card in state.monsters_of(team_of(attacker.seat)) if card.id != attacker.id)
    if any(card.attacks_declared for card in others):
        return in_force.surely(_on_attacker(state, Lasting.ONE_ATTACKER, attacker))
    return None


def tolls(state: State, attacker: Placed) -> Covering:
    return _on_attacker(state, Lasting.ATTACK_COST, attacker)


def declaration_objections(state: State, attacker: Placed, target: Placed | None) -> Iterator[Reason]:
    duel, clock = state.duel, state.clock
    rule = "tag.attack" if duel.seating.is_tag else "attack.declare"
    if clock.phase is not Phase.BATTLE or clock.step is not Step.BATTLE:
        yield because("attack.declare", "wrong_phase", attacker, phase=clock.phase)
    if clock.number is not None and clock.number < duel.seating.first_attack_turn:
        yield because(rule, "too_early", attacker, turn=duel.seating.first_attack_turn)
    if attacker.seat != clock.player:
        yield because(rule, "not_turn_player", attacker, seat=clock.player)
    if barred := cannot_attack(state, attacker):
        yield barred
    if ban := in_force.surely(_on_attacker(state, Lasting.CANNOT_DECLARE_ATTACK, attacker)):
        yield because_of(ban, "attack.declare", "cannot_declare", attacker)
    if ban := _no_more_attackers(state, attacker):
        yield because_of(ban, "attack.declare", "cannot_declare", attacker)
    if attacker.attacks_declared >= _attacks_allowed(state, attacker, target):
        yield because("attack.declare", "already_attacked", attacker)
        if not attacker.attacked:
            yield because("replay.cancelled", "spent", attacker)
    if wrong_target := target_objection(state, attacker, target):
        yield wrong_target


def _bans_on_choosing(state: State, attacker: Placed, target: Placed) -> Covering:
    """A ban that is laid on the attacking monsters passes over one that is unaffected.

    It gives way to an effect that makes them attack that very monster.
    """
    for force, truth in _on_attacker(state, Lasting.MUST_ATTACK, attacker):
        if truth and force.modifier.against == THIS_CARD and force.source.id == target.id:
            return []
    return [
        (force, truth)
        for force, truth in in_force.between(state, Lasting.CANNOT_BE_ATTACK_TARGET, target, attacker)
        if force.modifier.against is None
        or force.modifier.party is not Party.ANY
        or in_force.affects(state, force, attacker) is not False
    ]


def target_objection(state: State, attacker: Placed, target: Placed | None) -> Reason | None:
    """What bars choosing this target now."""
    if target is not None:
        if team_of(target.seat) == team_of(attacker.seat) or target.zone is not Zone.MONSTER:
            return because("attack.target", "not_opposing", attacker, other=target.id)
        if ban := in_force.surely(_bans_on_choosing(state, attacker, target)):
            return because_of(ban, "attack.target", "cannot_be_chosen", attacker, other=target.id)
    if is_one_too_many(state, attacker, target):
        return because("attack.declare", "already_attacked", attacker)
    return cannot_hit(state, attacker, target)


def cannot_hit(state: State, attacker: Placed, target: Placed | None) -> Reason | None:
    """What bars the attack from landing on this target, even once it is chosen."""
    for force, truth in _on_attacker(state, Lasting.CAN_ONLY_ATTACK, attacker):
        if truth and in_force.aimed_at(state, force, target) is False:
            return because_of(force, "attack.target", "must_attack_another", attacker)
    for force, truth in _on_attacker(state, Lasting.MUST_ATTACK, attacker):
        lures = (card for card in defenders(state, attacker) if in_force.aimed_at(state, force, card))
        if truth and in_force.aimed_at(state, force, target) is False and any(lures):
            return because_of(force, "attack.target", "must_attack_another", attacker)
    if target is None:
        return _cannot_attack_directly(state, attacker)
    bans = in_force.between(state, Lasting.CANNOT_BE_ATTACKED, target, attacker) + [
        (force, truth and in_force.aimed_at(state, force, target))
        for force, truth in _on_attacker(state, Lasting.CANNOT_ATTACK, attacker)
        if force.modifier.against is not None
    ]
    ban = in_force.surely(bans)
    return because_of(ban, "attack.target", "cannot_be_attacked", attacker, other=target.id) if ban else None


def _cannot_attack_directly(state: State, attacker: Placed) -> Reason | None:
    if ban := in_force.surely(_on_attacker(state, Lasting.CANNOT_ATTACK_DIRECTLY, attacker)):
        return because_of(ban, "attack.target", "cannot_attack_directly", attacker)
    if in_force.on_card(state, Lasting.DIRECT_ATTACK, attacker):
        return None
    in_the_way = [
        card.id
        for card in defenders(state, attacker)
        if not in_force.on_card(state, Lasting.NO_BAR_TO_DIRECT_ATTACK, card)
    ]
    if not in_the_way:
        return None
    rule = "tag.attack" if state.duel.seating.is_tag else "attack.target"
    return because(rule, "monsters_in_the_way", attacker, cards=list(filter(is_listed, in_the_way)))


def choices(state: State, attacker: Placed) -> Choices:
    targets = [card for card in defenders(state, attacker) if not target_objection(state, attacker, card)]
    return Choices(targets, target_objection(state, attacker, None) is None)


def _lures(state: State, attacker: Placed, target: Placed | None) -> Covering:
    """What draws the attack to some other monster."""
    return [
        (force, both(truth, opposite(in_force.aimed_at(state, force, target))))
        for kind in (Lasting.CAN_ONLY_ATTACK, Lasting.MUST_ATTACK)
        for force, truth in _on_attacker(state, kind, attacker)
        if any(in_force.aimed_at(state, force, card) is not False for card in defenders(state, attacker))
    ]


def _is_counted(state: State, force: InForce) -> bool:
    times = force.modifier.amount
    return times is None or matching.value_of(times, in_force.behind(state, force)).exactly is not None


def declaration_doubts(state: State, attacker: Placed, target: Placed | None) -> list[Reason]:
    """What might bar the attack, but cannot be told."""
    covering = [
        (force, both(truth, in_force.aimed_at(state, force, target)))
        for force, truth in _on_attacker(state, Lasting.CANNOT_ATTACK, attacker)
    ]
    covering += _on_attacker(state, Lasting.CANNOT_DECLARE_ATTACK, attacker)
    covering += _lures(state, attacker, target)
    skips = in_force.binding(state, Lasting.SKIP, attacker.seat)
    covering += [(force, force.truth) for force in skips if Phase.BATTLE in force.modifier.phases]
    if attacker.position is not Position.ATTACK:
        covering += in_force.on_card(state, Lasting.ATTACK_IN_DEFENSE, attacker)
    if target is not None:
        covering += _bans_on_choosing(state, attacker, target)
        covering += in_force.between(state, Lasting.CANNOT_BE_ATTACKED, target, attacker)
    else:
        covering += _on_attacker(state, Lasting.CANNOT_ATTACK_DIRECTLY, attacker)
        covering += (
            in_force.on_card(state, Lasting.DIRECT_ATTACK, attacker) if defenders(state, attacker) else []
        )
    if attacker.attacks_declared:
        covering += [
            (force, truth if _is_counted(state, force) else None)
            for force, truth in in_force.between(state, Lasting.ATTACKS_PER_TURN, attacker, target)
        ]
        covering += in_force.between(state, Lasting.ATTACK_ALL, attacker, target)
    unsure = [because_of(force, "attack.declare", "may_apply") for force, truth in covering if truth is None]
    unsure += [doubt.reason for doubt in state.doubts if Topic.ATTACK in doubt.topics]
    return unsure + unread.reasons(state, Topic.ATTACK, about=(attacker, *defenders(state, attacker)))


def may_be_waived(state: State, attacker: Placed, objections: list[Reason]) -> bool:
    """Whether only general rules object, from which a clause that was not read may free the attacker."""
    if any(reason.values.get("why") not in _WAIVABLE for reason in objections):
        return False
    if any(Topic.ATTACK in doubt.topics for doubt in state.doubts):
        return True
    return any(
        team_of(it.source.seat) == team_of(attacker.seat) for it in unread.on_board(state, Topic.ATTACK)
    )


def attack_costs(state: State, attacker: Placed) -> list[Reason]:
    """What had to be paid for the declaration, and is taken as paid."""
    return [
        because_of(force, "attack.declare", "cost_assumed_paid", attacker)
        for force, _ in tolls(state, attacker)
    ]
