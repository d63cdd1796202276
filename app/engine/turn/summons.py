"""Summoning without a chain: Normal, Tribute and Flip Summons, procedures, and Pendulum Summons."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from app.cards.model import Tag
from app.effects.action import Action
from app.effects.effect import Effect, EffectKind, Part, Procedure, Topic
from app.effects.happening import Cause, Happening
from app.effects.lasting import Lasting
from app.effects.selection import Measure
from app.effects.span import Span
from app.effects.terms import MAIN_PHASES, Party, Position, SummonMethod, Zone
from app.effects.verb import Verb
from app.engine.actions import concessions, materials, options
from app.engine.activation import feasibility
from app.engine.activation.feasibility import Check, Demands
from app.engine.continuous import in_force, restrictions, standing, unread
from app.engine.duel.cards import has_tag, is_face_up
from app.engine.duel.reasons import because, because_of, caveat, distinct
from app.engine.duel.records import InForce, Link, Occurrence
from app.engine.duel.state import State
from app.engine.duel.truth import Truth, all_of, any_of, both
from app.engine.duel.zones import ROW, free_zones, occupant
from app.engine.queries import conditions, matching
from app.engine.queries.measures import measure_card
from app.engine.queries.standpoint import Standpoint
from app.engine.ruling import RANKS, Reason, Verdict
from app.engine.seating import team_of
from app.engine.situation import Placed

_RULE = "summon.procedure"
_ANY_TRIBUTE = Action(verb=Verb.TRIBUTE, cards=materials.OWN_MONSTERS)
_SUMMONING = Effect(label="", kind=EffectKind.OTHER, span=Span(0, 0))
_ONE_TRIBUTE_LEVEL, _TWO_TRIBUTES_LEVEL = 5, 7


class Way(Struct, frozen=True):
    """One way of summoning a card, judged."""

    method: SummonMethod
    verdict: Verdict
    reasons: list[Reason]
    procedure: Procedure | None = None


def _way(card: Placed, method: SummonMethod, truth: Truth, why: str, span: Span | None = None) -> Way:
    suffix = "met" if truth else "unmet" if truth is False else "assumed"
    reason = because(_RULE, f"{why}_{suffix}", card, span, method=method)
    return Way(method, Verdict.NO if truth is False else Verdict.YES, [reason])


def _refused(card: Placed, method: SummonMethod, rule: str, why: str) -> Way:
    return Way(method, Verdict.NO, [because(rule, why, card)])


def _team_monsters(state: State, card: Placed) -> list[Placed]:
    return state.monsters_of(team_of(card.seat))


def _shows_own_monsters(state: State, card: Placed) -> bool:
    return state.shows_all((Zone.MONSTER,), state.duel.seating.team(card.seat))


def _has_room(state: State, card: Placed, leaving: list[Placed]) -> bool:
    return free_zones(state, card.seat, Zone.MONSTER) > 0 or any(each.seat == card.seat for each in leaving)


def _is_granted_for(state: State, force: InForce, card: Placed) -> bool:
    wanted = force.modifier.cards
    stand = in_force.behind(state, force)
    methods = frozenset().union(*(deed.methods for deed in force.modifier.deeds))
    if (
        methods == {SummonMethod.TRIBUTE}
        and measure_card(Measure.LEVEL, card, stand).high < _ONE_TRIBUTE_LEVEL
    ):
        return False
    return wanted is None or (
        matching.fits(replace(wanted, positions=frozenset()), card, stand, anywhere=True) is not False
    )


def _may_normal_summon(state: State, card: Placed) -> bool:
    """One a turn, and one more if an effect grants it for such a monster. Either may come first."""
    made = state.normal_summons.count(card.seat)
    earlier = [
        it
        for it in (state.history if made else ())
        if it.turn == state.clock.turn and it.seat == card.seat and it.cause is not Cause.EFFECT
        if Happening.SUMMONED in it.happenings and it.method and it.method.broadly is SummonMethod.NORMAL
    ]
    granted = [
        (bool(force.modifier.deeds), force.modifier.amount.value if force.modifier.amount else 1)
        for force in in_force.binding(state, Lasting.EXTRA_NORMAL_SUMMON, card.seat)
        if _is_granted_for(state, force, card)
        or any(_is_granted_for(state, force, it.card) for it in earlier if it.card and _came_under(it, force))
    ]
    # "In addition to" is gained once. It adds to an effect that raises the number of Normal Summons itself.
    return made <= sum(dict(sorted(granted)).values())


def _came_under(summon: Occurrence, force: InForce) -> bool:
    """Only where the events show that the effect was there to be used."""
    return summon.beat > max(force.began, 0)


def _tributes_spared(state: State, card: Placed) -> int:
    return sum(
        force.modifier.amount.value
        for force in in_force.binding(state, Lasting.FEWER_TRIBUTES, card.seat)
        if force.modifier.amount and force.modifier.cards
        if matching.fits(force.modifier.cards, card, in_force.behind(state, force), anywhere=True)
    )


def _worth_as_tribute(state: State, tribute: Placed, card: Placed) -> int:
    banned = in_force.surely(
        restrictions.on_doing(state, card.seat, Verb.TRIBUTE, tribute, SummonMethod.TRIBUTE)
    )
    if banned or restrictions.barred_as_material(state, tribute, card, SummonMethod.TRIBUTE):
        return 0
    doubles = in_force.between(state, Lasting.COUNTS_AS_TRIBUTES, tribute, card)
    return max((force.modifier.amount.value for force, _ in doubles if force.modifier.amount), default=1)


def _ban_on_tributing(state: State, card: Placed) -> InForce | None:
    return _tried(state, card, Demands([_ANY_TRIBUTE]))[-1].finding.ban


def _tried(state: State, card: Placed, demands: Demands) -> list[Check]:
    link = Link.unchained(card, card, _SUMMONING, card.seat)
    return feasibility.try_out(demands, link, in_force.standpoint(state, card))


def _normal(state: State, card: Placed, used: list[Placed] | None) -> Way:
    method, known = SummonMethod.NORMAL, card.known
    if known and (known.reading.cannot_normal_summon or Tag.RITUAL in known.card.tags):
        return _refused(card, method, _RULE, "cannot_be_normal_summoned")
    if not _may_normal_summon(state, card):
        return _refused(card, method, _RULE, "normal_summon_spent")
    level = measure_card(Measure.LEVEL, card, in_force.standpoint(state, card)).listed
    if level is None:
        is_barred = any(not _worth_as_tribute(state, each, card) for each in used or ())
        return _way(card, method, False if is_barred else None, "tributes")
    needed = (level >= _ONE_TRIBUTE_LEVEL) + (level >= _TWO_TRIBUTES_LEVEL)
    needed = max(0, needed - _tributes_spared(state, card)) if needed else 0
    pool = _team_monsters(state, card) if used is None else used
    if used is None and needed:
        pool = [*pool, *concessions.further_tributes(state, card, pool)]
    worths = [(each, _worth_as_tribute(state, each, card)) for each in pool] if needed else []
    if not _has_room(state, card, [each for each, worth in worths if worth]):
        return _refused(card, method, _RULE, "no_free_zone")
    if not needed:
        return _way(card, method, True, "no_tributes")
    # Tributes that have already left the field may have counted double while they stood there.
    gone = sum(bool(standing.printed_on(each, Lasting.COUNTS_AS_TRIBUTES)) for each in used or ())
    enough = sum(worth for _, worth in worths) + gone >= needed
    if not enough and (ban := _ban_on_tributing(state, card)):
        return Way(SummonMethod.TRIBUTE, Verdict.NO, [because_of(ban, "act.prohibited", "cost_banned", card)])
    return _way(
        card,
        SummonMethod.TRIBUTE,
        enough or (False if _shows_own_monsters(state, card) else None),
        "tributes",
    )


def _flip(card: Placed) -> Way:
    fresh = (
        card.summoned_this_turn or card.set_this_turn or card.turned_this_turn or card.attacks_declared > 0
    )
    return _way(card, SummonMethod.FLIP, not fresh, "flip")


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
    return not pools or {card.id for card in used} <= {card.id for pool in pools for card in pool.listed}


def _by_procedure(state: State, card: Placed, procedure: Procedure, used: list[Placed] | None) -> Way:
    stand, method = in_force.standpoint(state, card), procedure.method
    if method.broadly is SummonMethod.NORMAL and not _may_normal_summon(state, card):
        return _refused(card, method, _RULE, "normal_summon_spent")
    costs = [_with_other_cards(cost) for cost in procedure.costs]
    arrival = [] if procedure.materials else [Action(verb=Verb.PLACE, to=Zone.MONSTER, side=procedure.side)]
    checks = _tried(state, card, Demands(costs, actions=arrival))
    if checks and checks[-1].finding.truth is False:
        if ban := checks[-1].finding.ban:
            return Way(method, Verdict.NO, [because_of(ban, "act.prohibited", "cost_banned", card)])
        if checks[-1].part is Part.RESOLUTION:
            return _refused(card, method, _RULE, "no_free_zone")
    truth = all_of(check.finding.truth for check in checks)
    if used and not procedure.materials and not _may_pay(used, costs, stand):
        truth = False
    truth = both(truth, _has_its_zone(procedure, stand))
    if procedure.materials:
        pool = [each for each in used or _team_monsters(state, card) if each.position is not Position.SET]
        pool = [each for each in pool if not restrictions.barred_as_material(state, each, card, method)]
        at_hand = materials.among(pool, card, method, procedure.materials, stand, every_one=bool(used))
        is_whole = _shows_own_monsters(state, card) or _has_a_misfit(used or [], procedure, card, stand)
        truth = both(truth, None if at_hand is False and not is_whole else at_hand)
    if procedure.times and _times_used(state, card) >= procedure.times:
        truth = False
    return replace(_way(card, method, truth, "procedure", procedure.span), procedure=procedure)


def _has_a_misfit(used: list[Placed], procedure: Procedure, card: Placed, stand: Standpoint) -> bool:
    """No unlisted monster makes up for a material that fits none of the requirements."""
    return not concessions.granted(stand.state, card, procedure.method, used).forces and any(
        all(
            matching.fits(it.cards, each, stand, anywhere=True, peek=True) is False
            for it in procedure.materials
        )
        for each in used
    )


def _times_used(state: State, card: Placed) -> int:
    """How often this duelist has Special Summoned a copy of it by its own text this turn."""
    own = (it for it in state.history if it.card and it.card.known is card.known and it.seat == card.seat)
    by_its_text = (it for it in own if it.method is SummonMethod.SPECIAL and it.cause is Cause.RULE)
    return sum(it.turn == state.clock.turn for it in by_its_text)


def _pendulum(state: State, card: Placed) -> Way | None:
    known = card.known
    scales = [each for each in state.in_zone(Zone.PENDULUM) if team_of(each.seat) == team_of(card.seat)]
    if known is None or known.card.level is None or len(scales) < 2 or known.reading.cannot_special_summon:
        return None
    if card.zone is Zone.HAND and known.reading.must_be_summoned_properly:
        return None
    if Tag.RITUAL in known.card.tags or (card.zone is Zone.EXTRA and known.card.lives_in_extra_deck):
        return None
    stand = in_force.standpoint(state, card)
    own = [measure_card(Measure.SCALE, each, stand).exactly for each in scales if each.seat == card.seat]
    if len(own) < 2:
        return _refused(card, SummonMethod.PENDULUM, "tag.own-extra", "own_scales")
    if card.zone is Zone.HAND and not _has_room(state, card, []):
        return _refused(card, SummonMethod.PENDULUM, _RULE, "no_free_zone")
    values = [scale for scale in own if scale is not None]
    level = measure_card(Measure.LEVEL, card, stand).exactly
    between = None if len(values) < 2 or level is None else min(values) < level < max(values)
    return _way(card, SummonMethod.PENDULUM, between, "scales")


def _of_an_unnamed_monster(
    state: State, card: Placed, method: SummonMethod | None, used: list[Placed] | None
) -> Way:
    """Its materials are not known, but a card that cannot be material at all will not do."""
    method = method if method and method.broadly is SummonMethod.SPECIAL else SummonMethod.SPECIAL
    is_barred = any(restrictions.barred_as_material(state, each, card, method) for each in used or ())
    return _way(card, method, False if is_barred else None, "procedure")


def _is_free(procedure: Procedure) -> bool:
    return not (procedure.costs or procedure.materials)


def _ways(
    state: State, card: Placed, method: SummonMethod | None, used: list[Placed] | None
) -> Iterator[Way]:
    if card.zone is Zone.MONSTER and card.position is Position.SET:
        yield _flip(card)
    if card.zone is Zone.MONSTER and is_face_up(card) and has_tag(card, Tag.GEMINI):
        again = _way(card, SummonMethod.NORMAL, True, "no_tributes")
        spent = _refused(card, SummonMethod.NORMAL, _RULE, "normal_summon_spent")
        yield again if _may_normal_summon(state, card) else spent
    if card.zone is Zone.HAND:
        way = _normal(state, card, used)
        is_as_told = card.known is None and method is SummonMethod.TRIBUTE
        yield replace(way, method=SummonMethod.TRIBUTE) if is_as_told else way
    if card.zone in (Zone.HAND, Zone.EXTRA) and (pendulum := _pendulum(state, card)):
        yield pendulum
    if card.known is None:
        yield _of_an_unnamed_monster(state, card, method, used)
        return
    reading = card.known.reading
    for procedure in reading.procedures:
        by_effect_only = procedure.method in (SummonMethod.FUSION, SummonMethod.RITUAL)
        is_passed_by = used and _is_free(procedure) and not all(map(_is_free, reading.procedures))
        if card.zone in procedure.zones and not (by_effect_only or is_passed_by):
            yield _by_procedure(state, card, procedure, used)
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


def _as_the_board_allows(state: State, card: Placed, way: Way) -> Way:
    """Bans, the card's own conditions, and what the engine cannot apply."""
    if way.verdict is Verdict.NO:
        unmet = any(str(reason.values.get("why")).endswith("unmet") for reason in way.reasons)
        in_doubt = concessions.in_doubt(state, card, way.method) if unmet else []
        eased = [because_of(force, _RULE, "may_apply") for force in in_doubt]
        eased += unread.easing_summons(state) if unmet else []
        return Way(way.method, Verdict.DEPENDS, eased) if eased else way
    found = restrictions.on_doing(
        state, card.seat, restrictions.SUMMON_VERBS[way.method.broadly], card, way.method
    )
    side = in_force.standpoint(state, card).seat_of(way.procedure.side if way.procedure else Party.YOU)
    if ban := in_force.surely(found) or restrictions.one_too_many(state, side, card):
        return Way(way.method, Verdict.NO, [because_of(ban, "act.prohibited", "summon_banned", card)])
    for condition in (
        card.known.reading.summon_conditions if card.known and card.zone is not Zone.MONSTER else ()
    ):
        if conditions.holds(condition, in_force.standpoint(state, card)) is False:
            return _way(card, way.method, False, "procedure", condition.span)
    if doubts := unread.restricting(state, Topic.SUMMON, card):
        return Way(way.method, Verdict.DEPENDS, doubts)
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
    state: State, card: Placed, method: SummonMethod | None = None, used: list[Placed] | None = None
) -> Way:
    """The best way to summon it now, of that method if one is given. `used` are its Tributes or materials."""
    fallback = method or SummonMethod.NORMAL
    if objection := _moment_objection(state, card):
        return Way(fallback, Verdict.NO, [objection])
    ways = [
        _as_the_board_allows(state, card, way)
        for way in _ways(state, card, method, used)
        if method is None or way.method.broadly is method.broadly
    ]
    if not ways:
        return _refused(card, fallback, _RULE, "no_way")
    best = min(ways, key=lambda way: RANKS[way.verdict])
    reasons = [reason for way in ways if way.verdict is best.verdict for reason in way.reasons]
    if state.duel.seating.is_tag:
        reasons += [
            remark for way in ways if way.verdict is best.verdict for remark in _tag_remarks(state, card, way)
        ]
    return replace(best, reasons=distinct(reasons))
