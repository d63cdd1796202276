"""A sentence of actions: conjunctions, "if" parts, delays and "either ... or"."""

import re
from collections.abc import Callable
from dataclasses import replace as rescoped

from msgspec.structs import replace

from app.effects.action import Action, Join
from app.effects.condition import Condition, Not, Unseen
from app.effects.selection import THIS_CARD
from app.effects.terms import Party, Zone
from app.effects.verb import Verb
from app.reader.nouns.antecedents import after
from app.reader.phrases.adjustments import Steps, one_of, read_choice_of_change
from app.reader.phrases.asides import LATER, delay_window, read_proviso, without_reminders
from app.reader.phrases.clauses import done_by, opening_verb, read_clause
from app.reader.phrases.glimpses import glimpse
from app.reader.phrases.lingering import read_lingering
from app.reader.phrases.nouns import after_unread
from app.reader.phrases.phrasebook import cuts, joined, reworded
from app.reader.phrases.summoning import UNSAID_SOURCE
from app.reader.scope import Scope
from app.reader.text import Text

_DID = r"(?:you|they|it|your opponent) (?:do|does|did)(?: that| so| either| this)?"
_CONJUNCTION = re.compile(
    rf"(?:[,;]? (?:and |then,? )?if {_DID},|,? and(?: if you do)?(?= then\b) then,?|[,;]? then,?"
    r"|,? also,? after that,?|, after that,?|[,;] (?:and )?also,?|,(?= otherwise)"
    r"|,? but,?(?! (?:with|not|only|a different|different|an? (?:lower|higher)"
    r"|\d(?:,| or \d| (?:original )?(?:rank|level)s?)|lower)\b)"
    r"|;) "
)
_OPENER = re.compile(
    rf"(?:(?:and |then,? )?if {_DID},|then,?|(?:also,? )?after that,?|afterwards,|also,?|in addition,"
    r"|in either case,|in that case,|when you do,|and|but|however,) "
)
_AND = re.compile(
    r",? and,? |, | (?:for you )?to (?=(?:either )?(?:add|shuffle|discard|special summon|send|banish"
    r"|inflict|draw|destroy|gain|declare|set|place)\b)"
)
_OR = re.compile(r",? (?:or|and/or)[,:]? |, ")
_COMMA = re.compile(r", ")
_IF = re.compile(r",? \(?(?:if|unless|as long as) ")
_AT_ONCE = re.compile(
    r"(?P<can>you can,? )?(?:(?:immediately )?(?:after|when) (?:this (?:effect|card|chain link)"
    r"|it) resolves|after activation),? "
)
_LATER_FIRST = re.compile(rf"(?:once, )?{LATER},? ")
_LATER_LAST = re.compile(rf",? {LATER}$")
_OTHERWISE = re.compile(r"(?:otherwise|if not),? ")
_IF_SUMMONED_SO = re.compile(r"if summoned this way, (?=banish )")
_FOOTNOTE = re.compile(
    r",? (?:instead of (?:drawing|conducting (?:a|your) normal draw"
    r"(?: (?:during|in) your draw phase)?)|once per turn|instead|as well|first|if possible|if able"
    r"|if any|after that|immediately|(?:immediately )?with this card's effect"
    r"|without (?:flipping it face-up or )?(?:applying )?damage calculation"
    r"|immediately after this effect resolves)$"
)
_FRONTED = re.compile(r"((?:until|for each|for every|from) [^,]+), (?:either )?")
_BARE_VERB = re.compile(
    r"\b(?:add|shuffle|discard|special summon|send|banish|set|place)(?= (?:to|into|in|on|or)\b|,|$)"
)
_ALONG_WITH = re.compile(r",? along with ")
_TWO_COUNTS = re.compile(
    r"(?P<first>(?P<deed>inflict \d+ damage to your opponent(?= for)|inflict(?= \d+ points)) [^,]+) and "
    r"(?P<second>(?:for each|\d+ points) [^,]+)"
)
_WITHIN_BRACKETS = re.compile(r"\(([^()]+?)\.?\)")
# What a battle sets off is left out: it could change that battle's result.
_EACH_TIME = re.compile(
    r"(?:(?:for the rest of )?this turn, )?each time (?:(?!battle|attack|, ).)+(?:, except [^,]+)?, "
)
_WAY_OUT = re.compile(r"(.+) to negate this (?:card's )?effect")
_INSTEAD = re.compile(r" instead(?=, except)| instead of sending (?:it|them) to the (?:gy|graveyard)$")
_BRACKETED_BUT = re.compile(r" \((?P<clause>(?:but|also|and|its|it|their) [^()]+)\)")
_OBJECT = re.compile(r",? (?=(?:\d|up to \d|this card|that target))")
_NO_SUBJECT = re.compile(r"(?:is|are|cannot|can|gains|loses|becomes|has|must)\b")
_DURATION_FIRST = re.compile(r"(?:until|for the rest of|this turn|during this)\b")
_AT_ACTIVATION = re.compile(
    r"at activation|when this (?:effect|card) was activated|to activate this|you activated this"
)


def read_sentence(text: Text, scope: Scope) -> tuple[Steps, list[Text]]:
    """The actions of a sentence, and the clauses of it that were not understood."""
    actions: Steps = []
    unread: list[Text] = []
    governing: Action | None = None
    pieces = _pieces(text)
    while pieces:
        join, piece = pieces.pop(0)
        steps = read_steps(piece, scope)
        if pieces and (steps is None or _runs_on(piece, steps, pieces[0][1])):
            longer = text.cut(piece.start - text.start, pieces[0][1].span.end - text.start)
            if read_steps(longer, scope):
                pieces[0] = join, longer
                continue
        if steps is None:
            unread.append(piece)
            steps, scope = glimpse(piece, scope), after_unread([piece], scope)
        elif join in (Join.THEN, Join.IF_YOU_DO) and governing is not None:
            steps = [_under(step, governing) for step in steps]
        if steps:
            governing = steps[-1]
            if actions and actions[0].verb is Verb.SPECIAL_SUMMON and not actions[0].glimpsed:
                steps = [source_given_by(step, actions[0]) for step in steps]
            actions += [replace(steps[0], join=join), *steps[1:]]
            scope = after(steps, scope)
    return actions, unread


def _runs_on(piece: Text, steps: Steps, following: Text) -> bool:
    """Whether the next clause leans on this lasting one for its subject or its duration."""
    return steps[-1].verb is Verb.APPLY and bool(
        _NO_SUBJECT.match(following.words) or _DURATION_FIRST.match(piece.words)
    )


def _under(step: Action, governing: Action) -> Action:
    """What follows a delayed step is delayed with it."""
    if governing.delayed and not step.delayed:
        return replace(step, delayed=True, delayed_to=governing.delayed_to)
    return step


def _join_of(words: str) -> Join:
    if "after" in words:
        return Join.AFTER_THAT
    if "then" in words:
        return Join.THEN
    return Join.IF_YOU_DO if "if " in words or "but" in words else Join.ALSO


def _pieces(text: Text) -> list[tuple[Join, Text]]:
    join = Join.FIRST
    if opener := _OPENER.match(text.words):
        join, text = _join_of(opener[0]), text.cut(opener.end())
    pieces = []
    while cut := next(cuts(text, _CONJUNCTION), None):
        left, words, right = cut
        if "then" in words and left.words.startswith("if ") and "," not in left.words:  # "if X, then Y"
            text = Text(
                f"{left.raw}, {' ' * (len(words) - 2)}{right.raw}",
                f"{left.words}, {' ' * (len(words) - 2)}{right.words}",
                text.start,
                text.box,
            )
            continue
        pieces.append((join, left.strip()))
        join, text = _join_of(words), right
    return [*pieces, (join, text.strip())]


def read_steps(text: Text, scope: Scope) -> Steps | None:
    """A stretch with no "then" or "also" in it."""
    text = without_reminders(text)
    for reading in _READINGS:
        if steps := reading(text, scope):
            return steps
    return None


def _provided(steps: Steps, condition: Condition, words: str = "") -> Steps:
    settled = bool(_AT_ACTIVATION.search(words))
    return [replace(step, conditions=(condition, *step.conditions), settled=settled) for step in steps]


def _if_first(text: Text, scope: Scope) -> Steps | None:
    if otherwise := _OTHERWISE.match(text.words):
        steps = read_steps(text.cut(otherwise.end()), scope)
        return steps and _provided(steps, Unseen(span=text.span))
    if rider := _IF_SUMMONED_SO.match(text.words):  # the engine drops it if the summon failed
        steps = read_steps(text.cut(rider.end()), scope)
        if steps and all(step.verb is Verb.APPLY or step.delayed for step in steps):
            return steps
    if not text.words.startswith("if "):
        return None
    for left, _, right in cuts(text.cut(len("if ")), _COMMA):
        condition = read_proviso(left, scope)
        if condition and (steps := read_steps(right, scope)):
            return _provided(steps, condition, left.words)
    return None


def _if_last(text: Text, scope: Scope) -> Steps | None:
    for left, words, right in cuts(text, _IF):
        condition = read_proviso(right.strip(" ,)") if "(" in words else right, scope)
        if condition and (steps := read_steps(left, scope)):
            return _provided(steps, Not(condition=condition) if "unless" in words else condition, right.words)
    return None


def _timed(text: Text, scope: Scope) -> Steps | None:
    if at_once := _AT_ONCE.match(text.words):
        steps = read_steps(text.cut(at_once.end()), scope)
        return steps and [replace(step, optional=step.optional or bool(at_once["can"])) for step in steps]
    if fronted := _FRONTED.match(text.words):
        usual = joined(text.cut(fronted.end()), text.group(fronted, 1))
        steps = read_clause(usual, scope) or (_or(usual, scope) if "either" in fronted[0] else None)
        if steps:
            return [replace(step, span=text.span) for step in steps]
    if recurring := _EACH_TIME.match(text.words):
        steps = read_steps(text.cut(recurring.end()), scope)
        return steps and [replace(step, delayed=True) for step in steps]
    if out := _WAY_OUT.fullmatch(text.words):
        steps = read_clause(text.group(out, 1), scope)
        return steps and [replace(step, optional=True) for step in steps]
    if instead := _INSTEAD.search(text.words):
        return read_steps(reworded(text, *instead.span(), ""), scope)
    if footnote := _FOOTNOTE.search(text.words):
        return read_steps(text.cut(0, footnote.start()), scope)
    later = _LATER_FIRST.match(text.words) or _LATER_LAST.search(text.words)
    if later is None:
        return None
    steps = read_steps(text.cut(0, later.start()) if later.start() else text.cut(later.end()), scope)
    if steps is None:
        return None
    # A time at the end belongs to the last verb: "Special Summon it and destroy it during the End Phase".
    return [
        replace(step, delayed=True, delayed_to=delay_window(later))
        if not later.start() or step.span == steps[-1].span
        else step
        for step in steps
    ]


def _bracketed(text: Text, scope: Scope) -> Steps | None:
    aside = _BRACKETED_BUT.search(text.words)
    if aside is None:
        return None
    steps = read_steps(joined(text.cut(0, aside.start()), text.cut(aside.end()).strip(" ")), scope)
    if steps is None:
        return None
    more, unread = read_sentence(text.group(aside, "clause"), after(steps, scope))
    return None if unread else steps + more


def _in_other_words(text: Text, scope: Scope) -> Steps | None:
    """A whole sentence in brackets; "this card along with 1 monster"; one verb for two sums."""
    if inner := _WITHIN_BRACKETS.fullmatch(text.words):
        steps = read_steps(text.group(inner, 1), scope)
        # What a bracket says of counters holds for as long as they stay, and is no part of this link.
        return None if "counter" in text.words else steps
    if twice := _TWO_COUNTS.fullmatch(text.words):
        again = reworded(text, twice.end("deed"), twice.start("second"), " ")
        both = [read_clause(each, scope) or [] for each in (text.cut(0, twice.end("first")), again)]
        return (
            [replace(step, join=Join.ALSO, span=text.span) for step in both[0] + both[1]]
            if all(both)
            else None
        )
    along = _ALONG_WITH.search(text.words)
    return along and read_clause(reworded(text, *along.span(), " and "), scope)


def _is_no_ones_deed(step: Action) -> bool:
    """ "..., and if they call it wrong, return that monster" is done by the effect."""
    return bool(step.conditions and step.cards and step.cards.cards.ref)


def _carried(steps: Steps, first: Action, text: Text) -> Steps:
    """A second verb with no subject of its own has the subject of the first."""
    opening = opening_verb(text)
    if opening is None or opening[0]["who"]:
        return steps
    if first.party is not Party.YOU and first.verb is not Verb.DAMAGE and first.verb is not Verb.TAKE_CONTROL:
        steps = [step if _is_no_ones_deed(step) else done_by(step, first.party, text) for step in steps]
    return [replace(step, optional=first.optional) for step in steps]


def _and(text: Text, scope: Scope) -> Steps | None:
    for left, words, right in cuts(text, _AND):
        first = _simple(left, scope)
        if words.endswith("to ") and first and first[-1].verb is Verb.CHOOSE:
            right = _with_object(right)
        if first and (changed := _turned_and_changed(first, right, scope)):
            return changed
        rest = first and read_steps(right, after(first, scope))
        if (
            first
            and rest
            and not (words == ", " and rest[0].verb is Verb.EITHER and "either" not in right.words)
        ):
            rest = rest if "for you" in words else _carried(rest, first[-1], right)
            return [*first, replace(rest[0], join=Join.AND), *rest[1:]]
    return None


def _turned_and_changed(first: Steps, right: Text, scope: Scope) -> Steps | None:
    """In "change all ... to Attack Position, they lose ATK", those that need no turning lose it too."""
    turned = first[-1].cards
    if first[-1].verb is not Verb.CHANGE_POSITION or not (turned and turned.every) or turned.cards.positions:
        return None
    rest = (
        read_lingering(right, rescoped(scope, it=turned.cards)) if right.words.startswith("they ") else None
    )
    return rest and [*first, replace(rest[0], join=Join.ALSO), *rest[1:]]


def _with_object(text: Text) -> Text:
    """ "choose 1 card to add to your hand" leaves out the "it"."""
    for verb in reversed(list(_BARE_VERB.finditer(text.words))):
        text = reworded(text, verb.end(), verb.end(), " it")
    return text


def _or(text: Text, scope: Scope) -> Steps | None:
    for left, words, right in cuts(text, _OR):
        if words == ", " and ", or " not in right.words:
            continue  # in "A, B, C or D" only the last two are alternatives
        first = _simple(left, scope) or _if_last(left, scope) or _sharing_object(left, right, scope)
        rest = first and (read_steps(right, scope) or _other_source(first[-1], left, right, scope))
        if not first or not rest:
            continue
        rest = [_same_source(step, first[-1], right) for step in _carried(rest, first[-1], right)]
        first = [source_given_by(step, rest[0]) for step in first]
        if len(rest) == 1 and rest[0].verb is Verb.EITHER and not rest[0].conditions:
            return [
                one_of([first, *([choice, *choice.followed_by] for choice in rest[0].alternatives)], text)
            ]
        if words != ", ":
            return [one_of([first, rest], text)]
    return None


def _same_source(step: Action, first: Action, right: Text) -> Action:
    """ "..., or you can Special Summon 2 instead" takes them from the same place."""
    same_card = step.cards is not None and step.cards.cards == THIS_CARD and " it " in f"{right.words} "
    if same_card and first.cards is not None and Zone.DECK in first.cards.cards.zones:
        return replace(step, cards=first.cards)  # "Set 1 X from your Deck, or add it to your hand"
    return source_given_by(step, first)


def source_given_by(step: Action, other: Action) -> Action:
    """A summon that names no place, given that of another action."""
    if step.cards is None or other.cards is None or step.cards.cards.zones != UNSAID_SOURCE:
        return step
    source = other.cards.cards
    if not source.zones or source.ref or Zone.NONE in source.zones:
        return step
    cards = replace(step.cards.cards, zones=source.zones, party=source.party)
    return replace(step, cards=replace(step.cards, cards=cards))


def _other_source(first: Action, left: Text, right: Text, scope: Scope) -> Steps | None:
    """ "Add 1 X from your Deck to your hand, or if ..., you can add 1 Y instead" goes the same way."""
    route = re.search(r" from .+ to your hand", left.words)
    instead = right.words.find(" instead")
    if route is None or instead < 0 or first.verb is not Verb.ADD_TO_HAND:
        return None
    return read_steps(reworded(right, instead, instead + len(" instead"), route[0]), scope)


def _sharing_object(left: Text, right: Text, scope: Scope) -> Steps | None:
    """The first verb of "add to your hand, or Special Summon, 1 monster"."""
    start = _OBJECT.search(right.words)
    if start is None or not opening_verb(left) or not opening_verb(right):
        return None
    steps = read_clause(joined(left, right.cut(start.end())), scope)
    return steps and [replace(step, span=left.span) for step in steps]


def _simple(text: Text, scope: Scope) -> Steps | None:
    return read_clause(text, scope) or read_lingering(text, scope)


_READINGS: tuple[Callable[[Text, Scope], Steps | None], ...] = (
    read_clause, _if_first, read_lingering, _timed, _bracketed, read_choice_of_change,
    _and, _or, _if_last, _in_other_words,
)  # fmt: skip
