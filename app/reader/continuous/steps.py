"""A lasting clause as steps of a resolution."""

from msgspec.structs import replace

from app.effects.action import Action, Join, Modifier
from app.effects.lasting import Lasting
from app.effects.selection import Amount, CardFilter, Measure, Ref, Selection, Trait
from app.effects.span import Span
from app.effects.terms import Moment, Zone
from app.effects.verb import Verb
from app.reader.continuous.clauses import put_on, quoted
from app.reader.continuous.statement import Stated, Statements, Tail, all_or_none, framed
from app.reader.continuous.stats import HIGHEST_LEVEL, Owned, becomes, moves
from app.reader.continuous.traits import become
from app.reader.grammar.phrase import Phrase
from app.reader.lexicon.numbers import Stats
from app.reader.lexicon.traits import Traits
from app.reader.lexicon.words import OR
from app.reader.nouns.comparisons import HIGHEST_GRADE
from app.reader.nouns.filters import MONSTERS
from app.reader.nouns.noun import likeness
from app.reader.shared_phrases import LASTING_STEP

Steps = tuple[Action, ...]


def _picked(modifier: Modifier) -> Selection | None:
    """The step acts on a subject only if that is what the modifier is put on."""
    chosen, cards = modifier.chosen, modifier.cards
    if modifier.kind is Lasting.EASES_SUMMON and cards and cards.ref is None:
        return None  # those are picked when the summon is made
    if chosen and (cards is None or cards.ref is chosen.cards.ref):
        return chosen
    return Selection(cards, span=modifier.span) if cards and cards.ref else None


@LASTING_STEP.rule("<modifiers:lasting clause>")
def applying(modifiers: tuple[Modifier, ...], span: Span) -> Steps:
    """One step for each subject, and for what "also" goes on to say of another."""
    steps: list[Action] = []
    for modifier in modifiers:
        cards = _picked(modifier)
        is_apart = cards is None and isinstance(modifier, Stated) and modifier.stands_apart
        is_apart = is_apart and bool(steps) and steps[-1].modifiers[-1].cards != modifier.cards
        if steps and steps[-1].cards == cards and not is_apart:
            steps[-1] = replace(steps[-1], modifiers=(*steps[-1].modifiers, modifier))
        else:
            join = Join.ALSO if steps else Join.FIRST
            steps.append(Action(Verb.APPLY, cards, modifiers=(modifier,), join=join, span=span))
    return tuple(steps)


@LASTING_STEP.rule("<modifiers:lasting clause> , up to <amount>", yields=2)
def on_so_many(modifiers: tuple[Modifier, ...], amount: Amount, span: Span) -> Steps | None:
    """ "Negate the effects of face-up cards until the end of this turn, up to the number returned"."""
    cards = modifiers[0].cards
    if len(modifiers) > 1 or cards is None or cards.ref or amount.measure is Measure.FIXED:
        return None
    chosen = Selection(cards, most=None, size=amount, up_to_size=True)
    return applying((replace(modifiers[0], chosen=chosen),), span)


_ON_A_MONSTER = "[<foe=on (a | an | the same | that) [opponent's] monster>]"


@LASTING_STEP.rule(
    "(<affected> (can | must) | make <affected> [able to]) (attack"
    " [<foe=(an opponent's | the same | a) monster>]"
    f" [once] again | make (a second | another | 1 more) attack) {_ON_A_MONSTER} in a row [,]"
    f" {_ON_A_MONSTER}",
    yields=-1,
)
def attacks_again(affected: Selection, foe: tuple[bool, ...], span: Span) -> Steps:
    return (Action(Verb.ATTACK_AGAIN, affected, onto=Selection(MONSTERS) if foe else None, span=span),)


NUMBERS = Phrase[tuple[int, ...]]("choice of numbers")


@NUMBERS.rule(f"<number> ({OR} <number>)*")
def listed(number: tuple[int, ...]) -> tuple[int, ...]:
    return number


@NUMBERS.rule("up to <most:number>", "[any (level | number)] [from] <least:number> (to | -) <most:number>")
def ranging(most: int, least: int = 1) -> tuple[int, ...] | None:
    return tuple(range(least, most + 1)) if most <= HIGHEST_GRADE else None


def _one_of(ways: tuple[Statements, ...] | None, span: Span) -> Steps | None:
    if ways is None or len(ways) < 2:
        return None
    alternatives = tuple(applying(quoted(way, span), span)[0] for way in ways)
    return (Action(Verb.EITHER, alternatives=alternatives, span=span),)


@LASTING_STEP.rule(
    "<signs:moves> [(or | /) <signs:moves>] <owned:owned stat> by <numbers:choice of numbers>"
    f" {HIGHEST_LEVEL} [[,] <frame>]"
)
def either_way(
    signs: tuple[int, ...], owned: Owned, numbers: tuple[int, ...], span: Span, frame: Tail | None = None
) -> Steps | None:
    return _one_of(
        all_or_none(moves(sign, owned, Amount(by), frame) for sign in signs for by in numbers), span
    )


@LASTING_STEP.rule("<signs:moves> (or | /) <signs:moves> <owned:owned stat> by <amount>", yields=1)
@LASTING_STEP.rule(
    f"<signs:moves> {HIGHEST_LEVEL} or <signs:moves> {HIGHEST_LEVEL} <owned:owned stat>"
    " by <amount> [[,] <frame>]",
    yields=1,
)
@LASTING_STEP.rule(f"change <owned:owned stat> by <amount> {HIGHEST_LEVEL}", signs=(1, -1))
def up_or_down(
    signs: tuple[int, ...], owned: Owned, amount: Amount, span: Span, frame: Tail | None = None
) -> Steps | None:
    return _one_of(all_or_none(moves(sign, owned, amount, frame) for sign in signs), span)


@LASTING_STEP.rule(
    "make <affected> become all level <levels:number> or all level <levels:number> [, <frame>]"
)
def all_one_level(
    affected: Selection, levels: tuple[int, ...], span: Span, frame: Tail | None = None
) -> Steps | None:
    return either_value(Owned(affected, Stats((Measure.LEVEL,))), levels, span, frame)


@LASTING_STEP.rule("change <affected> to any <traits> [<frame>]", "change the <traits> of <affected>")
def to_any(affected: Selection, traits: Traits, span: Span, frame: Tail | None = None) -> Steps | None:
    if not {Trait.ATTRIBUTE, Trait.TYPE}.issuperset(traits.traits):
        return None
    said = framed(put_on(become(likeness(traits, CardFilter(ref=Ref.DECLARED), same=True)), affected), frame)
    declare = Action(Verb.DECLARE, declares=frozenset(traits.traits), span=span)
    return (declare, replace(applying(quoted(said, span), span)[0], join=Join.AND)) if said else None


@LASTING_STEP.rule(
    "((change | make) <owned:owned stat> [to | become] | <owned:owned stat> become~)"
    " <numbers:choice of numbers> [[,] <frame>]"
)
def either_value(
    owned: Owned, numbers: tuple[int, ...], span: Span, frame: Tail | None = None
) -> Steps | None:
    return _one_of(all_or_none(becomes(owned, Amount(number), frame) for number in numbers), span)


LATER = Phrase[Action]("later fate").words(
    {
        "destroyed": Action(Verb.DESTROY),
        "banished | removed from play": Action(Verb.BANISH),
        "sent to the gy": Action(Verb.SEND),
        "returned to (the | your | its owner's) hand": Action(Verb.ADD_TO_HAND),
        "returned to (the | your) extra deck": Action(Verb.RETURN_TO_DECK, to=Zone.EXTRA),
    }
)


@LASTING_STEP.rule("<modifiers:lasting clause> [,] and (is | are) <fate:later fate> (during | at) <moment>")
def and_goes_later(modifiers: tuple[Modifier, ...], fate: Action, moment: Moment, span: Span) -> Steps | None:
    steps = applying(modifiers, span)
    later = replace(
        fate, cards=steps[-1].cards, delayed=True, delayed_until=moment, join=Join.ALSO, span=span
    )
    return (*steps, later) if later.cards else None
