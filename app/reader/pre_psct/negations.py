"""Old text names what it answers inside its action: "Negate the activation of a Trap Card"."""

from msgspec.structs import replace

from app.effects.effect import Part, Unread
from app.effects.happening import Happening
from app.effects.response import Response
from app.effects.span import Span
from app.effects.trigger import Trigger
from app.reader.conditions.naming import scope_after
from app.reader.conditions.reading import read_responses
from app.reader.conditions.requirements import Requirements
from app.reader.draft import Draft
from app.reader.grammar.cues import Cue, Found
from app.reader.nouns import binding
from app.reader.nouns.lists import CARDS
from app.reader.scope import Scope
from app.reader.text import Text

_NEGATES_ACTIVATION = Cue("negate the activation [and [the] effect~] of")
_NEGATES_SUMMON = Cue("negate the (<method> [summon] ([,] or | , | /))* [<method>] summon of")
_METHOD = Cue("<method>")
_SOME_CARD = Cue("^a | an | 1 | your opponent's")
_WHAT_FOLLOWS = Cue("[,] and (destroy | return | remove | banish)")
_OR_AN_EFFECT = Cue("[,] (or | and/or) an effect")
_AN_EFFECT = Cue("an effect")
_AFTER_ITS_NOUN = Cue("[and [the] effect~] of$")
_SUMMON = Cue("summon of$")


def take_what_it_negates(text: Text, scope: Scope, draft: Draft) -> tuple[Scope, Text]:
    """The text is left with a plain "negate the activation" or "negate the Summon"."""
    negation = _NEGATES_SUMMON.first_in(text) or _NEGATES_ACTIVATION.first_in(text)
    if negation is None or not _SOME_CARD.is_in(negation.after):
        return scope, text
    follows = _WHAT_FOLLOWS.first_in(negation.after)
    named = follows.before if follows else negation.after
    if summon := _SUMMON.first_in(negation.text):
        needs, text = _summon(negation, summon, named, scope)
    else:
        needs = _activation(named, scope)
        tail = _AFTER_ITS_NOUN.first_in(negation.text) or negation
        text = text.skipping(replace(tail.span, end=named.span.end))
    draft.require(needs)
    return scope_after(needs, scope), text


def _activation(named: Text, scope: Scope) -> Requirements:
    if responses := read_responses(named, scope):
        return Requirements(responses=tuple(responses))
    return Requirements(responses=(Response(span=named.span),), unread=_outlined(named.span))


def _summon(negation: Found, summon: Found, named: Text, scope: Scope) -> tuple[Requirements, Text]:
    text, needs = negation.whole, Requirements()
    if (other := _OR_AN_EFFECT.first_in(named)) and (effect := _AN_EFFECT.first_in(other.onwards)):
        needs, named = _activation(effect.onwards, scope), other.before
        article = Span(effect.span.start, effect.span.start + len("an"))
        text = text.skipping(article).skipping(replace(effect.onwards.span, start=effect.span.end))
    methods = list(_METHOD.all_in(negation.text))
    if methods:
        text = text.skipping(replace(methods[0].span, end=summon.span.start))
    cards = binding.read(CARDS, named, scope)
    ways = frozenset(each.slots["method"] for each in methods)
    attempt = Trigger(Happening.WOULD_BE_SUMMONED, cards, methods=ways, span=named.span)
    unread = needs.unread + (() if cards else _outlined(named.span))
    text = text.skipping(replace(named.span, start=summon.span.end - len("of")))
    return Requirements(triggers=(attempt,), responses=needs.responses, unread=unread), text


def _outlined(span: Span) -> tuple[Unread, ...]:
    return (Unread(part=Part.TRIGGER, span=span, outlined=True),)
