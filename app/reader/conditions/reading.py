"""Reading the words before the colon, and keeping the clauses that are not understood."""

from functools import cache

from msgspec.structs import replace

from app.effects.condition import Condition
from app.effects.effect import Part
from app.effects.response import Deed
from app.effects.span import Span
from app.reader.conditions.activations import ACTIVATIONS, DEEDS, Responses
from app.reader.conditions.clauses import CLAUSE, CLAUSES, FURTHER, Clause
from app.reader.conditions.logic import SUPPOSITION
from app.reader.conditions.outline import unread_clause
from app.reader.conditions.requirements import Requirements
from app.reader.conditions.weighing import weighed
from app.reader.grammar.tokens import Token, tokenise
from app.reader.nouns import binding
from app.reader.nouns.referents import NoReferent
from app.reader.scope import Scope
from app.reader.shared_phrases import CONDITION
from app.reader.text import Text

_OPENERS = frozenset({"if", "when", "while", "during", "at", "before", "after", "unless", "once", "even"})
_JOINTS = frozenset({",", "and", "or", "but", "then"})
_MOST_CUTS = 12


def read_condition(text: Text, scope: Scope) -> Condition | None:
    """A state, with or without its "if", "while" or "unless"."""
    text = text.strip()
    return (binding.read(SUPPOSITION, text, scope) or binding.read(CONDITION, text, scope)) if text else None


def read_responses(text: Text, scope: Scope) -> Responses | None:
    return binding.read(ACTIVATIONS, text.strip(), scope)


def read_deeds(text: Text, scope: Scope) -> tuple[Deed, ...] | None:
    return binding.read(DEEDS, text.strip(), scope)


def read_requirements(text: Text, scope: Scope) -> Requirements:
    text = text.strip()
    if not text:
        return Requirements()
    whole = CLAUSES.read(text, lambda clauses: _as_one(settled(clauses, scope)))
    if whole:
        return whole[0].says
    return settled(_in_part(text), scope) or weighed([unread_clause(text, False)], scope)


def _as_one(requirements: Requirements | None) -> tuple[Clause, ...] | None:
    """Two ways to cut a text that add up to the same are no ambiguity."""
    return (Clause(requirements),) if requirements else None


def settled(clauses: tuple[Clause, ...], scope: Scope) -> Requirements | None:
    try:
        return weighed(clauses, scope)
    except NoReferent:
        return None


def _in_part(text: Text) -> tuple[Clause, ...]:
    """The way of cutting the text that leaves the fewest words unread, in the longest clauses."""
    tokens = tokenise(text)
    cuts = [0, *_cuts(tokens)[:_MOST_CUTS], len(tokens)]

    def between(start: int, end: int) -> Text:
        return text.within(Span(tokens[start].start, tokens[end - 1].end))

    @cache
    def best_from(start: int) -> tuple[int, tuple[Clause, ...]]:
        if start == len(tokens):
            return 0, ()
        ways = []
        ends = [cut for cut in cuts if cut > start]
        for end in reversed(ends):
            if clause := (FURTHER if start else CLAUSE).read(between(start, end)):
                missed, rest = best_from(end)
                ways.append((missed, (clause, *rest)))
        end = next(cut for cut in ends if cut == len(tokens) or _opens_a_clause(tokens, cut))
        first = min(_past_joint(tokens, start), end - 1)
        after_or = any(token.word == "or" for token in tokens[start:first])
        missed, rest = best_from(end)
        ways.append(
            (
                missed + end - start,
                (_spare(unread_clause(between(first, end), after_or), tokens[first:end]), *rest),
            )
        )
        return min(ways, key=lambda way: way[0])

    missed, clauses = best_from(0)
    # Each part may be clear where the whole has two meanings.
    return clauses if missed else (unread_clause(text, False),)


def _past_joint(tokens: list[Token], at: int) -> int:
    while at < len(tokens) and tokens[at].word in _JOINTS:
        at += 1
    return at


def _opens_a_clause(tokens: list[Token], at: int) -> bool:
    words = [token.word for token in tokens[_past_joint(tokens, at) :][:3]]
    if words[:1] == ["("]:
        return not {"quick", "during"}.isdisjoint(words)
    if words[:1] == ["at"] and tokens[at].word not in _JOINTS:
        return False  # "was face-up at the start of the Damage Step" is no time of use
    if words[:1] in (["at"], ["except"]):
        return not {"start", "end", "during", "turn"}.isdisjoint(words)
    return words[:2] == ["you", "can"] or bool(words and words[0] in _OPENERS)


def _cuts(tokens: list[Token]) -> list[int]:
    return [
        at
        for at in range(1, len(tokens))
        if tokens[at - 1].word not in (*_JOINTS, "(", "except", "even", "only")
        and (tokens[at].word in _JOINTS or _opens_a_clause(tokens, at))
    ]


def _spare(clause: Clause, tokens: list[Token]) -> Clause:
    """An unread event after "or" is one more way in, unless it may end in words that bind every way."""
    (unread,) = clause.says.unread
    binds_all = any(token.word in (",", "(", "and", "but", "except") for token in tokens)
    if not clause.after_or or binds_all or unread.part is Part.TIMING:
        return clause
    return replace(clause, says=replace(clause.says, unread=(replace(unread, spare=clause.says.awaits),)))
