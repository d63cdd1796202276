"""A question in words that only the card's own text knows."""

from app.ask.grammar.lexicon import Term
from app.ask.grammar.phrases import Noun
from app.ask.grammar.queries.asker import Asking
from app.ask.matching import Doer, steps_of
from app.ask.staging.hints import stems_of
from app.ask.story import Applies, Query, Thing

_SMALL_SORTS = frozenset(
    {"aux", "can", "must", "who", "player", "whose", "its", "it", "det", "want", "poss", "card"}
)
_DENIALS = frozenset({"cannot", "not", "no", "neither", "except"})


def _wording(term: Term) -> str:
    return (
        ""
        if term.sort in _SMALL_SORTS or term.is_("flag", "still")
        else term.value
        if term.sort == "num"
        else term.word
    )


def _says(doer: Doer, stems: frozenset[str]) -> bool:
    step, known = doer.step, doer.thing.known
    text = step.span.quote(known.card) if step.span and known else None
    is_certain = not (step.conditions or step.alternatives or step.glimpsed)
    return bool(
        text and is_certain and stems <= stems_of(text) and _DENIALS.isdisjoint(text.casefold().split())
    )


def in_its_own_words(asking: Asking) -> Query | None:
    """ "Do I toss a coin?": all of it stands in one clause of one effect, so that effect is meant."""
    clause, terms = asking.clause, asking.own_terms
    if not any(term.sort in ("unknown", "chatter") for term in terms) or any(
        term.sort == "wh" for term in terms
    ):
        return None
    named = [each for each in clause.phrases() if isinstance(each, Noun) and each.card]
    stems = stems_of(" ".join(map(_wording, terms)))
    if not stems or not all(term.word.isascii() for term in terms):
        return None
    things = [Thing(each.card) for each in named] or asking.story.things
    doers = [each for each in steps_of(things) if _says(each, stems)]
    if len(named) > 1 or len({(each.thing, each.cue.effect.label) for each in doers}) != 1:
        return None
    thing = asking.refs.bind(named[0]) if named else doers[0].thing
    holder = doers[0].holder_for(asking.seat) if asking.seat else None
    if holder and thing.seat not in (None, holder):
        return None
    thing.seat = thing.seat or holder
    clause.rest, clause.details = [], []
    return Applies(thing, doers[0].cue.effect.label)
