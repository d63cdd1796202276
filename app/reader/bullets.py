"""Bulleted lists: choices made at activation, outcomes chosen later, and effects that are gained."""

import re
from dataclasses import replace as changed
from enum import Enum, auto

from msgspec.structs import replace

from app.effects.action import Action, Join, Modifier
from app.effects.condition import Condition, During, Exists, Unseen
from app.effects.effect import Option, Part
from app.effects.lasting import Duration, Lasting
from app.effects.selection import THIS_CARD, CardFilter, Ref, Selection
from app.effects.span import Span
from app.effects.terms import ON_FIELD, Position
from app.effects.trigger import Timing
from app.effects.verb import Verb
from app.reader.activation import read_activated, read_more
from app.reader.conditions import read_condition
from app.reader.draft import Draft
from app.reader.lasting.table import joined
from app.reader.layout.limits import read_limit_sentence
from app.reader.layout.passages import PROVISO
from app.reader.layout.sentences import Sentence, find_outside_brackets
from app.reader.modifiers import read_modifiers
from app.reader.opening.clause import ANY_TIMING
from app.reader.opening.clauses import read_opening
from app.reader.opening.opening import Opening
from app.reader.opening.timing import party_of
from app.reader.phrases.nouns import read_selection
from app.reader.provisos import is_a_restriction, read_proviso
from app.reader.responses import read_deeds
from app.reader.scope import Scope
from app.reader.text import Text


class Listing(Enum):
    CHOICES = auto()  # "activate 1 of these effects"
    OUTCOMES = auto()  # "apply these effects"
    GAINED = auto()  # "it gains this effect"
    INCLUDED = auto()  # "an effect that includes any of these effects"
    MOMENTS = auto()  # "at any of the following timings"


_INCLUDED = re.compile(r"includes? (?:any|1|either) of (?:these|the following) effects")
_CHOICES = re.compile(
    r"\b(?:activates?|use|select|choose)(?: and \w+)? (?:1|one|this|these|the following"
    r"|the appropriate|either|up to)\b[^;]*effect"
)
_GAINED = re.compile(
    r"\b(?:gains?|has|have|with|gets?|grants?) (?:1 of |all of )?(?:this|these|the following"
    r"|the appropriate|an?|the|its)? ?(?:additional )?effect"
)
_APPLIED_TO = re.compile(
    r"apply (?:these|the following) effects to (?P<cards>.+?)(?P<turn>,? until the end of this turn)?"
)
_BY_OWN_POSITION = re.compile(r"(?:depending|based) on (?:this card's|its) (?:current )?(?:battle )?position")
_WHOSE_TURN = re.compile(r"(?:your |(?:your )?opponent's )turn")
_POSITION = re.compile(r"(?:face-up )?(attack|defense)(?: position)?")
_AN_EFFECT = re.compile(r"(?:when|once per turn)\b[^:]*: ")
_PAID_FOR = re.compile(r"you can [^:;]*;")
_OPENS = re.compile(
    r"(?:once|when|if|during|at the|after|before|while|you can|flip|each time|up to|twice)\b|\(quick"
)


def listing_of(sentence: Sentence) -> Listing:
    intro = sentence.text
    if _INCLUDED.search(intro.words):
        return Listing.INCLUDED
    if _GAINED.search(intro.words):
        return Listing.GAINED
    if intro.words.startswith(ANY_TIMING):
        return Listing.MOMENTS
    # After "activate this effect;" the list is of what the effect does as it resolves.
    if _CHOICES.search(intro.words.replace("activate this effect; ", "")):
        return Listing.CHOICES
    bodies = [cut_heading(bullet[0])[1].words for bullet in sentence.bullets]
    if ";" not in intro.words and all(_PAID_FOR.match(body) for body in bodies):
        return Listing.CHOICES
    has_own_moment = any(_AN_EFFECT.match(body) for body in bodies)
    return Listing.GAINED if has_own_moment else Listing.OUTCOMES


def cut_heading(first: Text) -> tuple[Text, Text]:
    """A bullet may open with the case that it is for: "Heads:", "3+:", "While in Attack Position:"."""
    colon = find_outside_brackets(first, ":")
    positional = re.match(
        r"while (?:this card is )?in (?:face-up )?(?:attack|defense) position:",
        first.words,
    )
    if colon < 0 or (_OPENS.match(first.words) and not positional) or ";" in first.words[:colon]:
        return first.cut(0, 0), first
    return first.cut(0, colon), first.cut(colon + 1).strip(" ")


def heading_condition(heading: Text | None, scope: Scope) -> tuple[Condition, ...]:
    """A heading that is no clause names a coin, a die, a count or a kind of card used earlier."""
    if not heading:
        return ()
    if _WHOSE_TURN.fullmatch(heading.words):
        return (During(turn=party_of(heading.words), span=heading.span),)
    return (read_condition(heading, scope) or Unseen(span=heading.span),)


def read_bullets(sentence: Sentence, listing: Listing, scope: Scope, draft: Draft) -> None:
    if listing is Listing.INCLUDED:
        _read_included(sentence, scope, draft)
    elif listing is Listing.MOMENTS:
        draft.options += tuple(_read_moment(bullet[0], scope, draft) for bullet in sentence.bullets)
    elif listing is Listing.CHOICES:
        draft.options += tuple(_read_option(bullet, scope, draft) for bullet in sentence.bullets)
    elif listing is Listing.OUTCOMES and not _read_applied_to(sentence, scope, draft):
        for bullet in sentence.bullets:
            _read_outcome(bullet, sentence, scope, draft)


def _read_applied_to(sentence: Sentence, scope: Scope, draft: Draft) -> bool:
    """ "Apply these effects to 1 monster": every bullet is said of that monster."""
    intro = sentence.text.strip(" .:")
    applied = _APPLIED_TO.fullmatch(intro.words)
    chosen = applied and read_selection(intro.group(applied, "cards"), scope)
    if not (applied and chosen):
        return False
    it = CardFilter(ref=Ref.PREVIOUS)
    scope, modifiers = changed(scope, it=it), list[Modifier]()
    for text in (text for bullet in sentence.bullets for text in bullet):
        subject = "it is" if text.words.startswith("unaffected") else "it"
        said = read_modifiers(joined(subject, text), scope) or read_modifiers(text, scope)
        if said is None:
            return False
        modifiers += (replace(each, span=text.span) for each in said)
    if applied["turn"]:
        modifiers = [replace(each, duration=Duration.TURN) for each in modifiers]
    # They all begin at once, so being unaffected must not keep the others off.
    modifiers.sort(key=lambda each: each.kind is Lasting.UNAFFECTED)
    draft.unread = tuple(each for each in draft.unread if each.span.start < intro.span.start)
    draft.actions += (
        Action(verb=Verb.CHOOSE, cards=chosen, span=intro.span),
        Action(
            verb=Verb.APPLY,
            cards=Selection(cards=it),
            modifiers=tuple(modifiers),
            join=Join.IF_YOU_DO,
            span=intro.span,
        ),
    )
    return True


def _read_included(sentence: Sentence, scope: Scope, draft: Draft) -> None:
    lists = [(bullet[0], read_deeds(bullet[0], scope)) for bullet in sentence.bullets]
    for text, deeds in lists:
        if deeds is None:
            draft.leave_unread(Part.TRIGGER, text)
    if all(deeds for _, deeds in lists):
        includes = tuple(deed for _, deeds in lists for deed in deeds or ())
        draft.opening.responses = tuple(replace(each, includes=includes) for each in draft.opening.responses)


def _read_moment(text: Text, scope: Scope, draft: Draft) -> Option:
    opening = read_opening(text, scope)
    draft.unread += opening.unread
    return _option(opening, text.span)


def _option(opening: Opening, span: Span) -> Option:
    return Option(
        timing=None if opening.timing == Timing() else opening.timing,
        triggers=opening.triggers,
        responses=opening.responses,
        conditions=opening.conditions,
        span=span,
    )


def _read_option(bullet: list[Text], scope: Scope, draft: Draft) -> Option:
    heading, first = cut_heading(bullet[0])
    own = Draft()
    rest = bullet[1:]
    if is_a_restriction(first):
        rest = [first, *rest]
    else:
        scope = read_activated(first, scope, own)
    for text in rest:
        if PROVISO.search(text.words) or is_a_restriction(text):
            read_proviso(text, scope, own)
        elif not read_limit_sentence(text):
            read_more(text, scope, own)
    opening = own.opening
    draft.unread += own.unread + opening.unread
    draft.opening.quick |= opening.quick
    draft.optional |= own.optional
    draft.lead_in += "" if draft.options else " " + own.lead_in
    return replace(
        _option(opening, replace(bullet[0].span, end=bullet[-1].span.end)),
        conditions=heading_condition(heading, scope) + opening.conditions,
        costs=own.costs,
        targets=own.targets,
        actions=own.actions,
    )


def _read_outcome(bullet: list[Text], sentence: Sentence, scope: Scope, draft: Draft) -> None:
    heading, first = cut_heading(bullet[0])
    intro = sentence.text.words
    uncertain = len(sentence.bullets) > 1 or "can" in intro.split()
    own = Draft()
    for text in (first, *bullet[1:]):
        read_more(text, scope, own)
    conditions = heading_condition(heading, scope)
    if _BY_OWN_POSITION.search(intro) and (position := _POSITION.fullmatch(heading.words)):
        stance = replace(THIS_CARD, zones=ON_FIELD, positions=frozenset({Position(position[1])}))
        conditions = (Exists(stance, span=heading.span),)
    elif _APPLIED_TO.match(intro):  # the heading is about cards that the sentence names, and was not read
        conditions = (Unseen(span=first.span),)
    if uncertain and not conditions:
        conditions = (Unseen(span=first.span),)
    draft.actions += tuple(
        replace(action, conditions=conditions + action.conditions) for action in own.actions
    )
    draft.unread += own.unread
