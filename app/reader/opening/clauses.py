"""Everything before the colon, cut into clauses and read one by one."""

import re
from dataclasses import dataclass, field
from itertools import islice

from msgspec.structs import replace

from app.effects.condition import Condition, Unseen
from app.effects.effect import Limit, Part, Unread
from app.effects.selection import CardFilter
from app.effects.span import Span
from app.effects.terms import Party, Zone
from app.effects.trigger import Happening, Response, Timing, Trigger
from app.reader.conditions import read_condition
from app.reader.layout.limits import read_frequency
from app.reader.opening.outline import outline_triggers
from app.reader.opening.places import PLACES, zones_in
from app.reader.opening.timing import read_moment
from app.reader.opening.triggers import read_triggers
from app.reader.responses import read_activation
from app.reader.scope import Scope
from app.reader.text import Text


@dataclass(slots=True)
class Opening:
    timing: Timing = field(default_factory=Timing)
    triggers: tuple[Trigger, ...] = ()
    responses: tuple[Response, ...] = ()
    conditions: tuple[Condition, ...] = ()
    limits: tuple[Limit, ...] = ()
    zones: frozenset[Zone] = frozenset()
    unread: tuple[Unread, ...] = ()
    quick: bool = False  # "(Quick Effect)"
    either_turn: bool = False  # "during either player's turn"
    optional: bool = False  # "you can" stands before the colon
    on_activation: bool = False  # "when this card is activated"

    def add(self, other: "Opening") -> None:
        self.timing = overlaid(self.timing, other.timing)
        self.triggers += other.triggers
        self.responses += other.responses
        self.conditions += other.conditions
        self.limits += other.limits
        self.zones |= other.zones
        self.unread += other.unread
        self.quick |= other.quick
        self.either_turn |= other.either_turn
        self.optional |= other.optional
        self.on_activation |= other.on_activation


def overlaid(first: Timing, second: Timing) -> Timing:
    """Two phrases of time that both hold. The narrower one is the one to quote."""
    if first == Timing():
        return second
    narrower = second.span and (second.windows or (second.phases and not first.windows))
    return Timing(
        turn=second.turn if first.turn is Party.ANY else first.turn,
        phases=first.phases & second.phases or first.phases | second.phases,
        steps=first.steps | second.steps,
        windows=first.windows & second.windows or first.windows | second.windows,
        span=second.span if narrower else first.span or second.span,
        allows_damage_step=first.allows_damage_step or second.allows_damage_step,
        excludes_damage_step=first.excludes_damage_step or second.excludes_damage_step,
    )


_ASIDE = re.compile(
    r"\((?P<quick>(?:this is a )?quick effect)\)"
    r"|\(?\b(?:except|but not|other than) (?:during|in) the (?P<ban>damage step)(?: or damage calculation)?\)?"
    r"|\(?\b(?:even|including) (?:during|in) the (?P<leave>damage step)\)?"
    r"|\((?:in|during) (?P<either>either player's turn)\)"
    r"|\b(?P<can>you can)(?: also)?(?: either| activate this effect)?(?= \(quick effect\)$|$)"
)
_CUT = re.compile(
    r"(?:,| and| or| but|, and|, or|, but)? (?=(?:if|when|while|during|at the|before|after|except|unless|once|from the start)\b)"
    r"|,? (?:and|but) |, (?:or )?| or (?=you|an? |this)"
)
_LEAD = re.compile(
    r"(?:only )?(?P<lead>if|when|whenever|each time|every time|while|as long as|after|immediately after) "
)
_JOINT = re.compile(r"(?:and|or|but) ")
_PLACE = re.compile(
    r"(?:this card|this monster|it) is (?:currently |still )?(?:face-up )?"
    rf"(?:(?:in|on) (?P<places>{PLACES})(?: face-up)?|(?<=currently )banished)"
    r"(?P<history>,? (?:because|and) (?:it )?was [^,]{1,160})?"
)
_NOT_THAT_TURN = re.compile(r"except (?:during )?the turn (?:this card|it) was [^,]{1,60}")
_ITS_ACTIVATION = re.compile(r"(?:this card (?:is activated|resolves)|you activate this card)")
_NEGATED = re.compile(r"\b(?:activation|effect)\b.{0,80} (?:is|are) negated|\bnegates? the activation")
_RESOLVES = re.compile(r"(?:activat|effect|card).{0,80}\bresolve[sd]$")
_TIME_WORDS = re.compile(r"during|at the|before|after")
_MOST_CUTS = 14


def read_opening(text: Text, scope: Scope) -> Opening:
    opening, start = Opening(), 0
    for aside in _ASIDE.finditer(text.words):
        _read_clauses(text.cut(start, aside.start()).strip(), scope, opening)
        _note_aside(aside, text.group(aside).strip("()").span, opening)
        start = aside.end()
    before = len(opening.triggers)
    _read_clauses(text.cut(start).strip(), scope, opening)
    if before and len(opening.triggers) > before and opening.timing.excludes_damage_step:
        # The ban stood beside an earlier trigger, and does not bind the later one.
        opening.timing = replace(opening.timing, excludes_damage_step=None)
    return opening


def _note_aside(aside: re.Match[str], span: Span, opening: Opening) -> None:
    opening.quick |= bool(aside["quick"])
    opening.either_turn |= bool(aside["either"])
    opening.optional |= bool(aside["can"])
    if aside["ban"]:
        opening.timing = replace(opening.timing, excludes_damage_step=span)
    if aside["leave"]:
        opening.timing = replace(opening.timing, allows_damage_step=span)


def _read_clauses(text: Text, scope: Scope, opening: Opening) -> None:
    """Find the way of cutting the text that leaves the fewest words unread, in the fewest clauses."""
    if joint := _JOINT.match(text.words):
        text = text.cut(joint.end())
    if not text:
        return
    cuts = [(0, 0), *(cut.span() for cut in islice(_CUT.finditer(text.words), _MOST_CUTS))]
    cuts.append((len(text.words), len(text.words)))
    best: dict[tuple[int, str], tuple[int, list[Opening | Text]]] = {}

    def from_cut(first: int, lead: str) -> tuple[int, list[Opening | Text]]:
        if first == len(cuts) - 1:
            return 0, []
        if (first, lead) not in best:
            own = _LEAD.match(text.words, cuts[first][1])
            carried = own["lead"] if own else lead
            ways = []
            for last in range(len(cuts) - 1, first, -1):
                clause = text.cut(cuts[first][1], cuts[last][0]).strip()
                found = _read_clause(clause, scope, lead)
                if found is None:
                    continue
                missed, rest = from_cut(last, carried)
                ways.append((missed, [found, *rest]))
                if not missed:
                    break
            else:
                for last in range(first + 1, len(cuts)):
                    if last == len(cuts) - 1 or _starts_clause(text, cuts[last]):
                        clause = text.cut(cuts[first][1], cuts[last][0]).strip()
                        missed, rest = from_cut(last, carried)
                        ways.append((missed + len(clause.words) + 1, [clause, *rest]))
                        break
            best[first, lead] = min(ways, key=lambda way: way[0])
        return best[first, lead]

    for clause in from_cut(0, "if" if opening.triggers or opening.conditions else "")[1]:
        opening.add(clause if isinstance(clause, Opening) else _unread(clause))


def _starts_clause(text: Text, cut: tuple[int, int]) -> bool:
    ahead = text.words[cut[1] :]
    return bool(
        _LEAD.match(ahead) or _TIME_WORDS.match(ahead) or ahead.startswith(("once", "except the turn"))
    )


def _read_clause(text: Text, scope: Scope, lead: str) -> Opening | None:
    if limit := read_frequency(text):
        turn = Party.OPPONENT if "opponent's" in text.words else Party.ANY
        return Opening(
            limits=(limit,), timing=Timing(turn=turn, span=text.span if turn is Party.OPPONENT else None)
        )
    if moment := read_moment(text):
        conditions = (moment.condition,) if moment.condition else ()
        return Opening(timing=moment.timing, conditions=conditions, either_turn=moment.either_turn)
    if _NOT_THAT_TURN.fullmatch(text.words):
        return Opening(conditions=(Unseen(span=text.span),))
    own = _LEAD.match(text.words)
    lead, clause = (own["lead"], text.cut(own.end())) if own else (lead, text)
    if not lead and not text.words.startswith("unless"):
        return None
    if place := _PLACE.fullmatch(clause.words):
        zones = zones_in(place["places"] or "banished")
        return Opening(zones=zones, conditions=(Unseen(span=text.span),) if place["history"] else ())
    if _ITS_ACTIVATION.fullmatch(clause.words):
        return Opening(on_activation=True)
    if lead not in ("while", "as long as") and (event := _read_event(clause, scope, lead, text.span)):
        return event
    if lead not in ("while", "as long as") and outline_triggers(clause):
        return None
    condition = read_condition(text, scope)
    return Opening(conditions=(condition,)) if condition else None


def _read_event(clause: Text, scope: Scope, lead: str, span: Span) -> Opening | None:
    when = lead == "when"
    if "activat" in clause.words and (responses := read_activation(clause, scope)):
        if when:
            return Opening(responses=tuple(replace(response, span=span) for response in responses))
        return Opening(triggers=tuple(after_link(response, span) for response in responses))
    if _NEGATED.search(clause.words) and ", " not in clause.words:
        return Opening(
            triggers=(Trigger(happening=Happening.LINK_NEGATED, unseen=True, misses_timing=when, span=span),)
        )
    if _RESOLVES.search(clause.words) and ", " not in clause.words:
        return Opening(triggers=(Trigger(happening=Happening.LINK_RESOLVED, unseen=True, span=span),))
    triggers = read_triggers(clause, scope)
    if triggers is None:
        return None
    return Opening(triggers=tuple(replace(trigger, misses_timing=when, span=span) for trigger in triggers))


def after_link(response: Response, span: Span | None) -> Trigger:
    """ "If a Spell is activated" waits for the chain to resolve, where "when" answers the link."""
    subject = response.card or CardFilter(kinds=response.kinds)
    narrowed = bool(response.includes or response.targets or response.would_destroy or response.unseen)
    return Trigger(
        happening=Happening.LINK_RESOLVED, subject=subject, party=response.party, unseen=narrowed, span=span
    )


def _unread(text: Text) -> Opening:
    lead = _LEAD.match(text.words)
    clause = text.cut(lead.end()) if lead else text
    when = bool(lead and lead["lead"] == "when")
    opening = Opening()
    if re.search(r"\bactivates?\b(?<!to activate)|\b(?:is|are) activated", clause.words):
        if when:
            opening.responses = (Response(span=text.span),)
        else:
            opening.triggers = (Trigger(happening=Happening.LINK_RESOLVED, span=text.span),)
    elif not lead or lead["lead"] not in ("while", "as long as"):
        opening.triggers = tuple(replace(each, misses_timing=when) for each in outline_triggers(clause))
    if when and not opening.triggers and not opening.responses:
        opening.triggers = (Trigger(happening=Happening.OTHER, span=text.span),)
    if opening.triggers or opening.responses:
        part = Part.TRIGGER
    else:
        part = Part.TIMING if _TIME_WORDS.match(text.words) else Part.CONDITION
    opening.unread = (Unread(part=part, span=text.span),)
    return opening
