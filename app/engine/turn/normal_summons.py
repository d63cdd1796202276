"""Normal and Tribute Summons: how many a turn, and the Tributes that each needs."""

from msgspec.structs import replace

from app.cards.model import Tag
from app.effects.action import Action
from app.effects.happening import Cause, Happening
from app.effects.lasting import Lasting
from app.effects.selection import Measure
from app.effects.terms import SummonMethod, Zone
from app.effects.verb import Verb
from app.engine.actions import concessions, materials
from app.engine.activation.feasibility import Demands
from app.engine.continuous import in_force, restrictions, standing
from app.engine.duel.reasons import because_of
from app.engine.duel.records import InForce, Occurrence
from app.engine.duel.state import State
from app.engine.queries import matching
from app.engine.queries.measures import measure_card
from app.engine.ruling import Verdict
from app.engine.situation import Placed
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

_ANY_TRIBUTE = Action(verb=Verb.TRIBUTE, cards=materials.OWN_MONSTERS)
_ONE_TRIBUTE_LEVEL, _TWO_TRIBUTES_LEVEL = 5, 7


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


def _is_only_face_up(force: InForce) -> bool:
    """ "You can Normal Summon 1 monster in addition" gives no Set."""
    return {deed.verb for deed in force.modifier.deeds} == {Verb.NORMAL_SUMMON}


def may_normal_summon(state: State, card: Placed, *, to_set: bool = False) -> bool:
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
        if (_is_granted_for(state, force, card) and not (to_set and _is_only_face_up(force)))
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
    return tried(state, card, Demands([_ANY_TRIBUTE]))[-1].finding.ban


def by_normal_summon(state: State, card: Placed, used: list[Placed] | None) -> Way:
    method, known = SummonMethod.NORMAL, card.known
    if known and (known.reading.cannot_normal_summon or Tag.RITUAL in known.card.tags):
        return refused(card, method, RULE, "cannot_be_normal_summoned")
    if not may_normal_summon(state, card):
        return refused(card, method, RULE, "normal_summon_spent")
    level = measure_card(Measure.LEVEL, card, in_force.standpoint(state, card)).listed
    if level is None:
        is_barred = any(not _worth_as_tribute(state, each, card) for each in used or ())
        return judged_way(card, method, False if is_barred else None, "tributes")
    needed = (level >= _ONE_TRIBUTE_LEVEL) + (level >= _TWO_TRIBUTES_LEVEL)
    needed = max(0, needed - _tributes_spared(state, card)) if needed else 0
    pool = team_monsters(state, card)
    if used is not None:
        lent = [*pool, *concessions.further_tributes(state, card, pool)]
        pool = [each for each in used if each in lent or each.zone is not Zone.MONSTER]
    if used is None and needed:
        pool = [*pool, *concessions.further_tributes(state, card, pool)]
    worths = [(each, _worth_as_tribute(state, each, card)) for each in pool] if needed else []
    if not has_room(state, card, [each for each, worth in worths if worth]):
        return refused(card, method, RULE, "no_free_zone")
    if not needed:
        return judged_way(card, method, True, "no_tributes")
    # Tributes that have already left the field may have counted double while they stood there.
    gone = sum(bool(standing.printed_on(each, Lasting.COUNTS_AS_TRIBUTES)) for each in used or ())
    enough = sum(worth for _, worth in worths) + gone >= needed
    has_a_misfit = used is not None and (len(pool) < len(used) or not all(worth for _, worth in worths))
    if not enough and (ban := _ban_on_tributing(state, card)):
        return Way(SummonMethod.TRIBUTE, Verdict.NO, [because_of(ban, "act.prohibited", "cost_banned", card)])
    return judged_way(
        card,
        SummonMethod.TRIBUTE,
        enough or (False if shows_own_monsters(state, card) or has_a_misfit else None),
        "tributes",
    )
