"""Reading a resolution, sentence by sentence. What is not understood costs only its own clause."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace
from msgspec.structs import replace as rescoped

from app.effects.action import Action, Modifier
from app.effects.effect import Part, Unread
from app.effects.lasting import Duration, Lasting
from app.effects.selection import CardFilter, Ref
from app.effects.span import Span
from app.effects.verb import Verb
from app.reader import topics
from app.reader.grammar.tokens import Token, tokenise
from app.reader.nouns.antecedents import after
from app.reader.nouns.binding import settled
from app.reader.resolution.conjunctions import CONJUNCTION, SENTENCE
from app.reader.resolution.settling import settled_steps
from app.reader.resolution.steering import ANSWERED
from app.reader.resolution.step import Steps
from app.reader.resolution.unread_verbs import after_unread, unread_verbs
from app.reader.scope import Scope
from app.reader.text import Text

Actions = tuple[Action, ...]
_ON_EFFECT_DAMAGE = (Lasting.NO_EFFECT_DAMAGE, Lasting.SCALE_EFFECT_DAMAGE, Lasting.EFFECT_DAMAGE_INSTEAD)
_ON_BATTLE_DAMAGE = (
    Lasting.NO_BATTLE_DAMAGE,
    Lasting.HALF_DAMAGE,
    Lasting.DOUBLE_DAMAGE,
    Lasting.DAMAGE_INSTEAD,
)
_OPENS_A_CLAUSE = frozenset({"and", "then", "also", "but", "otherwise", "after"})


class Resolution(NamedTuple):
    actions: Actions = ()
    unread: tuple[Unread, ...] = ()


def read_resolution(text: Text, scope: Scope, earlier: Actions = ()) -> Resolution:
    """`earlier` are the effect's actions so far. They open the result, since a sentence may amend them."""
    if scope.targets and scope.it.ref is Ref.THIS:
        scope = rescoped(scope, it=CardFilter(ref=Ref.TARGET))
    if (whole := _read(text, scope, earlier)) is not None:
        return Resolution(whole)
    actions, unread = earlier, list[Unread]()
    clauses = _clauses(text)
    while clauses:
        taken, read = _longest_reading(clauses, text, scope, actions)
        if read is None:
            clause = _without_conjunction(clauses[0])
            unread.append(topics.unread(Part.RESOLUTION, clause))
            read = actions + unread_verbs(clause, after(actions, scope))
            scope = after_unread(clause, scope)
        actions, clauses = read, clauses[taken:]
    return Resolution(actions, tuple(unread))


def _longest_reading(
    clauses: Sequence[Text], text: Text, scope: Scope, earlier: Actions
) -> tuple[int, Actions | None]:
    for count in range(len(clauses), 0, -1):
        stretch = text.within(replace(clauses[0].span, end=clauses[count - 1].span.end))
        if stretch != text and (actions := _read(stretch, scope, earlier)) is not None:
            return count, actions
    return 1, None


def _read(text: Text, scope: Scope, earlier: Actions) -> Actions | None:
    return SENTENCE.read_as(text, lambda steps: finished(steps, scope, earlier))


def finished(steps: Steps, scope: Scope, earlier: Actions = ()) -> Actions | None:
    bound = settled(steps, after(earlier, scope))
    if bound is None:
        return None
    return settled_steps([_as_meant(step, scope) for step in bound], earlier)


def _as_meant(step: Action, scope: Scope) -> Action:
    """ "Negate its effect" is of the link that is answered, if there is one."""
    cards = step.cards
    if step.modifiers and (scope.answers_link or scope.in_battle):
        meant = (_for_that_damage(each, scope) for each in step.modifiers)
        step = replace(step, modifiers=tuple(filter(None, meant)) or step.modifiers)
    if step.verb is not Verb.NEGATE_EFFECT or cards is None or cards == ANSWERED:
        return step
    if scope.answers_link and not scope.targets and cards.cards.ref is not Ref.PREVIOUS:
        return replace(step, cards=ANSWERED)
    return replace(step, verb=Verb.APPLY, modifiers=(Modifier(Lasting.NEGATED, cards.cards, span=step.span),))


def _for_that_damage(modifier: Modifier, scope: Scope) -> Modifier | None:
    """ "Double that damage" names no time or kind: it is that of the link answered, or of the battle."""
    if modifier.duration is not Duration.INDEFINITE:
        return modifier
    if modifier.kind in _ON_EFFECT_DAMAGE and scope.answers_link:
        return replace(modifier, duration=Duration.CHAIN)
    if modifier.kind in _ON_BATTLE_DAMAGE and modifier.cards is None:
        return None if scope.answers_link else replace(modifier, duration=Duration.DAMAGE_STEP)
    return modifier


def _clauses(text: Text) -> list[Text]:
    """The stretches between full stops and conjunctions, each with the conjunction that opens it."""
    tokens = tokenise(text)
    starts = [0, *_breaks(tokens, text)]
    edges = [tokens[start].start for start in starts if start < len(tokens)]
    spans = (
        Span(start, end, text.box) for start, end in zip(edges, [*edges[1:], text.span.end], strict=False)
    )
    return [clause for span in spans if (clause := text.within(span).strip(" ,.;\n"))]


def _breaks(tokens: Sequence[Token], text: Text) -> Iterator[int]:
    depth, resumes = 0, 0
    for index, token in enumerate(tokens[:-1], start=1):
        depth += (token.word == "(") - (token.word == ")")
        following = tokens[index]
        if depth or token.start < resumes:
            continue
        ends_bracket = token.word == ")" and tokens[index - 2].word == "."
        if token.word in (".", ";") or ends_bracket:
            is_break = following.start > token.end
        else:
            is_break = token.word == "," and following.word in _OPENS_A_CLAUSE
        opener = is_break and _conjunction(text.within(replace(text.span, start=following.start)))
        if is_break and (opener or token.word != ","):
            resumes = opener.start if opener else 0
            yield index


def _conjunction(text: Text) -> Text | None:
    """What follows the conjunction with which a text opens."""
    return next((rest for _, rest in CONJUNCTION.openings(text)), None)


def _without_conjunction(clause: Text) -> Text:
    return _conjunction(clause) or clause
