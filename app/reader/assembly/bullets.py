"""Bulleted lists: choices made at activation, outcomes chosen later, and effects that are gained."""

from enum import Enum, auto

from msgspec.structs import replace

from app.effects.action import Action
from app.effects.effect import Option, Part
from app.effects.selection import Amount, Ref
from app.effects.verb import Verb
from app.reader.assembly.activation import read_activated, read_more, require
from app.reader.assembly.headings import Basis, basis_in, case_of, cut_heading
from app.reader.assembly.outcomes import read_outcomes
from app.reader.assembly.provisos import is_a_restriction, read_proviso
from app.reader.conditions.limits import read_limit_sentence
from app.reader.conditions.reading import read_deeds
from app.reader.draft import Draft
from app.reader.grammar.cues import Cue
from app.reader.nouns.antecedents import after
from app.reader.passages.grouping import PROVISO
from app.reader.passages.sentences import Sentence
from app.reader.scope import Scope
from app.reader.text import Text


class Listing(Enum):
    CHOICES = auto()  # "activate 1 of these effects"
    OUTCOMES = auto()  # "apply these effects"
    GAINED = auto()  # "it gains this effect"
    INCLUDED = auto()  # "an effect that includes any of these effects"
    MOMENTS = auto()  # "at any of the following timings"


_ANNOUNCED = {
    Listing.INCLUDED: Cue("include~ (any | 1 | either) of (these | the following) effects"),
    Listing.GAINED: Cue(
        "(gain~ | has | have | with | get~ | grant~) [(1 | all) of]"
        " [this | these | the following | the appropriate | a | an | the | its] [additional] effect~",
        "^these effects cannot accumulate",
    ),
    Listing.MOMENTS: Cue("^at any of the following timings"),
    # After "activate this effect;" the list is of what the effect does as it resolves.
    Listing.CHOICES: Cue(
        "(activate~ | use | select | choose) [and <any word>]"
        " (1 | one | this | these | the following | the appropriate | either | up to) .. effect~",
        unless=["activate this effect ;"],
    ),
}
_HAS_ITS_OWN_MOMENT = Cue("^when | once per turn ... :")
_IS_DONE_LATER = Cue(
    "^during | at .. (next <phase> | <phase> of this turn) , ... <any word>", unless=["next | turn ... : | ;"]
)
_IS_PAID_FOR = Cue("^you can ... ;", unless=["can ... : ... ;"])


def listing_of(sentence: Sentence) -> Listing:
    for listing, cue in _ANNOUNCED.items():
        if cue.is_in(sentence.text):
            return listing
    bodies = [cut_heading(bullet[0])[1] for bullet in sentence.bullets]
    if ";" not in sentence.text.words and all(map(_IS_PAID_FOR.is_in, bodies)):
        return Listing.CHOICES
    return Listing.GAINED if any(map(_HAS_ITS_OWN_MOMENT.is_in, bodies)) else Listing.OUTCOMES


def read_bullets(sentence: Sentence, scope: Scope, draft: Draft) -> None:
    later = after(draft.actions, scope)
    it = scope.it if later.it.ref is Ref.PREVIOUS and scope.targets else later.it
    basis = basis_in(sentence.text, replace(later, it=it, has_recalled=True))
    match listing_of(sentence):
        case Listing.INCLUDED:
            _read_included(sentence, scope, draft)
        case Listing.MOMENTS:
            draft.options += tuple(_read_moment(bullet, scope, draft) for bullet in sentence.bullets)
        case Listing.CHOICES:
            scope = after(draft.actions, scope)
            for bullet in sentence.bullets:
                draft.options += (_read_option(bullet, basis, scope, draft),)
            draft.actions = tuple(each for each in draft.actions if not _offers_just_one(each))
        case Listing.OUTCOMES:
            read_outcomes(sentence, basis, scope, draft)


def _offers_just_one(action: Action) -> bool:
    """That much the options say themselves."""
    return action.verb is Verb.LISTED and action.amount in (None, Amount()) and not action.or_more


def _read_included(sentence: Sentence, scope: Scope, draft: Draft) -> None:
    lists = [(text, read_deeds(text, scope)) for bullet in sentence.bullets for text in bullet]
    for text, deeds in lists:
        if deeds is None:
            draft.leave_unread(Part.TRIGGER, text)
    if all(deeds for _, deeds in lists):
        includes = tuple(deed for _, deeds in lists for deed in deeds or ())
        draft.responses = tuple(replace(each, includes=includes) for each in draft.responses)


def _read_moment(bullet: list[Text], scope: Scope, draft: Draft) -> Option:
    own = Draft()
    for text in bullet:
        require(text, scope, own)
    draft.unread += own.unread
    return own.as_option(bullet[0].span)


def _read_option(bullet: list[Text], basis: Basis | None, scope: Scope, draft: Draft) -> Option:
    heading, first = cut_heading(bullet[0])
    own, rest = Draft(), bullet[1:]
    own.conditions = case_of(heading, basis, scope, own)
    if is_a_restriction(first) or _IS_DONE_LATER.is_in(first):
        rest = [first, *rest]
    else:
        scope = read_activated(first, scope, own)
    for text in rest:
        _read_more_of_option(text, scope, own)
    draft.unread += own.unread
    draft.wider_if += own.wider_if
    draft.quick |= own.quick
    draft.optional |= own.optional
    if not draft.options:
        draft.first_option = own.lead_in
    return own.as_option(replace(bullet[0].span, end=bullet[-1].span.end))


def _read_more_of_option(text: Text, scope: Scope, own: Draft) -> None:
    if note := read_limit_sentence(text):
        own.limits += (note.limit,)
        if note.rest:
            read_proviso(note.rest, scope, own)
    elif PROVISO.is_in(text) or is_a_restriction(text):
        read_proviso(text, scope, own)
    else:
        read_more(text, scope, own)
