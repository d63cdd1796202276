"""How the clauses before the colon add up: which are awaited, which describe, and what "or" parts."""

from collections.abc import Sequence

from msgspec.structs import replace
from msgspec.structs import replace as rescoped

from app.effects.condition import AllOf, Compare, Condition, During, Exists, Happened, Not, Unseen
from app.effects.happening import Cause, Happening
from app.effects.selection import THIS_CARD, Amount, CardFilter, Mark, Ref
from app.effects.terms import EVERYWHERE, Party, Step, Zone
from app.effects.trigger import Timing, Trigger
from app.reader.conditions.clauses import BATTLE_EVENTS, Clause, Lead
from app.reader.conditions.events import link_event
from app.reader.conditions.incidents import MOVES, also
from app.reader.conditions.logic import any_holds
from app.reader.conditions.naming import scope_after
from app.reader.conditions.requirements import NO_TIMING, Requirements, requiring, together
from app.reader.nouns.agreement import needing
from app.reader.nouns.antecedents import SIDES
from app.reader.nouns.binding import bind, bind_parts, binder
from app.reader.nouns.filters import MONSTERS, both, bounded
from app.reader.scope import Scope


def weighed(clauses: Sequence[Clause], scope: Scope) -> Requirements:
    """Raises NoReferent where a pronoun stands for nothing."""
    arms = [_arm(each) for each in _alternatives(_bound(_with_leads(clauses), scope))]
    if len(arms) > 1:
        _keep_apart(arms)
    whole = together(*arms)
    if whole.after_link and not (whole.quick or whole.either_turn):
        whole.triggers, whole.responses = whole.triggers + link_event(whole.responses), ()
    return whole


@binder.register
def _trigger(trigger: Trigger, scope: Scope) -> Trigger:
    """In "your monster battles a monster with higher ATK than it", the comparison is with the first."""
    if trigger.subject and trigger.happening in BATTLE_EVENTS:
        trigger = replace(trigger, subject=needing(trigger.subject, MONSTERS))
    subject, other = trigger.subject, trigger.other
    if subject and subject.ref is None and trigger.by_card == THIS_CARD and _is_its_own_doing(trigger, scope):
        trigger = replace(trigger, by_card=None, unseen=True)
    if subject is None or other is None or other.ref or trigger.happening not in BATTLE_EVENTS:
        return bind_parts(trigger, scope)
    rest = bind_parts(replace(trigger, other=None), scope)
    side = Ref.ATTACKER if Mark.ATTACKING in subject.marks else SIDES.get((rest.subject or subject).party)
    ref = (rest.subject and rest.subject.ref) or side
    first = CardFilter(ref=ref)
    return replace(rest, other=bind(other, rescoped(scope, it=first, that=first) if ref else scope))


def _is_its_own_doing(trigger: Trigger, scope: Scope) -> bool:
    """In "a monster is destroyed by its own effect", the effect is not this card's."""
    return trigger.span is not None and "destroyed by its own effect" in (
        trigger.span.quote(scope.card) or ""
    )


def _with_leads(clauses: Sequence[Clause]) -> list[Clause]:
    """A clause with no "if" or "when" has that of the one before; after "or", that of the last event."""
    found = []
    lead = awaiting = Lead.IF
    for clause in clauses:
        lead = clause.lead or (awaiting if clause.after_or and clause.says.awaits else lead)
        awaiting = awaiting if lead is Lead.WHILE else lead
        says = clause.says
        triggers = tuple(replace(each, misses_timing=lead is Lead.WHEN) for each in says.triggers)
        says = replace(says, triggers=triggers, after_link=bool(says.responses) and lead is not Lead.WHEN)
        found.append(replace(clause, says=says, lead=lead))
    return found


def _bound(clauses: Sequence[Clause], scope: Scope) -> list[Clause]:
    found, inner = [], scope
    for clause in clauses:
        inner = scope if clause.after_or else inner
        found.append(bind(clause, inner))
        inner = scope_after(found[-1].says, inner)
    return found


def _alternatives(clauses: Sequence[Clause]) -> list[list[Clause]]:
    """An "or" between two states makes one condition; any other parts two ways to activate."""
    arms: list[list[Clause]] = [[]]
    for clause in clauses:
        arm, says = arms[-1], clause.says
        before = arm[-1].says if arm and clause.after_or else None
        if before is None:
            arm.append(clause)
        elif before.is_only_a_state and says.is_only_a_state:
            either = any_holds(*before.conditions, *says.conditions)
            arm[-1] = Clause(requiring(replace(either, span=before.conditions[0].span)))
        elif before.is_only_a_state and says.unread and not says.awaits:
            arm[-1] = clause  # it need not hold if the unread alternative does
        elif not (before.unread and says.is_only_a_state):
            arms.append([clause])
    return arms


def _arm(clauses: Sequence[Clause]) -> Requirements:
    whole = together(*(each.says for each in clauses))
    parts = [_as_meant(clause, clauses[at + 1 :], clauses[:at], whole) for at, clause in enumerate(clauses)]
    arm = together(*parts)
    if len(arm.triggers) == 1:
        (trigger,) = arm.triggers
        arm.conditions += tuple(replace(each, span=trigger.span) for each in trigger.conditions)
        arm.triggers = (replace(trigger, conditions=()),)
    arm.conditions = tuple(part for each in arm.conditions for part in _parts(each))
    _look_back(arm)
    _except_back_then(arm)
    _name_its_place(arm)
    _name_its_phase(arm)
    return arm


def _parts(condition: Condition) -> list[Condition]:
    if not isinstance(condition, AllOf):
        return [condition]
    parts = (part for each in condition.conditions for part in _parts(each))
    return [part if part.span else replace(part, span=condition.span) for part in parts]


def _as_meant(
    clause: Clause, later: Sequence[Clause], earlier: Sequence[Clause], whole: Requirements
) -> Requirements:
    says, timing = clause.says, whole.timing
    if not says.triggers or says.responses or says.unread:
        return says
    first = says.triggers[0]
    is_of_battle = all(each.happening in BATTLE_EVENTS for each in says.triggers)
    has_later_event = any(each.says.awaits and not _may_stand(each) for each in later)
    if is_of_battle and _is_after_the_battles(timing, clause.past):
        meant = clause.as_history
    elif has_later_event or clause.lead is Lead.WHILE:
        meant = clause.as_state or clause.as_history
    elif _may_stand(clause) and _is_a_state(clause, earlier, whole):
        meant = clause.as_state
    else:
        return _sent_with_its_host(says, earlier)
    return replace(says, triggers=(), conditions=(*says.conditions, meant or Unseen(span=first.span)))


def _is_after_the_battles(timing: Timing, past: bool) -> bool:
    """A battle is an event after damage calculation, but history at the end of the Battle Phase."""
    if timing.windows or Step.BATTLE in timing.steps:
        return False
    return bool(timing.steps) or (bool(timing.phases) and past)


def _may_stand(clause: Clause) -> bool:
    return clause.as_state is not None


def _is_a_state(clause: Clause, earlier: Sequence[Clause], whole: Requirements) -> bool:
    """Only where nothing else marks the time are "is equipped with" and "Summoned this way" events."""
    first, timing = clause.says.triggers[0], whole.timing
    if any(each.says.awaits and not _may_stand(each) for each in earlier):
        return True
    if first.happening is Happening.BATTLES:
        return any(
            each.says.triggers and each.says.triggers[0].happening is Happening.BATTLES for each in earlier
        )
    is_this_worn = clause.lead is Lead.IF and first.other is not None and first.other.ref is Ref.THIS
    is_limited = first.happening is Happening.SUMMONED and bool(whole.limits)
    has_battle = any(each.happening is Happening.BATTLES for each in whole.triggers)
    return bool(is_this_worn or is_limited or has_battle or timing.phases or timing.windows or whole.quick)


def _sent_with_its_host(says: Requirements, earlier: Sequence[Clause]) -> Requirements:
    """ "When the equipped monster is destroyed and this card is sent to the GY": it goes by rule."""
    first = says.triggers[0]
    hosts = (each.subject for clause in earlier for each in clause.says.triggers if each.subject)
    if (
        first.happening is Happening.SENT_TO_GY
        and first.is_about_itself
        and any(each.ref is Ref.EQUIPPED for each in hosts)
    ):
        gone = replace(first, origins=frozenset({Zone.SPELL_TRAP}), causes=frozenset({Cause.RULE}))
        return replace(says, triggers=(gone,))
    return says


def _look_back(arm: Requirements) -> None:
    """In "if this card is destroyed while it has material", the state is of the card before it left."""
    if not arm.triggers or not all(each.happening in MOVES for each in arm.triggers):
        return
    moved = Ref.THIS if all(each.is_about_itself for each in arm.triggers) else Ref.EVENT
    for condition in arm.conditions:
        if (cards := _asked_of_one_card(condition)) is None:
            continue
        if cards.ref is moved and (not cards.zones or Mark.BATTLING in cards.marks):
            stood = replace(cards, ref=None, zones=frozenset(), marks=cards.marks - {Mark.BATTLING})
            arm.conditions = tuple(each for each in arm.conditions if each is not condition)
            arm.triggers = tuple(replace(each, subject=also(each.subject, stood)) for each in arm.triggers)


def _asked_of_one_card(condition: Condition) -> CardFilter | None:
    match condition:
        case Exists(cards, least) if least:
            return cards
        case Compare(Amount(1, measure, of), relation, right, 0) if of == right.of == THIS_CARD:
            return both(
                THIS_CARD, bounded(measure, relation, replace(right, of=CardFilter(ref=Ref.AFFECTED)))
            )
    return None


def _except_back_then(arm: Requirements) -> None:
    """In "if they added a card this turn, except during the Draw Phase", the time is that of the event."""
    match arm.conditions:
        case (Happened(least=1) as past, Not(During()) as time) if not arm.awaits:
            arm.conditions = (replace(past, meanwhile=(time,), unseen=True),)


def _name_its_place(arm: Requirements) -> None:
    """ "If this card is in your GY" says where the effect is used."""
    for condition in arm.conditions:
        if not (isinstance(condition, Exists) and condition.least and condition.cards.zones):
            continue
        cards = condition.cards
        is_plain = replace(cards, zones=frozenset(), party=Party.ANY, face_up=None) == THIS_CARD
        if (
            is_plain
            and cards.zones != EVERYWHERE
            and cards.party is not Party.OPPONENT
            and cards.face_up is not False
        ):
            arm.zones |= cards.zones
            arm.conditions = tuple(each for each in arm.conditions if each is not condition)


def _name_its_phase(arm: Requirements) -> None:
    """ "If it is the Main Phase" says when, as a time would."""
    for condition in arm.conditions:
        if isinstance(condition, During) and condition.phases and not arm.timing.phases:
            arm.timing = arm.timing.narrowed(Timing(condition.turn, condition.phases, span=condition.span))


def _keep_apart(arms: list[Requirements]) -> None:
    """In "if it is Summoned, or at the end of the Battle Phase" the time binds one alternative only."""
    first = arms[0]
    is_timed = (
        bool(first.timing.windows or first.timing.steps)
        or bool(first.timing.phases and not first.awaits)
        or _is_timed_afterwards(first)
        or any(arm.timing.windows or arm.timing.phases for arm in arms[1:])
    )
    is_awaited = any(arm.awaits for arm in arms)
    for arm in arms:
        if is_awaited and not arm.awaits:
            arm.await_unread()
        if is_timed and not arm.responses:
            triggers = arm.triggers or (Trigger(Happening.TIME, span=arm.timing.span),)
            arm.triggers = tuple(
                replace(each, timing=arm.timing, conditions=each.conditions + arm.conditions)
                for each in triggers
            )
            arm.timing, arm.conditions = NO_TIMING, ()
        elif arm.timing.excludes_damage_step and arm is not arms[-1] and arm.triggers:
            ban = Timing(excludes_damage_step=arm.timing.excludes_damage_step)
            arm.triggers = tuple(replace(each, timing=ban) for each in arm.triggers)
            arm.timing = replace(arm.timing, excludes_damage_step=None)


def _is_timed_afterwards(arm: Requirements) -> bool:
    """ "If it is Special Summoned during your opponent's turn, or ..."."""
    time, event = arm.timing.span, arm.triggers[0].span if arm.triggers else None
    return bool(time and event and time.start > event.start)
