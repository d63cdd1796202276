"""Summoning without a chain: Normal, Tribute and Flip Summons, procedures, and Pendulum Summons."""

from collections.abc import Iterator

from msgspec.structs import replace

from app.cards.model import Tag
from app.effects.action import Modifier
from app.effects.condition import Exists
from app.effects.effect import Part, Procedure, Topic
from app.effects.happening import Happening
from app.effects.lasting import Lasting
from app.effects.selection import Mark, Ref
from app.effects.terms import MAIN_PHASES, Party, Position, SummonMethod, Zone
from app.effects.verb import Verb
from app.engine.actions import concessions, materials, summoning
from app.engine.continuous import in_force, restrictions, unread
from app.engine.duel.cards import has_tag, is_face_up
from app.engine.duel.reasons import because, because_of, caveat, distinct
from app.engine.duel.records import Covering
from app.engine.duel.state import State
from app.engine.duel.zones import free_zones
from app.engine.queries import conditions
from app.engine.ruling import RANKS, Reason, Verdict
from app.engine.seating import team_of
from app.engine.situation import Placed
from app.engine.turn import tolls
from app.engine.turn.normal_summons import by_normal_summon, may_normal_summon
from app.engine.turn.procedures import by_pendulum_summon, by_procedure
from app.engine.turn.summon_ways import (
    RULE,
    Way,
    judged_way,
    refused,
    shows_own_monsters,
    team_monsters,
)


def _flip(card: Placed) -> Way:
    fresh = (
        card.summoned_this_turn or card.set_this_turn or card.turned_this_turn or card.attacks_declared > 0
    )
    return judged_way(card, SummonMethod.FLIP, not fresh, "flip")


def _of_an_unnamed_monster(
    state: State, card: Placed, method: SummonMethod | None, used: list[Placed] | None
) -> Way:
    """Its materials are not known, but a card that cannot be material at all will not do."""
    method = method if method and method.broadly is SummonMethod.SPECIAL else SummonMethod.SPECIAL
    is_barred = any(restrictions.barred_as_material(state, each, card, method) for each in used or ())
    pool = team_monsters(state, card)
    if not used and len(pool) > 1 and shows_own_monsters(state, card):
        is_barred = not materials.could_make_any(pool, method, in_force.standpoint(state, card))
    return judged_way(card, method, False if is_barred else None, "procedure")


def _is_free(procedure: Procedure) -> bool:
    return not (procedure.costs or procedure.materials)


def _follows_a_pendulum_summon(state: State, method: SummonMethod | None) -> bool:
    """The monsters of one Pendulum Summon are told of one after another."""
    summons = (it for it in reversed(state.history) if Happening.SUMMONED in it.happenings)
    last = next(summons, None) if method else None
    is_just_before = last is not None and last.event is not None and last.event + 1 == state.event
    return is_just_before and last is not None and last.method is SummonMethod.PENDULUM


def _ways(
    state: State, card: Placed, method: SummonMethod | None, used: list[Placed] | None
) -> Iterator[Way]:
    if card.zone is Zone.MONSTER and card.position is Position.SET:
        yield _flip(card)
    if card.zone is Zone.MONSTER and is_face_up(card) and has_tag(card, Tag.GEMINI):
        again = judged_way(card, SummonMethod.NORMAL, True, "no_tributes")
        spent = refused(card, SummonMethod.NORMAL, RULE, "normal_summon_spent")
        yield again if may_normal_summon(state, card) else spent
    if card.zone is Zone.HAND:
        way = by_normal_summon(state, card, used)
        is_as_told = card.known is None and method is SummonMethod.TRIBUTE
        yield replace(way, method=SummonMethod.TRIBUTE) if is_as_told else way
    joins_one = _follows_a_pendulum_summon(state, method)
    pendulum = by_pendulum_summon(state, card, joins_one) if card.zone in (Zone.HAND, Zone.EXTRA) else None
    if pendulum:
        yield pendulum
    if card.known is None:
        if not (pendulum and method is SummonMethod.PENDULUM):
            yield _of_an_unnamed_monster(state, card, method, used)
        return
    reading = card.known.reading
    for procedure in reading.procedures:
        by_effect_only = procedure.method in (SummonMethod.FUSION, SummonMethod.RITUAL)
        is_passed_by = used and _is_free(procedure) and not all(map(_is_free, reading.procedures))
        if card.zone in procedure.zones and not (by_effect_only or is_passed_by):
            yield by_procedure(state, card, procedure, used)
    clauses = (*reading.unread, *(clause for effect in reading.effects for clause in effect.unread))
    for clause in clauses:
        about_summons = clause.part is Part.CONTINUOUS and Topic.OWN_SUMMON in clause.topics
        if (clause.part is Part.PROCEDURE or about_summons) and card.zone in (Zone.HAND, Zone.EXTRA):
            doubt = because("reader.unread", "", card, clause.span, part=clause.part)
            yield from (
                Way(method, Verdict.DEPENDS, [doubt])
                for method in (SummonMethod.SPECIAL, SummonMethod.NORMAL)
            )


def _moment_objection(state: State, card: Placed) -> Reason | None:
    clock = state.clock
    if state.winner:
        return because("act.condition", "duel_over", card)
    if clock.player != card.seat:
        partners = team_of(clock.player) == team_of(card.seat)
        rule = (
            "act.open-state"
            if not partners
            else "tag.own-extra"
            if card.zone is Zone.EXTRA
            else "tag.own-cards"
        )
        return because(rule, "summon_not_your_turn", card)
    if clock.phase not in MAIN_PHASES or state.chain or state.answering or state.attempt:
        return because("act.open-state", "summon_not_now", card)
    return None


def _unsure_bans_on_materials(state: State, card: Placed, way: Way) -> Covering:
    """What may keep one of the duelist's monsters from being used for it."""
    is_tribute = way.method is SummonMethod.TRIBUTE
    uses_some = is_tribute or (way.procedure is not None and bool(way.procedure.materials))
    if not uses_some or not in_force.any_stands(state, Lasting.CANNOT_BE_MATERIAL, Lasting.CANNOT):
        return []
    bans: Covering = []
    for each in team_monsters(state, card):
        bans += restrictions.bans_as_material(state, each, card, way.method)
        bans += restrictions.on_doing(state, card.seat, Verb.TRIBUTE, each, way.method) if is_tribute else []
    return [(force, truth) for force, truth in bans if truth is None]


def _unread_on_materials(state: State, card: Placed, way: Way) -> list[Reason]:
    """What may change, or forbid, the use of one of the duelist's monsters for it."""
    procedure = way.procedure
    if procedure is None or _is_free(procedure):
        return []
    blind = unread.on_board(state, Topic.MATERIAL) if procedure.materials else []
    if card.zone is Zone.EXTRA:
        blind += [it for it in unread.on_board(state, Topic.SUMMON) if it.cards == frozenset({it.source.id})]
    return [it.reason for it in blind if team_of(it.source.seat) == team_of(card.seat)]


def _unread_on_costs(state: State, card: Placed, way: Way) -> list[Reason]:
    """A card that speaks of this one, and of moving cards, may offer another way to pay."""
    blind = unread.on_board(state, Topic.MOVEMENT) if way.procedure and way.procedure.costs else []
    own = (it for it in blind if it.source.seat == card.seat and it.topics == {Topic.MOVEMENT})
    return [it.reason for it in own if summoning.names_its_summoner(it.source, card)]


def _oath_broken(state: State, card: Placed) -> Modifier | None:
    """What its text forbids "the turn you Special Summon this card" must not have been done already."""
    effects = card.known.reading.effects if card.known else ()
    bans = (it for effect in effects for it in effect.modifiers if it.kind is Lasting.CANNOT)
    stand = in_force.standpoint(state, card)
    done = [
        it for it in state.history if it.turn == state.clock.turn and (it.by_seat or it.seat) == card.seat
    ]
    for ban in filter(_is_for_the_turn_it_comes, bans):
        if any(restrictions.was_deed(deed, each, stand) for each in done for deed in ban.deeds):
            return ban
    return None


def _is_for_the_turn_it_comes(ban: Modifier) -> bool:
    needs = [each.cards for each in ban.conditions if isinstance(each, Exists)]
    is_of_its_arrival = any(it.ref is Ref.THIS and Mark.SUMMONED_THIS_TURN in it.marks for it in needs)
    return (
        is_of_its_arrival
        and ban.party is Party.YOU
        and all(it.verb is not Verb.SPECIAL_SUMMON for it in ban.deeds)
    )


def _as_the_board_allows(state: State, card: Placed, way: Way, is_set: bool) -> Way:
    """Bans, the card's own conditions, and what the engine cannot apply."""
    if way.verdict is Verdict.NO:
        unmet = any(str(reason.values.get("why")).endswith("unmet") for reason in way.reasons)
        in_doubt = concessions.in_doubt(state, card, way.method) if unmet else []
        eased = [because_of(force, RULE, "may_apply") for force in in_doubt]
        eased += (*unread.easing_summons(state), *_unread_on_materials(state, card, way)) if unmet else ()
        eased += _unread_on_costs(state, card, way) if unmet else ()
        return Way(way.method, Verdict.DEPENDS, eased) if eased else way
    locks = in_force.on_card(state, Lasting.POSITION_LOCKED, card) if way.method is SummonMethod.FLIP else []
    if lock := in_force.surely(locks):
        return Way(way.method, Verdict.NO, [because_of(lock, "act.prohibited", "position_locked", card)])
    if is_set and way.method.broadly is SummonMethod.NORMAL:  # A Normal Set is no Summon.
        found = restrictions.on_doing(state, card.seat, Verb.SET, card)
    else:
        verb = restrictions.SUMMON_VERBS[way.method.broadly]
        found = restrictions.on_doing(state, card.seat, verb, card, way.method)
    found += locks
    side = in_force.standpoint(state, card).seat_of(way.procedure.side if way.procedure else Party.YOU)
    ban = in_force.surely(found) or restrictions.one_too_many(state, side, card)
    if ban := ban or tolls.unpayable_for_play(state, card):
        return Way(way.method, Verdict.NO, [because_of(ban, "act.prohibited", "summon_banned", card)])
    if way.procedure and (oath := _oath_broken(state, card)):
        return Way(way.method, Verdict.NO, [because("act.prohibited", "oath_broken", card, oath.span)])
    for condition in (
        card.known.reading.summon_conditions if card.known and card.zone is not Zone.MONSTER else ()
    ):
        if conditions.holds(condition, in_force.standpoint(state, card)) is False:
            return judged_way(card, way.method, False, "procedure", condition.span)
    if doubts := unread.restricting(state, Topic.SUMMON, card) or _unread_on_materials(state, card, way):
        return Way(way.method, Verdict.DEPENDS, doubts)
    found += _unsure_bans_on_materials(state, card, way)
    assumed = [because_of(force, "act.prohibited", "ban_assumed_off", card) for force, _ in found]
    assumed += [
        because_of(it, "summon.zones", "unblocked_assumed", card) for it in restrictions.blocked_zones(state)
    ]
    return replace(way, reasons=[*way.reasons, *assumed])


def _tag_remarks(state: State, card: Placed, way: Way) -> list[Reason]:
    """Which of the Tag rules bear on this summon."""
    partner_has = {
        each.zone
        for each in state.cards.values()
        if each.seat != card.seat and team_of(each.seat) == team_of(card.seat)
    }
    remarks = []
    if way.method is SummonMethod.PENDULUM or card.zone is Zone.EXTRA:
        remarks.append(because("tag.own-extra", "", card))
    if Zone.GRAVEYARD in partner_has and way.method is SummonMethod.SPECIAL:
        remarks.append(because("tag.shared-gy", "", card))
    if Zone.MONSTER in partner_has and way.method not in (SummonMethod.NORMAL, SummonMethod.PENDULUM):
        by_own_text = way.method is SummonMethod.SPECIAL
        remarks.append(
            because("tag.you-team", "counts_partner", card)
            if by_own_text
            else because("tag.shared-material", "", card)
        )
    if any(free_zones(state, seat, Zone.MONSTER) <= 0 for seat in state.duel.seating.team(card.seat)):
        remarks += [because("tag.zones", "own_zones", card), caveat("tag-zones")]
    return remarks


def judge_summon(
    state: State,
    card: Placed,
    method: SummonMethod | None = None,
    used: list[Placed] | None = None,
    *,
    is_set: bool = False,
) -> Way:
    """The best way to summon it now, of that method if one is given. `used` are its Tributes or materials."""
    fallback = method or SummonMethod.NORMAL
    if objection := _moment_objection(state, card):
        return Way(fallback, Verdict.NO, [objection])
    ways = [
        _as_the_board_allows(state, card, way, is_set)
        for way in _ways(state, card, method, used)
        if method is None or way.method.broadly is method.broadly
    ]
    if not ways and method and (eased := unread.easing_summons(state)):
        return Way(method, Verdict.DEPENDS, eased)
    if not ways:
        return refused(card, fallback, RULE, "no_way")
    best = min(ways, key=lambda way: RANKS[way.verdict])
    reasons = [reason for way in ways if way.verdict is best.verdict for reason in way.reasons]
    if state.duel.seating.is_tag:
        reasons += [
            remark for way in ways if way.verdict is best.verdict for remark in _tag_remarks(state, card, way)
        ]
    return replace(best, reasons=distinct(reasons))
