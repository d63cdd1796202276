"""Subjects, and how statements are put together into a lasting clause."""

from enum import Enum, auto
from functools import partial

from msgspec.structs import astuple, replace

from app.effects.action import Modifier
from app.effects.lasting import Duration, Lasting
from app.effects.selection import CardFilter, Ref, Selection
from app.effects.span import Span
from app.effects.terms import Party
from app.reader.continuous.frames import asks_only
from app.reader.continuous.statement import (
    CANNOT,
    CANNOT_BE,
    OF_CARDS,
    OF_PLAYER,
    STATEMENT,
    Stated,
    Statements,
    Tail,
    all_or_none,
    excepting,
    flat,
    framed,
    plain,
    said_of,
    said_of_player,
    with_fields,
    with_filters,
)
from app.reader.grammar.phrase import Phrase
from app.reader.nouns.filters import both
from app.reader.nouns.lists import Nouns, pooled, selections
from app.reader.nouns.lists import cards as cards_of
from app.reader.nouns.pronouns import IT, Pointing, Unbound, unbound
from app.reader.shared_phrases import LASTING_CLAUSE

AFFECTED = Phrase[Selection]("affected").words({"each one | they each | each of them": Selection(IT)})
SUBJECT_CHOSEN = Phrase[Selection]("target as subject")
ACTOR = Phrase[Party]("actor")
ACTOR.passes("<player>")
ACTOR.means("the player who summoned it", Party.YOU, yields=-1)  # by this very effect
ACTOR.means("players | you and your opponent | all players", Party.BOTH)


class Present(Selection, frozen=True):
    """ "Monsters you currently control": the step picks them, so those that come later are left out."""


@AFFECTED.rule("<nouns:list>")
@AFFECTED.rule("both <nouns:list>", yields=1)
@AFFECTED.rule("(a | an | any) <nouns:list>", yields=-1, is_any=True)
def affected(nouns: Nouns, span: Span, is_any: bool = False) -> Selection | None:
    """ "1 monster" is one that a player picks, but "a monster" is each that fits."""
    group = pooled(selections(nouns), span)
    if is_any and (nouns[0].counted or nouns[0].cards.ref):
        return None
    is_picked = group.cards.ref is not None or (nouns[0].counted and not group.every)
    if is_picked:
        return group
    return (Present if nouns[-1].currently else Selection)(group.cards, most=None, every=True)


@SUBJECT_CHOSEN.rule("target <cards>")
def target_monster(cards: CardFilter, span: Span) -> Selection | None:
    """Old text makes the target its subject: "Target face-up monster you control gains 500 ATK"."""
    return Selection(cards, span=span) if cards.ref is None else None


ANY_CARDS = Phrase[CardFilter]("any cards")
ANY_CARDS.means("any of them", unbound(Pointing.THEY), yields=-1)


@ANY_CARDS.rule("<group>")
def any_cards(group: Selection) -> CardFilter | None:
    """Where a modifier has no room for a count, "2 monsters" cannot be read."""
    return cards_of(group) if group.least == 1 and group.most in (1, None) and not group.size else None


def put_on(said: Statements, subject: Selection) -> Statements:
    """A change of numbers or a negation falls only on the cards that are there in any case."""
    said = said_of(said, subject.cards)
    if not subject.every or subject.cards.ref:
        return with_fields(said, chosen=subject)
    present = Selection(*astuple(subject)) if isinstance(subject, Present) else None
    return tuple(
        replace(it, chosen=None if it.stats or it.kind is Lasting.NEGATED else present) for it in said
    )


class Joint(Enum):
    AND = auto()  # what closes the second half holds for the first too
    COMMA_AND = auto()  # only its duration does
    APART = auto()


JOINT = Phrase[Joint]("joint").words(
    {
        "and": Joint.AND,
        ", and | ,": Joint.COMMA_AND,
        "[,] [and] also [,] | [,] but [also] | ; however ,": Joint.APART,
    }
)
_NOR = "([,] (or | nor) | ,)"


def together(first: Statements, joint: Joint, second: Statements, one_subject: bool = True) -> Statements:
    last = second[0]
    if joint is Joint.APART and not last.is_fronted and first[-1].kind is last.kind is Lasting.CHANGE_TRAITS:
        first = (*first[:-1], _sharing(first[-1], last, ()))  # one change of what it is, said in two parts
    if joint is Joint.APART:
        return (*first, replace(second[0], stands_apart=True), *second[1:])
    if last.is_fronted:
        return first + second
    shared = last.conditions if one_subject and joint is Joint.AND else ()
    return tuple(_sharing(each, last, shared) for each in first) + second


def _sharing(earlier: Stated, later: Stated, conditions: tuple[object, ...]) -> Stated:
    if earlier.duration is not Duration.INDEFINITE or later.kind is Lasting.SKIP:
        return earlier
    if later.duration is Duration.CALCULATION:
        conditions = later.conditions
    held = earlier.conditions or conditions
    return replace(earlier, duration=later.duration, moment=later.moment, conditions=held)


def _series(name: str, single: str) -> None:
    """`name` is one or more of `single`, each with its tails."""
    closed = Phrase[Statements](f"closed {name}", passes_rank=True)
    series = Phrase[Statements](name, passes_rank=True)
    closed.passes(f"<{single}>")
    closed.rule(f"<said:closed {name}> [,] <tail>", yields=1)(with_tail)
    series.passes(f"<closed {name}>")
    series.rule(f"<first:{name}> <joint> [<frame> [,]] <second:closed {name}>", yields=1)(further)


def with_tail(said: Statements, tail: Tail) -> Statements | None:
    return tail.on(said)


def further(
    first: Statements, joint: Joint, second: Statements, frame: Tail | None = None
) -> Statements | None:
    later = opened(frame, second) if frame else second
    return later and together(first, joint, later)


_series("predicates", "said of cards")
_series("player predicates", "said of player")

BARS = Phrase[Statements]("bars", passes_rank=True)
PLAYER_BARS = Phrase[Statements]("player bars", passes_rank=True)
PLAYER_BAR = Phrase[Statements]("player bar", passes_rank=True)
BARS.passes("<barred to cards>")
PLAYER_BARS.passes("<player bar>")
PLAYER_BAR.passes("<barred to player>")
CANNOT.passes("be <not done to cards>")
OF_CARDS.passes("[also] (cannot | can not | may not | can no longer) <bars>", "(is | are) unable to <bars>")
OF_PLAYER.passes("[also] (cannot | can not | may not) [also] <player bars>")


@BARS.rule(f"<parts:bars> {_NOR} <parts:barred to cards>", yields=1)
@CANNOT_BE.rule(f"<parts:not done to cards> {_NOR} <parts:not done to cards>", yields=2)
@PLAYER_BARS.rule(f"<parts:player bars> {_NOR} [can (they | you | players)] <parts:player bar>", yields=1)
def neither_nor(parts: tuple[Statements, ...]) -> Statements:
    """In "cannot attack those monsters, or target them", both are about the same cards."""
    said = flat(parts)
    return tuple(
        _going_on(said[0], each) if at and each.cards == unbound(Pointing.THEY) else each
        for at, each in enumerate(said)
    )


SIMPLE = Phrase[Statements]("simple clause", passes_rank=True)
CLOSED = Phrase[Statements]("closed statement", passes_rank=True)
CLOSED.passes("<statement>")
CLOSED.rule("<said:closed statement> [,] <tail>", yields=1)(with_tail)
SIMPLE.passes("<closed statement>")


@SIMPLE.rule("<affected> [,] [will | each | both] <predicates>")
@SIMPLE.rule("<affected> [,] <frame> [,] <predicates>", yields=2)
@SIMPLE.rule("<affected:target as subject> <predicates>", yields=4)
@SIMPLE.rule("(make | have | cause) <affected> [to] <predicates>")
@STATEMENT.rule("make <affected> unable to <predicates:bars>", "no <affected> can <predicates:bars>")
def of_cards(affected: Selection, predicates: Statements, frame: Tail | None = None) -> Statements | None:
    return framed(put_on(predicates, affected), frame)


@SIMPLE.rule("<predicates>", yields=3)
def of_no_one(predicates: Statements) -> Statements:
    return with_fields(said_of(predicates, IT), has_no_subject=True)


@SIMPLE.rule("<said:player predicates>", yields=6)
def of_no_player(said: Statements) -> Statements | None:
    """After "you can't" has been said once: "cannot Special Summon this turn"."""
    is_a_ban = all(each.kind is Lasting.CANNOT for each in said)
    return with_fields(said_of_player(said, Party.YOU), has_no_subject=True) if is_a_ban else None


@SIMPLE.rule("[make] <actor> <said:player predicates>", yields=1)
@STATEMENT.rule("(neither | no) player (can | may) <said:player bars>", actor=Party.BOTH)
def of_player(actor: Party, said: Statements) -> Statements:
    return said_of_player(said, actor)


CLAUSE = Phrase[Statements]("clause of statements", passes_rank=True)
CLAUSE.passes("<simple clause>")


@CLAUSE.rule("<frame> <said:clause of statements>", yields=8)
def opened_without_a_comma(frame: Tail, said: Statements) -> Statements | None:
    """A condition would run on into the subject."""
    return None if said[0].has_no_subject or asks_only(frame) else opened(frame, said)


@CLAUSE.rule("<frame> , <said:clause of statements>", yields=1)
def opened(frame: Tail, said: Statements) -> Statements | None:
    return all_or_none(_within(frame, each) for each in said)


def _within(frame: Tail, inner: Stated) -> Stated | None:
    """A clause's own duration outranks that of the words which open the sentence."""
    bare = replace(inner, conditions=())
    outer = frame.change(bare, *frame.given)
    timeless = frame.change(replace(bare, duration=Duration.INDEFINITE, moment=None), *frame.given)
    if timeless is None:
        return None
    return replace(
        outer or replace(timeless, duration=inner.duration, moment=inner.moment),
        conditions=inner.conditions,
        premises=(outer or timeless).conditions + inner.premises,
        is_fronted=True,
        hangs_on_if=timeless.hangs_on_if and timeless.duration is Duration.INDEFINITE,
    )


@CLAUSE.rule("<first:simple clause> <joint> <second:clause of statements>", yields=2)
def joined(first: Statements, joint: Joint, second: Statements) -> Statements | None:
    if second[0].has_no_subject and (first[0].chosen is None or second[0].cards is None):
        return None
    second = with_fields(second, has_no_subject=False)
    return together(first, joint, tuple(_going_on(first[0], each) for each in second), one_subject=False)


@CLAUSE.rule("<first:simple clause> [,] nor can <actor> <said:player bars>", yields=2)
def nor_can(first: Statements, actor: Party, said: Statements) -> Statements | None:
    return joined(first, Joint.COMMA_AND, said_of_player(said, actor))


_SAME_AGAIN = (Pointing.IT, Pointing.THEY, Pointing.THOSE)


def spoken_of(modifier: Modifier) -> CardFilter | None:
    activated = modifier.activations.card if modifier.activations else None
    return modifier.cards or next((deed.cards for deed in modifier.deeds), activated)


def _as_topic(topic: CardFilter, cards: CardFilter) -> CardFilter:
    is_topic = isinstance(cards, Unbound) and cards.pronoun.pointing in (Pointing.IT, Pointing.THEY)
    return both(topic, replace(plain(cards), ref=None)) if is_topic else cards


def _going_on(first: Stated, later: Stated) -> Stated:
    """ "They", "all other monsters" and "that battle" take their meaning from the clause before."""
    topic, cards = spoken_of(first), spoken_of(later)
    if topic is None or (first.has_no_subject and cards is not None):
        return later
    later = replace(later, premises=with_filters(later.premises, partial(_as_topic, topic)))
    if later.kind is Lasting.NO_BATTLE_DAMAGE and cards is None and later.duration is Duration.DAMAGE_STEP:
        is_that_battle = first.kind is Lasting.BATTLE_INDESTRUCTIBLE
        spared = replace(later, cards=topic, against=first.against, times=first.times, per=first.per)
        return spared if is_that_battle else later
    if later.activations and later.activations.card == unbound(Pointing.THEY) and topic.ref is None:
        return replace(later, activations=replace(later.activations, card=topic))
    if cards is not None and cards.other and topic.ref is None and later.cards:
        return replace(later, cards=excepting(replace(cards, other=False), topic))
    if not isinstance(cards, Unbound) or cards.pronoun.pointing not in _SAME_AGAIN:
        return later
    if cards.pronoun.pointing is not Pointing.IT and topic.ref is not None:
        return later
    if first.chosen and topic.ref is None:
        topic = CardFilter(ref=Ref.PREVIOUS)  # the very ones that were picked
    meant = both(topic, replace(plain(cards), ref=None))
    own = replace(later, conditions=(), premises=(), amount=None, traits=None, chosen=None)
    own = with_filters(own, lambda each: meant if each == cards else each)
    chosen = first.chosen if first.chosen and first.chosen.cards == topic else None
    return replace(later, cards=own.cards, deeds=own.deeds, chosen=chosen)


def quoted(said: Statements, span: Span) -> tuple[Modifier, ...]:
    return with_fields(said, span=span)


@LASTING_CLAUSE.rule("<said:clause of statements>")
def in_a_resolution(said: Statements, span: Span) -> tuple[Modifier, ...] | None:
    """There a plain "if" is checked once, as the step resolves, and a verb with no subject is an order."""
    return None if said[0].has_no_subject or any(each.hangs_on_if for each in said) else quoted(said, span)
