"""The window of an effect that names a battle but, being old, not the moment in it."""

import re

from msgspec.structs import replace

from app.effects.condition import Unseen
from app.effects.effect import Part
from app.effects.happening import Happening
from app.effects.selection import THIS_CARD, Mark
from app.effects.terms import Party, Phase, Step, Window
from app.effects.trigger import Timing, Trigger
from app.reader.draft import Draft
from app.reader.layout.old_wording import ATTACKS_THIS
from app.reader.opening.timing import read_moment
from app.reader.phrases.nouns import read_filter
from app.reader.phrases.phrasebook import reworded
from app.reader.scope import Scope
from app.reader.text import Text

_NO_CALCULATION = re.compile(r"without (?:flipping it face-up or )?(?:applying )?damage calculation")
_TIME = re.compile(
    r"(?<!until )(?:at the (?:start|end) of (?:the|that) (?:damage step|battle phase)"
    r"|(?:before|after) damage calculation"
    r"|during (?:the damage step|damage calculation))"
)
_AT_THE_END_STEP = re.compile(r"(?<!until )at the end of (?:the|that) battle phase$")
_REMEMBERED = frozenset(
    {Happening.TARGETED_FOR_ATTACK, Happening.DESTROYS_BY_BATTLE, Happening.BATTLE_DAMAGE}
)
BATTLES_THIS = re.compile(r"monster that (?:battles|battled|attacks) (?:with )?this card")


def settle_battle_time(head: Text, scope: Scope, draft: Draft) -> None:
    opening = draft.opening
    if attacker := ATTACKS_THIS.match(head.words):
        _after_being_attacked(head.group(attacker).strip(), scope, draft)
    if (
        not opening.triggers
        and (battles := BATTLES_THIS.search(head.words))
        and ";" not in head.words
        and not opening.timing.span
    ):
        span = head.group(battles).span
        opening.triggers = (Trigger(happening=Happening.BATTLES, subject=THIS_CARD, span=span),)
    _wait_for_the_end_step(head, draft)
    vague = [each for each in opening.triggers if each.happening is Happening.BATTLES and not each.timing]
    if not vague or opening.timing.windows or opening.timing.steps:
        return
    if (time := _TIME.search(head.words)) and (moment := read_moment(head.group(time))):
        opening.timing = opening.timing.narrowed(moment.timing)
        if moment.timing.steps:
            opening.triggers = tuple(each for each in opening.triggers if each not in vague)
    elif skipped := _NO_CALCULATION.search(head.words):
        start = Timing(windows=frozenset({Window.START}), span=head.group(skipped).span)
        opening.timing = opening.timing.narrowed(start)
    elif not opening.quick:
        others = [each for each in opening.triggers if each not in vague]
        opening.triggers = (
            *others,
            *(each for trigger in vague for each in _by_its_verb(trigger, head, draft)),
        )


def _wait_for_the_end_step(head: Text, draft: Draft) -> None:
    """ "If it destroys a monster, do X at the end of the Battle Phase" is activated then, and not before."""
    opening, late = draft.opening, _AT_THE_END_STEP.search(head.words)
    if late is None or draft.of_card or ":" in head.words or not opening.triggers:
        return
    if all(each.happening in _REMEMBERED for each in opening.triggers):
        span = head.group(late).span
        opening.conditions += tuple(Unseen(span=each.span) for each in opening.triggers)
        opening.triggers = ()
        opening.timing = opening.timing.narrowed(
            Timing(phases=frozenset({Phase.BATTLE}), steps=frozenset({Step.END}), span=span)
        )


def _after_being_attacked(clause: Text, scope: Scope, draft: Draft) -> None:
    """The oldest cards name themselves: 'A Dragon monster attacking "X" will be destroyed'."""
    named = clause.cut(0, clause.words.index(" attacking"))
    attacker = read_filter(reworded(named, 5, 6, "-") if named.words.startswith("a non ") else named, scope)
    attacked = replace(THIS_CARD, marks=frozenset({Mark.BEING_ATTACKED}))
    trigger = Trigger(happening=Happening.BATTLES, subject=attacked, other=attacker, span=clause.span)
    draft.opening.triggers = (trigger,)
    draft.opening.timing = Timing(windows=frozenset({Window.AFTER}), span=clause.span)
    if attacker is None:
        draft.leave_unread(Part.TRIGGER, clause)


def _by_its_verb(trigger: Trigger, head: Text, draft: Draft) -> list[Trigger]:
    if "successfully attacks" in head.words:
        return [replace(trigger, happening=Happening.BATTLE_DAMAGE, party=Party.OPPONENT)]
    if re.search(r"\b(?:battled|(?<!is )(?<!when )attacked)\b", head.words):
        return [replace(trigger, timing=Timing(windows=frozenset({Window.AFTER}), span=trigger.span))]
    if "attacks or is attacked" in head.words:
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
