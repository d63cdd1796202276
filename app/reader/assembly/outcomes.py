"""Bullets that say what an effect does as it resolves, in place of the step that announces them."""

from itertools import pairwise

from msgspec.structs import replace
from msgspec.structs import replace as rescoped

from app.effects.action import Action, Join, Modifier
from app.effects.condition import AnyOf, Condition, Not, Unseen
from app.effects.lasting import Duration, Lasting
from app.effects.selection import THIS_CARD, Amount, CardFilter, Ref, Selection
from app.effects.verb import Verb
from app.reader.assembly.activation import read_more
from app.reader.assembly.headings import Basis, case_of, cut_heading
from app.reader.continuous.reading import read_continuous
from app.reader.draft import Draft
from app.reader.grammar.cues import Cue
from app.reader.nouns.antecedents import after
from app.reader.passages.sentences import Sentence
from app.reader.scope import Scope
from app.reader.text import Text

Actions = tuple[Action, ...]
Outcome = tuple[tuple[Condition, ...], Actions]  # a bullet's case, and its steps
_HAS_NO_SUBJECT = Cue("^unaffected | cannot")
_CHOSEN = CardFilter(ref=Ref.PREVIOUS)


def read_outcomes(sentence: Sentence, basis: Basis | None, scope: Scope, draft: Draft) -> None:
    if draft.actions and _offers_the_list_instead(draft.actions[-1]):
        _read_as_the_last_choice(sentence, basis, scope, draft)
        return
    announcements = [each for each in draft.actions if each.verb is Verb.LISTED]
    # With a second one, such as "you can apply both", no situation shows which bullets are applied.
    listed = announcements[0] if len(announcements) == 1 else None
    at = draft.actions.index(listed) if listed else len(draft.actions)
    before, later = draft.actions[:at], draft.actions[at + 1 :]
    scope = after((*before, Action(Verb.CHOOSE, listed.onto)) if listed and listed.onto else before, scope)
    if listed and listed.onto:
        scope = rescoped(scope, it=THIS_CARD if listed.onto.cards == THIS_CARD and listed.amount else _CHOSEN)
    unread = len(draft.unread)
    outcomes = [_read_outcome(bullet, basis, scope, draft) for bullet in sentence.bullets]
    has_cases = any(case for case, _ in outcomes)
    bullets = [steps for _, steps in outcomes]
    if listed is None or has_cases or len(draft.unread) > unread or not all(bullets):
        steps = _case_by_case(outcomes, listed)
    elif listed.onto and not listed.amount:
        steps = _applied_to(listed.onto, listed, bullets)
    elif listed.amount == Amount() and not (listed.or_more or listed.cards) and len(bullets) > 1:
        alternatives = tuple(
            replace(first, followed_by=first.followed_by + tuple(rest)) for first, *rest in bullets
        )
        steps = (replace(listed, verb=Verb.EITHER, amount=None, modifiers=(), alternatives=alternatives),)
    elif listed.amount or listed.cards:
        steps = _case_by_case(outcomes, listed)
    else:
        first, *rest = (step for bullet in bullets for step in _announced_by(listed, bullet))
        steps = (replace(first, join=listed.join), *rest)
    draft.actions = (*before, *(_lasting_as(listed, step) for step in steps), *later)


def _offers_the_list_instead(step: Action) -> bool:
    return [each.verb is Verb.LISTED for each in step.alternatives] == [False, True]


def _read_as_the_last_choice(sentence: Sentence, basis: Basis | None, scope: Scope, draft: Draft) -> None:
    """ "Do X, or you can apply this effect instead"."""
    *before, choice = draft.actions
    usual, listed = choice.alternatives
    own = Draft(actions=(listed,))
    read_outcomes(sentence, basis, after(before, scope), own)
    draft.unread += own.unread
    if own.actions:
        first, *rest = own.actions
        other = replace(first, followed_by=first.followed_by + tuple(rest))
        draft.actions = (*before, replace(choice, alternatives=(usual, other)))


def announced_in_prose(steps: Actions) -> Actions:
    """With no bullets, "you can apply the rest of this card's effect" is said of the step after it."""
    for at, (listed, step) in enumerate(pairwise(steps)):
        if listed == Action(Verb.LISTED, join=listed.join, optional=listed.optional, span=listed.span):
            meant = replace(step, join=listed.join, optional=listed.optional or step.optional)
            return (*steps[:at], meant, *steps[at + 2 :])
    return steps


def _read_outcome(bullet: list[Text], basis: Basis | None, scope: Scope, draft: Draft) -> Outcome:
    heading, first = cut_heading(bullet[0])
    own = Draft()
    case = case_of(heading, basis, scope, own)
    for text in (first, *bullet[1:]):
        modifiers = read_continuous(text, scope) if _HAS_NO_SUBJECT.is_in(text) else None
        if modifiers and scope.it in (_CHOSEN, THIS_CARD):
            own.actions += (Action(Verb.APPLY, modifiers=tuple(modifiers), span=text.span),)
        else:
            read_more(text, scope, own)
    draft.unread += own.unread
    return case, own.actions


def _with_other_spelt_out(outcomes: list[Outcome]) -> list[Outcome]:
    """A last case of "Other" is that none of those before it holds."""
    *named, (case, bullet) = outcomes
    is_other = len(case) == 1 and case[0] == Unseen(span=case[0].span)
    if not (is_other and named and all(len(tests) == 1 for tests, _ in named)):
        return outcomes
    none_holds = Not(AnyOf(tuple(tests[0] for tests, _ in named)), span=case[0].span)
    return [*named, ((Unseen(test=none_holds, span=case[0].span),), bullet)]


def _case_by_case(outcomes: list[Outcome], listed: Action | None) -> Actions:
    """Where no heading says when a bullet applies, no situation shows it."""
    is_certain = len(outcomes) == 1 and not (listed and listed.cards)
    steps: list[Action] = []
    for case, bullet in _with_other_spelt_out(outcomes):
        for step in _announced_by(listed, bullet) if listed else bullet:
            needs = case or (() if is_certain else (Unseen(span=step.span),))
            steps.append(replace(step, conditions=needs + step.conditions))
    if listed and listed.onto:
        steps.insert(0, Action(Verb.CHOOSE, listed.onto, join=listed.join, span=listed.span))
    says_more = listed and (listed.amount or listed.cards or listed.onto)
    return (*steps, replace(listed, modifiers=(), join=Join.ALSO)) if listed and says_more else tuple(steps)


def _announced_by(listed: Action, bullet: Actions) -> Actions:
    """Each bullet is done when, and only if, the announcement says. It needs no other bullet."""
    steps = [
        replace(
            step,
            conditions=listed.conditions + step.conditions,
            delayed=step.delayed or listed.delayed,
            delayed_until=step.delayed_until or listed.delayed_until,
        )
        for step in bullet
    ]
    if steps:
        steps[0] = replace(steps[0], optional=steps[0].optional or listed.optional)
    return tuple(steps)


def _applied_to(cards: Selection, listed: Action, bullets: list[Actions]) -> Actions:
    """ "Apply these effects to 1 monster": they all begin at once, so being unaffected keeps none off."""
    steps = [step for bullet in bullets for step in bullet]
    modifiers = [_on_the_chosen(each) for step in steps if step.verb is Verb.APPLY for each in step.modifiers]
    modifiers.sort(key=lambda each: each.kind is Lasting.UNAFFECTED)
    return (
        replace(listed, verb=Verb.CHOOSE, cards=cards, onto=None, modifiers=()),
        Action(
            Verb.APPLY, Selection(_CHOSEN), modifiers=tuple(modifiers), join=Join.IF_YOU_DO, span=listed.span
        ),
        *(step for step in steps if step.verb is not Verb.APPLY),
    )


def _on_the_chosen(modifier: Modifier) -> Modifier:
    """A bullet with no subject is otherwise taken to be about this card."""
    return replace(modifier, cards=_CHOSEN) if modifier.cards and modifier.cards.ref is Ref.THIS else modifier


def _lasting_as(listed: Action | None, step: Action) -> Action:
    """The announcement's one modifier says how long what the bullets start will last."""
    if listed is None or not listed.modifiers:
        return step
    like = listed.modifiers[0]
    modifiers = tuple(
        replace(each, duration=like.duration, moment=like.moment)
        if each.duration is Duration.INDEFINITE
        else each
        for each in step.modifiers
    )
    alternatives = tuple(_lasting_as(listed, each) for each in step.alternatives)
    followed_by = tuple(_lasting_as(listed, each) for each in step.followed_by)
    return replace(step, modifiers=modifiers, alternatives=alternatives, followed_by=followed_by)
