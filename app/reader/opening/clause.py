"""One clause of an opening: a limit, a time, a place, an event, a link to answer, or a state."""

import re

from msgspec.structs import replace

from app.effects.condition import Compare, Condition, Exists, Not, Unseen
from app.effects.effect import Part, Unread
from app.effects.happening import Happening
from app.effects.response import Response
from app.effects.selection import THIS_CARD, Amount, CardFilter, Mark, Measure, Relation
from app.effects.span import Span
from app.effects.terms import Party, Phase, Step
from app.effects.trigger import Timing, Trigger
from app.reader.conditions import read_condition
from app.reader.layout.limits import read_frequency
from app.reader.opening.battle_moments import read_battle_moment
from app.reader.opening.opening import NO_TIMING, Opening
from app.reader.opening.outline import is_whole_outline, outline_triggers
from app.reader.opening.places import PLACES, zones_in
from app.reader.opening.targeting import read_targeting
from app.reader.opening.timing import party_of, read_moment
from app.reader.opening.triggers import read_triggers
from app.reader.phrases.phrasebook import reworded
from app.reader.responses import read_activation, read_responses
from app.reader.scope import Scope
from app.reader.text import Text

LEAD = re.compile(
    r"(?:only )?(?P<lead>if|when|whenever|each time|every time|while|as long as|after"
    r"|immediately after|at the time) "
)
_STATE_LEADS = ("while", "as long as")
_PLACE = re.compile(
    r"(?:this card|this monster|it) is (?:currently |still |already )?(?:face-up )?"
    rf"(?:(?:in|on) (?P<places>{PLACES})(?: face-up)?|(?<=currently )banished)"
    r"(?: as a continuous (?:spell|trap))?"
    r"(?P<history>,? (?:because|and) (?:it |this [\w ]{1,30} )?was [^,]{1,160})?"
)
_NOT_THAT_TURN = re.compile(r"except (?:during )?the turn (?:this card|it) was [^,]{1,60}")
_ONCE_FLIPPED = re.compile(r"after (?:(?:this card|it) (?:has been|was)|being) flipped(?: face-up)?")
ANY_TIMING = "at any of the following timings"
_SAYS_NOTHING = re.compile(rf"{ANY_TIMING}|activate this card|at any time|during any phase")
_DURATION = re.compile(r"until (?:the|your) [\w' ]{1,40}(?:phase|turn)|after (?:activation|that)")
_INNER_CLAUSE = re.compile(
    r", (?:if|when|during|at the|then at|except the turn) | when |(?:^|and )this card is in (?:your|the) "
)
_AIMS = re.compile(
    r"(?:(?:their|your opponent's|an opponent's) monster )?targets (?P<what>this card|it|them"
    r"|one) for an attack"
)
_ITS_ACTIVATION = re.compile(r"this card (?:is activated|resolves)|(?:you activate|activating) this card")
_NEGATED = re.compile(r"\b(?:activation|effect)\b.{0,80} (?:is|are) negated|\bnegates? the activation")
_KINDS_LISTED = re.compile(
    r", (?:or )?(?:opponent's )?(?:spell|trap|monster|effect monster)|, with a counter"
)
_RESOLVES = re.compile(r"(?:activat|effect|card|chain)[^,]{0,80}\bresolve[sd]$|^resolving ")
_LOOKS_LIKE_AN_EVENT = re.compile(
    r"(?:(?:exactly|at least) \d+|\d+ or (?:more|less)) of [^,]{1,80} are banished$|this card is equipped to "
)
_IN_RESPONSE = re.compile(r"in response to (?:the activation of )?")
_OR_SETS = re.compile(r"(?<=summons)/sets")
_NO_SUBJECT = re.compile(r"(?:attacked|destroyed|sent|flipped)\b")
_AS_LINK = re.compile(r"(?:activate (?:this card )?)?as chain link (?P<number>\d)(?P<more> or higher)?")
_THIS_WAY = re.compile(r"you do|(?:special |tribute )?summoned(?: (?:in )?this way)?")
_ACTIVATES = re.compile(r"\bactivates?\b(?<!to activate)|\b(?:is|are) activated")
_TIME_WORDS = re.compile(r"during|at the|before|after")


def read_clause(text: Text, scope: Scope, lead: str) -> Opening | None:
    """`lead` is the "if" or "when" of an earlier clause, for one that has none of its own."""
    if answers := _IN_RESPONSE.match(text.words):
        responses = read_responses(text.cut(answers.end()), scope) if not lead else None
        return Opening(responses=tuple(responses)) if responses else None
    own = LEAD.match(text.words)
    if (not own or "after" in own["lead"]) and (
        plain := _read_unled(text) or read_battle_moment(text, scope)
    ):
        return plain
    lead, clause = (own["lead"], text.cut(own.end())) if own else (lead, text)
    if not lead and not text.words.startswith("unless"):
        return None
    if place := _PLACE.fullmatch(clause.words):
        zones = zones_in(place["places"] or "banished")
        return Opening(zones=zones, conditions=(Unseen(span=text.span),) if place["history"] else ())
    if _ITS_ACTIVATION.fullmatch(clause.words):
        return Opening()
    if clause.words.startswith("activates "):  # "when your opponent would Summon, or activates ..."
        clause = reworded(clause, 0, 0, "your opponent ")
    if sets := _OR_SETS.search(clause.words):
        clause = reworded(clause, *sets.span(), " or sets")
    if lead == "when" and _NO_SUBJECT.match(clause.words):
        clause = reworded(clause, 0, 0, "this card is ")
    if lead not in _STATE_LEADS and not (lead == "if" and _LOOKS_LIKE_AN_EVENT.match(clause.words)):
        if event := _read_event(clause, scope, lead, text.span):
            return event
        if outline_triggers(clause):
            return None
    if _INNER_CLAUSE.search(clause.words):
        return None
    condition = read_condition(clause if lead == "after" and " was " in clause.words else text, scope)
    return Opening(conditions=(condition,)) if condition else None


def _read_unled(text: Text) -> Opening | None:
    if limit := read_frequency(text):
        return Opening(limits=(limit,), timing=_time_in_limit(text))
    if moment := read_moment(text):
        conditions = (moment.condition,) if moment.condition else ()
        return Opening(timing=moment.timing, conditions=conditions, either_turn=moment.either_turn)
    if _NOT_THAT_TURN.fullmatch(text.words):
        came = Exists(replace(THIS_CARD, marks=frozenset({Mark.MOVED_THIS_TURN})))
        moved = re.search(r"was (?:sent|banished)\b(?!.* by )", text.words)
        return Opening(conditions=(Not(came, span=text.span) if moved else Unseen(span=text.span),))
    if _ONCE_FLIPPED.fullmatch(text.words):
        return Opening(
            conditions=(Exists(replace(THIS_CARD, marks=frozenset({Mark.FLIPPED})), span=text.span),)
        )
    if _DURATION.fullmatch(text.words) or _SAYS_NOTHING.fullmatch(text.words):
        return Opening()
    if link := _AS_LINK.fullmatch(text.words):
        return Opening(conditions=(_chain_length(link, text.span, below=1),))
    return None


def _time_in_limit(text: Text) -> Timing:
    """ "Once per your turn" and "once per Battle Step" also say when."""
    words = text.words
    turn = Party.ANY if "while" in words else party_of(words)
    if "battle phase" in words or "battle step" in words:
        steps = frozenset({Step.BATTLE} if "step" in words else ())
        return Timing(turn=turn, phases=frozenset({Phase.BATTLE}), steps=steps, span=text.span)
    return NO_TIMING if turn is Party.ANY else Timing(turn=turn, span=text.span)


def _chain_length(link: re.Match[str], span: Span, below: int = 0) -> Condition:
    relation = Relation.AT_LEAST if link["more"] else Relation.EQUAL
    return Compare(
        Amount(measure=Measure.CHAIN_LENGTH), relation, Amount(value=int(link["number"]) - below), span=span
    )


def _read_event(clause: Text, scope: Scope, lead: str, span: Span) -> Opening | None:
    when, words = lead in ("when", "at the time"), clause.words
    if "activat" in words:
        link = _AS_LINK.search(words)
        link = link if link and link.end() == len(words) else None
        if responses := read_activation(clause.cut(0, link.start()).strip() if link else clause, scope):
            return Opening(
                responses=tuple(replace(response, span=span) for response in responses),
                conditions=(_chain_length(link, span),) if link else (),
                after_link=not when,
            )
    if aimed := read_targeting(clause, scope):
        answers, attacks = aimed
        return Opening(
            responses=tuple(replace(response, span=span) for response in answers),
            triggers=tuple(replace(trigger, misses_timing=when, span=span) for trigger in attacks),
        )
    triggers: tuple[Trigger, ...] | None
    if _THIS_WAY.fullmatch(words):
        triggers = (
            Trigger(happening=Happening.SUMMONED, subject=THIS_CARD, unseen="summoned" not in words[-8:]),
        )
    elif aims := _AIMS.fullmatch(words):
        subject = (
            THIS_CARD
            if aims["what"] == "this card"
            else CardFilter(party=Party.YOU, unseen=aims["what"] != "one")
        )
        triggers = (Trigger(happening=Happening.TARGETED_FOR_ATTACK, subject=subject),)
    elif _NEGATED.search(words) and ", " not in _KINDS_LISTED.sub("", words):
        triggers = (Trigger(happening=Happening.LINK_NEGATED, unseen=True),)
    elif _RESOLVES.search(words):
        triggers = (Trigger(happening=Happening.LINK_RESOLVED, unseen=True),)
    else:
        triggers = read_triggers(clause, scope)
    if triggers is None:
        return None
    return Opening(triggers=tuple(replace(trigger, misses_timing=when, span=span) for trigger in triggers))


def after_link(response: Response) -> Trigger:
    """Where "when a Spell is activated" answers the link, "if" waits for the chain to resolve."""
    return Trigger(
        happening=Happening.LINK_RESOLVED,
        subject=replace(response.card or CardFilter(), kinds=response.kinds),
        party=response.party,
        unseen=bool(response.includes or response.targets or response.would_destroy or response.unseen),
        span=response.span,
    )


def unread_clause(text: Text) -> Opening:
    lead = LEAD.match(text.words)
    clause = text.cut(lead.end()) if lead else text
    when = bool(lead and lead["lead"] == "when")
    opening = Opening()
    if _ACTIVATES.search(clause.words) and not clause.words.endswith("this turn"):
        opening.responses, opening.after_link = (Response(span=text.span),), not when
    elif not lead or lead["lead"] not in _STATE_LEADS:
        found = outline_triggers(clause)
        opening.triggers = tuple(replace(each, misses_timing=when, span=text.span) for each in found)
    outlined = bool(opening.responses or opening.triggers) and is_whole_outline(clause, opening.triggers)
    if when and not opening.triggers and not opening.responses:
        opening.triggers = (Trigger(happening=Happening.OTHER, span=text.span),)
    if opening.triggers or opening.responses:
        part = Part.TRIGGER
    else:
        part = Part.TIMING if _TIME_WORDS.match(text.words) else Part.CONDITION
    opening.unread = (Unread(part=part, span=text.span, outlined=outlined),)
    return opening
