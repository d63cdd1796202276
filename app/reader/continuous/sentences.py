"""A continuous sentence: a lasting clause, or one that would be a plain step in a resolution."""

from msgspec.structs import replace

from app.effects.action import Action, Join, Modifier
from app.effects.condition import Exists, Unseen
from app.effects.happening import Happening
from app.effects.lasting import Duration, Lasting
from app.effects.selection import THIS_CARD, Amount, CardFilter, Mark, Ref, Selection
from app.effects.span import Span
from app.effects.terms import Moment, Party, Position
from app.effects.trigger import Timing, Trigger
from app.effects.verb import Verb
from app.reader.continuous.clauses import joined, opened, quoted
from app.reader.continuous.frames import provided
from app.reader.continuous.negation import as_it_resolves
from app.reader.continuous.recurring import EACH_TIME, Steps, recurring
from app.reader.continuous.statement import (
    STATEMENT,
    Stated,
    Statements,
    Tail,
    framed,
    said_of,
    with_fields,
    with_marks,
)
from app.reader.grammar.phrase import Phrase
from app.reader.lexicon.places import Place
from app.reader.lexicon.words import IS
from app.reader.nouns.filters import both
from app.reader.nouns.placing import in_places

STANDING = Phrase[Statements]("standing", passes_rank=True)
SENTENCE = Phrase[tuple[Modifier, ...]]("continuous sentence")
ALONE = Phrase[tuple[Modifier, ...]]("lasting sentence")  # a restriction or a bullet of an activated effect

ONE_UNION = "((a | 1) monster can only be equipped with 1 union monster at a time)"
_LEAD = "[(also | and | but | however | in addition | additionally | furthermore | regardless) [,]]"
ALONE.rule(
    f"{_LEAD} [(after this effect resolves | if you (activate | use) this (card | effect)) ,]"
    " <said:clause of statements>",
    rf"\( [{ONE_UNION} .] <said:clause of statements> [.] \)",
)(quoted)
SENTENCE.passes("<lasting sentence>")
SENTENCE.rule(f"{_LEAD} <said:standing>", r"\( <said:standing> [.] \)", yields=20)(quoted)
SENTENCE.means(
    r"\( (this applies even if this card leaves the field | flip effects are not activated"
    r" | this is not optional | damage calculation is applied normally"
    r" | (you | they) can only gain this effect once per turn"
    r" | you cannot halve the same damage twice (this way | with this effect)) [.] \)",
    (),
)
STANDING.rule("<frame> , <said:standing>", yields=1)(opened)
STANDING.rule(
    "<first:simple clause> <joint> <second:standing>",
    "<first:standing?> <joint> <second:clause of statements>",
    yields=9,
)(joined)


@SENTENCE.rule(r"<said:clause of statements> \( this effect cannot be negated \)")
def not_to_be_negated(said: Statements, span: Span) -> tuple[Modifier, ...]:
    return quoted((*said, Stated(Lasting.CANNOT_BE_NEGATED, THIS_CARD)), span)


@STANDING.rule("you can <said:closed statement>")
def may_soften(said: Statements) -> Statements | None:
    is_of_damage = said[0].kind in (Lasting.NO_BATTLE_DAMAGE, Lasting.HALF_DAMAGE)
    return with_fields(said, optional=True) if is_of_damage else None


NEGATION = Phrase[Statements]("standing negation", passes_rank=True)
NEGATION.rule("negate the activation of <sources>")(as_it_resolves)
NEGATION.passes("<closed statement>")


@STANDING.rule(
    "<said:standing negation> [[,] (and [if you do , [or if it did not have an effect ,]] | then"
    " [,]) <steps> [<frame>]]",
    yields=-5,
)
def negates_and(said: Statements, steps: Steps = (), frame: Tail | None = None) -> Statements | None:
    is_negation = all(each.kind is Lasting.NEGATE_LINKS or each.kind is Lasting.NEGATED for each in said)
    with_steps = tuple(replace(it, steps=steps) if it.kind is Lasting.NEGATE_LINKS else it for it in said)
    return framed(with_steps, frame) if is_negation and said[0].kind is Lasting.NEGATE_LINKS else None


@STANDING.rule("if (you | it | they) (do | does) [so] [using this effect] , <said:clause of statements>")
def if_that_was_done(said: Statements, span: Span) -> Statements:
    """Whether the sentence before was made use of, no board shows."""
    return tuple(provided(each, Unseen(span=span)) for each in said)


@STANDING.rule(
    "if (you | they) (do not | cannot) [pay] , (destroy (this card | it) | this card is destroyed)"
)
def if_not_paid(span: Span) -> Statements | None:
    destroy = Action(Verb.DESTROY, Selection(THIS_CARD), join=Join.IF_NOT)
    return recurring((Trigger(Happening.OTHER, span=span),), (destroy,))


@STANDING.rule("<frame> , <steps>", yields=7)
def wins(frame: Tail, steps: Steps) -> Statements | None:
    is_a_win = [step.verb for step in steps] == [Verb.WIN]
    return frame.on((Stated(Lasting.RECURRING, steps=steps),)) if is_a_win else None


@STANDING.rule("if you have <names> in addition to this card <places> , <steps>")
def wins_with_all(
    names: frozenset[str], places: tuple[Place, ...], steps: Steps, span: Span
) -> Statements | None:
    pieces = (*(CardFilter(names=frozenset({name})) for name in sorted(names)), THIS_CARD)
    return wins(Tail(provided, tuple(Exists(both(it, in_places(places)), span=span) for it in pieces)), steps)


# What a limit on the monsters that a player controls does to those beyond it.
SENTENCE.means(
    r"[\(] if a player controls 2 or more [monsters of the same (type | attribute)] , they must send some to"
    r" the gy so they (only control 1 | control no more than 1 monster of that (type | attribute)) [. \)]"
    " | send all other face-up monsters they control to the gy",
    (),
)

_DESTROY_IT = (
    "(destroy (this [face-up] card | it) | (this card | it) is [immediately] destroyed"
    " | <sent=send this (card | monster) to the gy | this card is sent to the gy>)"
)


@STANDING.rule(f"<frame> , {_DESTROY_IT}", f"{_DESTROY_IT} <frame>", yields=-3)
def self_destructs(frame: Tail, sent: bool = False) -> Statements | None:
    steps = (Action(Verb.SEND, Selection(THIS_CARD)),) if sent else ()
    said = frame.on((Stated(Lasting.SELF_DESTRUCTS, THIS_CARD, steps=steps),))
    return said if said and said[0].conditions and said[0].duration is Duration.INDEFINITE else None


@STANDING.rule("after resolving a card effect that targets this face-up card , destroy (this card | it)")
def dies_when_targeted(span: Span) -> Statements:
    targeted = Exists(with_marks(THIS_CARD, Mark.JUST_TARGETED), span=span)
    return (Stated(Lasting.SELF_DESTRUCTS, THIS_CARD, conditions=(targeted,)),)


@STANDING.rule("change <group> to <position>", f"<group> {IS} changed to <position>")
def turned(group: Selection, position: Position) -> Statements | None:
    forced = Stated(Lasting.FORCED_POSITION, group.cards, traits=CardFilter(positions=frozenset({position})))
    return (forced,) if group.every or group.cards.ref is Ref.EQUIPPED else None


@STANDING.rule("take control of <cards:any cards>")
def holds_control(cards: CardFilter) -> Statements | None:
    return (Stated(Lasting.CONTROLS, cards, Party.YOU),) if cards.ref else None


STANDING.rule(
    f"<steps:repeated steps> [,] {EACH_TIME} <event> [, <frame>]",
    yields=1,
)(recurring)
STANDING.rule("(if | when) <event> , <steps:repeated steps>", yields=6)(recurring)


@STANDING.rule(f"<gain:predicates> [,] {EACH_TIME} <event> [, <frame>]")
def grows(
    gain: Statements, event: tuple[Trigger, ...], span: Span, frame: Tail | None = None
) -> Statements | None:
    step = Action(
        Verb.APPLY, Selection(THIS_CARD), modifiers=quoted(said_of(gain, THIS_CARD), span), span=span
    )
    return recurring(event, (step,), frame)


@STANDING.rule("<timing> , <steps>", yields=4)
@STANDING.rule("<steps?> [,] <timing>", yields=4, closes=True)
def at_that_time(timing: Timing, steps: Steps, span: Span, closes: bool = False) -> Statements | None:
    if closes and any(step.join in (Join.ALSO, Join.AFTER_THAT) for step in steps):
        return None  # a closing time is of the last clause alone
    is_a_point = timing.phases or len(timing.windows) == 1
    return recurring((Trigger(Happening.TIME, timing=timing, span=span),), steps) if is_a_point else None


@STANDING.rule("<steps>", yields=5)
def in_due_course(steps: Steps) -> Statements | None:
    """ "Destroy this card during your 2nd Standby Phase after activation"."""
    moment = steps[0].delayed_until if steps else None
    if moment and moment.phase and not moment.nth and len(steps) == 1 and steps[0].conditions:
        each_time = Trigger(Happening.TIME, timing=Timing(moment.turn, frozenset({moment.phase})))
        return recurring((each_time,), (replace(steps[0], delayed=False, delayed_until=None),))
    return (Stated(Lasting.RECURRING, steps=steps, moment=moment, times=1),) if moment else None


_REMAINS = "[after this card's activation ,] (it | this card) remains on the field"


@STATEMENT.rule(f"{_REMAINS} [[,] but destroy it (during | at) <moment> | until <moment>]")
def remains(moment: Moment | None = None) -> Statements:
    return (Stated(Lasting.REMAINS, THIS_CARD, duration=Duration.SOURCE, moment=moment),)


@STATEMENT.rule(f"{_REMAINS} for <number> [of <whose>] turns")
def remains_for(number: int, whose: Party = Party.ANY) -> Statements:
    return remains(Moment(turn=whose, nth=number, at_end=True))


SENTENCE.means(
    r"\( if an effect's activation was negated , it still counts toward the total for that turn . only count"
    r" effects that were activated while this monster was face-up on the field . \)",
    (),
)


# A limit on placing cards never removes those that are there.
SENTENCE.means(
    "the cards that are already on the field before this card's activation are unaffected by this effect", ()
)


@STATEMENT.rule("<whose> next attack is negated")
def stops_the_next_attack(whose: Party, span: Span) -> Statements | None:
    declared = Trigger(Happening.ATTACK_DECLARED, CardFilter(party=whose), span=span)
    return recurring((declared,), (Action(Verb.NEGATE_ATTACK, span=span),))


@STATEMENT.rule(
    "<cards:possessor> maximum number of attacks (per | each) battle phase [<frame>] equals <amount>"
)
def so_many_attacks(cards: CardFilter, amount: Amount, frame: Tail | None = None) -> Statements | None:
    return framed((Stated(Lasting.ATTACKS_PER_TURN, cards, amount=amount),), frame)
