"""The window of an effect that names a battle but, being old, not the moment in it."""

from collections.abc import Sequence

from msgspec.structs import asdict, replace

from app.effects.action import Action
from app.effects.condition import Compare, Condition, Unseen
from app.effects.effect import Part
from app.effects.happening import Happening
from app.effects.selection import THIS_CARD, Mark, Ref
from app.effects.span import Span
from app.effects.terms import DAMAGE_STEP, Party, Period, Phase, Step, Window
from app.effects.trigger import Timing, Trigger
from app.reader.conditions.history import history_of
from app.reader.conditions.incidents import Incident
from app.reader.conditions.logic import quoting
from app.reader.conditions.naming import scope_after
from app.reader.conditions.requirements import Requirements
from app.reader.draft import Draft
from app.reader.grammar.cues import Cue
from app.reader.nouns import binding
from app.reader.nouns.lists import CARDS
from app.reader.pre_psct.kinds import ATTACKS_THIS
from app.reader.scope import Scope
from app.reader.text import Text

_IN_A_WINDOW = Cue("<window>")
_IN_THE_DAMAGE_STEP = Cue("during the damage step")
_AT_THE_END_STEP = Cue("at the end of (the | that | that turn's) battle phase")
_ENDS_AT_THE_END_STEP = Cue("at the end of (the | that | that turn's) battle phase$")
_NO_CALCULATION = Cue("without [flipping it face-up or] [applying] damage calculation")
_BATTLES_THIS = Cue("monster that (battles | battled) [with] this card")
_EVENT_OF_A_NOUN = Cue("<event of a noun>")
_THAT = Cue("that | which")
_ATTACKING = Cue("attacking <name>")
_HITS = Cue("successfully attacks")
_HAS_BATTLED = Cue("battled | attacked", unless=["(is | when) attacked"])
_DESTROYS_THE_ATTACKER = Cue("destroy the attacking monster | the attacking monster is destroyed")
_EITHER_WAY = Cue("attacks or is attacked")
_REMEMBERED = frozenset(
    {
        Happening.ATTACK_DECLARED,
        Happening.TARGETED_FOR_ATTACK,
        Happening.DESTROYS_BY_BATTLE,
        Happening.BATTLE_DAMAGE,
    }
)


def take_event_of_a_noun(body: Text, scope: Scope, draft: Draft) -> tuple[Scope, Text]:
    """ "Destroy any monster that inflicts damage" is left as "destroy that", with its trigger."""
    noun = None if _BATTLES_THIS.is_in(body) else _EVENT_OF_A_NOUN.first_in(body)
    triggers = noun and binding.settled(noun.slots["event_of_a_noun"], scope)
    that = noun and _THAT.first_in(noun.text)
    if not (noun and triggers and that):
        return scope, body
    draft.triggers = triggers
    rest = body.skipping(replace(noun.span, end=that.span.start)).skipping(
        replace(noun.span, start=that.span.end)
    )
    return scope_after(Requirements(triggers=triggers), scope), rest


def settle_battle_time(head: Text, scope: Scope, draft: Draft) -> None:
    if ATTACKS_THIS.is_in(head):
        _after_being_attacked(head, scope, draft)
    is_bare = not (draft.triggers or draft.timing.span or ";" in head.words)
    if is_bare and (battles := _BATTLES_THIS.first_in(head)):
        draft.triggers = (Trigger(Happening.BATTLES, THIS_CARD, span=battles.span),)
    _wait_for_the_end_step(head, draft)
    vague = [each for each in draft.triggers if each.happening is Happening.BATTLES and not each.timing]
    if not vague or draft.timing.windows or draft.timing.steps:
        return
    others = tuple(each for each in draft.triggers if each not in vague)
    if timing := _time_named(head):
        draft.timing = draft.timing.narrowed(timing)
        if timing.steps:
            draft.triggers, draft.conditions = others, (*draft.conditions, _recalled(vague))
            if not others and any(it.cards and it.cards.cards.ref is Ref.EVENT for it in draft.actions):
                draft.leave_unread(Part.RESOLUTION, head)  # the monster of that battle is not kept
    elif not draft.quick:
        draft.triggers = (
            *others,
            *(each for trigger in vague for each in _by_its_verb(trigger, head, draft)),
        )


def _time_named(head: Text) -> Timing | None:
    if found := _IN_A_WINDOW.first_in(head):
        return Timing(windows=frozenset({found.slots["window"]}), span=found.span)
    if found := _AT_THE_END_STEP.first_in(head):
        return _end_step(found.span)
    if found := _IN_THE_DAMAGE_STEP.first_in(head):
        return Timing(windows=DAMAGE_STEP, span=found.span)
    skipped = _NO_CALCULATION.first_in(head)
    return Timing(windows=frozenset({Window.START}), span=skipped.span) if skipped else None


def _recalled(triggers: Sequence[Trigger]) -> Condition:
    """By the end of the Battle Phase, its battles are history."""
    told = history_of(tuple(Incident(**asdict(each)) for each in _untimed(triggers)), Period.TURN)
    return quoting(told or Unseen(), triggers[0].span)


def _untimed(triggers: Sequence[Trigger]) -> list[Trigger]:
    return [replace(each, misses_timing=False, span=None) for each in triggers]


def done_at_once(action: Action, timing: Timing) -> Action:
    """The time that an old text names is that of the activation, and so is no further wait."""
    moment = action.delayed_until
    is_now = {action.delayed_to} == timing.windows or (
        moment is not None
        and not moment.nth
        and {moment.phase} == timing.phases
        and moment.at_end == (Step.END in timing.steps)
    )
    return replace(action, delayed=False, delayed_to=None, delayed_until=None) if is_now else action


def _end_step(span: Span) -> Timing:
    return Timing(phases=frozenset({Phase.BATTLE}), steps=frozenset({Step.END}), span=span)


def _wait_for_the_end_step(head: Text, draft: Draft) -> None:
    """ "If it destroys a monster, do X at the end of the Battle Phase" is activated then, and not before."""
    if draft.of_card or ":" in head.words or not draft.triggers:
        return
    late = _ENDS_AT_THE_END_STEP.first_in(head)
    if late and all(each.happening in _REMEMBERED for each in draft.triggers):
        draft.conditions += (_recalled(draft.triggers),)
        draft.triggers, draft.timing = (), draft.timing.narrowed(_end_step(late.span))


def _after_being_attacked(head: Text, scope: Scope, draft: Draft) -> None:
    """The oldest cards name themselves: 'A Dragon monster attacking "X" will be destroyed'."""
    if attacking := _ATTACKING.first_in(head):
        clause = head.cut(0, attacking.span.end - head.start)
        attacker = binding.read(CARDS, attacking.before, scope)
        attacked = replace(THIS_CARD, marks=frozenset({Mark.BEING_ATTACKED}))
        draft.triggers = (Trigger(Happening.BATTLES, attacked, attacker, span=clause.span),)
        draft.timing = Timing(windows=frozenset({Window.AFTER}), span=clause.span)
        if attacker is None:
            draft.leave_unread(Part.TRIGGER, clause)


def _by_its_verb(trigger: Trigger, head: Text, draft: Draft) -> list[Trigger]:
    if _HITS.is_in(head):
        return [replace(trigger, happening=Happening.BATTLE_DAMAGE, party=Party.OPPONENT)]
    if _HAS_BATTLED.is_in(head):
        return [replace(trigger, timing=Timing(windows=frozenset({Window.AFTER}), span=trigger.span))]
    if any(isinstance(each, Compare) for each in draft.conditions) and _DESTROYS_THE_ATTACKER.is_in(head):
        return [replace(trigger, timing=Timing(windows=frozenset({Window.END}), span=trigger.span))]
    if _EITHER_WAY.is_in(head):
        return [as_declaration(trigger), replace(trigger, happening=Happening.TARGETED_FOR_ATTACK)]
    if trigger.subject and trigger.subject.marks:
        return [as_declaration(trigger)]
    draft.leave_unread(Part.TIMING, head.within(trigger.span))
    return [trigger]


def as_declaration(trigger: Trigger) -> Trigger:
    """ "When this card attacks" and "is attacked", where they mean the declaration."""
    attacked = trigger.subject is not None and Mark.BEING_ATTACKED in trigger.subject.marks
    return replace(
        trigger, happening=Happening.TARGETED_FOR_ATTACK if attacked else Happening.ATTACK_DECLARED
    )
