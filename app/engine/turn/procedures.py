"""Summons by a monster's own procedure or materials, and Pendulum Summons."""

from itertools import combinations

from msgspec.structs import replace

from app.cards.model import Tag
from app.effects.action import Action
from app.effects.effect import Part, Procedure
from app.effects.happening import Cause, Happening
from app.effects.lasting import Lasting
from app.effects.selection import Measure, Relation
from app.effects.terms import Position, SummonMethod, Zone
from app.effects.verb import Verb
from app.engine.actions import concessions, materials, options
from app.engine.activation.feasibility import Demands
from app.engine.continuous import in_force, restrictions, standing
from app.engine.duel.cards import has_tag, lives_in_extra_deck
from app.engine.duel.looks import fixed_number
from app.engine.duel.reasons import because_of
from app.engine.duel.records import InForce
from app.engine.duel.state import State
from app.engine.duel.truth import Truth, all_of, any_of, both
from app.engine.duel.zones import ROW, has_extra_zone, has_linked_zone, occupant
from app.engine.queries import conditions, groups, matching
from app.engine.queries.measures import measure_card
from app.engine.queries.standpoint import Standpoint
from app.engine.ruling import Verdict
from app.engine.seating import team_of
from app.engine.situation import Placed
from app.engine.turn.normal_summons import may_normal_summon
from app.engine.turn.summon_ways import (
    RULE,
    Way,
    has_room,
    judged_way,
    refused,
    shows_own_monsters,
    team_monsters,
    tried,
)


def _with_other_cards(cost: Action) -> Action:
    """A monster cannot pay for its summon with itself, unless the text names it."""
    if cost.cards is None or options.names_a_card(cost.cards):
        return replace(cost, alternatives=tuple(map(_with_other_cards, cost.alternatives)))
    return replace(cost, cards=replace(cost.cards, cards=replace(cost.cards.cards, other=True)))


def _has_its_zone(procedure: Procedure, stand: Standpoint) -> Truth:
    """Its conditions must hold, and where it names a zone, of one that is free."""
    wanted, state = procedure.to_zone, stand.state
    if wanted is None:
        return conditions.all_hold(procedure.conditions, stand)
    seat = stand.seat_of(procedure.side)

    def suits(column: int) -> Truth:
        there = replace(stand.card, zone=Zone.MONSTER, seat=seat, position=Position.ATTACK, column=column)
        seen = replace(stand, card=there, affected=there)
        return both(conditions.all_hold(procedure.conditions, seen), matching.fits(wanted, there, seen))

    columns = range(1, ROW + 1)
    return any_of(
        suits(it) for it in columns if procedure.costs or not occupant(state, seat, Zone.MONSTER, it)
    )


def _may_pay(used: list[Placed], costs: list[Action], stand: Standpoint) -> bool:
    """Whether each monster that is said to have been given up is one that the cost can take."""
    parts = [each for cost in costs for each in (cost, *cost.alternatives)]
    pools = [options.choices_for(it, it.cards, stand, as_cost=True) for it in parts if it.cards]
    swept = (
        options.choices_for(it, it.cards, stand, as_cost=True) for it in costs if it.cards and it.cards.every
    )
    needed, given = (
        {it.id for pool in swept for it in pool.sure if it.zone is Zone.MONSTER},
        {it.id for it in used},
    )
    return not pools or needed <= given <= {card.id for pool in pools for card in pool.listed}


def by_procedure(state: State, card: Placed, procedure: Procedure, used: list[Placed] | None) -> Way:
    stand, method = in_force.standpoint(state, card), procedure.method
    if method.broadly is SummonMethod.NORMAL and not may_normal_summon(state, card):
        return refused(card, method, RULE, "normal_summon_spent")
    costs = [_with_other_cards(cost) for cost in procedure.costs]
    arrival = [] if procedure.materials else [Action(verb=Verb.PLACE, to=Zone.MONSTER, side=procedure.side)]
    checks = tried(state, card, Demands(costs, actions=arrival))
    if checks and checks[-1].finding.truth is False:
        if ban := checks[-1].finding.ban:
            return Way(method, Verdict.NO, [because_of(ban, "act.prohibited", "cost_banned", card)])
        if checks[-1].part is Part.RESOLUTION:
            return refused(card, method, RULE, "no_free_zone")
    truth = all_of(check.finding.truth for check in checks)
    if used and not procedure.materials and not _may_pay(used, costs, stand):
        truth = False
    truth = both(truth, _has_its_zone(procedure, stand))
    if procedure.materials:
        pool = [each for each in used or team_monsters(state, card) if each.position is not Position.SET]
        pool = [each for each in pool if not restrictions.barred_as_material(state, each, card, method)]
        pool = [each for each in pool if not (each.token and method is SummonMethod.XYZ)]
        at_hand = materials.among(pool, card, method, procedure.materials, stand, every_one=bool(used))
        is_whole = shows_own_monsters(state, card) or _has_a_misfit(used or [], procedure, card, stand)
        truth = both(truth, None if at_hand is False and not is_whole else at_hand)
        truth = both(truth, len(pool) >= len(used or ()))
    if procedure.materials and _takes_an_opponents(used or [], card, stand, method):
        truth = False
    if procedure.times and _times_used(state, card, procedure) >= procedure.times:
        truth = False
    if truth is not False and (bans := _bans_on_fusion_material(procedure, used, stand)):
        return Way(method, Verdict.DEPENDS, [because_of(it, RULE, "may_apply") for it in bans], procedure)
    return replace(judged_way(card, method, truth, "procedure", procedure.span), procedure=procedure)


def _bans_on_fusion_material(
    procedure: Procedure, used: list[Placed] | None, stand: Standpoint
) -> list[InForce]:
    """What a Fusion Monster's own procedure takes is Fusion Material, though it is no Fusion Summon.

    The reading of a ban does not show which of the two it speaks of.
    """
    state, card = stand.state, stand.card
    if not (card.zone is Zone.EXTRA and has_tag(card, Tag.FUSION)):
        return []
    pools = (options.choices_for(it, it.cards, stand, as_cost=True) for it in procedure.costs if it.cards)
    return [
        force
        for each in used or [it for pool in pools for it in pool.listed]
        for force, _ in restrictions.bans_as_material(state, each, card, SummonMethod.FUSION)
    ]


def _takes_an_opponents(used: list[Placed], card: Placed, stand: Standpoint, method: SummonMethod) -> bool:
    """Materials come from one's own side, unless an effect allows more."""
    theirs = [each for each in used if team_of(each.seat) != team_of(card.seat)]
    forces = concessions.granted(stand.state, card, method, used).forces if theirs else []
    counts = (force.modifier.chosen.most if force.modifier.chosen else None for force in forces)
    return len(theirs) > sum(count or len(theirs) for count in counts)


def _has_a_misfit(used: list[Placed], procedure: Procedure, card: Placed, stand: Standpoint) -> bool:
    """No unlisted monster makes up for a material that fits none of the requirements."""
    return not concessions.granted(stand.state, card, procedure.method, used).forces and any(
        all(
            matching.fits(it.cards, each, stand, anywhere=True, peek=True) is False
            for it in procedure.materials
        )
        for each in used
    )


def _times_used(state: State, card: Placed, procedure: Procedure) -> int:
    """How often this duelist has summoned a copy of it by that text this turn."""
    fewest = sum(each.least for each in procedure.materials)
    return sum(
        it.turn == state.clock.turn and it.method is procedure.method and it.cause is Cause.RULE
        for it in state.history
        if it.card and it.card.known is card.known and it.seat == card.seat
        if Happening.SUMMONED in it.happenings and (not fewest or len(it.card.made_of or ()) == fewest)
    )


def _has_pendulum_summoned(state: State, card: Placed) -> bool:
    return any(
        it.method is SummonMethod.PENDULUM and it.seat == card.seat and it.turn == state.clock.turn
        for it in state.history
        if Happening.SUMMONED in it.happenings
    )


def is_overpaid(procedure: Procedure, used: list[Placed], stand: Standpoint) -> bool:
    """No more may be given up than it takes to reach "that total or more"."""
    totals = [it.cards for it in procedure.costs if it.cards and it.cards.total]
    if len(procedure.costs) != 1 or not totals or len(used) < 2:
        return False
    fewer = combinations(used, len(used) - 1)
    is_open_ended = totals[0].total is not None and totals[0].total.relation is Relation.AT_LEAST
    return is_open_ended and any(
        len(it) >= totals[0].least and groups.go_together(it, totals[0], stand) for it in fewer
    )


def _level_to_fit(card: Placed) -> int | None:
    """ "If you can Pendulum Summon Level 7" stands in for a Level, without giving the card one."""
    eased = (it.modifier for it in standing.printed_on(card, Lasting.EASES_SUMMON))
    levels = (
        fixed_number(it.traits, Measure.LEVEL)
        for it in eased
        if it.traits and any(SummonMethod.PENDULUM in deed.methods for deed in it.deeds)
    )
    return next(levels, None)


def _lies_face_up(state: State, card: Placed) -> bool:
    """One that was summoned, and has not been returned to the Extra Deck since, which is face-down."""
    moves = (it for it in state.history if it.card and it.card.id == card.id and it.life == card.life)
    if any(Happening.RETURNED_TO_DECK in it.happenings for it in moves):
        return False
    return card.position is Position.FACE_UP and bool(card.proper or (card.summoned and card.proper is None))


def _may_come_back(state: State, card: Placed) -> bool:
    """A Fusion, Synchro or Xyz Pendulum Monster, face-up in the Extra Deck after a proper summon."""
    if card.known is None or not _lies_face_up(state, card):
        return False
    reading = card.known.reading
    is_barred = reading.cannot_special_summon or any(
        it.kind is Lasting.SUMMONED_ONLY_BY for it in reading.permissions
    )
    has_level = not has_tag(card, Tag.XYZ) and card.known.card.level is not None
    return has_tag(card, Tag.PENDULUM) and not is_barred and (has_level or _level_to_fit(card) is not None)


def _may_be_pendulum_summoned(state: State, card: Placed) -> bool:
    known = card.known
    if has_tag(card, Tag.RITUAL):
        return False
    if card.zone is Zone.EXTRA and lives_in_extra_deck(card):
        return _may_come_back(state, card)
    if known is None:
        return card.traits.level is not None
    routes = [each for each in known.reading.permissions if each.kind is Lasting.SUMMONED_ONLY_BY]
    if any(SummonMethod.PENDULUM in deed.methods for each in routes for deed in each.deeds):
        return True
    needs_its_own_way = card.zone is Zone.HAND and (known.reading.must_be_summoned_properly or routes)
    return known.card.level is not None and not (known.reading.cannot_special_summon or needs_its_own_way)


def by_pendulum_summon(state: State, card: Placed, joins_one: bool) -> Way | None:
    """One a turn. With `joins_one`, it is a further monster of the one just made."""
    scales = [each for each in state.in_zone(Zone.PENDULUM) if team_of(each.seat) == team_of(card.seat)]
    could_be = len(scales) > 1 and _may_be_pendulum_summoned(state, card)
    has_another = joins_one or in_force.any_stands(state, Lasting.EXTRA_PENDULUM_SUMMON)
    if (could_be or card.known is None) and not has_another and _has_pendulum_summoned(state, card):
        return refused(card, SummonMethod.PENDULUM, RULE, "pendulum_summon_spent")
    if not could_be:
        return None
    stand = in_force.standpoint(state, card)
    own = [measure_card(Measure.SCALE, each, stand).exactly for each in scales if each.seat == card.seat]
    if len(own) < 2:
        return refused(card, SummonMethod.PENDULUM, "tag.own-extra", "own_scales")
    if card.zone is Zone.HAND and not has_room(state, card, []):
        return refused(card, SummonMethod.PENDULUM, RULE, "no_free_zone")
    room: Truth = True
    if lives_in_extra_deck(card) and not has_extra_zone(state, card.seat):
        room = has_linked_zone(state, card.seat, state.in_zone(Zone.MONSTER))
    if room is False:
        return refused(card, SummonMethod.PENDULUM, RULE, "no_free_zone")
    values = [scale for scale in own if scale is not None]
    level = _level_to_fit(card) or measure_card(Measure.LEVEL, card, stand).exactly
    between = None if len(values) < 2 or level is None else min(values) < level < max(values)
    return judged_way(card, SummonMethod.PENDULUM, both(between, room), "scales")
