"""One clause: who does it, whether they must, when, and on what condition."""

from typing import TypeVar, cast

from msgspec.structs import replace

from app.effects.action import Action, Join
from app.effects.condition import Not
from app.effects.happening import Happening
from app.effects.lasting import STAT_CHANGES, Lasting
from app.effects.selection import Amount, CardFilter, Mark, Selection
from app.effects.span import Span
from app.effects.terms import Moment, Party, SummonMethod, Window, Zone
from app.effects.trigger import Trigger
from app.effects.verb import Verb
from app.reader.grammar.phrase import Phrase
from app.reader.grammar.values import Details, detailed, details, with_parts
from app.reader.lexicon.words import IS
from app.reader.nouns.filters import both, marked
from app.reader.nouns.pronouns import IT, Unbound
from app.reader.resolution.manner import Act, Said, performed
from app.reader.resolution.moving import RETURN
from app.reader.resolution.outcomes import Proviso
from app.reader.resolution.riders import AS_POSSIBLE
from app.reader.resolution.step import SINGLE, THIRD_PERSON, Step, Steps, changed, joined_by

T = TypeVar("T")

_THEN = "(also | then | immediately | either | each)*"
_UNCALCULATED = "without [flipping it face-up or] [applying] damage calculation"
AT_ONCE = (
    "([immediately] (after | when) (this (effect | card | chain link) | it) resolves | after activation)"
)


def done_by(steps: Steps, doer: Party) -> Steps:
    """Rules take "their" for the opponent's; it is the doer's own."""
    return tuple(_done_by(step, doer) for step in steps)


def _done_by(step: Step, doer: Party) -> Step:
    if step.has_subject:
        return step
    alternatives, followed_by = (
        done_by(as_steps(each), doer) for each in (step.alternatives, step.followed_by)
    )
    step = replace(step, alternatives=(), followed_by=())
    if doer not in (Party.YOU, Party.OPPONENT):
        step = as_theirs(step, doer)
    if not step.has_side or (step.side is Party.OPPONENT and doer is not Party.YOU):
        step = replace(step, side=doer if step.has_side or step.verb in _TO_A_FIELD else step.side)
    viewer = doer if step.viewer is Party.YOU and not step.has_side else step.viewer
    return replace(
        step, party=doer, viewer=viewer, has_subject=True, alternatives=alternatives, followed_by=followed_by
    )


_TO_A_FIELD = (Verb.SPECIAL_SUMMON, Verb.NORMAL_SUMMON, Verb.SET, Verb.PLACE)


def as_steps(actions: tuple[Action, ...]) -> Steps:
    return tuple(each for each in actions if isinstance(each, Step))


def as_theirs(value: T, doer: Party) -> T:
    value = with_parts(value, lambda part: as_theirs(part, doer))
    if isinstance(value, CardFilter | Amount) and value.party is Party.OPPONENT:
        return cast(T, value if isinstance(value, Unbound) else replace(value, party=doer))
    return value


@SINGLE.rule("[immediately | either] [<at_random=randomly>] <doing>", yields=-1)
@SINGLE.rule(
    f"<doer:player> {_THEN} [<may=can | may> | must] {_THEN} [<at_random=randomly>] <doing>", yields=-1
)
@SINGLE.rule("(make | have) <doer:player> [<at_random=randomly>] <doing>", yields=-1)
@SINGLE.rule(f"they {_THEN} [<may=can | may> | must] {_THEN} <doing>", yields=-2, by_them=True)
def clause(
    doing: Steps,
    span: Span,
    printed: str,
    doer: Party | None = None,
    may: bool = False,
    at_random: bool = False,
    by_them: bool = False,
) -> Steps | None:
    if doer not in (None, Party.YOU) and "their opponent" in printed:
        return None  # the lexicon could not tell that from "their own"
    first = doing[0]
    by_them |= printed.partition(" ")[0] in THIRD_PERSON  # ", then draws" has the subject of the step before
    if at_random:
        if first.cards is None:
            return None
        doing = (replace(first, cards=replace(first.cards, at_random=True)), *doing[1:])
    steps = tuple(
        replace(step, optional=may, by_them=by_them, span=span) if step.span == first.span else step
        for step in doing
    )
    if doer is Party.YOU and "controller" in printed and "opponent" not in printed:
        steps = changed(as_theirs(steps, doer), side=doer)  # "the controller of this card ... their hand"
    return steps if doer is None else done_by(steps, doer)


@SINGLE.rule(f"you (can | may) {_THEN} [, {AT_ONCE} ,] <steps:single step>", yields=1)
def may_do(steps: Steps) -> Steps | None:
    """ "You can make it gain 500 ATK"."""
    return tuple(step if _is_a_price(step) else replace(step, optional=True) for step in steps)


def _is_a_price(step: Step) -> bool:
    """ ", also you cannot ..." holds whether or not the player takes up the offer before it."""
    return step.join is Join.ALSO and any(
        each.kind is Lasting.CANNOT and each.party is Party.YOU for each in step.modifiers
    )


@SINGLE.rule(f"<objects:selections> {IS} {_THEN} <act:passive act> ([,] <manner:act manner>)*", yields=1)
def passive(
    objects: tuple[Selection, ...], act: Act, manner: tuple[Details, ...], span: Span
) -> Steps | None:
    said = detailed(Said(objects), *manner)
    steps = performed(act, said, span) if said else None
    return steps and changed(steps, has_subject=True)


DELAY = Phrase[Details]("step delay").words(
    {
        "after (the | this) damage step": details(delayed_to=Window.END),
        "after that damage calculation": details(delayed_to=Window.AFTER),
    }
)


@DELAY.rule("(during | in | at [the (start | beginning) of]) <moment> [this turn]")
def in_a_phase(moment: Moment) -> Details | None:
    return details(delayed_until=moment) if moment.phase or moment.at_end else None


@DELAY.rule("<window>")
@DELAY.rule("at the end of (that | this) damage step", window=Window.END)
def in_a_window(window: Window) -> Details | None:
    return None if window is Window.DURING else details(delayed_to=window)


def delayed(steps: Steps, delay: Details) -> Steps | None:
    """Of what lasts, a time says how long, unless it is a change that is made once."""
    if any(step.verb is Verb.APPLY and step.modifiers[0].kind not in STAT_CHANGES for step in steps[:1]):
        return None
    if any(step.delayed for step in steps):
        return None
    return changed(steps, delayed=True, **dict(delay))


SINGLE.rule("<steps:single step> [,] <delay:step delay>", yields=2)(delayed)


def provided(steps: Steps, proviso: Proviso, unless: bool = False) -> Steps:
    condition = Not(proviso.condition, span=proviso.condition.span) if unless else proviso.condition
    return tuple(
        replace(step, conditions=(condition, *step.conditions), settled=proviso.settled) for step in steps
    )


@SINGLE.rule(
    "<steps:single step> [,] ([but] [only] if | as long as | <unless=unless>) <proviso:step proviso>",
    r"<steps:single step> \( if <proviso:step proviso> \)",
    yields=3,
)
def closed_by_if(steps: Steps, proviso: Proviso, printed: str, unless: bool = False) -> Steps:
    """In "the turn player takes damage if they control ...", "they" is that player."""
    doer = steps[0].party
    is_of_the_doer = doer not in (Party.YOU, Party.OPPONENT) and "opponent" not in printed
    return provided(steps, as_theirs(proviso, doer) if is_of_the_doer else proviso, unless)


@SINGLE.rule(
    f"<steps:single step> ([,] ({AT_ONCE} | as well | first | immediately | with this card's effect"
    f" | when the monster is fusion summoned | {_UNCALCULATED}) | <reminder:reminder text>)",
    yields=2,
)
@SINGLE.rule("<steps:single step> instead of sending (it | them) to the gy", yields=2)
def restated(steps: Steps, reminder: bool = False) -> Steps:
    return steps


@SINGLE.rule("<steps:single step> instead [,] <exception>", yields=3)
def instead_but_for(steps: Steps, exception: CardFilter) -> Steps | None:
    cards = steps[0].cards
    if cards is None or len(steps) > 1:
        return None
    return changed(steps, cards=replace(cards, cards=both(cards.cards, exception)), instead=True)


@SINGLE.rule("<steps:single step> of the turn [that] they are <summoned>")
def in_their_first_turn(steps: Steps, summoned: frozenset[SummonMethod]) -> Steps | None:
    """What is left of "during the End Phase of the turn they are Summoned", once the time is taken."""
    cards = steps[0].cards
    if cards is None or len(steps) > 1 or steps[0].delayed:
        return None
    fresh = replace(marked(Mark.SUMMONED_THIS_TURN), summoned=summoned)
    return changed(steps, cards=replace(cards, cards=both(cards.cards, fresh)))


@SINGLE.rule("<steps:single step> [,] (when | if) <event>", yields=6)
def once_it_leaves(steps: Steps, event: tuple[Trigger, ...]) -> Steps | None:
    """Where no lasting clause says it: "banish it when this card leaves the field"."""
    waits = all(each.happening is Happening.LEAVES for each in event) and steps[0].cards
    is_another = all(each.subject and not isinstance(each.subject, Unbound) for each in event)
    return delayed(steps, details(delayed_for=event)) if waits and is_another else None


@SINGLE.rule("each player with a hand <doing>")
def whoever_has_a_hand(doing: Steps) -> Steps:
    return done_by(doing, Party.BOTH) + AS_POSSIBLE


@SINGLE.rule("<steps:single step> after that", yields=2)
def after_that(steps: Steps) -> Steps:
    return joined_by(Join.THEN, steps)


@SINGLE.rule("<steps:single step> [,] instead", yields=2)
def instead(steps: Steps) -> Steps:
    return (replace(steps[0], instead=True), *steps[1:])


@SINGLE.rule(r"<steps:single step> [.] <aside:step aside>", yields=4)
def with_aside(steps: Steps, aside: Steps) -> Steps:
    return steps + aside


@SINGLE.rule("<steps:single step> [,] if (possible | able)", yields=2)
def if_possible(steps: Steps) -> Steps:
    return steps + AS_POSSIBLE


@SINGLE.rule("<objects:selections> (return | returns) <manner:act manner>+", yields=1)
def goes_back(objects: tuple[Selection, ...], manner: tuple[Details, ...], span: Span) -> Steps | None:
    return passive(objects, RETURN, manner, span)


@SINGLE.rule("return <reference> <delay:step delay>", yields=3)
def comes_back(reference: Selection, delay: Details, span: Span) -> Steps | None:
    """Of cards that were banished for a time."""
    return delayed((Step(Verb.PLACE, reference, to=Zone.MONSTER, span=span),), delay)


@SINGLE.rule("<doer:player> must activate it <delay:step delay> or else send it to the gy")
def used_or_lost(doer: Party, delay: Details, span: Span) -> Steps | None:
    """It goes only if it is still Set by then."""
    still_set = Selection(replace(IT, face_up=False))
    return delayed(done_by((Step(Verb.SEND, still_set, span=span),), doer), delay)
